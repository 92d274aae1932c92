"""Campaigns, fights and pasted monsters through the real command."""

import shutil
import tomllib

from conftest import PARTY
from playing import log_of, play, sheet_of, state_of, status

from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.notes import Note

HOUND = "Bog Hound: AC 6 [13], HD 2+1, Att 1 × bite (1d6 + disease), ML 8. Special: howls at dusk."


def test_the_campaign_is_the_one_named_or_the_only_one_here(terminal):
    assert "tenfoot new" in terminal.refusal("turn")
    terminal("new", "one", "--rules", "d6", "--party", PARTY, "--set", "power=2")
    assert terminal.json("check", "task", "--who", "edda")["dice"] == []
    shutil.copy(terminal.folder / "one.tenfoot", terminal.folder / "two.tenfoot")
    assert "Pick one" in terminal.refusal("turn")
    terminal.env["TENFOOT_CAMPAIGN"] = "two.tenfoot"
    assert terminal.json("turn", 2)["turn"] == 3
    assert terminal.json("turn", "-c", "one.tenfoot")["turn"] == 2


def test_odds_use_the_sheet_and_the_memory_and_write_nothing(terminal, campaign):
    play(campaign, MakeCheck(check="pick-locks", who=["Edda"], on="gate"), 2)
    before = campaign.path.read_bytes()
    rows = terminal.json("odds", "pick-locks", "classic:attack", "--who", "Edda", "AC=15")["rows"]
    assert [row["success"] for row in rows] == ["7/20", "3/5"]
    assert terminal.json("odds", "pick-locks", "--who", "Edda", "--on", "gate")["rows"][0]["grades"] == {"barred": "1"}
    assert campaign.path.read_bytes() == before


def test_a_check_from_a_book_that_is_overridden_is_not_taken_for_the_campaigns(terminal, campaign):
    done = terminal.run("check", "classic:attack", "AC=12", "--dice", 12)
    assert ("hit" in done.stdout, "Not logged" in done.stderr, len(log_of(campaign))) == (True, True, 1)


def test_users_text_stays_text_in_the_terminal_and_in_markdown(terminal, campaign):
    play(campaign, Note(text="[bold red]<b>*hi*</b>\x1b[2J", open=True))
    play(campaign, MakeCheck(check="sneak", who=["Finn"]), 19)
    assert "[bold red]<b>*hi*</b>\ufffd[2J" in terminal("log")
    terminal("log", "--as", "players", "-o", "players.md")
    terminal("log", "-o", "referee.md")
    players, referee = ((terminal.folder / f"{name}.md").read_text("utf-8") for name in ("players", "referee"))
    assert r"\[bold red\]\<b\>\*hi\*\</b\>" in players
    assert ("meets" in players, "19 meets 17" in referee, "(real dice, secret)" in referee) == (False, True, True)


def test_no_export_overwrites_a_campaign(terminal, campaign):
    before = campaign.path.read_bytes()
    terminal.refusal("log", "-o", "keep.tenfoot")
    terminal.refusal("character", "export", "keep.tenfoot", "--replace")
    terminal.refusal("monster", "import", "-", "--into", "keep.tenfoot", typed=HOUND)
    assert campaign.path.read_bytes() == before


def test_the_referees_log_does_not_take_the_place_of_the_players(terminal, campaign):
    terminal("log", "--as", "players", "-o", "log.md")
    assert "secrets" in terminal.refusal("log", "-o", "log.md")


def test_a_bare_name_means_the_campaigns_copy_and_an_edit_is_mentioned(terminal, campaign, book):
    rule = (
        '[check.luck]\nroll = "{}"\noutcomes = """\nwhen | grade | say\notherwise | success | Gains {{1d6}} gold.\n"""'
    )
    book(rule.format("d12"))
    terminal("rules", "adopt", "house.toml")
    book(rule.format("d4"))
    for command in (
        ["check", "luck"],
        ["odds", "house:luck"],
        ["rules", "show", "house"],
        ["sheet", "house", "-o", "h.md"],
    ):
        assert "house.toml differs" in terminal.run(*command).stderr
    printed = (terminal.folder / "h.md").read_text("utf-8")
    assert ("Gains 1d6 gold" in printed, "d4" in printed, "Pick locks" in printed) == (True, False, False)


