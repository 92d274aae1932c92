"""The `adventure` commands, which read, import, correct and export a keyed dungeon."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tenfoot import api
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands import adventures as changing
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.views.rooms import room_view
from tenfoot.cli import options as o
from tenfoot.cli import room_corrections
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.listing import show_list
from tenfoot.cli.output import heading, print_json, say, show_document
from tenfoot.cli.pastes import pasted
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.rules_in_use import game_in_use
from tenfoot.errors import TenfootError
from tenfoot.export.output_files import Output
from tenfoot.export.results.adventures import reading_document
from tenfoot.export.results.rooms import adventure_document, room_row, why_no_rooms
from tenfoot.readers.adventures.reader import read_adventure
from tenfoot.readers.adventures.written_keys import Source

commands = typer.Typer()
adventure = typer.Typer(no_args_is_help=True, help="Bring in a keyed dungeon, or write one.")
commands.add_typer(adventure, name="adventure")

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...|-", help="A key, a file to a room, a generator's JSON, or - to paste.")
]


def sources(files: list[Path]) -> list[Source]:
    return [Source(pasted(file), "" if str(file) == "-" else file.stem) for file in files]


@adventure.command()
def read(files: Files, books: o.Books = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show the rooms that Tenfoot reads in an adventure, and what it finds in them. It saves nothing."""
    game = game_in_use(books, file)
    found, lexicon = read_adventure(sources(files), game.bestiary), game.rules.sheets.wardrobe.lexicon
    if as_json:
        print_json(found.as_json(lexicon))
        return
    show_document(reading_document(found, lexicon))


@campaign_command(adventure, "import", rolls=True)
def import_adventure(
    files: Files,
    replace: Annotated[bool, typer.Option("--replace", help="It is an edit. Keep what has happened.")] = False,
) -> Command:
    """Make a keyed dungeon the campaign's adventure."""
    sent = [changing.AdventureFile(text=each.text, name=each.name) for each in sources(files)]
    return changing.ImportAdventure(files=sent, replace=replace)


@adventure.command("list")
def list_rooms(file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """List the adventure's rooms, with where the party has been and which monsters are left."""
    with the_campaign(file).look() as state:
        stored = StoredAdventure.of(state)
        views = [room_view(stored, each) for each in stored.rooms()]
    if as_json:
        print_json({"name": stored.name, "rooms": [each.as_json() for each in views]})
        return
    heading(stored.name)
    show_list(map(room_row, views)) if views else say(why_no_rooms())


@adventure.command()
def show(file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show the whole adventure as it now is: its introduction, and every room."""
    if as_json:
        print_json(api.adventure(the_campaign(file)))
        return
    with the_campaign(file).look() as state:
        stored = StoredAdventure.of(state)
        whole = stored.whole()
        views = [room_view(stored, each) for each in whole.rooms]
    show_document(adventure_document(whole, views))


@adventure.command()
def export(
    into: Annotated[Path | None, typer.Argument(metavar="FILE.md", help="By default, it is printed.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE.md", hidden=True)] = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Write the adventure as a Markdown key, with your corrections. It can be edited, and imported again."""
    path = into or output
    written = path and Output.at(path, "md")
    text = api.export_adventure(the_campaign(file))
    if written:
        written.write(text)
        print_json({"file": str(path)}) if as_json else say(f"Wrote {path}.")
    else:
        print_json({"text": text}) if as_json else print(text, end="")


@campaign_command(adventure, "remove")
def remove(
    room: Annotated[str | None, typer.Option("--room", metavar="ROOM", help="Only this room.")] = None,
) -> Command:
    """Remove the adventure, and all that its rooms remember."""
    return changing.RemoveAdventure() if room is None else changing.RemoveRoom(room=room)


@campaign_command(adventure, "new")
def new(name: Annotated[list[str], typer.Argument(metavar="NAME")]) -> Command:
    """Start an adventure with no rooms, to write with `adventure add`."""
    return changing.NewAdventure(name=" ".join(name))


@campaign_command(adventure, "add", rolls=True)
def add(
    room: Annotated[str, typer.Argument(metavar="KEY")],
    name: Annotated[str, typer.Argument(metavar="NAME")],
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="It is read for monsters, treasure, traps and exits.")
    ] = "",
) -> Command:
    """Add a room."""
    return changing.WriteRoom(room=room, new=True, name=name, text=text)


def _each(option: str, example: str) -> Any:
    return typer.Option(option, metavar="WORDS", help=f'Such as "{example}". Repeat it for more, or say none.')


@campaign_command(adventure, "correct", rolls=True)
def correct(
    room: Annotated[list[str], typer.Argument(metavar="ROOM")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME")] = None,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="New words, which are read.")] = None,
    monsters: Annotated[list[str] | None, _each("--monsters", "3 goblins hp=5,3,2")] = None,
    treasure: Annotated[list[str] | None, _each("--treasure", "hidden crown (800 gp)")] = None,
    traps: Annotated[list[str] | None, _each("--trap", "pit damage=1d6 save=breath half")] = None,
    exits: Annotated[list[str] | None, _each("--exit", "locked door north to 4")] = None,
) -> Command:
    """Correct a room. Each option replaces all that was found of its kind."""
    if all(each is None for each in (name, text, monsters, treasure, traps, exits)):
        raise TenfootError("Say what to correct: --name, --text, --monsters, --treasure, --trap or --exit.")
    return changing.WriteRoom(
        room=" ".join(room),
        name=name,
        text=text,
        monsters=room_corrections.each_of(monsters, room_corrections.monsters),
        treasure=room_corrections.each_of(treasure, room_corrections.treasure),
        traps=room_corrections.each_of(traps, room_corrections.trap),
        exits=room_corrections.each_of(exits, room_corrections.room_exit),
    )


@campaign_command(adventure, "match", rolls=True)
def match(
    name: Annotated[str, typer.Argument(metavar="MONSTER", help="As the adventure calls it.")],
    to: Annotated[str, typer.Argument(metavar="KNOWN", help="The monster whose numbers it is to have.")],
) -> Command:
    """Give one of the adventure's monsters the numbers of a known one."""
    return changing.MatchMonster(name=name, to=to)
