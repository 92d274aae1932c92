"""What is saved on a sheet and does nothing is pointed out, once."""

import pytest

import tenfoot

NO_THIEF = "Dungeoneering does away with the class thief. It stays on Tam's sheet"
NO_SKILLS = "These rules have no skills. That is kept on Tam's sheet"
SKILLS = ["Sneak", "Climbing", "Hear Noise"]


def notices(campaign, do, **fields):
    return " ".join(tenfoot.give(campaign, do, **fields).notices)


@pytest.mark.parametrize(
    ("rules", "fields", "said"),
    [("dungeoneering", {"class": "thief", "skills": SKILLS}, NO_THIEF), ("classic", {"skills": SKILLS}, NO_SKILLS)],
)
def test_it_is_pointed_out_as_it_is_typed(tmp_path, rules, fields, said):
    campaign = tenfoot.new_campaign(tmp_path / "game.tenfoot", rules)
    needed = {"skills": SKILLS} if rules == "dungeoneering" else {}
    assert said in notices(campaign, "add-character", fields={"name": "Tam", **fields})
    assert not notices(campaign, "set-character", who="Tam", fields={"level": 2})
    assert not notices(campaign, "add-character", fields={"name": "Edda", **needed})
    assert said.replace("Tam", "Edda") in notices(campaign, "set-character", who="Edda", fields=fields)


def test_it_is_pointed_out_as_the_rules_change(tmp_path):
    campaign = tenfoot.new_campaign(tmp_path / "game.tenfoot", "classic")
    tenfoot.give(campaign, "add-character", fields={"name": "Tam", "class": "thief", "skills": SKILLS})
    assert NO_THIEF in notices(campaign, "adopt", books=[{"name": "dungeoneering"}])
    assert NO_SKILLS in notices(campaign, "drop-book", name="dungeoneering")


def test_it_is_pointed_out_in_a_new_campaign_s_party(terminal, tmp_path):
    (party := tmp_path / "party.toml").write_text(f'[[character]]\nname = "Tam"\nclass = "thief"\nskills = {SKILLS}')
    made = terminal.json("new", tmp_path / "game.tenfoot", "--rules", "dungeoneering", "--party", party)
    assert [each.startswith(NO_THIEF) for each in made["notices"]] == [True]


def test_a_forecast_says_that_it_leaves_out_a_way_of_rolling_characters():
    assumed = tenfoot.forecast_fight("mint jelly", rules="sturdy-start", fights=1, seed=1).assumptions
    assert "Sturdy start changes how characters are rolled. That is not played here." in assumed
