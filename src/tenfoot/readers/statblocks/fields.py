"""Follows a run of labelled fields, and finds where each value ends."""

import re
from dataclasses import dataclass

from tenfoot.readers.statblocks.labels import (
    CANDIDATE,
    Label,
    LabelPlace,
    can_follow,
    can_open,
    label_at,
    label_from,
    labels_in,
)
from tenfoot.readers.statblocks.values import BRACKETS
from tenfoot.readers.statblocks.vocabulary import ARMOUR, OFFENCE, TOUGHNESS, FieldKind

MAX_VALUE = 1000

FULL_STOP = (
    r"\.(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bmax\.)(?<!\bdmg\.)(?<!\bapprox\.)(?<!\b[sm]t\.)(?<!\b[dm]r\.)"
    r"(?:(?<!\bft\.)(?<!\bpts\.)(?<!\bin\.)|(?-i:(?=\s+[A-Z][a-z]|\Z)))(?=\s|\Z)"
)
_EVENT = re.compile(
    rf"{CANDIDATE}|(?P<brackets>{BRACKETS})|(?P<open>[(\[])|(?P<close>[)\]])|(?P<stop>{FULL_STOP})"
    r"|(?P<line>\n)|(?P<semicolon>;)",
    re.I | re.M,
)
_TO_NEXT_WORD = re.compile(r"[\s•]*+(?:#+ (?!at\b|of\b|app|enc))?", re.I)
_OWN_LABEL = re.compile(r"([A-Z][\w/'’.-]{0,24}(?: [\w/'’.&-]{1,20}){0,2})(?::[ \t]*+|\t)(?=\S)")
_UNFINISHED = re.compile(r"(?:[,+/×&(]|\d[-–]|\b(?:or|and|plus|to|by|with|of|per|vs\.?|the|x))\Z", re.I)
_CARRIES_ON = re.compile(r"[(\[+/×&]|(?:or|and|plus)\b|\d*d\d")
_OPEN_ENDED = (
    FieldKind.SPECIAL,
    FieldKind.ATTACKS,
    FieldKind.DAMAGE,
    FieldKind.RESISTS,
    FieldKind.VULNERABLE,
    FieldKind.MOVEMENT,
)


@dataclass(frozen=True, slots=True)
class PrintedField:
    label: Label
    value: str

    @property
    def kind(self) -> FieldKind:
        return self.label.kind


@dataclass
class Run:
    """Fields that follow one another, with nothing between them."""

    fields: list[PrintedField]
    end: int

    @property
    def start(self) -> int:
        return self.fields[0].label.start


def read_run(text: str, first: Label) -> Run:
    run = Run([], first.start)
    seen: set[FieldKind | str] = set()
    label: Label | None = first
    while label:
        seen.add(label.identity)
        run.end, following = _Value(text, label, seen).find_end()
        run.fields.append(PrintedField(label, trimmed(text[label.value_start : run.end])))
        label = following
    return run


def trimmed(value: str) -> str:
    return re.sub(r"\s[-–—/]\Z", "", value.rstrip(" \t\n;,:•#"))


def own_label(text: str, position: int, place: LabelPlace) -> Label | None:
    """The label at this position that is not in the vocabulary, such as "Favourite food:".

    None if statistics follow it, as it is then a monster's name.
    """
    found = _OWN_LABEL.match(text, position)
    if not found:
        return None
    following = label_at(text, found.end())
    if (
        following
        and following.kind is not FieldKind.OTHER
        and (following.shaped or following.colon or following.jargon)
    ):
        return None
    line = text[found.end() : found.end() + MAX_VALUE].partition("\n")[0]
    if place is LabelPlace.LINE and _holds_block(text, found.end(), found.end() + len(line)):
        return None
    return Label(FieldKind.OTHER, found[1], position, found.end(), place)


def starts_a_list(text: str, last: Label, after: str) -> bool:
    """Whether bullets begin after a field that had none. They are the monster's abilities, in prose."""
    return "\n•" in after and "•" not in text[max(0, last.start - 3) : last.start]


def _holds_block(text: str, start: int, end: int) -> bool:
    kinds = {label.kind for label in labels_in(text, start, end) if label.shaped}
    return bool(kinds & ARMOUR and kinds & TOUGHNESS)


