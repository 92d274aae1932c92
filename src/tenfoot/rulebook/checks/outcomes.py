"""A check's rows of outcomes, however they were written: as conditions, as a pasted table, or in one line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tenfoot.dice import tree
from tenfoot.dice.parser import parse
from tenfoot.dice.ranges import CHANCE
from tenfoot.errors import TenfootError
from tenfoot.formula.bands import Band, read_band, read_bands
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.grids import Grid
from tenfoot.random_tables.numbering import Numbering, read_numbering
from tenfoot.random_tables.table import deed_columns
from tenfoot.words import key, match, nearest

_COLUMNS = ("when", "result", "grade", "say", "mark", "do", "who")
_TITLED_DICE = re.compile(r"(?:[^\W\d]+:? )*\(?([0-9]*d(?:[0-9]+|%))\)?(?: [^\W\d]+)*", re.IGNORECASE)
_TITLE = re.compile(r"[^\W\d]+(?: [^\W\d]+)*|#|")

WrittenOutcome = dict[str, Written]


class WrittenOutcomes(NamedTuple):
    """A check's outcome rows, and the dice to `roll` if the rows themselves name them."""

    rows: list[WrittenOutcome]
    roll: Written | None = None


def short_form(succeeds: str, place: Place, *, rolls: bool) -> WrittenOutcomes:
    """The success and failure rows for `succeeds`: a condition, a band such as 5+, or a chance such as 2-in-6.

    A chance brings its own die, so it is refused if the check already `rolls`.
    """
    roll = None
    if succeeds.strip().isdecimal():
        raise TenfootError(f'Say which way it goes: "{succeeds}+", "{succeeds} or less" or "roll = {succeeds}".')
    if chance := CHANCE.fullmatch(succeeds.strip()):
        if rolls:
            raise TenfootError(f'{succeeds} brings its own die. Take out the roll, or write "roll <= {chance[1]}".')
        succeeds, roll = f"roll <= {chance[1]}", Written(f"d{chance[2] or 100}", place)
    blank = dict.fromkeys(_COLUMNS, Written("", place))
    rows = [
        blank | {"when": _condition(Written(when, place)), "grade": Written(grade, place)}
        for when, grade in [(succeeds, "success"), ("otherwise", "failure")]
    ]
    return WrittenOutcomes(rows, roll)


@lru_cache(maxsize=256)
def table_rows(text: str, place: Place, names: tuple[str, ...]) -> WrittenOutcomes:
    """Parses an `outcomes` table. `names` are the check's own values, one of which may head a column of bands."""
    grid = Grid.read(text)
    if not _has_bands(grid):
        return WrittenOutcomes(
            [row | {"when": _condition(row["when"])} for row in grid.records(place, _COLUMNS, needs=["when"])]
        )
    grid.must_be_headed()
    labels = [row[0] for row in grid.rows]
    labels = labels[:-1] if key(labels[-1]) == "otherwise" else labels
    subject, roll = _subject(grid.headings[0], names)
    if roll and (numbering := _read_as_digits(roll, labels)):
        bands, roll = [band for band, _ in sorted(numbering.bands, key=lambda each: each[1])], numbering.dice.formula
    else:
        bands = read_bands(labels)
    rows = list(Grid(_headings(grid), grid.rows).records(place, _COLUMNS, needs=[]))
    for row, band in zip(rows, bands, strict=False):
        row |= {"when": row["when"]._replace(text=_within(subject, band)), "band": row["when"]}
    return WrittenOutcomes(rows, Written(roll, place) if roll else None)


def dice_in_heading(text: str, names: Sequence[str]) -> str | None:
    """The dice that head an `outcomes` table of bands, as they are written."""
    grid = Grid.read(text)
    return _subject(grid.headings[0], names)[1] if _has_bands(grid) else None


def _has_bands(grid: Grid) -> bool:
    banded = all if key(grid.headings[0]) == "when" else any
    return banded(read_band(row[0]) for row in grid.rows)


def _read_as_digits(roll: str, labels: list[str]) -> Numbering | None:
    """The numbering of a table rolled on d66 or similar, whose bands skip impossible numbers. None for other dice."""
    if not re.fullmatch(r"[dD][2-9]{2,3}", roll) or not all(map(read_band, labels)):
        return None
    numbering = read_numbering(roll, labels)
    if numbering.dice.digits and numbering.faults:
        raise TenfootError(" ".join(numbering.faults))
    return numbering if numbering.dice.digits else None


def _subject(heading: str, names: Sequence[str]) -> tuple[str, str | None]:
    """From a table's first heading: the formula that its bands are compared with, and the dice if it names any."""
    if name := match(heading, names):
        return key(name).replace("-", "_"), None
    if titled := _TITLED_DICE.fullmatch(heading):
        return "roll", titled[1]
    if _TITLE.fullmatch(heading) and not nearest(heading, [name for name in names if name != "roll"], 0.8):
        return "roll", None
    with suppress(TenfootError):
        if any(map(_throws, parse(heading).walk())):
            return "roll", heading
        return f"({heading})", None
    raise TenfootError(f'Head the first column with the dice to roll, or with roll, in place of "{heading}".')


def _throws(node: tree.Node) -> bool:
    return isinstance(node, tree.Pool) or (isinstance(node, tree.Call) and node.name == "dice")


def _headings(grid: Grid) -> list[str]:
    """A pasted table's headings as outcome columns. Unknown headings become `result`, then `say`.

    A near miss of `grade` or `mark` is left as it is, so that it is reported as a misspelling.
    """
    pasted = grid.headings[1:]
    acts = deed_columns(grid)[0] is not None
    columns = [column for column in _COLUMNS if acts or column not in ("do", "who")]
    spare = [column for column in ("result", "say") if not match(column, pasted)]
    meant = [bool(match(each, columns) or nearest(each, ("grade", "mark"), 0.75)) for each in pasted]
    return ["when", *(each if known or not spare else spare.pop(0) for each, known in zip(pasted, meant, strict=True))]


def _condition(written: Written) -> Written:
    if key(written.text) == "else":
        return written._replace(text="otherwise")
    band = read_band(written.text)
    return written._replace(text=_within("roll", band)) if band else written


def _within(subject: str, band: Band) -> str:
    if band.low == band.high:
        return f"{subject} = {band.low}"
    ends = [(">=", band.low), ("<=", band.high)]
    return " and ".join(f"{subject} {sign} {end}" for sign, end in ends if isinstance(end, int))
