"""The `odds` command, which gives the exact chances of dice, a table or checks."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from tenfoot.check_addresses import Address, contenders, is_input
from tenfoot.cli import options as o
from tenfoot.cli.finding_campaign import campaign_if_any, campaigns_here, the_campaign
from tenfoot.cli.output import print_json, show_document
from tenfoot.cli.plot_and_csv import Csv, Exports, Plot
from tenfoot.cli.rules_in_use import rules_and_situation
from tenfoot.dice.notation import Notation
from tenfoot.engine.comparison import Contender, compare
from tenfoot.errors import TenfootError
from tenfoot.export.results.odds import comparison_document, totals_document
from tenfoot.formula.values import shown
from tenfoot.rulebook.checks.situation import Memory
from tenfoot.words import match, nearest, pairs

if TYPE_CHECKING:
    from tenfoot.engine.world import World

commands = typer.Typer()

_LOOKS_LIKE_DICE = re.compile(r"(?!.*[:@])(?:[\d\s(+-]|[dD][\d%]|$)", re.DOTALL)


@commands.command()
def odds(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="DICE | TABLE | CHECK NAME=VALUE",
            help="A value can be a range, level=1..14, or several, armour=none,chain. "
            "A check can have choices of its own: BOOK:CHECK@setting=value.",
        ),
    ],
    who: o.Who = None,
    party: Annotated[bool, typer.Option("--party", "--all", help="For each of the party.")] = False,
    vs: o.Versus = None,
    on: Annotated[
        str | None, typer.Option("--on", metavar="OBSTACLE", help="Take earlier tries at this obstacle into account.")
    ] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    times: Annotated[
        int | None, typer.Option("--times", metavar="N", help="The chance of each result at least once in N tries.")
    ] = None,
    settings: o.Settings = [],
    plot: Plot = None,
    csv: Csv = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Give the exact odds of dice, a check or a random table. Checks can be compared. Nothing is logged."""
    exports = Exports.of(plot, csv)
    if _is_a_table(" ".join(words), file):
        from tenfoot.cli import random_tables

        if who or party or vs or on or settings or advantage or disadvantage or times is not None or plot or csv:
            raise TenfootError("A table's odds take none of those options. See `tenfoot table odds --help`.")
        random_tables.odds(words, file=file, as_json=as_json)
        return
    if _is_dice(words[0], file):
        if who or party or vs or on or settings or advantage or disadvantage or times is not None:
            raise TenfootError(
                "Plain dice take no character, setting, advantage or --times. For the better of two, try 2d20kh1."
            )
        totals = Notation.read(" ".join(words)).odds()
        exports.write(totals)
        print_json(totals.as_json()) if as_json else show_document(totals_document(totals))
        return
    campaign = the_campaign(file) if who or party or on else campaign_if_any(file)
    rollers = [who]
    if campaign and party:
        with campaign.look() as state:
            rollers = [each.name for each in state.party if each.standing]
    named = []
    for address, roller in product([Address.read(word) for word in words if not is_input(word)], rollers):
        rules, situation = rules_and_situation(campaign, address, roller, vs)
        if situation.world and rules.check(address.check).aimed:
            from tenfoot.engine.default_opponent import with_opponent

            check, typed = rules.check(address.check), pairs(word for word in words if is_input(word))
            situation = with_opponent(cast("World", situation.world), check, situation, typed)
        named.append((address, rules, situation.leaning(advantage, disadvantage)))
    if not named:
        raise TenfootError("Name dice or a check, as in 3d6 or BOOK:CHECK." if rollers else "Nobody is standing.")
    rivals = contenders(named, pairs(settings), times, remembered=on is not None)
    if party:
        rivals = [replace(each, label=f"{shown(each.situation.me)}, {each.label}") for each in rivals]
    if campaign:
        from tenfoot.campaign.obstacles import memory_at

        with campaign.look() as state:
            rivals = [_remembering(each, memory_at(state, on, each.check, each.situation.me)) for each in rivals]
    comparison = compare(rivals, pairs(word for word in words if is_input(word)))
    exports.write(comparison)
    print_json(comparison.as_json()) if as_json else show_document(comparison_document(comparison))


def _is_a_table(name: str, file: Path | None) -> bool:
    """Whether the name means a random table or a file of tables. A check of the same name takes priority."""
    if "=" in name or not re.search(r"[^\W\d]{3}", name):
        return False
    if ":" not in name and len(name) < 250 and Path(name).suffix.lower() != ".toml" and Path(name).is_file():
        return True
    if file or len(campaigns_here()) == 1:
        with the_campaign(file).look() as state:
            if ":" not in name and match(name, state.rules.checks):
                return False
            tables = [*state.tables, *state.game.random_tables]
            return bool(match(name, tables) or (nearest(name, tables, 0.8) and not nearest(name, state.rules.checks)))
    return False


def _is_dice(word: str, file: Path | None) -> bool:
    """Whether the word is dice notation, and not a campaign's check that starts like dice, such as 2d6-skill."""
    if not _LOOKS_LIKE_DICE.match(word):
        return False
    if re.search(r"[^\W\d]{3}", word) and (campaign := campaign_if_any(file)):
        with campaign.look() as state:
            return not match(word, state.rules.checks)
    return True


def _remembering(contender: Contender, memory: Memory) -> Contender:
    return replace(contender, situation=replace(contender.situation, memory=memory))
