"""Commands that put things down, take them up, put them out and name them."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import events
from tenfoot.engine.things import flames, handling
from tenfoot.engine.things.bare_lights import make_things_of, pick_to_part_with
from tenfoot.engine.things.picking import Picked, pick, read_typed, refuse_a_guess, stacks_called, told_apart
from tenfoot.engine.things.places import Carried, ThingPlace, Worn, before_the_party, on
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.fields import MAX_ITEMS
from tenfoot.things.thing import Thing
from tenfoot.words import listed, quoted, unknown

# Things as someone typed them.
TypedThings = Annotated[list[str], Field(min_length=1, max_length=MAX_ITEMS)]


def with_count(state: CampaignState, things: list[str], count: int | None) -> list[str]:
    """The things as typed, or else only `count` of each."""
    if count is None:
        return things
    stacks = [read_typed(state.world, typed) for typed in things]
    if short := next((each for each in stacks if each.is_counted and each.count < count), None):
        raise TenfootError(f"There {'is' if short.count == 1 else 'are'} only {short.count:,} of {short.name}.")
    # Words for one thing have no number, and some commands take those for the whole stack.
    parts = (each.changed(count=count) for each in stacks)
    return [e.words if read_typed(state.world, e.words).is_counted else f"1 × {e.words}" for e in parts]


class Parting(Command):
    """A command by which `who` parts with `things`, or with a `count` of each. With `worn`, they are those in use."""

    who: str
    things: TypedThings
    count: int | None = Field(default=None, ge=1)
    worn: bool = False

    def typed(self, state: CampaignState) -> list[str]:
        return with_count(state, told_apart(state.world, self._places(state), self.things), self.count)

    def picked(self, state: CampaignState, typed: str) -> list[Picked]:
        return pick_to_part_with(state.play, self._places(state), typed)

    def _places(self, state: CampaignState) -> Sequence[ThingPlace]:
        character = state.character(self.who)
        return [Worn(character)] if self.worn else on(character)


class Drop(Parting):
    """Puts down things that are carried or worn, such as "all torches". They then lie before the party."""

    do: Literal["drop"] = "drop"

    def apply(self, state: CampaignState) -> None:
        for typed in self.typed(state):
            handling.drop(state.play, state.character(self.who), self.picked(state, typed))


class Wield(Command):
    """Wields or wears a thing from the gear, or one that lies before the party. Missiles become those that are shot."""

    do: Literal["wield"] = "wield"
    who: str
    thing: str

    def apply(self, state: CampaignState) -> None:
        check_alive(character := state.character(self.who))
        places: list[ThingPlace] = [Carried(character), before_the_party(state.world), Worn(character)]
        picked = pick(state.world, places, self.thing, whole=True)
        refuse_a_guess(read_typed(state.world, self.thing), picked)
        if not (picked[0].thing.looks or handling.can_be_taken_up(state.game, picked[0].thing)):
            state.notices.append(f"The rules make nothing of wearing or wielding {picked[0].thing.name}.")
        handling.take_up(state.play, character, picked[0])


class Stow(Command):
    """Puts a thing that is worn or wielded in the gear."""

    do: Literal["stow"] = "stow"
    who: str
    thing: str

    def apply(self, state: CampaignState) -> None:
        character = state.character(self.who)
        for picked in pick(state.world, [Worn(character)], self.thing):
            handling.stow(state.play, character, picked.thing)


def _the_one(state: CampaignState, who: str | None, typed: str, what: str, is_fit: Callable[[Thing], object]) -> Picked:
    """The stack that is meant, among a character's things or else anywhere in the party or before it."""
    world, wanted = state.world, read_typed(state.world, typed)
    everywhere = [*(place for each in world.party for place in on(each)), before_the_party(world)]
    places = on(state.character(who)) if who else everywhere
    found = stacks_called(world, places, wanted, among=is_fit)
    if not found:
        raise unknown(what, typed, {each.label for at in places for each in at.things(world) if is_fit(each)})
    if len(labels := dict.fromkeys(each.thing.label for each in found)) > 1:
        raise TenfootError(f"{quoted(typed)} could be {listed(labels, 'or')}. Say which.")
    if len({each.place.by for each in found}) > 1 and all(each.place.by for each in found):
        raise TenfootError(f"More than one of the party has {found[0].thing.label}.", Advice.NAME_CHARACTER)
    return next((each for each in found if not each.place.by), found[0])


class Douse(Command):
    """Puts out a light, which keeps the time that it has left."""

    do: Literal["douse"] = "douse"
    thing: str
    who: str | None = None

    def apply(self, state: CampaignState) -> None:
        make_things_of(state.play, read_typed(state.world, self.thing))
        place, stack = _the_one(state, self.who, self.thing, "lit thing", lambda thing: thing.lit)
        thing = stack.changed(count=1)
        if place.by:
            state.play.tell(events.Handled, place.by, "puts out", (thing.changed(lit=False),), None)
        else:
            state.announce(f"The {thing.as_seen.name} is put out.")
        flames.put_out(state.play, place, thing)


class NameThing(Command):
    """Tells the players what an unnamed thing is. With `truly`, it turns out to be that."""

    do: Literal["name-thing"] = "name-thing"
    thing: str
    who: str | None = None
    truly: str | None = None

    def apply(self, state: CampaignState) -> None:
        place, stack = _the_one(state, self.who, self.thing, "unnamed thing", lambda thing: thing.looks or self.truly)
        truly = read_typed(state.world, self.truly) if self.truly else None
        if truly and truly.count > stack.count:
            raise TenfootError(f"There {'is' if stack.count == 1 else 'are'} only {stack.count:,} of {stack.name}.")
        handling.name(state.play, Picked(place, stack.changed(count=truly.count) if truly else stack), truly)
