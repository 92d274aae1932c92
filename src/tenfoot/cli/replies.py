"""Giving a campaign a command, and showing what happened."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tenfoot.cli.output import GRADE_STYLES, Cell, aside, line, print_json, say
from tenfoot.cli.session import Hand

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign, Reply
    from tenfoot.campaign.table import Command


def give(campaign: Campaign, command: Command, as_json: bool, hand: Hand | None = None) -> Reply:
    reply = (hand or Hand()).play(lambda dice: campaign.run(command, dice))
    show_reply(reply, as_json)
    return reply


def show_reply(reply: Reply, as_json: bool, *, brief: bool = False) -> None:
    if as_json:
        print_json(reply.as_json())
        return
    checks = [event.check if event.check and "says" in event.check else None for event in reply.events]
    brief = brief or sum(map(bool, checks)) > 1
    for event, check in zip(reply.events, checks, strict=True):
        if check is None:
            say(event.text.lstrip(" "), indent=2 if event.text.startswith(" ") else 0, hang=2)
        elif brief:
            say(*check_in_brief(check), hang=2)
        else:
            show_check(check)
    for notice in reply.notices:
        aside(notice)


def _verdict(check: Mapping[str, Any]) -> Cell:
    grade, verdict = check.get("grade"), check["verdict"]
    shouted = verdict[: len(grade)].upper() + verdict[len(grade) :] if grade else verdict
    return shouted, GRADE_STYLES.get(grade or "", "bold")


def show_check(check: Mapping[str, Any]) -> None:
    say((check["heading"], "bold"))
    for step in check["rolls"]:
        say(step, indent=2, hang=2)
    for step in check["working"]:
        say((step, "dim"), indent=2, hang=2)
    line(_verdict(check))
    if check["says"]:
        say(check["says"], indent=2)


def check_in_brief(check: Mapping[str, Any]) -> list[Cell]:
    rolls = f" [{'; '.join(check['rolls'])}]" if check["rolls"] else ""
    return [f"{check['heading']}{rolls} ", _verdict(check), (f". {check.get('says', '')}".rstrip(), "dim")]
