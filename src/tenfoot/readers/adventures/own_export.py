"""Tenfoot's own export: a Markdown key that can be edited, and that reads back whole.

The words say all that they can. Where reading them would give something else, because the referee has corrected it or
it came from a map, a comment holds the rest. Markdown does not show comments.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from tenfoot.adventures.adventure import Adventure, Room
from tenfoot.adventures.ways import with_both_ends
from tenfoot.errors import TenfootError
from tenfoot.readers.adventures.contents import with_contents
from tenfoot.readers.adventures.draft import Draft
from tenfoot.readers.adventures.memo import Memo
from tenfoot.readers.adventures.written_keys import UNTITLED
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.words import quoted

T = TypeVar("T", Room, Adventure)

_OPENING = "<!-- A Tenfoot adventure, format 1 -->"
_PASSAGE = "<!-- Not a room -->"
_ROOM = r"## (\S{1,40})\.(?: (.*))?"
_CORRECTION = r"<!-- Tenfoot: (.*) -->"
_MARK = re.compile(rf"(?m)^(?:{_ROOM}|{_CORRECTION}|{_PASSAGE}) *$")
# A line of the author's that looks like one of the marks gains a backslash.
_LOOKS_LIKE_A_MARK = rf"(?=\\*(?:{_ROOM}|{_CORRECTION}|{_PASSAGE}) *$)"
_ADAPTERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in (Room, Adventure, dict)}
_FOUND_IN_WORDS = ("monsters", "treasure", "traps", "exits")
# One edit is usually followed by another.
_EDITS = Memo()


def is_exported(text: str) -> bool:
    """Whether it is an export, even one that has lost its first line."""
    return _OPENING in text or re.search(rf"(?m)^{_CORRECTION}", text) is not None


def export_adventure(adventure: Adventure, bestiary: Bestiary) -> str:
    """The adventure as Markdown, which `read_adventure` makes the same adventure of under the same rules."""
    return _markdown(adventure, _corrections(adventure, bestiary))


def reread(adventure: Adventure, edited: Adventure, bestiary: Bestiary) -> Adventure:
    """The `edited` adventure with its new words read, as if its export had been edited and read again."""
    corrections = _corrections(adventure, bestiary, _EDITS)
    for room in set(edited.rooms) - set(adventure.rooms):
        for part in ("name", "text"):
            corrections.get(room.key, {}).pop(part, None)
    return read_exported(_markdown(edited, corrections), bestiary, _EDITS)


def _corrections(
    adventure: Adventure, bestiary: Bestiary, memo: Memo | None = None
) -> dict[str | None, dict[str, Any]]:
    """What reading would not give: for each room by its key, and for the rest under None."""
    uncorrected = read_exported(_markdown(adventure, {}), bestiary, memo)
    corrections: dict[str | None, dict[str, Any]] = {
        room.key: _correction(room, read) for room, read in zip(adventure.rooms, uncorrected.rooms, strict=True)
    }
    corrections[None] = _differences(adventure, replace(uncorrected, rooms=adventure.rooms))
    return corrections


def _markdown(adventure: Adventure, corrections: Mapping[str | None, Mapping[str, Any]]) -> str:
    passages: dict[str | None, list[str]] = {}
    for passage in adventure.passages:
        passages.setdefault(passage.after, []).extend([_PASSAGE, _escaped(passage.text)])
    parts = [_OPENING, f"# {adventure.name}", _comment(corrections.get(None)), *passages.get(None, ())]
    for room in adventure.rooms:
        parts += [_heading(room), _escaped(room.text), _comment(corrections.get(room.key))]
        parts += passages.get(room.key, ())
    return "\n\n".join(filter(None, parts)) + "\n"


def _heading(room: Room) -> str:
    return " ".join(["##", "_".join(room.key.split())[:40] + ".", *room.name.split()])


def _escaped(text: str) -> str:
    return re.sub(rf"(?m)^{_LOOKS_LIKE_A_MARK}", r"\\", text.strip())


def _unescaped(text: str) -> str:
    return re.sub(rf"(?m)^\\{_LOOKS_LIKE_A_MARK}", "", text).strip()


def _comment(correction: Mapping[str, Any] | None) -> str:
    written = json.dumps(correction, ensure_ascii=False).replace(">", "\\u003e")
    return f"<!-- Tenfoot: {written} -->" if correction else ""


def _differences(right: T, read: T) -> dict[str, Any]:
    """The fields of `right` that reading does not give, as JSON."""
    names = {
        each.name for each in fields(right) if each.compare and getattr(right, each.name) != getattr(read, each.name)
    }
    return dict(_ADAPTERS[type(right)].dump_python(right, mode="json", include=names)) if names else {}


def _correction(room: Room, read: Room) -> dict[str, Any]:
    """What differs, with the words of each finding and of those it replaces, so that later edits can be told apart."""
    correction = _differences(room, read)
    for name in _FOUND_IN_WORDS:
        if name in correction:
            for written, finding in zip(correction[name], getattr(room, name), strict=True):
                written["tied to"] = _words(room, finding)
            correction[f"{name} replaced"] = [_identity(read, each) for each in getattr(read, name)]
    return correction


def _words(room: Room, finding: Any) -> str:
    return room.text[slice(*finding.span)] if finding.span else ""


def _identity(room: Room, finding: Any) -> str:
    return getattr(finding, "to", None) or _words(room, finding)


def read_exported(text: str, bestiary: Bestiary, memo: Memo | None = None) -> Adventure:
    marks = list(_MARK.finditer(text))
    opening = text[: marks[0].start() if marks else None].replace(_OPENING, "", 1).strip()
    title, _, introduction = opening.partition("\n") if opening.startswith("#") else ("", "", opening)
    draft = Draft(title[1:].strip() or UNTITLED)
    draft.add_passage(introduction)
    corrections: dict[str | None, str] = {}
    latest = None
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(text)], strict=False):
        below = _unescaped(text[mark.end() : end])
        if mark[1]:
            latest = draft.add_room(Room(mark[1], (mark[2] or "").strip(), below)).key
        else:
            corrections |= {latest: mark[3]} if mark[3] else {}
            draft.add_passage(below)
    adventure = with_contents(draft, bestiary, memo)
    unread = list(adventure.unread)
    rooms = [_corrected(room, corrections.get(room.key), unread) for room in adventure.rooms]
    adventure = _corrected(adventure, corrections.get(None), unread)
    return replace(adventure, rooms=with_both_ends(_without_dead_ends(rooms)), unread=tuple(unread))


def _corrected(read: T, comment: str | None, unread: list[str]) -> T:
    if comment is None:
        return read
    try:
        correction = _ADAPTERS[dict].validate_json(comment)
        if isinstance(read, Room):
            correction = _with_findings(read, correction, unread)
        corrected: T = _ADAPTERS[type(read)].validate_python(vars(read) | correction)
    except (ValidationError, LookupError, TypeError, AttributeError):
        where = f"room {read.key}" if isinstance(read, Room) else "the title"
        raise TenfootError(
            f'The line under {where} that starts "<!-- Tenfoot:" is damaged. Put it back as it was, or take it out.'
        ) from None
    return corrected


def _with_findings(room: Room, correction: dict[str, Any], unread: list[str]) -> dict[str, Any]:
    """Fits a room's correction to its text as it now is. Findings follow their words, and new words are read."""
    text = correction.get("text", room.text)
    for name in _FOUND_IN_WORDS:
        if name in correction:
            kept = []
            for finding in correction[name]:
                words, span = finding.pop("tied to"), finding["span"]
                if span and text[slice(*span)] != words:
                    finding["span"] = (text.find(words), text.find(words) + len(words))
                if words in text:
                    kept.append(finding)
                else:
                    unread.append(f"Room {room.key} no longer says {quoted(words)}, so its correction is dropped.")
            replaced = correction.pop(f"{name} replaced")
            correction[name] = kept + [each for each in getattr(room, name) if _identity(room, each) not in replaced]
    return correction


def _without_dead_ends(rooms: Sequence[Room]) -> list[Room]:
    """An exit to a room that has been taken out of the file leads nobody knows where."""
    keys = {room.key for room in rooms}
    return [
        replace(room, exits=tuple(each if each.to in keys else replace(each, to=None) for each in room.exits))
        for room in rooms
    ]
