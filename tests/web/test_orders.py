"""Who may give which command, asking for rolls, real dice, retries and stale pages."""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.catalogue import AnyCommand

OGRE = {"hit_dice": "4", "ac_descending": "5", "attacks": [{"name": "club", "count": "2", "damage": "1d2"}]}


@pytest.fixture
def fight(referee):
    """Finn has won initiative against an ogre of 20 hit points, and may roll from his phone."""
    referee("allow", fight_rolls=True)
    referee("save-monster", name="Ogre", fields=OGRE)
    referee("start-fight", monsters=["ogre hp=20"], who=["Finn"], dice=[10])


def texts(reply):
    return [line["text"] for line in reply["lines"]]


def test_the_api_has_every_command():
    def descendants(kind):
        return {each for child in kind.__subclasses__() for each in {child} | descendants(child)}

    def verbs(kinds):
        return {each.model_fields["do"].default for each in kinds if "do" in each.model_fields}

    assert verbs(descendants(Command)) <= verbs(get_args(get_args(AnyCommand)[0]))


@pytest.mark.parametrize(
    "command",
    [
        {"do": "check", "check": "climbing", "who": ["Edda"]},
        {"do": "check", "check": "climbing", "who": ["Finn", "Edda"]},
        {"do": "check", "check": "climbing", "who": ["Finn"], "party": True},
        {"do": "check", "check": "climbing", "who": ["Finn"], "advantage": True},
        {"do": "check", "check": "climbing", "who": ["Finn"], "on": "wall"},
        {"do": "check", "check": "climbing", "who": ["Finn"], "settings": {"na": "roll"}},
        {"do": "check", "check": "climbing", "who": ["Finn"], "dice": [20]},
        {"do": "check", "check": "climbing", "who": ["Finn"], "real": True},
        {"do": "check", "check": "defence", "who": ["Finn"], "given": {"difficulty": 0}},
        {"do": "check", "check": "defence", "who": ["Finn"], "vs": "mint jelly"},
        {"do": "check", "check": "sneak", "who": ["Finn"], "secret": False},
        {"do": "answer", "who": "Edda"},
        {"do": "undo"},
        {"do": "reveal"},
        {"do": "allow", "real_dice": True},
        {"do": "heal", "who": "Finn", "amount": "1"},
    ],
    ids=str,
)
def test_a_player_cannot(referee, finn, command):
    referee("ask", check="defence", who=["Edda"])
    before = referee.view
    assert finn.order(**command).status_code == 403
    assert referee.view == before


def test_a_player_can_give_each_command_that_their_view_lists(finn):
    may = finn.view["may"]
    assert {"do": "check", "who": ["Finn"], "check": "test", "given": {"ability": "DEX"}} in may
    assert all(finn(**command)["lines"] for command in may)


def test_asking_everyone_passes_over_those_who_are_barred(referee, finn):
    referee("allow", real_dice=True)
    asked = referee("ask", check="pick-locks", party=True, on="gate")
    assert asked["facts"] == {"asked": ["Edda", "Finn"]} and "Søren was not asked" in asked["notices"][0]
    assert finn.view["ask"]["chance"]["success"] == "3/20"
    assert texts(finn("answer", who="Finn", dice=[5]))[0].startswith("Finn, pick locks (gate).")
    assert referee.view["asked"] == {"Edda": "pick-locks"}
    assert finn.order("answer", who="Finn").status_code == 403
    referee("undo")
    assert finn.view["ask"]["title"] == "Pick locks"


def test_everyone_can_answer_from_the_same_moment(referee, finn):
    edda = referee.invite("Edda")
    referee("ask", check="defence", party=True)
    seen = finn.view["seen"], edda.view["seen"]
    finn("answer", who="Finn", seen=seen[0])
    edda("answer", who="Edda", seen=seen[1])
    assert list(referee.view["asked"]) == ["Søren"]


def test_a_request_that_can_no_longer_be_met_is_closed(referee, finn):
    referee("ask", check="pick-locks", who=["Finn"], on="gate")
    referee("check", check="pick-locks", who=["Edda"], on="gate", dice=[1])
    assert texts(finn.view["log"][-1])[-1] == "Finn can no longer try pick locks."
    assert finn.view["ask"] is None


def test_revealing_an_answer_ends_the_secrecy_of_its_obstacle(referee, finn):
    referee("ask", check="pick-locks", who=["Finn"], on="gate", secret=True)
    referee("answer", who="Finn", dice=[5])
    referee("reveal")
    assert referee("check", check="pick-locks", who=["Edda"], on="gate")["facts"]["secret"] is False


def test_real_dice_are_asked_for_one_by_one_and_marked(referee, finn):
    referee("allow", real_dice=True)
    referee("ask", check="defence", who=["Finn"], advantage=True)
    assert not finn("answer", who="Finn", dice=[19])["done"]
    assert finn.view["die"] == {"sides": 20, "purpose": "Finn's defence", "number": 2}
    assert finn.throw(face=21).json() == {"error": "A d20 shows 1 to 20."}
    assert finn.throw(face=9).json()["lines"][0]["check"]["dice"] == [19, 9]
    assert referee.view["log"][-1]["origin"] == finn.view["log"][-1]["origin"] == "entered"


def test_a_secret_roll_never_uses_a_players_die(referee, finn):
    referee("allow", real_dice=True)
    referee("ask", check="sneak", who=["Finn"])
    assert texts(finn("answer", who="Finn", dice=[20], real=True)) == ["The referee rolls sneak for Finn."]
    assert referee.view["log"][-1]["origin"] == "rolled"


