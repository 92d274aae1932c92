"""A key as its author wrote it, in Markdown or as text from a PDF, in one file or a file to a room."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from tenfoot.adventures.adventure import Passage, Room
from tenfoot.errors import TenfootError
from tenfoot.readers.adventures.draft import Draft
from tenfoot.readers.outline.blocks import BlockKind, blocks_of
from tenfoot.readers.outline.keys import KEY, PLACE_WORD, Keyed, keyed_sections
from tenfoot.readers.outline.prose import bare_words
from tenfoot.readers.outline.unnumbered import named_sections
from tenfoot.words import MAX_NAME

UNTITLED = "Adventure"
_NO_ROOMS = 'There are no rooms in this text. Start each on a line of its own with its key, such as "1. Gatehouse".'
_KEYED_FILE = re.compile(rf"(?:{PLACE_WORD}[-_ ]?)?0*({KEY})(?:[-_.:) ]+(.*))?")


class Source(NamedTuple):
    """One file, or a paste. `name` is the file's, without its folder or ending."""

    text: str
    name: str = ""


def draft_of_key(sources: Sequence[Source]) -> Draft:
    draft = Draft("")
    if len(sources) > 1:
        sources = sorted(sources, key=_place_in_key)
    for source in sources:
        sections = _sections(source, is_alone=len(sources) == 1)
        if len(sources) == 1 and not sections and (sections := named_sections(source.text)):
            draft.unread.append("The rooms have no numbers, so they are numbered in order. Check them against the map.")
        _add(draft, source.text, sections)
    if not draft.levels:
        raise TenfootError(_NO_ROOMS)
    if len(draft.levels) > 1:
        draft.unread.append("Some keys are used more than once. The later ones are told apart as 2-1, 2-2 and so on.")
    _take_title(draft, sources[0].name if len(sources) == 1 else "")
    return draft


def _place_in_key(source: Source) -> list[tuple[int, str]]:
    """Files that are named for rooms go last, in order of their numbers: 2 before 10. The rest stay as they came."""
    keyed = _KEYED_FILE.fullmatch(source.name)
    return [(int(number), letters) for letters, number in re.findall(r"(\D*)(\d+)", keyed[1])] if keyed else []


def _sections(source: Source, *, is_alone: bool) -> list[Keyed]:
    """The rooms of one file. If it is named for a room and has no key of its own, it is that room."""
    sections, keyed = keyed_sections(source.text), _KEYED_FILE.fullmatch(source.name)
    is_one_room = keyed and not (sections and (is_alone or len(sections) > 2 or sections[0].key == keyed[1]))
    if not (keyed and is_one_room):
        return sections
    return [Keyed(keyed[1], (keyed[2] or "").replace("_", " ").replace("-", " "), 0, 0, len(source.text))]


def _add(draft: Draft, text: str, sections: Sequence[Keyed]) -> None:
    done = 0
    for section in sections:
        draft.add_passage(text[done : section.start])
        draft.add_room(Room(section.key, section.name[:MAX_NAME], _body(text[section.body : section.end])))
        done = section.end
    draft.add_passage(text[done:])


def _body(text: str) -> str:
    """A room's text, without the indent that a list gave it."""
    first, _, rest = text.partition("\n")
    return f"{first.strip()}\n{textwrap.dedent(rest)}".strip()


def _take_title(draft: Draft, or_else: str) -> None:
    """Names the adventure by the heading or short line that it opens with, which then leaves its text."""
    draft.name = or_else or UNTITLED
    if not draft.passages or draft.passages[0].after is not None:
        return
    text = draft.passages[0].text
    if titled := re.match(r'(?:---|\{)\n(?:.*\n){0,30}? {0,2}"?title"?: *(.+)', text):
        draft.name = titled[1].strip("\"', ")[:MAX_NAME] or draft.name
        return
    first = next(blocks_of(text), None)
    end = first.end if first and first.kind is BlockKind.HEADING else len(text.partition("\n")[0])
    title = bare_words(text[:end].partition("\n")[0]).rstrip("# ")
    is_a_title = first and (
        first.level == 1 or (first.kind is BlockKind.PARAGRAPH and not title.endswith((".", ":", ",")))
    )
    if is_a_title and 0 < len(title) <= MAX_NAME and not re.search(r"(?i)wandering|rumou?r|\bd\d", title):
        draft.name = title
        draft.passages[:1] = [Passage(rest)] if (rest := text[end:].strip()) else []
