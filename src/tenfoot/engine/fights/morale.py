"""Testing the monsters' morale, and knowing when that is due."""

from tenfoot.engine.checks import party_prevails
from tenfoot.engine.conditions import put_out
from tenfoot.engine.play import Play
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE, scope_of
from tenfoot.rulebook.combat import Combat
from tenfoot.rulebook.steps import Tweaks


def test_morale(play: Play, monsters: list[Creature], leader: Creature | None, tweaks: Tweaks) -> None:
    """One test for each kind of monster."""
    fight, step = play.fight, play.game.combat.step("morale")
    leader = leader or step.pick("character", fight.party_standing)
    for kind in dict.fromkeys(each.kind for each in monsters):
        alike = [each for each in monsters if each.kind == kind]
        if party_prevails(play, step, leader, step.pick("monster", alike), tweaks):
            for each in alike:
                if not each.out:
                    put_out(play, each, "fled")
    fight.morale_tested = _morale_moments(fight, play.game.combat)


def morale_is_due(fight: Fight, combat: Combat) -> bool:
    could_break = any(each.group and each.group.monster.has_morale for each in fight.monsters_standing)
    return could_break and not fight.result and _morale_moments(fight, combat) > fight.morale_tested


def _morale_moments(fight: Fight, combat: Combat) -> int:
    fallen = sum(each.out is not None and each.hp == 0 for each in fight.monsters)
    scope = scope_of({"fallen": fallen, "monsters": len(fight.monsters)}, NO_DICE)
    try:
        return sum(bool(moment.run(scope)) for moment in combat.morale_moments)
    except TenfootError:
        # It is only a suggestion, so a formula that divides by no fallen must not stop the fight.
        return 0
