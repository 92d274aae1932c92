"""A creature is itself, whatever it is called."""

import pytest
from playing import log_of

from tenfoot.campaign.seat_links import Seat
from tenfoot.campaign.views.log import LogFilter
from tenfoot.campaign.views.seats import SeatViews

BEASTS = "".join(
    f'[monster.{name}]\nhp = 9\nac_ascending = 10\nattacks = [{{ damage = "1d4" }}]\n' for name in ("Wolf", "Goblin")
)


@pytest.fixture
def game(evening):
    return evening("d6", BEASTS)


def test_ann_is_not_ann_the_bold(game):
    game.set("Edda", name="Ann")
    game.set("Finn", name="Ann, the Bold")
    game("check", 5, check="task", who=["Ann, the Bold"])
    with game.campaign.look() as state:
        latest = [SeatViews(state).player_view(Seat(each.id)).latest for each in state.party[:2]]
    assert [bool(each) for each in latest] == [False, True]
    assert log_of(game.campaign, LogFilter(who="Ann", rolls=True)) == []


def test_a_history_follows_its_character_and_not_the_name(game):
    game("check", 5, check="task", who=["Edda"])
    game.set("Edda", name="Red")
    game.set("Finn", name="Edda")
    assert [len(log_of(game.campaign, LogFilter(who=name, rolls=True))) for name in ("Red", "Edda")] == [1, 0]


def test_a_character_and_a_monster_of_one_name_take_their_own_wounds(game):
    game.set("Edda", name="Wolf")
    game("start-fight", 6, 1, monsters=["wolf"], who=["Wolf"])
    game("attack", 19, 3, target="wolf")
    game("hurt", who="Wolf", amount="2")
    assert (game["Wolf"]["hp"], game.fighter("Wolf 1").hp) == (18, 5)


def test_a_name_means_that_creature_and_a_plural_all_of_them(game):
    game("start-fight", 6, 1, monsters=["3 goblins"])
    game("hurt", who="goblin", amount="9")
    game("condition", who="goblins", condition="asleep")
    game("override", who="Goblin", values={"out": "no"})
    goblins = map(game.fighter, ["Goblin", "Goblin 2", "Goblin 3"])
    assert [(each.hp, each.conditions) for each in goblins] == [(1, []), (9, ["asleep"]), (9, ["asleep"])]


def test_under_over_under_a_characters_ac_is_what_defends_them(evening):
    game = evening("over-under", BEASTS)
    game("start-fight", 2, monsters=["wolf"], who=["Søren"])
    assert "takes 1" in game("attack", 16, 1, who="wolf", target="Søren")
    game("override", who="Søren", values={"AC": 4})
    assert "takes" not in game("attack", 16, who="wolf", target="Søren")


def test_a_score_that_a_monster_is_given_is_there_for_its_checks(game):
    game("start-fight", 6, 1, monsters=["goblin STR=16"])
    game("check", 9, check="ability-check", who=["Goblin"], given={"ability": "STR"})
    assert game.reply.facts["grade"] == "success"
