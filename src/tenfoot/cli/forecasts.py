"""The `forecast` command, which simulates a fight many times."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tenfoot.cli import options as o
from tenfoot.cli.arguments import caught_names
from tenfoot.cli.finding_campaign import campaign_if_any, the_campaign
from tenfoot.cli.forecast_display import rooms_so_far, show_findings, watch, wins_so_far
from tenfoot.cli.output import aside, heading, print_json, say, show_document
from tenfoot.cli.plot_and_csv import Csv, Exports, Plot
from tenfoot.cli.replies import show_tellings
from tenfoot.cli.rules_in_use import game_in_use
from tenfoot.engine.encounters import named_or_at_hand
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.forecast.expeditions import is_a_wait
from tenfoot.forecast.parties import party_from
from tenfoot.forecast.playtests import Playtest, settled, with_settings
from tenfoot.forecast.runs import LOSS, TURNED_BACK, WIN
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters.groups import regrouped
from tenfoot.words import match, pairs

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign

commands = typer.Typer()

_NOT_WITH_ROOMS = (
    "--rooms plays each room's own monsters, under one set of rules. "
    "It takes no monsters, --then, --turn-back, --caught, --replay, --plot or --csv."
)


def _percentage(typed: str) -> int:
    try:
        return int(typed.strip().removesuffix("%"))
    except ValueError:
        raise typer.BadParameter("Give a whole percentage, such as 50 or 50%.") from None


@commands.command("forecast")
def forecast_fight(
    monsters: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="MONSTERS", help='Such as "3 mint jellies", or "1..6 mint jellies". By default, those at hand.'
        ),
    ] = None,
    party: Annotated[
        Path | None, typer.Option("--party", metavar="FILE", help="By default, the campaign's, or else a sample.")
    ] = None,
    books: Annotated[
        list[str],
        typer.Option("--rules", metavar="BOOK[,BOOK...]", show_default=False, help="Repeat it to compare rules."),
    ] = [],
    fights: Annotated[
        int | None, typer.Option("--fights", metavar="N", help="By default, enough to be within a point.")
    ] = None,
    targets: Annotated[
        Literal["random", "first"], typer.Option("--targets", case_sensitive=False, help="Whom monsters attack.")
    ] = "random",
    tactics: Annotated[
        str | None, typer.Option("--tactics", metavar="NAME", help="Such as plain or full. By default, the rules' own.")
    ] = None,
    then: Annotated[
        list[str],
        typer.Option(
            "--then", metavar="MONSTERS|WAIT", show_default=False, help='A later fight, or a wait: "12 turns".'
        ),
    ] = [],
    turn_back: Annotated[
        int | None,
        typer.Option(
            "--turn-back", metavar="PERCENT", parser=_percentage, help="Go home with this share of the hit points left."
        ),
    ] = None,
    again: Annotated[
        str | None,
        typer.Option("--replay", metavar="SEED|loss|win", help="Read one run as a log, such as a typical loss."),
    ] = None,
    rooms: Annotated[bool, typer.Option("--rooms", help="Every room of the campaign's adventure.")] = False,
    ambush: o.Ambush = False,
    caught: o.Caught = None,
    settings: o.Settings = [],
    seed: o.Seed = None,
    cores: Annotated[
        int | None, typer.Option("--cores", metavar="N", min=1, max=256, help="By default, all of them when that pays.")
    ] = None,
    plot: Plot = None,
    csv: Csv = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """See how a fight or an expedition tends to end. Tenfoot plays it thousands of times."""
    if rooms:
        if monsters or then or again or plot or csv or caught or turn_back or len(books) > 1:
            raise TenfootError(_NOT_WITH_ROOMS)
        [game] = with_settings([game_in_use(books[0] if books else "", file)], pairs(settings))
        options = {"fights": fights, "seed": seed, "targets": targets, "ambush": ambush, "tactics": tactics}
        _forecast_rooms(the_campaign(file), game, party, as_json, **options)
        return
    exports, campaign = Exports.of(plot, csv), campaign_if_any(file)
    how: dict[str, Any] = {"targets": targets, "ambush": ambush, "caught": caught_names(caught)}
    how |= {"tactics": tactics, "then": then, "turn_back": turn_back}
    if campaign:
        with campaign.look() as state:
            how |= {"tables": state.tables.for_forecast(), "met": {} if monsters else dict(state.world.met)}
            monsters = monsters or named_or_at_hand(state.world, ())
    if not monsters:
        raise TenfootError("Name the monsters to fight.")
    games = with_settings([game_in_use(each, file) for each in books or [""]], pairs(settings))
    kinds = monsters if is_a_wait(" ".join(monsters)) else regrouped(monsters, games[0].bestiary)
    playtest = Playtest([_party(game, party, campaign) for game in games], kinds, **how)
    if again:
        _replay(playtest, again, as_json, fights=fights, seed=seed, cores=cores)
        return
    found = watch(playtest.run(fights=fights, seed=seed, cores=cores), wins_so_far)
    if found.settled:
        exports.write(found)
    if not as_json:
        show_findings(found)
    else:
        print_json(
            found.as_json() if len(found.forecasts) > 1 else found.forecasts[0].as_json() | {"settled": found.settled}
        )
    if not found.settled:
        aside("Stopped. That is the estimate so far" + (", and no file was written." if plot or csv else "."))
        raise typer.Exit(130)


def _forecast_rooms(campaign: "Campaign", game: Game, party: Path | None, as_json: bool, **how: Any) -> None:
    from tenfoot.campaign.views.room_forecasts import forecast_rooms
    from tenfoot.export.results.room_forecasts import survey_document

    found = watch(forecast_rooms(campaign, _party(game, party, campaign), **how), rooms_so_far)
    print_json(found.as_json()) if as_json else show_document(survey_document(found))
    if not found.settled:
        aside("Stopped. The rooms marked ? were not played.")
        raise typer.Exit(130)


def _replay(playtest: Playtest, wanted: str, as_json: bool, **how: Any) -> None:
    from tenfoot.forecast.replays import replay

    simulation = playtest.only()
    if result := match(wanted, [WIN, LOSS, TURNED_BACK]):
        [made] = settled(playtest, **how).forecasts
        if result not in made.typical:
            raise TenfootError(f"None of {made.fights:,} runs ended in that way.")
        wanted = made.typical[result]
    run = replay(simulation, wanted)
    if as_json:
        print_json(asdict(run) | {"lines": [each.text for each in run.lines]})
        return
    heading(f"Run {run.seed}")
    show_tellings(run.lines)
    say((run.ending, "bold"))


def _party(game: Game, party: Path | None, campaign: "Campaign | None") -> tuple[World, str]:
    if campaign and not party:
        with campaign.look() as state:
            if state.party:
                return state.world_under(game), "the campaign's, as it stands"
    return party_from(game, party)
