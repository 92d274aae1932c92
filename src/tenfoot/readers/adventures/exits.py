"""Finds a room's exits in its words and links: "north (3)", "a locked door to 7", "[[7. Well]]"."""

import re
from bisect import bisect_left
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from tenfoot.adventures.adventure import Exit, Room, Span, WayKind
from tenfoot.readers.outline.keys import KEY, PLACE_WORD
from tenfoot.readers.outline.prose import Prose, sentences
from tenfoot.words import key

_KINDS: dict[WayKind, str] = {
    "portcullis": r"portcullis(?:es)?",
    "door": r"(?:trap)?doors?|doorways?|gates?|hatch|grate|panel",
    "stairs": r"stair\w*|steps|ladder|shaft|chute",
    "arch": r"arch(?:way)?(?:e?s)?",
    "passage": r"passage\w*|corridors?|tunnels?|hallways?|paths?|openings?|crawl\w*|bridge|ramp|trail",
}
_COMPASS = r"(?:north|south)[- ]?(?:east|west)|north|south|east|west"
_DIRECTION = re.compile(
    rf"\b(?:({_COMPASS})(?:ern|wards?)?|(up|down)(?:wards?)?|(?-i:([NS][EW]?|[EW])))\b(?!['’])", re.I
)
_INITIALS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_WAY = "|".join(_KINDS.values())
_SPEAKS_OF_A_WAY = re.compile(
    rf"\b(?:{_WAY}|{_COMPASS}|exits?|leads?|leading|connect\w*|opens|continues|descends?|(?-i:[NSEW]))\b|→|->", re.I
)
_NOT_COUNTING = r"(?![\w'’%″\"]|[.,]\d|[-–]\w| (?!and\b|or\b|is\b|via\b|through\b|by\b|in\b|on\b|to\b)[a-z])"
_REFERENCE = re.compile(
    rf"(?:\b(?P<word>{PLACE_WORD})s? #?|#|(?P<to>(?<!\d )\b(?:to|into|towards?) |(?:→|->) ?)"
    rf"|(?P<labelled>\b(?i:{_COMPASS}|up|down|exits?|[NSEW]): )|(?P<bracket>\((?:see )?))(?P<key>{KEY})\b"
    rf"(?(word)|(?(bracket)(?=\))|{_NOT_COUNTING}))"
)
_AND_ANOTHER = re.compile(rf"(?:,| and| or|, and) ({KEY}){_NOT_COUNTING}")
_LINK = re.compile(
    r"\[\[(?P<page>[^\[\]|]{1,200})(?:\|[^\[\]]{0,200})?\]\]|\[(?P<words>[^\[\]]{1,200})\]\((?P<address>[^()]{1,300})\)"
)
_NOT_A_WAY_THERE = re.compile(
    r"\b(?:from|in|at|of|past|key (?:to|for)|noise|hear\w*|alerts?|as)(?: the)? ?\Z"
    # "The key to the gate (see room 9)" tells where the gate is.
    r"|\bkeys? (?:to|for) [^.()]*\(see \Z",
    re.I,
)
_CLAUSE_END = re.compile(r"[,;]| and | while |$")
_SAYS_MORE = re.compile(r"\s*(?:It|The door|This door) is\b[^.\n]*", re.I)


class RoomDirectory:
    """The rooms of one level, as the text of a room may refer to them."""

    def __init__(self, rooms: Mapping[str, Room], otherwise: "RoomDirectory | None" = None) -> None:
        """`rooms` is by each one's key as the author wrote it. Any other room is looked for in `otherwise`."""
        self._by_key = ChainMap({written.casefold(): room for written, room in rooms.items()})
        self._by_name = ChainMap({key(room.name): room for room in rooms.values() if room.name})
        if otherwise:
            self._by_key.maps += otherwise._by_key.maps
            self._by_name.maps += otherwise._by_name.maps

    def keyed(self, written: str) -> Room | None:
        return self._by_key.get(written.casefold()) or self._by_key.get(written.casefold().lstrip("0"))

    def linked(self, target: str) -> Room | None:
        """The room that a link's words or address mean, such as "7. Well", "Well", "#7-well" or "rooms/07-well.md"."""
        target = re.split(r"[#/]", unquote(target))[-1].removesuffix(".md").strip()
        opening = re.match(rf"(?:{PLACE_WORD}[- _]?)?({KEY})(?![^\W_])", target, re.I)
        return (opening and self.keyed(opening[1])) or self._by_name.get(key(target))


class _Reference(NamedTuple):
    start: int
    end: int
    room: Room


