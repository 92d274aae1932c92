"""The rule in a request's link. Every request carries the link, so nothing is stored until the rule is adopted."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from pydantic import BaseModel

from tenfoot.authoring.sharing.links import SharedRule, read_link
from tenfoot.authoring.sharing.trials import Trial
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game

_LINES_SHOWN = 4


class Linked(BaseModel):
    link: str

    def trial(self) -> Trial:
        rule = read_link(self.link)
        with blaming_the_rule():
            return _trial(rule)


def game_with_rule(link: str, game: str | None) -> Game:
    """The game for a new campaign, proofread as adopting would. By default it is the one that the link names."""
    rule = read_link(link)
    trial = _trial(rule.model_copy(update={"game": game or rule.game}))
    trial.proofread()
    return trial.game


@lru_cache(maxsize=2)
def _trial(rule: SharedRule) -> Trial:
    return Trial(rule)


@contextmanager
def blaming_the_rule() -> Iterator[None]:
    """Words a rulebook's faults for a visitor, who did not write it."""
    try:
        yield
    except TenfootError as error:
        opening = "The rule in this link cannot be played as it is written. Tell whoever shared it:"
        raise TenfootError(f"{opening}\n{first_faults(error)}") from None


def first_faults(error: TenfootError) -> str:
    lines = str(error).splitlines()
    return "\n".join([*lines[:_LINES_SHOWN], *(["And more."] if lines[_LINES_SHOWN:] else [])])
