"""Testing the monsters' morale, and knowing when that is due."""

from tenfoot.caching import cached_on_first_argument
from tenfoot.engine.checks_in_play import party_prevails
from tenfoot.engine.conditions import put_out
from tenfoot.engine.play import Play
from tenfoot.engine.pure_calls import Context
from tenfoot.engine.world import FLED, Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NO_DICE, scope_of
from tenfoot.rulebook.fights.combat import Combat
from tenfoot.rulebook.fights.steps import Tweaks


def roll_morale(play: Play, monsters: list[Creature], leader: Creature | None, tweaks: Tweaks | None) -> None:
    """Tests morale once for each kind of monster. All of a kind that fails flee."""
    fight, step = play.fight, play.game.combat.step("morale")
    leader = leader or step.pick("character", fight.party_standing)
    kinds: dict[str, list[Creature]] = {}
    for each in monsters:
        kinds.setdefault(each.kind, []).append(each)
    for alike in kinds.values():
        if party_prevails(play, step, leader, step.pick("monster", alike), tweaks):
            for each in alike:
                if not each.out:
                    put_out(play, each, FLED)


def tests_due(fight: Fight, combat: Combat) -> int:
    """The number of morale tests owed: the rulebook's `suggested` conditions now true, less the tests made.

    Monsters that are still unseen do not count.
    """
    down = fight.beaten
    fallen, seen = len([each for each in down if not each.hp]), len(fight.monsters) - len(fight.unseen)
    return max(0, _moments(combat, fallen, len(down), seen) - fight.morale_tested)


@cached_on_first_argument
def _moments(combat: Combat, fallen: int, down: int, monsters: int) -> int:
    scope = scope_of({"fallen": fallen, "down": down, "monsters": monsters}, NO_DICE)
    try:
        return sum(bool(moment.run(scope)) for moment in combat.morale_moments)
    except TenfootError:
        # A formula that divides by `fallen` while that is 0 must not stop the fight.
        return 0


def could_break(play: Play) -> list[Creature]:
    steadfast = play.game.combat.steadfast
    return [
        each
        for each in play.fight.monsters_standing
        if each.group and each.group.monster.has_morale and not each.hidden
        if not (steadfast and play.evaluate(each, None, (_is_steadfast, steadfast)))
    ]


def _is_steadfast(at: Context, steadfast: Formula) -> bool:
    return bool(steadfast.run(scope_of({"me": at.me}, NO_DICE)))


def morale_is_due(play: Play) -> bool:
    return not play.fight.result and bool(tests_due(play.fight, play.game.combat) and could_break(play))


def take_tests_due(play: Play, fight: Fight) -> None:
    combat, fight.morale_seen_at = play.game.combat, len(fight.monsters_standing)
    is_automatic = combat.tests_morale if play.tests_morale is None else play.tests_morale
    for _ in range(tests_due(fight, combat) if is_automatic else 0):
        fight.morale_tested += 1
        if wavering := could_break(play):
            play.dice.turn_to("morale", fight.morale_tested)
            roll_morale(play, wavering, None, None)
