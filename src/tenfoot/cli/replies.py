"""Giving a campaign a command, and showing what happened."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.output import aside, line, print_json, say
from tenfoot.dice.sources import Dice
from tenfoot.export.renderers.monospace import GRADE_COLOURS, Styled
from tenfoot.export.results.rolls import RollRow, Told, roll_row
from tenfoot.export.results.waiting import prompt
from tenfoot.text.merged_lines import merge_alike

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign
    from tenfoot.campaign.commands.base import Command
    from tenfoot.campaign.replies import Reply
    from tenfoot.dice.answers import Needed, Question
    from tenfoot.text.tellings import Telling


class _Teller:
    """Prints each of a command's events once, though the command is run again after every answer."""

    def __init__(self, *, brief: bool, told: int = 0) -> None:
        self._told, self._brief = told, brief

    def so_far(self, needed: Needed) -> None:
        self.tell(getattr(needed, "told", []))

    def finish(self, reply: Reply) -> None:
        self.tell(reply.events)
        for notice in reply.notices:
            aside(notice)
        if reply.waiting:
            show_waiting(reply.waiting)

    def tell(self, events: list[Telling]) -> None:
        checks = [row for row in map(roll_row, events) if row and row.is_check]
        for event in merge_alike(events[self._told :]):
            if not (row := roll_row(event)):
                say(event.text.lstrip(" "), indent=2 if event.text.startswith(" ") else 0, hang=2)
            elif self._brief or len(checks) > 1:
                say(*in_one_line(event), hang=2)
            else:
                show_roll(row)
        self._told = len(events)


def run(
    campaign: Campaign, command: Command, dice_options: DiceOptions, *, silently: bool, brief: bool = False
) -> Reply:
    """Runs a command and, unless `silently`, prints its events.

    A choice that cannot be prompted for is left waiting.
    """
    teller = _Teller(brief=brief)

    def give(dice: Dice) -> Reply:
        return campaign.run(command, dice, lambda question: not (question.sides or dice_options.asks(question)))

    if silently:
        return dice_options.play(give)
    teller.finish(reply := dice_options.play(give, teller.so_far))
    return reply


def give(campaign: Campaign, command: Command, as_json: bool, dice_options: DiceOptions | None = None) -> Reply:
    brief = getattr(command, "party", False) or not hasattr(command, "check")
    reply = run(campaign, command, dice_options or DiceOptions(), silently=as_json, brief=brief)
    if as_json:
        print_json(reply.as_json())
    return reply


def show_reply(reply: Reply, as_json: bool, told: int = 0) -> None:
    print_json(reply.as_json()) if as_json else _Teller(brief=True, told=told).finish(reply)


def show_tellings(tellings: list[Telling]) -> None:
    _Teller(brief=True).tell(tellings)


def show_waiting(question: Question, player: str | None = None) -> None:
    asked = prompt(question.sides, question.purpose, player)
    answers = ". Say `tenfoot answer FACE`, or `roll`." if question.sides else " Say `tenfoot answer yes`, or `no`."
    say((f"{asked.lead}: ", "bold yellow"), asked.text, answers, hang=2)


def _verdict(row: RollRow) -> Styled:
    shouted = row.verdict[: len(row.grade)].upper() + row.verdict[len(row.grade) :]
    return shouted, f"bold {GRADE_COLOURS.get(row.tone, '')}"


def show_roll(row: RollRow) -> None:
    if not row.is_check:
        say(*_in_brief(row), hang=2)
        return
    say((row.heading, "bold"))
    for step in row.dice:
        say(step, indent=2, hang=2)
    for step in row.working:
        say((step, "dim"), indent=2, hang=2)
    line(_verdict(row))
    if row.says:
        say(row.says, indent=2)


def in_one_line(told: Told) -> list[Styled]:
    row = roll_row(told, brief=True)
    return _in_brief(row) if row else [told.text]


def _in_brief(row: RollRow) -> list[Styled]:
    if not row.is_check:
        return [f"{row.heading}: {row.verdict}."]
    dice = f" [{'; '.join(row.dice)}]" if row.dice else ":"
    return [f"{row.heading}{dice} ", _verdict(row), (f". {row.says}".rstrip(), "dim")]
