"""How a rulebook turns a monster's printed numbers into the ones that its rules use."""

from collections.abc import Iterable

from tenfoot.formula.definitions import define, overlay
from tenfoot.formula.faults import Written
from tenfoot.formula.formula import Language
from tenfoot.formula.values import NUMBER, RECORD, YES_NO, Kind
from tenfoot.rulebook.books import Book
from tenfoot.words import choose

PRINTED_NUMBERS = ("ac_ascending", "ac_descending", "hp", "attack_bonus", "thac0", "initiative", "stealth", "morale")
_HIT_DICE = {"hit_dice": NUMBER, "hit_die": NUMBER, "hit_dice_bonus": NUMBER, "half_hit_die": YES_NO}
PRINTED = Kind(RECORD.name, members=dict.fromkeys(PRINTED_NUMBERS, NUMBER) | _HIT_DICE)


class Conversion:
    def __init__(self, books: Iterable[Book], language: Language) -> None:
        lets: dict[str, Written] = {}
        sections = [(book.place / "stat_block", book.contents.stat_block) for book in books]
        for place, section in sections:
            lets = overlay(lets, section.let, place / "let") if section else lets
        self.lets, _ = define(lets, language.knowing({"printed": PRINTED}), dice=False)
        self.kinds = {name: each.kind for name, each in self.lets.items()} | {"printed": PRINTED}
        self.shows = list(self.lets)
        for place, section in sections:
            if section and section.shows:
                with language.faults.at(place / "shows"):
                    self.shows = [choose("value", name, self.lets) for name in section.shows]
