"""Commands for the party's mounts and pack animals."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal

from pydantic import Field

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.wounds import HitPointChange, check_alive
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import animals
from tenfoot.engine.things import money
from tenfoot.engine.things.bare_lights import pick_to_part_with
from tenfoot.engine.things.picking import Picked, read_typed
from tenfoot.engine.things.places import Carried, ThingPlace, before_the_party, move, on
from tenfoot.engine.world import Animal, Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.values import scope_of
from tenfoot.rulebook.fields import MAX_ITEMS
from tenfoot.text.tellings import Telling
from tenfoot.text.things import as_seen, in_words
from tenfoot.things.lists import split_entries
from tenfoot.things.thing import Thing
from tenfoot.words import capital, find, key, spoken, tidy_name

MAX_ANIMALS = 100


def animal_called(state: CampaignState, name: str) -> Animal:
    if not state.world.animals:
        raise TenfootError("The party has no animals.")
    return find("animal", name, {each.name: each for each in state.world.animals.values()})


def _put(state: CampaignState, animal: Animal) -> None:
    world = state.play.world
    world.animals = {**world.animals, key(animal.name): animal}


def acquire(state: CampaignState, kind: str, name: str | None = None) -> Animal:
    """A new animal joins the party. By default it is named for its kind, as Mule and then Mule 2."""
    world = state.world
    if len(world.animals) >= MAX_ANIMALS:
        raise TenfootError(f"A party can have at most {MAX_ANIMALS} animals.")
    taken = {*world.animals, *(key(each.name) for each in world.characters)}
    usual = (capital(kind) + f" {number}" * (number > 1) for number in count(1))
    name = tidy_name(name) if name else next(each for each in usual if key(each) not in taken)
    if key(name) in taken:
        raise TenfootError(f"The party already has someone called {name}.")
    state.play.rolling("{}'s hit points", name)
    hp = max(1, state.game.animals.hp.run(scope_of({"animal": kind}, state.dice)))
    _put(state, animal := Animal(name, kind, hp, hp))
    state.announce(f"{name}{f', the {kind},' * (not key(name).startswith(key(kind)))} joins the party, with {hp} hp.")
    return animal


def kinds_in(state: CampaignState, typed: str) -> list[str]:
    """The kind of each animal in words such as "2 mules". It is empty if they name something else."""
    wanted = read_typed(state.world, typed)
    kind = state.game.animals.kind_called(wanted.name) if state.game.has_animals else None
    return [kind] * min(wanted.count, MAX_ANIMALS + 1) if kind else []


def buy(state: CampaignState, buyer: Creature, kind: str, name: str | None = None, *, anyway: bool = False) -> int:
    """Buys one animal, and gives what was paid."""
    price, has = state.game.animals.price_of(kind), money.Funds.of(state.world, buyer).total
    purse = spoken(state.rules.sheets.roles.purse)
    if price > has and not anyway:
        raise TenfootError(f"{buyer.name} has {has:,} {purse}, and one {kind} costs {price:,}.", Advice.ANYWAY)
    money.pay(state.play, buyer, paid := min(price, has))
    state.announce(f"{buyer.name} buys one {kind}, for {paid:,} {purse}.", buyer)
    acquire(state, kind, name)
    return paid


def _say_if_slowed(state: CampaignState, animal: Animal, was: int) -> None:
    if (now := animals.pace_of(state.world, animal)) < was:
        state.announce(f"{animal.name} is slowed: {was:,} → {now:,}." if now else f"{animal.name} cannot move.")


def _shift(
    state: CampaignState, sources: Sequence[ThingPlace], typed: Sequence[str], target: ThingPlace
) -> list[Thing]:
    """Moves the things that are named, or else all that is in the first of the sources."""
    world, moved = state.play.world, []
    lexicon = state.lexicon
    entries = [each for words in typed for each in split_entries(words, lexicon) if each.strip()]
    everything = [Picked(sources[0], each) for each in sources[0].things(world)]
    # Each is picked only once the one before it has moved.
    for picked in (pick_to_part_with(state.play, sources, each) for each in entries) if typed else [everything]:
        for place, thing in picked:
            move(state.play, [thing], place, target, quietly=True)
            moved.append(thing)
    return moved


def _tell_of_things(state: CampaignState, sentence: tuple[str, str], things: Sequence[Thing]) -> None:
    before, after = sentence
    state.events.append(Telling(before + in_words(things) + after, before + as_seen(things) + after))


def _part_with(state: CampaignState, animal: Animal, how: str) -> None:
    world = state.play.world
    state.announce(f"{animal.name} {how}.")
    if load := _shift(state, [animals.pack_of(animal)], [], before_the_party(world)):
        _tell_of_things(state, ("Its load lies here: ", "."), load)
    if rider := animals.rider_of(world, animal):
        state.announce(f"{rider.name} is on foot.", rider)
    world.animals = {name: each for name, each in world.animals.items() if each is not animal}


class AddAnimal(Command):
    """An animal of this `kind` joins the party. If a character is named, they pay for it."""

    do: Literal["add-animal"] = "add-animal"
    kind: str
    name: str | None = None
    who: str | None = None
    anyway: bool = False

    def apply(self, state: CampaignState) -> None:
        kind = state.game.animals.find(self.kind)
        if self.who:
            check_alive(buyer := state.character(self.who))
            buy(state, buyer, kind, self.name, anyway=self.anyway)
        else:
            acquire(state, kind, self.name)


class LoadAnimal(Command):
    """Puts a character's things on an animal. With no character, they are what lies here: by default, all of it."""

    do: Literal["load-animal"] = "load-animal"
    animal: str
    things: list[str] = Field(default=[], max_length=MAX_ITEMS)
    who: str | None = None

    def apply(self, state: CampaignState) -> None:
        animal, world = animal_called(state, self.animal), state.world
        if self.who and not self.things:
            raise TenfootError(f"Name the things that {animal.name} is to carry.")
        sources = on(state.character(self.who)) if self.who else [before_the_party(world)]
        was = animals.pace_of(world, animal)
        if not (things := _shift(state, sources, self.things, animals.pack_of(animal))):
            raise TenfootError("Nothing lies here.")
        giver = f" from {sources[0].by.name}" if sources[0].by else ""
        _tell_of_things(state, (f"{animal.name} is loaded with ", f"{giver}."), things)
        _say_if_slowed(state, animal, was)


