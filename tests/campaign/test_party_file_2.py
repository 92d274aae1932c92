"""A party file in format 2, exported from a B/X campaign in mid-fight."""

import tomllib
from pathlib import Path

import pytest
from playing import Evening, seen_by_players, state_of

from tenfoot.campaign.party_members import members
from tenfoot.rulebook.characters.party_files import write_party

OLD = Path(__file__).parent.parent / "data" / "party-format-2.toml"
RULES = "bx,splintered-shields"


@pytest.fixture
def play(tmp_path):
    return Evening(tmp_path / "game.tenfoot", RULES, party=OLD, settings={"wandering": 0})


def test_it_opens_whole_and_keeps_its_secrets(play):
    with play.campaign.look() as state:
        again = tomllib.loads(write_party(members(state)))["character"]
    for old, new in zip(tomllib.loads(OLD.read_text("utf-8"))["character"], again, strict=True):
        assert {name: new.get(name) for name in old} == old
    for secret in ("cursed", "of cold", "marked"):
        assert secret not in str(seen_by_players(play.campaign))


def test_its_conditions_and_lights_run_on_and_undo_brings_them_back(play):
    before = state_of(play.campaign)
    play("turn", turns=5, rest=True, seed=1)
    assert "tipsy" not in play.conditions("Tam") and "marked" in play.conditions("Tam")
    assert "torchlight" not in play.conditions("Mab")
    play.campaign.undo()
    assert state_of(play.campaign) == before


def test_a_rolled_time_is_still_secret_after_an_export_and_a_fixed_one_still_known(bx, tmp_path):
    play, file = bx(), tmp_path / "party.toml"
    play("condition", who="Hild", condition="torchlight", lasts="2d6 turns", seed=1)
    play("gear", who="Ilse", add=["scroll of detect magic"])
    play.set("Ilse", **{"class": "magic-user"})
    play("use", who="Ilse", item="scroll", seed=1)
    with play.campaign.look() as state:
        file.write_text(write_party(members(state)), "utf-8")
    seen = seen_by_players(Evening(tmp_path / "next.tenfoot", "bx", party=file).campaign)["sheets"]
    before = seen_by_players(play.campaign)["sheets"]
    assert [each["conditions"] for each in seen] == [each["conditions"] for each in before]
    assert "only the referee knows" in str(seen) and "for 2 turns" in str(seen)
