"""Dice that have been entered are never dropped in silence."""

import random

import pytest
from playing import log_of, state_of
from whims import any_command, new

from tenfoot import TenfootError
from tenfoot.campaign.commands.catalogue import Undo
from tenfoot.campaign.commands.characters import SetCharacter
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.fight_turns import Next, StartFight
from tenfoot.campaign.commands.rolls import Roll
from tenfoot.campaign.dispatcher import Dispatcher
from tenfoot.campaign.seat_links import REFEREE
from tenfoot.campaign.seat_requests import AnswerRequest, CommandRequest
from tenfoot.campaign.waiting import waiting


def entered_so_far(campaign):
    with campaign.look() as state:
        return {
            each.id: [answer.value for answer in each.script.settled if answer.how == "entered"]
            for each in waiting(state.db)
        }


@pytest.mark.sweep(2)
@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_done_meanwhile_each_face_waits_or_is_logged(tmp_path, seed):
    campaign, luck = new(tmp_path, "a.tenfoot", seed), random.Random(seed)
    table, used = Dispatcher(campaign), 0
    for _ in range(120):
        before, state = entered_so_far(campaign), state_of(campaign)
        try:
            if before and luck.random() < 0.6:
                answered, face = max(before), luck.randint(1, 2)
                reply = table.answer(REFEREE, AnswerRequest(face=face))
                before[answered].append(face)
                if reply.entry:
                    used += len(before[answered])
                    assert log_of(campaign)[-1].dice == before.pop(answered)
                elif not reply.waiting:
                    assert reply.events, before.pop(answered)
            else:
                table.give(REFEREE, CommandRequest(command=any_command(luck), real=True))
        except TenfootError:
            assert state_of(campaign) == state
        after = entered_so_far(campaign)
        assert {id: after.get(id) for id, faces in before.items() if faces} == {i: f for i, f in before.items() if f}
    assert used > 5


def test_undo_takes_back_the_last_face_and_a_second_press_loses_none(campaign):
    table = Dispatcher(campaign)
    start = StartFight(monsters=["silver slime hp=9"], who=["Finn"])
    table.give(REFEREE, CommandRequest(command=start, dice=[19]))
    table.give(REFEREE, CommandRequest(command=Next(), real=True))
    table.answer(REFEREE, AnswerRequest(face=19))
    table.give(REFEREE, CommandRequest(command=Roll(notation="d6")))
    table.give(REFEREE, CommandRequest(command=Next(), real=True))
    assert list(entered_so_far(campaign).values()) == [[19]]
    assert "Took back the 19" in table.give(REFEREE, CommandRequest(command=Undo())).events[0].text
    assert not any(entry.undone for entry in log_of(campaign))


@pytest.mark.parametrize("then", ["d6 + d6", "0"], ids=["other dice", "no dice"])
def test_a_change_that_an_entered_face_would_not_fit_is_refused(evening, then):
    game = evening(house=f'[check.heave]\nroll = "d8 + d8 if me.STR > 3 else {then}"\nsucceeds = "roll > 8"')
    table = Dispatcher(game.campaign)
    table.give(REFEREE, CommandRequest(command=MakeCheck(check="heave", who=["Edda"]), real=True))
    table.answer(REFEREE, AnswerRequest(face=7))
    with pytest.raises(TenfootError, match="That would throw away the dice so far"):
        table.give(REFEREE, CommandRequest(command=SetCharacter(who="Edda", fields={"STR": 3})))
    table.answer(REFEREE, AnswerRequest(face=2))
    assert (game["Edda"]["STR"], log_of(game.campaign)[-1].dice) == (16, [7, 2])
