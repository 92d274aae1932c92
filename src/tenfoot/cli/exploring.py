"""Commands for running an adventure: `go`, `room`, `try`, `door`, `trap`, `map` and `recap`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from tenfoot import api
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import exploring, rooms, traps
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.room_contents import WrittenTrap
from tenfoot.campaign.views.rooms import RoomView, room_view
from tenfoot.cli import options as o
from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.arguments import is_for_players, names
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.output import line, print_json, say, show_document
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import give, run
from tenfoot.errors import TenfootError
from tenfoot.export.output_files import Output
from tenfoot.export.results.rooms import room_section
from tenfoot.words import pairs

commands = typer.Typer()
trap = typer.Typer(no_args_is_help=True, help="Spring a trap, or say that one is found or disarmed.")
commands.add_typer(trap, name="trap")

Which = Annotated[list[str] | None, typer.Argument(metavar="TRAP", help="Its name or number, if the room has several.")]
Everyone = Annotated[bool, typer.Option("--party", help="Everyone who is standing.")]


def _view(campaign: Campaign, typed: str | None) -> RoomView:
    with campaign.look() as state:
        adventure = StoredAdventure.of(state)
        return room_view(adventure, adventure.named_or_here(typed))


def _give_and_show_room(campaign: Campaign, command: Command, as_json: bool, dice_options: DiceOptions) -> None:
    reply = run(campaign, command, dice_options, silently=as_json, brief=True)
    view = _view(campaign, None) if reply.facts.get("arrived") else None
    if as_json:
        print_json((view.as_json() if view else {}) | reply.as_json())
    elif view:
        line()
        show_document([room_section(view)])


@campaign_command(commands, "go", rolls=True, by=_give_and_show_room)
def go(
    room: Annotated[list[str], typer.Argument(metavar="ROOM", help="Its key or its name, a direction, or out.")],
    anyway: Annotated[bool, typer.Option("--anyway", help="Put the party there, with no time passed.")] = False,
) -> Command:
    """Take the party to a room of the adventure, and show it."""
    return exploring.Go(room=" ".join(room), anyway=anyway)


@commands.command()
def room(
    which: Annotated[list[str] | None, typer.Argument(metavar="ROOM", help="By default, the party's.")] = None,
    note: Annotated[str | None, typer.Option("--note", metavar="TEXT", help="Add a secret note to it.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Its monsters are gone, with no fight.")] = False,
    restock: Annotated[bool, typer.Option("--restock", help="Its monsters are back, as they were written.")] = False,
    uncover: Annotated[bool, typer.Option("--uncover", help="The party finds its hidden treasure.")] = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Show a room as it now is, or note what has become of it."""
    campaign, typed = the_campaign(file), " ".join(which or ()) or None
    deeds: list[Command] = [] if note is None else [rooms.NoteRoom(room=typed, text=note)]
    deeds += [rooms.ClearRoom(room=typed, restock=each) for each, is_so in [(False, clear), (True, restock)] if is_so]
    deeds += [rooms.UncoverTreasure()] if uncover else []
    if len(deeds) > 1:
        raise TenfootError("Give only one of --note, --clear, --restock and --uncover.")
    if uncover and not _view(campaign, typed).here:
        raise TenfootError("The party can find treasure only in the room where they are.")
    if deeds:
        give(campaign, deeds[0], as_json, DiceOptions(seed=seed))
        return
    view = _view(campaign, typed)
    print_json(view.as_json()) if as_json else show_document([room_section(view)])


@campaign_command(commands, "try", rolls=True)
def try_check(
    campaign: Campaign,
    check: Annotated[str, typer.Argument(metavar="CHECK", help="Such as search, listen or force-door.")],
    given: o.Pairs = None,
    who: o.Several = [],
    party: Everyone = False,
    door: Annotated[
        str | None, typer.Option("--door", metavar="TO", help="By where it leads, or its direction.")
    ] = None,
    trap: Annotated[str | None, typer.Option("--trap", metavar="TRAP", help="If the room has several.")] = None,
    secret: Annotated[bool | None, typer.Option("--secret/--open", help="By default, as the check says.")] = None,
) -> Command:
    """Search, listen, unlock or force a door, or disarm a trap. It is done in the party's room."""
    return exploring.Explore(
        check=check,
        who=names(who, campaign),
        party=party,
        exit=door,
        trap=trap,
        given=pairs(given or ()),
        secret=secret,
    )


@campaign_command(commands, "door")
def door(
    now: Annotated[Literal["found", "open", "shut"], typer.Argument(metavar="found|open|shut", case_sensitive=False)],
    to: Annotated[list[str], typer.Argument(metavar="TO", help="Where it leads, or its direction.")],
) -> Command:
    """Mark a door of the party's room as found, open or shut."""
    return exploring.SetDoor(exit=" ".join(to), now=now)


@campaign_command(trap, "spring", rolls=True)
def spring(
    campaign: Campaign,
    which: Which = None,
    who: Annotated[list[str], typer.Option("--who", metavar="NAME", show_default=False, help="Whom it catches.")] = [],
    party: Everyone = False,
    save: Annotated[str | None, typer.Option("--save", metavar="AGAINST", help="For one that you make up.")] = None,
    damage: Annotated[str | None, typer.Option("--damage", metavar="DICE", help="For one that you make up.")] = None,
    half: Annotated[bool, typer.Option("--half", help="A save halves the damage.")] = False,
    deadly: Annotated[bool, typer.Option("--deadly", help="A failed save kills.")] = False,
) -> Command:
    """Spring the trap in the party's room, or one that you make up with --save and --damage."""
    name, victims = " ".join(which or ()) or None, names(who, campaign)
    if not (save or damage or half or deadly):
        return traps.SpringTrap(who=victims, party=party, trap=name)
    made_up = WrittenTrap(name=name or "trap", save=save, damage=damage, save_halves=half, deadly=deadly)
    return traps.SpringTrap(who=victims, party=party, made_up=made_up)


@campaign_command(trap, "found")
def found(which: Which = None) -> Command:
    """Say that the party has found a trap in their room."""
    return traps.SetTrapState(trap=" ".join(which or ()) or None, now="found")


@campaign_command(trap, "disarmed")
def disarmed(which: Which = None) -> Command:
    """Say that a trap in the party's room is disarmed."""
    return traps.SetTrapState(trap=" ".join(which or ()) or None, now="disarmed")


@commands.command("map")
def draw_map(
    into: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.svg", help="Any browser shows and prints it.")],
    seat: o.Audience = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Draw the map, whole or as the players have seen it."""
    from tenfoot.campaign.views.maps import PLAYERS_TITLE

    output, campaign = Output.at(into, "svg"), the_campaign(file)
    for_players = is_for_players(campaign, seat)
    if not for_players:
        output.refuse_players_copy(f"<title>{PLAYERS_TITLE}</title>")
    output.write(api.draw_map(campaign, for_players=for_players))
    audience = "the players" if for_players else "the referee"
    print_json({"file": str(into)}) if as_json else say(f"Wrote {into}, for {audience}.")


@commands.command("recap")
def show_recap(seat: o.Audience = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Sum up the latest evening in a few lines. They are in Markdown."""
    from tenfoot.export.renderers.markdown import as_markdown
    from tenfoot.export.results.recap import recap_section

    campaign = the_campaign(file)
    made = api.recap(campaign, for_players=is_for_players(campaign, seat))
    text = as_markdown([recap_section(made)])
    print_json(asdict(made) | {"text": text}) if as_json else print(text)
