"""Numbers in words, of any size that a hoard has: "a pair of", "forty-two", "two hundred and fifty"."""

import re

from tenfoot.readers.creatures.vocabulary import NUMBERS

_SMALL = {word: number for word, number in NUMBERS.items() if " " not in word and word not in ("a", "an")}
_PHRASES = "|".join(each for each in NUMBERS if " " in each)
_TENS = "|".join(word for word, number in _SMALL.items() if number >= 20)
_UNDER_100 = rf"(?:(?:{_TENS})[ -])?(?:{'|'.join(sorted(_SMALL, key=len, reverse=True))})\b"
_UNDER_1000 = rf"(?:(?:a|{_UNDER_100}) hundred\b(?: (?:and )?{_UNDER_100})?|{_UNDER_100})"
SPELLED = rf"(?:{_PHRASES}|(?:a|{_UNDER_1000}) thousand\b(?: (?:and )?{_UNDER_1000})?|{_UNDER_1000})"
_OPENING = re.compile(rf"{SPELLED}(?= )", re.I)


def with_count_in_figures(words: str) -> str:
    """The words, with any number that they open with in figures: "a pair of opals" is "2 opals"."""
    found = _OPENING.match(words)
    return f"{_value(found[0].lower())}{words[found.end() :]}" if found else words


def _value(spelled: str) -> int:
    if spelled in NUMBERS:
        return NUMBERS[spelled]
    for word, size in (("thousand", 1000), ("hundred", 100)):
        times, found, rest = spelled.partition(f" {word}")
        if found:
            return _value(times) * size + _value(rest)
    return sum(_SMALL.get(word, 0) for word in re.split("[ -]", spelled))
