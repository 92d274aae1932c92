"""Commands for the party as a whole: its time, its encounters and its rewards; and `answer`."""

from dataclasses import asdict, replace
from typing import Annotated

import typer
from typer import Argument, Option

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import clock, party
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.waiting import waiting
from tenfoot.cli import options as o
from tenfoot.cli.answering import read_answer
from tenfoot.cli.arguments import names
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.output import heading, line, print_json, say, show_document
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import give, show_reply, show_tellings, show_waiting
from tenfoot.errors import TenfootError
from tenfoot.export.results.waiting import LINES_SO_FAR
from tenfoot.words import pairs

commands = typer.Typer()

Rest = Annotated[bool, Option("--rest", help="The party rests.")]


@campaign_command(commands, "turn", rolls=True)
def turn(turns: Annotated[int, Argument(metavar="TURNS")] = 1, rest: Rest = False) -> Command:
    """Pass dungeon turns. The rules burn torches, roll for wandering monsters and so on."""
    return clock.PassTurns(turns=turns, rest=rest)


@campaign_command(commands, "day", rolls=True)
def day(days: Annotated[int, Argument(metavar="DAYS")] = 1, rest: Rest = False) -> Command:
    """Pass days. The rules heal wounds, use up food and so on."""
    return clock.PassDays(days=days, rest=rest)


@commands.command()
def status(seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show the time, the light and how everyone is. It also says what is about to run out."""
    from tenfoot.campaign.views import status as views
    from tenfoot.campaign.views.characters import seen_by
    from tenfoot.cli.character_display import show_party, show_status

    with the_campaign(file).look() as state:
        view = views.status(state) if seat is None else views.open_status(state)
        members = [seen_by(state, each, seat) for each in state.party]
        fighting = seat is None and state.world.fight is not None
        questions = [each.question for each in waiting(state.db)] if seat is None else []
    if as_json:
        party_and_questions = {"party": [each.as_json() for each in members], "waiting": list(map(str, questions))}
        print_json(asdict(view) | party_and_questions)
        return
    show_status(view)
    line()
    show_party(members)
    if fighting:
        say(("A fight is on: `tenfoot fight status`.", "yellow"))
    for question in questions:
        show_waiting(question)


@campaign_command(commands, "encounter", rolls=True)
def encounter(
    campaign: Campaign,
    monsters: Annotated[list[str] | None, Argument(metavar="MONSTERS", help='Such as "2d4 goblins".')] = None,
    dismiss: Annotated[bool, Option("--dismiss", help="Let those at hand go by, unfought.")] = False,
) -> Command:
    """Meet monsters, and roll for the encounter. `fight start` then fights them."""
    from tenfoot.campaign.commands.encounters import Dismiss, Meet
    from tenfoot.rulebook.monsters.groups import regrouped

    if bool(monsters) == dismiss:
        raise TenfootError("Name the monsters, or else say --dismiss. `tenfoot status` shows those at hand.")
    with campaign.look() as state:
        return Meet(monsters=regrouped(monsters, state.game.bestiary)) if monsters else Dismiss()


@campaign_command(commands, "march")
def march(
    campaign: Campaign,
    ranks: Annotated[
        list[str] | None, Argument(metavar="NAMES...", help="Each rank from the front, as in Hild,Bran Osric.")
    ] = None,
) -> Command:
    """Set the marching order. Anyone left out goes at the back, and with no names there is no order."""
    return party.March(ranks=[names([each], campaign) for each in ranks or ()])


@campaign_command(commands, "award", rolls=True)
def award(
    xp: Annotated[str, Option("--xp", metavar="N", help="Besides that for monsters.")] = "0",
    gold: Annotated[str, Option("--gold", metavar="N", help="Besides the treasure taken.")] = "0",
) -> Command:
    """Share out the XP and the gold that the party has won."""
    return party.Award(xp=xp, gold=gold)


@commands.command("party")
def party_counts(words: o.Pairs = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show or change the numbers that the whole party shares. Write name=value, name+=value or name-=value."""
    from tenfoot.campaign.views import status as views
    from tenfoot.export.results.status import counts_document, game_time

    campaign = the_campaign(file)
    if words:
        give(campaign, party.SetParty(counts=pairs(words)), as_json)
        return
    with campaign.look() as state:
        world, now = state.world, views.status(state)
    counts = {name: world[name] for name in world.game.rules.party.fields}
    if as_json:
        print_json({"day": world.day, "turn": world.turn, "counts": counts})
        return
    heading(str(game_time(now)))
    show_document(counts_document(counts))


@commands.command()
def answer(
    word: Annotated[str | None, Argument(metavar="yes|no|FACE|roll|cancel", show_default=False)] = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Give the die or the choice that a command is waiting for. With nothing after it, show what that is."""
    campaign = the_campaign(file)
    with campaign.look() as state:
        paused = waiting(state.db)
    if not paused:
        raise TenfootError("Nothing is waiting for an answer.")
    question, so_far = paused[0].question, paused[0].so_far
    if word is None and as_json:
        print_json({"waiting": str(question)})
    elif word is None:
        show_tellings(so_far[-LINES_SO_FAR:])
        _show_what_waits(campaign)
    elif word.lower() == "cancel":
        show_reply(campaign.cancel(), as_json)
    else:
        reply = campaign.answer(read_answer(word.lower(), question))
        show_reply(reply if as_json else replace(reply, waiting=None), as_json, told=len(so_far))
        if reply.waiting and not as_json:
            _show_what_waits(campaign)


def _show_what_waits(campaign: Campaign) -> None:
    """Unlike a reply, the campaign knows whose phone has been asked."""
    from tenfoot.campaign.views.seats import SeatViews

    with campaign.look() as state:
        for paused in waiting(state.db)[:1]:
            show_waiting(paused.question, SeatViews(state).waiting_view(paused).player)
