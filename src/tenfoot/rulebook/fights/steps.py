"""Moments of a fight that a check settles, as the rulebook assigns them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NO_DICE, NUMBER, Kind, NotGiven, Value, scope_of
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.profiles import Someone
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import find

Facts = tuple[tuple[str, Value], ...]
Candidate = TypeVar("Candidate", bound=Someone)


class Tweaks(NamedTuple):
    """What the referee, or a rule that calls for a check, says about one roll. `given` are inputs by name."""

    given: Facts = ()
    advantage: bool = False
    disadvantage: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """A step of a fight, such as an attack or a save, and the check that settles it.

    `role` is the step's name, with attack and defence swapped if the monster rolls. The `given` formulas turn facts
    that the fight supplies, such as `dc`, into the check's inputs.
    """

    check: Check
    role: str = ""
    given: Mapping[str, Formula] = field(default_factory=dict)
    by_monster: bool = False
    best: Mapping[str, Formula] = field(default_factory=dict)
    for_all: bool = False

    @classmethod
    def read(
        cls, role: str, section: schema.Step, place: Place, facts: Mapping[str, Kind], rules: Rules, language: Language
    ) -> "Step":
        check = rules.check(section.check)
        language = language.knowing({"me": rules.creature, "foe": rules.creature})
        given = {}
        for name, text in section.given.items():
            with language.faults.at(place / "given" / name):
                input_ = find(f"input of {check.name}", name, check.inputs)
                written = Written(text, place / "given" / name)
                given[input_.name] = formula(written, language.knowing(facts), input_.kind, dice=False)
        best = {
            side: formula(Written(text, place / f"best_{side}"), language, NUMBER, dice=False)
            for side, text in [("character", section.best_character), ("monster", section.best_monster)]
            if text
        }
        by_monster = section.rolled_by == "monster"
        # A monster that rolls for a character's defence is making an attack, and the other way round.
        role = {"attack": "defence", "defence": "attack"}.get(role, role) if by_monster else role
        return cls(check, role, given, by_monster, best, section.for_all)

    def reads(self, fact: str) -> bool:
        return any(each.footprint.reads(fact) for each in self.given.values())

    def pick(self, side: str, among: list[Candidate]) -> Candidate:
        """The creature that represents its side in this step: the best by the rulebook's formula, or else the first."""
        best = self.best.get(side)
        return max(among, key=lambda each: best.run(scope_of({"me": each}, NO_DICE))) if best else among[0]

    def situation(
        self, me: Someone | None, foe: Someone | None, world: Someone, facts: Facts = (), tweaks: Tweaks | None = None
    ) -> Situation:
        present = {name: each for name, each in [("me", me), ("foe", foe)] if each}
        scope, given = scope_of(dict(facts) | present, NO_DICE), {}
        for name, each in self.given.items():
            try:
                given[name] = each.run(scope)
            except NotGiven:
                continue
        named, advantage, disadvantage = tweaks or Tweaks()
        given |= self.check.read(dict(named))
        return Situation(given, me, foe, advantage, disadvantage, world=world, role=self.role)