def test_odds_for_the_whole_party(terminal, campaign):
    assert [row["success"] for row in terminal.json("odds", "initiative", "--party")["rows"]] == ["1/2", "3/4", "3/5"]


def test_undo_says_what_it_changed(terminal, campaign):
    terminal("character", "damage", "Finn", "5")
    assert terminal("undo").splitlines() == [
        "Undid entry 2:",
        "  Finn takes 5 damage: 7 of 12 hp left.",
        "Finn now has 12 hp.",
    ]


def test_a_player_sees_only_their_own_sheet(terminal, campaign):
    party = terminal.json("character", "list", "--as", "finn")["characters"]
    assert [each.get("DEX") for each in party] == [None, 15, None]


def test_an_edited_book_is_adopted_from_beside_the_campaign(terminal, campaign, book):
    book('builds_on = ["d6"]\n[setting.power]\ndefault = 1')
    terminal("rules", "adopt", "house.toml")
    book('builds_on = ["d6"]\n[setting.power]\ndefault = -1')
    assert terminal.json("rules", "set")["settings"]["power"] == 1
    terminal("rules", "adopt")
    assert terminal.json("odds", "task")["rows"][0]["success"] == "1/6"


def test_real_dice_are_asked_for_in_a_fight_and_nothing_is_saved_until_the_last(terminal, campaign):
    before = state_of(campaign)
    stopped = terminal.run("fight", "start", "night slime", "--who", "Edda", "--real", typed="\n")
    assert (stopped.returncode, "Edda's initiative" in stopped.stderr) == (2, True)
    assert state_of(campaign) == before
    terminal("fight", "start", "night slime", "--who", "Edda", "--real", typed="\n19\n")
    assert "FAILURE: overreach" in terminal.run("fight", "next", "--real", typed="18\n").stdout
    asked = terminal.run("fight", "next", "--real", typed="18\n3\n").stderr
    assert "d20 for Edda's defence: d4 for Night Slime's damage: " in asked
    assert (sheet_of(campaign, "Edda")["hp"], log_of(campaign)[-1].origin) == (17, "entered")


def test_the_partys_attack_refuses_options_that_it_would_ignore(terminal, campaign):
    terminal("fight", "start", "night slime")
    for option in (["--anyway"], ["--caught", "Edda"]):
        assert "so it takes no" in terminal.refusal("fight", "attack", "--party", *option)


def test_a_paste_is_imported_in_one_step_then_fought_and_forecast(terminal, campaign):
    shown = terminal("monster", "import", "-", typed=HOUND)
    assert "AC 4, HD 2" in shown
    assert "already a monster" in terminal.refusal("monster", "import", "-", typed=HOUND)
    made = terminal.json("forecast", "2 bog hounds", "--fights", 20)
    assumed = " ".join(made["assumptions"] + made["left_out"])
    assert all(words in assumed for words in ("the campaign's", "howls at dusk", "disease"))
    assert "howls at dusk" in terminal("fight", "start", "bog hound")
    assert [each.name for each in status(campaign).creatures if each.side == "monsters"] == ["Bog Hound"]
    campaign.undo(2)
    assert "monster" not in state_of(campaign)


def test_a_paste_is_imported_into_a_rulebook_that_keeps_its_comments(terminal, book):
    path = terminal.folder / "house.toml"
    book("# My own notes.\nformat = 1\n")
    terminal("monster", "import", "-", "--into", "house.toml", typed=HOUND)
    terminal.refusal("monster", "import", "-", "--into", "house.toml", typed=HOUND)
    terminal("monster", "import", "-", "--into", "house.toml", "--replace", typed=HOUND.replace("2+1", "3"))
    assert path.read_text("utf-8").startswith("# My own notes.")
    assert tomllib.loads(path.read_text("utf-8"))["monster"]["Bog Hound"]["hit_dice"] == "3"
    assert terminal.json("monster", "show", "bog hound", "--rules", "over-under,house.toml")["numbers"]["HD"] == "3"
