"""A forecast of every room of an adventure, each fought by the party as it stands now."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tenfoot.engine.fights.rounds import xp_for
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.forecast.batches import check_fights
from tenfoot.forecast.forecasts import Forecast
from tenfoot.forecast.playtests import Playtest, settled
from tenfoot.frozen import frozen
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters.groups import Group

# For each room: enough to be within about three points, and few enough to wait for.
FIGHTS = 1000


@frozen
class RoomForecast:
    """What a room holds, and then its `forecast`, or else the `fault` for which there can be none.

    `groups` are the monsters that can be fought, `monsters` has all of them in words, and `treasure` is its worth.
    """

    key: str
    name: str
    title: str
    monsters: list[str]
    groups: list[str]
    unknown: list[str]
    traps: list[str]
    treasure: Fraction
    unvalued: list[str]
    xp: int = 0
    forecast: Forecast | None = None
    fault: str = ""

    def as_json(self) -> dict[str, Any]:
        made = self.forecast
        figures = {name: made and getattr(made, name) for name in ("win", "interval", "deaths", "fights", "bound")}
        facts = {name: getattr(self, name) for name in ("key", "name", "monsters", "unknown", "xp", "fault")}
        return facts | figures | {"treasure": float(self.treasure), "left_out": made.left_out if made else []}


@frozen
class Survey:
    """The rooms that hold monsters, traps or treasure. It is `settled` once each that can has its forecast."""

    name: str
    rooms: Sequence[RoomForecast]
    unit: str
    settled: bool = False

    @property
    def treasure(self) -> Fraction:
        return sum((each.treasure for each in self.rooms), Fraction(0))

    @property
    def xp(self) -> int:
        return sum(each.xp for each in self.rooms)

    def as_json(self) -> dict[str, Any]:
        rooms = [each.as_json() for each in self.rooms if each.monsters]
        totals = {"treasure": float(self.treasure), "xp": self.xp}
        return {"name": self.name, "rooms": rooms, "settled": self.settled} | totals


def play_rooms(
    survey: Survey, party: tuple[World, str], *, fights: int | None = None, seed: int | None = None, **how: Any
) -> Generator[Survey, None, None]:
    """Yields the survey after each room, and at last settled. `how` takes the options of a `Scenario`."""
    check_fights(fights)
    # The size of the room that the party is in now says nothing of the others.
    party = replace(party[0], room_size=None), party[1]
    rooms, made = list(survey.rooms), dict[tuple[str, ...], Forecast]()
    for place, room in enumerate(rooms):
        if not (groups := tuple(room.groups)):
            continue
        try:
            room = replace(room, xp=_xp(party[0].game, groups))
            if groups not in made:
                [made[groups]] = settled(Playtest([party], groups, **how), fights=fights or FIGHTS, seed=seed).forecasts
            rooms[place] = replace(room, forecast=made[groups])
        except TenfootError as error:
            rooms[place] = replace(room, fault=str(error))
        yield replace(survey, rooms=list(rooms))
    yield replace(survey, rooms=rooms, settled=True)


def _xp(game: Game, groups: Sequence[str]) -> int:
    """For beating them all. Where their number is dice, it is for the average."""
    read = [Group.read(each, game.bestiary) for each in groups]
    return round(sum(each.count.odds().mean * xp_for(each.typical_profile(), game) for each in read))
