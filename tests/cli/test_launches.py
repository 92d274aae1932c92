"""The command as a process of its own, which has imported nothing and remembers nothing."""

import shutil

import pytest
from campaigns import fresh_campaign
from conftest import SEVEN
from terminals import Terminal

import tenfoot
from tenfoot.cli.main import MODULES

KEY = SEVEN.with_name("dry-cistern.md")
# A command line for each module of commands. `serve` is launched in tests/web.
COMMAND_LINES = {
    "rolling": ["check", "listen", "--who", "Zoë", "--seed", 1],
    "odds": ["odds", "3d6"],
    "rules": ["rules", "show", "d6"],
    "campaigns": ["note", "The door → Zoë’s left"],
    "party": ["turn", "--seed", 1],
    "treasure": ["treasure", "add", "300 gp, ruby (50 gp)"],
    "belongings": ["buy", "2 torches", "--who", "Hild"],
    "characters": ["character", "show", "Zoë"],
    "monsters": ["monster", "show", "goblin"],
    "random_tables": ["table", "list"],
    "adventures": ["adventure", "read", KEY],
    "exploring": ["recap"],
    "road": ["travel", "--terrain", "forest", "--seed", 1],
    "fights": ["fight", "start", "goblin", "--seed", 1],
    "forecasts": ["forecast", "goblin", "--fights", 50, "--seed", 1],
    "printing": ["sheet", "-o", "sheet.md"],
}


@pytest.mark.sweep(4)
@pytest.mark.parametrize("module", sorted(MODULES.keys() - {"serving"}))
def test_a_launch_prints_what_a_run_in_process_does(module, launched, tmp_path, tmp_path_factory):
    campaign = fresh_campaign(tmp_path / "keep.tenfoot", "bx", party=SEVEN)
    in_process = Terminal(tmp_path_factory.mktemp("copy"))
    shutil.copy(campaign.path, in_process.folder)
    assert launched(*COMMAND_LINES[module]) == in_process(*COMMAND_LINES[module]) != ""


def test_a_check_of_a_house_rule_imports_no_library_that_it_does_not_need(launched, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('builds_on = "bx"\n[check.luck]\nroll = "d6"\nsucceeds = "roll > 3"')
    tenfoot.new_campaign(tmp_path / "keep.tenfoot", str(house), party=SEVEN)
    launched.env["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = {line.rpartition("|")[2].strip() for line in launched.run("check", "luck").stderr.splitlines()}
    assert "tenfoot.campaign.campaign" in imported
    assert not imported & {"bs4", "fastapi", "icepool", "jinja2", "markdown_it", "matplotlib", "tomlkit"}


def test_it_writes_utf_8_whatever_the_system_would(launched):
    launched.env["PYTHONIOENCODING"] = "ascii"
    assert "█" in launched("odds", "2d6")
    assert "Søren" in launched.refusal("roll", "Søren")


def test_it_reads_what_is_piped_to_it(launched):
    assert launched.json("roll", "2d6", "--real", typed="3\n4\n")["total"] == 7


def test_the_width_of_one_run_is_not_kept_for_the_next(terminal):
    widest = {}
    for columns in (40, 100):
        terminal.env["COLUMNS"] = str(columns)
        widest[columns] = max(map(len, terminal("rules", "show", "d6").splitlines()))
    assert widest[40] < widest[100]
