import json
import signal
import subprocess
import sys
from threading import Event

import pytest
from conftest import PARTY
from outside import PATIENCE, in_time

import tenfoot
from tenfoot import TenfootError
from tenfoot.forecast.intervals import wilson
from tenfoot.forecast.playtests import Playtest, settled, sweep
from tenfoot.forecast.scenarios import world_of
from tenfoot.rulebook.characters.party_files import read_party
from tenfoot.rulebook.loading import load_game


def playtest(rules, monsters, **how):
    games = [load_game(each) for each in rules]
    worlds = [world_of(game, read_party(PARTY.read_text("utf-8"), "party", game.rules.sheets)) for game in games]
    return Playtest([(each, "x") for each in worlds], monsters, **how)


def test_a_duel_that_can_be_worked_out_by_hand(tmp_path, book):
    # One blow settles it. Each round she lands hers 1/2 of the time and it 1/4, and she is first 1/2 of the time.
    (tmp_path / "p.toml").write_text('[[character]]\nname = "Ann"\nhp = 1\nSTR = 10\nDEX = 10')
    rat = book('[monster.Rat]\nac_ascending = 11\nhp = 1\nattacks = [{ bonus = -6, damage = "1" }]')
    made = tenfoot.forecast_fight("rat", rules=rat, party=tmp_path / "p.toml", fights=20_000, seed=1)
    settled = 1 - (1 / 2) * (3 / 4)
    assert made.win == pytest.approx((1 / 2) * (1 / 2 + 3 / 8) / settled, abs=0.012)
    assert made.rounds == pytest.approx(1 / settled, abs=0.03)
    assert made.deaths["Ann"] == made.hp_lost["Ann"] == made.loss


def test_by_default_it_runs_until_the_interval_is_within_a_point():
    made = tenfoot.forecast_fight("silver slime", seed=1)
    assert 0.009 < max(made.win - made.interval[0], made.interval[1] - made.win) <= 0.01
    assert "sample" in made.assumptions[0]


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=0.0001)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=0.0001)


@pytest.mark.parametrize(
    ("rules", "fights"),
    [
        (["classic"], 250),
        pytest.param(["over-under"], 1150, marks=pytest.mark.slow),
        pytest.param(["classic", "splintered-shields"], None, marks=pytest.mark.slow),
    ],
)
def test_a_seed_gives_the_same_answer_on_any_number_of_cores(rules, fights):
    fight = playtest(rules, ["2 mint jellies"])
    here = settled(fight, fights=fights, seed=4)
    *_, elsewhere = fight.run(fights=fights, seed=4, cores=2, called_off=Event())
    assert here == elsewhere
    assert settled(fight, fights=fights, seed=5).forecasts[0].hp_lost != here.forecasts[0].hp_lost


def test_after_100_rounds_a_fight_is_undecided():
    made = tenfoot.forecast_fight("smile slime hp=999999 damage=0", fights=3)
    assert (made.undecided, made.rounds) == (1, 100)


def test_it_is_no_ambush_unless_asked_for():
    plain, ambush = (
        tenfoot.forecast_fight("8 night slimes", ambush=each, fights=1000, seed=1) for each in (False, True)
    )
    assert sum(ambush.hp_lost.values()) > 1.15 * sum(plain.hp_lost.values())


def test_targets_first():
    [made] = settled(playtest(["classic"], ["night slime"], targets="first"), fights=500, seed=1).forecasts
    assert [lost > 0 for lost in made.hp_lost.values()] == [True, False, False]


def test_it_says_what_it_assumed_and_left_out(book):
    house = book('[monster.Asp]\nlike = "Night Slime"\nspecial = "Its bite kills."')
    made = tenfoot.forecast_fight("asp", "blink ooze", rules=house, fights=1)
    assert made.left_out == ["Asp: Its bite kills."]
    assert "Blink Ooze starts with present=yes" in " ".join(made.assumptions)


def test_five_hundred_creatures_are_allowed():
    assert tenfoot.forecast_fight("500 night slimes", fights=2).loss == 1


def test_a_sweep():
    assert sweep(["imp", "1..2 orcs"]) == {1: ["imp", "1 orcs"], 2: ["imp", "2 orcs"]}
    with pytest.raises(TenfootError, match="at most 50"):
        sweep(["1..999 orcs"])


@pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl-C to a POSIX process group.")
def test_ctrl_c_stops_it_cleanly(terminal):
    import os
    import pty

    screen, errors = pty.openpty()
    command = [*terminal.command, "forecast", "silver slime", "--fights", "5000000"]
    environment = terminal.env | {"TERM": "xterm"}
    # A suite that was started in the background ignores Ctrl-C, and the command would inherit that.
    as_in_a_terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=terminal.folder, env=environment, stderr=errors, **as_in_a_terminal) as run:
        os.close(errors)
        shown = b""
        while b"Ctrl-C" not in shown:
            shown += in_time(lambda: os.read(screen, 4096), run)
        os.killpg(run.pid, signal.SIGINT)
        while b"Stopped." not in shown and b"Traceback" not in shown:
            shown += in_time(lambda: os.read(screen, 4096), run)
        run.wait(PATIENCE)
    assert (run.returncode, b"Traceback" in shown) == (130, False)


def test_a_seed_gives_the_same_answer_for_a_party_file_and_for_that_party_in_a_campaign(terminal):
    forecast = "forecast", "2 mint jellies", "--fights", 40, "--seed", 1, "--json"
    from_the_file = json.loads(terminal(*forecast, "--party", PARTY, "--rules", "classic"))
    terminal("new", "game.tenfoot", "--rules", "classic")
    terminal("note", "So that they do not join in the first entry.")
    terminal("character", "import", PARTY)
    in_a_campaign = json.loads(terminal(*forecast))
    for figure in ("win", "rounds", "hp_lost"):
        assert in_a_campaign[figure] == from_the_file[figure]
