"""Finds the things that someone's words mean, among those in some places."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tenfoot.engine.things.places import ThingPlace, Worn
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.things.stacks import counts, first, matching
from tenfoot.things.thing import Thing
from tenfoot.words import key, listed, match, quoted, tidy_name, unknown

MAX_WORDS = 300
_ALL = re.compile(r"all (?:of )?(?:the )?(.+)", re.IGNORECASE)


class Picked(NamedTuple):
    place: ThingPlace
    thing: Thing


def read_typed(world: World, typed: str) -> Thing:
    words = " ".join(typed.split())
    if len(words) > MAX_WORDS:
        raise TenfootError(f"A thing can have at most {MAX_WORDS} characters.")
    tidy_name(words[:100], "A thing's name")
    return world.game.rules.sheets.wardrobe.read(words)


def stacks_called(
    world: World, places: Sequence[ThingPlace], wanted: Thing, *, among: Callable[[Thing], object] = bool
) -> list[Picked]:
    """Every stack that a person could mean, the likeliest first. "weapon" is whatever is in that field."""
    held = {place: list(filter(among, place.things(world))) for place in places}
    for loosely in (False, True):
        found = [Picked(at, each) for at, things in held.items() for each in matching(things, wanted, loosely=loosely)]
        if found := found or [
            each for at in places for each in in_the_field(world, at, wanted.words) if among(each.thing)
        ]:
            return found
    return []


def told_apart(world: World, places: Sequence[ThingPlace], typed: Iterable[str]) -> list[str]:
    """The things as typed, with "wand potion" as two, if nothing is called that and each word names a thing."""
    there = [each for at in places for each in at.things(world)]
    sorts = {each.lexicon.likeness(sort) for each in there for sort in (each.kind, each.sort) if sort}

    def is_a_whole_name(word: str) -> bool:
        """A coin is not, as "silver dagger" must never mean a silver piece and a dagger."""
        wanted = read_typed(world, word)
        is_in_a_field = any(in_the_field(world, at, word) for at in places)
        return not wanted.is_coin and bool(wanted.likeness in sorts or is_in_a_field or matching(there, wanted))

    def parts(words: str) -> list[str]:
        is_several = " " in words.strip() and not stacks_called(world, places, read_typed(world, words))
        return words.split() if is_several and all(key(e) and is_a_whole_name(e) for e in words.split()) else [words]

    return [part for words in typed for part in parts(words)]


def in_the_field(world: World, place: ThingPlace, name: str) -> list[Picked]:
    held = world.game.rules.sheets.wardrobe.in_slots(place.by.sheet) if isinstance(place, Worn) else {}
    return [Picked(place, held[field])] if (field := match(name, held)) else []


def pick(world: World, places: Sequence[ThingPlace], typed: str, *, whole: bool = False) -> list[Picked]:
    """The things that were typed, such as "2 torches" or "all arrows". Raises if there are too few.

    With no number it is one of them, or with `whole` all.
    """
    everything = _ALL.fullmatch(typed.strip())
    wanted = read_typed(world, everything[1] if everything else typed)
    found, owner = stacks_called(world, places, wanted), places[0].by
    if not found:
        there = counts(each for at in places for each in at.things(world))
        raise unknown(f"thing of {owner.name}'s" if owner else "thing here", _as_asked_for(wanted, there), there)
    if everything or (whole and not wanted.is_counted):
        return found
    if not wanted.count:
        raise TenfootError(f"Name at least one {wanted.name}.")
    refuse_a_guess(wanted, found)
    if wanted.count > (have := sum(each.thing.count for each in found)):
        holder = f"{owner.name} has" if owner else f"There {'is' if have == 1 else 'are'}"
        raise TenfootError(f"{holder} only {have:,} of {wanted.name}.")
    return up_to(wanted.count, found)


def _as_asked_for(wanted: Thing, there: Iterable[str]) -> str:
    """Its name, unless there is a thing of that name, which then lacks only some detail, such as being lit."""
    return wanted.words if match(wanted.name, there) else wanted.name


def refuse_a_guess(wanted: Thing, found: Sequence[Picked]) -> None:
    """Raises if the words are a part of the names of different things. Those that look alike are taken in order."""
    labels = dict.fromkeys(each.thing.label for each in found)
    if len(labels) > 1 and not matching((each.thing for each in found), wanted):
        raise TenfootError(f"{quoted(wanted.name)} could be {listed(labels, 'or')}. Say which.")


def up_to(count: int, found: Sequence[Picked]) -> list[Picked]:
    things = first((each.thing for each in found), count)
    return [Picked(each.place, thing) for each, thing in zip(found, things, strict=False)]
