"""A rulebook's [condition] sections, compiled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import define, formula, overlay
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NUMBER, YES_NO
from tenfoot.rulebook.checks.check import ADVANTAGE, DISADVANTAGE, EVERY_ROLL, MODIFIER, Check
from tenfoot.rulebook.effects.rule_rows import Triggers
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import key, listed, match, unknown

DAMAGE = "damage"
# The count that a condition which stacks keeps.
LEVELS = "levels"


@dataclass(frozen=True, eq=False, slots=True)
class Condition:
    """A compiled condition.

    `numbers` are added to the numbers of the creature that has it. `modifiers` change a check, a fight step or damage,
    and are keyed by (target, part).
    """

    name: str
    section: schema.Condition
    keeps: Mapping[str, Formula] = field(default_factory=dict)
    triggers: Triggers = field(default_factory=dict)
    lasts: Formula | None = None
    holds_while: Formula | None = None
    numbers: Mapping[str, Formula] = field(default_factory=dict)
    modifiers: Mapping[tuple[str, str], Formula] = field(default_factory=dict)
    # Whether an amount that it adds must be worked out again when its bearer is hurt or healed.
    follows_hit_points: bool = False
    # Those of its `numbers` whose amounts read that same number, as one that halves it does.
    relative: frozenset[str] = frozenset()
    cannot: frozenset[str] = field(init=False)
    # Whether it matters who gave it.
    tied_to_source: bool = field(init=False)

    def __post_init__(self) -> None:
        section = self.section
        is_tied = section.ends_with_source or bool(section.source_cannot) or "harm its source" in section.cannot
        object.__setattr__(self, "cannot", frozenset(section.cannot))
        object.__setattr__(self, "tied_to_source", is_tied)

    @classmethod
    def label(cls, name: str) -> "Condition":
        """A condition that no rulebook defines. It has no effect, and serves only as a reminder."""
        return cls(name, schema.Condition.model_validate({}))

    @classmethod
    def of_spell(cls, name: str, spell: schema.Spell) -> "Condition":
        """A condition that only tracks how long a spell lasts, for spells whose effect the referee plays by hand."""
        return cls(name, schema.Condition.model_construct(about=spell.about, worded="is under", counts_as=["spells"]))

    @classmethod
    def of_item(cls, name: str) -> "Condition":
        """The same, for an item. Unlike a spell, it cannot be dispelled."""
        return cls(name, schema.Condition.model_construct(worded="is under"))

    @classmethod
    def read(cls, name: str, section: schema.Condition, place: Place, rules: Rules, language: Language) -> "Condition":
        """Compiles a [condition] section, except for its `rules` table, whose triggers the caller adds."""
        faults, bearer = language.faults, language.knowing({"me": rules.creature})
        keeps, _ = define(
            overlay({}, section.keeps | ({LEVELS: "1"} if section.stacks else {}), place / "keeps"), bearer
        )
        counting = bearer.knowing({name: each.kind for name, each in keeps.items()})
        lasts = holds_while = None
        if section.lasts:
            with faults.at(place / "lasts"):
                lasts = rules.calendar.duration(section.lasts, counting)
        if section.while_:
            holds_while = formula(Written(section.while_, place / "while"), bearer, YES_NO, dice=False)
            if section.lasts or section.puts_out:
                faults.add(place / "while", "This says when the condition holds, so it takes no lasts or puts_out.")
        numbers, modifiers = {}, {}
        for target, text in section.adds.items():
            amount = formula(Written(text, place / "adds" / target), counting, NUMBER, dice=False)
            with faults.at(place / "adds" / target):
                if number := match(target, _numbers(rules)):
                    numbers[number] = amount
                else:
                    modifiers[_modified_part(target, rules)] = amount
        for edge, named in [(ADVANTAGE, section.advantage), (DISADVANTAGE, section.disadvantage)]:
            for target in named:
                with faults.at(place / edge.strip("<>")):
                    if key(target) != EVERY_ROLL:
                        _checks_meant(target, rules)
                    modifiers[key(target), edge] = formula(Written("1", place), language)
        read = Footprint.of_all(each.footprint for each in [*numbers.values(), *modifiers.values()])
        follows_hit_points = not read.members.isdisjoint({"hp", "max_hp"})
        relative = frozenset(number for number, amount in numbers.items() if number in amount.footprint.members)
        return cls(name, section, keeps, {}, lasts, holds_while, numbers, modifiers, follows_hit_points, relative)


def _numbers(rules: Rules) -> list[str]:
    members = rules.creature.members
    return [name for name, kind in members.items() if kind.name == NUMBER.name and name not in ("hp", "max_hp")]


def _modified_part(target: str, rules: Rules) -> tuple[str, str]:
    """The (check, part) that a key under `adds` modifies: `attack` means its modifier, `listen.roll` its roll."""
    if key(target) in (DAMAGE, EVERY_ROLL):
        return key(target), MODIFIER
    named, _, part = target.partition(".")
    for check in _checks_meant(named, rules, others=[DAMAGE, "every_roll", *_numbers(rules)]):
        if not match(part or MODIFIER, check.numbers):
            ways = listed((f"{named}.{name}" for name in list(check.numbers)[:6]), "or")
            raise TenfootError(f"{check.name} has no number called {part or MODIFIER}. Add to {ways}.")
    return key(named), key(part or MODIFIER)


def _checks_meant(name: str, rules: Rules, others: Sequence[str] = ()) -> list[Check]:
    """The checks that `name` covers: that check, those that inherit from it, and the check of that fight step."""
    step = rules.steps.get(key(name))
    checks = [
        rules.checks[each]
        for each in rules.checks
        if key(name) in rules.checks.kin_of(each) or (step and match(step.check, [each]))
    ]
    if not checks:
        raise unknown(
            "check" + (" or number" if others else ""), name, dict.fromkeys([*rules.steps, *rules.checks, *others])
        )
    return checks
