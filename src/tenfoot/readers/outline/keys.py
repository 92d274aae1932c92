"""Finds the keyed sections of a text: the rooms of an adventure, and not its chapters, rumours or tables."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from tenfoot.errors import TenfootError
from tenfoot.readers.outline.blocks import BULLET, Block, BlockKind, blocks_of
from tenfoot.readers.outline.prose import bare_words

MAX_NUMBERED_LINES = 50_000
PLACE_WORD = r"(?i:room|area|location|chamber|cave|cavern|zone|hex)"
KEY = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:[-.]\d{1,3}(?!\d))?(?:[a-zA-Z](?![\w'’]))?"
_LEAD = re.compile(
    rf"(?m)^(?P<indent>[ \t]{{0,12}})(?P<heading>#{{1,6}}[ \t]*)?(?P<bullet>{BULLET})?(?P<bold>\*\*|__)?"
    rf"(?P<word>{PLACE_WORD} +)?[#(\[]?(?P<key>{KEY})"
    r"(?P<mark>(?:\*\*|__)?(?:\\?[.:)\]]+(?!\d)| *[-–—]+(?= )|[–—]"
    # Only a heading, or a key with its word, can end in a comma: "Room 2, Vault".
    r"|(?(word),|(?(heading),|(?!)))(?= ))|\*\*|__|(?=\s|$))(?P<rest>.*)"
)
_ENDS_A_NAME = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)[.:!](?:\s+|$)| [-–—]+ |—")
_PAGE_REFERENCE = re.compile(r"(?:\.{3,}|…|\t| \. \.)[ .]*\d+$|^\W*\[.*\]\(#.*\)\W*$|^\W*\[\[.*\]\]\W*$")
_OPENS_ANOTHER_LIST = re.compile(
    r"\b(?:\d*d\d+|d%|rumou?rs?|contents|wandering|random|roll|hooks?|table|legends|index|footnotes|steps)\b", re.I
)
_CHAPTER = re.compile(
    r"(?:the )?(?:introduction|background|overview|synopsis|summary|(?:adventure )?hooks?|rumou?rs|appendix.*|credits"
    r"|conclusion|aftermath|(?:random|wandering) \w+|(?:new )?monsters|bestiary|(?:\w+ )?key|factions|contents)",
    re.I,
)
_UNMARKED_CHAPTER = re.compile(
    r"(?m)^[*_]*(?:(?:APPENDIX|Appendix|LEVEL|Level|PART|Part) \w{1,5}(?:[:.]? [^.\n]{1,60})?"
    r"|(?i:appendix|bestiary|new monsters|conclusion|aftermath|credits|wandering monsters))[*_]*[ \t]*$"
)
_LETTERED_LINE = re.compile(r"(?m)^[*_]*([A-Z])[.:] [A-Z][^.:\n]{2,50}$")
_SENTENCE_WORD = re.compile(r"\b(?:is|are|ha(?:s|ve)|there|here|this|these|contains?|holds?|lies?|you|it)\b", re.I)
_MOST_WORDS = 7


class Form(IntEnum):
    """How a key is set, from the least sure sign of a room to the surest."""

    NUMBERED = 0
    BOLD = 1
    WORDED = 2
    HEADING = 3


class Keyed(NamedTuple):
    """One section. Its key is written at `start`, and its own text is `text[body:end]`."""

    key: str
    name: str
    start: int
    body: int
    end: int


class _Lead(NamedTuple):
    """A line that opens with something like a key. `depth` is a heading's level, or else the line's indent."""

    key: str
    name: str
    start: int
    body: int
    form: Form
    depth: int

    @property
    def number(self) -> int:
        return int(re.findall(r"\d+", self.key)[-1])

    @property
    def style(self) -> tuple[Form, int]:
        return self.form, self.depth


def keyed_sections(text: str) -> list[Keyed]:
    """The rooms of a text, in order. Keys come again where each level of a dungeon starts from 1."""
    if not _LEAD.search(text):
        return []
    if next(islice(_LEAD.finditer(text), MAX_NUMBERED_LINES, None), None):
        raise TenfootError(f"This text has more than {MAX_NUMBERED_LINES:,} numbered lines. Paste less of it.")
    headings = [each for each in blocks_of(text) if each.kind is BlockKind.HEADING]
    leads = _rooms_among(list(_outside_other_lists(text, list(_leads(text, headings)))))
    if len(leads) > 2 and all(each.key == "1" and each.form < Form.WORDED for each in leads):
        # Markdown numbers such a list itself.
        leads = [each._replace(key=str(number)) for number, each in enumerate(leads, 1)]
    places = [each.start for each in headings]
    lettered = _lettered_chapters(text, first_room=leads[0].start) if leads else []
    sections = []
    for lead, limit in zip(leads, [*(each.start for each in leads[1:]), len(text)], strict=False):
        first = bisect_right(places, lead.start)
        enclosing = headings[first - 1].level if first else 6
        within = headings[first : bisect_right(places, limit)]
        # Under a lone title, any heading starts a new subject.
        level = lead.depth if lead.form is Form.HEADING else enclosing if enclosing > 1 else 6
        end = next((each.start for each in within if each.level <= level), limit)
        end = next((start for start in lettered if lead.body <= start < end), end)
        chapter = _UNMARKED_CHAPTER.search(text, lead.body, end)
        sections.append(Keyed(lead.key, lead.name, lead.start, lead.body, chapter.start() if chapter else end))
    return sections


def _lettered_chapters(text: str, *, first_room: int) -> list[int]:
    """Where "A. Upper Caves", "B. Mine" and so on start. Letters that begin within a room are parts of that room."""
    starts: list[int] = []
    for line in _LETTERED_LINE.finditer(text):
        if ord(line[1]) - ord("A") == len(starts):
            starts.append(line.start())
    return starts if starts and starts[0] < first_room else []


def end_of_section(sections: Sequence[Keyed], place: int, or_else: int) -> int:
    """Where the section that holds this place ends."""
    after = bisect_right(sections, place, key=lambda each: each.start)
    return sections[after - 1].end if after and place < sections[after - 1].end else or_else


def _leads(text: str, headings: Sequence[Block]) -> Iterator[_Lead]:
    heading_at = {each.start: each for each in headings}
    for line in _LEAD.finditer(text):
        rest, heading = line["rest"], heading_at.get(line.start())
        if re.match(r"(?i)d\d", line["key"]) and not (line["word"] or line["mark"].strip("*_")):
            continue
        if heading:
            name = bare_words(re.sub(r"\{#[^{}]*\}", "", rest)).strip("#-–—:. ")
            if line["mark"] or line["word"] or not name[:1].islower():
                yield _Lead(line["key"], name, line.start(), heading.end, Form.HEADING, heading.level)
        elif _is_a_lead(line):
            name, length = _name_opening(rest, in_bold=bool(line["bold"]) and line["bold"] not in line["mark"])
            is_bold = line["bold"] or (name and rest.lstrip().startswith(("**", "__")))
            form = Form.WORDED if line["word"] else Form.BOLD if is_bold else Form.NUMBERED
            depth = len(line["indent"].expandtabs(4)) // 2
            yield _Lead(line["key"], name, line.start(), line.start("rest") + length, form, depth)


def _is_a_lead(line: re.Match[str]) -> bool:
    """Whether a line that is no heading opens with a key, and not with a count or the end of a wrapped sentence."""
    rest = line["rest"].strip("*_ \t")
    if _PAGE_REFERENCE.search(line["rest"][-200:].rstrip()) or rest[:1].islower() or rest.startswith("|"):
        return False
    above = line.string[max(0, line.start() - 24) : line.start()]
    if re.search(rf"(?:\b(?:to|in|see|from|and|{PLACE_WORD})|\()[ \t]*\n\Z", above) and not rest.isupper():
        return False
    if line["mark"].strip("*_"):
        return True
    return bool(line["word"]) or (rest.isupper() and rest.replace(" ", "").isalpha() and len(rest) > 4)


def _name_opening(rest: str, *, in_bold: bool) -> tuple[str, int]:
    """The room's name, if the rest of its line opens with one, and how much of the line that takes up."""
    opening = r"[ \t]*" if in_bold else r"[*_]*[ \t]+(?:\*\*|__)"
    if bold := re.match(rf"{opening}([^*_]{{0,100}})(?:\*\*|__)(?:[.:]| +[-–—]+(?= ))?", rest):
        if not re.match(r" *[a-z,]", rest[bold.end() :]) or bold[0].rstrip("*_").endswith((".", ":", "-", "–", "—")):
            return bare_words(bold[1]).strip("-–—:. "), bold.end()
        return "", 0
    skipped = len(rest) - len(re.sub(r"^[*_]+(?=\s|$)", "", rest))
    end = _ENDS_A_NAME.search(rest, 0, 100)
    name = bare_words(rest[skipped : end.start() if end else 100])
    words = re.sub(r"\(.*\)", "", name).split()
    is_titled = all(word[0].isupper() for word in words if len(word) > 4)
    is_whole_sentence = end and end[0].startswith(".") and not rest[end.end() :].strip()
    is_sentence = not is_titled and (len(words) > 4 or is_whole_sentence or _SENTENCE_WORD.search(name))
    if is_sentence or len(words) > _MOST_WORDS or re.match(r"\d", name) or (not end and len(rest) > 100):
        return "", skipped
    return name, end.end() if end else len(rest)


