"""Forecasts in a terminal."""

import sys
from collections.abc import Generator
from contextlib import closing

from tenfoot.cli.output import Cell, bar, columns, heading, line, say, width
from tenfoot.forecast.forecasts import Forecast
from tenfoot.forecast.playtests import Findings
from tenfoot.words import listed, percent, printable

_KILLERS_SHOWN = 6
_CLEAR_LINE = "\r\x1b[K"


def watch(going: Generator[Findings, None, None]) -> Findings:
    """At a terminal, shows each estimate in place of the last. Ctrl-C leaves the one that it has got to."""
    found, live = None, sys.stderr.isatty()
    try:
        with closing(going):
            for found in going:
                if live:
                    print(_CLEAR_LINE + printable(_so_far(found))[: width() - 1], end="", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        if found is None:
            raise
    finally:
        print(_CLEAR_LINE * live, end="", file=sys.stderr, flush=True)
    assert found
    return found


def _so_far(found: Findings) -> str:
    first, *others = found.forecasts
    runs = f"{sum(each.fights for each in found.forecasts):,} runs"
    wins = " ".join(percent(each.win, 0) for each in found.forecasts)
    wins = wins if others else f"{percent(first.win)} ({first.interval_in_words})"
    return f"So far: wins {wins}, from {runs}. Ctrl-C stops."


def show_findings(found: Findings) -> None:
    for headline in found.headlines:
        say((headline, "bold"), hang=2)
    if len(found.forecasts) == 1:
        _show(found.forecasts[0])
    else:
        _show_several(found.forecasts)
    heading("Assuming", spaced=True)
    for assumption in found.assumptions:
        say((f"- {assumption}", "dim"), hang=2)


def _show(made: Forecast) -> None:
    heading(f"{made.monsters}, under {made.rules}")
    wins, runs = ("gets through", "expeditions") if made.is_expedition else ("wins", "fights")
    chance = (made.hedge + percent(made.win), "bold")
    say(f"The party {wins} ", chance, f" of {made.fights:,} {runs} (95% interval {made.interval_in_words}).")
    if made.caveat:
        say((made.caveat, "bold yellow"))
    others = [f", and turns back from {percent(made.turned_back)}"] if made.turned_back else []
    others += [f", and {percent(made.undecided)} are undecided"] if made.undecided else []
    lasts = "It fights for" if made.is_expedition else "A fight lasts"
    xp = f", and wins {made.xp:,.0f} XP" if made.xp else ""
    say(f"It loses {percent(made.loss)}{''.join(others)}. {lasts} {made.rounds:.1f} rounds on average{xp}.")
    if made.wandering:
        say(f"Wandering monsters are fought {made.wandering:.1f} times on average.")
    for word, share in made.lacked.items():
        say(f"It is left without {word} in {percent(share)}.")
    if len(made.ends) > 1:
        line()
        ends = [
            [each.stage, percent(each.loss), percent(each.turned_back) * bool(made.turned_back)] for each in made.ends
        ]
        columns([["where it ends", "lost", "turned back" * bool(made.turned_back)], *ends], align="lrr", headed=True)
    line()
    rows: list[list[Cell]] = [
        [name, f"{made.hp_lost[name]:.1f}", percent(chance), (bar(chance, 30), "red")]
        for name, chance in made.deaths.items()
    ]
    columns([["", "hp lost", "dies"], *rows], align="lrr", headed=True)
    if len(made.killers) > 1:
        killers, deaths = list(made.killers.items())[:_KILLERS_SHOWN], sum(made.killers.values())
        say(f"The deaths: {listed(f'{name} {percent(mean / deaths, 0)}' for name, mean in killers)}.", hang=2)
    if seed := made.typical.get("loss"):
        say(f"To read a typical loss, add --replay {seed}")


def _show_several(made: list[Forecast]) -> None:
    for rules in dict.fromkeys(each.rules for each in made):
        heading(f"Under {rules}", spaced=True)
        rows: list[list[Cell]] = [
            [
                each.monsters,
                each.hedge + percent(each.win),
                each.interval_in_words,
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
