"""Finds the monsters in a table's result, and rolls the dice that say how many there are."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from math import inf

from tenfoot.engine.table_rolls.monster_figures import Figure, set_figures_apart
from tenfoot.errors import TenfootError
from tenfoot.readers.creatures.mentions import AMOUNT, WORDS, mentions, monster_opening, usual_number
from tenfoot.readers.creatures.vocabulary import JOINERS, MEASURES
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.words import key, singular

_BEFORE_THEM = re.compile(rf"(?<![\w+×*/–-])({AMOUNT})(?: ?[x×])? (?=({WORDS}))")
_AFTER_THEM = re.compile(rf"(?<=[^\W\d]|\*)(?: \(({AMOUNT})\)|(?:,| [x×]) ?({AMOUNT})$)")
_LEADS_IN = re.compile(r"(?:^|[,;:.(&+] ?|\b(?:and|with|of|by|or|are|plus) )$", re.I)
_MEASURES = re.compile(rf"\b(?:{MEASURES})\b", re.I)
_CLAUSE = re.compile(rf" (?:{JOINERS})\b.*", re.I)
_PLURAL = re.compile(r"[^su'’]s\b|(?:men|folk|people|mice|geese|fish|deer|sheep|cattle|children)\b", re.I)
_HEADS_NUMBERS = re.compile(r"(?:no|num|numbers?|#|qty|quantity|count|how-many|na)(?:\.?-(?:app|enc)\w*)?|appearing")


@dataclass
class Appearing:
    """Monsters of one kind in a result. `given` are the row's figures for them, and `unused` any that do not fit."""

    count: str
    name: str
    given: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)

    @property
    def group(self) -> str:
        """As a referee would call for them: "2 Hydra HD=5"."""
        return " ".join([self.count, self.name, *self.given])

    def take(self, figure: Figure, bestiary: Bestiary) -> None:
        if figure.pair:
            with suppress(TenfootError):
                Group.read(" ".join([self.name, *self.given, figure.pair]), bestiary)
                self.given.append(figure.pair)
                return
        self.unused.append(figure.words)


def heads_numbers(column: str) -> bool:
    return _HEADS_NUMBERS.fullmatch(key(column)) is not None


def is_an_amount(cell: str) -> bool:
    return re.fullmatch(AMOUNT, cell) is not None and not _is_backwards(cell)


def _is_backwards(amount: str) -> bool:
    ends = re.fullmatch(r"(\d+)[-–](\d+)", amount)
    return ends is not None and int(ends[1]) >= int(ends[2])


def with_numbers_rolled(text: str, bestiary: Bestiary, roll: Callable[[str], int]) -> str:
    """Rolls "2d4 goblins" and "Goblin (2d4)", but not "1d6 damage" or "Sword (1d8)"."""
    counts = [found.span(1) for found in _BEFORE_THEM.finditer(text) if _counts_creatures(found, bestiary)]
    for found in _AFTER_THEM.finditer(text):
        before = re.split(r"[;:.()\d] ?| and ", text[max(0, found.start() - 100) : found.start()])[-1]
        before = before.rstrip("*")
        if bestiary.exactly(before) or bestiary.exactly(before.rpartition(", ")[2]):
            counts.append(found.span(1 if found[1] else 2))
    pieces, done = [], 0
    for start, end in sorted(counts):
        if start >= done and not _is_backwards(text[start:end]):
            number = max(0, roll(text[start:end]))
            words = _up_to_the_plural(text[end : end + 200]) if number == 1 else ""
            pieces += [text[done:start], str(number), singular(words)]
            done = end + len(words)
    return "".join([*pieces, text[done:]])


def _up_to_the_plural(text: str) -> str:
    """The words that follow a count, as far as the first plural: " green slimes". Empty if the clause has none."""
    found = re.match(r"(?: [^\W\d][\w'’-]*){1,6}", text)
    words = _CLAUSE.sub("", found[0]).split(" ") if found else []
    ends = (end for end, word in enumerate(words, 1) if singular(word) != word and not re.search("['’]", word))
    return " ".join(words[: next(ends, 0)])


def _counts_creatures(found: re.Match[str], bestiary: Bestiary) -> bool:
    if monster_opening(found[2], bestiary.exactly):
        return True
    things = _CLAUSE.sub("", f" {found[2]}")
    leads_in = _LEADS_IN.search(found.string[max(0, found.start() - 8) : found.start()])
    return bool(leads_in and _PLURAL.search(things) and not _MEASURES.search(things))


def monsters_in(text: str, bestiary: Bestiary, number: str = "") -> Iterator[Appearing]:
    """The monsters named in a result.

    A monster with no count gets the row's `number`, or else the number appearing from its stat block.
    """
    row = set_figures_apart(text.replace("*", ""))
    named = mentions(row.words, bestiary.exactly)
    for each, following in zip_longest(named, named[1:]):
        if not each.known:
            continue
        count = each.count or number or usual_number(bestiary.find(each.name).section.appearing)
        appearing = Appearing(count, each.name)
        next_start = following.start if following else inf
        for figure in row.figures:
            # Further on, "5 hp" may be about anything, but name=value is only ever for a monster.
            if each.start < figure.position <= (next_start if "=" in figure.words else each.end):
                appearing.take(figure, bestiary)
        if count.strip("0"):
            yield appearing


def unknown_monsters_in(text: str, bestiary: Bestiary) -> list[str]:
    """The creatures in a result that the rules have no numbers for."""
    return [each.name for each in mentions(text.replace("*", ""), bestiary.exactly) if not each.known]
