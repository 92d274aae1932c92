"""Who takes part in a rehearsal: sample characters and monsters, fitted to the rules."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from tenfoot.dice.sources import Rolled
from tenfoot.errors import TenfootError
from tenfoot.files import parse_toml
from tenfoot.formula.values import LIST, NUMBER, Value
from tenfoot.rulebook.characters.party_files import party_entries
from tenfoot.rulebook.characters.sheets import Sheet, Sheets
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.books import SHELF, Book
from tenfoot.words import match

_COMPARED = re.compile(r'\.(\w+) *= *\\?"([^"\\]+)')
_CARRIED = re.compile(r'"([^"\\]+)\\?" +in +\w+\.gear|\btake\(\\?"([^"\\]+)|\bcount\(\w+\.gear, *\\?"([^"\\]+)')
_MOST_MONSTERS = 12
# How many times over the last of a varied party carries their gear.
_HEAVY_LOAD = 10


@cache
def _foes() -> dict[str, Any]:
    return parse_toml((SHELF / "sample-foes.toml").read_text("utf-8"), "The sample foes")


@cache
def _characters() -> list[dict[str, Any]]:
    return party_entries((SHELF / "sample-party.toml").read_text("utf-8"), "The sample party")


def with_sample_foes(game: Game) -> Game:
    """The game, with a stand-in for each sample monster that its books lack."""
    known = game.bestiary.places
    lacking = {name: numbers for name, numbers in _foes()["monster"].items() if not match(name, known)}
    return game.with_monsters(lacking) if lacking else game


def foes(game: Game, books: Sequence[Book]) -> list[str]:
    """The group to meet in each fight: the books' own monsters, those that they name or give a trait, and samples."""
    quoted = (word for book in books for _, word in _COMPARED.findall(book.text))
    named = [name for word in quoted if (name := game.bestiary.exactly(word))]
    own = [name for book in books for name in book.contents.monster]
    bearers = [name for book in books for name in bearers_of_traits(game, book).values()]
    met = list(dict.fromkeys([*own, *named, *bearers]))[:_MOST_MONSTERS]
    return [*(f"2 {name}" for name in met), *_foes()["fights"]]


def bearers_of_traits(game: Game, book: Book) -> dict[str, str]:
    """For each trait to which a referee's book gives rules, the monster that has it most plainly, if any has it."""
    bearers = {}
    for trait, section in () if book.is_as_bundled else book.contents.trait.items():
        if section.rules and (uses := list(game.bestiary.uses_of(trait))):
            bearers[trait], _ = min(uses, key=lambda use: len(use[1].keys() - {"attack"}))
    return bearers


def usual_party(sheets: Sheets) -> list[Sheet]:
    """The sample party, as far as these rules allow its sheets, with whatever else they ask for filled in."""
    return [_fitted(sheets, written) for written in _characters()]


def varied_party(sheets: Sheets, books: Sequence[Book], number: int) -> list[Sheet]:
    """The sample party changed, differently for each `number`, so that rules about one class or weapon have a turn."""
    text = "\n".join(book.text for book in books)
    mentioned: dict[str, list[Value]] = {}
    for name, word in _COMPARED.findall(text):
        mentioned.setdefault(match(name, sheets.fields) or "", []).append(word)
    # A word for what is worn is not put in the pack, as a rule that looks for it there is mistaken.
    worn = [str(word) for field in sheets.fields.values() for word in (field.name, *field.choices)]
    carried = [thing for found in _CARRIED.findall(text) if not match(thing := "".join(found), worn)]
    dice, party = Rolled(number), []
    for place, written in enumerate(_characters()):
        # One goes without, for rules about those who lack a thing.
        own, goes_without = written.get("gear", ()), place == number % len(_characters())
        pack = [thing for thing in own if not match(thing, carried)] if goes_without else [*own, *carried]
        pack *= _HEAVY_LOAD if written is _characters()[-1] else 1
        changed = {"name": written["name"], sheets.roles.gear: pack}
        for name, field in sheets.fields.items():
            values = mentioned.get(name) or ([] if field.kind.fits(LIST) or field.ask.quiet else field.every_value)
            if values and (name in written or name in mentioned or re.search(rf"\.{re.escape(name)}\b", text)):
                changed[name] = dice.one_of(values)
        party.append(_fitted(sheets, changed, seed=number))
    return party


def _fitted(sheets: Sheets, written: dict[str, Any], seed: int = 0) -> Sheet:
    sheet: Sheet = {"name": written["name"]}
    for name, value in written.items():
        with suppress(TenfootError):
            sheet = sheets.changed(sheet, {name: value}) if match(name, sheets.fields) else sheet
    lacking = (field for name, field in sheets.fields.items() if name not in sheet and name != "max_hp")
    filled = {field.name: middling(field) for field in lacking if field.default is None and not field.ask.roll}
    return sheets.new(filled | sheet, Rolled(f"{seed} {sheet['name']}"))


def middling(field: Field) -> Value:
    """A value for a field or an input that has no default."""
    if field.kind.fits(LIST):
        return field.kind.choices[: field.ask.exactly or 0]
    if values := field.every_value:
        return values[len(values) // 2]
    return field.nearest_allowed(10) if field.kind.fits(NUMBER) else "sample"
