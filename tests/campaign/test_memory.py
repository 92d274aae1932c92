"""Tries, marks, secrets and the turn counter."""

import pytest
from conftest import PARTY
from playing import log_of, play, seen_by_players, state_of

import tenfoot
from tenfoot import TenfootError
from tenfoot.campaign.commands.characters import ChangeGear, LevelUp, SetCharacter
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.clock import PassTurns
from tenfoot.campaign.commands.notes import Note
from tenfoot.campaign.commands.obstacles import ResetObstacle
from tenfoot.campaign.commands.rolls import Reveal, Roll
from tenfoot.campaign.views.log import LogFilter
from tenfoot.campaign.views.obstacles import obstacle_views


def attempt(campaign, check, who, on, *faces, **more):
    return play(campaign, MakeCheck(check=check, who=[who], on=on, **more), *faces).facts["result"]


@pytest.mark.parametrize("face", [2, 19])
def test_one_try_whatever_the_result_until_a_level_is_gained(campaign, face):
    attempt(campaign, "climbing", "Finn", "iron door", face)
    assert attempt(campaign, "climbing", "FINN", "Iron_Door") == "already tried"
    assert attempt(campaign, "hear-noise", "Edda", "iron door", 14) == "success"
    play(campaign, LevelUp(who="Finn"))
    assert attempt(campaign, "climbing", "Finn", "iron door", 13) == "success"


@pytest.mark.parametrize("typed", [1, 9])
def test_a_level_that_is_typed_over_the_sheets_buys_no_second_try(campaign, typed):
    attempt(campaign, "pick-locks", "Edda", "door", 2, given={"level": typed})
    assert attempt(campaign, "pick-locks", "Edda", "door") == "already tried"
    assert attempt(campaign, "pick-locks", "Edda", "door", given={"level": typed}) == "already tried"
    play(campaign, LevelUp(who="Edda"))
    assert attempt(campaign, "pick-locks", "Edda", "door", 13) == "success"


def test_what_is_overcome_takes_no_more_tries(campaign):
    reply = play(campaign, MakeCheck(check="pick-locks", party=True, on="chest"), 20, 1)
    assert [each["result"] for each in reply.facts["results"]] == ["success", "open", "untrained"]
    assert "Not needed: 1." in reply.notices
    attempt(campaign, "disarm-traps", "Søren", "chest", 20)
    play(campaign, LevelUp(who="Søren"))
    assert attempt(campaign, "disarm-traps", "Søren", "chest") == "disarmed"


def test_a_secret_success_does_not_show_by_the_tries_that_it_spares(tmp_path):
    def seen(face):
        campaign = tenfoot.new_campaign(tmp_path / f"{face}.tenfoot", "dungeoneering", party=PARTY)
        attempt(campaign, "pick-locks", "Edda", "door", face, secret=True)
        attempt(campaign, "pick-locks", "Finn", "door", 5)
        return seen_by_players(campaign)

    assert seen(20) == seen(5)


def test_a_new_name_does_not_buy_a_new_try(campaign):
    attempt(campaign, "pick-locks", "Edda", "door", 2)
    play(campaign, SetCharacter(who="Edda", fields={"name": "Red Edda"}))
    assert attempt(campaign, "pick-locks", "Red Edda", "door") == "already tried"


def test_with_no_obstacle_nothing_is_remembered(campaign):
    assert [attempt(campaign, "pick-locks", "Edda", None, face) for face in (1, 14)] == ["broken lock", "success"]


def test_a_broken_lock_bars_everyone_until_it_is_reset(campaign):
    attempt(campaign, "pick-locks", "Finn", "gate", 1)
    assert attempt(campaign, "pick-locks", "Edda", "gate") == "broken lock"
    play(campaign, ResetObstacle(on="gate", who=["Finn"]))
    assert attempt(campaign, "pick-locks", "Finn", "gate") == "broken lock"
    play(campaign, ResetObstacle(on="gate"))
    assert attempt(campaign, "pick-locks", "Finn", "gate", 18) == "success"


def test_a_barred_attempt_is_no_try_and_no_step(campaign):
    play(campaign, ChangeGear(who="Edda", drop=["Lockpicks"]))
    before = state_of(campaign), log_of(campaign)
    assert attempt(campaign, "pick-locks", "Edda", "gate") == "no tools"
    assert (state_of(campaign), log_of(campaign)) == before


def test_dice_entered_for_a_barred_try_are_refused_with_the_reason(campaign):
    with pytest.raises(TenfootError, match="not one of their three"):
        attempt(campaign, "sneak", "Edda", "guard", 12)


def test_sneak_has_one_try_each_turn_and_a_level_does_not_help(campaign):
    attempt(campaign, "sneak", "Finn", "guard", 3)
    play(campaign, LevelUp(who="Finn"))
    assert attempt(campaign, "sneak", "Finn", "guard") == "already tried"
    play(campaign, PassTurns())
    assert attempt(campaign, "sneak", "Finn", "guard", 16) == "success"


