"""What is left in each room of the adventure, for a forecast of them all."""

from collections.abc import Generator
from fractions import Fraction
from typing import Any

from tenfoot.adventures.adventure import Room
from tenfoot.campaign.adventure.doors_and_traps import DISARMED, traps_of
from tenfoot.campaign.adventure.occupants import occupants_of
from tenfoot.campaign.adventure.room_treasure import treasure_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.state import CampaignState
from tenfoot.dice.notation import Notation
from tenfoot.engine.world import World
from tenfoot.forecast.rooms import RoomForecast, Survey, play_rooms
from tenfoot.rulebook.monsters.room_ties import without_home


def forecast_rooms(
    campaign: Campaign, party: tuple[World, str] | None = None, **how: Any
) -> Generator[Survey, None, None]:
    """Yields ever fuller forecasts, by default for the campaign's party. The campaign is read only at the start."""
    with campaign.look() as state:
        rooms, tables = survey(state), state.tables.for_forecast()
        party = party or (state.world_under(state.game), "the campaign's, as it stands")
    return play_rooms(rooms, party, tables=tables, **how)


def survey(state: CampaignState) -> Survey:
    adventure = StoredAdventure.of(state)
    rooms = (_contents(adventure, room) for room in adventure.rooms())
    stocked = [each for each in rooms if each.monsters or each.traps or each.treasure or each.unvalued]
    return Survey(adventure.name, stocked, state.lexicon.unit)


def _contents(adventure: StoredAdventure, room: Room) -> RoomForecast:
    state, hoard = adventure.state, treasure_of(adventure, room)
    living = [each for each in occupants_of(adventure, room) if each.left != 0]
    stacks = [(each, Fraction(1)) for each in hoard.things]
    for each in hoard.unlaid:
        times = Notation.read(each.dice).odds().mean if each.dice else Fraction(1)
        stacks.append((each.thing(state.lexicon), times))
    return RoomForecast(
        key=room.key,
        name=room.name,
        title=room.called,
        monsters=[each.in_words for each in living],
        groups=[without_home(group) for each in living for group in each.groups],
        unknown=[each.written.name for each in living if each.stat_block is None],
        traps=[each.trap.name for each in traps_of(state, room) if each.state != DISARMED],
        treasure=sum((thing.value * times for thing, times in stacks), Fraction(0)),
        unvalued=[thing.label for thing, _ in stacks if not thing.value],
    )
