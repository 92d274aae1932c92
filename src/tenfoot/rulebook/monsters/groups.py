"""Monsters as a referee calls for them: "3 goblins", "1d4 wolves hp=9"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any

from tenfoot.caching import cached_on_first_argument
from tenfoot.dice.notation import Notation
from tenfoot.dice.sources import Highest
from tenfoot.errors import TenfootError
from tenfoot.formula.values import YES_NO, Value
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.rulebook.monsters.monster import Monster, listed_hit_points
from tenfoot.rulebook.monsters.printed import PRINTED_NUMBERS
from tenfoot.rulebook.monsters.room_ties import HOME
from tenfoot.rulebook.profiles import Profile
from tenfoot.words import match, one_or_more, pairs, quoted, unknown

MAX_CREATURES = 1000

_MOST_WORDS = 10
_PRINTED = [name for name in (*PRINTED_NUMBERS, "hit_dice", "damage") if name != "hp"]
_WOUNDED = re.compile(r"([1-9][0-9]{0,5})/([1-9][0-9]{0,5})")
_COUNT = re.compile(r"([0-9]*d[0-9]\S*|-?[0-9]\S*?|an?|one)(?:\s*[x×])?\s+(.*)", re.IGNORECASE)


@frozen_unique
class Group:
    """A number of monsters of one kind.

    `given` holds the name=value pairs typed after the name, which are sorted into `inputs`, `numbers` and `hp`.
    After hp=2/5,4/4 it has the `wounded`: the hit points that each has left, and the most that it can have.
    After again=yes they are met `again`, and are not new ones of their kind.
    """

    monster: Monster
    count: Notation
    given: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, Value] = field(default_factory=dict)
    numbers: dict[str, Value] = field(default_factory=dict)
    hp: int | None = None
    wounded: Sequence[tuple[int, int]] = ()
    again: bool = False

    @staticmethod
    def wanted(typed: Sequence[str]) -> list[str]:
        """The typed groups, without those whose count is 0. If every count is 0, all are kept."""
        return [each for each in typed if not re.match(r"\s*0+\s", each)] or list(typed)

    @classmethod
    def read(cls, typed: str, bestiary: Bestiary) -> "Group":
        count, name, given = _parts(typed, bestiary)
        return cls.of(name, pairs(given), bestiary, count)

    @classmethod
    def of(cls, name: str, given: Mapping[str, Any], bestiary: Bestiary, count: str = "1") -> "Group":
        how_many = Notation.read(count)
        if not 1 <= Highest().total(how_many.tree) <= MAX_CREATURES or how_many.at_most is not None:
            raise TenfootError(f"A fight can have from 1 to {MAX_CREATURES:,} of a monster, not {quoted(count)}.")
        monster, lets, sheets = bestiary.find(name), bestiary.rules.conversion.lets, bestiary.rules.sheets
        inputs, printed, numbers, hp = {}, {}, {}, None
        wounded, again = [], False
        for word, value in given.items():
            if word == HOME:
                continue
            if known := match(word, monster.inputs):
                inputs[known] = monster.inputs[known].read(value)
            elif match(word, ["HD"]) and monster.section.sizes:
                printed["hit_dice"] = value
            elif match(word, ["hp"]) and "/" in str(value):
                wounded = _wounded(str(value))
            elif match(word, ["hp"]) and listed_hit_points(str(value)):
                printed["hp"] = value
            elif match(word, ["hp"]):
                hp = int(str(Field.number("hp", least=1).read(value)))
            elif known := match(word, _PRINTED):
                printed[known] = value
            elif known := match(word, lets):
                numbers[known] = Field.of_kind(known, lets[known].kind).read(value)
            elif known := match(word, sheets.kinds):
                numbers[known] = (sheets.fields.get(known) or Field.of_kind(known, sheets.kinds[known])).read(value)
            elif match(word, ["again"]):
                again = bool(Field.of_kind("again", YES_NO).read(value))
            else:
                raise unknown(
                    f"number of {monster.name}", word, dict.fromkeys([*monster.inputs, "hp", *lets, *_PRINTED])
                )
        usual = {name: each.default for name, each in monster.inputs.items() if each.default is not None}
        usual = {name: value for name, value in usual.items() if name not in monster.rolls}
        return cls(bestiary.find(name, printed), how_many, dict(given), usual | inputs, numbers, hp, wounded, again)

    def __str__(self) -> str:
        count = "" if self.count.text == "1" else f"{self.count.text} × "
        return " ".join([count + self.monster.name, *self._particulars])

    @property
    def in_words(self) -> str:
        """Such as "6 Orcs hp=4"."""
        return " ".join([one_or_more(self.count.text, self.monster.name), *self._particulars])

    @property
    def _particulars(self) -> list[str]:
        return [f"{name}={value}" for name, value in self.given.items() if name != HOME]

    @property
    def home(self) -> str | None:
        return self.given.get(HOME)

    @property
    def named_inputs(self) -> list[str]:
        return [name for name in self.monster.inputs if match(name, self.given)]

    @property
    def unsettled(self) -> list[str]:
        """The inputs that will be rolled for each creature."""
        return [name for name in self.monster.rolls if name not in self.inputs]

    @property
    def supplied(self) -> dict[str, Any]:
        """The numbers that the referee supplied, which hold for others of its kind too."""
        own = [*self.monster.inputs, *["hp"] * bool(self.wounded)]
        return {name: value for name, value in self.given.items() if not match(name, own)}

    def profile(self, counts: Mapping[str, Value] = {}) -> Profile:
        return self.monster.profile({**self.inputs, **counts}, self.numbers) if counts else self._usual_profile

    @cached_property
    def _usual_profile(self) -> Profile:
        return self.monster.profile(self.inputs, self.numbers)

    def typical_profile(self) -> Profile:
        """The numbers of one of them, before anything is rolled for it."""
        return self.profile({name: next(iter(self.monster.inputs[name].every_value), 1) for name in self.unsettled})


def _wounded(typed: str) -> list[tuple[int, int]]:
    found = [_WOUNDED.fullmatch(each) for each in typed.split(",")]
    if not all(each and int(each[1]) <= int(each[2]) for each in found):
        raise TenfootError(f"Write hit points that are left as in hp=2/5,4/4, not {quoted(typed)}.")
    return [(int(each[1]), int(each[2])) for each in found if each]


def _parts(typed: str, bestiary: Bestiary) -> tuple[str, str, list[str]]:
    words = re.sub(r"\s*=\s*", "=", " ".join(typed.split())).split()
    name, count = " ".join(word for word in words if "=" not in word), "1"
    if not bestiary.named(name) and (counted := _COUNT.fullmatch(name)):
        count, name = counted[1] if re.search("[0-9]", counted[1]) else "1", counted[2]
    return count, name, [word for word in words if "=" in word]


def regrouped(words: Sequence[str], bestiary: Bestiary, others: Sequence[str] = ()) -> list[str]:
    """Joins command-line words into groups: ["3", "giant", "rats"] becomes ["3 giant rats"].

    `others` are names, other than those of monsters, that may appear among the words.
    """
    if any(" " in word for word in words):
        return list(words)
    groups, start = [], 0
    while start < len(words):
        runs = (" ".join(words[start:end]) for end in range(min(len(words), start + _MOST_WORDS), start, -1))
        runs = (run.rstrip(",") for run in runs)
        named = (run for run in runs if match(run, others) or bestiary.named(_parts(run, bestiary)[1]))
        groups.append(next(named, " ".join(words[start:])))
        start += groups[-1].count(" ") + 1
    return groups


@cached_on_first_argument
def kept_group(bestiary: Bestiary, name: str, *given: tuple[str, Any]) -> Group:
    """A cached `Group.of`, for a group that is built many times, such as a summons in a forecast."""
    return Group.of(name, dict(given), bestiary)
