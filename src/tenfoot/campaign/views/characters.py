"""A character, laid out to be shown."""

from copy import copy
from dataclasses import asdict, field
from typing import Any

from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.conditions import ConditionView, condition_view, own_condition_view
from tenfoot.campaign.views.kit import KitRow, kit_of
from tenfoot.campaign.views.things import things_of
from tenfoot.engine.characters import sheet_of, write
from tenfoot.engine.world import Creature
from tenfoot.formula.values import shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.layout import FilledSheet, SheetLayout
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.profiles import Profile
from tenfoot.things.stacks import counts
from tenfoot.things.thing import Thing
from tenfoot.words import spoken


@frozen
class CharacterView:
    """A character as shown. `sheet` has the written values, and `worked_out` those derived or changed by conditions.

    `counts` are of the things in the list that `gear_field` names.
    """

    name: str
    summary: str
    retired: bool
    out: str | None
    conditions: list[ConditionView]
    sheet: Sheet = field(default_factory=dict)
    worked_out: Sheet = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    standing_orders: dict[str, str] = field(default_factory=dict)
    companions: list[str] = field(default_factory=list)
    # How many times they can still cast each spell that they hold.
    castable: dict[str, int] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    gear_field: str = ""
    layout: FilledSheet = field(default_factory=FilledSheet)
    # Each thing that they wear or carry, with its details.
    things: list[dict[str, Any]] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        for_drawing = ("sheet", "gear_field", "layout")
        return {name: value for name, value in asdict(self).items() if name not in for_drawing} | self.sheet


def character_view(state: CampaignState, character: Creature) -> CharacterView:
    conditions = [condition_view(each, state.rules.calendar) for each in character.conditions]
    companions = [
        each["name"] + "".join(f", {spoken(name)} {shown(value)}" for name, value in each["rolled"].items())
        for each in _companions(state, character)
    ]
    return _whole(state, character, conditions, companions, secrets=True)


def player_sheet(state: CampaignState, character: Creature, seat: Creature) -> CharacterView:
    """A player sees the whole of their own sheet, and of the others only what anyone at the table could."""
    known = as_players_know(state, character)
    companions = [each["name"] for each in _companions(state, character)]
    if character is seat:
        own = {each.condition.name: own_condition_view(each, state.rules) for each in known.conditions}
        return _whole(state, known, list(own.values()), companions, secrets=False)
    conditions = [ConditionView(name) for name in known["conditions"]]
    summary = state.rules.sheets.summary(known.profile)
    return CharacterView(known.name, summary, known.retired, known.out, conditions, companions=companions)


def seen_by(state: CampaignState, character: Creature, seat: str | None) -> CharacterView:
    """The character as the player called `seat` sees them, or as the referee does if `seat` is None."""
    return character_view(state, character) if seat is None else player_sheet(state, character, state.character(seat))


def kit_seen_by(state: CampaignState, character: Creature, seat: str | None) -> list[KitRow]:
    """What the character wears and carries. A player sees only their own, and only as they know it."""
    if seat is None:
        return kit_of(state.world, character)
    return kit_of(state.world, as_players_know(state, character)) if character is state.character(seat) else []


def as_players_know(state: CampaignState, character: Creature) -> Creature:
    """A copy of the character without secret conditions, the truth of unnamed things or the referee's overrides."""
    known = copy(character)
    known.conditions = tuple(each for each in character.conditions if each.known)
    known.inflicted = tuple(each for each in character.inflicted if each.known)
    write(state.game, known, state.rules.sheets.wardrobe.as_known(sheet_of(character)), {})
    return known


def _whole(
    state: CampaignState, character: Creature, conditions: list[ConditionView], companions: list[str], *, secrets: bool
) -> CharacterView:
    sheets, profile = state.rules.sheets, character.profile
    sheet = sheets.filled(sheet_of(character))
    modified = {
        name: profile[name]
        for name in sheets.fields
        if name in profile and shown(profile[name]) != shown(sheet.get(name))
    }
    return CharacterView(
        character.name,
        sheets.summary(profile),
        character.retired,
        character.out,
        conditions,
        sheet,
        sheets.worked_out(profile) | modified,
        _gear_counts(state, sheet),
        dict(character.standing_orders),
        companions,
        _castable(state, character),
        [] if character.is_lost else list(sheets.notices.said(character.usual, secrets=secrets)),
        gear_field=sheets.roles.gear,
        layout=profile.memoised(_filled_sheet, state.game.sheet_layout, secrets),
        things=things_of(state.world, character),
    )


def _filled_sheet(profile: Profile, layout: SheetLayout, secrets: bool) -> FilledSheet:
    return layout.filled(profile, secrets=secrets)


def _castable(state: CampaignState, character: Creature) -> dict[str, int]:
    held = character.sheet.get(state.rules.sheets.roles.spells)
    ready = character.usual.memoised(state.game.casting.ready) if held else {}
    return {name: facts["left"] for name, facts in ready.items()}


def _gear_counts(state: CampaignState, sheet: Sheet) -> dict[str, int]:
    gear = state.rules.sheets.fields.get(state.rules.sheets.roles.gear)
    things = state.rules.sheets.wardrobe.carried(sheet) if gear and gear.kind.lexicon else ()
    # A lantern is the same lantern when it is lit, but a lit torch is no longer one of the stock.
    return counts(each.changed(lit=False) if each.lit and _is_kept(state, each) else each for each in things)


def _is_kept(state: CampaignState, thing: Thing) -> bool:
    item = state.game.item_names.section_for(thing)
    return bool(item and item.kept)


def _companions(state: CampaignState, character: Creature) -> list[dict[str, Any]]:
    return [each for each in state.records.all("companion").values() if each["master"] == character.id]
