"""Takes commands and answers from the seats (the referee and the players), and enforces what each may do."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tenfoot.campaign import running
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.catalogue import Undo, UndoOrRedo
from tenfoot.campaign.permissions import Forbidden, permit, permit_real_dice, unless_secretly_barred, without_paths
from tenfoot.campaign.replies import Reply
from tenfoot.campaign.seat_links import Seat
from tenfoot.campaign.seat_requests import AnswerRequest, CommandRequest, Request
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.undoing import undo_or_redo
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.campaign.waiting import Waiting
from tenfoot.dice.answers import NoSuchFace, Script, Scripted
from tenfoot.errors import TenfootError
from tenfoot.words import key


class Stale(TenfootError):
    """The command came from a page that is out of date."""


class Dispatcher:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # SQLite would make them take turns too, but by sleeping and trying again.
        self._one_at_a_time = threading.Lock()

    @contextmanager
    def views(self) -> Iterator[SeatViews]:
        with self.campaign.look() as state:
            yield SeatViews(state)

    def give(self, seat: Seat, request: CommandRequest, present: Collection[Seat] = ()) -> Reply:
        """Runs a seat's command, if it is permitted. `present` are the connected seats, which can be asked for dice."""

        def act(views: SeatViews) -> Reply:
            permit(views, seat, request)
            command = request.command
            if isinstance(command, UndoOrRedo):
                return undo_or_redo(views.state, command.steps, backwards=isinstance(command, Undo))
            # The referee's dice must be just enough, unless more are to be asked for.
            exact = seat.is_referee and bool(request.dice) and not request.real
            script = _script(seat, request, present if views.allowed.fight_rolls and not exact else ())
            dice, waits_for = (
                Scripted(replace(script, spare_allowed=not exact)),
                running.only_choices if exact else running.any_question,
            )
            to_run = unless_secretly_barred(views, seat, without_paths(command))
            return running.give(views.state.db, to_run, dice, seat.id, waits_for)

        return self._write(seat, request, act)

    def answer(self, seat: Seat, request: AnswerRequest) -> Reply:
        def act(views: SeatViews) -> Reply:
            paused = _waiting_for(views, seat, request)
            if request.cancel:
                return running.cancel(views.state.db, paused)
            script = paused.script.answering(paused.question, request.face if request.yes is None else request.yes)
            return running.resume(views.state.db, paused, _leaving_the_rest(script, seat) if request.rest else script)

        return self._write(seat, request, act)

    def go_on_without(self, seat: Seat) -> None:
        """Stops waiting for a player who is away. Tenfoot rolls their dice, and their choices go to the referee."""

        def act(views: SeatViews) -> Reply:
            paused = _waiting_for(views, seat, AnswerRequest.model_validate({}))
            return running.resume(views.state.db, paused, _leaving_the_rest(paused.script, seat))

        self._write(seat, Request.model_validate({}), act)

    def _write(self, seat: Seat, request: Request, act: Callable[[SeatViews], Reply]) -> Reply:
        def if_fresh(state: CampaignState) -> Reply:
            views = SeatViews(state)
            if request.seen is not None and request.seen != views.seen(seat):
                raise Stale("The table has moved on, so nothing was done. Look again.")
            try:
                return act(views)
            except (Forbidden, NoSuchFace, Stale):
                raise
            except TenfootError:
                if seat.is_referee:
                    raise
                # The rules explain themselves to the referee, with monsters' names and numbers.
                raise Forbidden("That cannot be done now. Ask the referee.") from None

        with self._one_at_a_time:
            return self.campaign.write(if_fresh, seat=seat, once=request.key and f"{seat.id} {request.key}")


def _script(seat: Seat, request: CommandRequest, present: Collection[Seat]) -> Script:
    real, phones = request.real or bool(request.dice), tuple(sorted(each.id for each in present if not each.is_referee))
    if seat.is_referee:
        return Script(real=real, phones=phones, faces=tuple(request.dice), choices=tuple(request.choices))
    return Script(own_dice=(seat.id,) if real else (), phones=phones, faces=tuple(request.dice))


def _leaving_the_rest(script: Script, seat: Seat) -> Script:
    if seat.is_referee:
        return replace(script, real=False, own_dice=(), phones=())
    others = (tuple(id for id in ids if id != seat.id) for ids in (script.own_dice, script.phones))
    return replace(script, own_dice=next(others), phones=next(others))


def _waiting_for(views: SeatViews, seat: Seat, request: AnswerRequest) -> Waiting:
    if seat.is_referee:
        own = [each for each in views.waiting if request.waiting in (None, each.id)]
        own = [each for each in own if request.giver is None or key(request.giver) == key(views.name(Seat(each.giver)))]
    elif request.cancel or request.giver is not None or request.waiting is not None:
        raise Forbidden("That is for the referee.")
    else:
        own = [each for each in views.waiting if each.phone == seat.id]
    if request.face is not None:
        permit_real_dice(views, seat)
    if not own:
        raise Stale("No die is wanted now.")
    return own[0]