def test_the_referee_can_enter_dice_leave_the_rest_or_cancel(referee):
    referee("roll", notation="3d6", real=True)
    referee.throw(face=6)
    assert referee.throw(rest=True).json()["facts"]["dice"][0] == 6
    before = referee.view
    referee("roll", notation="3d6", real=True)
    referee.throw(cancel=True)
    assert referee.view == before


def test_a_player_attacks_only_on_their_turn(fight, referee, finn):
    assert referee.invite("Edda").order("attack", who="Edda", target="Ogre").status_code == 403
    assert texts(finn("attack", who="Finn", target="Ogre"))[0] == "Finn attacks Ogre."
    assert finn.order("attack", who="Finn", target="Ogre").status_code == 403


def test_the_monsters_turn_asks_a_phone_for_its_defence_only(monkeypatch, fight, table, referee, finn):
    table.phones(monkeypatch, "Finn")
    referee("allow", real_dice=True)
    finn("pass", who="Finn")
    assert not referee("monsters-turn")["done"]
    assert referee.view["waiting"][0]["player"] == "Finn"
    assert referee.invite("Edda").throw().status_code == 409
    stale = finn.view["seen"]
    for _ in range(2):
        assert not finn.throw(face=2, key="first blow", seen=stale).json()["done"]
    assert finn.throw(face=2, seen=stale).status_code == 409
    assert [line["text"].split()[1] for line in finn.view["so_far"]] == ["attacks", "defence.", "takes", "attacks"]
    assert finn.throw(face=10).json()["done"]
    first, _damage, second = referee.view["log"][-1]["dice"]
    assert (first, second) == (2, 10)


def test_a_player_cannot_pick_a_defence_unless_allowed(monkeypatch, fight, table, referee, finn):
    table.phones(monkeypatch, "Finn")
    finn("pass", who="Finn")
    referee("monsters-turn")
    assert [finn.throw(**each).status_code for each in ({"face": 20}, {"cancel": True})] == [403, 403]
    assert finn.throw(rest=True).json()["done"]
    assert referee.view["log"][-1]["origin"] == "rolled"


def test_the_monsters_do_not_wait_for_a_phone_that_is_not_there(fight, referee, finn):
    finn("pass", who="Finn")
    assert referee("monsters-turn")["done"]


def test_a_waiting_turn_lapses_when_the_fight_moves_on(monkeypatch, fight, table, referee, finn):
    table.phones(monkeypatch, "Finn")
    finn("pass", who="Finn")
    referee("monsters-turn")
    referee("undo")
    assert finn.view["die"] is None and finn.throw().status_code == 409


def test_a_retry_rolls_once_even_at_the_same_time_or_after_a_restart(serve, campaign, referee):
    seen = referee.view["seen"]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: referee("roll", notation="9d100", key="tap", seen=seen), range(4)))
    replies.append(serve(campaign).referee("roll", notation="9d100", key="tap", seen=seen))
    assert all(reply == replies[0] for reply in replies)
    assert [entry["kind"] for entry in referee.view["log"]] == ["new", "roll"]


def test_one_seats_key_does_not_fetch_anothers_reply(referee, finn):
    referee("note", text="The duke did it.", key="same", open=True)
    assert texts(finn("check", check="climbing", who=["Finn"], key="same"))[0].startswith("Finn, climbing")


def test_a_stale_action_is_refused_with_a_fresh_view(referee, finn):
    referee("ask", check="climbing", who=["Finn"])
    old = {referee: referee.view["seen"], finn: finn.view["seen"]}
    referee("ask", check="defence", who=["Finn"])
    for caller, seen in old.items():
        refused = caller.order("answer", who="Finn", seen=seen)
        assert (refused.status_code, refused.json()["view"]) == (409, caller.view)
    assert referee.view["asked"] == {"Finn": "defence"}


def test_a_request_goes_with_its_fight_or_its_character(fight, referee, finn):
    referee("ask", check="defence", who=["Finn"])
    referee("end-fight")
    assert finn.view["ask"] is None
    referee("ask", check="defence", who=["Finn"])
    referee("retire", who="Finn")
    assert referee.view["asked"] == {}


def test_a_request_for_several_dice_has_a_pad(referee, finn):
    referee(
        "adopt",
        books=[{"name": "house", "text": '[check.react]\nask.bonus = 0\nroll = "2d6 + bonus"\nsucceeds = "9+"'}],
    )
    referee("allow", real_dice=True)
    referee("ask", check="react", who=["Finn"])
    assert finn.view["ask"]["sides"] == 6


def test_an_entangled_player_rolls_their_own_save_and_is_told_why_they_cannot_attack(monkeypatch, table, referee, finn):
    referee("allow", fight_rolls=True, real_dice=True)
    referee("start-fight", monsters=["over ooze hp=9"], who=["Edda", "Finn"], dice=[19, 19])
    referee("pass", who="Over Ooze", dice=[1])
    table.phones(monkeypatch, "Finn")
    referee("pass", who="Edda")
    assert "save" in finn.view["die"]["purpose"]
    finn.throw(face=1)
    assert finn.view["held_back"] == "Finn is entangled, and cannot damage Over Ooze."
    assert "attack" not in [each["do"] for each in finn.view["may"]]


def test_refusals_are_in_a_referees_words(referee):
    refusals = [
        referee.order("note"),
        referee.order("set-rules", settings={}),
        referee.order("set-character", who="Edda", fields={}),
    ]
    for words in (each.json()["error"] for each in refusals):
        assert not re.search(r"command\.|Field required|=", words), words
