"""A B/X campaign in format 3, left in an adventure's second room, in mid-fight, with a choice awaited."""

import json
import shutil
from pathlib import Path

import pytest
from playing import creature, log_of, seen_by_players, sheet_of, state_of, status, told

import tenfoot
from tenfoot.campaign import remote_invitations
from tenfoot.campaign.seat_links import Seat
from tenfoot.things.stacks import words_of

OLD = Path(__file__).parent.parent / "data" / "format-3-mid-fight.tenfoot"


@pytest.fixture
def kept(tmp_path):
    return tenfoot.open_campaign(shutil.copy(OLD, tmp_path))


def lying(campaign):
    with campaign.look() as state:
        return [each.in_full for each in state.world.lying]


def test_it_opens_whole_and_keeps_its_secrets(kept):
    old_log = json.loads(OLD.with_suffix(".log.json").read_text("utf-8"))
    assert [[line.text for line in entry.lines] for entry in log_of(kept)] == old_log
    assert [each.hp for each in status(kept).creatures] == [3, 6, 4, 5, 4]
    assert "torchlight (for 5 turns)" in creature(kept, "Mab").conditions
    assert "wand of cold (3 charges, unnamed)" in sheet_of(kept, "Mab")["gear"]
    assert lying(kept) == ["opal (90 gp)", "2 rations"]
    with kept.look() as state:
        [mule] = state.world.animals.values()
        assert list(words_of(state.world.piles[mule.pack])) == ["rope"]
        invited = remote_invitations.invitations(state)
        assert {seat: each.signing_key for seat, each in invited.items()} == {
            Seat(state.character("Mab").id): "private"
        }
        assert remote_invitations.chosen_servers(state) == {"relays": ["wss://relay.example"]}
    for secret in ("cursed", "of cold", "miller", "marked", "opal"):
        assert secret not in str(seen_by_players(kept))


def test_the_awaited_choice_finishes_the_blow_and_the_adventure_goes_on(kept):
    assert "Hild chooses to give up the shield" in told(kept.answer(True))
    for imp in ("Flour Imp 2", "Flour Imp"):
        tenfoot.give(kept, "hurt", who=imp, amount="9")
    assert "Tam is curse-bound" in told(tenfoot.give(kept, "end-fight", seed=1))
    assert "Hild is tipsy" in told(tenfoot.give(kept, "check", check="swig", who=["Hild"], dice=[1]))
    assert "opal" in told(tenfoot.give(kept, "take-treasure"))
    with pytest.raises(tenfoot.TenfootError, match="secret"):
        tenfoot.give(kept, "go", room="3")
    tenfoot.give(kept, "go", room="1", seed=1)
    assert lying(kept) == ["40 sp"]
    assert "110 XP and 90 gold" in told(tenfoot.give(kept, "award"))


def test_it_undoes_to_its_first_entry_and_redoes(kept):
    kept.cancel()
    played, steps = state_of(kept), len(log_of(kept)) - 1
    kept.undo(steps)
    with kept.look() as state:
        assert (state.characters, state.world.piles, state.world.fight) == ([], {}, None)
    kept.redo(steps)
    assert state_of(kept) == played
