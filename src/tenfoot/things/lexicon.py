"""The words that a game has for its things: coins, other names, qualities and the sorts of magic item."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property, lru_cache

from tenfoot.frozen import frozen, frozen_unique
from tenfoot.words import key, singular

# Where a description begins to follow a name: "potion| of healing", "sword|, rusty", "rope| (silk)".
_DESCRIPTION = re.compile(r"\s+(?:of|with|for|in)\s|\s*[(,]", re.IGNORECASE)
_LAST_WORD = re.compile(r"[^\W\d]+$")


@frozen
class Coin:
    name: str
    worth: Fraction
    also_called: Sequence[str] = ()


@frozen_unique
class Lexicon:
    """What the rulebooks' [things] sections say of names.

    `qualities` are words that stand before a name, each with its synonyms, and the `hidden` ones cannot be seen.
    `magic` are sorts such as "potion". `kinds` are the weapons, armours and missiles, as "sword" is of "flaming sword".
    """

    coins: Sequence[Coin] = ()
    also_called: Mapping[str, Sequence[str]] = field(default_factory=dict)
    qualities: Mapping[str, Sequence[str]] = field(default_factory=dict)
    hidden: Sequence[str] = ()
    magic: Sequence[str] = ()
    kinds: Sequence[str] = ()
    adjectives: Sequence[str] = ()
    weights: Mapping[str, int] = field(default_factory=dict)

    def weight_of(self, unit: str) -> int | None:
        """What one of a unit such as "lbs." comes to, in the game's own measure of weight."""
        return self.weights.get(key(unit)) or self.weights.get(key(unit).removesuffix("s"))

    def coin(self, words: str) -> Coin | None:
        """The coin that "gp", "gold", "G.P." or "gold pieces" means."""
        bare = re.sub(r"-(?:piece|coin)s?$", "", key(words.replace(".", "")))
        return self._coins.get(bare) or self._coins.get(singular(bare))

    @cached_property
    def _coins(self) -> dict[str, Coin]:
        return {key(name): coin for coin in self.coins for name in (coin.name, *coin.also_called)}

    @cached_property
    def unit(self) -> str:
        """The name of the coin in which worth is reckoned."""
        return next((coin.name for coin in self.coins if coin.worth == 1), "")

    def likeness(self, name: str) -> str:
        """A key that is the same for every way to write a name: "Healing Potions" and "potion of healing"."""
        return _likeness(self, name)

    def quality(self, word: str) -> str | None:
        return self._qualities.get(key(word))

    @cached_property
    def _qualities(self) -> dict[str, str]:
        return {key(word): name for name, others in self.qualities.items() for word in (name, *others)}

    def kind_of(self, name: str) -> str | None:
        """The longest of `kinds` that a name ends with, before any description."""
        return _kind_of(self, name)

    @cached_property
    def kinds_by_likeness(self) -> dict[str, str]:
        return {self.likeness(kind): kind for kind in self.kinds}

    @cached_property
    def proper_names(self) -> dict[str, str]:
        return {_folded(other): _folded(name) for name, others in self.also_called.items() for other in others}


def before_description(name: str) -> str:
    return _DESCRIPTION.split(name, maxsplit=1)[0] or name


@lru_cache(maxsize=4096)
def in_the_singular(name: str) -> str:
    main = before_description(name)
    return _LAST_WORD.sub(lambda word: singular(word[0]), main) + name[len(main) :]


def _folded(name: str) -> str:
    first, _, second = key(in_the_singular(name)).partition("-of-")
    return (second + first).replace("-", "")


@lru_cache(maxsize=4096)
def _likeness(lexicon: Lexicon, name: str) -> str:
    first, _, rest = name.partition(" ")
    if (folded := _folded(name)) in lexicon.proper_names:
        return lexicon.proper_names[folded]
    if rest and (quality := lexicon.quality(first)):
        return key(quality) + _likeness(lexicon, rest)
    return folded


@lru_cache(maxsize=4096)
def _kind_of(lexicon: Lexicon, name: str) -> str | None:
    words, kinds = before_description(name).split(), lexicon.kinds_by_likeness
    endings = [name, *(" ".join(words[start:]) for start in range(len(words)))]
    return next((kinds[likeness] for likeness in map(lexicon.likeness, endings) if likeness in kinds), None)


# For lists whose entries have only a count and a name, such as spells.
PLAIN = Lexicon()
