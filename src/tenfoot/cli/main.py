"""The `tenfoot` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from tenfoot.cli.advice import with_advice
from tenfoot.cli.overview import GroupedCommands
from tenfoot.errors import TenfootError
from tenfoot.words import printable, quoted

# Each module, with the commands that it adds. Only the one that is called for is loaded.
MODULES = {
    "rolling": ("roll", "check"),
    "odds": ("odds",),
    "rules": ("rules",),
    "campaigns": ("new", "note", "reveal", "undo", "redo", "log", "obstacle"),
    "party": ("status", "turn", "day", "encounter", "march", "award", "party", "answer"),
    "belongings": ("use", "cast", "buy", "sell", "give", "drop", "wield", "stow", "douse", "name"),
    "road": ("travel", "animal"),
    "treasure": ("treasure",),
    "characters": ("character",),
    "monsters": ("monster",),
    "random_tables": ("table",),
    "adventures": ("adventure",),
    "exploring": ("go", "room", "try", "door", "trap", "map", "recap"),
    "fights": ("fight",),
    "forecasts": ("forecast",),
    "printing": ("sheet",),
    "serving": ("serve",),
}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Tenfoot {version('tenfoot')}")
        raise typer.Exit


def _tenfoot(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Roll, explain, remember and print your house rules for old-school D&D."""


def application(command: str | None = None) -> typer.Typer:
    app = typer.Typer(
        cls=GroupedCommands,
        epilog="For a command's options, add --help after it: tenfoot fight --help",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
        callback=_tenfoot,
    )
    for module in [name for name, commands in MODULES.items() if command in commands] or MODULES:
        app.add_typer(import_module(f"tenfoot.cli.{module}").commands)
    return app


def run(app: typer.Typer, words: list[str]) -> None:
    """Carries out one command line, and ends by raising SystemExit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows, typer would otherwise expand the ~, $ and * of a note or a roll.
        app(words, prog_name="tenfoot", windows_expand_args=False)
    except TenfootError as error:
        print(printable(with_advice(error)), file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(printable(f"Cannot use {quoted(error.filename or 'that')}: {error.strerror}."), file=sys.stderr)
        sys.exit(2)


def main() -> None:
    """Tunes this process for one short command, and runs it."""
    words = sys.argv[1:]
    # Or pydantic would look through every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # What is imported lives until the end, as rules do, so the garbage collector need seldom look.
    gc.disable()
    app = application(words[0] if words else None)
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    atexit.register(gc.freeze)
    run(app, words)
