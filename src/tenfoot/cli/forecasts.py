"""`forecast`."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.console import Console
from rich.progress import Progress

from tenfoot.cli import options as o
from tenfoot.cli.exports import Csv, Exports, Plot
from tenfoot.cli.output import Cell, aside, bar, columns, heading, line, print_json, say
from tenfoot.cli.session import campaign_if_any, caught_names
from tenfoot.cli.shelves import game_in_use
from tenfoot.engine.encounters import named_or_at_hand
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.files import read_text
from tenfoot.forecast.forecasts import Forecast, forecast, sweep
from tenfoot.forecast.simulation import Encounter, Simulation, world_of
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.groups import regrouped
from tenfoot.rulebook.party_files import read_party, sample_party
from tenfoot.tables.random_table import RandomTable
from tenfoot.words import match, pairs, percent, unknown

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign

commands = typer.Typer()

_PATIENCE = 1.0  # seconds before a progress bar is worth showing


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
        Literal["plain"], typer.Option("--tactics", case_sensitive=False, help="Nobody flees, heals or casts.")
    ] = "plain",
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
    """Play a fight thousands of times, and say how it tends to end."""
    exports = Exports.of(plot, csv)
    runs, campaign = [], campaign_if_any(file)
    tables: Mapping[str, RandomTable] = {}
    if campaign:
        with campaign.look() as state:
            monsters, tables = monsters or named_or_at_hand(state.world, ()), state.tables.for_forecast()
    if not monsters:
        raise TenfootError("Name the monsters to fight.")
    for game in _games(books, pairs(settings), file):
        world, whose = _party(game, party, campaign)
        for kinds in sweep(regrouped(monsters, game.bestiary)).values():
            encounter = Encounter.of(
                world, kinds, targets=targets, ambush=ambush, caught=caught_names(caught), tables=tables
            )
            runs.append((Simulation(encounter, game), whose))
    made: list[Forecast] = []
    try:
        with _progress(len(runs)) as report:
            for simulation, whose in runs:
                seed = made[0].seed if made else seed
                made.append(
                    forecast(
                        simulation,
                        whose,
                        fights=fights,
                        seed=seed,
                        cores=cores,
                        progress=lambda done, of: report(len(made) + done / of),
                    )
                )
    except KeyboardInterrupt:
        aside("Stopped.")
        raise typer.Exit(130) from None
    exports.write(made)
    if as_json:
        print_json(made[0].as_json() if len(made) == 1 else {"forecasts": [each.as_json() for each in made]})
    else:
        _show(made[0]) if len(made) == 1 else _show_several(made)
        _show_assumptions(made)


def _games(books: list[str], settings: dict[str, str], file: Path | None) -> list[Game]:
    games = [game_in_use(each, file) for each in books or [""]]
    known = [name for game in games for name in game.rules.settings]
    for name in settings:
        if not match(name, known):
            raise unknown("setting", name, dict.fromkeys(known))
    return [
        game.with_settings({n: value for n, value in settings.items() if match(n, game.rules.settings)})
        for game in games
    ]


def _party(game: Game, party: Path | None, campaign: "Campaign | None") -> tuple[World, str]:
    sheets = game.rules.sheets
    if party:
        return world_of(game, read_party(read_text(party), str(party), sheets)), f"from {party.name}"
    if campaign:
        with campaign.look() as state:
            if state.party:
                return state.world_under(game), "the campaign's, as it stands"
    return world_of(game, sample_party(sheets)), "Tenfoot's sample"


@contextmanager
def _progress(runs: int) -> Iterator[Callable[[float], None]]:
    shown, began = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()), monotonic()
    task = shown.add_task("Fighting", total=runs)

    def report(done: float) -> None:
        shown.update(task, completed=done)
        if monotonic() - began > _PATIENCE:
            shown.start()

    try:
        yield report
    finally:
        if shown.live.is_started:
            shown.stop()


def _interval(made: Forecast) -> str:
    return f"{made.interval[0] * 100:.1f}–{made.interval[1] * 100:.1f}%"


def _show(made: Forecast) -> None:
    heading(f"{made.monsters}, under {made.rules}")
    wins = (made.hedge + percent(made.win), "bold")
    say("The party wins ", wins, f" of {made.fights:,} fights (95% interval {_interval(made)}).")
    if made.caveat:
        say((made.caveat, "bold yellow"))
    undecided = f", and {percent(made.undecided)} are undecided" if made.undecided else ""
    say(f"It loses {percent(made.loss)}{undecided}. A fight lasts {made.rounds:.1f} rounds on average.")
    line()
    rows: list[list[Cell]] = [
        [name, f"{made.hp_lost[name]:.1f}", percent(chance), (bar(chance, 30), "red")]
        for name, chance in made.deaths.items()
    ]
    columns([["", "hp lost", "dies"], *rows], align="lrr", headed=True)


def _show_several(made: list[Forecast]) -> None:
    for place, rules in enumerate(dict.fromkeys(each.rules for each in made)):
        heading(f"Under {rules}", spaced=place > 0)
        rows: list[list[Cell]] = [
            [
                each.monsters,
                each.hedge + percent(each.win),
                _interval(each),
                f"{each.rounds:.1f}",
                f"{sum(each.deaths.values()):.1f}",
                f"{sum(each.hp_lost.values()):.0f}",
                (bar(each.win, 12), "green"),
            ]
            for each in made
            if each.rules == rules
        ]
        columns([["", "win", "95% interval", "rounds", "deaths", "hp lost"], *rows], align="lrrrrr", headed=True)
        for caveat in dict.fromkeys(each.caveat for each in made if each.rules == rules and each.caveat):
            say((caveat, "bold yellow"))


def _show_assumptions(made: list[Forecast]) -> None:
    heading("Assuming", spaced=True)
    for assumption in dict.fromkeys(each for one in made for each in one.assumptions):
        say((f"- {assumption}", "dim"), hang=2)
