"""The bare words of some Markdown, which remember where they were written."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from tenfoot.readers.outline.blocks import BULLET, BlockKind, blocks_of
from tenfoot.readers.outline.inline import Mark, marks_in

_LAYOUT = re.compile(
    rf"\A[> \t]*(?:#{{1,6}}[ \t]*|{BULLET})?|(?<=[a-z]{{2}})-\n(?=[a-z]{{2}})|\[\[(?:[^\[\]|]{{1,200}}\|)?|\]\]"
    # A line that opens with a bold word or a label starts afresh, though no blank line is above it.
    r"|(?P<line>\n[> \t]*(?=\*\*|[A-Z][\w ]{0,20}: ))"
    r"|(?P<space>[^\S\n]*+\n[> \t]*|[^\S\n]{2,}|[^\S\n ])"
)
# One that runs on is cut, so that the work on each stays small.
_SENTENCE = re.compile(
    r"(?:[^.!?\n]|[.!?](?![\s\"”)]|$)|(?<=\bvs)\.|(?<=\b[vp])\.|\.(?= [a-z(])"
    r"|(?<=[a-z]{2})(?<![a-z]{3})\.(?=\))){1,1500}[.!?]*"
)


class Prose:
    """`words` has a line for each heading, paragraph, item and row of `text`, with no marks and no wrapping."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Where each unbroken piece starts, in the words and in the text.
        self._in_words: list[int] = []
        self._in_text: list[int] = []
        pieces, length = [], 0
        for place, piece in self._pieces():
            if piece:
                self._in_words.append(length)
                self._in_text.append(place)
                pieces.append(piece)
                length += len(piece)
        self.words = "".join(pieces)

    def _pieces(self) -> Iterator[tuple[int, str]]:
        for block in blocks_of(self.text):
            written, done = self.text[block.start : block.end], 0
            for mark in sorted([*_layout_marks(written, block.kind), *marks_in(written)]):
                if mark.start >= done:
                    yield block.start + done, written[done : mark.start]
                    yield block.start + mark.start, mark.words
                    done = mark.end
            yield block.start + done, written[done:]
            yield block.end, "\n"

    def written_at(self, start: int, end: int) -> tuple[int, int]:
        """Where `words[start:end]` starts and ends in the text."""
        return self._place(start), min(self._place(end - 1) + 1, len(self.text))

    def _place(self, at: int) -> int:
        piece = bisect_right(self._in_words, at) - 1
        return self._in_text[piece] + at - self._in_words[piece]

    def read_at(self, place: int) -> int:
        """Where a place in the text is in the words."""
        piece = bisect_right(self._in_text, place) - 1
        if piece < 0:
            return 0
        limit = self._in_words[piece + 1] if piece + 1 < len(self._in_words) else len(self.words)
        return min(self._in_words[piece] + place - self._in_text[piece], limit)


def _layout_marks(block: str, kind: BlockKind) -> Iterator[Mark]:
    for found in _LAYOUT.finditer(block):
        ends_a_line = found["line"] or (kind is BlockKind.TABLE and "\n" in found[0])
        yield Mark(*found.span(), "\n" if ends_a_line else " " if found["space"] else "")


def bare_words(text: str) -> str:
    """A title or a name, on one line and without its marks."""
    return " ".join(Prose(text).words.split())


def sentences(words: str) -> Iterator[re.Match[str]]:
    return (each for each in _SENTENCE.finditer(words) if each[0].strip())
