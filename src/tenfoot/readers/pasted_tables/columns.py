"""Sorts out a printed table's columns: which hold numbers, and whether it is folded or is several side by side."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tenfoot.errors import TenfootError
from tenfoot.formula.grids import MAX_COLUMNS, MAX_ROWS, SEPARATORS, TOO_LARGE
from tenfoot.random_tables.numbering import NO_BAND, bands_in, dice_named, follows
from tenfoot.random_tables.table import CALLS_A_VERB
from tenfoot.readers.pasted_tables.cells import plain
from tenfoot.readers.pasted_tables.converting_to_bands import with_bands
from tenfoot.readers.pasted_tables.finding_tables import PrintedTable
from tenfoot.readers.pasted_tables.lines import LABEL
from tenfoot.words import briefly, key, quoted

_HEADINGS = ("name", "result", "description", "effect", "item", "type", "encounter", "monster", "notes", "weight")
_LABEL_WITHIN = re.compile(rf"\s\(?({LABEL})([.):]?)\s")


def with_roll_columns_first(printed: PrintedTable) -> Iterator[tuple[PrintedTable, int]]:
    """Each separate table in the printed one, with its roll columns moved to the front, and their count."""
    table = with_bands(_squared(_spaced_out(printed) if printed.spaced else printed))
    keys = [at for at in range(len(table.headings)) if _is_numbers(table, at)]
    if not keys or (keys[0] > 0 and not any(_is_consecutive(table, at) for at in keys)):
        yield table, 0
    elif keys[0] == 0 and (folds := [at for at in keys[1:] if _starts_a_fold(table, at)]):
        yield from ((each, 1) for each in _unfolded(table, [0, *folds]))
    else:
        # A number that comes first may be a price, if the dice are named over another column.
        keys = [at for at in keys if dice_named(table.headings[at]) or _is_consecutive(table, at)] or keys
        ways = [at for at in keys if at == 0 or _is_another_roll_column(table, at, keys[0])] or keys[:1]
        order = [*ways, *(at for at in range(len(table.headings)) if at not in ways)]
        yield _with_columns(table, order), len(ways)


def _with_columns(table: PrintedTable, places: list[int]) -> PrintedTable:
    rows = [[row[at] for at in places] for row in table.rows]
    return replace(table, headings=[table.headings[at] for at in places], rows=[row for row in rows if any(row)])


def _spaced_out(table: PrintedTable) -> PrintedTable:
    """Splits the rows of a table that only spaces lay out.

    Wide gaps are column breaks only if the headings have them too.
    """
    spread = [[label, *re.split(SEPARATORS[2], rest.strip())] for label, rest in table.rows]
    if len(table.headings) > 2 and all(len(row) <= len(table.headings) for row in spread):
        return replace(table, rows=spread)
    rows, below = [], [[label, rest.strip()] for label, rest in table.rows]
    while below:
        rows += below
        below = _folded_after(below) if len(rows) <= MAX_ROWS else []
    folded = len(rows) > len(table.rows)
    headings = [table.headings[0], " ".join(table.headings[1:])] if table.headings else []
    if folded and headings:
        headings[1] = headings[1].partition(f" {headings[0]}")[0]
    assumed = ["Each line has several rows, side by side."] if folded else []
    if headings and " " in headings[1] and (table.title or not dice_named(headings[0])):
        assumed.append(f"{quoted(headings[1])} is read as one column. To part columns, put | or tabs between them.")
    return replace(table, rows=rows, headings=headings, assumed=table.assumed + assumed)


def _folded_after(rows: list[list[str]]) -> list[list[str]]:
    """Where each line holds several rows, as "1 Ann 3 Cat" and "2 Bo 4 Dot" do, cuts the later rows off `rows` (in
    place) and returns them.
    """
    after, cuts = max((band.high for label, _ in rows for band in bands_in(label)), default=0), []
    for _, rest in rows:
        found = (each for each in _LABEL_WITHIN.finditer(rest) if each[2] or len(rows) > 1)
        cut = next((each for each in found if any(follows(after, b.low) for b in bands_in(each[1], after)[:1])), None)
        if cut is None:
            break
        cuts.append(cut)
        after = bands_in(cut[1], after)[-1].high
    if len(cuts) < (len(rows) if len(rows) < 4 else len(rows) - 1):
        return []
    for row, cut in zip(rows, cuts, strict=False):
        row[1] = cut.string[: cut.start()].rstrip(" ,;")
    return [[cut[1], cut.string[cut.end() :]] for cut in cuts]


def _squared(table: PrintedTable) -> PrintedTable:
    """The table made rectangular: a heading for each column, no empty column, and no repeated row of headings."""
    rows = [[cell if CALLS_A_VERB.match(cell) else plain(cell) for cell in row] for row in table.rows]
    headings, title, about = list(map(plain, table.headings)), table.title, table.about
    start = next((at for at, row in enumerate(rows[:5]) if _is_numbered(row)), None)
    if start is not None and _heads_faces(rows[start]):
        start += 1
    if start is None:
        start = int(_heads_unnumbered(rows, table.headed))
        if table.headed is None:
            read_as = "headings" if start else "a row, and not as headings"
            table.assumed.append(f"{quoted(' '.join(filter(None, rows[0])))} is read as {read_as}.")
    heads = max((at for at, row in enumerate(rows[:start]) if sum(map(bool, row)) > 1 or _is_corner(row)), default=None)
    for at, row in enumerate(rows[:start]):
        if at == heads:
            headings = row
        elif title:
            about = f"{about} {' '.join(filter(None, row))}".strip()
        else:
            title = " ".join(filter(None, row))
    rows, unread = [row for row in rows[start:] if row != headings], table.unread
    if any(map(_is_numbered, rows[:2])) and (sections := [row for row in rows if _is_a_section(row)]):
        unread = [*unread, f"Read as headings, not rows: {briefly([quoted(row[0]) for row in sections], 'line')}."]
        rows = [row for row in rows if not _is_a_section(row)]
    width = max(map(len, [headings, *rows]))
    if width > 4 * MAX_COLUMNS:
        raise TenfootError(TOO_LARGE)
    padded = [row + [""] * (width - len(row)) for row in [headings, *rows]]
    used = [at for at in range(width) if any(row[at] for row in padded[1:])]
    return _with_columns(
        replace(table, headings=padded[0], rows=padded[1:], title=title, about=about, unread=unread), used
    )


def _heads_unnumbered(rows: list[list[str]], headed: bool | None) -> bool:
    """Whether the first of some rows with no numbers is their headings, by a ruled line or by being unlike them."""
    first = rows[0]
    if headed or (dice_named(first[0][:8]) and " " not in first[0]):
        return True
    unlike = (
        all(test(row[at]) != test(cell) for row in rows[1:] if row[at:] and row[at])
        for at, cell in enumerate(first)
        for test in (lambda cell: cell[:1].isupper(), lambda cell: bool(re.search(r"\d", cell)), str.isupper)
        if cell
    )
    return headed is None and (any(key(cell) in _HEADINGS for cell in first) or any(unlike))


def _is_numbered(row: list[str]) -> bool:
    """Whether the row has a roll number, even one that a spreadsheet made a date of (a fault reported later)."""
    return any(map(bands_in, row)) or bool(sum(map(bool, row)) > 1 and re.match(r"\d+[-/]", row[0]))


def _heads_faces(row: list[str]) -> bool:
    """Whether the row is headings that are numbers, such as levels or the faces of a second die."""
    corner, *rest = row
    is_corner = not corner or ((bool(dice_named(corner)) or key(corner) == "roll") and not bands_in(corner))
    return is_corner and len(rest := list(filter(None, rest))) > 1 and all(map(bands_in, rest))


def _is_a_section(row: list[str]) -> bool:
    return bool(re.match(r"[^\W\d]", row[0])) and len(row) > 1 and not any(row[1:])


def _is_corner(row: list[str]) -> bool:
    """Whether a row with one filled cell is a column heading, such as "d6" or "Roll", and not a title."""
    words = "".join(row)
    return (bool(dice_named(words)) and " " not in words) or key(words) in ("roll", "#") or not row[0]


def _column(table: PrintedTable, at: int) -> list[str]:
    return [row[at] for row in table.rows if not NO_BAND.fullmatch(row[at])]


def _is_numbers(table: PrintedTable, at: int) -> bool:
    cells = _column(table, at)
    return sum(bool(bands_in(cell)) for cell in cells) * 2 > len(cells) or (
        at == 0 and len(table.headings) > 1 and bool(dice_named(table.headings[0])) and any(map(bands_in, cells))
    )


def _ends(table: PrintedTable, at: int) -> list[tuple[float, float]]:
    ends: list[tuple[float, float]] = []
    for cell in _column(table, at):
        ends += bands_in(cell, ends[-1][1] if ends else 0)
    return ends


def _is_consecutive(table: PrintedTable, at: int) -> bool:
    """Whether the column's ranges start low and follow one another without gaps, as the faces of a die do."""
    ends = _ends(table, at)
    return len(ends) > 1 and ends[0][0] <= 11 and all(follows(a[1], b[0]) for a, b in pairwise(ends))


