"""The headings, paragraphs, list items and tables of a text, each with its place in it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

BULLET_SIGN = r"[•◦‣▪●○■◆♦▶►▸➤·\uf0a7\uf0b7]"
BULLET = rf"(?:[-*+–—][ \t]+|{BULLET_SIGN}[ \t]*)"
_HEADING = re.compile(r"(#{1,6})(?:[ \t]+|$|(?=[^\W\d]))")
_ITEM = re.compile(rf"{BULLET}|[*_]*\(?\d{{1,4}}(?: ?[-–] ?\d{{1,4}})?[a-z]?[*_]*[.):][*_]*\s")
_CELLS = re.compile(r"\||[^|\[]*\|.*\||\w{1,7}(?: ?[-–] ?\d+)? ?[|\t]")
_TITLE = re.compile(r".{0,79}[^.\s] *")
_RULE = re.compile(r"([-=_*~])(?: ?\1){2,}|```.*")


class BlockKind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    TABLE = auto()
    RULE = auto()


class Block(NamedTuple):
    """`text[start:end]` is the block, with its marks. `level` is a heading's, from 1, and 0 for any other block."""

    kind: BlockKind
    start: int
    end: int
    level: int = 0


def blocks_of(text: str) -> Iterator[Block]:
    """Each block in turn. Lines that wrap belong to the paragraph or item above, and a table is all of its rows."""
    block: Block | None = None
    for line in re.finditer(r"(?m)^[^\S\n]*\S.*", text):
        words = line[0].lstrip("> \t").rstrip()
        if not words:
            continue
        kind, level = _kind_of(words)
        if block and block.end + 1 == line.start():
            if block.kind is BlockKind.PARAGRAPH and _underlines(words, text, block):
                block = Block(BlockKind.HEADING, block.start, line.end(), 1 if words[0] == "=" else 2)
                continue
            wraps = kind is BlockKind.PARAGRAPH and block.kind in (BlockKind.PARAGRAPH, BlockKind.ITEM)
            if wraps or (block.kind is BlockKind.TABLE and kind in (BlockKind.TABLE, BlockKind.RULE)):
                block = block._replace(end=line.end())
                continue
        if block:
            yield block
        block = Block(kind, line.start(), line.end(), level)
    if block:
        yield block


def _kind_of(line: str) -> tuple[BlockKind, int]:
    if heading := _HEADING.match(line):
        return BlockKind.HEADING, len(heading[1])
    looks = ((BlockKind.RULE, _RULE.fullmatch), (BlockKind.ITEM, _ITEM.match), (BlockKind.TABLE, _CELLS.match))
    return next((kind for kind, has_look in looks if has_look(line[:400])), BlockKind.PARAGRAPH), 0


def _underlines(line: str, text: str, above: Block) -> bool:
    return bool(re.fullmatch(r"={3,}|-{3,}", line) and _TITLE.fullmatch(text, above.start, above.end))
