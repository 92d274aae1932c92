"""The campaign at one moment, as each seat sees it. What several seats share is worked out once."""

from functools import cached_property
from hashlib import sha256
from typing import Any

from tenfoot.campaign.commands import asking
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.phones import Allowed, allowed
from tenfoot.campaign.journal import Entry
from tenfoot.campaign.running import turn_under_way
from tenfoot.campaign.seat_links import Seat
from tenfoot.campaign.shared_phones import household
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.actions import ActionView, players_actions
from tenfoot.campaign.views.asked_rolls import AskView, ask_view
from tenfoot.campaign.views.chances import WayToRoll, own_ways
from tenfoot.campaign.views.characters import CharacterView, as_players_know, character_view, player_sheet
from tenfoot.campaign.views.fights import FightView, fight_view
from tenfoot.campaign.views.for_players import PlayerEntry, PlayerFight, heard, player_entry, player_fight
from tenfoot.campaign.views.kit import KitRow, kit_of
from tenfoot.campaign.views.log import Line, LogEntry, LogFilter, log
from tenfoot.campaign.views.status import RefereeStatus, Status, open_status, status
from tenfoot.campaign.views.things import FloorView, floor_view
from tenfoot.campaign.waiting import Waiting, waiting
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.things.treasure import can_carry
from tenfoot.engine.world import Creature
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen
from tenfoot.text.tellings import Telling

RECENT = LogFilter(limit=20)
# The actions that each of the referee's permissions lets a player take.
SPELLS_AND_GEAR: tuple[str, ...] = ("cast", "use")
FIGHT_ROLLS: tuple[str, ...] = ("attack", "check", "flee", "pass")
ONE_AT_A_TIME = "A turn is being played. Nobody else can act until it is done."


@frozen
class DieView:
    """A die that a player is asked for, or a choice if `sides` is 0. `number` counts the dice of one roll from 1."""

    sides: int
    purpose: str
    number: int


@frozen
class PlayerView:
    """All that one player's phone may show."""

    seen: str
    character: CharacterView
    turn: int
    day: int
    counts: dict[str, Value]
    real_dice: bool
    ask: AskView | None
    die: DieView | None
    # What has happened in a turn that is waiting for someone's die.
    so_far: list[Line]
    # Their last roll, and then all that came of it.
    latest: Line | None
    outcome: list[Line]
    chances: list[WayToRoll]
    fight: PlayerFight | None
    # Why they cannot attack, if they cannot.
    held_back: str | None
    # Why they have no actions for the moment, although they are one of those who may act.
    must_wait: str | None
    status: Status
    # What the referee lets them do, each with the reason against it if there is one.
    actions: list[ActionView]
    # Those of the actions that are spells or items, and can be done now.
    deeds: list[ActionView]
    kit: list[KitRow]
    # Whether they can drop or take up things now, or hand them to their `fellows`.
    can_handle: bool
    fellows: list[str]
    # The other characters who are played from this phone.
    holds: list[str]
    # Every command that this seat can give now.
    may: list[dict[str, Any]]
    log: list[PlayerEntry]


@frozen
class WaitingView:
    """A command that waits for a die, or for a choice if `sides` is 0. `player` is whose phone has been asked."""

    id: int | None
    giver: str
    sides: int
    purpose: str
    player: str | None
    so_far: list[Line]


@frozen
class RefereeView:
    seen: str
    turn: int
    day: int
    counts: dict[str, Value]
    allowed: Allowed
    party: list[CharacterView]
    asked: dict[str, str]
    waiting: list[WaitingView]
    fight: FightView | None
    at_hand: list[str]
    floor: FloorView
    status: RefereeStatus
    can_undo: bool
    can_redo: bool
    log: list[LogEntry]


def _digest(*things: object) -> str:
    return sha256(ascii(things).encode()).hexdigest()[:16]


