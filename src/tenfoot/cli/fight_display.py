"""A fight in a terminal."""

import sys
from dataclasses import asdict, replace

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.views.actions import TARGETS_WITH_ODDS, ActionView
from tenfoot.campaign.views.fights import CreatureView, FightView, fight_view
from tenfoot.campaign.views.for_players import PlayerFight
from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.output import columns, heading, line, print_json, say
from tenfoot.cli.replies import run
from tenfoot.export.renderers.monospace import Styled, bar
from tenfoot.words import capital

_DUE = {
    "character": "{turn}'s turn. `fight attack`, `fight attack --party`, `cast`, `use` or `fight pass`.",
    "monsters": "{turn}'s turn. `fight next` plays the monsters.",
    "round": "The end of round {round}. `fight next` starts the next.",
    "reveal": "No monster has been seen yet. `fight reveal`, or a spell, opens the fight.",
    "cue": "No monster has been seen yet. A spell, or `fight cue`, may bring one out.",
    "end": "`fight end` closes the fight.",
}


def show_due(view: FightView) -> None:
    for reminder in view.reminders:
        say((reminder, "yellow"), hang=2)
    say(("Due: ", "bold"), _DUE[view.due].format(turn=view.turn, round=view.round), hang=2)
    if view.morale_suggested:
        say("`fight morale` tests it.", indent=2)


def show_fight(view: FightView, *, abilities: bool) -> None:
    heading(f"Round {view.round}" if view.round else "Before the fight")
    columns((_row(each, view.turn) for each in view.creatures), align="llr")
    for name, ability in view.abilities.items() if abilities else ():
        say((f"{name}: {ability}", "dim"), hang=2)
    show_due(view)


def _row(creature: CreatureView, turn: str | None) -> list[Styled]:
    style = "dim" if creature.out else "cyan" if creature.side == "party" else "magenta"
    numbers = [f"{name} {value}" for name, value in creature.numbers.items()]
    states = (
        [creature.out] if creature.out else [*(["hidden"] if creature.hidden else []), *creature.conditions, *numbers]
    )
    mark = ">" if creature.name == turn else "·" if creature.acted and not creature.out else " "
    health = bar(creature.hp / creature.max_hp, 8)
    return [
        (mark, "bold"),
        (creature.name, style),
        f"{creature.hp}/{creature.max_hp}",
        (health, style),
        ", ".join(states),
    ]


def show_actions(actions: list[ActionView]) -> None:
    columns(
        [
            ("", ""),
            (_title(each), "dim" if each.why_not else "bold"),
            (each.why_not, "dim") if each.why_not else _aim(each),
        ]
        for each in actions
    )


def _title(action: ActionView) -> str:
    verb = "attack with" if action.verb == "attack" else action.verb
    named = action.name if action.verb in (action.name, "check") else f"{verb} {action.name}"
    return capital(named) + (f" × {action.left}" if action.left and action.left > 1 else "")


def _aim(action: ActionView) -> str:
    """Whom it goes to by default, and then whom else it could."""
    others = [each for each in action.targets if each.name not in action.default]
    named = [f"{each.name} {each.percent or ''}".strip() for each in others[:TARGETS_WITH_ODDS]]
    named += [f"{len(others) - len(named)} more"] if len(others) > len(named) else []
    usual = (". " if action.odds_are and action.default[1:] else " ").join([action.goes_to, action.chance]).strip()
    return f"{usual} (or {', '.join(named)})" if usual and named else usual or ", ".join(named)


def show_player_fight(view: PlayerFight) -> None:
    heading(f"Round {view.round}")
    columns(
        [
            ">" if each.name == view.turn else " ",
            each.name,
            "" if each.hp is None else f"{each.hp}/{each.max_hp}",
            each.out or ", ".join(each.conditions),
        ]
        for each in view.creatures
    )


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
