"""Commands for the campaign as a whole: making it, its clock, its log and its obstacles."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tenfoot import api
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.notes import Note
from tenfoot.campaign.commands.obstacles import ResetObstacle
from tenfoot.campaign.commands.rolls import Reveal
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.views import log as logs
from tenfoot.campaign.views.for_players import PlayerEntry, player_log
from tenfoot.campaign.views.obstacles import obstacle_view, obstacle_views
from tenfoot.campaign.views.status import status
from tenfoot.cli import options as o
from tenfoot.cli.arguments import is_for_players, names
from tenfoot.cli.finding_campaign import campaigns_here, the_campaign
from tenfoot.cli.output import aside, heading, line, print_json, say, show_document
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import in_one_line, show_reply
from tenfoot.engine.characters import sheet_of
from tenfoot.export.document import section
from tenfoot.export.log import PLAYERS_COPY, log_as_markdown
from tenfoot.export.output_files import Output
from tenfoot.export.renderers.monospace import Styled
from tenfoot.export.results.log import NO_ENTRIES, log_row
from tenfoot.export.results.obstacles import obstacle_row, tries_document, why_no_obstacles
from tenfoot.export.results.status import game_time
from tenfoot.rulebook.characters.idle_values import idle_values
from tenfoot.rulebook.source.books import Book, games_brought, open_stack
from tenfoot.words import counted, listed, pairs

commands = typer.Typer()
obstacle = typer.Typer(no_args_is_help=True, help="Show or forget who has tried a lock or other obstacle.")
commands.add_typer(obstacle, name="obstacle")

Steps = Annotated[int, typer.Argument(metavar="STEPS", show_default=False)]


@commands.command()
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as crypt.tenfoot.")],
    rules: Annotated[str, typer.Option("--rules", metavar="BOOK[,BOOK...]", help="Its rulebooks. Later ones win.")],
    party: Annotated[Path | None, typer.Option("--party", metavar="FILE", help="A party file to start with.")] = None,
    settings: o.Settings = [],
    as_json: o.Json = False,
) -> None:
    """Make a campaign. It never overwrites a file."""
    path = file if file.suffix[1:].isalnum() or not file.name else file.with_name(f"{file.name}.tenfoot")
    stacked = open_stack(rules)
    notices = _vetted(stacked)
    with api.new_campaign(path, rules, party=party, settings=pairs(settings)).look() as state:
        books, members = [book.name for book in state.rules.named_books], [each.name for each in state.party]
        notices += [said for each in state.party for said in idle_values(state.rules, sheet_of(each))]
    if as_json:
        print_json({"campaign": str(path), "rules": books, "characters": members, "notices": notices})
        return
    say(f"Made {path}, under {listed(books)}{f', with {listed(members)}' if members else ''}.")
    for sentence in games_brought(stacked):
        say(sentence)
    for notice in notices:
        aside(notice)
    if campaigns_here() != [path]:
        say(f"Name it in each command with -c {path}, or set TENFOOT_CAMPAIGN.")
    if not members:
        say("Next, add characters: `tenfoot character roll NAME`, or `tenfoot character import FILE`.")


def _vetted(stacked: Sequence[Book]) -> list[str]:
    """Checks the referee's own books, as adopting them would."""
    if not (own := [book for book in stacked if book.path]):
        return []
    from tenfoot.authoring.proofreading.proofs import notices_of, vetted

    return notices_of(vetted(own, stacked))


@campaign_command(commands, "note")
def note(
    words: Annotated[list[str], typer.Argument(metavar="TEXT")],
    is_open: Annotated[bool, typer.Option("--open/--secret", help="Whether the players see it too.")] = False,
) -> Command:
    """Add a note to the log."""
    return Note(text=" ".join(words), open=is_open)


@campaign_command(commands, "reveal")
def reveal(
    entry: Annotated[
        int | None, typer.Argument(metavar="ENTRY", help="Its number in the log. By default, the latest.")
    ] = None,
) -> Command:
    """Show the players a secret roll."""
    return Reveal(entry=entry)


