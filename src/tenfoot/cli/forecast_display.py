"""Forecasts in a terminal."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from tenfoot.cli.output import show_document, width
from tenfoot.export.results.forecasts import findings_document, worth_reading
from tenfoot.forecast.playtests import Findings
from tenfoot.forecast.rooms import Survey
from tenfoot.words import percent, printable

T = TypeVar("T")

_CLEAR_LINE = "\r\x1b[K"


def watch(going: Generator[T, None, None], in_words: Callable[[T], str]) -> T:
    """At a terminal, shows each estimate in place of the last. Ctrl-C leaves the one that it has got to."""
    found, live = None, sys.stderr.isatty()
    try:
        with closing(going):
            for found in going:
                if live:
                    print(_CLEAR_LINE + printable(in_words(found))[: width() - 1], end="", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        if found is None:
            raise
    finally:
        print(_CLEAR_LINE * live, end="", file=sys.stderr, flush=True)
    assert found
    return found


def rooms_so_far(survey: Survey) -> str:
    played, to_play = (sum(bool(getattr(room, part)) for room in survey.rooms) for part in ("forecast", "groups"))
    return f"So far: {played} of {to_play} rooms. Ctrl-C stops."


def wins_so_far(found: Findings) -> str:
    first, *others = found.forecasts
    runs = f"{sum(each.fights for each in found.forecasts):,} runs"
    wins = " ".join(percent(each.win, 0) for each in found.forecasts)
    wins = wins if others else f"{percent(first.win)} ({first.interval_in_words})"
    return f"So far: wins {wins}, from {runs}. Ctrl-C stops."


def show_findings(found: Findings) -> None:
    first, *others = found.forecasts
    result = None if others else worth_reading(first)
    hint = f"To read a typical {result}, add --replay {first.typical[result]}" if result else ""
    show_document(findings_document(found), next=hint)
