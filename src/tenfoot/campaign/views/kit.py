"""A character's things as a list to act on: each stack, with the commands that handle it."""

from dataclasses import replace
from typing import Any, NamedTuple

from tenfoot.engine.things import bare_lights
from tenfoot.engine.things.handling import can_be_taken_up, is_a_missile
from tenfoot.engine.things.places import Carried, Worn
from tenfoot.engine.world import Creature, World
from tenfoot.frozen import frozen
from tenfoot.rulebook.game import Game
from tenfoot.things.thing import Thing, worth_in_words
from tenfoot.words import counted, plural


@frozen
class Button:
    """Its label, and the command that it gives. One that `is_rare` is shown only when its row is opened."""

    label: str
    command: dict[str, Any]
    is_rare: bool = False


@frozen
class Stack:
    """A stack as it is shown. In a command, `words` pick it and `one` a single one. `notes` are its details."""

    title: str
    words: str
    one: str
    count: int
    notes: list[str]
    unnamed: bool

    @classmethod
    def of(cls, thing: Thing) -> "Stack":
        bare = thing.changed(worth=None, weight=None, charges=None, turns_left=None, chosen=False, looks="")
        if not bare.for_several and bare.count > 1 and bare.lexicon.likeness(plural(bare.name)) == bare.likeness:
            bare = replace(bare, for_several=plural(bare.for_one or bare.name), written="")
        title = thing.in_full if thing.is_coin else bare.in_full
        return cls(title, thing.words, thing.changed(count=1).words, thing.count, _notes(thing), bool(thing.looks))


@frozen
class KitRow:
    """`in_use` says how a stack is in use, if it is. `which` is the part of a command that picks it.

    `main` takes it into use or out of it.
    """

    stack: Stack
    in_use: str
    which: dict[str, Any]
    main: Button | None
    is_coin: bool

    def commands(self, others: list[str]) -> list[dict[str, Any]]:
        """All that its bearer's player can do with it."""
        moves = [{"do": "drop", **self.which}, *({"do": "give", **self.which, "to": name} for name in others)]
        return [*moves, *([self.main.command] if self.main else [])]


class HeldThing(NamedTuple):
    thing: Thing
    is_worn: bool


def held_by(world: World, character: Creature) -> list[HeldThing]:
    """What they wear, then what they carry."""
    places = (Worn(character), Carried(character))
    return [HeldThing(thing, isinstance(place, Worn)) for place in places for thing in place.things(world)]


def kit_of(world: World, character: Creature) -> list[KitRow]:
    """For a player's list, pass the character as the players know them."""
    alight = (HeldThing(thing, is_worn=False) for thing in bare_lights.as_things(world, character))
    return [kit_row(world.game, character, each) for each in [*held_by(world, character), *alight]]


def kit_row(game: Game, character: Creature, held: HeldThing) -> KitRow:
    thing, is_worn = held
    which = {"who": character.name, "things": [thing.words]} | ({"worn": True} if is_worn else {})
    in_use = "in use" if is_worn else "shot first" if thing.chosen else ""
    return KitRow(Stack.of(thing), in_use, which, _main(game, character, held), thing.is_coin)


def _main(game: Game, character: Creature, held: HeldThing) -> Button | None:
    thing, is_worn = held
    about = {"who": character.name, "thing": thing.words}
    if thing.lit:
        return Button("Put out", {"do": "douse", **about})
    if character.is_lost:
        return None
    if is_worn:
        return Button("Stow", {"do": "stow", **about})
    if is_a_missile(game, thing):
        carried = game.rules.sheets.wardrobe.carried(character.sheet)
        kinds = {each.identity for each in carried if each.kind == thing.kind}
        return Button("Shoot these", {"do": "wield", **about}) if len(kinds) > 1 and not thing.chosen else None
    item = game.item_names.section_for(thing)
    is_a_light = bool(item and item.lit)
    return Button("Take up", {"do": "wield", **about}, is_rare=is_a_light) if can_be_taken_up(game, thing) else None


def _notes(thing: Thing) -> list[str]:
    each, notes = " each" * (thing.count > 1), []
    if thing.worth is not None and not thing.is_coin:
        notes.append(f"worth {worth_in_words(thing.worth, thing.lexicon)}{each}")
    if thing.weight is not None:
        notes.append(f"{'weighs' if thing.count == 1 else 'weighing'} {thing.weight:,}{each}")
    if thing.charges is not None:
        notes.append(f"{counted(thing.charges, 'charge') if thing.charges else 'no charges'} left")
    if thing.turns_left is not None:
        notes.append(f"burns for {counted(thing.turns_left, 'more turn')}")
    if thing.looks:
        notes.append(f"the players see {thing.seen_phrase}")
    return notes