@commands.command()
def undo(steps: Steps = 1, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Take back the last command, or several."""
    show_reply(the_campaign(file).undo(steps), as_json)


@commands.command()
def redo(steps: Steps = 1, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Put back what was undone, with the same dice."""
    show_reply(the_campaign(file).redo(steps), as_json)


@commands.command()
def log(
    seat: o.Audience = None,
    who: Annotated[str | None, typer.Option("--who", metavar="NAME", help="Only entries about this character.")] = None,
    on: Annotated[str | None, typer.Option("--on", metavar="OBSTACLE", help="Only tries at this obstacle.")] = None,
    search: Annotated[
        str | None, typer.Option("--search", metavar="TEXT", help="Only entries with these words.")
    ] = None,
    rolls: Annotated[bool, typer.Option("--rolls", help="Only rolls and checks.")] = False,
    secret: Annotated[bool, typer.Option("--secret", help="Only secret rolls.")] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", "-n", metavar="N", help=f"Entries to a page: {logs.PAGE} by default.")
    ] = None,
    page: Annotated[int, typer.Option("--page", metavar="N", help="1 is the latest.")] = 1,
    everything: Annotated[bool, typer.Option("--all", help="Every page.")] = False,
    export: Annotated[
        Path | None, typer.Option("--export", "-o", metavar="FILE.md", help="Write every page as Markdown.")
    ] = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Show the latest page of the log, or export it."""
    campaign, output = the_campaign(file), export and Output.at(export, "md")
    size = limit if limit is not None else None if everything or export else logs.PAGE
    for_players = is_for_players(campaign, seat)
    with campaign.look() as state:
        wanted = logs.LogFilter(who, on, search, rolls, secret, size, page)
        entries: Sequence[logs.LogEntry | PlayerEntry] = (
            player_log(state, wanted) if for_players else logs.log(state, wanted)
        )
    if output:
        if not for_players:
            output.refuse_players_copy(PLAYERS_COPY)
        output.write(log_as_markdown(campaign.path.stem, entries, for_players=for_players))
        audience = "the players" if for_players else "the referee"
        written = f"Wrote {counted(len(entries), 'entry', 'entries')} to {export}, for {audience}."
        print_json({"file": str(export), "entries": len(entries)}) if as_json else say(written)
    elif as_json:
        print_json({"entries": [asdict(entry) for entry in entries]})
    else:
        _show_log(entries)


def _show_log(entries: Sequence[logs.LogEntry | PlayerEntry]) -> None:
    day = None
    for row in map(log_row, entries):
        if row.day != day:
            day = row.day
            heading(day)
        stamp = f"{row.number}  {row.time}  " if row.number else f"{row.time}  "
        marks: list[Styled] = [(f"({row.marks}) ", "yellow")] if row.marks else []
        for place, words in enumerate(map(in_one_line, row.lines)):
            if place == 0:
                say((stamp, "dim"), *marks, *words, hang=len(stamp) + 2)
            else:
                say(*words, indent=len(stamp), hang=2)
    if not entries:
        say(NO_ENTRIES)


@obstacle.command("list")
def list_obstacles(
    name: Annotated[list[str] | None, typer.Argument(metavar="OBSTACLE")] = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """List obstacles, with who has tried each and who may try now."""
    with the_campaign(file).look() as state:
        now = status(state)
        found = [obstacle_view(state, Obstacle.known(state, " ".join(name)))] if name else obstacle_views(state)
    if as_json:
        print_json({"turn": now.turn, "obstacles": [asdict(each) for each in found]})
        return
    say(f"{game_time(now)}." + ("" if found else f" {why_no_obstacles()}"))
    for each in found:
        line()
        show_document([section(str(obstacle_row(each)), *tries_document(each), minor=True)])


@campaign_command(obstacle, "reset")
def reset(
    campaign: Campaign,
    name: Annotated[list[str], typer.Argument(metavar="OBSTACLE")],
    who: Annotated[list[str], typer.Option("--who", metavar="NAME", help="Forget only this character's tries.")] = [],
) -> Command:
    """Forget the tries at an obstacle, and mend it."""
    return ResetObstacle(on=" ".join(name), who=names(who, campaign))