@dataclass
class _Value:
    """Finds where one label's value ends, and the next label if the run of fields continues."""

    text: str
    label: Label
    seen: set[FieldKind | str]

    def find_end(self) -> tuple[int, Label | None]:
        start = self.label.value_start
        limit = min(len(self.text), start + MAX_VALUE)
        unclosed = 0
        for event in _EVENT.finditer(self.text, start, limit):
            ending = None
            if event["label"] is not None:
                ending = self._at_label(label_from(self.text, event))
            elif event["brackets"]:
                if len(event[0]) > 10 and _holds_block(self.text, *event.span()):
                    ending = self._before_name(event.start())
            elif event["open"]:
                unclosed += 1
            elif event["close"]:
                unclosed -= 1
                ending = (event.start(), None) if unclosed < 0 else None
            elif event["stop"]:
                ending = event.start(), self._after_full_stop(event.end())
            elif event["line"]:
                ending = self._at_line_end(event.start())
            else:
                ending = self._at_semicolon(event.start())
            if ending:
                return ending
        return limit, None

    def _at_label(self, label: Label | None) -> tuple[int, Label | None] | None:
        if not (label and can_follow(self.text, label, self.label)):
            return None
        if label.identity not in self.seen:
            return label.start, label
        if label.place is LabelPlace.LINE and label.colon:
            return label.start, None
        return self._before_name(label.start) if self._starts_again(label) else None

    def _starts_again(self, label: Label) -> bool:
        """Whether a second label of one kind starts the next block. One alone is only a remark."""
        return any(
            other.identity in self.seen and other.kind is not label.kind and can_follow(self.text, other, label)
            for other in labels_in(self.text, label.value_start, label.value_start + 50)
        )

    def _before_name(self, block_start: int) -> tuple[int, None]:
        """Ends the value before the name of the next block, whose first label is at `block_start`."""
        start = self.label.value_start
        value = self.text[start:block_start].rstrip(" ,;:")
        cut = max(value.rfind("\n"), value.rfind(";"))
        if cut < 0 and (name := re.search(r",[^,]*\Z|(?<=[\d)\]]) [^\d)\]]*\Z", value)):
            cut = name.start()
        return start + (cut if cut >= 0 else len(value)), None

    def _next_word(self, position: int) -> int:
        gap = _TO_NEXT_WORD.match(self.text, position)
        return gap.end() if gap else position

    def _after_full_stop(self, position: int) -> Label | None:
        label = label_at(self.text, self._next_word(position))
        if not label or label.identity in self.seen or "\n\n" in self.text[position : label.start]:
            return None
        is_clear = label.colon or (label.shaped and label.kind is not FieldKind.LEVEL) or label.jargon
        return label if is_clear else None

    def _at_semicolon(self, position: int) -> tuple[int, Label] | None:
        word = self._next_word(position + 1)
        if "\n" in self.text[position:word] or label_at(self.text, word):
            return None
        label = own_label(self.text, word, LabelPlace.SEMICOLON)
        return (position, label) if label and label.identity not in self.seen else None

    def _at_line_end(self, position: int) -> tuple[int, Label | None] | None:
        word = self._next_word(position)
        between = self.text[position:word]
        label = label_at(self.text, word)
        if starts_a_list(self.text, self.label, between) and not (label and label.shaped):
            return position, None
        if label and can_follow(self.text, label, self.label):
            if label.identity in self.seen:
                is_remark = not label.colon and between == "\n" and self._is_wrapped(position, word)
                return None if is_remark else (position, None)
            return position, label
        is_listed = self.label.place is LabelPlace.LINE and self.label.colon
        same_list = between.strip("\t ") == "\n" or "•" in between
        is_after_semicolon = between == "\n" and self.text[position - 1] == ";"
        if (is_listed and same_list) or is_after_semicolon:
            label = own_label(self.text, word, LabelPlace.LINE)
            if label and label.identity not in self.seen:
                return position, label
        return None if between == "\n" and self._is_wrapped(position, word) else (position, None)

    def _is_wrapped(self, position: int, word: int) -> bool:
        """Whether the next line plainly goes on with this value."""
        line = self.text[word : word + MAX_VALUE].partition("\n")[0]
        is_open = _UNFINISHED.search(self.text, max(self.label.value_start, position - 5), position)
        may_run_on = self.label.kind in _OPEN_ENDED or self.text[position - 1] == "-"
        runs_on = may_run_on and line[:1].islower() and not self.label.text.islower()
        if not (is_open or runs_on or _CARRIES_ON.match(line)):
            return False
        # Still, it may be the next monster's name, or hold its first label.
        for label in labels_in(self.text, word, self._next_word(word + len(line)) + 1):
            if label.colon and label.place is LabelPlace.LINE and label.identity in self.seen:
                return False
            if label.kind in ARMOUR | TOUGHNESS | OFFENCE and can_open(self.text, label):
                return label.identity not in self.seen or not self._starts_again(label)
        return True
