"""Runs a command inside a transaction. One that stops for a die or a choice is rolled back, and kept waiting."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tenfoot.campaign import waiting
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.journal import Entry
from tenfoot.campaign.replies import Paused, Reply
from tenfoot.campaign.seat_links import REFEREE
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.waiting import Waiting
from tenfoot.dice.answers import Needed, Question, Script, Scripted
from tenfoot.dice.sources import Dice
from tenfoot.errors import Advice, TenfootError
from tenfoot.words import counted, listed

# Says whether a command that stops at this question is kept waiting. Otherwise the caller gets a `Paused` error.
WaitsFor = Callable[[Question], bool]


def any_question(question: Question) -> bool:
    return True


def only_choices(question: Question) -> bool:
    return not question.sides


def give(db: sqlite3.Connection, command: Command, dice: Dice, giver: str, waits_for: WaitsFor) -> Reply:
    try:
        command.model_dump_json()
    except ValueError:
        raise TenfootError("That holds something that is not text. Type it again.") from None
    for other in waiting.waiting(db):
        if (other.giver, other.command) == (giver, command.as_json()) and other.script.settled:
            # Pressed twice. Starting afresh would throw its dice away.
            return Reply(None, other.so_far, ["That is under way already."], waiting=other.question)
        if (other.giver, other.command) == (giver, command.as_json()):
            waiting.forget(db, other)
    if (under_way := turn_under_way(db)) and command.takes_a_turn(CampaignState(db)):
        raise _in_the_way(under_way)
    return _attempt(db, command, dice, giver, waits_for, None)


def turn_under_way(db: sqlite3.Connection) -> Waiting | None:
    """The command, if any, that has stopped in the middle of someone's turn in a fight."""
    return next((each for each in waiting.waiting(db) if _command(each).takes_a_turn(CampaignState(db))), None)


def check_no_turn_under_way(db: sqlite3.Connection) -> None:
    if under_way := turn_under_way(db):
        raise _in_the_way(under_way)


def _in_the_way(paused: Waiting) -> TenfootError:
    question = paused.question
    return TenfootError(f"This is still wanted: {question}{'.' if question.sides else ''}", Advice.ANSWER_OR_CANCEL)


def resume(db: sqlite3.Connection, paused: Waiting, script: Script) -> Reply:
    waiting.forget(db, paused)
    return _attempt(db, _command(paused), Scripted(script), paused.giver, any_question, paused.id)


def cancel(db: sqlite3.Connection, paused: Waiting) -> Reply:
    waiting.forget(db, paused)
    faces = [each.value for each in paused.script.settled if each.how == "entered" and each.question.sides]
    unused = f" The dice entered ({listed(faces)}) were not used." if faces else ""
    return Reply(None, [], [f"Cancelled. Nothing was changed.{unused}"])


def _attempt(
    db: sqlite3.Connection, command: Command, dice: Dice, giver: str, waits_for: WaitsFor, id: int | None
) -> Reply:
    try:
        with _undone_if_raised(db):
            reply = _carry_out(db, dice, command, giver)
    except Paused as paused:
        if not waits_for(paused.question):
            raise
        if id is None and (own := next((each for each in waiting.waiting(db) if each.giver == giver), None)):
            raise _in_the_way(own) from None
        waiting.keep(db, Waiting(id, giver, command.as_json(), paused.so_far, paused.question, paused.told))
        return Reply(None, paused.told, waiting=paused.question)
    if isinstance(dice, Scripted) and dice.spare:
        reply.notices.append(f"Not needed: {', '.join(map(str, dice.spare))}.")
    return retry_waiting(db, reply)


def _carry_out(db: sqlite3.Connection, dice: Dice, command: Command, giver: str) -> Reply:
    state = CampaignState(db, dice, by_player=giver != REFEREE.id)
    try:
        facts = command.apply(state) or {}
        state.save_world()
    except Needed as needed:
        raise Paused(needed, state.events) from None
    state.dice.finish()
    if not state.is_step:
        return Reply(None, state.events, state.notices, facts)
    if state.records.all("ask"):
        from tenfoot.campaign.commands.asking import withdraw_the_impossible

        withdraw_the_impossible(state)
    # What changes nothing cannot get in the way of a redo.
    if (changes := state.records.changes()) and (dropped := state.journal.drop_undone()) and giver != REFEREE.id:
        state.confide(f"{counted(dropped, 'step')} that you undid can no longer be redone.")
    faces, record = state.dice.faces, command.for_journal() | state.particulars
    origin = state.dice.origin if faces else None
    state.journal.append(Entry(state.entry, record, state.events, faces, origin, changes, state.withheld))
    return Reply(state.entry, state.events, state.notices, facts)


def retry_waiting(db: sqlite3.Connection, reply: Reply) -> Reply:
    """Replays each waiting command against the changed campaign, and returns `reply` with any notices added.

    Raises if the change would discard dice already given to a waiting command.
    """
    for paused in waiting.waiting(db):
        now = _tried_again(db, paused)
        if now and (now.question == paused.question or not paused.script.settled):
            waiting.keep(db, replace(paused, script=now.so_far, question=now.question, so_far=now.told))
        elif paused.script.settled:
            cause = f"That would throw away the dice so far of what waits for this: {paused.question}"
            raise TenfootError(f"{cause}{'.' if paused.question.sides else ''}", Advice.ANSWER_OR_CANCEL)
        else:
            waiting.forget(db, paused)
            reply.notices.append(f"This is no longer wanted: {paused.question}")
    return reply


def _tried_again(db: sqlite3.Connection, paused: Waiting) -> Paused | None:
    """Replays a waiting command and rolls it back.

    Gives where it now pauses, or None if it cannot carry on as it was.
    """
    try:
        with _undone_if_raised(db):
            _carry_out(db, Scripted(paused.script), _command(paused), paused.giver)
            raise TenfootError("It no longer waits.")
    except Paused as now:
        return now if len(now.so_far.settled) == len(paused.script.settled) or not paused.script.settled else None
    except TenfootError:
        return None


def _command(paused: Waiting) -> Command:
    from tenfoot.campaign.commands.catalogue import read_command

    command = read_command(paused.command)
    assert isinstance(command, Command)
    return command


@contextmanager
def _undone_if_raised(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("SAVEPOINT attempt")
    try:
        yield
    except TenfootError:
        db.execute("ROLLBACK TO attempt")
        db.execute("RELEASE attempt")
        raise
    db.execute("RELEASE attempt")
