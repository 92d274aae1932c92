"""Finds the stat blocks in a text: runs of fields, mended where a page broke them, that are not prose."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tenfoot.errors import TenfootError
from tenfoot.readers.statblocks.fields import PrintedField, Run, own_label, read_run, starts_a_list, trimmed
from tenfoot.readers.statblocks.headings import PAGE_NUMBER, is_title_case
from tenfoot.readers.statblocks.labels import Label, LabelPlace, can_follow, can_open, labels_in
from tenfoot.readers.statblocks.values import BRACKETS
from tenfoot.readers.statblocks.vocabulary import ARMOUR, OFFENCE, TOUGHNESS, FieldKind
from tenfoot.things.reading import COUNT

_STRETCH = 2000
_LONGEST_BREAK = 240
_MOST_FIELDS = 80
_MOST_FRUITLESS_SIGNS = 20_000
_FULL = 4  # With so many fields, a run is not just a remark in the prose.
_SIGNS = [
    frozenset({"ac", "aac", "dac", "armor", "armour", "defense", "defence"}),
    frozenset({"hd", "hp", "hps", "hit", "htk", "lv", "lvl", "level"}),
    frozenset({"#at", "att", "atts", "atk", "atks", "attack", "attacks", "dam", "damage", "dmg", "dg"}),
]
_SIGN = re.compile(rf"(?<![a-z])(?=[#adhl])(?:{'|'.join(sorted(set().union(*_SIGNS)))})(?![a-z])")
_SENTENCE_WORD = re.compile(r"\b(?:an?|the|and|is|are|ha(?:s|ve)|they|it|its|their|that|when|while|but)\b", re.I)
# What follows it may be a sentence: "HP 4, Bite +3 1d4, save or catch a fever".
_UNLABELLED_ATTACK = re.compile(r"[,;] [A-Za-z ]{2,30} \+\d+ \d*d\d.*", re.S)
_OF_A_CLASS = re.compile(r"^(?:weapons|max\w* level|prime req\w*|requirements?):|(?:per|/) ?(?:\w+ )?level\b", re.I)
# As in "2 orcs (AC 4, HD 2) sleep here".
_COUNTED = re.compile(rf"(?:^|[.:] )(?:{COUNT}|an?|\d*d\d+)(?: [^\W\d][\w'’-]*){{1,3}} [(\[]\Z", re.I)
_VERB = re.compile(r"\b(?:is|are|ha(?:s|ve)|having|with|as|at|of|to|and|an?|gains?|gives?|grants?)\s\Z", re.I)


def find_passages(text: str) -> Iterator[Run]:
    position = 0
    previous: Run | None = None
    fruitless = 0
    for start, signs in _promising_stretches(text):
        position, end = max(position, start), start + _STRETCH
        fruitless += signs
        if fruitless > _MOST_FRUITLESS_SIGNS:
            raise TenfootError("This text has thousands of labels in a row that make no stat block. Paste less of it.")
        while first := next((each for each in labels_in(text, position, end) if can_open(text, each)), None):
            run = read_run(text, first)
            while len(run.fields) < _MOST_FIELDS and (rest := _rest_of(text, run)):
                run = _joined(text, run, rest)
            if _is_stat_block(text, run) and not (previous and _is_remark(text, run, previous)):
                yield run
                fruitless = 0
                previous = run
            position = max(run.end, first.start + 1)


def _promising_stretches(text: str) -> Iterator[tuple[int, int]]:
    """Each part of the text near two of the three things that make a block, and how many signs of one it has.

    The rest is skipped at speed.
    """
    starts = range(0, len(text), _STRETCH)
    words = [_SIGN.findall(text[start : start + _STRETCH + 10].lower()) for start in starts]
    groups = [{group for group in _SIGNS if not group.isdisjoint(each)} for each in map(set, words)]
    for place, start in enumerate(starts):
        if len(set().union(*groups[max(0, place - 1) : place + 2])) > 1 or len(starts) == 1:
            yield start, len(words[place])


def _essentials(run: Run) -> int:
    kinds = {field.kind for field in run.fields}
    return sum(bool(kinds & group) for group in (ARMOUR, TOUGHNESS, OFFENCE))


def _is_stat_block(text: str, run: Run) -> bool:
    """Whether a run of fields is a stat block. The more it looks like prose, the more fields it needs."""
    known = [field for field in run.fields if field.kind not in (FieldKind.OTHER, FieldKind.STRAY) and field.value]
    numbers = [field for field in known if field.kind in ARMOUR | TOUGHNESS]
    if not any(field.label.shaped for field in numbers):
        return False
    if all(field.kind is FieldKind.LEVEL for field in numbers) and all(
        field.kind is not FieldKind.ATTACKS for field in known
    ):
        # A spell has a level and damage too.
        return False
    if _essentials(run) < 2:
        return len(known) >= _FULL
    if len(known) >= _FULL:
        return True
    values = (_UNLABELLED_ATTACK.sub("", re.sub(BRACKETS, "", field.value)) for field in numbers)
    if any(map(_SENTENCE_WORD.search, values)):
        return False
    if _follows_a_verb(text, run):
        return _essentials(run) == 3
    return len(known) >= 3 or not _is_aside(text, run) or bool(_COUNTED.search(_line_before(text, run)))


def is_a_class(run: Run) -> bool:
    """Whether it is a character class, which names the armour that is allowed and grows by the level."""
    has_an_ac = any(field.kind in ARMOUR and re.search(r"\d", field.value) for field in run.fields)
    return not has_an_ac and any(_OF_A_CLASS.search(f"{field.label.text}: {field.value}") for field in run.fields)


def _is_aside(text: str, run: Run) -> bool:
    """Whether the run stands in brackets within a sentence."""
    before, after = _line_before(text, run), text[run.end : run.end + 20].partition("\n")[0]
    return before.endswith(("(", "[")) and (len(before.split()) > 6 or bool(re.search(r"[a-z]", after)))


def _line_before(text: str, run: Run) -> str:
    return text[max(0, run.start - 200) : run.start].rpartition("\n")[2]


def _follows_a_verb(text: str, run: Run) -> bool:
    return bool(_VERB.search(text, max(0, run.start - 12), run.start))


def _is_remark(text: str, run: Run, previous: Run) -> bool:
    """Whether it is a note on the monster above: "• Cubs: AC 8, HD 1", or "The chief has AC 4, HD 3"."""
    if len(previous.fields) < _FULL:
        return False
    if _essentials(run) < 3 and _is_aside(text, run) and not _is_aside(text, previous):
        return True
    before = _line_before(text, run)
    is_bullet_point = before.startswith("•") and len(before) > 2 and _essentials(run) < 3
    return len(run.fields) < _FULL and (is_bullet_point or _follows_a_verb(text, run))


def _rest_of(text: str, run: Run) -> Run | None:
    """The fields that finish this run, after a page break, an odd line wrap or a remark."""
    if text[run.end : run.end + 1] in (")", "]"):
        return None
    last = run.fields[-1].label
    labels = labels_in(text, run.end, run.end + _LONGEST_BREAK)
    first = next((each for each in labels if _could_resume(text, each, last)), None)
    seen = {field.label.identity for field in run.fields}
    if not first or first.identity in seen:
        return None
    gap = text[run.end : first.start]
    if "\n#" in gap or starts_a_list(text, last, gap) or gap.rstrip().endswith((":", "(", "[")):
        return None
    rest = read_run(text, first)
    if any(field.label.identity in seen for field in rest.fields if field.kind is not FieldKind.OTHER):
        return None
    if _essentials(rest) >= 2:
        # It could be a block of its own, under the name in the gap, and the run only the tail of some prose.
        has_start = _essentials(run) or any(field.label.colon or field.label.jargon for field in run.fields[1:])
        is_wrapped = first.place is not LabelPlace.LINE and "\n\n" not in gap and "." not in gap
        return rest if (has_start or is_wrapped) and not gap.startswith(".") else None
    is_prose = re.search(r"\.\s", gap) is not None
    if len(rest.fields) == 1:
        is_clear = first.colon or first.jargon or first.place is LabelPlace.SEMICOLON or "\n\n" not in gap
        return rest if is_clear and not is_prose else None
    return rest if not is_prose or first.colon or len(rest.fields) > 2 else None


def _could_resume(text: str, label: Label, last: Label) -> bool:
    is_apart = label.place >= LabelPlace.COMMA or label.colon or label.jargon
    return is_apart and (label.shaped or label.colon or label.jargon) and can_follow(text, label, last)


def _joined(text: str, run: Run, rest: Run) -> Run:
    """Joins two runs. Lines between them continue the last value, except page numbers and page headers."""
    *fields, last = run.fields
    extra = []
    lines = text[run.end : rest.start].split("\n")
    is_page_break = any(PAGE_NUMBER.fullmatch(line) for line in lines[1:-1])
    position = run.end
    for place, line in enumerate(lines):
        words = line.lstrip("• ")
        is_own_line = 0 < place < len(lines) - 1
        is_head = is_own_line and (
            (is_page_break and (is_title_case(line) or PAGE_NUMBER.fullmatch(line)))
            or (line.isupper() and not any(map(str.isdigit, line)) and not last.value.isupper())
        )
        label = own_label(text, position + len(line) - len(words), LabelPlace.LINE) if is_own_line else None
        if label:
            extra.append(PrintedField(label, trimmed(text[label.value_start : position + len(line)])))
        elif is_head or not trimmed(words):
            pass
        elif is_own_line and not (all(lines[1:place]) or all(lines[place:-1])):
            extra.append(PrintedField(replace(last.label, kind=FieldKind.STRAY), words))
        elif place:
            comma = "," if text[run.end - 1] == "," and last is run.fields[-1] else ""
            last = replace(last, value=f"{last.value}{comma}\n{line}")
        else:
            last = replace(last, value=last.value + line)
        position += len(line) + 1
    return Run([*fields, replace(last, value=trimmed(last.value)), *extra, *rest.fields], rest.end)
