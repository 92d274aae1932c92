"""What using an item does to the thing itself: it is lit, loses a charge or is used up."""

from typing import cast

from tenfoot.engine import events
from tenfoot.engine.play import Play
from tenfoot.engine.things.flames import lit
from tenfoot.engine.things.picking import Picked, read_typed
from tenfoot.engine.things.places import Carried, alter, consume, everywhere, make, on
from tenfoot.engine.world import Creature, World
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.things.items_and_spells import Use
from tenfoot.things.thing import Thing


def thing_for(world: World, user: Creature, item: Use) -> Picked | None:
    """The one of a character's things that they would use as this item."""
    found = (Picked(at, each) for at in on(user) for each in at.things(world) if world.game.item(each) is item)
    return min(found, key=readiness, default=None)


def alight_as(world: World, user: Creature, item: Use) -> list[Thing]:
    """Those of a character's things that are this item, and are lit."""
    return [each for at in on(user) for each in at.things(world) if each.lit and world.game.item(each) is item]


def readiness(picked: Picked) -> tuple[bool, ...]:
    """A sort key for like things: the named go before the unnamed, and the part burnt before the new."""
    thing = picked.thing
    return bool(thing.looks), thing.as_seen.charges == 0, thing.lit, not thing.turns_left


def is_part_burnt(thing: Thing) -> bool:
    """Such a thing is lit again with no more fuel, so its item's `barred` and `do` are passed over."""
    return bool(thing.turns_left) and not thing.lit


def why_spent(user: Creature, item: Use, picked: Picked | None) -> str | None:
    section = cast(schema.Item, item.section)
    if picked is None or (picked.thing.lit and not section.kept and any(item.gives)):
        return f"{user.name} has no {'unlit ' * bool(picked)}{item.name}."
    if picked.thing.charges == 0:
        return f"{user.name}'s {picked.thing.as_seen.name} has no charges left."
    return None


def spend(play: Play, user: Creature, item: Use, picked: Picked | None) -> None:
    """With nothing `picked`, it is used though they lack it."""
    section = cast(schema.Item, item.section)
    burns = section.lit or _burns_as_others_do(play.world, item)
    if burns and not user.is_monster and (picked is None or (picked.thing.lit and not section.kept)):
        make(play, [lit(play, user, play.game.rules.sheets.wardrobe.read(item.name))], Carried(user), quietly=True)
        return
    if picked is None:
        return
    place, thing = picked.place, picked.thing.changed(count=1)
    if burns:
        alter(play, thing, lit(play, user, thing.changed(turns_left=None) if thing.lit else thing), place)
    elif (charges := _charges(play, user, item, thing)) is not None:
        play.tell(events.ChargeUsed, user, item.name, max(0, charges - 1))
        alter(play, thing, thing.changed(charges=max(0, charges - 1)), place)
    elif item.is_used_up:
        consume(play, [thing], place)


def _burns_as_others_do(world: World, item: Use) -> bool:
    """An item with no `lit` gives a bare light, unless such a light has already become a thing."""
    if not any(item.gives) or not (glow := world.game.light_of(read_typed(world, item.name))):
        return False
    things = (each for at in everywhere(world) for each in at.things(world) if each.lit or each.turns_left)
    return any(world.game.light_of(each) is glow for each in things)


def _charges(play: Play, user: Creature, item: Use, thing: Thing) -> int | None:
    if thing.charges is not None or item.charges is None:
        return thing.charges
    play.rolling("the charges of {}", item.name)
    return int(item.charges.run(play.scope(item.name, user)))
