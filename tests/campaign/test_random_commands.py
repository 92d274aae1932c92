"""Properties of any run of commands."""

import random
from contextlib import suppress

import pytest
from playing import log_of, seen_by_players, state_of
from whims import any_command, new

from tenfoot import TenfootError
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import (
    clock,
    notes,
    rolls,
)
from tenfoot.dice.sources import Rolled


@pytest.mark.sweep(3)
@pytest.mark.parametrize("seed", range(10))
def test_undo_retraces_every_step_and_redo_repeats_it(tmp_path, seed):
    campaign, luck = new(tmp_path, "a.tenfoot", seed), random.Random(seed)
    states = [state_of(campaign)]
    for step in range(70):
        reply = None
        with suppress(TenfootError):
            reply = campaign.run(rolls.Reveal() if step % 20 == 19 else any_command(luck), Rolled(f"{seed}/{step}"))
        if reply and reply.entry:
            states.append(state_of(campaign))
        assert state_of(campaign) == states[-1]
    assert len(states) > 15
    for state in states[-2::-1]:
        campaign.undo()
        assert state_of(campaign) == state
    assert all(entry.undone for entry in log_of(campaign)[1:])
    with pytest.raises(TenfootError, match="nothing to undo"):
        campaign.undo()
    campaign.redo(len(states) - 1)
    assert state_of(campaign) == states[-1]


@pytest.mark.parametrize("seed", range(4))
def test_reopening_and_looking_change_nothing(tmp_path, seed):
    campaign, luck = new(tmp_path, "a.tenfoot", seed), random.Random(seed + 100)
    for step in range(40):
        with suppress(TenfootError):
            campaign.run(any_command(luck), Rolled(step))
    seen, saved = (state_of(campaign), log_of(campaign), seen_by_players(campaign)), campaign.path.read_bytes()
    reopened = Campaign.open(campaign.path)
    assert (state_of(reopened), log_of(reopened), seen_by_players(reopened)) == seen
    assert campaign.path.read_bytes() == saved


class Loaded(Rolled):
    def __init__(self, face):
        super().__init__(0)
        self._face = face

    def face(self, sides):
        return min(self._face, sides - 1)


@pytest.mark.sweep(3)
@pytest.mark.parametrize("seed", range(10))
def test_players_see_the_same_whatever_the_secret_dice(tmp_path, seed):
    def seen(name, secret_face):
        campaign, luck = new(tmp_path, name, seed), random.Random(seed + 200)
        for step in range(70):
            command = any_command(luck)
            secret = getattr(command, "secret", False) or getattr(command, "check", "") == "sneak"
            with suppress(TenfootError):
                campaign.undo() if step % 15 == 14 else campaign.run(
                    command, Loaded(secret_face) if secret else Rolled(step)
                )
        return seen_by_players(campaign), [entry.dice for entry in log_of(campaign)]

    (after_ones, ones), (after_highs, highs) = seen("a.tenfoot", 1), seen("b.tenfoot", 19)
    assert after_ones == after_highs
    assert ones != highs


def test_changing_something_ends_the_redo_but_the_referee_still_sees_what_was_undone(campaign):
    campaign.run(notes.Note(text="first", open=True))
    campaign.undo()
    campaign.run(clock.PassTurns())
    with pytest.raises(TenfootError, match="nothing to redo"):
        campaign.redo()
    assert [(entry.lines[0].text, entry.undone) for entry in log_of(campaign)[1:]] == [
        ("Note: first", True),
        ("Dungeon turn 2 begins.", False),
    ]
    assert "first" not in str(seen_by_players(campaign))
