"""Parts the monsters of a table that has one in each column."""

import re
from dataclasses import replace

from tenfoot.readers.statblocks.fields import PrintedField
from tenfoot.readers.statblocks.names import Title, clean_name
from tenfoot.readers.statblocks.values import BRACKETS, DASHES, plain, unwrapped
from tenfoot.readers.statblocks.vocabulary import ARMOUR, OFFENCE, FieldKind

MAX_COLUMNS = 12

_WORDS = re.compile(rf"(?:{BRACKETS}|\S)+")
_STARTS_CELL = re.compile(r"[\d½¼]|-\d|d\d")
_STARTS_WORDY_CELL = re.compile(r"[\d½¼A-Z]|-\d|d\d")
_JOINS = re.compile(r"(?:[,/+&x×:-]|\b(?:or|and|to|plus|fly|swim|wild|lair|unarmou?red))$", re.I)


def split_columns(fields: list[PrintedField]) -> list[list[PrintedField]]:
    """The fields of each monster. Most blocks have only one."""
    armour = next((field.value for field in fields if field.kind in ARMOUR), "")
    hit_dice = next((field.value for field in fields if field.kind is FieldKind.HIT_DICE), "")
    count = _count_columns(armour, hit_dice)
    if not 1 < count <= MAX_COLUMNS:
        return [fields]
    rows = [_row(field, count) for field in fields]
    return [list(column) for column in zip(*rows, strict=True)]


def _count_columns(armour: str, hit_dice: str) -> int:
    if "\t" in hit_dice and "\t" in armour:
        return len(_ruled_cells(hit_dice))
    cells = _spaced_cells(hit_dice, _STARTS_CELL)
    is_shared = "\t" in hit_dice and len(cells) == len(_ruled_cells(hit_dice))
    return len(cells) if len(cells) > 1 and (is_shared or len(_spaced_cells(armour, _STARTS_CELL)) == len(cells)) else 1


def _ruled_cells(value: str) -> list[str]:
    """Splits a value into cells at tabs or wide gaps. Later lines with as many cells continue those of the first."""
    edge = "\t" if "\t" in value else "  "
    first, *more = [line.split(edge) for line in value.split("\n")]
    if all(len(line) == len(first) for line in more):
        return [" ".join(parts).strip() for parts in zip(first, *more, strict=True)]
    return value.split(edge)


def _spaced_cells(value: str, starts_cell: re.Pattern[str]) -> list[str]:
    """Splits a row that has only single spaces.

    A word that matches `starts_cell` begins a cell, unless it follows a joining word such as "or".
    """
    cells: list[str] = []
    for word in _WORDS.findall(plain(value)):
        if cells and (_JOINS.search(cells[-1]) or not starts_cell.match(word)):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def _row(field: PrintedField, count: int) -> list[PrintedField]:
    ruled = _ruled_cells(field.value)
    ways = [ruled, _spaced_cells(field.value, _STARTS_CELL), _spaced_cells(field.value, _STARTS_WORDY_CELL)]
    if cells := next((cells for cells in ways if len(cells) == count), None):
        # An empty cell shares the one to its left.
        for place in range(1, count):
            cells[place] = cells[place] or cells[place - 1]
        return [replace(field, value=cell) for cell in cells]
    shared = re.sub(rf"^[{re.escape(DASHES)}]+ | [{re.escape(DASHES)}]+$", "", unwrapped(field.value))
    if field.kind in OFFENCE | ARMOUR and len(_spaced_cells(shared, _STARTS_CELL)) > 1:
        # Giving one monster the damage of another would be worse than giving it none.
        stray = replace(field.label, kind=FieldKind.STRAY)
        return [PrintedField(stray, f"{field.label.text}: {shared}")] * count
    return [replace(field, value=shared)] * count


def column_names(title: Title, count: int) -> list[Title]:
    """A title for each column: "Bear" above "Black" and "Cave" gives "Bear, Black" and "Bear, Cave"."""
    if count == 1:
        return [title]
    if not title.columns:
        note = "The table's columns have no names that could be told apart, so they are numbered."
        return [replace(title, name=f"{title.name or 'Column'} {n + 1}", note=note) for n in range(count)]
    family = re.sub(BRACKETS, "", title.name or "").strip()
    names = [clean_name(column)[0] for column in title.columns]
    return [replace(title, name=_within_family(family, name)) for name in names]


def _within_family(family: str, name: str) -> str:
    noun = family.partition(",")[0].rpartition(" ")[2].lower().removesuffix("s")
    if noun in name.lower():
        return name
    return family if name.lower() in family.lower().split() else f"{family}, {name}"
