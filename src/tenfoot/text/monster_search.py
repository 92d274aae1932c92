"""Which monsters a search finds."""

import re

from tenfoot.caching import cached_on_first_argument
from tenfoot.rulebook.game import Game
from tenfoot.words import key, singulars


def monsters_found(game: Game, search: str) -> list[str]:
    """The names of those that have it in their name, and then of those with a word in their text that starts so."""
    words, wanted = _words(game), singulars(key(search))
    by_name = [name for name in words if any(each in key(name) for each in wanted)]
    by_text = [name for name in words if any(f"-{each}" in words[name] for each in wanted)]
    return list(dict.fromkeys(by_name + by_text))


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
