"""What the rulebooks' [things] sections say, merged."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction

from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.frozen import frozen
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import Book, defaults
from tenfoot.things.lexicon import Coin, Lexicon
from tenfoot.words import choose, key, match


@frozen
class ThingSettings:
    """Each [things] section with its place, the default first. Later books add to lists, and replace the coins."""

    sections: Sequence[tuple[schema.Things, Place]]
    faults: Faults

    @classmethod
    def read(cls, books: Sequence[Book], faults: Faults) -> "ThingSettings":
        sections = ((book.contents.things, book.place / "things") for book in (defaults(), *books))
        return cls([(section, place) for section, place in sections if section], faults)

    @property
    def shoots(self) -> Mapping[str, str]:
        """The missile that each weapon needs."""
        return {weapon: missile for section, _ in self.sections for weapon, missile in section.shoots.items()}

    def lexicon(self, worn: Iterable[str]) -> Lexicon:
        """`worn` are the names of all the weapons and armours."""
        return Lexicon(
            coins=self._coins(),
            also_called=self._joined("also_called"),
            qualities=self._joined("qualities"),
            hidden=self._all("hidden"),
            magic=self._all("magic"),
            kinds=[*worn, *filter(None, self.shoots.values())],
            adjectives=self._all("adjectives"),
            weights={key(unit): size for section, _ in self.sections for unit, size in section.weights.items()},
        )

    def name_of(self, role: str, what: str, names: Collection[str]) -> str | None:
        """The one of `names` that plays a role, such as speed. A default that is not among them is no fault."""
        said = [Written(text, at / role) for each, at in self.sections if (text := getattr(each, role)) is not None]
        if not said or not said[-1].text:
            return None
        if said[-1].place.file == defaults().place.file:
            return match(said[-1].text, names)
        with self.faults.at(said[-1].place):
            return choose(what, said[-1].text, names)
        return None

    def _coins(self) -> list[Coin]:
        section, place = [each for each in self.sections if each[0].coins][-1]
        coins = [Coin(name, Fraction(str(each.worth)), each.also_called) for name, each in section.coins.items()]
        if not any(coin.worth == 1 for coin in coins):
            self.faults.add(place / "coins", "One of the coins must have worth = 1. All else is reckoned in it.")
        return coins

    def _all(self, part: str) -> list[str]:
        return [word.lower() for section, _ in self.sections for word in getattr(section, part)]

    def _joined(self, part: str) -> dict[str, list[str]]:
        joined: dict[str, list[str]] = {}
        for section, _ in self.sections:
            for name, words in getattr(section, part).items():
                joined.setdefault(name, []).extend(words)
        return joined
