"""The `table` commands, which read, import and roll random tables."""

from pathlib import Path
from typing import Annotated

import typer

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.random_tables import (
    MAX_TIMES,
    ImportTables,
    RemoveTable,
    ResetTable,
    RollTable,
    fit_to_save,
)
from tenfoot.cli import options as o
from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.arguments import names
from tenfoot.cli.finding_campaign import campaign_if_any, the_campaign
from tenfoot.cli.importing import check_somewhere_to_save, save_sections
from tenfoot.cli.listing import show_list
from tenfoot.cli.output import aside, print_json, say, show_document
from tenfoot.cli.pastes import Paste, pasted
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import give
from tenfoot.cli.rules_in_use import game_in_use, world_in_use
from tenfoot.dice.sources import Dice
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.table_rolls.links import TableCall, every_table, find_table, table_named, with_paste
from tenfoot.engine.table_rolls.odds import table_odds
from tenfoot.engine.table_rolls.rolling import TableRoll, roll_table
from tenfoot.engine.witness import Recorder
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.export.document import section, warning
from tenfoot.export.results.random_tables import (
    table_odds_section,
    table_row,
    table_section,
    tables_found,
    why_no_tables,
)
from tenfoot.files import read_text
from tenfoot.random_tables.table import RandomTable
from tenfoot.readers.pasted_tables.reader import ReadTable, read_tables
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.books import Book
from tenfoot.text.events import told
from tenfoot.text.imports import imported, not_saved
from tenfoot.words import key, tidy_name

commands = typer.Typer()
table = typer.Typer(no_args_is_help=True, help="Read, keep and roll random tables.")
commands.add_typer(table, name="table")

Name = Annotated[list[str], typer.Argument(metavar="NAME")]
NameOrFile = Annotated[list[str], typer.Argument(metavar="NAME|FILE", help="Of a file, its first table is meant.")]
Column = Annotated[str | None, typer.Option("--column", metavar="NAME", help="One column of results, or of numbers.")]
Modifier = Annotated[
    int, typer.Option("--modifier", metavar="N", min=-(10**6), max=10**6, help="Add this to the roll.")
]


def _text_of(paste: Path) -> tuple[str, str]:
    """The text of a file or paste, and the name for a table in it that has no title."""
    if paste.suffix.lower() == ".toml":
        raise TenfootError(f"{paste} is a rulebook. Name one of its tables, with --rules {paste}.")
    return pasted(paste), "" if str(paste) == "-" else paste.stem


def _paste_meant(world: World, name: str) -> tuple[str, str] | None:
    is_a_file = name == "-" or (len(name) < 250 and Path(name).is_file())
    return _text_of(Path(name)) if is_a_file and not table_named(world, name) else None


def _table_meant(world: World, name: str, paste: tuple[str, str] | None) -> RandomTable:
    return with_paste(world, read_tables(paste[0], or_else=paste[1])) if paste else find_table(world, name)


@table.command()
def read(paste: Paste, as_json: o.Json = False) -> None:
    """Show what Tenfoot reads in a table, or a page of them. It saves nothing."""
    text, untitled = _text_of(paste)
    found = read_tables(text, or_else=untitled)
    if as_json:
        print_json({"tables": [each.as_json() for each in found]})
        return
    show_document([table_section(each.table, remarks=each.remarks) for each in found])


