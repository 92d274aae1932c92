"""Reads a random table's column of numbers: its bands, the dice to roll, and any gaps or overlaps."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise, product
from math import inf

from tenfoot.dice.distribution import distribution
from tenfoot.dice.parser import parse
from tenfoot.dice.ranges import range_as_dice
from tenfoot.dice.tree import Node, Pool, only_dice
from tenfoot.errors import TenfootError
from tenfoot.formula.bands import Band, read_band
from tenfoot.frozen import frozen
from tenfoot.words import listed, quoted

NO_BAND = re.compile(r"[-–—.…]*|n/?a", re.I)

_ONE_DIE = r"\d{0,3}d(?:\d{1,6}|%)(?:(?:k[hl]?|d[hl])\d?)?"
_DICE = re.compile(rf"(?<![\w.]){_ONE_DIE}(?: ?[-+] ?(?:{_ONE_DIE}|\d{{1,3}}(?!\w)))*(?!\w)", re.I)
_PERCENTILE = re.compile(r"(?:roll )?(?:%|d ?00|1d00|percentile|% ?(?:roll|dice))", re.I)
_JOINED = re.compile(r" ?(?:[,&/]|\bor\b|\band\b) ?(?=\d)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_MOST_FAULTS = 5


@frozen
class TableDice:
    """The dice rolled on a table.

    `digits` holds the sides of dice that are read side by side, as in d66. `from_zero` reads the top face as 0.
    """

    text: str
    digits: tuple[int, ...] = ()
    from_zero: bool = False

    @property
    def formula(self) -> str:
        places = (f"d{sides}*{10**place}".removesuffix("*1") for place, sides in enumerate(reversed(self.digits)))
        return " + ".join(reversed(list(places))) or self.text

    @cached_property
    def tree(self) -> Node:
        # To the parser, 1d66 is two dice.
        plain = re.fullmatch(r"1d(\d+)", self.text)
        return Pool.of(1, int(plain[1])) if plain else parse(self.formula)

    @cached_property
    def ways(self) -> dict[int, int]:
        """How many ways each number comes up, from the lowest."""
        return dict(sorted((self.reads(total), ways) for total, ways in distribution(self.tree).weights))

    def reads(self, total: int) -> int:
        return 0 if self.from_zero and isinstance(self.tree, Pool) and total == self.tree.sides else total

    def modified(self, number: int, modifier: int) -> int:
        """Adds a modifier to a roll.

        On dice read as digits it steps through the possible numbers: on d66, 16 + 1 is 21.
        """
        if not (self.digits and modifier):
            return number + modifier
        numbers = _digit_numbers(self.digits)
        return numbers[min(max(numbers.index(number) + modifier, 0), len(numbers) - 1)]


@lru_cache(maxsize=16)
def _digit_numbers(digits: tuple[int, ...]) -> list[int]:
    return [int("".join(map(str, each))) for each in product(*(range(1, sides + 1) for sides in digits))]


@dataclass
class Numbering:
    """A parsed column of numbers. `bands` are sorted, and each is paired with the index of its row."""

    dice: TableDice
    bands: list[tuple[Band, int]]
    assumed: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def dice_named(text: str) -> str | None:
    """The dice that a heading names."""
    if _PERCENTILE.fullmatch(text.strip()):
        return "1d100"
    if found := _DICE.search(text):
        dice = re.sub(r"(?<!\d)d", "1d", re.sub(r"d(?:%|00\b)", "d100", found[0].lower().replace(" ", "")))
        with suppress(TenfootError):
            return dice if only_dice(parse(dice)) else None
    return None


def bands_in(label: str, after: float = 0) -> list[Band]:
    """The bands in a row's label, such as "3", "(3)", "96-00" or "1, 2". Empty if the label is not made of bands.

    `after` is where the row above ended, which decides whether 0 means zero or the die's top face.
    """
    if len(label) > 60 or not re.search(r"\d", label):
        return []
    plain, bands = _THOUSANDS.sub("", re.sub("[‐‑‒―~]", "-", label)).strip("#([.:)] "), []
    for part in _JOINED.split(plain):
        if (band := read_band(re.sub(r"\b0+\b", "0", part))) is None:
            return []
        # Zeros stand for the top of the die, where the numbers have led up to it.
        if (zeros := re.search(r"\b0+$", part)) and (band.low > 0 or after + 1 == 10 ** len(zeros[0])):
            band = Band(band.low or 10 ** len(zeros[0]), 10 ** len(zeros[0]))
        if band.low > band.high:
            return []
        bands.append(band)
        after = band.high
    return bands


def follows(before: float, number: float) -> bool:
    """Whether `number` comes straight after `before`, on ordinary dice or on dice read as digits (16, then 21)."""
    if number == before + 1 or not 11 < before < 1000:
        return number == before + 1
    last = before % 10
    return last in (4, 6, 8) and number in (before - last + 11, before - last * 11 + 111)


def read_numbering(heading: str, labels: list[str]) -> Numbering:
    """Parses a column from its heading and row labels, noting assumptions and faults. Unlabelled rows get no band."""
    bands, faults, after = [], [], 0.0
    for row, label in enumerate(labels):
        if found := bands_in(label, after):
            bands += [(band, row) for band in _merged(found)]
            after = found[-1].high
        elif not NO_BAND.fullmatch(label):
            faults.append(f"Row {row + 1} starts with {quoted(label)}, which is not a number or a band like 1-3.")
    if not bands:
        raise TenfootError(faults[0] if faults else "No row of this table has a number.")
    bands.sort()
    named = dice_named(heading)
    dice = _dice_for(named, [int(end) for band, _ in bands for end in band if abs(end) != inf])
    assumed = [] if named else [f"No dice are named, so it is rolled with {dice.text}, as its rows suggest."]
    assumed += ["Its rows start at 0, so the die's highest face counts as that."] if dice.from_zero else []
    for (under, first), (over, second) in pairwise(bands):
        if over.low <= under.high:
            faults.append(f"Row {first + 1} ({labels[first]}) and row {second + 1} ({labels[second]}) overlap.")
    if gaps := _gaps(dice, [band for band, _ in bands]):
        faults.append(f"Nothing covers {listed(gaps[:_MOST_FAULTS])} on {dice.text}.")
    lowest, highest = min(dice.ways), max(dice.ways)
    if beyond := [labels[row] for band, row in bands if band.high < lowest or band.low > highest]:
        which = listed(beyond) if len(beyond) < 4 else f"{len(beyond)} rows, from {beyond[0]} to {beyond[-1]},"
        assumed.append(f"On {dice.text}, {which} can be reached only with a modifier.")
    return Numbering(dice, bands, assumed, faults[:_MOST_FAULTS])


def _merged(bands: list[Band]) -> list[Band]:
    merged = bands[:1]
    for band in bands[1:]:
        merged[-1:] = [Band(merged[-1].low, band.high)] if band.low == merged[-1].high + 1 else [merged[-1], band]
    return merged


def digits_of(named: str | None, ends: list[int]) -> tuple[int, ...]:
    """The sides of each die, if rows with these `ends` are numbered as those of d66 are."""
    sides = (named or "").removeprefix("1d") or str(max(ends))
    if named and re.fullmatch(r"[23]d[468]", named):
        sides = named[-1] * int(named[0])
    if not re.fullmatch(r"[2-9]{2,3}" if named else r"[468]{2,3}", sides):
        return ()
    digits = tuple(map(int, sides))
    return digits if set(ends) <= set(_digit_numbers(digits)) and (named or min(ends) % 10 == 1) else ()


def _dice_for(named: str | None, ends: list[int]) -> TableDice:
    low, high = min(ends), max(ends)
    if digits := digits_of(named, ends):
        return TableDice(f"d{''.join(map(str, digits))}", digits)
    if low == 0 and high in (9, 99, 999) and named in (None, f"1d{high + 1}"):
        return TableDice(f"1d{high + 1}", from_zero=True)
    if named or low == high:
        return TableDice(named or f"1d{max(high, 1)}")
    if low <= 1:
        return TableDice(f"1d{high - low + 1}{f'{low - 1}' if low < 1 else ''}")
    return TableDice(range_as_dice(low, high))


def _gaps(dice: TableDice, bands: list[Band]) -> list[str]:
    """The numbers that no row covers, as text: those the dice can show, and those between two rows."""
    edges, reached = [], -inf
    for band in [*bands, Band(inf, inf)]:
        if band.low > reached + 1:
            edges.append((reached + 1, band.low - 1))
        reached = max(reached, band.high)
    numbers, gaps = list(dice.ways), []
    for low, high in edges:
        if dice.digits or inf in (-low, high):
            missed = [each for each in numbers if low <= each <= high]
        else:
            missed = [int(low), int(high)]
        gaps += [f"{missed[0]}" if missed[0] == missed[-1] else f"{missed[0]}-{missed[-1]}"] if missed else []
    return gaps
