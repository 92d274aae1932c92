"""How the fields of a new character are rolled, with the changes that later books make under [sheet.roll]."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from tenfoot.dice import tree
from tenfoot.dice.tree import Name
from tenfoot.formula.definitions import formula, in_a_circle
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import ANYTHING, LIST, NUMBER, Kind, Scope
from tenfoot.rulebook.fields import Field, PlacedAsks
from tenfoot.rulebook.source import schema
from tenfoot.words import find, match


def rolled_as(field: Field) -> Kind:
    """A list can be rolled as text, with commas between its things."""
    return ANYTHING if field.kind.fits(LIST) else field.kind


def field_rolls(
    fields: Mapping[str, Field],
    asks: PlacedAsks,
    sections: Iterable[tuple[Place, schema.Sheet]],
    language: Language,
) -> dict[str, Formula]:
    """The formula for each field that is rolled."""
    first = {
        name: formula(Written(field.ask.roll, asks[name][1] / "roll"), language, rolled_as(field))
        for name, field in fields.items()
        if field.ask.roll
    }
    rolls = _changed(first, sections, fields, language)
    try:
        TopologicalSorter({name: each.footprint.names & rolls.keys() for name, each in rolls.items()}).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        language.faults.add(asks[circle[0]][1] / "roll", in_a_circle(circle))
    return rolls


def level_hp_roll(sections: Iterable[tuple[Place, schema.Sheet]], language: Language) -> Formula | None:
    """The formula for the hit points of a new level. In a later book's, `usual` is the one before."""
    every = [Written(each.level_hp, at / "level_hp") for at, each in sections if each.level_hp is not None]
    return _latest_of(every, language)


def levels_are_changed(sections: Iterable[tuple[Place, schema.Sheet]]) -> bool:
    """Whether `level_hp` is from a later book than the field `hp`, whose own roll then knows nothing of it."""
    changed = False
    for _, section in sections:
        changed = not match("hp", section.ask) and (changed or bool(section.level_hp))
    return changed


def least_gain(level_hp: Formula | None) -> int:
    """A level brings at least 1 hit point, unless the formula names 0 as its floor."""
    match level_hp and level_hp.tree:
        case tree.Call("max", arguments) if tree.Number(0) in arguments:
            return 0
    return 1


def _latest_of(every: list[Written], language: Language) -> Formula | None:
    if not (every and every[-1].text):
        return None
    # One that is simply replaced is not compiled, as it may not fit these sheets.
    usual = _latest_of(every[:-1], language) if "usual" in every[-1].text else None
    return _in_place_of(usual, every[-1], NUMBER, language) if usual else formula(every[-1], language, NUMBER)


def _changed(
    rolls: Mapping[str, Formula],
    sections: Iterable[tuple[Place, schema.Sheet]],
    fields: Mapping[str, Field],
    language: Language,
) -> dict[str, Formula]:
    """In a later formula, `usual` is the one before, or the field's default."""
    rolls = dict(rolls)
    for place, section in sections:
        for name, text in section.roll.items():
            with language.faults.at(place / "roll" / name):
                field = find("field", name, fields)
                usual = rolls.get(field.name) or Formula.constant(Name("usual"), field.kind, field.default or 0)
                rolls[field.name] = _in_place_of(
                    usual, Written(text, place / "roll" / name), rolled_as(field), language
                )
    return rolls


def _in_place_of(usual: Formula, written: Written, kind: Kind, language: Language) -> Formula:
    # Named, so that it is rolled once however often it is read. It has no choices, as games differ in those.
    name = f"<usual at {written.place}>"
    within = language.with_names({"usual": Formula.named(name, Kind(kind.name), usual)})
    changed = formula(written, within, kind)

    def run(scope: Scope) -> object:
        scope.formulas = {**scope.formulas, name: usual.run}
        return changed.run(scope)

    return replace(changed, run=run)
