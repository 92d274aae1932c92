"""Commands for the party as a whole: its counts, its rewards and its marching order."""

from collections.abc import Iterator
from typing import Any, Literal

import pydantic

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.field_changes import final_values
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.changes import rewrite
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.things.treasure import change_party
from tenfoot.errors import TenfootError
from tenfoot.rulebook.effects.trigger_names import AWARD
from tenfoot.rulebook.fields import Field, read_values
from tenfoot.things.stacks import words_of
from tenfoot.words import find, listed

_WHAT = "count of the party's"


class SetParty(Command):
    """Changes the party's own counts. A name that ends in + or - adds or subtracts."""

    do: Literal["set-party"] = "set-party"
    counts: dict[str, Any]

    def apply(self, state: CampaignState) -> dict[str, Any]:
        fields, world = state.rules.party.fields, state.world
        typed = final_values(self.counts, lambda name: find(_WHAT, name, fields), world.__getitem__)
        for name, value in read_values(_WHAT, typed, fields).items():
            change_party(state.play, name, value, by_rule=False)
        if not state.events:
            state.confide("The party: no change.")
        return {"counts": {name: world[name] for name in fields}}


class Award(Command):
    """Shares out what the party has won, as the rules say, plus any extra `xp` and `gold`."""

    do: Literal["award"] = "award"
    xp: int | str = 0
    gold: int | str = 0

    def apply(self, state: CampaignState) -> None:
        if AWARD not in state.game.clock_triggers:
            raise TenfootError("These rules do not say how to share out XP and gold. Add them to each sheet.")
        if all(each.is_lost for each in state.party):
            raise TenfootError("Nobody in the party is alive to be rewarded.")
        if state.world.fight:
            raise TenfootError("End the fight first, so that its monsters count.")
        award = {name: Field.number(name, least=0).read(getattr(self, name)) for name in ("xp", "gold")}
        with state.witness.summing():
            state.play.fire(AWARD, None, {"award": award})
        if not state.events:
            raise TenfootError("There is nothing to award.")
        state.notices += _not_brought_home(state)


def _not_brought_home(state: CampaignState) -> Iterator[str]:
    world, wardrobe = state.world, state.rules.sheets.wardrobe
    if state.rules.party.carried_worth:
        if lying := world.treasure_in(world.lying):
            yield f"This was not taken, so it does not count: {listed(words_of(lying))}."
        for each in (each for each in world.party if each.is_lost):
            if left := world.treasure_in(wardrobe.carried(each.sheet)):
                yield f"This is still on {each.name}, so it does not count: {listed(words_of(left))}."


class March(Command):
    """Sets the marching order: the names in each of its `ranks`, from the front. Any left out go in the last."""

    do: Literal["march"] = "march"
    ranks: list[list[str]] = pydantic.Field(default=[], max_length=100)

    def apply(self, state: CampaignState) -> None:
        sheets = state.rules.sheets
        if sheets.rank is None:
            raise TenfootError("These rules have no marching order: their [sheet] names no rank.")
        named = [(state.character(name), place) for place, names in enumerate(self.ranks, 1) for name in names]
        if len(ranks := dict(named)) < len(named):
            raise TenfootError("Someone is named twice.")
        for each in state.party:
            changes = {sheets.rank: ranks.get(each, len(self.ranks) + 1)}
            rewrite(state.play, each, sheets.changed(sheet_of(each), changes), quietly=True)
        order = state.world.marching_order
        state.announce(
            f"The marching order: {'; then '.join(map(listed, order))}."
            if order
            else "The party keeps no marching order."
        )
