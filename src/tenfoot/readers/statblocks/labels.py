"""Tells a label from the same word in a value or a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from tenfoot.readers.statblocks.vocabulary import ANY_LABEL, SIGNED, TERMS, TOUGHNESS, FieldKind, spelling_key

# Blogs also put the label last: "3 HD, 12 hp, AC 5".
_LABEL_LAST = r"(?<![^\s(])(?=\d[\dd+/-]{0,7} ?(?P<last>hd|hp|hit dic?e)(?:[,;]| \(|\.?$|\.\s))(?=\d)"
CANDIDATE = rf"(?P<label>{ANY_LABEL}|{_LABEL_LAST})"

_CANDIDATE = re.compile(CANDIDATE, re.I | re.M)
_AFTER = re.compile(r"\.?(?:(?P<colon> {0,2}[:=])|(?P<tab>\t)|(?P<alone>(?=\n))| [-–—](?= ))?\s*+(?:#+ )?")
_SIGNED = re.compile(SIGNED)
_GRAMMAR_WORD = re.compile(
    r"\b(?:an?|the|of|to|with|and|or|per|by|as|is|are|has|have|its|their|his|her|vs\.?|at|for|in|on|than)\s+$",
    re.I,
)
_WORDS_ONLY = re.compile(r"[^\s,;.]+(?: [^\s,;.]+){0,4}(?:[,;\n]|\Z)")
_BRIEF_VALUE = re.compile(r"[^,;.\n]{1,16}[,;] ")
_LABEL_BEFORE = re.compile(r"(?:\b(?:hd|hp|dice|die|points): ?|\d,)\Z", re.I)
_TRAITS = (FieldKind.RESISTS, FieldKind.VULNERABLE)
# As in the heading "Hydra, 5 HD", above a list of fields.
_ENDS_A_NAME = re.compile(r"[^\n,;]{1,16}\n+[\w ]{2,20}:")
_REPEATABLE = (FieldKind.SPECIAL, FieldKind.ABILITY, FieldKind.OTHER)


class LabelPlace(IntEnum):
    """What stands before a label, from the weakest sign that it is one to the strongest."""

    WORD = 0
    GAP = 1
    COMMA = 2
    SEMICOLON = 3
    LINE = 4


@dataclass(frozen=True, slots=True)
class Label:
    kind: FieldKind
    text: str
    start: int
    value_start: int
    place: LabelPlace
    colon: bool = True  # Or the edge of a table's cell.
    alone: bool = False  # Its value is on another line.
    jargon: bool = False
    shaped: bool = False  # What follows looks like its kind of value.

    @property
    def identity(self) -> FieldKind | str:
        """A key for spotting a repeated label: its kind, or its spelling for kinds that a block may have several of."""
        return spelling_key(self.text) if self.kind in _REPEATABLE else self.kind


def place_of(text: str, position: int) -> LabelPlace:
    before = ("\n" if position < 12 else "") + text[max(0, position - 12) : position]
    if before.rstrip(" \t#•").endswith("\n"):
        return LabelPlace.LINE
    mark = before.rstrip(" ")[-1:]
    if mark in (";", "•"):
        return LabelPlace.SEMICOLON
    if mark in (",", ".", ":", "(", "["):
        return LabelPlace.COMMA
    return LabelPlace.GAP if mark == "\t" or before.endswith(("  ", " - ", " – ", " — ", " / ")) else LabelPlace.WORD


def label_from(text: str, found: re.Match[str]) -> Label | None:
    """The label that a match of `CANDIDATE` would be."""
    start, end = found.span("label")
    place = place_of(text, start)
    if found["last"]:
        kind = TERMS[spelling_key(found["last"])].kind
        is_value = place is LabelPlace.WORD or _LABEL_BEFORE.search(text, max(0, start - 12), start)
        return None if is_value else Label(kind, found["last"], start, start, place, False, shaped=True)
    term = TERMS.get(spelling_key(found["label"]))
    after = _AFTER.match(text, end)
    if not (term and after):
        return None
    kind, shaped = term.kind, bool(term.value_start.match(text, after.end()))
    if end - start == 1:
        if _SIGNED.match(text, after.end()):
            kind = FieldKind.ABILITY
        elif after.end() == end or kind is FieldKind.ABILITY:
            return None  # A die, as in "d6", or a saving throw, as in "D12".
    colon = bool(after["colon"] or (after["tab"] and place >= LabelPlace.GAP))
    if place is LabelPlace.WORD and _GRAMMAR_WORD.search(text, max(0, start - 8), start) and found["label"].islower():
        return None
    alone = "\n" in after[0]
    is_abbreviation = term.jargon and found["label"].istitle()
    if after[0].startswith(".") and not colon and (alone or not (shaped or is_abbreviation)):
        return None  # It ends a sentence.
    is_blank = alone and not shaped and kind in TOUGHNESS and place is not LabelPlace.LINE
    value_start = end if is_blank else after.end()
    return Label(kind, found["label"], start, value_start, place, colon, alone, term.jargon, shaped)


def label_at(text: str, position: int) -> Label | None:
    found = _CANDIDATE.match(text, position)
    return label_from(text, found) if found else None


def labels_in(text: str, start: int, end: int) -> Iterator[Label]:
    """Every word that starts between `start` and `end` and could be a label."""
    for found in _CANDIDATE.finditer(text, start, end + 40):
        if found.start() >= end:
            return
        if label := label_from(text, found):
            yield label


def can_open(text: str, label: Label) -> bool:
    """Whether a block could start with this label."""
    if label.kind is FieldKind.LEVEL and not label.colon:
        # "Level 3" is more often a heading, or part of a name.
        return bool(re.match(r"\d+[,;\s]+(?:AC|HP)\b", text[label.value_start : label.value_start + 12], re.I))
    if label.start == label.value_start and _ENDS_A_NAME.match(text, label.start):
        return False
    if label.kind is FieldKind.ABILITY or spelling_key(label.text) in ("d", "at", "st"):
        return False
    if label.colon:
        following = label_at(text, label.value_start)
        is_name = following and following.shaped and not label.alone
        return not is_name and (label.shaped or label.place >= LabelPlace.COMMA)
    if label.kind in _REPEATABLE:
        if label.place is not LabelPlace.LINE:
            return _opens_after_a_name(text, label)
        return (label.jargon and label.shaped) or (_are_shouted(label) and not label.alone)
    if label.jargon:
        return label.shaped or (label.place >= LabelPlace.COMMA and label.kind not in _TRAITS)
    return label.shaped and (label.place >= LabelPlace.COMMA or not label.text.islower() or label.kind is FieldKind.HP)


def _opens_after_a_name(text: str, label: Label) -> bool:
    """Whether a minor field comes first on a stat line, as in "2 newts: SZ S; AC 7"."""
    value = _BRIEF_VALUE.match(text, label.value_start)
    follows_a_name = text[max(0, label.start - 2) : label.start].endswith((": ", "("))
    return bool(label.jargon and label.shaped and follows_a_name and value and label_at(text, value.end()))


def can_follow(text: str, label: Label, current: Label) -> bool:
    """Whether this label ends the value of the current one, rather than being a part of it."""
    if label.start == current.start:
        return False
    if label.start <= current.value_start:
        # "Damage: Special" has a value. Only a clear label leaves the one before it blank.
        return label.colon if current.alone else label.colon and label.place is LabelPlace.GAP
    if label.kind is FieldKind.ABILITY:
        return current.kind is FieldKind.ABILITY or label.text in "Ss"
    if len(label.text) == 1 and current.kind is FieldKind.SAVES and label.place < LabelPlace.SEMICOLON:
        return False
    if label.colon or _are_shouted(label, current):
        return label.place > LabelPlace.WORD or len(label.text) > 1 or current.kind is FieldKind.ATTACKS
    if text[label.value_start : label.value_start + 1] in (";", ")"):
        return False
    if label.text.lower() == "level" and label.place is LabelPlace.LINE:
        return False  # A heading, or the start of a name.
    if current.kind is FieldKind.SPECIAL and label.place is not LabelPlace.SEMICOLON:
        in_a_phrase = label.text.islower() and not current.text.islower()
        if in_a_phrase or label.kind in _TRAITS or not (label.shaped or label.jargon):
            return False
    if label.place <= LabelPlace.GAP:
        return _stands_out(text, label, current)
    if label.shaped or label.jargon:
        return label.text != "at"
    return _is_brief_field(text, label, current)


def _stands_out(text: str, label: Label, current: Label) -> bool:
    """Whether a label with no punctuation on either side is one, as in "AC6 HD2 hp11"."""
    if _GRAMMAR_WORD.search(text, max(0, label.start - 8), label.start):
        return False
    if label.text.islower() and not current.text.islower():
        return label.shaped and (label.jargon or label.kind is FieldKind.HP) and not _is_listed(current)
    if _is_listed(current):
        return label.shaped and label.jargon
    if spelling_key(label.text) in ("d", "at") and label.text.islower():
        return label.shaped and current.kind is FieldKind.ATTACKS and label.text == "d"
    return label.shaped or (label.jargon and label.text.isupper())


def _are_shouted(*labels: Label) -> bool:
    """Whether every label is in capitals at the start of a line, which marks a label as a colon does."""
    return all(each.text.isupper() and len(each.text) > 3 and each.place is LabelPlace.LINE for each in labels)


def _is_listed(label: Label) -> bool:
    return label.colon and label.place is LabelPlace.LINE


def _is_brief_field(text: str, label: Label, current: Label) -> bool:
    """Whether an everyday word, with no colon and no number after it, is a label, as in "Attacks Bite"."""
    if len(label.text) == 1 or spelling_key(label.text) in ("at", "st", "name", "number"):
        follows_attacks = label.place is LabelPlace.COMMA and current.kind is FieldKind.ATTACKS
        return label.text == "D" and (label.place is LabelPlace.SEMICOLON or follows_attacks)
    if label.text.islower() and not current.text.islower():
        return False
    if label.place is LabelPlace.SEMICOLON:
        return True
    if label.place is LabelPlace.LINE and not text[max(0, label.start - 2) : label.start].startswith((";", ",")):
        if current.colon or current.place is not LabelPlace.LINE:
            return False
        if label.kind is FieldKind.SPECIAL:
            return True
    return bool(_WORDS_ONLY.match(text, label.value_start, label.value_start + 80))