def _starts_a_fold(table: PrintedTable, at: int) -> bool:
    """Whether this column of numbers starts a second part of the table, or another table, printed alongside."""
    if at + 1 == len(table.headings) or any(
        _is_numbers(table, each) and _is_consecutive(table, each) for each in [at - 1]
    ):
        return False
    heading = table.headings[at]
    if heading:
        return heading == table.headings[0] or (bool(dice_named(heading)) and _is_consecutive(table, at))
    before = [end for each in range(at) if _is_numbers(table, each) for _, end in _ends(table, each)]
    return any(follows(end, _ends(table, at)[0][0]) for end in (max(before), before[0])) and all(
        low > high for (_, high), (low, _) in pairwise(_ends(table, at))
    )


def _is_another_roll_column(table: PrintedTable, at: int, first: int) -> bool:
    if dice_named(table.headings[at]):
        return True
    if dice_named(table.headings[first]) and at != first:
        return False
    return _is_consecutive(table, at) and (first > 0 or all(_is_numbers(table, each) for each in range(at)))


def _unfolded(table: PrintedTable, starts: list[int]) -> list[PrintedTable]:
    parts = [_with_columns(table, list(range(a, b))) for a, b in pairwise([*starts, len(table.headings)])]
    tables = parts[:1]
    for part in parts[1:]:
        last = tables[-1]
        if _ends(part, 0)[0] in _ends(last, 0)[:1] or part.headings[0] != last.headings[0] != "" != part.headings[0]:
            tables.append(part)
        elif len(part.headings) != len(last.headings):
            raise TenfootError(
                f"The part of this table from {quoted(part.rows[0][0])} has other columns than the rest."
            )
        else:
            last.rows += part.rows
    if len(tables) == 1:
        return tables
    return [replace(each, title=": ".join(filter(None, [table.title, *each.headings[1:2]]))) for each in tables]