def _outside_other_lists(text: str, leads: Sequence[_Lead]) -> Iterator[_Lead]:
    """Leaves out chapters, and each run of numbers under words such as "Rumours" or "Roll 1d6"."""
    latest: dict[tuple[Form, int], tuple[int, bool]] = {}
    for place, lead in enumerate(leads):
        number, is_other = latest.get(lead.style, (None, False))
        above = text[max(leads[place - 1].start if place else 0, lead.start - 300) : lead.start].rstrip()
        introduction = above.rpartition("\n")[2]
        is_under_a_title = re.fullmatch(r"#.*|.*:\W*|.{0,60}(?<!\.)|\W*(?i:roll)\b.{0,100}", introduction) is not None
        follows_a_lead = place > 0 and len(above) < 300 and "\n" not in above and leads[place - 1].style == lead.style
        # Markdown lets every item of a list be numbered 1.
        starts_again = number is None or lead.number < number or (lead.number == number and not follows_a_lead)
        if lead.form < Form.WORDED and (starts_again or introduction.startswith("#")):
            is_other = is_under_a_title and not follows_a_lead and bool(_OPENS_ANOTHER_LIST.search(introduction))
        latest[lead.style] = lead.number, is_other
        if not is_other and not _CHAPTER.fullmatch(lead.name):
            yield lead


