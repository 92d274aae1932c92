"""Who acts when."""

from operator import attrgetter

from tenfoot.dice.tree import Number
from tenfoot.engine import events
from tenfoot.engine.checks_in_play import follow_up, verdict
from tenfoot.engine.play import FollowUp, Play
from tenfoot.engine.pure_calls import Context
from tenfoot.engine.world import Creature, Fight
from tenfoot.formula.formula import Formula
from tenfoot.rulebook.checks.check import SUCCESSES
from tenfoot.rulebook.effects.effects import Effect, EffectScope, MakeCheck
from tenfoot.rulebook.fights.steps import Step
from tenfoot.rulebook.fights.turn_order import TurnOrder

MAX_TIES = 100

_INITIATIVE = attrgetter("initiative")


def turn_order(play: Play, fight: Fight) -> list[Creature]:
    """Those who stand, by their precedence if the rules give any, and then by initiative."""
    order, precedence = _by_initiative(play, fight), play.game.combat.precedence
    return play.highest_first(precedence, order) if precedence else order


def _by_initiative(play: Play, fight: Fight) -> list[Creature]:
    way = play.game.combat.order
    if fight.ordered_by != way.text:
        # The rules have changed in mid-fight, and scores under the old ones mean nothing.
        fight.ordered_by = way.text
        for creature in fight.creatures if fight.round > 1 else ():
            creature.initiative = None
    party, monsters = fight.party_standing.copy(), fight.monsters_standing.copy()
    if way.by_side:
        lead = _roll_sides(play, fight, way, party, monsters) * (-1 if way.lowest_first else 1)
        return party + monsters if lead > 0 or (lead == 0 and way.ties != "monsters first") else monsters + party
    _roll_each(play, way, party, way.party)
    _roll_each(play, way, monsters, way.monsters)
    everyone = monsters + party if way.ties == "monsters first" else party + monsters
    everyone.sort(key=_INITIATIVE, reverse=not way.lowest_first)
    return everyone


def _roll_each(play: Play, way: TurnOrder, side: list[Creature], scoring: Formula) -> None:
    if type(fixed := scoring.tree) is Number:
        for creature in side:
            creature.initiative = fixed.value
        return
    call = (_scored, scoring, None)
    for creature in side:
        if not way.once and "act" in creature.cannot:
            # One who loses this round's turn anyway need not roll for it.
            creature.initiative = 0
        elif not way.once or creature.initiative is None:
            creature.initiative, follows = play.evaluate(creature, None, call)
            if follows:
                _follow_up(play, creature, follows)


def _roll_sides(play: Play, fight: Fight, way: TurnOrder, party: list[Creature], monsters: list[Creature]) -> int:
    """Gives each side its initiative, rolling if that is due, and returns the party's score minus the monsters'."""
    ours, theirs = fight.party[0].initiative, fight.monsters[0].initiative
    if not way.once or ours is None:
        for _ in range(MAX_TIES):
            ours = _score(play, fight.party[0], way.party, "party")
            theirs = _score(play, (monsters or fight.monsters)[0], way.monsters, "monsters")
            if ours != theirs or way.ties != "roll again":
                break
    fight.party[0].initiative, fight.monsters[0].initiative = ours, theirs
    for creature in party:
        creature.initiative = ours
    for creature in monsters:
        creature.initiative = theirs
    return (ours or 0) - (theirs or 0)


def _score(play: Play, creature: Creature, scoring: Formula, side: str) -> int:
    score, follows = play.evaluate(creature, None, (_scored, scoring, side))
    if follows:
        _follow_up(play, creature, follows)
    return score


def _follow_up(play: Play, creature: Creature, follows: tuple[FollowUp, ...]) -> None:
    for follow in follows:
        follow_up(play, follow, creature, None)


class _Scoring(EffectScope):
    """The scope of an initiative formula. The effects of its checks are saved in `follows`, to be run afterwards."""

    __slots__ = ("at", "follows")
    at: Context
    follows: list[FollowUp]

    def perform(self, effect: Effect) -> bool:
        assert isinstance(effect, MakeCheck)
        step = Step(self.at.game.rules.checks[effect.check], "initiative")
        grade, follow, _ = verdict(self.at, step, self.at.me, None, called_for=False)
        self.follows += [follow] if follow else []
        return grade in SUCCESSES


def _scored(at: Context, scoring: Formula, side: str | None) -> tuple[int, tuple[FollowUp, ...]]:
    scope = _Scoring(me=at.me)
    scope.dice, scope.formulas, scope.at, scope.follows = at.dice, {}, at, []
    at.witness.rolling("initiative for {}", f"the {side}" if side else at.me)
    score = int(scoring.run(scope))
    at.witness.tell(events.InitiativeRolled, None if side else at.me, side, score)
    return score, tuple(scope.follows)
