"""Finds the rooms of a key that names them and gives them no numbers."""

import re

from tenfoot.readers.outline.blocks import BULLET, Block, BlockKind, blocks_of
from tenfoot.readers.outline.keys import Keyed
from tenfoot.readers.outline.prose import bare_words

_TITLE_OF_A_KEY = re.compile(r"\b(?:key|keyed|rooms|areas|locations)\b", re.I)
_BOLD_NAME = re.compile(rf"(?:{BULLET})?(\*\*|__)(?P<name>[^*_\n]{{1,60}})\1[.:]?")
_FEWEST_ROOMS = 2


def named_sections(text: str) -> list[Keyed]:
    """The parts of a chapter such as "Map Key", numbered in order. Each has a heading, or opens with a name in bold."""
    blocks = list(blocks_of(text))
    titles = (each for each in blocks if each.kind is BlockKind.HEADING and _TITLE_OF_A_KEY.search(_words(text, each)))
    if (title := next(titles, None)) is None:
        return []
    after = blocks[blocks.index(title) + 1 :]
    end = next((each.start for each in after if 0 < each.level <= title.level), len(text))
    within = [each for each in after if each.start < end]
    openings = _headed(text, within) or _opening_in_bold(text, within)
    ends = [*(each.start for each in openings[1:]), end]
    rooms = [each._replace(key=str(place + 1), end=ends[place]) for place, each in enumerate(openings)]
    return rooms if len(rooms) >= _FEWEST_ROOMS else []


def _headed(text: str, blocks: list[Block]) -> list[Keyed]:
    level = min((each.level for each in blocks if each.level), default=None)
    return [Keyed("", _words(text, each), each.start, each.end, each.end) for each in blocks if each.level == level]


def _opening_in_bold(text: str, blocks: list[Block]) -> list[Keyed]:
    """Only those in the same kind of block as the first, so that a list within a room starts no other."""
    found = [(each, bold) for each in blocks if (bold := _BOLD_NAME.match(text, each.start))]
    return [
        Keyed("", bare_words(bold["name"]).strip(".: "), each.start, bold.end(), each.end)
        for each, bold in found
        if each.kind is found[0][0].kind
    ]


def _words(text: str, heading: Block) -> str:
    return bare_words(text[heading.start : heading.end].partition("\n")[0]).strip("#: ")
