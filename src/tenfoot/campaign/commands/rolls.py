"""Commands that roll dice, and that reveal a secret roll."""

from dataclasses import replace
from typing import Any, Literal

from tenfoot.campaign.battle import load_fight
from tenfoot.campaign.obstacles import Obstacle, character_behind, memory_at
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.dice.notation import Notation
from tenfoot.engine import names as lookup
from tenfoot.engine.checks import bar
from tenfoot.engine.events import Event, check_event
from tenfoot.errors import TenfootError
from tenfoot.rulebook.checks import Check, Situation
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import Someone
from tenfoot.rulebook.rules import Rules
from tenfoot.text.results import Result, resolve
from tenfoot.words import listed, match, unknown


def someone(state: CampaignState, name: str, rules: Rules | None = None) -> Someone:
    """A character, a creature in the fight, or a monster from the bestiary, under the campaign's rules or others."""
    names = [each.name for each in state.characters]
    fight = load_fight(state) if rules is None else None
    if match(name, names):
        sheet = state.character(name).sheet
        fighting = [each for each in fight.party if each.name == sheet["name"]] if fight else []
        sheets = (rules or state.rules).sheets
        return fighting[0] if fighting else sheets.profile(sheets.revalidated(sheet) if rules else sheet)
    if found := fight and lookup.named(name, fight.monsters):
        return found
    game = Game(rules, state.game.imported) if rules else state.game
    if "=" not in name and not game.bestiary.named(name):
        raise unknown("character or monster", name, [*names, *game.bestiary.places])
    return game.opponent(name)


class Roll(Command):
    """Rolls dice notation."""

    do: Literal["roll"] = "roll"
    notation: str
    secret: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        roll = Notation.read(self.notation).roll(state.dice)
        shown = {"heading": roll.notation, "dice": roll.dice, "verdict": str(roll.total), "rolls": [roll.explanation]}
        event = Event(f"{roll.explanation}.", f"{roll.explanation}.", shown, shown)
        if self.secret:
            state.withhold(event)
        else:
            state.events.append(event)
        return roll.as_json()


class CheckRequest(Command):
    """A check, who is to make it, and all that bears on it."""

    check: str
    who: list[str] = []
    party: bool = False
    on: str | None = None
    vs: str | None = None
    given: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    advantage: bool = False
    disadvantage: bool = False
    secret: bool | None = None

    def rule(self, state: CampaignState) -> Check:
        return state.rules.with_settings(self.settings).check(self.check)

    def names(self, state: CampaignState) -> list[str]:
        names = [each.name for each in state.party if each.standing] if self.party else self.who
        if self.party and not names:
            raise TenfootError("Nobody in the party is standing.")
        return names

    def situation(self, state: CampaignState, check: Check, name: str) -> Situation:
        me, foe = (someone(state, each) if each else None for each in (name, self.vs))
        memory = memory_at(state, self.on, check, me)
        return Situation(check.read(self.given), me, foe, self.advantage, self.disadvantage, memory)


class MakeCheck(CheckRequest):
    """Makes a check for nobody, for the characters named, or for the whole party."""

    do: Literal["check"] = "check"

    def apply(self, state: CampaignState) -> dict[str, Any]:
        check, names = self.rule(state), self.names(state)
        obstacle = None if self.on is None else Obstacle.named(state, self.on)
        if close := obstacle and obstacle.look_alikes(state):
            state.notices.append(
                f'"{self.on}" is a new obstacle. If you meant {listed(close, "or")}, undo and try again.'
            )
        state.is_step = False
        results = [self._make(state, check, name, obstacle) for name in names or [""]]
        return results[0] if len(results) == 1 and not self.party else {"results": results}

    def _make(self, state: CampaignState, check: Check, name: str, obstacle: Obstacle | None) -> dict[str, Any]:
        situation = self.situation(state, check, name)
        character = character_behind(state, situation.me)
        if character and character.retired:
            raise TenfootError(f"{character.name} is retired.")
        if character and not character.standing:
            state.notices.append(f"{character.name} is at 0 hit points.")
        secret = check.secret if self.secret is None else self.secret
        # After a secret try that may have broken it, even a refusal would tell. So the next try is secret too.
        screened = False
        if obstacle and obstacle.secrets and "marks" in check.uses and self.secret is not False:
            known = replace(situation, memory=obstacle.memory(state, check, character, as_players_know=True))
            screened = not bar(check, check.scope(known))
        check.refuse_needless(situation)
        result = resolve(check, situation, state.dice)
        who = situation.me["name"] if situation.me else None
        event = self._event(result, situation, obstacle)
        if result.grade == "barred" and not screened:
            state.events.append(event.unheard())
        else:
            state.is_step, secret = True, secret or screened
            if secret:
                state.withhold(event, f"The referee rolls {check.title.lower()} for {who}." if character else "")
            else:
                state.events.append(event)
            if obstacle:
                obstacle.remember(state, check, character, result, secret=secret)
        if screened:
            state.dice.spare_allowed |= result.grade == "barred"
            state.notices.append("This try is secret, because an earlier one here still is.")
        return result.as_json() | {"who": who, "secret": secret}

    def _event(self, result: Result, situation: Situation, obstacle: Obstacle | None) -> Event:
        me, foe = situation.me, situation.foe
        heading = f"{me['name']}, {result.title.lower()}" if me else result.title
        heading += f" against {foe['name']}" if foe else ""
        heading += f" ({obstacle.name})" if obstacle else ""
        monsters = [each for each in (me, foe) if each and each["side"] == "monsters"]
        event = check_event(heading, result, veiled=bool(monsters))
        return event.unheard() if any(getattr(each, "hidden", False) for each in monsters) else event


class Reveal(Command):
    """Tells the players a secret roll: the latest, unless an entry is named."""

    do: Literal["reveal"] = "reveal"
    entry: int | None = None

    def apply(self, state: CampaignState) -> None:
        entries = state.journal.latest("done") if self.entry is None else filter(None, [state.journal.get(self.entry)])
        secrets = (each for each in entries if each.secret and each.status == "done")
        entry = next((each for each in secrets if not state.records.get("revealed", str(each.id))), None)
        if entry is None:
            raise TenfootError(
                "There is no secret roll to reveal." if self.entry is None else f"Entry {self.entry} holds no secret."
            )
        state.records.put("revealed", str(entry.id), True)
        if "on" in entry.command and entry.id in (obstacle := Obstacle.named(state, entry.command["on"])).secrets:
            obstacle.secrets.remove(entry.id)
            obstacle.save(state)
        for event in entry.withheld:
            state.events.append(
                replace(event, text=f"Revealed: {event.text}", public=event.public and f"Revealed: {event.public}")
            )
