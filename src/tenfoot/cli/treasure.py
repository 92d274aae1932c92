"""The `treasure` commands."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.treasure import AddTreasure, LeaveTreasure, TakeTreasure
from tenfoot.campaign.views.things import floor_view, treasure_view
from tenfoot.cli import options as o
from tenfoot.cli.arguments import names, typed_things
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.output import print_json, say, show_document
from tenfoot.cli.pastes import pasted
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.rules_in_use import game_in_use
from tenfoot.export.results.treasure import dice_in, floor_section, hoard_at_most, hoard_document, things_section

commands = typer.Typer()
treasure = typer.Typer(no_args_is_help=True, help="Place a hoard, and have the party take it or leave it.")
commands.add_typer(treasure, name="treasure")

Hoard = Annotated[
    list[str], Argument(metavar="TEXT|-", help='Such as "300 gp, ruby (50 gp)". With -, what is piped in.')
]


def _text(words: list[str]) -> str:
    if words == ["-"]:
        return pasted(Path("-"))
    return "; ".join(words) if any(" " in word for word in words) else " ".join(words)


@treasure.command()
def read(words: Hoard, rules: o.Books = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show how a hoard is read, and change nothing."""
    text, lexicon = _text(words), game_in_use(rules, file).rules.sheets.wardrobe.lexicon
    if as_json:
        hoard = hoard_at_most(text, lexicon)
        print_json({"things": [each.as_json() for each in hoard.things], "unread": hoard.unread, "dice": dice_in(text)})
    else:
        show_document(hoard_document(text, lexicon))


@campaign_command(treasure, "add", rolls=True)
def add(
    words: Hoard, named: Annotated[bool, Option("--named", help="The players know what its magic items are.")] = False
) -> Command:
    """Put a hoard before the party, written as it is printed."""
    return AddTreasure(text=_text(words), named=named)


@treasure.command("list")
def list_treasure(file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show what lies before the party, and the treasure that each carries."""
    with the_campaign(file).look() as state:
        view, floor = treasure_view(state), floor_view(state)
    if as_json:
        print_json(view.as_json())
        return
    show_document([floor_section(floor), *(things_section(f"On {who}", each) for who, each in view.carried.items())])
    if view.unitemised_carried:
        say(f"Treasure worth {view.unitemised_carried:,} {view.coin} is carried, which is not itemised.")


@campaign_command(treasure, "take", rolls=True)
def take(
    campaign: Campaign,
    words: Annotated[list[str] | None, Argument(metavar="THINGS", help="By default, all of it.")] = None,
    who: Annotated[list[str], Option("--who", metavar="NAMES", show_default=False, help="By default, everyone.")] = [],
    anyway: Annotated[bool, Option("--anyway", help="Even if they then cannot move.")] = False,
) -> Command:
    """Take what lies before the party, shared out by what each can carry."""
    return TakeTreasure(things=typed_things(campaign, words) if words else [], who=names(who, campaign), anyway=anyway)


@campaign_command(treasure, "leave")
def leave() -> Command:
    """Go on without what lies before the party."""
    return LeaveTreasure()
