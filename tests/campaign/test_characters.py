"""Sheets, party files, and changing the rules under them."""

from pathlib import Path

import pytest
from conftest import PARTY
from playing import log_of, play, sheet_of, state_of, told

import tenfoot
from tenfoot import TenfootError
from tenfoot.campaign.commands.characters import AddCharacter, ChangeGear, ImportParty, LevelUp, Retire, SetCharacter
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.rulebooks import Adopt, BookText, ChangeSettings, DropBook
from tenfoot.campaign.commands.wounds import Heal, Hurt
from tenfoot.rulebook.characters.party_files import Member, write_party
from tenfoot.rulebook.source.books import open_book

SKILLS = "sneak, climbing, hear noise"


def test_a_character_is_rolled_3d6_in_order(campaign):
    faces = [4, *(face for face in range(1, 7) for _ in range(3))]
    sheet = play(campaign, AddCharacter(fields={"name": "Ann", "skills": SKILLS}, roll=True), *faces).facts
    assert [sheet[name] for name in ("hp", "STR", "DEX", "CON", "INT", "WIS", "CHA")] == [4, 3, 6, 9, 12, 15, 18]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "Ann"}, "needs skills"),
        ({"name": "Ann", "skills": "sneak, climbing"}, "exactly 3"),
        ({"name": "Ann", "skills": "sneak, Sneak, climbing"}, "exactly 3"),
        ({"name": "Ann", "skills": "sneak, climbing, pickpoket"}, "Did you mean Pickpocket"),
        ({"name": "Ann", "skills": SKILLS, "level": 0}, "level must be"),
        ({"name": "Ann", "skills": SKILLS, "level": True}, "level must be"),
        ({"name": "Ann", "skills": SKILLS, "wepon": "axe"}, "Did you mean weapon"),
        ({"name": "edda", "skills": SKILLS}, "already a character"),
        ({"name": "A\x1b[2Jnn", "skills": SKILLS}, "plain text"),
        ({"name": " ", "skills": SKILLS}, "cannot be empty"),
        ({"skills": SKILLS}, "needs a name"),
    ],
)
def test_the_rulebook_decides_what_is_valid(campaign, fields, cause):
    before = state_of(campaign)
    with pytest.raises(TenfootError, match=cause):
        campaign.run(AddCharacter(fields=fields))
    assert state_of(campaign) == before


def test_a_score_that_was_never_given_is_not_guessed(campaign):
    campaign.run(AddCharacter(fields={"name": "Ann", "skills": SKILLS}))
    with pytest.raises(TenfootError, match=r"Ann has no DEX"):
        campaign.run(MakeCheck(check="initiative", who=["Ann"]))


def test_hit_points_stay_between_nothing_and_the_most(campaign):
    def hp():
        return sheet_of(campaign, "Finn")["hp"], sheet_of(campaign, "Finn")["max_hp"]

    play(campaign, Hurt(who="Finn", amount="2d6"), 2, 3)
    assert hp() == (7, 12)
    play(campaign, LevelUp(who="Finn", hp="1d8"), 4)
    assert hp() == (11, 16)
    play(campaign, Heal(who="Finn", amount="99"))
    assert hp() == (16, 16)
    play(campaign, Hurt(who="Finn", amount="99"))
    assert hp() == (0, 16)


def test_a_magic_bonus_does_not_pass_to_another_weapon(campaign):
    assert "weapon bonus 1 → 0" in told(play(campaign, SetCharacter(who="Edda", fields={"weapon": "axe"})))


def test_gear(campaign):
    play(campaign, ChangeGear(who="Edda", add=["ten-foot pole"], drop=["ROPE"]))
    assert sheet_of(campaign, "Edda")["gear"] == ["lockpicks", "ten-foot pole"]


def test_the_retired_keep_their_sheet_and_do_not_roll(campaign):
    play(campaign, Retire(who="Finn"))
    assert len(play(campaign, MakeCheck(check="initiative", party=True), 5, 5).facts["results"]) == 2
    assert sheet_of(campaign, "Finn")["DEX"] == 15
    with pytest.raises(TenfootError, match="Finn is retired"):
        play(campaign, MakeCheck(check="sneak", who=["Finn"]), 5)


