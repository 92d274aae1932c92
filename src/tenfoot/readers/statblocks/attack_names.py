"""Names for attacks that are printed with one name, or none, but do different things.

A trait and its inputs belong to an attack's name. The referee also needs to see which attack is which, and pick one.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

from tenfoot.readers.abilities.passages import ORDINALS, name_at
from tenfoot.readers.statblocks.statblock import PrintedAttack


def told_apart(attacks: Sequence[PrintedAttack]) -> list[PrintedAttack]:
    named = _named_by_place(attacks)
    return [replace(each, name=_name_by_rider(each, named)) if each.name else each for each in named]


def without_ordinal(name: str) -> str:
    """An attack's name without the word that tells it apart."""
    first, _, rest = name.partition(" ")
    return rest if rest and first in ORDINALS else name


def _named_by_place(attacks: Sequence[PrintedAttack]) -> list[PrintedAttack]:
    """If the unnamed attacks differ, each is named for its place, as "second attack"."""
    if len({each.rider for each in attacks if not each.name}) < 2:
        return list(attacks)
    names = chain((f"{each} attack" for each in ORDINALS), repeat(None))
    return [replace(each, name=each.name or name) for each, name in zip(attacks, names, strict=False)]


def _name_by_rider(attack: PrintedAttack, attacks: Sequence[PrintedAttack]) -> str | None:
    """Its own name, or one such as "second bite" if an earlier bite has some other rider."""
    riders = [each.rider for each in attacks if each.name == attack.name]
    if not attack.rider or attack.rider == next(filter(None, riders)):
        return attack.name
    return name_at(riders.index(attack.rider), attack.name or "attack")
