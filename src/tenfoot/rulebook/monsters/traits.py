"""Abilities that are written once, with inputs, and that any monster can have."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tenfoot.caching import cached_on_first_argument
from tenfoot.dice import tree
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import define, formula, overlay
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import LIST, NO_DICE, NUMBER, TEXT, TIME, YES_NO, Kind, Value, scope_of, shown
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.effects.rule_rows import NO_SOURCE, Triggers, read_triggers, rule_language
from tenfoot.rulebook.effects.trigger_names import OF_MONSTERS, OF_ONE_ATTACK
from tenfoot.rulebook.fields import Field, declare, read_values
from tenfoot.rulebook.fights.damage import KINDS_THAT_MATTER, fixed
from tenfoot.rulebook.monsters.printed import PRINTED_NUMBERS
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import capital, choose, key, label, listed, singular, spoken

MAX_TIMES = 20
BY_HIT = "by_hit"

_ASK_BY_HIT = {BY_HIT: schema.Ask.model_validate({"default": True, "about": "If not, it is for the referee to play."})}


@frozen_unique
class Trait:
    """A [trait] section, with its inputs declared."""

    name: str
    section: schema.Trait
    place: Place
    inputs: Mapping[str, Field]
    language: Language

    @classmethod
    def named(cls, name: str, rules: Rules, language: Language) -> "Trait":
        name = choose("trait", name, rules.traits)
        section, place = rules.traits[name]
        if re.search(r"(?i)\bI hit\b", section.rules or ""):
            section = section.model_copy(update={"ask": section.ask | _ASK_BY_HIT})
        asks = {each: (_as_text(ask), place / "ask" / each) for each, ask in section.ask.items()}
        return cls(spoken(name), section, place, declare(asks, language), language)

    @property
    def follows_a_hit(self) -> bool:
        return BY_HIT in self.inputs

    @cached_property
    def says(self) -> Remarks:
        """Its `says` table, in which an amount or a time is the text that was written."""
        kinds = {"attack": TEXT} | {name: each.kind for name, each in self.inputs.items()}
        return Remarks.read(self.language.knowing(kinds), Written(self.section.says or "", self.place / "says"))

    def in_words(self, attack: str | None, given: Mapping[str, Any]) -> str:
        """Sentences on what it does for a monster that has it with these inputs, perhaps on one `attack`."""
        given = self.read(given)
        values = {name: each.default for name, each in self.inputs.items() if each.default is not None} | given
        if not values.get(BY_HIT, True):
            return f"No hit sets off its {self.name}, so that is for you to play."
        said = self.says.said(scope_of({"attack": singular(attack or "attack")} | values, NO_DICE), secrets=True)
        return " ".join(said) or self._in_general(attack, given)

    def _in_general(self, attack: str | None, given: Mapping[str, Value]) -> str:
        """For a trait whose book has no words for this case: its `about`, and then whatever was given."""
        sentences = [f"{capital(self.name)}{f', by its {attack}' if attack else ''}.", self.section.about]
        for name, value in given.items():
            if name != BY_HIT and value is not False:
                sentences.append(f"{label(name)}." if value is True else f"{label(name)}: {shown(value)}.")
        return " ".join(filter(None, sentences))

    def form_of(self, input_: str) -> str:
        """The type of an input: "amount" or "time" if its value is a formula, otherwise the name of its kind."""
        written = self.section.ask[input_].is_
        return written if written in schema.FORMULA_KINDS else self.inputs[input_].kind.name

    def bears_on(self, input_: str, given: Mapping[str, Any]) -> bool:
        """Whether `input_` is relevant given the other values, according to the trait's `matters` key."""
        values = [given.get(name, each.default) for name, each in self.inputs.items()]
        return input_ not in self.section.matters or any(each in values for each in self.section.matters[input_])

    def read(self, given: Mapping[str, Any]) -> dict[str, Value]:
        return read_values(f"input of {self.name}", given, self.inputs)

    def misfit(self, use: Mapping[str, Any]) -> str | None:
        """Why it cannot take the inputs in this entry of a monster's `with`, or None if it can."""
        try:
            self.read({name: each for name, each in use.items() if name not in ("trait", "attack")})
        except TenfootError as error:
            return str(error)
        return None

    def meanings(
        self, values: Mapping[str, Value], rules: Rules, language: Language, place: Place
    ) -> dict[str, Formula]:
        return {name: self._meaning(name, value, rules, language, place / name) for name, value in values.items()}

    def _meaning(self, name: str, value: Value, rules: Rules, language: Language, place: Place) -> Formula:
        if self.form_of(name) == "time":
            return replace(rules.calendar.duration(str(value), language), kind=TIME)
        if self.form_of(name) == "amount":
            return formula(Written(str(value), place), language, NUMBER)
        return Formula.constant(tree.Name(name), self.inputs[name].kind, value)


@cached_on_first_argument
def traits_in(rules: Rules) -> dict[str, Trait]:
    """Every trait in the rules, by the normalised key of its name."""
    return {key(name): Trait.named(name, rules, rules.language_for(Faults())) for name in rules.traits}


