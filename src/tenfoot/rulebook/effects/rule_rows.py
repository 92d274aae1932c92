"""Tables of `when | if | who | do`, which monsters, conditions, sheets, fights and the clock all share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tenfoot.dice.tree import Call
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import Sentence, formula
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.grids import Grid
from tenfoot.formula.terms import meanings
from tenfoot.formula.values import LIST, RECORD, YES_NO, Kind
from tenfoot.rulebook.characters.casting import spell_kind
from tenfoot.rulebook.effects.deeds import read_deeds
from tenfoot.rulebook.effects.effects import Deal, Instead, Lessen, Stand
from tenfoot.rulebook.effects.set_and_add import Owner
from tenfoot.rulebook.effects.trigger_names import FIELD_CHANGES
from tenfoot.rulebook.effects.value_names import (
    EVEN_IF_OUT,
    GROUPS,
    IT,
    OF_SOME_TRIGGERS,
    ONE,
    ONLY_WHEN,
    RESERVED,
    UNRESERVED,
    UNRESERVED_GROUPS,
)
from tenfoot.rulebook.effects.verbs import Vocabulary
from tenfoot.rulebook.fields import is_ticked
from tenfoot.rulebook.rules import Rules
from tenfoot.words import choose, listed, match

NO_SOURCE = {"source": "There is a source only in a condition that is tied to one, as by ends_with_source."}
# Effects that make sense only under some triggers, each with the words for it.
TIED_TO_A_TRIGGER: dict[type, tuple[tuple[str, ...], str]] = {
    Lessen: (("I would be hurt",), "A blow can be lessened"),
    Deal: (("I would hit", "I would be hurt"), "A blow's damage can be changed"),
    Instead: (("I would attack",), "Something can be done instead"),
    Stand: (("I fall",), "One who would die can stay standing"),
}
_CHANGES = re.compile(r"my (.+) changes?", re.IGNORECASE)
_EVERY = re.compile(r"every (?:([1-9][0-9]{0,5}) )?(round|turn|day)s?", re.IGNORECASE)


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    """One compiled row of a rules table.

    A clock rule runs only once in `every` rounds, turns or days. `who` is None if the rule acts on no creature.
    """

    key: str
    owner: str
    when: str
    who: str | None
    test: Formula | None
    deeds: Sequence[Formula]
    say: Sentence
    secret: bool = False
    every: int = 1
    # The trait that it comes from, and the numbers of the monster's attacks that it is for, if it is not for all.
    trait: str = ""
    attacks: tuple[int, ...] = ()
    # Where it is written, if it is a row of a table of rules.
    place: Place | None = None
    # True if the test reads `encounter` without calling has(). The rule is then skipped outside an encounter.
    needs_an_encounter: bool = field(init=False)
    # Whether the test must be run again for each creature that the rule acts on.
    tests_each: bool = field(init=False)

    def __post_init__(self) -> None:
        test = self.test
        waits = bool(test and test.footprint.reads("encounter") and not _asks_for_an_encounter(test))
        object.__setattr__(self, "needs_an_encounter", waits)
        object.__setattr__(self, "tests_each", bool(test and (test.footprint.needs_it or test.rolls)))

    @classmethod
    def silent(cls, owner: str) -> "Rule":
        """An empty rule, so that a lone formula can be evaluated in the scope that rules have."""
        return cls(owner, owner, "", None, None, (), Sentence("", ("",)))

    @property
    def is_a_use(self) -> bool:
        """Whether this rule is the effect of an item or a spell, and so has no trigger."""
        return not self.when

    @property
    def footprint(self) -> Footprint:
        whom = Footprint(names=frozenset([self.who] if self.who else []))
        formulas = [*self.deeds, *([self.test] if self.test else [])]
        return Footprint.of_all([whom, self.say.footprint, *(each.footprint for each in formulas)])

    @property
    def needs_a_trigger(self) -> bool:
        """Whether it uses something that only a trigger or a condition supplies."""
        footprint = self.footprint
        return footprint.reads("source", "attacker") or not footprint.changes.isdisjoint(TIED_TO_A_TRIGGER)


def _asks_for_an_encounter(test: Formula) -> bool:
    """Whether it has something like has(encounter.reaction) in it."""
    is_has = isinstance(test.tree, Call) and test.tree.name == "has"
    return test.footprint.reads("encounter") and (is_has or any(map(_asks_for_an_encounter, test.parts)))


Triggers = Mapping[str, Sequence[Rule]]


def together(*tables: Triggers) -> Triggers:
    merged: dict[str, list[Rule]] = {}
    for table in tables:
        for trigger, rules in table.items():
            merged.setdefault(trigger, []).extend(rules)
    return merged


def rule_language(rules: Rules, language: Language, words: Vocabulary, counts: Mapping[str, Kind]) -> Language:
    """What the formulas of a rule can use, besides any blow."""
    if taken := [name for name in counts if match(name, [*ONE, *GROUPS, *IT, *RESERVED])]:
        raise TenfootError(f"{taken[0]} already means something in a table of rules. Choose another name.")
    group = replace(LIST, holds=rules.creature)
    known = dict.fromkeys([*ONE, *IT], rules.creature) | dict.fromkeys(GROUPS, group)
    known |= {"party": replace(group, members=rules.party.kinds)} | meanings(RESERVED)
    later = dict.fromkeys(EVEN_IF_OUT, group) | meanings(UNRESERVED)
    later |= {"encounter": Kind(RECORD.name, members=rules.encounter.kinds)} if rules.encounter.kinds else {}
    language = language.knowing(counts).knowing(known)
    return words.teach(language.knowing(language.unused(later)), Owner(counts))


def read_triggers(
    owner: str,
    text: str,
    place: Place,
    rules: Rules,
    language: Language,
    *,
    absent: Mapping[str, str],
    allowed: Sequence[str],
) -> Triggers:
    """Compiles a rules table, and groups its rules by trigger. Only the `allowed` triggers are accepted.

    `absent` maps each name that this owner's rules cannot use to the error message for using it.
    """
    supplied = meanings(OF_SOME_TRIGGERS)
    later = language.unused({name: each.kind for name, each in supplied.items()} | {"spell": spell_kind(rules)})
    language, only_when = language.knowing(later), ONLY_WHEN | {name: supplied[name].triggers for name in later}
    triggers: dict[str, list[Rule]] = {}
    rows = []
    with language.faults.at(place):
        rows = list(Grid.read(text).records(place, ("when", "if", "who", "do", "say", "secret", "name"), ["when"]))
    for number, row in enumerate(rows, 1):
        if row["name"].text and rules.is_switched_off(row["name"].text):
            continue
        with language.faults.at(row["when"].place):
            rule = _rule(f"{owner}, row {number}", owner, row, language, has_me="me" not in absent)
            for name in rule.footprint.names & absent.keys():
                raise TenfootError(absent[name])
            for when in map(str.strip, rule.when.split(",")):
                every, changes = (pattern.fullmatch(" ".join(when.split())) for pattern in (_EVERY, _CHANGES))
                usual_form = f"{every[2]} ends" if every else FIELD_CHANGES if changes else when
                trigger = choose("trigger", usual_form, allowed)
                _check_names_fit(rule, trigger, only_when)
                if changes:
                    trigger = f"my {choose('field of a sheet', changes[1], rules.sheets.fields)} changes"
                triggers.setdefault(trigger, []).append(replace(rule, every=int(every[1] or 1)) if every else rule)
    return triggers


def _rule(key: str, owner: str, row: dict[str, Written], language: Language, *, has_me: bool) -> Rule:
    rule = Rule(
        key,
        owner,
        row["when"].text,
        who=choose("who", row["who"].text, [*ONE, *GROUPS, *UNRESERVED_GROUPS, *EVEN_IF_OUT])
        if row["who"].text
        else "me"
        if has_me
        else None,
        test=formula(row["if"], language, YES_NO) if row["if"].text else None,
        deeds=read_deeds(row["do"].text, language),
        say=Sentence.read(row["say"], language, dice=False),
        secret=is_ticked("secret", row["secret"].text),
        place=row["when"].place,
    )
    if rule.who is None and rule.footprint.needs_it:
        raise TenfootError("Say whom this acts on, in a column headed who: party or monsters.")
    return rule


def _check_names_fit(rule: Rule, trigger: str, only_when: Mapping[str, Sequence[str]]) -> None:
    footprint = rule.footprint
    for name, triggers in only_when.items():
        if footprint.reads(name) and trigger not in triggers:
            when = listed((f"“{each}”" for each in triggers), "or")
            raise TenfootError(f"There is a{'n' * (name[0] == 'a')} {name} only when {when}.")
    for effect, (triggers, words) in TIED_TO_A_TRIGGER.items():
        if effect in footprint.changes and trigger not in triggers:
            raise TenfootError(f"{words} only when {listed((f'“{each}”' for each in triggers), 'or')}.")