def _rooms_among(leads: Sequence[_Lead]) -> list[_Lead]:
    """The leads in the style of the key, and those in another style that carry on its numbers."""
    if not leads:
        return []
    counts = Counter(each.style for each in leads)
    style = max(counts, key=lambda each: (_weight(each, counts[each]), -each[1]))
    own = [each for each in leads if each.style == style]
    rooms: list[_Lead] = []
    coming = 0
    for lead in leads:
        if lead.style == style:
            rooms.append(lead)
            coming += 1
        elif _fills_a_gap(lead, rooms[-1] if rooms else None, own[coming] if coming < len(own) else None, style[0]):
            rooms.append(lead)
    return rooms


def _weight(style: tuple[Form, int], count: int) -> float:
    """A few headings outweigh the many numbered lines that may lie under them."""
    return count * (1, 3, 20, 20)[style[0]] * (0.1 if count < 3 and style[0] >= Form.WORDED else 1)


def _fills_a_gap(lead: _Lead, before: _Lead | None, after: _Lead | None, form: Form) -> bool:
    if before and re.fullmatch(rf"{re.escape(before.key.rstrip('abcdefghij'))}[a-zA-Z]", lead.key):
        return lead.key != before.key and (lead.form > Form.NUMBERED or form < Form.WORDED)
    is_next = lead.number == (before.number if before else 0) + 1
    is_missing = lead.number < after.number if after else True
    return is_next and is_missing and (lead.form >= form or form is Form.BOLD or bool(after and lead.form))