def test_the_whole_party_rolls_in_one_step(campaign):
    reply = play(campaign, MakeCheck(check="pick-locks", party=True, on="chest"), 3, 17)
    assert [each["grade"] for each in reply.facts["results"]] == ["failure", "failure", "barred"]
    play(campaign, LevelUp(who="Edda"))
    with campaign.look() as state:
        [chest] = obstacle_views(state)
    assert [(each.who, each.tried, each.barred) for each in chest.standings] == [
        ("Edda", "Failure", None),
        ("Finn", "Failure", "already tried"),
        ("Søren", None, "untrained"),
    ]
    campaign.undo(2)
    assert "obstacle" not in state_of(campaign)


@pytest.mark.parametrize(
    ("name", "warned"), [("valut door 1", True), ("door", True), ("vault door 2", False), ("well", False)]
)
def test_a_name_close_to_an_old_one_is_pointed_out(campaign, name, warned):
    attempt(campaign, "hear-noise", "Edda", "Vault Door 1", 5)
    notices = play(campaign, MakeCheck(check="hear-noise", who=["Edda"], on=name), 5).notices
    assert ("Vault Door 1" in "".join(notices)) == warned


def test_a_house_rule_can_use_the_same_memory(tmp_path, book):
    house = book('''[check.force-door]
        roll = "d6"
        outcomes = """
        when             | result  | grade   | mark
        "jammed" in marks | jammed | barred
        tries >= 2       | tired   | barred
        roll = 1         | jams it | fumble  | jammed
        otherwise        | holds   | failure
        """''')
    campaign = tenfoot.new_campaign(tmp_path / "a.tenfoot", house, party=PARTY)
    tries = [("Edda", 2), ("Edda", 2), ("Edda",), ("Finn", 1), ("Søren",)]
    assert [attempt(campaign, "force-door", who, "door", *faces) for who, *faces in tries] == [
        "holds",
        "holds",
        "tired",
        "jams it",
        "jammed",
    ]


def players_hear(campaign):
    return [line["text"] for entry in seen_by_players(campaign)["log"][1:] for line in entry["lines"]]


def test_a_secret_shows_only_that_a_try_was_made_until_it_is_revealed(campaign):
    attempt(campaign, "sneak", "Finn", "hidden sentry", 19)
    play(campaign, Roll(notation="d12", secret=True), 11)
    play(campaign, Note(text="The sentry is asleep."))
    assert players_hear(campaign) == ["The referee rolls sneak for Finn."]
    play(campaign, Reveal(entry=2))
    assert "19 meets 17" in players_hear(campaign)[-1]
    assert [entry.revealed for entry in log_of(campaign, LogFilter(secret=True))] == [True, False]
    campaign.undo()
    assert players_hear(campaign) == ["The referee rolls sneak for Finn."]


def test_only_a_secret_can_be_revealed(campaign):
    play(campaign, Roll(notation="d12"), 11)
    with pytest.raises(TenfootError, match="There is no secret roll to reveal"):
        play(campaign, Reveal())
    play(campaign, Roll(notation="d12", secret=True), 7)
    heard = players_hear(campaign)
    with pytest.raises(TenfootError, match="Entry 2 holds no secret"):
        play(campaign, Reveal(entry=2))
    assert players_hear(campaign) == heard


def test_a_flag_overrides_the_book_either_way(campaign):
    attempt(campaign, "sneak", "Finn", None, 19, secret=False)
    attempt(campaign, "hear-noise", "Edda", None, 18, secret=True)
    assert ["19" in line or "18" in line for line in players_hear(campaign)] == [True, False]


def test_a_refusal_does_not_give_away_a_lock_that_broke_in_secret(tmp_path):
    def seen(face):
        campaign = tenfoot.new_campaign(tmp_path / f"{face}.tenfoot", "dungeoneering", party=PARTY)
        attempt(campaign, "pick-locks", "Finn", "gate", face, secret=True)
        return attempt(campaign, "pick-locks", "Edda", "gate", 15), seen_by_players(campaign)

    (broken, after_fumble), (opened, after_failure) = seen(1), seen(2)
    assert (broken, opened) == ("broken lock", "success")
    assert after_fumble == after_failure


def test_players_are_not_told_a_monsters_numbers(campaign):
    reply = play(campaign, MakeCheck(check="attack", who=["Edda"], vs="silver slime"), 6)
    assert "not over 6" in reply.events[0].text
    assert players_hear(campaign) == ["Edda, attack against Silver Slime. d20: 6. Failure: outmatched."]


def test_the_log_is_filtered_and_paged(campaign):
    for number in range(60):
        play(campaign, Note(text=f"note {number}"))
    attempt(campaign, "climbing", "Finn", "wall", 9)

    def ids(**wanted):
        return [entry.id for entry in log_of(campaign, LogFilter(**wanted))]

    assert (ids(), ids(page=2)) == (list(range(13, 63)), list(range(1, 13)))
    assert ids(who="finn") == [1, 62]
    assert ids(on="WALL") == ids(rolls=True) == [62]
    assert ids(search="note 59") == [61]
    assert (log_of(campaign)[-1].dice, log_of(campaign)[-1].origin) == ([9], "entered")
