"""The numbers that a referee's own monsters lack, which can be given on the Bestiary page."""

from collections.abc import Iterable
from contextlib import suppress

from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.text.monsters import lacking_for_a_fight


def gaps_in(state: CampaignState, groups: Iterable[str]) -> dict[str, list[str]]:
    """What each monster of these typed groups lacks for a fight, by its name. Those that are ready are left out."""
    game, gaps = state.game, {}
    for typed in groups:
        # A monster may have been removed since it was met.
        with suppress(TenfootError):
            group = Group.read(typed, game.bestiary)
            if group.monster.name in game.imported and (lacking := lacking_for_a_fight(game.bestiary, group)):
                gaps[group.monster.name] = lacking
    return gaps