class SeatViews:
    def __init__(self, state: CampaignState) -> None:
        self.state = state
        self._kits: dict[str, list[KitRow]] = {}

    @cached_property
    def characters(self) -> dict[Seat, Creature]:
        return {Seat(each.id): each for each in self.state.characters}

    @cached_property
    def allowed(self) -> Allowed:
        return allowed(self.state)

    @cached_property
    def waiting(self) -> list[Waiting]:
        return waiting(self.state.db)

    @cached_property
    def _open_entries(self) -> list[Entry]:
        return RECENT.entries(self.state, for_players=True)

    @cached_property
    def _open_log(self) -> list[PlayerEntry]:
        return list(map(player_entry, self._open_entries))

    @cached_property
    def _open_fight(self) -> PlayerFight | None:
        return player_fight(self.state)

    @cached_property
    def _open_status(self) -> Status:
        return open_status(self.state)

    @cached_property
    def _so_far(self) -> list[Line]:
        return [line for each in self.waiting if each.script.phones or each.phone for line in heard(each.so_far)]

    @cached_property
    def _asks(self) -> dict[str, MakeCheck]:
        return asking.asks(self.state)

    def seen(self, seat: Seat) -> str:
        """A digest that changes when this seat's page goes stale.

        For a player, another's roll alone does not change it.
        """
        if seat.is_referee:
            return _digest(self.state.journal.moves, [(each.id, each.script.settled) for each in self.waiting])
        die, character = self._die(seat), self.characters[seat]
        offered = self._ask(seat), die, die and self._so_far
        # Who else has yet to act is left out, so that two players can press at the same moment.
        fight = self._open_fight
        in_the_fight = fight and (fight.round, fight.creatures, self.may_act(character))
        sheet = sorted(sheet_of(as_players_know(self.state, character)).items())
        return _digest(sheet, offered, in_the_fight, self.allowed)

    def view(self, seat: Seat) -> RefereeView | PlayerView:
        return self.referee_view(seat) if seat.is_referee else self.player_view(seat)

    def referee_view(self, seat: Seat) -> RefereeView:
        state, world = self.state, self.state.world
        return RefereeView(
            seen=self.seen(seat),
            turn=world.turn,
            day=world.day,
            counts={name: world[name] for name in state.rules.party.fields},
            allowed=self.allowed,
            party=[character_view(state, each) for each in self.characters.values()],
            asked={self.characters[Seat(who)].name: ask.check for who, ask in self._asks.items()},
            waiting=[self.waiting_view(each) for each in self.waiting],
            fight=fight_view(state),
            at_hand=list(world.at_hand),
            floor=floor_view(state),
            status=status(state),
            can_undo=bool(self.waiting) or state.journal.to_undo() is not None,
            can_redo=state.journal.to_redo() is not None,
            log=log(state, RECENT),
        )

    def name(self, seat: Seat) -> str:
        return self.characters[seat].name if seat in self.characters else ""

    def waiting_view(self, paused: Waiting) -> WaitingView:
        question, lines = paused.question, [Line(each.text, each.check) for each in paused.so_far]
        player = self.name(Seat(paused.phone)) if paused.phone else None
        return WaitingView(paused.id, self.name(Seat(paused.giver)), question.sides, question.purpose, player, lines)

    def player_view(self, seat: Seat) -> PlayerView:
        character, world = self.characters[seat], self.state.world
        chances, actions, fields = self._chances(character), self.actions(character), self.state.rules.party.fields
        outcome = self._outcome(character)
        return PlayerView(
            seen=self.seen(seat),
            character=player_sheet(self.state, character, character),
            turn=world.turn,
            day=world.day,
            counts={name: world[name] for name, each in fields.items() if not (each.ask.secret or each.ask.quiet)},
            real_dice=self.allowed.real_dice,
            ask=self._ask(seat),
            die=self._die(seat),
            so_far=self._so_far,
            latest=next(reversed(heard(each for each in outcome if each.roller)), None),
            outcome=heard(outcome),
            chances=chances,
            fight=self._open_fight,
            held_back=next((each.why_not for each in actions if each.verb == "attack"), None),
            must_wait=self.must_wait(seat),
            status=self._open_status,
            actions=actions,
            deeds=[each for each in actions if each.verb in SPELLS_AND_GEAR and not each.why_not],
            kit=self._kit(character),
            can_handle=self._can_handle(character),
            fellows=self._fellows(character),
            holds=[self.name(each) for each in self.household(seat)[1:]],
            may=self._may(seat, chances, actions),
            log=self._open_log,
        )

    def household(self, seat: Seat) -> list[Seat]:
        return [each for each in household(self.state, seat) if each in self.characters]

    def is_wanted(self, seat: Seat) -> bool:
        """Whether the table waits for this seat's player."""
        can_take_turn = self._has_turn(self.characters[seat]) and not self._turn_is_under_way
        return bool(seat.id in self._asks or self._die(seat) or can_take_turn)

    def must_wait(self, seat: Seat) -> str | None:
        """Why a player who could otherwise take their turn cannot just now."""
        is_allowed = self.allowed.fight_rolls or self.allowed.spells_and_gear
        is_kept_waiting = self.may_act(self.characters[seat]) and self._turn_is_under_way and not self._die(seat)
        return ONE_AT_A_TIME if is_allowed and is_kept_waiting else None

    def may(self, seat: Seat) -> list[dict[str, Any]]:
        """A player can give only these commands, so a refusal tells them nothing that their view does not."""
        return self._may(seat, self._chances(self.characters[seat]), self.actions(self.characters[seat]))

    def _may(self, seat: Seat, chances: list[WayToRoll], actions: list[ActionView]) -> list[dict[str, Any]]:
        """The commands that the player may give. Checks with effects are left out, as the referee calls for those."""
        character = self.characters[seat]
        name = character.name
        commands: list[dict[str, Any]] = [{"do": "answer", "who": name}] if seat.id in self._asks else []
        if not character.standing:
            return [] if character.retired else commands
        commands += [command for each in actions for command in each.commands]
        if self._can_handle(character):
            fellows = self._fellows(character)
            commands += [command for row in self._kit(character) for command in row.commands(fellows)]
        able = [way for way in chances if not (way.chance.barred or way.acts)]
        return commands + [{"do": "check", "who": [name], "check": way.check, "given": way.given} for way in able]

    def actions(self, character: Creature) -> list[ActionView]:
        """Those that the referee allows. In a fight there are none but on their turn, and until they take it."""
        if self._awaits_turn(character):
            return []
        verbs = (SPELLS_AND_GEAR if self.allowed.spells_and_gear else ()) + (
            FIGHT_ROLLS if self._has_turn(character) else ()
        )
        return [each for each in players_actions(self.state, character) if each.verb in verbs] if verbs else []

    def _kit(self, character: Creature) -> list[KitRow]:
        if character.id not in self._kits:
            self._kits[character.id] = kit_of(self.state.world, as_players_know(self.state, character))
        return self._kits[character.id]

    def _can_handle(self, character: Creature) -> bool:
        """Like using a thing, it needs the referee's leave, and in a fight their turn."""
        if not self.allowed.spells_and_gear or self._awaits_turn(character):
            return False
        return can_carry(as_players_know(self.state, character))

    def _fellows(self, character: Creature) -> list[str]:
        return [each.name for each in self.state.world.living if each is not character]

    def _awaits_turn(self, character: Creature) -> bool:
        return bool(self._open_fight and (self._turn_is_under_way or not self.may_act(character)))

    def _has_turn(self, character: Creature) -> bool:
        return self.allowed.fight_rolls and self.may_act(character)

    def may_act(self, character: Creature) -> bool:
        return bool(self._open_fight and character.name in self._open_fight.may_act)

    @cached_property
    def _turn_is_under_way(self) -> bool:
        return bool(self.waiting and turn_under_way(self.state.db))

    def _chances(self, character: Creature) -> list[WayToRoll]:
        """Without the checks that are aimed, whose odds depend on a foe."""
        ways = own_ways(self.state.world, as_players_know(self.state, character))
        return [each for each in ways if not self.state.rules.checks[each.check].aimed]

    def _outcome(self, character: Creature) -> list[Telling]:
        """The last thing that the character did or rolled, with what came of it, up to the next thing done."""
        for entry in reversed(self._open_entries):
            own: list[Telling] = []
            is_theirs = False
            for each in (each for each in entry.events if each.public):
                if each.roller == character.id and not is_theirs:
                    own = []
                is_theirs = each.roller == character.id if each.roller else is_theirs
                own += [each] if is_theirs else []
            if own:
                return own
        return []

    def _die(self, seat: Seat) -> DieView | None:
        paused = next((each for each in self.waiting if each.phone == seat.id), None)
        return DieView(paused.question.sides, paused.question.purpose, paused.number) if paused else None

    def _ask(self, seat: Seat) -> AskView | None:
        if (request := self._asks.get(seat.id)) is None:
            return None
        return ask_view(self.state, request, self.characters[seat], real_dice=self.allowed.real_dice)
