"""A fight in a terminal."""

import sys
from dataclasses import asdict, replace

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.views.actions import ActionView
from tenfoot.campaign.views.fights import FightView, fight_view
from tenfoot.campaign.views.for_players import PlayerFight
from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.output import columns, heading, line, print_json, say
from tenfoot.cli.replies import run
from tenfoot.export.renderers.monospace import Styled, bar
from tenfoot.export.results.actions import ActionRow, action_row
from tenfoot.export.results.fights import FighterRow, fighter_rows, round_title, what_is_due

_WHAT_TO_TYPE = {
    "character": "`fight attack`, `fight attack --party`, `cast`, `use` or `fight pass`.",
    "monsters": "`fight next` plays the monsters.",
    "round": "`fight next` starts the next.",
    "reveal": "`fight reveal`, or a spell, opens the fight.",
    "cue": "A spell, or `fight cue`, may bring one out.",
    "end": "`fight end` closes it.",
}


def show_due(view: FightView) -> None:
    for reminder in view.reminders:
        say((reminder, "yellow"), hang=2)
    due = what_is_due(view)
    sentences = [f"{each}. " for each in (due.heading, due.next_up) if each]
    say(("Due: ", "bold"), *sentences, _WHAT_TO_TYPE[view.due], hang=2)
    if view.morale_suggested:
        say("`fight morale` tests it.", indent=2)


def show_order(view: FightView | PlayerFight) -> None:
    heading(round_title(view))
    columns(map(_cells, fighter_rows(view)), align="llr")


def show_fight(view: FightView, *, abilities: bool) -> None:
    show_order(view)
    for name, ability in view.abilities.items() if abilities else ():
        say((f"{name}: {ability}", "dim"), hang=2)
    show_due(view)


def _cells(row: FighterRow) -> list[Styled]:
    style = "dim" if row.is_out else "cyan" if row.side == "party" else "magenta"
    health = row.health
    return [
        (">" if row.is_to_act else "·" if row.has_acted else " ", "bold"),
        (row.name, style),
        f"{health.hp}/{health.most}" if health else "",
        (bar(health.hp / health.most, 8) if health else "", style),
        ", ".join([*(tag.text for tag in row.tags), *row.numbers]),
    ]


def show_actions(actions: list[ActionView]) -> None:
    columns(map(_action_cells, map(action_row, actions)))


def _action_cells(row: ActionRow) -> list[Styled]:
    if row.is_barred:
        return ["", (row.title_with_verb, "dim"), (row.aim, "dim")]
    named = [f"{each.name} {each.odds}".strip() for each in row.targets if not each.is_default]
    others = ", ".join(filter(None, [*named, row.more]))
    return ["", (row.title_with_verb, "bold"), f"{row.aim} (or {others})" if row.aim and others else row.aim or others]


def give_and_show_fight(campaign: Campaign, command: Command, as_json: bool, dice_options: DiceOptions) -> None:
    """Shows what happened and what is due, and the whole status when a round begins or someone new is in it."""
    with campaign.look() as state:
        before = fight_view(state)
    # One blow can set off other rolls, so at a terminal any die that was not given is asked for.
    dice_options = replace(
        dice_options, real=dice_options.real or (dice_options.faces is not None and sys.stdin.isatty())
    )
    reply = run(campaign, command, dice_options, silently=as_json, brief=True)
    with campaign.look() as state:
        view = fight_view(state)
    if as_json:
        print_json(reply.as_json() | {"fight": view and asdict(view)})
        return
    if view is None or reply.waiting:
        return
    line()
    told = [event.text for event in reply.events]
    view = replace(view, reminders=[each for each in view.reminders if each not in told])
    if before and (before.round, len(before.creatures)) == (view.round, len(view.creatures)):
        show_due(view)
    else:
        show_fight(view, abilities=not before or not view.abilities.keys() <= before.abilities.keys())