class UnloadAnimal(Command):
    """Takes things off an animal, by default all of them. A character gets them, or else they lie before the party."""

    do: Literal["unload-animal"] = "unload-animal"
    animal: str
    things: list[str] = Field(default=[], max_length=MAX_ITEMS)
    who: str | None = None

    def apply(self, state: CampaignState) -> None:
        animal = animal_called(state, self.animal)
        if taker := state.character(self.who) if self.who else None:
            check_alive(taker)
        target = Carried(taker) if taker else before_the_party(state.world)
        if not (things := _shift(state, [animals.pack_of(animal)], self.things, target)):
            raise TenfootError(f"{animal.name} carries nothing.")
        opening = f"{taker.name} takes " if taker else "The party unloads "
        _tell_of_things(state, (opening, f" from {animal.name}."), things)


class Ride(Command):
    """A character rides an animal, and goes at its pace on the road. With no character, its rider gets down."""

    do: Literal["ride"] = "ride"
    animal: str
    who: str | None = None

    def apply(self, state: CampaignState) -> None:
        animal, world = animal_called(state, self.animal), state.world
        old, new = animals.rider_of(world, animal), state.character(self.who) if self.who else None
        if old is new:
            raise TenfootError(f"{old.name} rides {animal.name} already." if old else f"Nobody rides {animal.name}.")
        if old:
            state.announce(f"{old.name} gets down from {animal.name}.", old)
        was = animals.pace_of(world, animal)
        if new:
            if new not in world.living:
                raise TenfootError(f"{new.name} is no longer with the party.")
            for other in [each for each in world.animals.values() if each.rider == new.id]:
                _put(state, replace(other, rider=None))
            state.announce(f"{new.name} rides {animal.name}.", new)
        _put(state, animal := replace(animal, rider=new.id if new else None))
        _say_if_slowed(state, animal, was)


class HurtAnimal(HitPointChange):
    """Deals damage to the animal named in `who`, or with `heal` gives hit points back. At 0 it dies."""

    do: Literal["hurt-animal"] = "hurt-animal"
    heal: bool = False

    def apply(self, state: CampaignState) -> None:
        animal = animal_called(state, self.who)
        amount = self.rolled(state, "healing" if self.heal else "damage")
        hp = min(animal.max_hp, animal.hp + amount) if self.heal else max(0, animal.hp - amount)
        change = f"regains {hp - animal.hp:,} hp" if self.heal else f"takes {amount:,} damage"
        state.announce(f"{animal.name} {change}: {hp} of {animal.max_hp} hp.")
        _put(state, animal := replace(animal, hp=hp))
        if not hp:
            _part_with(state, animal, "dies")


class RemoveAnimal(Command):
    """An animal leaves the party, as when it is sold or strays. Its load then lies before the party."""

    do: Literal["remove-animal"] = "remove-animal"
    animal: str

    def apply(self, state: CampaignState) -> None:
        _part_with(state, animal_called(state, self.animal), "leaves the party")
