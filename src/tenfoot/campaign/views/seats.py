"""The table at one moment, as each seat sees it. What several seats share is worked out once."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from tenfoot.campaign.commands import asking
from tenfoot.campaign.links import Seat
from tenfoot.campaign.requests import Waiting
from tenfoot.campaign.state import CampaignState, Character
from tenfoot.campaign.views import characters as views
from tenfoot.campaign.views import fights as fight_views
from tenfoot.campaign.views import log as logs
from tenfoot.campaign.views.chances import Chance, Way, chance, own_ways
from tenfoot.campaign.views.characters import CharacterView
from tenfoot.campaign.views.fights import FightView
from tenfoot.campaign.views.log import Line, LogEntry, LogFilter
from tenfoot.campaign.views.players import PlayerEntry, PlayerFight, heard, player_fight, player_log, player_sheet
from tenfoot.dice.tree import Pool
from tenfoot.errors import TenfootError
from tenfoot.words import capital, spoken

RECENT = LogFilter(limit=20)


@dataclass(frozen=True)
class AskView:
    """`sides` is the first die to throw, if a real one may be used."""

    title: str
    secret: bool = False
    on: str | None = None
    chance: Chance | None = None
    sides: int | None = None


@dataclass(frozen=True)
class DieView:
    """`number` counts the dice of one roll, as with advantage."""

    sides: int
    purpose: str
    number: int


@dataclass(frozen=True)
class PlayerView:
    """`may` is every command that this seat can give now. `so_far` is a turn that is waiting for someone's die."""

    seen: str
    character: CharacterView
    turn: int
    real_dice: bool
    ask: AskView | None
    die: DieView | None
    so_far: list[Line]
    latest: Line | None
    chances: list[Way]
    fight: PlayerFight | None
    may: list[dict[str, Any]]
    log: list[PlayerEntry]


@dataclass(frozen=True)
class WaitingView:
    """`player` is the character whose phone has been asked for the die."""

    giver: str
    sides: int
    purpose: str
    player: str | None
    so_far: list[Line]


@dataclass(frozen=True)
class RefereeView:
    seen: str
    turn: int
    allowed: asking.Allowed
    party: list[CharacterView]
    asked: dict[str, str]
    waiting: list[WaitingView]
    fight: FightView | None
    can_undo: bool
    can_redo: bool
    log: list[LogEntry]


def _digest(*things: object) -> str:
    return sha256(ascii(things).encode()).hexdigest()[:16]


