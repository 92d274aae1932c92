"""Every monster of each base game can be fought, and says what of it is not played."""

import pytest
from stock import STOCKS

from tenfoot.forecast.assumptions import left_out
from tenfoot.forecast.samples import play_runs
from tenfoot.forecast.scenarios import Scenario
from tenfoot.forecast.simulation import Simulation
from tenfoot.rulebook.source.books import bundled


@pytest.mark.sweep(1)
@pytest.mark.parametrize("books", [(), ("over-under",)])
@pytest.mark.parametrize("game", STOCKS)
def test_every_monster_can_be_fought(bx, alone, game, books):
    play = bx(*books) if game == "bx" else alone(",".join([game, *books]))
    if game == "white-box":
        # Below level 5, the sight of a lich ends the fight before it starts.
        play.set("Hild", level=5)
    with play.campaign.look() as state:
        world = state.world
    for name in bundled(f"{game}-bestiary").contents.monster:
        simulation = Simulation(Scenario.of(world, [f"2 {name}"]), world.game)
        assert play_runs([simulation], 1, range(2)).tallies[0].rounds >= 2, name


@pytest.mark.parametrize(("game", "over"), [("bx", 200), ("white-box", 120)])
def test_whatever_is_not_played_is_named_in_a_forecast(game, over):
    monsters = [each for each in STOCKS[game].game.bestiary if each.place.file.startswith(game)]
    assert len(monsters) > over
    assert [(each.name, trait.why_not) for each in monsters for trait in each.traits if trait.why_not] == []
    for monster in monsters:
        named = " ".join(left_out([monster])).lower()
        unplayed = [*monster.section.special.split("; "), *(each.written.rider for each in monster.attacks)]
        for text in filter(None, unplayed):
            assert text.lower()[:20] in named or "other attack" in named, monster.name