def exits_in(prose: Prose, words: str, room: Room, directory: RoomDirectory) -> tuple[Exit, ...]:
    """The exits that a room's text gives. `words` is its prose, with what is not about the room blanked out."""
    links = list(_links(prose, directory))
    exits: dict[str, Exit] = {}
    # The stop in [[7. Well]] ends no sentence.
    inside_links = {at for each in links for at in range(each.start, each.end)}
    words = re.sub(r"\.", lambda stop: " " if stop.start() in inside_links else ".", words)
    for sentence in sentences(words):
        linked = links[slice(*(bisect_left(links, at, key=lambda each: each.start) for at in sentence.span()))]
        references = _apart([*linked, *_references(words, sentence, directory)])
        is_only_links = linked and len(sentence[0]) < sum(each.end - each.start for each in linked) + 12
        if not (is_only_links or _SPEAKS_OF_A_WAY.search(sentence[0]) or _is_listed_as_an_exit(words, sentence)):
            continue
        for reference, (start, end) in zip(references, _clauses(words, sentence, references), strict=True):
            if reference.room.key != room.key and not _NOT_A_WAY_THERE.search(words[start : reference.start]):
                more = _SAYS_MORE.match(words, sentence.end()) if len(references) == 1 else None
                clause = words[start : reference.start] + " " + words[reference.end : end] + (more[0] if more else "")
                found = replace(exit_described(clause, reference.room.key), span=Span(*prose.written_at(start, end)))
                exits[reference.room.key] = _merged(exits.get(reference.room.key, found), found)
    return tuple(exits.values())


def exit_described(words: str, to: str | None) -> Exit:
    """An exit of the kind, direction and state that the words give."""

    def says(state: str) -> bool:
        return re.search(rf"(?<!not )(?<!n't )\b(?:{state})\b", words, re.I) is not None

    locked, stuck = says("locked|padlocked|barred|bolted"), says("stuck|jammed|swollen|rusted shut")
    kind = next((kind for kind, names in _KINDS.items() if says(names)), "door" if locked or stuck else "passage")
    secret = says("secret|concealed|hidden")
    return Exit(to, kind=kind, direction=_direction(words), secret=secret, locked=locked, stuck=stuck)


def _direction(words: str) -> str | None:
    found = _DIRECTION.findall(words)
    if compass := next((each[0] or "-".join(map(_INITIALS.__getitem__, each[2])) for each in found if not each[1]), ""):
        return re.sub(r"(?<=th)[- ]?(?=[ew])", "-", compass.lower())
    return found[0][1].lower() if found else None


def _merged(first: Exit, later: Exit) -> Exit:
    """One exit that a room speaks of twice."""
    return replace(
        first,
        kind=later.kind if first.kind == "passage" else first.kind,
        direction=first.direction or later.direction,
        secret=first.secret or later.secret,
        locked=first.locked or later.locked,
        stuck=first.stuck or later.stuck,
    )


def _is_listed_as_an_exit(words: str, sentence: re.Match[str]) -> bool:
    above = words[max(0, sentence.start() - 300) : sentence.start()]
    return re.search(r"(?im)^(?:exits?|connections?):?\n(?:.{1,100}\n){0,6}\Z", above) is not None


def _links(prose: Prose, directory: RoomDirectory) -> Iterator[_Reference]:
    for link in _LINK.finditer(prose.text):
        if room := next(filter(None, map(directory.linked, filter(None, reversed(link.groups())))), None):
            yield _Reference(prose.read_at(link.start()), prose.read_at(link.end()), room)


def _references(words: str, sentence: re.Match[str], directory: RoomDirectory) -> Iterator[_Reference]:
    for found in _REFERENCE.finditer(words, sentence.start(), sentence.end()):
        room = directory.keyed(found["key"])
        if not room or (
            found["bracket"] and not _brackets_a_place(words[max(0, found.start() - 30) : found.start()], room)
        ):
            continue
        end = found.end() + bool(found["bracket"])
        yield _Reference(found.start("key") if found["labelled"] else found.start(), end, room)
        while (another := _AND_ANOTHER.match(words, end)) and (room := directory.keyed(another[1])):
            end = another.end()
            yield _Reference(another.start(1), end, room)


def _brackets_a_place(before: str, room: Room) -> bool:
    """Whether a number in brackets after these words is the room's key, as in "north (3)", and not "goblins (3)"."""
    last = "".join(before.split()[-1:]).lower()
    return bool(_SPEAKS_OF_A_WAY.match(last)) or last in ("up", "down", "wall", "room", *room.name.lower().split())


def _apart(references: list[_Reference]) -> list[_Reference]:
    """In order, with each run of references to one room, such as "to [[7. Well]]", made into one."""
    apart: list[_Reference] = []
    for each in sorted(references, key=lambda each: each.start):
        if apart and (each.start < apart[-1].end or each.room is apart[-1].room):
            apart[-1] = apart[-1]._replace(end=max(each.end, apart[-1].end))
        else:
            apart.append(each)
    return apart


def _clauses(words: str, sentence: re.Match[str], references: Sequence[_Reference]) -> Iterator[tuple[int, int]]:
    """The part of the sentence that is about each reference: all before it, and what follows up to a comma."""
    start = sentence.start()
    for place, reference in enumerate(references, 1):
        limit = references[place].start if place < len(references) else sentence.end()
        found = _CLAUSE_END.search(words, reference.end, limit)
        end = found.start() if found and (found[0] or place == len(references)) else reference.end
        if place == len(references) and not re.search(_WAY, words[end:limit]):
            end = limit
        lead = re.match(r"[,; ]*(?:and )?", words[start : reference.start])
        yield start + (lead.end() if lead else 0), end
        start = end
