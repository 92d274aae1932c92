"""A B/X campaign in format 2, left in mid-fight with one step undone and a die awaited."""

import json
import shutil
from pathlib import Path

import pytest
from playing import creature, log_of, seen_by_players, sheet_of, state_of, status, told

import tenfoot
from tenfoot.campaign.shared_phones import holders

OLD = Path(__file__).parent.parent / "data" / "format-2-mid-fight.tenfoot"


@pytest.fixture
def kept(tmp_path):
    return tenfoot.open_campaign(shutil.copy(OLD, tmp_path))


def test_it_opens_whole_and_keeps_its_secrets(kept):
    old_log = json.loads(OLD.with_suffix(".log.json").read_text("utf-8"))
    assert [[line.text for line in entry.lines] for entry in log_of(kept)] == old_log
    assert [each.hp for each in status(kept).creatures] == [16, 10, 4, 7, 9, 24, 34, 5, 5, 9]
    assert creature(kept, "Hild").conditions == ["torchlight (for 4 turns)"]
    assert (sheet_of(kept, "Ilse")["spent"], sheet_of(kept, "Søren")["retainer"]) == (["magic missile"], True)
    with kept.look() as state:
        assert state.world.marching_order[0] == ["Hild", "Tor"]
        assert len(holders(state)) == 1
    assert "a sob" not in str(seen_by_players(kept))


def test_the_awaited_die_finishes_the_attack_and_play_goes_on(kept):
    assert "Grave Crawler takes 4" in told(kept.answer(2))
    assert "cursed" in told(tenfoot.give(kept, "check", check="omen", who=["Bran"], dice=[1])).lower()
    drawn = [told(tenfoot.give(kept, "roll-table", table="Whispers", draw=True, seed=seed)) for seed in (1, 2)]
    assert sorted(text.split(" [")[0] for text in drawn) == ["Whispers: a bell", "Whispers: nothing"]


def test_it_redoes_and_undoes_to_its_first_entry(kept):
    kept.cancel()
    kept.redo()
    assert sheet_of(kept, "Tor")["hp"] == 19
    played, steps = state_of(kept), len(log_of(kept)) - 1
    kept.undo(steps)
    assert (status(kept), sheet_of(kept, "Tor")["hp"]) == (None, 24)
    kept.redo(steps)
    assert state_of(kept) == played


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("drop", {"things": ["lit torch"]}),
        ("give", {"things": ["lit torch"], "to": "Tor"}),
        ("douse", {"thing": "torch"}),
    ],
)
def test_its_torch_is_only_a_condition_and_a_refusal_says_what_to_do(kept, do, fields):
    kept.cancel()
    with pytest.raises(
        tenfoot.TenfootError, match=r"keep only its torchlight.* Remove the condition torchlight from Hild"
    ):
        tenfoot.give(kept, do, who="Hild", **fields)
