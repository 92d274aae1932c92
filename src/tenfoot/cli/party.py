"""Commands for time, things and choices: `turn`, `day`, `use`, `party` and `answer`."""

from typing import Annotated

import typer
from typer import Argument, Option

from tenfoot.campaign.commands import clock, party
from tenfoot.campaign.state import Command
from tenfoot.campaign.waiting import waiting
from tenfoot.cli import options as o
from tenfoot.cli.answering import read_answer
from tenfoot.cli.output import columns, print_json, say
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import give, show_reply, show_waiting
from tenfoot.cli.session import the_campaign
from tenfoot.errors import TenfootError
from tenfoot.formula.values import shown
from tenfoot.words import pairs, spoken

commands = typer.Typer()

Rest = Annotated[bool, Option("--rest", help="The party rests.")]


@campaign_command(commands, "turn", rolls=True)
def turn(turns: Annotated[int, Argument(metavar="TURNS")] = 1, rest: Rest = False) -> Command:
    """Pass dungeon turns, with all that they set off."""
    return clock.PassTurns(turns=turns, rest=rest)


@campaign_command(commands, "day", rolls=True)
def day(days: Annotated[int, Argument(metavar="DAYS")] = 1, rest: Rest = False) -> Command:
    """Pass days, with all that they set off."""
    return clock.PassDays(days=days, rest=rest)


@campaign_command(commands, "use", rolls=True)
def use(
    item: Annotated[list[str], Argument(metavar="ITEM")],
    who: Annotated[str, Option("--who", metavar="NAME", help="Who has it.")],
    vs: Annotated[str | None, Option("--vs", metavar="NAME", help="Whom it is used on. By default, them.")] = None,
    anyway: Annotated[bool, Option("--anyway", help="Even if they have none, or cannot act.")] = False,
) -> Command:
    """Use an item that the rules give a use."""
    return party.UseItem(item=" ".join(item), who=who, target=vs, anyway=anyway)


@commands.command("party")
def party_counts(words: o.Pairs = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show the time and the party's own counts, or change those: name=value, name+=value, name-=value."""
    campaign = the_campaign(file)
    if words:
        give(campaign, party.SetParty(counts=pairs(words)), as_json)
        return
    with campaign.look() as state:
        world = state.world
    counts = {name: world[name] for name in world.game.rules.party.fields}
    if as_json:
        print_json({"day": world.day, "turn": world.turn, "counts": counts})
        return
    say(f"It is day {world.day}, and dungeon turn {world.turn}.")
    columns(([spoken(name), shown(value)] for name, value in counts.items()), indent=2)


@commands.command()
def answer(
    word: Annotated[str | None, Argument(metavar="yes|no|FACE|roll|cancel", show_default=False)] = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Answer what is waiting for a choice or a die. With nothing after it, show what that is."""
    campaign = the_campaign(file)
    with campaign.look() as state:
        paused = waiting(state.db)
    if not paused:
        raise TenfootError("Nothing is waiting for an answer.")
    if word is None:
        print_json({"waiting": str(paused[0].question)}) if as_json else show_waiting(paused[0].question)
    elif word.lower() == "cancel":
        show_reply(campaign.cancel(), as_json)
    else:
        reply = campaign.answer(read_answer(word.lower(), paused[0].question))
        show_reply(reply, as_json, told=len(paused[0].so_far))
