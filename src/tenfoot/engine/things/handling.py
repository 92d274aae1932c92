"""Wielding things, putting them down, handing them over and naming them."""

from collections.abc import Sequence

from tenfoot.engine import events
from tenfoot.engine.play import Play
from tenfoot.engine.things.picking import Picked
from tenfoot.engine.things.places import Carried, Worn, alter, before_the_party, move
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.things.thing import Thing


def is_a_missile(game: Game, thing: Thing) -> bool:
    return thing.kind in game.rules.sheets.shoots.values()


def can_be_taken_up(game: Game, thing: Thing) -> bool:
    """Whether the rules make anything of wearing, wielding or shooting it."""
    has_a_place = game.rules.sheets.wardrobe.slot_for(thing) or is_a_missile(game, thing)
    return bool(has_a_place) or game.item_names.may_be_worn(thing)


def replaced_by(game: Game, character: Creature, thing: Thing) -> Thing | None:
    """What they would have to put away, to take up this thing."""
    wardrobe = game.rules.sheets.wardrobe
    slot = wardrobe.slot_for(thing)
    return wardrobe.in_slots(character.sheet).get(slot.field.name) if slot else None


def take_up(play: Play, character: Creature, picked: Picked) -> None:
    """Wears or wields one of a stack, and puts what it replaces in the gear. Missiles become those that are shot."""
    place, stack = picked
    if isinstance(place, Worn):
        raise TenfootError(f"{character.name} has taken up {stack.seen_phrase} already.")
    if is_a_missile(play.game, stack):
        _choose_missiles(play, character, picked)
        return
    thing = stack.changed(count=1)
    play.tell(events.Handled, character, "takes up", (thing,), None)
    if old := replaced_by(play.game, character, stack):
        move(play, [old], Worn(character), Carried(character), quietly=True)
    move(play, [thing], place, Worn(character), quietly=True)


def _choose_missiles(play: Play, character: Creature, picked: Picked) -> None:
    gear, (place, stack) = Carried(character), picked
    play.tell(events.Handled, character, "will shoot", (stack.changed(chosen=False),), None)
    if place != gear:
        move(play, [stack], place, gear, quietly=True)
    wanted = next(each for each in gear.things(play.world) if each.identity == stack.identity)
    for each in gear.things(play.world):
        if each.kind == stack.kind and each.chosen != (each is wanted):
            alter(play, each, each.changed(chosen=each is wanted), gear)


def stow(play: Play, character: Creature, thing: Thing) -> None:
    """Puts a worn thing in the gear."""
    play.tell(events.Handled, character, "puts away", (thing,), None)
    move(play, [thing], Worn(character), Carried(character), quietly=True)


def drop(play: Play, character: Creature, picked: Sequence[Picked]) -> None:
    play.tell(events.Handled, character, "drops", tuple(each.thing for each in picked), None)
    for place, thing in picked:
        move(play, [thing], place, before_the_party(play.world), quietly=True)


def hand(play: Play, giver: Creature, taker: Creature, picked: Sequence[Picked]) -> None:
    play.tell(events.Handled, taker, "gets", tuple(each.thing for each in picked), giver)
    for place, thing in picked:
        move(play, [thing], place, Carried(taker))


def name(play: Play, picked: Picked, truly: Thing | None = None) -> None:
    """Tells the players what an unnamed thing is. With `truly`, it turns out to be that."""
    place, thing = picked
    named = (truly or thing).changed(count=thing.count, looks="")
    wardrobe = play.game.rules.sheets.wardrobe
    play.tell(events.Named, place.by, thing, named)
    if isinstance(place, Worn) and wardrobe.slot_for(named) != wardrobe.slot_for(thing):
        move(play, [thing], place, place := Carried(place.by))
    alter(play, thing, named, place)
