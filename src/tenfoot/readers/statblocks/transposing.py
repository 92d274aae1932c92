"""Turns tables so that each label stands before its value, as it does in every other layout."""

import re

from tenfoot.readers.statblocks.armourless_games import without_armour
from tenfoot.readers.statblocks.vocabulary import ARMOUR, TERMS, TOUGHNESS, FieldKind, spelling_key

_LONGEST_LABEL = 30
_CELL_EDGE = re.compile(r"\t|  ")
_ROWS = re.compile(r"(?m)^(?:(?=[^\n]*?(?:\t|  ))[^\n]++\n?){2,}+")
_LABELS_ALONE = re.compile(r"(?m)^((?:[^\n:]{1,30}+:\n\n?){3,}+)((?:[^\n:]++(?::[^\n]++)?(?:\n\n?|\Z)){0,30}+)")


def labels_before_values(text: str) -> str:
    return _LABELS_ALONE.sub(_paired_with_values, _ROWS.sub(_a_block_for_each_row, text))


def _kind(cell: str) -> FieldKind | None:
    term = TERMS.get(spelling_key(cell.strip(" :")[:_LONGEST_LABEL]))
    return term.kind if term else None


def _are_statistics(labels: list[str]) -> bool:
    kinds = set(map(_kind, labels))
    return bool(kinds & ARMOUR and kinds & TOUGHNESS)


def _a_block_for_each_row(table: re.Match[str]) -> str:
    """A table with its labels across the top, and a monster in each row."""
    top, *rows = table[0].rstrip("\n").split("\n")
    edge = re.compile("\t") if "\t" in top else _CELL_EDGE
    labels = [cell.strip(" :")[:_LONGEST_LABEL] for cell in edge.split(top, 40)]
    if len(labels) == 3 and _kind(labels[1]) is FieldKind.HIT_DICE and re.match("(?i)action|attack|special", labels[2]):
        cells = ([*edge.split(row), "", ""] for row in rows)
        return "\n\n".join(without_armour(*map(str.strip, each[:3])) for each in cells) + "\n"
    if not _are_statistics(labels) or re.search(r"(?<!thac)\d", top, re.I) or not re.search(r"\d", rows[0]):
        return table[0]
    if _kind(labels[0]) in (None, FieldKind.NAME):
        labels[0] = ""
    blocks = []
    for row in rows:
        pairs = zip(labels, edge.split(row), strict=False)
        blocks.append("\n".join(f"{label}: {cell}" if label else f"###### {cell}" for label, cell in pairs if cell))
    return "\n\n".join(blocks) + "\n"


def _paired_with_values(found: re.Match[str]) -> str:
    """Pairs labels with values in a table copied from a PDF a column at a time: all labels, then all values."""
    labels = [line for line in found[1].split("\n") if line]
    lines = list(re.finditer(r".+", found[2]))
    if len(lines) < len(labels) or not _are_statistics(labels):
        return found[0]
    pairs = "\n".join(f"{label} {line[0]}" for label, line in zip(labels, lines, strict=False))
    return pairs + found[2][lines[len(labels) - 1].end() :]
