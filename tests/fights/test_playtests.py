"""Tactics, expeditions, differences between rules, sweeps and replays."""

import re

import pytest
from conftest import SEVEN

import tenfoot
from tenfoot import TenfootError


def forecast(*monsters, rules="bx", fights=300, **how):
    return tenfoot.forecast_fight(*monsters, rules=rules, party=SEVEN, fights=fights, seed=1, **how)


def findings(*monsters, fights=500, **how):
    *_, settled = tenfoot.playtest(*monsters, party=SEVEN, fights=fights, seed=1, **how)
    return settled


def replay(seed, *monsters, rules="bx", **how):
    return tenfoot.replay_fight(seed, *monsters, rules=rules, party=SEVEN, **how)


def told(run):
    return " ".join(line.text for line in run.lines)


def test_full_tactics_are_the_default_under_bx_and_do_better():
    full, plain = forecast("16 goblins"), forecast("16 goblins", tactics="plain")
    assert (full.tactics, plain.tactics) == ("full", "plain")
    assert sum(full.deaths.values()) < 0.6 * sum(plain.deaths.values())
    assert "Morale is tested" in full.assumptions[1]


def test_a_referee_can_write_tactics(book):
    timid = book("""
        builds_on = "bx"
        fight.tactics = "timid"
        [tactics.timid]
        about = "Casters run."
        rows = '''
        do     | on       | if
        flee   |          | count(me.spells) > 0
        attack | monsters
        '''
    """)
    made = forecast("3 ogres", rules=timid)
    assert "Casters run." in made.assumptions
    assert "casts" not in told(replay("1-1", "3 ogres", rules=timid))
    assert "Zoë has fled" in told(replay("1-1", "ogre hp=99 damage=0", rules=timid))


def test_spells_and_wounds_carry_over():
    assert told(replay("1-1", "4 kobolds", then=["4 kobolds", "4 kobolds"])).count("casts sleep") == 1
    once, thrice = forecast("4 ogres"), forecast("4 ogres", then=["4 ogres", "4 ogres"])
    assert thrice.ends[1].loss > thrice.ends[0].loss
    assert thrice.xp > once.xp
    assert sum(each.loss for each in thrice.ends) == pytest.approx(thrice.loss)
    assert sum(thrice.killers.values()) == pytest.approx(sum(thrice.deaths.values()))


def test_a_wait_brings_monsters_and_shows_the_want_of_light():
    made = forecast("kobold", then=["12 turns"])
    # Six checks at 1-in-6, of which 26 in 36 are not put off by their reaction.
    assert made.wandering == pytest.approx(26 / 36, abs=0.15)
    assert made.lacked["light"] > 0.9
    assert forecast("kobold", then=["12 turns"], settings={"wandering": 0}, fights=40).wandering == 0


def test_turning_back_saves_the_party():
    onward, wary = (forecast("4 ogres", then=["4 ogres"] * 2, turn_back=each) for each in (None, 80))
    assert (onward.turned_back, wary.turned_back > 0.3, wary.loss < onward.loss / 2) == (0, True, True)
    assert wary.win + wary.loss + wary.turned_back + wary.undecided == pytest.approx(1)


@pytest.mark.parametrize(
    ("how", "cause"),
    [({"then": ["0 turns"]}, "from 1 to"), ({"turn_back": 100}, "1 to 99"), ({"tactics": "ful"}, "full")],
)
def test_what_is_refused(how, cause):
    with pytest.raises(TenfootError, match=cause):
        forecast("orc", **how)


def test_two_sets_of_rules_lead_with_the_difference():
    found = findings("7 ogres", rules=["bx", "bx,death-and-dismemberment"], fights=300)
    [difference], (before, after) = found.differences, found.forecasts
    assert difference.interval[0] < difference.win == pytest.approx(after.win - before.win)
    assert (after.rules, after.under) == ("bx,death-and-dismemberment", "B/X and Death and dismemberment")
    said = re.match(r"With Death and dismemberment the party wins (\S+) points more often \(±", found.headlines[0])
    assert float(said[1]) == pytest.approx(100 * difference.win, abs=0.5)


def test_a_rule_that_changes_nothing_has_no_clear_difference():
    found = findings("3 ogres", rules=["bx", "carousing"], fights=200)
    assert found.headlines[0].startswith("With Carousing there is no clear")


def test_a_sweep_names_the_largest_group_that_is_safe():
    found = findings("1..6 ogres", rules="bx", fights=200)
    [limit] = found.limits
    assert [each.win >= 0.9 for each in found.forecasts] == [count <= limit.most for count in range(1, 7)]
    assert f"up to {limit.most} Ogres nine times in ten" in found.headlines[0]


@pytest.mark.parametrize("rules", ["bx", "bx,over-under,splintered-shields"])
def test_the_replays_add_up_to_the_forecast(rules):
    how = {"rules": rules, "then": ["4 turns", "2 ogres"]}
    made = forecast("6 ghouls", fights=12, **how)
    runs = [replay(f"1-{number}", "6 ghouls", **how) for number in range(1, 13)]
    assert sum(each.result == "win" for each in runs) == round(made.win * 12)
    assert sum(each.rounds for each in runs) == round(made.rounds * 12)
    assert sum(len(each.dead) for each in runs) == round(sum(made.deaths.values()) * 12)


def test_a_typical_loss_is_a_loss_in_whatever_batch():
    made = forecast("4 ghouls", fights=400)
    run = replay(made.typical["loss"], "4 ghouls")
    assert (run.result, "paralysed" in told(run)) == ("loss", True)


def test_estimates_sharpen_and_end_as_an_unwatched_forecast_does():
    first, *_, last = tenfoot.playtest("6 ghouls", rules="bx", party=SEVEN, fights=400, seed=1)
    assert (first.settled, last.settled) == (False, True)
    assert first.forecasts[0].fights <= 100
    assert last.forecasts == [forecast("6 ghouls", fights=400)]


def test_a_certain_win_has_an_interval_all_the_same():
    # From 7,680 fights on, the lower end is nearer to 100% than to 99.9%.
    assert forecast("kobold hp=1 damage=0", fights=8000).interval_in_words == "99.9–100.0%"


def test_a_campaigns_own_table_wanders_by_in_a_forecast(bx, terminal):
    play = bx(wandering=6, wandering_table="crypt")
    play("import-tables", text="# Crypt\nd2 | Meet\n1-2 | 3 skeletons")
    made = terminal.json("forecast", "kobold", "--then", "2 turns", "--fights", 50, "--seed", 1)
    assert 0.5 < made["wandering"] < 2


def test_each_fight_of_an_expedition_takes_its_turn():
    kobold = "kobold hp=1 damage=0"
    assert "weary" not in told(replay("1-1", kobold, then=[kobold] * 5))
    assert "weary" in told(replay("1-1", kobold, then=[kobold] * 6))


def test_morale_is_tested_though_another_takes_the_place_of_the_fallen(book):
    house = book('builds_on = "bx"\nfight.rules = "when | if | do\\nI fall | once | summon(1)"')
    for run in range(1, 6):
        rounds = told(replay(f"1-{run}", "ogre hp=99 damage=0", "kobold hp=1 damage=0", rules=house)).split("Round ")
        fell = next(place for place, each in enumerate(rounds) if "Kobold is" in each)
        assert "morale" in rounds[fell] + rounds[fell + 1]


def test_a_lost_fight_wins_no_xp():
    assert forecast("kobold hp=1", "30 trolls morale=12", fights=5).xp == 0
