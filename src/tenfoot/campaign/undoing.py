"""Undo and redo, which apply what an entry changed. Nothing is played again, so new rules cannot rewrite the past."""

from tenfoot.campaign import running, waiting
from tenfoot.campaign.replies import Reply
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.text.tellings import Telling


def undo_or_redo(state: CampaignState, steps: int, *, backwards: bool) -> Reply:
    """Undoes or redoes `steps` entries. While a command waits, undo takes back its answers first, then the command."""
    verb, numbers = "undo" if backwards else "redo", list[int]()
    if steps < 1:
        raise TenfootError(f"The number of steps to {verb} starts at 1.")
    if not backwards:
        # The step may be the very turn that is being played afresh, which would then be had twice.
        running.check_no_turn_under_way(state.db)
    for done in range(steps):
        if backwards and (paused := waiting.waiting(state.db)):
            state.confide(_take_back(state, paused[0]))
        elif number := _move(state, backwards):
            numbers.append(number)
        else:
            raise TenfootError(f"There are only {done} to {verb}." if done else f"There is nothing to {verb}.")
    reply = Reply(None, state.events, facts={"undone" if backwards else "redone": numbers})
    return running.retry_waiting(state.db, reply)


def _take_back(state: CampaignState, paused: waiting.Waiting) -> str:
    if (script := paused.script.taken_back()) is None:
        running.cancel(state.db, paused)
        return f"Called off what was waiting for this: {paused.question}"
    answer = paused.script.settled[len(script.settled)]
    running.resume(state.db, paused, script)
    given = answer.value if answer.question.sides else "yes" if answer.value else "no"
    return f"Took back the {given}, which answered this: {answer.question}"


def _move(state: CampaignState, backwards: bool) -> int | None:
    entry = state.journal.to_undo() if backwards else state.journal.to_redo()
    if entry is None:
        return None
    before = state.records.all("character")
    state.records.apply(entry.changes, backwards=backwards)
    state.journal.mark(entry, "undone" if backwards else "done")
    state.confide(f"{'Undid' if backwards else 'Redid'} entry {entry.id}:")
    state.events += [Telling(f"  {event.text}") for event in entry.events]
    for id, now in state.records.all("character").items():
        hp = now["sheet"].get("hp")
        if hp is not None and before.get(id, now)["sheet"].get("hp") != hp:
            state.confide(f"{now['sheet']['name']} now has {hp} hp.")
    return entry.id
