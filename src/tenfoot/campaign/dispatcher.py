"""A campaign with people dispatcher at it: orders come from seats, and some must wait for a die.

A waiting command is held only here. Nothing of it is in the file, so a restart simply forgets it.
"""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tenfoot.campaign.campaign import Campaign, Guard, Reply, Stale
from tenfoot.campaign.commands.catalogue import Travel, Undo
from tenfoot.campaign.commands.fight_actions import Save
from tenfoot.campaign.commands.fight_turns import MonstersTurn
from tenfoot.campaign.links import Seat
from tenfoot.campaign.permissions import Forbidden, NoSuchFace, permit, permit_real_dice, without_paths
from tenfoot.campaign.requests import AnswerRequest, CommandRequest, Message, Play, Waiting
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.table_dice import DieAwaited, Fallen, TableDice
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.dice.sources import Entered, Rolled
from tenfoot.errors import TenfootError
from tenfoot.words import key

KEYS_KEPT = 500
# In these the characters only answer to what the monsters do, so their dice can go round the phones.
HANDED_ROUND = (MonstersTurn, Save)


class Dispatcher:
    """Each method gives the reply, or None while the command waits for a die."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._waiting: dict[Seat, Waiting] = {}
        # The file has a receipt for each request that was committed. These are the ones that it would miss.
        self._answered: dict[str, Reply | None] = {}
        self._one_at_a_time = threading.Lock()

    @contextmanager
    def views(self) -> Iterator[SeatViews]:
        with self.campaign.look() as state:
            yield self._views(state)

    def give(self, seat: Seat, order: CommandRequest, present: Collection[Seat] = ()) -> Reply | None:
        """`present` are the seats whose phones are there to be asked for dice."""
        return self._once(seat, order, lambda once: self._give(seat, order, present, once))

    def throw(self, seat: Seat, throw: AnswerRequest) -> Reply | None:
        return self._once(seat, throw, lambda once: self._throw(seat, throw, once))

    def _views(self, state: CampaignState) -> SeatViews:
        return SeatViews(state, self._waiting.copy().values())

    def _once(self, seat: Seat, message: Message, act: Callable[[str | None], Reply | None]) -> Reply | None:
        once = message.key and f"{seat.id} {message.key}"
        with self._one_at_a_time:
            if once in self._answered:
                return self._answered[once]
            try:
                reply = act(once)
            except (Forbidden, NoSuchFace, Stale):
                raise
            except TenfootError:
                if seat.is_referee:
                    raise
                # The rules explain themselves to the referee, with monsters' names and numbers.
                raise Forbidden("That cannot be done now. Ask the referee.") from None
            if once and (reply is None or isinstance(message, AnswerRequest)):
                self._answered[once] = reply
                if len(self._answered) > KEYS_KEPT:
                    del self._answered[next(iter(self._answered))]
            return reply

    def _give(self, seat: Seat, order: CommandRequest, present: Collection[Seat], once: str | None) -> Reply | None:
        def guard(state: CampaignState) -> None:
            views = self._views(state)
            _check_fresh(views, seat, order)
            permit(views, seat, order)
            self._waiting = {each.play.giver: each for each in views.waiting}

        if isinstance(order.command, Travel):
            travel = self.campaign.undo if isinstance(order.command, Undo) else self.campaign.redo
            return travel(order.command.steps, once=once, guard=guard)
        command = without_paths(order.command)
        if seat.is_referee and order.dice and not order.real:
            return self.campaign.run(command, Entered(order.dice), once=once, guard=guard)
        play = Play(seat, command, self._phones(seat, order, present), real=seat.is_referee and order.real)
        return self._play(play, [], order.dice, once, guard)

    def _phones(self, seat: Seat, order: CommandRequest, present: Collection[Seat]) -> dict[str, Seat]:
        if not (isinstance(order.command, HANDED_ROUND) if seat.is_referee else order.real or order.dice):
            return {}
        with self.views() as views:
            seats = [seat] if not seat.is_referee else present if views.allowed.fight_rolls else []
            return {views.name(each): each for each in seats if not each.is_referee}

    def _throw(self, seat: Seat, throw: AnswerRequest, once: str | None) -> Reply | None:
        with self.views() as views:
            _check_fresh(views, seat, throw)
            waiting = _waiting_for(views, seat, throw)
        play, die = waiting.play, waiting.die
        if throw.cancel:
            del self._waiting[play.giver]
            return Reply(None, [], ["Cancelled. Nothing was changed."])

        def guard(state: CampaignState) -> None:
            if SeatViews(state).footing(play.giver) != waiting.footing:
                raise Stale("That die is no longer wanted.")

        if throw.rest:
            others = {name: each for name, each in play.phones.items() if each != seat}
            play = replace(play, phones={}, real=False) if seat.is_referee else replace(play, phones=others)
        reply = self._play(play, [*die.settled, _fallen(die, throw.face)], [], once, guard)
        if reply:
            self._waiting.pop(play.giver, None)
        return reply

    def _play(
        self, play: Play, settled: list[Fallen], offered: Sequence[int], once: str | None, guard: Guard
    ) -> Reply | None:
        """A face that is `offered` is used only for a die that would be waited for, so never for a secret."""
        dice, footing = TableDice(settled, lambda player: play.real or player in play.phones), ""

        def prepare(state: CampaignState) -> None:
            nonlocal footing
            guard(state)
            dice.events, footing = state.events, SeatViews(state).footing(play.giver)

        try:
            return self.campaign.run(play.command, dice, once=once, guard=prepare)
        except DieAwaited as die:
            awaited = die.with_traceback(None)
        if offered:
            return self._play(play, [*awaited.settled, _fallen(awaited, offered[0])], offered[1:], once, guard)
        self._waiting[play.giver] = Waiting(play, awaited, footing)
        return None


def _check_fresh(views: SeatViews, seat: Seat, message: Message) -> None:
    if message.seen is not None and message.seen != views.seen(seat):
        raise Stale("The table has moved on, so nothing was done. Look again.")


def _waiting_for(views: SeatViews, seat: Seat, throw: AnswerRequest) -> Waiting:
    if seat.is_referee:
        own = [w for w in views.waiting if throw.giver is None or key(throw.giver) == key(views.name(w.play.giver))]
    elif throw.cancel or throw.giver is not None:
        raise Forbidden("That is for the referee.")
    else:
        own = [each for each in views.waiting if each.phone == seat]
    if throw.face is not None:
        permit_real_dice(views, seat)
    if not own:
        raise Stale("No die is wanted now.")
    return own[0]


def _fallen(die: DieAwaited, face: int | None) -> Fallen:
    if face is None:
        return Fallen(die.sides, die.purpose, Rolled().face(die.sides))
    if not 1 <= face <= die.sides:
        raise NoSuchFace(f"A d{die.sides} shows 1 to {die.sides}.")
    return Fallen(die.sides, die.purpose, face, real=True)
