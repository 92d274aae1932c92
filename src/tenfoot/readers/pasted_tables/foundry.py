"""Foundry VTT's RollTable, as its Export Data writes it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from tenfoot.errors import TenfootError
from tenfoot.formula.grids import MAX_CELL, MAX_ROWS, TOO_LARGE
from tenfoot.random_tables.numbering import dice_named
from tenfoot.readers.outline.markup import as_shown
from tenfoot.readers.pasted_tables.cells import plain
from tenfoot.readers.pasted_tables.finding_tables import PrintedTable
from tenfoot.words import quoted

_REFERENCE = re.compile(r"@(\w+)\[([^\]]*)\](?:\{([^}]*)\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w+ |(?=\d*d\d))(?P<dice>[^\[\]#]+?)(?:\[(?P<flavour>[^\[\]]*)\])? ?(?:#[^\]]*)?\]\]"
    r"(?:\{(?P<label>[^}]*)\})?"
)
_SECRET = re.compile(r"<section[^<>]*\bsecret\b[^<>]*>(?:(?!</section>).)*+(?:</section>)?", re.S)


class _Result(BaseModel):
    range: tuple[int | None, int | None] | tuple[()] = ()
    weight: int | None = Field(default=1, ge=0, le=10**6)
    # Newer versions have a name and a description in place of the text.
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    documentCollection: str | None = None
    documentUuid: str | None = None

    @property
    def words(self) -> str:
        first, *rest = [_plain(each) for each in (self.name, self.text, self.description) if each] or [""]
        is_a_table = _is_a_table(f"{self.collection}.{self.documentCollection}.{self.documentUuid}")
        return ": ".join([f"[[{first}]]" if is_a_table else first, *(each for each in rest if each not in ("", first))])


class _RollTable(BaseModel):
    name: str = ""
    description: str | None = None
    formula: str | None = None
    replacement: bool = True
    results: list[_Result]


def is_foundry(text: str) -> bool:
    return re.match(r'\s*(?:\[\s*)?\{\s*"', text) is not None


def foundry_tables(text: str) -> list[PrintedTable]:
    try:
        read: Any = TypeAdapter(list[_RollTable] if text.lstrip()[0] == "[" else _RollTable).validate_json(text)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = f" at {'.'.join(map(str, error['loc']))}" if error["loc"] else ""
        raise TenfootError(f"This is not a RollTable from Foundry. {error['msg']}{where}.") from None
    return list(map(_printed, read if isinstance(read, list) else [read]))


def _printed(table: _RollTable) -> PrintedTable:
    name, formula = _plain(table.name), _plain(table.formula or "")
    if not table.results:
        raise TenfootError(f"{quoted(name)} has no results.")
    if len(table.results) > MAX_ROWS:
        raise TenfootError(TOO_LARGE)
    if formula and dice_named(formula) not in _spellings(formula):
        raise TenfootError(f"{quoted(name)} is rolled with {quoted(formula)}, which is not plain dice.")
    printed = PrintedTable(headings=[formula, ""], title=name, about=_plain(table.description or ""))
    ranges = [(each.range[0] or 0, each.range[1] or 0) if each.range else (0, 0) for each in table.results]
    if len(set(ranges)) == 1 and ranges[0] in ((0, 0), (1, 1)) and formula not in ("1d1", "d1"):
        ends = [0, *accumulate(each.weight or 0 for each in table.results)]
        ranges, printed.headings[0] = [(low + 1, high) for low, high in pairwise(ends)], f"1d{ends[-1]}"
        printed.assumed.append(f"Its results have no ranges, so each one's weight is its share of 1d{ends[-1]}.")
    printed.rows = list(_rows(ranges, [each.words for each in table.results]))
    if not printed.rows:
        raise TenfootError(f"No result of {quoted(name)} can come up.")
    if not table.replacement:
        printed.unread.append("In Foundry it has no repeats. For that, draw from it.")
    texts = [table.description, *(text for each in table.results for text in (each.text, each.description))]
    if any(_SECRET.search(each or "") for each in texts):
        printed.unread.append("Its secret sections are left out, as a roll that you reveal would show them.")
    return printed


def _spellings(formula: str) -> list[str]:
    dice = re.sub(r"(?<![\dhl])d(?=[\d%])", "1d", formula.lower().replace(" ", ""))
    return [dice, dice.replace("%", "100")]


def _rows(ranges: Sequence[tuple[int, int]], results: Sequence[str]) -> Iterator[list[str]]:
    """A row for each stretch of numbers. Every result whose range holds a number comes up on it."""
    starting: dict[int, list[int]] = {}
    for place, (low, _) in enumerate(ranges):
        starting.setdefault(low, []).append(place)
    holding: list[int] = []
    for low, after in pairwise(sorted({*starting, *(high + 1 for _, high in ranges)})):
        holding = sorted(each for each in [*holding, *starting.get(low, ())] if ranges[each][1] >= low)
        words = "; ".join(results[each] for each in holding)
        if len(words) > MAX_CELL:
            raise TenfootError(f"The results on {low} come to more than {MAX_CELL:,} characters.")
        if holding:
            yield [f"{low} to {after - 1}" if after > low + 1 else str(low), words]


def _is_a_table(address: str) -> bool:
    """Whether a link is to a RollTable, or into a compendium that is named for them."""
    return re.search(r"(?i)(?:roll|\b|_)tables?\b", address) is not None


def _plain(text: str) -> str:
    text = _INLINE_ROLL.sub(_rolled, _REFERENCE.sub(_referred_to, _SECRET.sub(" ", text)))
    return plain(as_shown(text))


def _referred_to(link: re.Match[str]) -> str:
    where, _, last = link[2].rpartition(".")
    return f"[[{link[3] or last}]]" if _is_a_table(f"{link[1]}.{where}") else link[3] or last


def _rolled(roll: re.Match[str]) -> str:
    """An inline roll as [[dice]], with the words of its label: "[[/r 2d6]]{2d6 rats}" is "[[2d6]] rats"."""
    dice, label = roll["dice"].strip(), roll["label"] or ""
    if dice in label:
        return label.replace(dice, f"[[{dice}]]", 1)
    return f"{label} ([[{dice}]])" if label else " ".join(filter(None, [f"[[{dice}]]", roll["flavour"]]))
