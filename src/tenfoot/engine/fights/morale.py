"""Testing the monsters' morale, and knowing when that is due."""

from tenfoot.engine import wounds as effects
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE, scope_of
from tenfoot.rulebook.steps import Say


def test_morale(fight: Fight, monsters: list[Creature], leader: Creature | None, say: Say) -> None:
    """One test for each kind of monster."""
    step = fight.combat.step("morale")
    leader = leader or step.pick("character", fight.party_standing)
    for kind in dict.fromkeys(each.profile["name"] for each in monsters):
        alike = [each for each in monsters if each.profile["name"] == kind]
        if step.party_prevails(fight, leader, step.pick("monster", alike), say):
            for each in alike:
                effects.put_out(fight, each, "fled")
    fight.morale_tested = _morale_moments(fight)


def morale_is_due(fight: Fight) -> bool:
    could_break = any(each.group and each.group.monster.has_morale for each in fight.monsters_standing)
    return could_break and not fight.result and _morale_moments(fight) > fight.morale_tested


def _morale_moments(fight: Fight) -> int:
    fallen = sum(each.out is not None and each.hp == 0 for each in fight.monsters)
    scope = scope_of({"fallen": fallen, "monsters": len(fight.monsters)}, NO_DICE)
    try:
        return sum(bool(moment.run(scope)) for moment in fight.combat.morale_moments)
    except TenfootError:
        # It is only a suggestion, so a formula that divides by no fallen must not stop the fight.
        return 0
