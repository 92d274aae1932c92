"""How a rulebook turns a monster's printed numbers into the ones that its rules use."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from tenfoot.formula.definitions import define, overlay
from tenfoot.formula.faults import Written
from tenfoot.formula.formula import Language
from tenfoot.formula.values import NUMBER, RECORD, YES_NO, Kind
from tenfoot.rulebook.books import Book
from tenfoot.words import choose

PRINTED_NUMBERS = ("ac_ascending", "ac_descending", "hp", "attack_bonus", "thac0", "initiative", "stealth", "morale")
_HIT_DICE = {"hit_dice": NUMBER, "hit_die": NUMBER, "hit_dice_bonus": NUMBER, "half_hit_die": YES_NO}
PRINTED = Kind(RECORD.name, members=dict.fromkeys(PRINTED_NUMBERS, NUMBER) | _HIT_DICE)
# Each pair says one thing in two ways.
_TWINS = [("ac_ascending", "ac_descending"), ("attack_bonus", "thac0")]


def outdated_by(changed: Collection[str]) -> list[str]:
    """The printed numbers that would overrule these, were they left as they are."""
    return [each for pair in _TWINS for each in pair if each not in changed and not set(pair).isdisjoint(changed)]


def chance_at_most(score: int, sides: int) -> Fraction:
    """The chance that two dice come to no more than this."""
    faces = range(1, sides + 1)
    return Fraction(sum(one + other <= score for one in faces for other in faces), sides**2)


def morale_for(chance: Fraction) -> int:
    """A printed morale is a score on 2d6. This is the one whose chance of holding is nearest."""
    return min(range(2, 13), key=lambda score: abs(chance_at_most(score, 6) - chance))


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
