"""A thing, or a stack of like things, and its words."""

from collections.abc import Hashable, Iterator
from dataclasses import field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from tenfoot.frozen import frozen
from tenfoot.things.lexicon import PLAIN, Lexicon, before_description, in_the_singular
from tenfoot.words import counted, key

MAX_COUNT = 999_999_999


@frozen
class Thing:
    """`count` things of one `name`, which is in the singular. The other details are those of each one.

    `against` has its bonus against some kinds of creature. `chosen` marks the missiles that their bearer shoots first.
    While it is unnamed, `looks` is all that players are told of it.
    """

    name: str
    count: int = 1
    worth: Fraction | None = None
    weight: int | None = None
    bonus: int = 0
    against: tuple[tuple[str, int], ...] = ()
    charges: int | None = None
    turns_left: int | None = None
    lit: bool = False
    chosen: bool = False
    looks: str = ""

    # The writer's own wording, where it is known: of the whole, of the name for one, and of the name for several.
    written: str = field(default="", compare=False)
    for_one: str = field(default="", compare=False)
    for_several: str = field(default="", compare=False)
    # Whether the writer gave a number: "torches" and "1 torch" ask for different amounts.
    is_counted: bool = field(default=False, compare=False)
    lexicon: Lexicon = field(default=PLAIN, compare=False, repr=False)

    def changed(self, **details: Any) -> "Thing":
        for name, value in details.items():
            if getattr(self, name) != value:
                return _changed(self, self.for_one, self.for_several, self.lexicon, *details.items())
        return self

    def renamed(self, words: str) -> "Thing":
        return replace(self, name=in_the_singular(words), written="", for_one=words, for_several="")

    def worded_like(self, other: "Thing") -> "Thing":
        """This thing, with whatever wording it lacks taken from a like one."""
        return replace(self, for_one=self.for_one or other.for_one, for_several=self.for_several or other.for_several)

    @cached_property
    def likeness(self) -> str:
        return self.lexicon.likeness(self.name)

    @cached_property
    def identity(self) -> Hashable:
        """All but its count and its wording. Things of one identity make one stack."""
        details = (self.worth, self.weight, self.bonus, self.against, self.charges, self.turns_left)
        return self.likeness, *details, self.lit, self.looks

    @cached_property
    def is_coin(self) -> bool:
        return any(coin.name == self.name for coin in self.lexicon.coins)

    @cached_property
    def qualities(self) -> frozenset[str]:
        """Such as silver. They are words of its name, before the noun or in a description that follows a comma."""
        words = before_description(self.name).split()[:-1] + self.name.replace(",", " ,").partition(",")[2].split()
        return frozenset(filter(None, map(self.lexicon.quality, words)))

    @cached_property
    def base(self) -> str:
        """Its name without qualities or a description after a comma: "arrow", of a silver arrow."""
        *before, noun = self.name.partition(",")[0].split() or [self.name]
        return " ".join([*(word for word in before if not self.lexicon.quality(word)), noun])

    @property
    def kind(self) -> str | None:
        """The weapon, armour or missile that it is, if any."""
        return self.lexicon.kind_of(self.name)

    @cached_property
    def sort(self) -> str:
        """The noun of its name: "wand", of a wand of cold."""
        return key((before_description(self.name).split() or [self.name])[-1])

    @property
    def is_enchanted(self) -> bool:
        """Whether its words alone show that there is more to it than can be seen."""
        is_of_something = self.sort in self.lexicon.magic and (
            " of " in self.name.lower() or self.lexicon.likeness(self.name) != self.sort
        )
        is_hidden = not self.qualities.isdisjoint(self.lexicon.hidden)
        return bool(self.bonus or self.against or is_hidden or self.charges is not None) or (
            is_of_something and self.worth is None
        )

    @property
    def value(self) -> Fraction:
        """What the whole stack is worth as treasure. A magic item is not counted, whatever it would fetch."""
        return Fraction(0) if self.worth is None or self.looks or self.is_enchanted else self.worth * self.count

    @property
    def usual_looks(self) -> str:
        """What it looks like if nobody says: "sword", or "potion"."""
        if kind := self.kind:
            seen = sorted(self.qualities.difference(self.lexicon.hidden, kind.split()))
            return " ".join([*seen, kind])
        return (before_description(self.for_one or self.name).split() or [self.name])[-1].lower()

    @cached_property
    def as_seen(self) -> "Thing":
        """What the players know of it."""
        if not self.looks:
            return self
        seen = Thing("", self.count, lit=self.lit, turns_left=self.turns_left, chosen=self.chosen, lexicon=self.lexicon)
        return seen.renamed(self.looks)

    @cached_property
    def label(self) -> str:
        """Its name with what tells it from others at a glance: "lit torch", or "sword +1"."""
        return self._around(self.name)

    @cached_property
    def words(self) -> str:
        """Words that read back to this thing."""
        return self.written or self.in_full

    @property
    def in_full(self) -> str:
        """Its words in the usual order, which show how the writer's were understood."""
        if self.is_coin:
            return f"{self.count:,} {self.name}"
        notes = ", ".join(self._notes())
        return self._counted() + (f" ({notes})" if notes else "")

    @property
    def with_article(self) -> str:
        """Such as "a potion", but "boots" and "2 torches"."""
        if self.count != 1 or self.for_one != self.name:
            return self.words
        return f"{'an' if self.words[0].lower() in 'aeiou' else 'a'} {self.words}"

    @property
    def seen_phrase(self) -> str:
        """What players are told that it is."""
        return self.as_seen.with_article if self.looks else self.words

    def _counted(self) -> str:
        one = self._around(self.for_one or self.name)
        if self.count == 1:
            # A name that starts with a number must not be read as a count.
            return f"1 × {one}" if one[:1].isdecimal() else one
        return f"{self.count:,} {self._around(self.for_several)}" if self.for_several else f"{self.count:,} × {one}"

    def _around(self, name: str) -> str:
        main = name.partition(",")[0].partition(" (")[0]
        bonus = f" {self.bonus:+}" if self.bonus else ""
        against = "".join(f", {amount:+} vs {kind}" for kind, amount in self.against)
        return f"{'lit ' * self.lit}{main}{bonus}{name[len(main) :]}{against}"

    def _notes(self) -> Iterator[str]:
        if self.worth is not None:
            yield worth_in_words(self.worth, self.lexicon) + " each" * (self.count != 1)
        if self.weight is not None:
            yield f"weighs {self.weight:,}"
        if self.charges is not None:
            yield counted(self.charges, "charge")
        if self.turns_left is not None:
            yield f"{counted(self.turns_left, 'turn')} left"
        if self.chosen:
            yield "chosen"
        if self.looks:
            yield "unnamed" if self.looks == self.usual_looks else f"looks like {self.looks}"

    def as_json(self) -> dict[str, Any]:
        worth = self.worth if self.worth is None else int(self.worth) if self.worth % 1 == 0 else float(self.worth)
        details = {name: getattr(self, name) for name in ("weight", "bonus", "charges", "turns_left", "lit", "chosen")}
        return (
            {"name": self.name, "count": self.count, "worth": worth, "words": self.words}
            | details
            | {
                "against": dict(self.against),
                "qualities": sorted(self.qualities),
                "looks": self.looks or None,
            }
        )


@lru_cache(maxsize=4096)
def _changed(thing: Thing, for_one: str, for_several: str, lexicon: Lexicon, *details: tuple[str, Any]) -> Thing:
    """Cached, as a forecast shoots the same arrows many times. The wording is part of the key."""
    return replace(thing, **dict(details), written="", is_counted=False)


def worth_in_words(worth: Fraction, lexicon: Lexicon) -> str:
    """Such as "1,200 gp" or "0.5 gp"."""
    return f"{Decimal(worth.numerator) / worth.denominator:,f} {lexicon.unit}"
