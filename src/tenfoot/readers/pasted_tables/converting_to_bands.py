"""Tables that give their chances in some other way than a column of bands. Each is rewritten with one."""

import re
from dataclasses import replace
from itertools import accumulate, pairwise

from tenfoot.random_tables.numbering import bands_in, dice_named
from tenfoot.readers.pasted_tables.finding_tables import PrintedTable
from tenfoot.words import key

_ENDS = [("min", "max"), ("from", "to"), ("low", "high")]
_WEIGHTS = ("weight", "chance", "probability", "odds", "frequency", "%-chance", "likelihood")
_WEIGHT = re.compile(r"([1-9]\d{0,4}) ?%?")
_WEIGHTED = re.compile(r"(.*?) ?(?:\^([1-9]\d{0,4}))?")


def with_bands(table: PrintedTable) -> PrintedTable:
    return _from_ends(table) or _from_weights(table) or _from_faces_across(table) or table


def _from_ends(table: PrintedTable) -> PrintedTable | None:
    at = next((at for at, pair in enumerate(pairwise(map(key, table.headings))) if pair in _ENDS), None)
    if at is None or not all(row[at].isdecimal() for row in table.rows):
        return None
    rows = [[f"{row[at]}-{row[at + 1] or row[at]}", *row[:at], *row[at + 2 :]] for row in table.rows]
    return replace(table, headings=["", *table.headings[:at], *table.headings[at + 2 :]], rows=rows)


def _from_weights(table: PrintedTable) -> PrintedTable | None:
    """Rewrites weights or percentages, in a column or as in goblin^3, as ranges of a die. None if there are none."""
    headings, rows = table.headings, table.rows
    if len(headings) == 1 and any("^" in row[0] for row in rows):
        found = filter(None, (_WEIGHTED.fullmatch(row[0]) for row in rows))
        headings, rows = [*headings, "weight"], [[each[1], each[2] or "1"] for each in found]
    at = next((at for at, heading in enumerate(headings) if key(heading) in _WEIGHTS), None)
    if at is None or (at and bands_in(rows[0][0])) or not all(_WEIGHT.fullmatch(row[at]) for row in rows):
        return None
    ends = [0, *accumulate(int(row[at].rstrip("% ")) for row in rows)]
    dice = "1d100" if rows[0][at].endswith("%") and ends[-1] < 100 else f"1d{ends[-1]}"
    return replace(
        table,
        headings=[dice, *headings[:at], *headings[at + 1 :]],
        rows=[[f"{a + 1}-{b}", *row[:at], *row[at + 1 :]] for (a, b), row in zip(pairwise(ends), rows, strict=True)],
        assumed=[*table.assumed, f"Each row's {headings[at].lower()} is read as its share of {dice}."],
    )


def _from_faces_across(table: PrintedTable) -> PrintedTable | None:
    """Rewrites a table whose die faces run along the top, perhaps with a second die down the side.

    None for any other.
    """
    corner, *faces = table.headings
    if len(faces) < 2 or not all(map(bands_in, faces)):
        return None
    sides = [row[0] for row in table.rows]
    if not any(map(bands_in, sides)):
        headings, *rows = map(list, zip(table.headings, *table.rows, strict=True))
        return replace(table, headings=headings, rows=rows)
    is_two_dice = len(re.findall(r"d\d", corner)) > 1 or not corner or dice_named(corner) == f"1d{sides[-1]}{faces[-1]}"
    if is_two_dice and all(re.fullmatch("[1-9]", each) for each in sides + faces):
        rows = [[row[0] + face, cell] for row in table.rows for face, cell in zip(faces, row[1:], strict=True)]
        assumed = [*table.assumed, "The first die picks the row, and the second the column."]
        return replace(table, headings=[f"d{sides[-1]}{faces[-1]}", ""], rows=rows, assumed=assumed)
    return None
