"""The rulebooks' [fight] and [condition] sections, compiled."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tenfoot.engine.fights.initiative import Initiative
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import define, formula, overlay
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NO_DICE, NUMBER, TEXT, YES_NO, Kind, scope_of
from tenfoot.rulebook import schema
from tenfoot.rulebook.bestiary import Bestiary
from tenfoot.rulebook.damage import Damage
from tenfoot.rulebook.groups import Group
from tenfoot.rulebook.monsters import Monster
from tenfoot.rulebook.printed import PRINTED
from tenfoot.rulebook.steps import Step
from tenfoot.rulebook.triggers import Abilities, Ability, Condition, check_counts, read_abilities
from tenfoot.rulebook.verbs import verbs
from tenfoot.words import choose, find, key


class Combat:
    """Conditions and monsters' abilities are compiled when first wanted, or all at once by `check`."""

    def __init__(self, bestiary: Bestiary, faults: Faults) -> None:
        self.bestiary, self.rules = bestiary, bestiary.rules
        self._written = {
            key(name): (name, section, book.place / "condition" / name)
            for book in self.rules.books
            for name, section in book.contents.condition.items()
        }
        self._conditions: dict[str, Condition] = {}
        self._abilities: dict[Monster, Abilities] = {}
        self._groups: dict[tuple[object, ...], Group] = {}
        self._steps: dict[str, Step] = {}
        self.against, self.default_dc, self.surprised = TEXT, 0, ""
        self.morale_moments: list[Formula] = []
        self._read(bestiary.language(faults))

    @property
    def condition_names(self) -> list[str]:
        return [name for name, _, _ in self._written.values()]

    def step(self, name: str) -> Step:
        if name not in self._steps:
            raise TenfootError(f"These rules do not say how to settle that: they have no [fight.{name}].")
        return self._steps[name]

    def has_step(self, name: str) -> bool:
        return name in self._steps

    def condition(self, name: str) -> Condition:
        """One that no rulebook defines is only a label."""
        if key(name) not in self._conditions:
            faults = Faults()
            condition = self._condition(name, faults)
            faults.stop_if_any()
            self._conditions[key(name)] = condition
        return self._conditions[key(name)]

    def abilities_of(self, monster: Monster) -> Abilities:
        if monster not in self._abilities:
            faults = Faults()
            own = self._table(monster.name, monster.section.rules, monster.place, monster.kinds, faults)
            faults.stop_if_any()
            self._abilities[monster] = _together(own, self.abilities)
        return self._abilities[monster]

    def plain_group(self, name: str, given: Mapping[str, str] = {}) -> Group:
        alike = (name, *sorted(given.items()))
        if alike not in self._groups:
            self._groups[alike] = Group.of(name, given, self.bestiary)
        return self._groups[alike]

    def check(self, monsters: list[Monster], conditions: list[str], faults: Faults) -> None:
        for monster in monsters:
            self._table(monster.name, monster.section.rules, monster.place, monster.kinds, faults)
        for name in conditions:
            self._condition(name, faults)

    def _condition(self, name: str, faults: Faults) -> Condition:
        if key(name) not in self._written:
            return Condition(name, schema.Condition.model_validate({}))
        name, section, place = self._written[key(name)]
        keeps, _ = define(overlay({}, section.keeps, place / "keeps"), self.bestiary.language(faults))
        kinds = {count: each.kind for count, each in keeps.items()}
        bare = Condition(name, section, keeps)
        return replace(bare, abilities=self._table(name, section.rules, place, kinds, faults, bare.tied_to_source))

    def _table(
        self,
        owner: str,
        text: str | None,
        place: Place,
        kept: Mapping[str, Kind],
        faults: Faults,
        has_source: bool = False,
    ) -> Abilities:
        if not text:
            return {}
        with faults.at(place):
            check_counts(kept)
        conditions, monsters = (Kind(TEXT.name, tuple(names)) for names in (self.condition_names, self.bestiary.places))
        language = self.bestiary.language(faults).knowing(kept)
        language = language.with_functions(verbs(conditions, self.against, monsters, kept))
        return read_abilities(owner, text, place / "rules", language, self.rules.creature, has_source=has_source)

    def _read(self, language: Language) -> None:
        sections = [(book.place / "fight", book.contents.fight) for book in self.rules.books if book.contents.fight]
        if not sections:
            raise TenfootError("These rules have no [fight] section. Build on a book that has one.")
        written: dict[str, Written] = {}
        damage: dict[str, Written] = {}
        synonyms: dict[str, list[str]] = {}
        steps: dict[str, tuple[schema.Step, Place]] = {}
        for place, section in sections:
            written = overlay(written, _formulas(section), place)
            damage = overlay(damage, _formulas(section.damage), place / "damage")
            synonyms |= section.damage.also_called
            for name, step in section:
                if isinstance(step, schema.Step):
                    steps[name] = _step_over(steps[name][0], step) if name in steps else step, place / name
        faults, last = language.faults, sections[-1][0]
        for name, (step, place) in steps.items():
            with faults.at(place):
                self._read_step(name, step, place, language)
        for needed in {"order", "hit_points"} - written.keys() | {"attack", "defence"} - steps.keys():
            faults.add(last, f"A fight needs {needed}.")
            faults.stop_if_any()
        if {"attack", "defence"} <= self._steps.keys():
            self.attack, self.defence = self._steps["attack"], self._steps["defence"]
        with faults.at(written["order"].place):
            self.initiative = Initiative(written["order"], self.rules, language)
        with faults.at(last / "damage"):
            self.damage = Damage(damage, synonyms, language, self.rules.creature)
        knows = {"me": self.rules.creature, "printed": PRINTED}
        self.hit_points = formula(written["hit_points"], language.knowing(knows), NUMBER)
        self.abilities = _together(
            *(self._table(place.file, each.rules, place, {}, faults) for place, each in sections)
        )

    def _read_step(self, name: str, section: schema.Step, place: Place, language: Language) -> None:
        facts: dict[str, Kind] = {"attack_bonus": NUMBER} if name == "defence" else {}
        if name == "save":
            self.against = find("table", section.against, self.rules.tables).key_kind if section.against else TEXT
            dc = formula(Written(section.default_dc or "0", place / "default_dc"), language, NUMBER, dice=False)
            self.default_dc = dc.run(scope_of({}, NO_DICE))
            facts = {"against": self.against, "dc": NUMBER, "bonus": NUMBER}
        if name == "surprise":
            self.surprised = choose("condition", section.condition or "surprised", self.condition_names)
        if name == "morale":
            counting = language.knowing({"fallen": NUMBER, "monsters": NUMBER})
            moments = (Written(text, place / "suggested") for text in section.suggested)
            self.morale_moments = [formula(moment, counting, YES_NO, dice=False) for moment in moments]
        self._steps[name] = Step.read(section, place, facts, self.rules, language)


def _formulas(section: schema.Section) -> dict[str, str]:
    return {name: text for name, text in section.written().items() if isinstance(text, str)}


def _step_over(earlier: schema.Step, later: schema.Step) -> schema.Step:
    """Who rolls and what they are given belong to the check, so they start afresh. The rest carries over."""
    afresh: dict[str, Any] = {"rolled_by": later.rolled_by, "given": later.given}
    return earlier.model_copy(update=later.written() | afresh)


def _together(*tables: Abilities) -> Abilities:
    merged: dict[str, list[Ability]] = {}
    for table in tables:
        for trigger, abilities in table.items():
            merged.setdefault(trigger, []).extend(abilities)
    return merged
