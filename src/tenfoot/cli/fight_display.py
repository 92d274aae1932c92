"""A fight in a terminal."""

from tenfoot.campaign.views.fights import CreatureView, FightView
from tenfoot.campaign.views.players import PlayerFight
from tenfoot.cli.output import Cell, bar, columns, heading, say

_DUE = {
    "character": "{turn}'s turn. `fight attack`, `fight cast` or `fight pass`.",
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


def _row(creature: CreatureView, turn: str | None) -> list[Cell]:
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
