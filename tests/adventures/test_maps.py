"""Where a diagram puts its rooms, and that any map is whole SVG."""

import random
from xml.etree import ElementTree

import pytest
from adventures.dungeons import MINE, delve, one_page_dungeon

import tenfoot
from tenfoot.adventures.adventure import Cell
from tenfoot.export.document import Table
from tenfoot.export.maps import layout
from tenfoot.export.renderers.terminal import as_terminal
from tenfoot.export.results.room_forecasts import win_bar


def rooms_of_a_grid(seed, side=6):
    """A maze with some loops, in which each exit says its direction."""
    dice, cells = random.Random(seed), [Cell(x, y) for x in range(side) for y in range(side)]
    links = {room: {} for room in range(len(cells))}
    for room, cell in enumerate(cells):
        back = [step for step in (Cell(-1, 0), Cell(0, -1)) if Cell(cell.x + step.x, cell.y + step.y) in cells]
        for step in dice.sample(back, min(len(back), dice.choice([1, 1, 2]))):
            other = cells.index(Cell(cell.x + step.x, cell.y + step.y))
            links[room][other], links[other][room] = step, Cell(-step.x, -step.y)
    return links


@pytest.mark.parametrize("seed", range(5))
def test_rooms_lie_the_way_that_their_exits_say(seed):
    links = rooms_of_a_grid(seed)
    places = layout.tidily(links, {room: list(steps.values()) for room, steps in links.items()})
    for room, steps in links.items():
        for other, step in steps.items():
            assert (places[other].x - places[room].x, places[other].y - places[room].y) == step


@pytest.mark.parametrize("seed", range(5))
def test_no_two_rooms_share_a_place_and_a_growing_map_moves_none(seed):
    dice, links = random.Random(seed), {room: {} for room in range(40)}
    for _ in range(50):
        one, other = dice.sample(range(40), 2)
        links[one][other] = links[other][one] = None
    no_steps = dict.fromkeys(links, ())
    grown = layout.as_it_grew(links, no_steps)
    assert len(set(grown.values())) == len(set(layout.tidily(links, no_steps).values())) == 40
    earlier = {room: {other: None for other in links[room] if other < 20} for room in range(20)}
    assert layout.as_it_grew(earlier, no_steps).items() <= grown.items()


@pytest.mark.parametrize("adventure", [MINE, one_page_dungeon(5)], ids=["a diagram", "to scale"])
def test_the_referees_map_has_every_room_even_one_added_by_hand(tmp_path, adventure):
    game = delve(tmp_path, adventure)
    game.do("write-room", room="6", new=True, name="Salt & pepper", text="Stairs lead up to 1.")
    drawn = ElementTree.fromstring(tenfoot.draw_map(game.campaign))
    assert sorted(each.get("data-room") for each in drawn.iter() if each.get("data-room")) == list("123456")


def test_a_rooms_bar_goes_from_green_through_yellow_to_red():
    table = Table([], [["room", win_bar(chance)] for chance in (0.95, 0.7, 0.3)])
    assert [line.spans[-1].style for line in as_terminal([table], 80)] == ["green", "yellow", "red"]
