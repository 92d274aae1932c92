"""How the books lay a character sheet out: groups of boxes, and then whatever no box shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tenfoot.dice import tree
from tenfoot.dice.sources import Highest
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import Sentence, formula, overlay
from tenfoot.formula.faults import Faults, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import YES_NO, shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.sheets import Sheets
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.things.wardrobe import WORN
from tenfoot.words import key, label, listed

_COLUMNS = ("box", "shows", "note", "if")


class Box(NamedTuple):
    label: str
    value: str
    note: str = ""


class BoxGroup(NamedTuple):
    title: str
    boxes: list[Box]


@frozen
class FilledSheet:
    """One character's `groups` of boxes, and the `lines` that hold their other words and lists."""

    groups: Sequence[BoxGroup] = ()
    lines: Sequence[Box] = ()


@frozen
class _Row:
    label: str
    shows: Sentence
    note: Sentence
    test: Formula | None
    secret: bool

    @classmethod
    def read(cls, cells: dict[str, Written], language: Language) -> "_Row":
        shows, note = (Sentence.read(cells[column], language) for column in ("shows", "note"))
        test = formula(cells["if"], language, YES_NO, dice=False) if cells["if"].text else None
        reads = shows.footprint.plus(note.footprint)
        secret = language.shows_a_secret(reads.plus(test.footprint) if test else reads)
        return cls(cells["box"].text, shows, note, test, secret)


class SheetLayout:
    """Whatever a sheet holds is shown somewhere, so that a house rule's new field needs no box of its own."""

    def __init__(self, books: Sequence[Book], sheets: Sheets, faults: Faults) -> None:
        language = replace(sheets.language, faults=faults)
        tables: dict[str, Written] = {}
        not_laid_out: set[str] = set()
        for book in books:
            if section := book.contents.sheet:
                tables = overlay(tables, section.boxes, book.place / "sheet" / "boxes")
                # A book that has boxes has chosen which of its own values are worth showing.
                not_laid_out.update(() if section.boxes else map(key, [*section.let, *(section.shows or ())]))
        self._sheets = sheets
        self._groups = {title: list(_rows(table, language)) for title, table in tables.items() if table.text.strip()}
        rows = [row for group in self._groups.values() for row in group]
        said = _names_in([sheets.summary_sentence, *(each for row in rows for each in (row.shows, row.note))])
        elsewhere = {"hp", "max_hp", sheets.roles.gear, sheets.rank}
        self._other_fields = [
            field
            for name, field in sheets.fields.items()
            if name not in elsewhere and key(name) not in said and not field.ask.quiet
        ]
        self._other_values = [name for name in sheets.shows or sheets.lets if key(name) in not_laid_out - said]

    def filled(self, profile: Profile, *, secrets: bool) -> FilledSheet:
        """A box that reads something which the sheet lacks is left out."""
        groups = [BoxGroup(title, list(_boxes(rows, profile, secrets))) for title, rows in self._groups.items()]
        scores, numbers, lines = list[Box](), list[Box](), list[Box]()
        for field in self._other_fields:
            value = profile.get(field.name)
            if _is_worth_showing(field, value):
                box = Box(label(field.name), _written(value))
                (lines if type(value) is not int else scores if field.is_a_score else numbers).append(box)
        lines += [Box("In use", "; ".join(worn))] if (worn := profile.get(WORN)) else []
        worked_out = self._sheets.worked_out(profile) if self._other_values else {}
        values = {name: worked_out[name] for name in self._other_values if type(worked_out.get(name)) is int}
        numbers += [Box(label(name), _written(value)) for name, value in values.items()]
        groups = [BoxGroup("Scores", scores), *groups, BoxGroup("Other numbers", numbers)]
        return FilledSheet([group for group in groups if group.boxes], lines)


def _rows(table: Written, language: Language) -> Iterator[_Row]:
    with language.faults.at(table.place):
        for cells in Grid.read(table.text).records(table.place, _COLUMNS, ["box", "shows"]):
            yield _Row.read(cells, language)


def _names_in(sentences: Sequence[Sentence]) -> set[str]:
    formulas = (piece for each in sentences for piece in each.pieces if isinstance(piece, Formula))
    return {key(node.name) for each in formulas for node in each.tree.walk() if isinstance(node, tree.Name)}


def _boxes(rows: Sequence[_Row], profile: Profile, secrets: bool) -> Iterator[Box]:
    for row in rows:
        with suppress(TenfootError):
            if (secrets or not row.secret) and (row.test is None or row.test.run(profile)):
                yield Box(row.label, _said(row.shows, profile), _said(row.note, profile))


def _said(sentence: Sentence, profile: Profile) -> str:
    """A + before a number gives it a sign, and so gives way to a minus."""
    pieces = (piece if isinstance(piece, str) else _value_of(piece, profile) for piece in sentence.pieces)
    return "".join(pieces).replace("+-", "-").strip()


def _value_of(piece: Formula, profile: Profile) -> str:
    """Dice are shown and never rolled: as "1d8" where they stand alone, and otherwise as the most that they give."""
    if not piece.rolls:
        return _written(piece.run(profile))
    throwing = profile.altered({}, {})
    throwing.dice = dice = Highest()
    most = piece.run(throwing)
    match dice.throws:
        case []:
            return _written(most)
        case [throw] if throw.total == most:
            return throw.notation
    return f"up to {_written(most)}"


def _written(value: object) -> str:
    if isinstance(value, tuple | list):
        return listed(shown(each) + (f" × {times}" if times > 1 else "") for each, times in Counter(value).items())
    return f"{value:,}" if type(value) is int else shown(value)


def _is_worth_showing(field: Field, value: object) -> bool:
    """A 0 is, unless it only qualifies another field, as a weapon's bonus does."""
    return bool(value) or (type(value) is int and not field.ask.goes_with)
