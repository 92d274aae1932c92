"""`tenfoot --help`."""

import re

from typer.main import get_command

from tenfoot.cli.main import application


def test_every_command_is_listed_once_under_a_heading_in_one_whole_line(terminal):
    listing = terminal("--help").partition("Start playing:")[2].partition("For a command's options")[0]
    lines = [line for line in listing.splitlines() if line.startswith(" ") and line.strip()]
    assert [line for line in lines if not re.fullmatch(r"  [a-z-]+ +[A-Z][^.]+\.", line)] == []
    commands = get_command(application()).commands
    assert sorted(line.split()[0] for line in lines) == sorted(name for name in commands if not commands[name].hidden)
