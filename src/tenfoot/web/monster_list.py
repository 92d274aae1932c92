"""Searches the bestiary for the list of monsters."""

import re

from pydantic import AliasChoices, BaseModel, Field

from tenfoot.caching import cached_on_first_argument
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.text.monsters import Description, describe
from tenfoot.web.advice import with_advice
from tenfoot.words import key, singulars

SHOWN = 40


class Search(BaseModel):
    """The encounter form's search. Monsters already `picked` stay listed, whatever is searched for."""

    find: str = Field("", max_length=200)
    picked: list[str] = Field([], max_length=1000, validation_alias=AliasChoices("monsters", "creatures"))

    def found(self, game: Game) -> tuple[list[Description], int]:
        """The monsters to list, matches by name before matches in their text, and how many more match."""
        words, wanted = _words(game), singulars(key(self.find))
        names = [name for name in words if any(each in key(name) for each in wanted)]
        names += [name for name in words if any(f"-{each}" in words[name] for each in wanted)]
        names = list(dict.fromkeys(names))
        picked = {each.partition(" ")[2].strip() for each in self.picked}
        shown = names[:SHOWN] + [name for name in words if name in picked and name not in names[:SHOWN]]
        return [_described(game, name) for name in shown], len(set(names) - set(shown))


@cached_on_first_argument
def _words(game: Game) -> dict[str, str]:
    """Each monster's searchable text, by name: the campaign's own monsters first, then those of later books."""
    written = {name: dict(fields) for name, fields in game.imported.items()}
    for book in reversed(game.rules.books):
        written |= {name: e.written() for name, e in book.contents.monster.items() if name not in written}
    return {name: _text_in(fields) for name, fields in written.items() if name in game.bestiary.places}


def _text_in(written: object) -> str:
    """The words in a monster's values, each after a dash so that a search can match the start of a word."""
    if isinstance(written, dict):
        written = list(written.values())
    if isinstance(written, list):
        return "".join(map(_text_in, written))
    return "-" + key(re.sub(r"\W", " ", str(written)))


@cached_on_first_argument
def _described(game: Game, name: str) -> Description:
    try:
        return describe(game.bestiary, name)
    except TenfootError as error:
        return Description(name, "", "", "", {}, {}, {}, [with_advice(error)])
