"""Moments of a fight that a check settles, as the rulebook assigns them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tenfoot.dice.sources import Dice
from tenfoot.engine.checks import settle
from tenfoot.engine.world import Creature, Fight
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NO_DICE, NUMBER, Kind, NotGiven, Value, scope_of
from tenfoot.rulebook import schema
from tenfoot.rulebook.checks import SUCCESSES, Check, Situation
from tenfoot.rulebook.profiles import LIVE_MEMBERS
from tenfoot.rulebook.rules import Rules
from tenfoot.words import find

_CHANGING = {f".{name}" for name in [*LIVE_MEMBERS, "name"]}

Facts = tuple[tuple[str, Value], ...]


def is_steady(*uses: Iterable[str]) -> bool:
    """Whether formulas with these uses give like creatures the same result all through a fight."""
    return _CHANGING.isdisjoint(name for each in uses for name in each)


@dataclass(frozen=True)
class Say:
    """The referee's say over one roll."""

    given: Mapping[str, object] = field(default_factory=dict)
    advantage: bool = False
    disadvantage: bool = False


class Step:
    """`facts` are what the fight tells the step, for its `given` formulas to turn into the check's inputs."""

    def __init__(self, check: Check, given: Mapping[str, Formula] = {}, *, by_monster: bool = False) -> None:
        self.check, self.given, self.by_monster = check, given, by_monster
        self.steady = is_steady(check.uses, *(each.uses for each in given.values()))
        self.best: dict[str, Formula] = {}

    @classmethod
    def read(
        cls, section: schema.Step, place: Place, facts: Mapping[str, Kind], rules: Rules, language: Language
    ) -> "Step":
        check = rules.check(section.check)
        language = language.knowing({"me": rules.creature, "foe": rules.creature})
        given = {}
        for name, text in section.given.items():
            with language.faults.at(place / "given" / name):
                input_ = find(f"input of {check.name}", name, check.inputs)
                written = Written(text, place / "given" / name)
                given[input_.name] = formula(written, language.knowing(facts), input_.kind, dice=False)
        step = cls(check, given, by_monster=section.rolled_by == "monster")
        for side, best in [("character", section.best_character), ("monster", section.best_monster)]:
            if best:
                step.best[side] = formula(Written(best, place / f"best_{side}"), language, NUMBER, dice=False)
        return step

    def pick(self, side: str, among: list[Creature]) -> Creature:
        """Who stands for their side: the best by the rulebook's measure, or else the first."""
        best = self.best.get(side)
        return max(among, key=lambda each: best.run(scope_of({"me": each}, NO_DICE))) if best else among[0]

    def situation(self, me: Creature, foe: Creature | None, facts: Facts = (), say: Say | None = None) -> Situation:
        scope = scope_of(dict(facts) | {"me": me} | ({"foe": foe} if foe else {}), NO_DICE)
        given = {}
        for name, each in self.given.items():
            try:
                given[name] = each.run(scope)
            except NotGiven:
                continue
        say = say or Say()
        return Situation(given | self.check.read(say.given), me, foe, say.advantage, say.disadvantage)

    def roll(
        self, fight: Fight, me: Creature, foe: Creature | None = None, facts: Facts = (), say: Say | None = None
    ) -> str:
        """The grade of the check, for the one who rolls it."""
        key = (self, me.profile, foe and foe.profile, facts) if self.steady else None
        return fight.memo.run(key, fight.dice, self.grade, fight, me, foe, facts, say)

    def grade(
        self,
        dice: Dice,
        fight: Fight,
        me: Creature,
        foe: Creature | None = None,
        facts: Facts = (),
        say: Say | None = None,
    ) -> str:
        situation = self.situation(me, foe, facts, say)
        if fight.narrator:
            return fight.narrator.check(self.check, situation, facts).grade or ""
        return settle(self.check, situation, dice).outcome.grade or ""

    def party_prevails(self, fight: Fight, character: Creature, monster: Creature, say: Say | None = None) -> bool:
        """Success favours whichever side rolls."""
        me, foe = (monster, character) if self.by_monster else (character, monster)
        return (self.roll(fight, me, foe, say=say) in SUCCESSES) != self.by_monster
