"""The last step of reading, which reports whatever the text has and the reading lacks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass

from tenfoot.readers.statblocks.statblock import HitDice, StatBlock
from tenfoot.readers.statblocks.values import plain, unwrapped
from tenfoot.words import quoted

_DICE = re.compile(r"(?<![a-z\d])(?:1(?=d))?(\d*d\d+)")
_LABELLED = re.compile(r"(?m)^[• ]*([A-Z][\w/'’.&% -]{1,30}):[ \t]*(\S.*)$")


def unaccounted(source: str, read_as_fields: str, blocks: Sequence[StatBlock]) -> list[str]:
    """A message for each labelled line and dice expression in `source`, an entry's whole text, that the `blocks` lack.

    `read_as_fields` is the part of `source` that was parsed as statistics.
    """
    kept = plain(" ".join(text for block in blocks for text in _texts(block))).lower()
    dice = Counter(_DICE.findall(kept))
    lost = [each for each in dict.fromkeys(_DICE.findall(plain(unwrapped(source)).lower())) if not dice[each]]
    lines = [
        line
        for line in _LABELLED.finditer(source.replace(read_as_fields, "\n", 1))
        if plain(line[2]).lower()[:30].strip(" .-") not in kept
    ]
    return [
        *(f"Could not place the line {quoted(line[0])}." for line in lines),
        *(
            f"Could not place the {each if each[0] != 'd' else f'1{each}'}."
            for each in lost
            if not any(each in line[0] for line in lines)
        ),
    ]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, HitDice):
        yield f"{value.count}d{value.die}"
    elif is_dataclass(value):
        yield from (text for each in fields(value) for text in _texts(getattr(value, each.name)))
    elif isinstance(value, dict | list):
        yield from (text for each in (value.values() if isinstance(value, dict) else value) for text in _texts(each))
    elif value is not None:
        yield str(value)
