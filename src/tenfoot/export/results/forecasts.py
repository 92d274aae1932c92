"""What a playtest found: one forecast, several sets of rules side by side, or a sweep."""

from collections.abc import Iterator

from tenfoot.export.document import (
    Bar,
    Block,
    Cell,
    Chance,
    Document,
    Interval,
    Lines,
    Paragraph,
    Section,
    Slot,
    Span,
    Table,
    paragraph,
    section,
    small_print,
    warning,
)
from tenfoot.forecast.forecasts import Forecast
from tenfoot.forecast.playtests import Findings
from tenfoot.forecast.runs import LOSS, WIN
from tenfoot.text.lines import LabelledLine
from tenfoot.words import capital, listed, percent

_KILLERS_NAMED = 6


def findings_document(found: Findings) -> Document:
    """Its slots are for a `chart`, and for what a face says `next`, such as how to read a run."""
    assumptions = Lines("points", [LabelledLine("", each) for each in found.assumptions])
    return [
        *(Paragraph([each], "headline") for each in found.headlines),
        Slot("chart"),
        *(_sweeps(found) if found.limits else _in_detail(found.forecasts)),
        Slot("next"),
        section("What it assumes", assumptions, folded=True),
    ]


def glance_document(made: Forecast) -> Document:
    """A rough forecast, in two lines."""
    return [
        paragraph(_party_wins(made), Span(percent(made.win, 0), "figure")),
        small_print(f"{made.interval_in_words}, with {sum(made.deaths.values()):.1f} dead on average.", made.caveat),
    ]


def worth_reading(made: Forecast) -> str | None:
    """Which of its `typical` runs to offer: a loss, or a win if it had no loss."""
    return next((result for result in (LOSS, WIN) if result in made.typical), None)


def _party_wins(made: Forecast) -> str:
    return f"The party {'gets through' if made.is_expedition else 'wins'} {made.hedge}".strip()


def _in_detail(forecasts: list[Forecast]) -> Iterator[Block]:
    first, *others = forecasts
    for made in forecasts:
        against = f"{made.monsters}, " if made is first else ""
        yield section(capital(f"{against}under {made.under}"), *_summary(made))
    yield from map(warning, dict.fromkeys(made.caveat for made in forecasts))
    changes = ["with the change"] if len(others) == 1 else [f"under {each.under}" for each in others]
    if len(first.ends) > 1:
        yield _endings(forecasts, changes)
    yield _deaths(forecasts, changes)


def _summary(made: Forecast) -> Iterator[Block]:
    runs = "expeditions" if made.is_expedition else "fights"
    yield paragraph(
        _party_wins(made),
        Span(percent(made.win), "figure"),
        f"of {made.fights:,} {runs} (95% interval {made.interval_in_words}).",
    )
    yield Interval(*made.interval)
    turns_back = f", and turns back from {percent(made.turned_back)}" if made.turned_back else ""
    undecided = f", and {percent(made.undecided)} are undecided" if made.undecided else ""
    xp = f", and wins {made.xp:,.0f} XP" if made.xp else ""
    yield paragraph(
        f"It loses {percent(made.loss)}{turns_back}{undecided}.",
        f"{'It fights for' if made.is_expedition else 'A fight lasts'} {made.rounds:.1f} rounds on average{xp}.",
        f"Wandering monsters are fought {made.wandering:.1f} times on average." if made.wandering else "",
        *(f"It is left without {word} in {percent(share)}." for word, share in made.lacked.items()),
    )
    if len(made.killers) > 1:
        killers, deaths = list(made.killers.items())[:_KILLERS_NAMED], sum(made.killers.values())
        yield paragraph(f"The deaths: {listed(f'{name} {percent(mean / deaths, 0)}' for name, mean in killers)}.")


def _endings(forecasts: list[Forecast], changes: list[str]) -> Table:
    first = forecasts[0]
    rows: list[list[Cell]] = [
        [
            end.stage,
            *(Chance(made.ends[place].loss) for made in forecasts),
            *([percent(end.turned_back)] if first.turned_back else []),
        ]
        for place, end in enumerate(first.ends)
    ]
    headings = ["lost", *changes, *(["turned back"] if first.turned_back else [])]
    return Table(["where it ends", *headings], rows, align="l" + "r" * len(headings))


def _deaths(forecasts: list[Forecast], changes: list[str]) -> Table:
    first = forecasts[0]
    rows: list[list[Cell]] = [
        [
            name,
            f"{first.hp_lost[name]:.1f}",
            *(Chance(made.deaths.get(name, 0.0)) for made in forecasts),
            *([] if changes else [Bar(chance, "failure")]),
        ]
        for name, chance in first.deaths.items()
    ]
    return Table(["who", "HP lost", "dies", *(changes or [""])], rows, align="lrr" + "r" * len(changes))


def _sweeps(found: Findings) -> Iterator[Section]:
    """A table for each set of rules."""
    sizes = len(found.forecasts) // len(found.limits)
    for start in range(0, len(found.forecasts), sizes):
        swept = found.forecasts[start : start + sizes]
        rows: list[list[Cell]] = [
            [
                made.monsters,
                made.hedge + percent(made.win),
                made.interval_in_words,
                f"{made.rounds:.1f}",
                f"{sum(made.deaths.values()):.1f}",
                f"{sum(made.hp_lost.values()):.0f}",
                Bar(made.win, "success"),
            ]
            for made in swept
        ]
        yield section(
            f"Under {swept[0].under}",
            Table(["against", "win", "95% interval", "rounds", "deaths", "HP lost", ""], rows, align="lrrrrr"),
            *map(warning, dict.fromkeys(made.caveat for made in swept)),
        )
