"""Reads a check's address: `BOOK:CHECK`, or with choices of its own, `BOOK:CHECK@setting=value`."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import bundled, bundled_names, shelf, split_names
from tenfoot.words import key, listed, match, nearest, pairs, quoted, unknown

if TYPE_CHECKING:
    from tenfoot.engine.comparison import Contender
    from tenfoot.engine.odds import Chances

EDGES = ("advantage", "disadvantage")


@frozen
class Address:
    """A check as a user names it. `own` has the words after the @: settings, inputs, advantage or disadvantage."""

    book: str | None
    check: str
    own: tuple[str, ...] = ()

    @classmethod
    def read(cls, text: str) -> "Address":
        book, _, rest = text.rpartition(":")
        check, *own = re.split("[@,]", rest) if "@" in rest else [rest]
        return cls(book or None, check, tuple(word.strip() for word in own if word.strip()))

    def books(self) -> str:
        if self.book is None:
            every = {
                f"{book}:{name}": name
                for book in shelf()["books"]
                for part in [book, *bundled(book).contents.parts]
                for name, each in bundled(part).contents.check.items()
                if not each.template
            }
            close = nearest(self.check, every.values())[:1]
            meant = [
                address
                for address, name in every.items()
                if name in close or key(self.check) == address.partition(":")[0]
            ]
            example = listed(meant or ["BOOK:CHECK"], "or")
            raise TenfootError(f"Outside a campaign, name {quoted(self.check)} with its rulebook, as in {example}.")
        return self.book


def _short(books: str) -> str:
    return ",".join(match(each, bundled_names()) or Path(each).stem for each in split_names(books))


def is_input(word: str) -> bool:
    """Whether a word of a command is name=value, rather than a check."""
    return "=" in word and not re.search("[@:]", word.partition("=")[0])


def own_choices(rules: Rules, name: str, words: Sequence[str], situation: Situation) -> tuple[Rules, Check, Situation]:
    """Sorts words into settings, inputs and advantage, and applies each."""
    check = rules.check(name)
    given = pairs(word for word in words if not match(word, EDGES))
    for word in given:
        if not match(word, [*check.inputs, *rules.settings]):
            raise unknown(f"input or setting of {check.name}", word, [*check.inputs, *rules.settings])
    settings = {word: given.pop(word) for word in list(given) if not match(word, check.inputs)}
    rules = rules.with_settings(settings)
    check = rules.check(name)
    return rules, check, situation.leaning(*(bool(match(edge, words)) for edge in EDGES)).giving(check.read(given))


def contenders(
    named: Sequence[tuple[Address, Rules, Situation]],
    settings: Mapping[str, object],
    times: int | None = None,
    *,
    remembered: bool = False,
) -> list["Contender"]:
    """The addressed checks, ready to compare.

    Each gets the `settings` that its rules know. `times` is the number of tries in a row.
    """
    from tenfoot.engine.comparison import Contender

    known = [name for _, rules, _ in named for name in rules.settings]
    for name in settings:
        if not match(name, known):
            raise unknown("setting", name, dict.fromkeys(known))
    found = []
    for address, rules, situation in named:
        shared = {name: value for name, value in settings.items() if match(name, rules.settings)}
        rules, check, situation = own_choices(rules.with_settings(shared), address.check, address.own, situation)
        check.refuse_needless(situation)
        name = f"{_short(address.book)}:{check.name}" if address.book else check.name
        repeat = None if times is None else _repeating(rules, situation, times, remembered)
        found.append(Contender(" ".join([name, *address.own]), check, situation, times, repeat))
    return found


def _repeating(rules: Rules, situation: Situation, times: int, remembered: bool) -> Callable[..., "Chances"]:
    from tenfoot.engine.repeated_odds import repeated_odds
    from tenfoot.engine.world import World
    from tenfoot.rulebook.game import Game

    game = Game(rules, situation.world.game.imported if isinstance(situation.world, World) else {})
    return partial(repeated_odds, game=game, times=times, remembered=remembered)