def _as_text(ask: schema.Ask) -> schema.Ask:
    """Redeclares an "amount" or "time" input as text, so that its formula is stored as written and compiled later."""
    if ask.is_ not in schema.FORMULA_KINDS:
        return ask
    return ask.model_copy(update={"is_": "text", "default": None if ask.default is None else str(ask.default)})


@dataclass(eq=False)
class MonsterTrait:
    """A trait as one monster has it, perhaps on an `attack`. If it cannot be played, it says `why_not`.

    Several attacks may have that name, so `attacks` has the numbers of those that it is on.
    """

    trait: Trait
    attack: str | None
    given: Mapping[str, Any]
    attacks: tuple[int, ...] = ()
    why_not: str = ""
    faults: Faults = field(default_factory=Faults)
    keeps: Mapping[str, Formula] = field(default_factory=dict)
    daily: Sequence[str] = ()
    sets: Mapping[str, Formula] = field(default_factory=dict)
    triggers: Triggers = field(default_factory=dict)

    def __str__(self) -> str:
        return self.trait.in_words(self.attack, self.given)

    def compile(
        self, owner: str, counts: Mapping[str, Kind], damage: Formula, rules: Rules, language: Language, place: Place
    ) -> None:
        """Fills in `keeps`, `sets` and `triggers` for one monster. `damage` is what `attack_damage` means.

        A bad input value is a fault at the monster's `place`. If the trait's own formulas do not compile under these
        books, `why_not` is set instead, and the trait is left to the referee.
        """
        trait, given = self.trait, self.trait.read(self.given)
        usual = {name: each.default for name, each in trait.inputs.items() if each.default is not None}
        language = language.knowing({"me": rules.creature}).with_names({"attack_damage": damage})
        meanings = trait.meanings(given, rules, language, place)
        lacking = [name for name in trait.inputs if not given.get(name) and name in trait.section.needs]
        if lacking := lacking or [name for name in trait.inputs if name not in usual | given]:
            self.why_not = f"it needs its {listed(map(spoken, lacking))}"
            return
        language = replace(language, faults=self.faults)
        with self.faults.at(trait.place):
            meanings = trait.meanings(usual, rules, language, trait.place / "ask") | meanings
            self._compile(owner, counts, rules, language.with_names(meanings))
        if self.faults.found:
            self.why_not = f"these rules cannot play it ({self.faults.found[0]})"
            self.keeps, self.daily, self.sets, self.triggers = {}, (), {}, {}

    def _compile(self, owner: str, counts: Mapping[str, Kind], rules: Rules, language: Language) -> None:
        section, place = self.trait.section, self.trait.place

        def settled(part: str, kind: Kind, usual: Any) -> Any:
            text = getattr(section, part)
            return (
                formula(Written(text, place / part), language, kind, dice=False).run(scope_of({}, NO_DICE))
                if text
                else usual
            )

        if not self.trait.read(self.given).get(BY_HIT, True):
            self.why_not = "no hit sets it off"
            return
        if not settled("played_if", YES_NO, True):
            self.why_not = "it has no rule in this form"
            return
        if not 1 <= (times := settled("times", NUMBER, 1)) <= MAX_TIMES:
            raise TenfootError(f"Its rows can be played from 1 to {MAX_TIMES} times.")
        self.keeps, _ = define(overlay({}, section.keeps, place / "keeps"), language)
        with language.faults.at(place / "daily"):
            self.daily = [choose("count", name, self.keeps) for name in section.daily]
        self.sets = {
            (part := choose("key that a trait can set", name, [*KINDS_THAT_MATTER, "is", *PRINTED_NUMBERS])): formula(
                Written(text, place / "sets" / name),
                language,
                NUMBER if part in PRINTED_NUMBERS else LIST,
                dice=False,
            )
            for name, text in section.sets.items()
        }
        if section.rules:
            language = rule_language(
                rules, language, rules.words, {**counts, **{n: each.kind for n, each in self.keeps.items()}}
            )
            read = read_triggers(
                owner, section.rules, place / "rules", rules, language, absent=NO_SOURCE, allowed=OF_MONSTERS
            )
            self.triggers = {
                trigger: [
                    replace(
                        rule,
                        key=f"{self.trait.name}: {rule.key}",
                        trait=self.trait.name,
                        attacks=self.attacks if trigger in OF_ONE_ATTACK else (),
                    )
                    for rule in played
                ]
                * times
                for trigger, played in read.items()
            }


def sample_rules(trait: Trait, rules: Rules, language: Language) -> Triggers:
    """Compiles a trait for no monster, with any value for the inputs that have no usual one."""
    wanted = (each for each in trait.inputs.values() if each.default is None or each.name in trait.section.needs)
    given = {each.name: "1 turn" if trait.form_of(each.name) == "time" else "1" for each in wanted}
    sample = MonsterTrait(trait, None, given, faults=language.faults)
    sample.compile(trait.name, {}, fixed(0), rules, language, trait.place)
    if sample.why_not and trait.section.played_if:
        # The trait may be playable with other inputs, so compile it without `played_if` and ignore any faults.
        always = replace(trait, section=trait.section.model_copy(update={"played_if": None}))
        return sample_rules(always, rules, rules.language_for(Faults()))
    return sample.triggers