@table.command("import")
def import_tables(
    paste: Paste,
    into: o.Into = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="A name for the one table.")] = None,
    replace: o.Replace = False,
    skip: Annotated[bool, typer.Option("--skip", help="Leave out any with a fault, or whose name is taken.")] = False,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Read tables and save them, ready to roll."""
    check_somewhere_to_save(into, file)
    text, untitled = _text_of(paste)
    if into:
        found = read_tables(text, name and tidy_name(name), or_else=untitled)
        saved = _into_rulebook(into, found, game_in_use(None, file), replace=replace, skip=skip)
        remarks = {each.name: each.remarks for each in saved if each.remarks}
        facts = {"imported": [each.name for each in saved], "remarks": remarks}
        print_json(facts) if as_json else say(imported([each.name for each in saved], "table", into=str(into)))
    else:
        command = ImportTables(text=text, name=name, untitled=untitled, replace=replace, skip=skip)
        remarks = give(the_campaign(file), command, as_json).facts["remarks"]
    if not as_json:
        show_document([section(name, *map(warning, said), minor=True) for name, said in remarks.items()])


def _into_rulebook(path: Path, found: list[ReadTable], game: Game, *, replace: bool, skip: bool) -> list[ReadTable]:
    text = read_text(path) if path.exists() else None
    taken = set(map(key, Book.of(path.stem, text, path).contents.table)) if text and not replace else set()
    # A table of the same name would replace one that the rules look things up in.
    taken |= set() if replace else set(map(key, game.rules.tables))
    fit, reasons = fit_to_save(found, game, taken, skip=skip)
    sections = {each.name: each.as_section() for each in fit}
    save_sections(path, text, "table", sections)
    for reason in reasons:
        aside(not_saved(reason))
    return fit


@table.command("list")
def list_tables(
    search: Annotated[list[str] | None, typer.Argument(metavar="WORD")] = None,
    books: o.Books = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """List the tables that can be rolled."""
    wanted = " ".join(search or ())
    with world_in_use(books, file) as world:
        found = tables_found(every_table(world), wanted)
    if as_json:
        print_json({"tables": [each.in_brief() for each in found]})
    elif found:
        show_list(map(table_row, found), align="llr")
    else:
        say(why_no_tables(wanted), " Bring some in with `tenfoot table import`.")


@table.command()
def show(words: NameOrFile, books: o.Books = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show a table, and which of its rows have been drawn."""
    with world_in_use(books, file) as world:
        paste = _paste_meant(world, " ".join(words))
        shown = _table_meant(world, " ".join(words), paste).whole()
    drawn = []
    if campaign := None if books or paste else campaign_if_any(file):
        with campaign.look() as state:
            drawn = state.records.get("drawn", key(shown.name), [])
    print_json(shown.as_json()) if as_json else show_document([table_section(shown, drawn=drawn)])


@table.command()
def odds(
    words: NameOrFile,
    column: Column = None,
    modifier: Modifier = 0,
    books: o.Books = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Give the exact chance of each result, through any tables that it calls."""
    with world_in_use(books, file) as world:
        meant = _table_meant(world, " ".join(words), _paste_meant(world, " ".join(words)))
        chances = table_odds(world, TableCall(meant, column), modifier)
    if as_json:
        print_json(chances.as_json())
        return
    show_document([table_odds_section(chances)])


@table.command()
def roll(
    words: NameOrFile,
    column: Column = None,
    modifier: Modifier = 0,
    times: Annotated[int, typer.Option("--times", metavar="N", min=1, max=MAX_TIMES, help="Roll it so often.")] = 1,
    draw: Annotated[bool, typer.Option("--draw", help="Leave out the rows that earlier draws gave.")] = False,
    who: o.Several = [],
    openly: Annotated[bool, typer.Option("--open", help="Let the players see the result.")] = False,
    books: o.Books = None,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    choose: o.Choices = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Roll a table. In a campaign it is logged, in secret, and the monsters that it names are at hand."""
    name, dice_options = " ".join(words), DiceOptions(dice, real, seed, choose)
    campaign = the_campaign(file) if who else None if books else campaign_if_any(file)
    with world_in_use(books, file) as world:
        paste = _paste_meant(world, name)
        if campaign is None:
            call = TableCall(_table_meant(world, name, paste), column)
            _roll_alone(world, call, modifier, times, dice_options, draw=draw, as_json=as_json)
            return
    if books:
        raise TenfootError("--who is for the campaign's own tables, so it cannot go with --rules.")
    text, name = paste or (None, name)
    command = RollTable(table=name, text=text, column=column, modifier=modifier, times=times, draw=draw, open=openly)
    give(campaign, command.model_copy(update={"who": names(who, campaign)}), as_json, dice_options)


def _roll_alone(
    world: World, call: TableCall, modifier: int, times: int, dice_options: DiceOptions, *, draw: bool, as_json: bool
) -> None:
    def throw(dice: Dice) -> tuple[list[TableRoll], list[str]]:
        heard: list[str] = []
        witness = Recorder(dice, lambda event: heard.extend(e.text for e in [told(event, calendar)] if e), 1)
        play, drawn = Interpreter(World(world.game, tables=world.tables), dice, witness), set[int]() if draw else None
        rolls = [roll_table(play, call, modifier=modifier, drawn=drawn) for _ in range(times)]
        dice.finish()
        return rolls, heard

    calendar = world.game.rules.calendar
    rolls, heard = dice_options.play(throw)
    if as_json:
        print_json(rolls[0].as_json() if times == 1 else {"results": [each.as_json() for each in rolls]})
    for text in () if as_json else heard:
        say(text, hang=2)


@campaign_command(table, "reset")
def reset(words: Name) -> Command:
    """Put back the rows that have been drawn."""
    return ResetTable(name=" ".join(words))


@campaign_command(table, "remove")
def remove(words: Name) -> Command:
    """Remove an imported table from the campaign."""
    return RemoveTable(name=" ".join(words))
