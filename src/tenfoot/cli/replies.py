"""Giving a campaign a command, and showing what happened."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tenfoot.cli.output import GRADE_STYLES, Cell, aside, line, print_json, say
from tenfoot.cli.session import Hand

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign, Reply
    from tenfoot.campaign.state import CampaignState, Command
    from tenfoot.engine.events import Event


class _Telling:
    """Tells a command's events once each, though with real dice it is run again for every die."""

    def __init__(self, *, brief: bool) -> None:
        self.events: list[Event] = []
        self._told, self._brief = 0, brief

    def watch(self, state: CampaignState) -> None:
        self.events = state.events

    def catch_up(self) -> None:
        checks = [event.check if event.check and "says" in event.check else None for event in self.events]
        for event, check in list(zip(self.events, checks, strict=True))[self._told :]:
            if check is None:
                say(event.text.lstrip(" "), indent=2 if event.text.startswith(" ") else 0, hang=2)
            elif self._brief or sum(map(bool, checks)) > 1:
                say(*check_in_brief(check), hang=2)
            else:
                show_check(check)
        self._told = len(self.events)

    def finish(self, reply: Reply) -> None:
        self.events = reply.events
        self.catch_up()
        for notice in reply.notices:
            aside(notice)


def run(campaign: Campaign, command: Command, hand: Hand, *, silently: bool, brief: bool = False) -> Reply:
    if silently:
        return hand.play(lambda dice: campaign.run(command, dice))
    telling = _Telling(brief=brief)
    reply = hand.play(lambda dice: campaign.run(command, dice, guard=telling.watch), telling.catch_up)
    telling.finish(reply)
    return reply


def give(campaign: Campaign, command: Command, as_json: bool, hand: Hand | None = None) -> Reply:
    reply = run(campaign, command, hand or Hand(), silently=as_json, brief=getattr(command, "party", False))
    if as_json:
        print_json(reply.as_json())
    return reply


def show_reply(reply: Reply, as_json: bool) -> None:
    print_json(reply.as_json()) if as_json else _Telling(brief=False).finish(reply)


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
