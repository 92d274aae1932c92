"""The places that a thing can be in, and the only functions that put it in one or take it out."""

from collections.abc import Iterator, Sequence

from tenfoot.engine.changes import amend
from tenfoot.engine.play import Play
from tenfoot.engine.things.clinging import refuse_if_bound
from tenfoot.engine.world import Creature, World
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.sheets import Sheet, Sheets
from tenfoot.things.stacks import Things, exchanged, minus, plus, words_of
from tenfoot.things.thing import Thing

MAX_LYING = 2000


@frozen
class Carried:
    """A character's gear."""

    by: Creature

    def things(self, world: World) -> Things:
        return world.game.rules.sheets.wardrobe.carried(self.by.sheet)


@frozen
class Worn:
    """What a character wears and wields."""

    by: Creature

    def things(self, world: World) -> Things:
        return world.game.rules.sheets.wardrobe.worn(self.by.sheet) if self.by.sheet else ()


@frozen
class Pile:
    """Any place that is not on a character. The world keeps what is in it by its `name`."""

    name: str
    by = None

    def things(self, world: World) -> Things:
        return world.piles.get(self.name, ())


ThingPlace = Carried | Worn | Pile


def before_the_party(world: World) -> Pile:
    return Pile(world.here)


def on(character: Creature) -> list[ThingPlace]:
    return [Carried(character), Worn(character)]


def everywhere(world: World) -> Iterator[ThingPlace]:
    for character in world.characters:
        yield from on(character)
    yield from map(Pile, list(world.piles))


def move(play: Play, things: Sequence[Thing], source: ThingPlace, target: ThingPlace, *, quietly: bool = False) -> None:
    """Moves things that were picked from `source`. Unless `quietly`, the referee is told how each sheet changes."""
    for thing in things:
        refuse_if_it_clings(source, thing)
    arriving = things if source.by is target.by else [each.changed(chosen=False) for each in things]
    left = minus(source.things(play.world), things)
    _store(play, {source: left, target: _with(target, play.world, arriving)}, quietly=quietly)


def refuse_if_it_clings(place: ThingPlace, thing: Thing) -> None:
    if isinstance(place, Worn):
        refuse_if_bound(place.by, thing)


def make(play: Play, things: Sequence[Thing], place: ThingPlace, *, quietly: bool = False) -> None:
    """Brings things into the world."""
    _store(play, {place: _with(place, play.world, things)}, quietly=quietly)


def consume(play: Play, things: Sequence[Thing], place: ThingPlace, *, quietly: bool = False) -> None:
    """Takes things that were picked from `place` out of the world."""
    _store(play, {place: minus(place.things(play.world), things)}, quietly=quietly)


def alter(play: Play, thing: Thing, into: Thing, place: ThingPlace) -> None:
    """Changes the details of a thing where it is, as when it is lit or named."""
    _store(play, {place: exchanged(place.things(play.world), thing, into)}, quietly=True)


def _with(place: ThingPlace, world: World, things: Sequence[Thing]) -> Things:
    return (*place.things(world), *things) if isinstance(place, Worn) else plus(place.things(world), things)


def _store(play: Play, contents: dict[ThingPlace, Things], *, quietly: bool) -> None:
    """Each sheet is written once, so that no rule sees a thing half way between two places on it."""
    for place, things in contents.items():
        if isinstance(place, Pile):
            if len(things) > MAX_LYING:
                raise TenfootError(f"At most {MAX_LYING:,} different things can lie in one place.")
            piles = {**play.world.piles, place.name: things}
            play.world.piles = {name: held for name, held in piles.items() if held}
    for character in dict.fromkeys(place.by for place in contents if place.by):
        carried, worn = contents.get(Carried(character)), contents.get(Worn(character))
        gear = None if carried is None else words_of(carried)
        amend(play, character, (_holding, gear, worn), quietly=quietly)


def _holding(sheets: Sheets, sheet: Sheet, gear: tuple[str, ...] | None, worn: Things | None) -> Sheet:
    if worn is not None:
        sheet = sheets.wardrobe.wearing(sheet, worn)
    return sheet if gear is None else sheets.changed(sheet, {sheets.wardrobe.gear: gear})
