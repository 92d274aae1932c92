"""What the Party page needs."""

from collections.abc import Iterator

from tenfoot.campaign.views.actions import referees_actions
from tenfoot.campaign.views.kit import Button, HeldThing, held_by, kit_of
from tenfoot.campaign.views.seats import SPELLS_AND_GEAR, SeatViews
from tenfoot.engine.changes import why_no_level
from tenfoot.engine.things.handling import can_be_taken_up
from tenfoot.engine.world import Creature, World
from tenfoot.rulebook.effects.trigger_names import AWARD
from tenfoot.rulebook.game import Game
from tenfoot.web.screens.visit import Context, Visit
from tenfoot.words import key


def party(views: SeatViews, visit: Visit) -> Context:
    """The Party page's context. The character shown in full is the one asked for, or else the first who lives."""
    state, game, wanted = views.state, views.state.game, visit.query.get("who", "")
    everyone = sorted(state.characters, key=lambda each: (each.retired, each.is_lost))
    opened = next((e for e in everyone if wanted == e.id or key(wanted) == key(e.name)), next(iter(everyone), None))
    return {
        "ids": {each.name: each.id for each in everyone},
        "awards": AWARD in game.clock_triggers,
        "choices": {key(each): each for each in game.choices},
        "opened": opened and opened.name,
        "wares": game.shop.wares if any(book.contents.shop for book in game.rules.books) else [],
    } | (_belongings(state.world, opened) if opened else {})


def _belongings(world: World, character: Creature) -> Context:
    game, sheets = world.game, world.game.rules.sheets
    deeds = [each for each in referees_actions(world, character) if each.verb in SPELLS_AND_GEAR]
    # These need a form of their own. Any other item is used from its row in the list of things.
    forms = [each for each in deeds if each.verb == "cast" or each.targets or each.inputs or each.why_not]
    in_forms = {each.name for each in forms if each.verb == "use"}
    held = held_by(world, character) if character.standing else []
    return {
        "deeds": forms,
        "kit": kit_of(world, character),
        "uses": {e.thing.words: use for e in held if (use := _use(game, character, e, in_forms))},
        "can_level": bool(sheets.level_barred.rows) and not why_no_level(game, character),
        "slots": list(_slots(game, character)),
    }


def _use(game: Game, character: Creature, held: HeldThing, in_forms: set[str]) -> Button | None:
    thing, item = held.thing, game.item(held.thing)
    section = game.item_names.section_for(thing)
    if item and not item.is_passive:
        is_usable = item.name not in in_forms and (held.is_worn or not (section and section.worn))
    else:
        is_usable = not item and bool(thing.looks or thing.is_enchanted) and not can_be_taken_up(game, thing)
    if thing.lit or not is_usable:
        return None
    command = {"do": "use", "who": character.name, "item": thing.changed(count=1).words}
    return Button("Light" if section and section.lit else "Use", command)


def _slots(game: Game, character: Creature) -> Iterator[tuple[int, list[str], str | None]]:
    """Each spell slot as (its level, the spells that fit, the spell in it).

    A level with no limit gets one empty slot.
    """
    spells = game.rules.sheets.roles.spells
    has_spells = game.rules.spells and spells in game.rules.sheets.fields
    for level, names in character.usual.memoised(game.casting.choices).items() if has_spells else ():
        held = [each for each in character.sheet.get(spells, ()) if each in names]
        for place in range(game.casting.slots(character.usual, level) or len(held) + 1):
            yield level, names, held[place] if place < len(held) else None