class SeatViews:
    def __init__(self, state: CampaignState, waiting: Iterable[Waiting] = ()) -> None:
        self.state, self._waiting = state, list(waiting)

    @cached_property
    def characters(self) -> dict[Seat, Character]:
        return {Seat(each.id): each for each in self.state.characters}

    @cached_property
    def allowed(self) -> asking.Allowed:
        return asking.allowed(self.state)

    @cached_property
    def waiting(self) -> list[Waiting]:
        return [each for each in self._waiting if each.footing == self.footing(each.play.giver)]

    @cached_property
    def open_log(self) -> list[PlayerEntry]:
        return player_log(self.state, RECENT)

    @cached_property
    def _open_fight(self) -> PlayerFight | None:
        return player_fight(self.state)

    @cached_property
    def _so_far(self) -> list[Line]:
        return [line for each in self.waiting if each.play.phones for line in heard(each.die.events)]

    def footing(self, seat: Seat) -> str:
        """What a command that is waiting for a die takes for granted. No secret changes it."""
        return _digest(self._open_fight, self.state.records.get("ask", seat.id), self.allowed)

    def seen(self, seat: Seat) -> str:
        """Changes when this seat's page goes stale. Another player's roll alone does not do that to a player."""
        if seat.is_referee:
            return _digest(self.state.revision, [(each.play, len(each.die.settled)) for each in self.waiting])
        die = self._die(seat)
        offered = self._ask(seat), die, die and self._so_far
        return _digest(self.characters[seat].sheet, offered, self._open_fight, self.allowed)

    def view(self, seat: Seat) -> RefereeView | PlayerView:
        return self.referee_view(seat) if seat.is_referee else self.player_view(seat)

    def referee_view(self, seat: Seat) -> RefereeView:
        state = self.state
        return RefereeView(
            seen=self.seen(seat),
            turn=state.turn,
            allowed=self.allowed,
            party=[views.character_view(state, each) for each in self.characters.values()],
            asked={self.characters[Seat(who)].name: ask.check for who, ask in asking.asks(state).items()},
            waiting=[self._waiting_view(each) for each in self.waiting],
            fight=fight_views.fight_view(state),
            can_undo=state.journal.to_undo() is not None,
            can_redo=state.journal.to_redo() is not None,
            log=logs.log(state, RECENT),
        )

    def name(self, seat: Seat) -> str:
        return self.characters[seat].name if seat in self.characters else ""

    def _waiting_view(self, waiting: Waiting) -> WaitingView:
        die, lines = waiting.die, [Line(event.text, event.check) for event in waiting.die.events]
        player = die.player if waiting.phone else None
        return WaitingView(self.name(waiting.play.giver), die.sides, die.purpose, player, lines)

    def player_view(self, seat: Seat) -> PlayerView:
        character = self.characters[seat]
        return PlayerView(
            seen=self.seen(seat),
            character=player_sheet(self.state, character, character),
            turn=self.state.turn,
            real_dice=self.allowed.real_dice,
            ask=self._ask(seat),
            die=self._die(seat),
            so_far=self._so_far,
            latest=self._latest(character.name),
            chances=self._chances(character),
            fight=self._open_fight,
            may=self.may(seat),
            log=self.open_log,
        )

    def may(self, seat: Seat) -> list[dict[str, Any]]:
        """A player can give only these commands, so a refusal tells them nothing that their view does not."""
        character, fight = self.characters[seat], self._open_fight
        if character.retired:
            return []
        name = character.name
        commands: list[dict[str, Any]] = []
        if self.state.records.packed("ask", seat.id):
            commands.append({"do": "answer", "who": name})
        if fight and fight.turn == name and self.allowed.fight_rolls:
            foes = [each.name for each in fight.creatures if each.side != "party" and not each.out]
            commands += [*({"do": "attack", "who": name, "target": foe} for foe in foes), {"do": "pass", "who": name}]
        able = [way for way in self._chances(character) if not way.chance.barred]
        return commands + [{"do": "check", "who": [name], "check": way.check, "given": way.given} for way in able]

    def _chances(self, character: Character) -> list[Way]:
        return own_ways(self.state.rules, character.sheet, self.state.turn)

    def _latest(self, name: str) -> Line | None:
        """The character's last roll, or the notice that it was made in secret."""
        for line in (line for entry in reversed(self.open_log) for line in reversed(entry.lines)):
            if line.check and line.check["heading"].startswith(f"{name}, "):
                return line
            if line.text.startswith("The referee rolls ") and line.text.endswith(f" for {name}."):
                return line
        return None

    def _die(self, seat: Seat) -> DieView | None:
        waiting = next((each for each in self.waiting if each.phone == seat), None)
        if waiting is None:
            return None
        return DieView(waiting.die.sides, waiting.die.purpose, waiting.die.number)

    def _ask(self, seat: Seat) -> AskView | None:
        request = asking.asks(self.state).get(seat.id) if self.state.records.packed("ask", seat.id) else None
        if request is None:
            return None
        # The rules or the opponent may have changed since. Then only the name of the check is shown.
        with suppress(TenfootError):
            check = request.rule(self.state)
            if asking.is_secret(self.state, request, check):
                return AskView(check.title, secret=True)
            die = check.lets["roll"].tree if "roll" in check.lets else None
            sides = die.sides if isinstance(die, Pool) and self.allowed.real_dice else None
            if request.vs:
                # The odds would give away the opponent's numbers.
                return AskView(check.title, on=request.on, sides=sides)
            situation = asking.as_players_know(self.state, request, check, self.characters[seat])
            return AskView(check.title, on=request.on, chance=chance(check, situation), sides=sides)
        return AskView(capital(spoken(request.check)))
