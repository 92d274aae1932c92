"""How a rulebook turns a monster's printed numbers into the ones that its rules use."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from tenfoot.formula.definitions import define, overlay, when_wanted
from tenfoot.formula.faults import Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import LIST, NUMBER, RECORD, TEXT, YES_NO, Kind, Run
from tenfoot.rulebook.monsters.morale_scale import MoraleScale
from tenfoot.rulebook.monsters.printed_saves import PrintedSaves
from tenfoot.rulebook.source.books import Book, defaults
from tenfoot.rulebook.source.deferred import Deferred
from tenfoot.words import choose, match

PRINTED_NUMBERS = (
    "ac_ascending",
    "ac_descending",
    "hp",
    "attack_bonus",
    "thac0",
    "initiative",
    "stealth",
    "morale",
    "xp",
)
_HIT_DICE = {"hit_dice": NUMBER, "hit_die": NUMBER, "hit_dice_bonus": NUMBER, "half_hit_die": YES_NO}
_HIT_DICE |= {"hp_is_average": YES_NO}
_MEMBERS = (
    dict.fromkeys([*PRINTED_NUMBERS, "abilities"], NUMBER) | _HIT_DICE | {"name": TEXT, "is": LIST, "treasure": LIST}
)
# Each pair says one thing in two ways.
_TWINS = [("ac_ascending", "ac_descending"), ("attack_bonus", "thac0")]


def outdated_by(changed: Collection[str]) -> list[str]:
    """The printed numbers that go stale when those in `changed` change, as thac0 does with attack_bonus."""
    return [each for pair in _TWINS for each in pair if each not in changed and not set(pair).isdisjoint(changed)]


def experience(labelled: Mapping[str, str]) -> int | None:
    """A monster's XP, read from its other labelled fields, such as "XP: 1,250" or "CL/XP: 5/240"."""
    for label, text in labelled.items():
        if re.search(r"(?i)\bx\.? ?p|^exp", label):
            found = re.search(r"\d[\d,]{0,9}", text.partition("/")[2] if "/" in label else text)
            return int(found[0].replace(",", "")) if found else None
    return None


def treasure_type(written: str | None, labelled: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """A monster's treasure letters, as {"treasure": letters}: R and S for "R + S (C in its lair)".

    They are read from the start of `written`, or else from a field with a label such as "TT".
    "V × 3" is V three times.
    """
    text = written or next((text for label, text in labelled.items() if re.match("(?i)tt$|treas", label)), "")
    letters = re.match(r"[A-Z]\b(?! (?!and )[a-z]{2})(?:(?: ?[+,&] ?| and )[A-Z]\b(?! in))*", text)
    if not letters:
        return {"treasure": ()}
    times = re.match(r" ?[×x] ?([1-9])\b", text[letters.end() :])
    return {"treasure": tuple(re.findall("[A-Z]", letters[0])) * int(times[1] if times else 1)}


class Conversion:
    """The rulebooks' [stat_block] sections. `printed` is the kind of the record that formulas read by that name."""

    def __init__(
        self, books: Sequence[Book], language: Language, on_sheets: Collection[str], *, sound: bool = False
    ) -> None:
        self.saves = PrintedSaves([defaults(), *books], language.faults)
        self.morale = MoraleScale.read([defaults(), *books], language.faults)
        self.printed = Kind(RECORD.name, members=_MEMBERS | self.saves.kinds)
        lets: dict[str, Written] = {}
        sections = [(book.place / "stat_block", book.contents.stat_block) for book in books]
        for place, section in sections:
            lets = overlay(lets, section.let, place / "let") if section else lets
        language = language.knowing({"printed": self.printed})
        self._lets = when_wanted(lambda language: define(lets, language, dice=False)[0], language, sound=sound)
        self.kinds = Deferred.by_name([*lets, "printed"], self._kind_of)
        self._on_sheets = on_sheets
        self._shows: list[str] = []
        for place, section in sections:
            if section and section.shows:
                with language.faults.at(place / "shows"):
                    self._shows = [choose("value", name, lets) for name in section.shows]

    def _kind_of(self, name: str) -> Kind:
        return self.printed if name == "printed" else self.lets[name].kind

    @property
    def lets(self) -> dict[str, Formula]:
        return self._lets()

    @property
    def shows(self) -> list[str]:
        return self._shows or list(self.lets)

    @cached_property
    def runs(self) -> dict[str, Run]:
        # Formulas know a name as a sheet spells it.
        spellings: dict[str, Run] = {match(name, self._on_sheets) or name: itemgetter(name) for name in self.lets}
        return spellings | {name: each.run for name, each in self.lets.items()}
