"""Finds the stat blocks in a text: runs of fields, mended where a page broke them, that are not just prose."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tenfoot.bestiary.reading.fields import Field, Run, own_label, read_run, trimmed
from tenfoot.bestiary.reading.headings import PAGE_NUMBER, is_title_case
from tenfoot.bestiary.reading.labels import Label, Place, can_follow, can_open, labels_in
from tenfoot.bestiary.reading.values import BRACKETS
from tenfoot.bestiary.reading.vocabulary import ARMOUR, OFFENCE, TOUGHNESS, Kind

_STRETCH = 2000
_LONGEST_BREAK = 240
_MOST_FIELDS = 80
_SIGNS = re.compile(
    r"(?<![a-z])(?=[adhl])(?:(?P<armour>[ad]?ac|armou?r|defen[cs]e)|(?P<toughness>hd|hps?|hit|lvl?|level)"
    r"|(?P<offence>att?k?s?|attacks?|dam|damage|dm?g))(?![a-z])",
    re.I,
)
_SENTENCE_WORD = re.compile(
    r"\b(?:an?|the|and|is|are|ha(?:s|ve)|they|it|its|their|that|when|while|but)\b", re.I
)
_VERB = re.compile(r"\b(?:is|are|ha(?:s|ve)|having|with|as|at|of|to|gains?|gives?|grants?)\W*$", re.I)


def find_passages(text: str) -> Iterator[Run]:
    position = 0
    for start, end in _promising_stretches(text):
        position = max(position, start)
        while first := next((each for each in labels_in(text, position, end) if can_open(text, each)), None):
            run = read_run(text, first)
            while len(run.fields) < _MOST_FIELDS and (rest := _rest_of(text, run)):
                run = _joined(text, run, rest)
            if _is_stat_block(text, run):
                yield run
                position = run.end
            else:
                position = max(run.end, first.start + 1)


def _promising_stretches(text: str) -> Iterator[tuple[int, int]]:
    """The parts of the text near two of the three things that make a block. The rest is skipped at speed."""
    starts = range(0, len(text), _STRETCH)
    signs = [{sign.lastgroup for sign in _SIGNS.finditer(text, at, at + _STRETCH + 10)} for at in starts]
    for place, start in enumerate(starts):
        nearby = set().union(*signs[max(0, place - 1) : place + 2])
        if len(nearby) > 1 or len(starts) == 1:
            yield start, start + _STRETCH


def _essentials(run: Run) -> int:
    kinds = {field.kind for field in run.fields}
    return sum(bool(kinds & group) for group in (ARMOUR, TOUGHNESS, OFFENCE))


def _is_stat_block(text: str, run: Run) -> bool:
    """The less that a run looks like a block, the more fields it needs to be one."""
    known = [field for field in run.fields if field.kind not in (Kind.OTHER, Kind.STRAY) and field.value]
    numbers = [field for field in known if field.kind in ARMOUR | TOUGHNESS]
    if not any(field.label.shaped for field in known) or not numbers:
        return False
    if _essentials(run) < 2:
        return len(known) >= 4
    if len(known) >= 4:
        return True
    if any(_SENTENCE_WORD.search(re.sub(BRACKETS, "", field.value)) for field in numbers):
        return False
    before = text[max(0, run.start - 120) : run.start].rpartition("\n")[2]
    if _VERB.search(before):
        return _essentials(run) == 3
    after = text[run.end : run.end + 20].partition("\n")[0]
    in_a_sentence = before.endswith(("(", "[")) and (len(before.split()) > 6 or re.search(r"[a-z]", after))
    return len(known) >= 3 or not in_a_sentence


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
    if "\n#" in gap or gap.rstrip().endswith((":", "(", "[")):
        return None
    rest = read_run(text, first)
    if any(field.label.identity in seen for field in rest.fields if field.kind is not Kind.OTHER):
        return None
    if _essentials(rest) >= 2:
        # It could be a block of its own, under the name in the gap, and the run only the tail of some prose.
        has_start = _essentials(run) or any(
            field.label.colon or field.label.jargon for field in run.fields[1:]
        )
        is_wrapped = first.place is not Place.LINE and "\n\n" not in gap and "." not in gap
        return rest if (has_start or is_wrapped) and not gap.startswith(".") else None
    is_prose = re.search(r"\.\s", gap) is not None
    is_clear = first.colon or first.jargon or not _essentials(rest) or last.kind is not Kind.OTHER
    if len(rest.fields) == 1:
        return (
            rest if not is_prose and (first.colon or first.jargon or "\n\n" not in gap) and is_clear else None
        )
    return rest if not is_prose or first.colon or len(rest.fields) > 2 else None


def _could_resume(text: str, label: Label, last: Label) -> bool:
    is_apart = label.place >= Place.COMMA or label.colon or label.jargon
    return is_apart and (label.shaped or label.colon or label.jargon) and can_follow(text, label, last)


def _joined(text: str, run: Run, rest: Run) -> Run:
    """The two runs as one. The lines between go on with the last value, unless the page put them there."""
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
        label = own_label(text, position + len(line) - len(words), Place.LINE) if is_own_line else None
        if label:
            extra.append(Field(label, trimmed(text[label.value_start : position + len(line)])))
        elif is_head or not trimmed(words):
            pass
        elif is_own_line and not (all(lines[1:place]) or all(lines[place:-1])):
            extra.append(Field(replace(last.label, kind=Kind.STRAY), words))
        elif place:
            comma = "," if text[run.end - 1] == "," and last is run.fields[-1] else ""
            last = replace(last, value=f"{last.value}{comma}\n{line}")
        else:
            last = replace(last, value=last.value + line)
        position += len(line) + 1
    return Run([*fields, replace(last, value=trimmed(last.value)), *extra, *rest.fields], rest.end)
