"""The form that compares checks, as far as it has been filled in: each check's boxes, and the odds that they give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from tenfoot.campaign.commands.checks import someone
from tenfoot.campaign.views.chances import picker
from tenfoot.engine.comparison import Comparison, Contender, compare
from tenfoot.engine.world import Creature, World
from tenfoot.errors import TenfootError
from tenfoot.export.printed.chances import usual_values
from tenfoot.formula.values import NUMBER, YES_NO, Value, shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.input_ranges import values_of
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.fields import Field
from tenfoot.text.checks import in_plain_words
from tenfoot.web.advice import with_advice
from tenfoot.web.check_form import input_values
from tenfoot.web.rendering import anchor
from tenfoot.words import key, label, listed, match

EVERYONE = "*"
ROWS_SHOWN = 400

Ranges = dict[str, list[Value]]
# The campaign under each set of rules, by what to call that set. The last is the one that is being asked about.
Worlds = Mapping[str, World]


class CompareForm(BaseModel):
    """`who` is a character's id, or EVERYONE. `given` has what is in each check's boxes, under its `boxes_id`."""

    checks: list[str] = []
    edges: list[Literal["advantage", "disadvantage"]] = []
    who: str = ""
    vs: str = ""
    given: dict[str, dict[str, str]] = {}


def boxes_id(check: str) -> str:
    return anchor(key(check))


@frozen
class Entrant:
    """One check under one set of rules, for one character or none."""

    rules_name: str
    world: World
    contender: Contender
    every_typed: Mapping[str, str]

    @property
    def fields(self) -> dict[str, Field]:
        contender = self.contender
        if contender.situation.me:
            return contender.check.inputs
        scores, typed = contender.scores, self.every_typed
        return scores.read_with(typed) | scores.behind_inputs(typed) | contender.check.inputs

    @cached_property
    def typed(self) -> Ranges:
        fields = self.fields
        return {name: values_of(fields[name], text) for name, text in self.every_typed.items() if name in fields}

    @cached_property
    def assumed(self) -> Ranges:
        """Values for the required inputs that were left blank.

        The first that can vary gets a range to chart, unless a range was typed, and the others get one typical value.
        """
        needed = self._needed()
        ranged = any(len(values) > 1 for values in self.typed.values())
        across = None if ranged else next((name for name, values in needed.items() if len(values) > 1), None)
        fields = self.fields
        return {
            name: values if name == across else [_typical(fields[name], values)]
            for name, values in needed.items()
            if values
        }

    @property
    def ranges(self) -> Ranges:
        return self.typed | self.assumed

    @property
    def typical(self) -> dict[str, Value]:
        """One value from each range, for a single roll."""
        return {name: values[(len(values) - 1) // 2] for name, values in self.ranges.items()}

    def _needed(self) -> Ranges:
        check, me = self.contender.check, self.contender.situation.me
        needed: Ranges = {}
        for name, score in self.fields.items():
            if name not in check.inputs and name not in self.typed:
                usual = score.default
                needed[name] = self._usual(score) if usual is None or score.kind.fits(NUMBER) else [usual]
        if me and (pick := picker(check)) and pick.name not in {*self.typed, *check.froms}:
            filled = [name for name, source in check.froms.items() if source.footprint.reads(pick.name)]
            needed |= {} if self.typed.keys() >= set(filled) else {pick.name: list(pick.choices)}
        known = self.values_at({name: values[0] for name, values in (self.typed | needed).items() if values})
        needed |= {name: self._usual(one) for name, one in check.inputs.items() if one.required and name not in known}
        return dict(sorted(needed.items(), key=lambda each: not self.fields[each[0]].required))

    def _usual(self, field: Field) -> list[Value]:
        check = self.contender.check
        printed = (check.chances or {}).get(field.name)
        return printed or usual_values(field, in_plain_words(check, self.world.game.rules))

    def values_at(self, given: Mapping[str, Value]) -> dict[str, Value]:
        """What each input then comes to, whether from its box, a sheet, an opponent or the rulebook."""
        return dict(given) | input_values(self.contender.check, self.contender.giving(given))


def _typical(field: Field, values: list[Value]) -> Value:
    if field.default is not None:
        return field.default
    return values[(len(values) - 1) // 2 if field.kind.fits(NUMBER) else 0]


def entrants(form: CompareForm, worlds: Worlds, name: str) -> list[Entrant]:
    found, typed = [], form.given.get(boxes_id(name), {})
    having = _having(worlds, name)
    for rules_name, world in having.items():
        check = world.game.rules.check(name)
        foe = someone(world, form.vs) if form.vs and check.footprint.reads("foe") else None
        for me in _rollers(form, world, check):
            for edge in ["", *form.edges]:
                words = [check.title, me.name if me else "", edge, rules_name if len(having) > 1 else ""]
                situation = Situation({}, me, foe, edge == "advantage", edge == "disadvantage", world=world)
                contender = Contender(", ".join(filter(None, words)), check, situation)
                found.append(Entrant(rules_name, world, contender, typed))
    return found


def _having(worlds: Worlds, check: str) -> Worlds:
    return {name: world for name, world in worlds.items() if match(check, world.game.rules.checks)}


def _rollers(form: CompareForm, world: World, check: Check) -> list[Creature | None]:
    chosen = [each for each in world.party if each.id == form.who or (form.who == EVERYONE and each.standing)]
    alike = not check.footprint.reads("me") and not any(check.modifiers(Situation(me=each)) for each in chosen)
    return [None] if not chosen or (form.who == EVERYONE and alike and not check.acts) else [*chosen]


@frozen
class Box:
    """One input of the form: what was `typed` in it, and the value `in_force` while it is blank."""

    field: Field
    typed: str
    in_force: str

    @property
    def choices(self) -> list[str]:
        is_picked = self.field.choices or self.field.kind.fits(YES_NO)
        return [shown(each) for each in self.field.every_value if is_picked]


@dataclass
class Charted:
    """One check's part of the form.

    It is `unchanged` if every set of rules gives it the same odds. `missing_from` names those that lack it.
    """

    check: Check
    boxes: list[Box] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)
    unchanged: bool = False
    missing_from: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return boxes_id(self.check.name)


def charted(form: CompareForm, worlds: Worlds, name: str) -> Charted:
    """The boxes and odds for one check. Errors go in its `troubles`, so that other checks are still charted."""
    having = _having(worlds, name)
    *_, rules = (each.game.rules for each in having.values())
    made = Charted(rules.check(name), missing_from=[each for each in worlds if each not in having])
    try:
        every = entrants(form, worlds, name)
    except TenfootError as error:
        made.troubles.append(with_advice(error))
        every = entrants(form.model_copy(update={"vs": ""}), worlds, name)
    compared: dict[int, Comparison] = {}
    for place, each in enumerate([] if made.troubles else every):
        try:
            compared[place] = _compared(each)
        except TenfootError as error:
            made.troubles.append(with_advice(error))
    made.troubles = list(dict.fromkeys(made.troubles))
    made.boxes = _boxes(every, compared)
    made.facts = [f"{label(name)} {shown(each.value)}" for name, each in rules.settings_of(made.check).items()]
    made.facts += _sheet_facts(each for each in every if each.rules_name == every[-1].rules_name)
    by_rules: dict[str, list[Comparison]] = {}
    for place, comparison in compared.items():
        by_rules.setdefault(every[place].rules_name, []).append(comparison)
    odds = [[_odds_of(each) for each in comparisons] for comparisons in by_rules.values()]
    made.unchanged = len(odds) > 1 and all(each == odds[0] for each in odds)
    made.comparisons = next(iter(by_rules.values())) if made.unchanged else list(compared.values())
    return made


def _compared(entrant: Entrant) -> Comparison:
    ranges = entrant.ranges
    if len(varied := [label(name) for name, values in ranges.items() if len(values) > 1]) > 2:
        raise TenfootError(f"A chart can show one range or two, but {listed(varied)} all have one.")
    # A list is one value, and would be taken for several.
    given = {name: values[0] if len(values) == 1 else values for name, values in ranges.items()}
    return compare([entrant.contender], given)


def _odds_of(comparison: Comparison) -> object:
    return [(row.inputs, row.odds.endings(row.contender.check)) for row in comparison.rows]


def _boxes(every: list[Entrant], compared: Mapping[int, Comparison]) -> list[Box]:
    fields = {name: field for each in reversed(every) for name, field in each.fields.items()}
    in_force: dict[str, dict[str, list[str]]] = {name: {} for name in fields}
    for place, each in enumerate(every):
        comparison = compared.get(place)
        points = [row.inputs for row in comparison.rows[:ROWS_SHOWN]] if comparison else [{}]
        values = [each.values_at(point) for point in points]
        ranges = each.assumed if comparison else {}
        for name in each.fields:
            found = [_as_typed(ranges[name])] if name in ranges else [shown(one[name]) for one in values if name in one]
            in_force[name].setdefault(each.rules_name, []).extend(found)
    return [Box(field, every[0].every_typed.get(name, ""), _in_words(in_force[name])) for name, field in fields.items()]


def _as_typed(values: list[Value]) -> str:
    first = values[0]
    if len(values) > 2 and type(first) is int and values == list(range(first, first + len(values))):
        return f"{first}..{values[-1]}"
    return "each in turn" if len(values) > 1 and type(first) is not int else ", ".join(map(shown, values))


def _in_words(by_rules: Mapping[str, list[str]]) -> str:
    distinct = {name: list(dict.fromkeys(values)) for name, values in by_rules.items() if values}
    words = {name: listed(values, "or") if len(values) <= 3 else "varies" for name, values in distinct.items()}
    if len(set(words.values())) <= 1:
        return next(iter(words.values()), "")
    return ", ".join(f"{name} {each}" for name, each in words.items())


def _sheet_facts(every: Iterable[Entrant]) -> list[str]:
    facts = []
    for each in every:
        scores, situation = each.contender.scores, each.contender.situation
        read = scores.read_with(each.every_typed)
        values = [f"{label(name)} {shown(value)}" for name, value in scores.of(situation).items() if name in read]
        facts += [f"{shown(situation.me)}: {', '.join(values)}"] if values else []
    return list(dict.fromkeys(facts))
