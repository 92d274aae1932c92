"""A B/X campaign in format 2, left in mid-fight with one step undone and a die awaited."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from playing import creature, log_of, seen_by_players, sheet_of, state_of, status, told

import tenfoot
from tenfoot.campaign.shared_phones import holders
from tenfoot.campaign.views.kit import kit_of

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


def test_its_status_says_which_die_is_awaited_but_not_to_a_player(terminal, tmp_path):
    campaign = ("-c", str(shutil.copy(OLD, tmp_path)))
    assert terminal.json("status", *campaign)["waiting"] == ["d8 for Hild's damage"]
    for command in (["status"], ["fight", "status"]):
        assert "Waiting: roll a d8 for Hild's damage" in " ".join(terminal(*command, *campaign).split())
        assert "Waiting" not in terminal(*command, *campaign, "--as", "Ilse")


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


@pytest.fixture
def after_the_fight(kept):
    kept.cancel()
    tenfoot.give(kept, "end-fight", seed=1)
    tenfoot.give(kept, "set-rules", settings={"wandering": 0})
    return kept


def lights(campaign):
    with campaign.look() as state:
        held = (held for each in state.party for held in each.conditions if "light" in held.condition.name)
        return {each.bearer.name: each.left // 60 for each in held}


@pytest.mark.parametrize("adopts", [False, True])
def test_its_torch_is_handed_over_put_down_and_put_out(after_the_fight, adopts):
    give = partial(tenfoot.give, kept := after_the_fight)
    if adopts:
        give("gear", who="Tor", add=["500 gp ruby"])
        notices = give("adopt", books=[{"name": "bx"}]).notices
        assert any(each.startswith("Tor carries 500 gp ruby, which the next award") for each in notices)
    before = state_of(kept)
    with kept.look() as state:
        [row] = [each for each in kit_of(state.world, state.character("Hild")) if each.stack.title == "lit torch"]
    give("give", **row.which, to="Tor")
    assert lights(kept) == {"Tor": 3}
    give("drop", who="Tor", things=["lit torch"])
    give("turn")
    assert lights(kept) == {}
    give("take-treasure", who=["Hild"], things=["lit torch"])
    assert lights(kept) == {"Hild": 2}
    give("douse", thing="torch")
    assert lights(kept) == {}
    give("use", who="Hild", item="torch")
    assert lights(kept) == {"Hild": 2}
    give("use", who="Hild", item="torch")
    assert lights(kept) == {"Hild": 6}
    kept.undo(7)
    assert state_of(kept) == before


def test_a_lantern_that_is_lit_by_its_rules_takes_its_light_along(after_the_fight):
    give = partial(tenfoot.give, kept := after_the_fight)
    give("douse", thing="torch")
    give("gear", who="Ilse", add=["lantern", "oil"])
    give("use", who="Ilse", item="lantern")
    give("give", who="Ilse", things=["lantern"], to="Tor")
    assert lights(kept) == {"Tor": 24}
