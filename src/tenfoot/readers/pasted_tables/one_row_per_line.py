"""Gives each row a line of its own, where a page has several on one line or sets tables side by side."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from tenfoot.random_tables.numbering import dice_named

_IN_ONE_LINE = re.compile(r"([^:|\t]{1,100}): +(0?[0-2]\b.*)")
_HEADS_A_TABLE = re.compile(r"(?:^ *|(?<=  ))(\d?[dD]\d+) +(?![dD]\d)[^\W\d]")
_DASHED = re.compile(r"\d+ [-–—] [^\d\s]")
_DASHED_AMOUNT = re.compile(r"^(\d+) [-–—] (?=\d+[^\s\d.:)]* [^-–—:])")


def a_row_to_a_line(lines: list[str]) -> Iterator[str]:
    for _, block in groupby(lines, key=lambda line: bool(line.strip())):
        yield from _spread(_undashed(_unstacked(list(block))))


def _unstacked(block: list[str]) -> list[str]:
    """Moves tables printed side by side, under headings such as "d4 Wounds     d6 Loot", one below the other."""
    for at, line in enumerate(block):
        starts = [found.start(1) for found in _HEADS_A_TABLE.finditer(line[:400])]
        if len(starts) > 1 and not re.search("[|\t]", line):
            lines = block[at:]
            cuts = [
                next((c for c in range(each, max(each - 3, 0), -1) if _is_clear(lines, c)), 0) for each in starts[1:]
            ]
            if not all(cuts):
                break
            parts = ([each[left:right] for each in lines] for left, right in pairwise([0, *cuts, None]))
            return [*block[:at], *(each for part in parts for each in [*filter(str.strip, part), ""])]
    return block


def _is_clear(lines: list[str], column: int) -> bool:
    return not any(line[column - 1 : column].strip() for line in lines)


def _undashed(block: list[str]) -> list[str]:
    """Rewrites "2 - 3 darts" as "2. 3 darts" where other lines, such as "4 - gas", put a dash after the row number."""
    return [_DASHED_AMOUNT.sub(r"\1. ", line) for line in block] if any(map(_DASHED.match, block)) else block


def _spread(block: list[str]) -> Iterator[str]:
    """Splits a table written on one line into a line for each row: "Mood (d3): 1 angry, 2 sad, 3 glad", or six names
    with commas under "Names (d6)".
    """
    for above, line in pairwise(["", *block]):
        title, colon, rest = line.rpartition(": ") if line.count(": ") == 1 else ("", "", line)
        # In a longer list, the line above is another row, whatever dice it names.
        heading = above if len(block) == 2 or above.startswith(("#", "**")) or above.endswith((")", ":")) else ""
        items = rest.rstrip(". ").split(", ")
        if (found := _IN_ONE_LINE.fullmatch(line)) and dice_named(found[1]) and re.search(r"[,;.] +\d", found[2]):
            yield from [f"# {found[1]}", *re.split(r"[,;] +(?=\d)", found[2])]
        elif len(items) > 3 and dice_named((title or heading)[:100]) == f"1d{len(items)}" and not line[0].isdigit():
            yield from [*([f"# {title}"] if colon else []), *(f"- {each}" for each in items)]
        else:
            yield line