def test_a_party_survives_export_and_import_under_other_rules(campaign, tmp_path):
    play(campaign, Hurt(who="Edda", amount="3"))
    names = ["Edda", "Finn", "Søren"]
    exported = tmp_path / "party.toml"
    exported.write_text(write_party(Member(sheet_of(campaign, name)) for name in names), "utf-8")
    other = tenfoot.new_campaign(tmp_path / "other.tenfoot", "d6", party=exported)
    assert [sheet_of(other, name) for name in names] == [sheet_of(campaign, name) for name in names]


def test_an_import_replaces_nobody_unasked(campaign):
    text = PARTY.read_text("utf-8").replace("level = 4", "level = 9")
    with pytest.raises(TenfootError, match="already a character"):
        campaign.run(ImportParty(text=text))
    campaign.run(ImportParty(text=text, replace=True))
    assert sheet_of(campaign, "Edda")["level"] == 9


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_party_as_people_save_it(campaign, tmp_path, encoding):
    text = (
        PARTY.read_text("utf-8")
        .replace("[[character]]", "[[Character]]")
        .replace('armour = "chain"', 'Armor = "Chain"')
    )
    text = text.replace("level = 4", 'Level = "4"').replace("shield = true", 'shield = "Yes"')
    (tmp_path / "p.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    other = tenfoot.new_campaign(tmp_path / "other.tenfoot", "dungeoneering", party=tmp_path / "p.toml")
    assert all(sheet_of(other, name) == sheet_of(campaign, name) for name in ("Edda", "Søren"))


def test_a_changed_setting_leaves_the_past_alone(campaign):
    play(campaign, MakeCheck(check="task", who=["Edda"]), 4)
    past = log_of(campaign)
    play(campaign, ChangeSettings(settings={"Power": "1"}))
    assert play(campaign, MakeCheck(check="task", who=["Edda"]), 4).facts["grade"] == "success"
    assert log_of(campaign)[:2] == past
    assert past[1].lines[0].check["grade"] == "failure"


def test_a_book_is_held_until_an_edit_is_adopted(campaign, book):
    def listen():
        return play(campaign, MakeCheck(check="listen"), 3).facts["grade"]

    path = book('[check.listen]\nroll = "d6"\nsucceeds = "roll <= 2"')
    campaign.run(Adopt(books=[BookText.of(open_book(path))]))
    book('[check.listen]\nroll = "d6"\nsucceeds = "roll <= 3"')
    assert listen() == "failure"
    campaign.run(Adopt(books=[BookText.of(open_book(path))]))
    Path(path).unlink()
    assert listen() == "success"
    campaign.undo(2)
    assert listen() == "failure"
    campaign.run(DropBook(name="house"))
    with pytest.raises(TenfootError, match="no check called"):
        listen()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[check.listen]\nroll = "d6"\nsucceeds = "rol <= 2"', "Did you mean roll"),
        ("[sheet.ask]\nlevel = { default = 1, max = 3 }", "Edda: level must be"),
    ],
)
def test_a_book_with_faults_or_that_a_sheet_breaks_is_not_adopted(campaign, text, cause):
    before = state_of(campaign)
    with pytest.raises(TenfootError, match=cause):
        campaign.run(Adopt(books=[BookText(name="house", text=text)]))
    assert state_of(campaign) == before


def test_skills_wait_on_the_sheet_for_their_book(tmp_path):
    campaign = tenfoot.new_campaign(tmp_path / "a.tenfoot", "d6", party=PARTY)
    campaign.run(AddCharacter(fields={"name": "Ann"}))
    assert campaign.run(Adopt(books=[BookText(name="dungeoneering")])).notices == ["Ann's sheet now needs skills."]
    assert play(campaign, MakeCheck(check="sneak", who=["Finn"]), 17).facts["grade"] == "success"
