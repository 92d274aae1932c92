"""A party file keeps all that a character has."""

import json
import random
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from campaigns import fresh_campaign
from playing import seen_by_players, state_of

import tenfoot
from tenfoot import TenfootError
from tenfoot.campaign.party_members import export_notices, members
from tenfoot.campaign.views.things import treasure_view
from tenfoot.engine import serialising
from tenfoot.rulebook.characters.party_files import write_party

SEVEN = Path(__file__).parent.parent / "data" / "seven.toml"
HOUSE = """
builds_on = "bx"
[condition.bleeding]
lasts = "1 day"
keeps = { wounds = "d100", deep = "yes", where = '"arm"' }
[condition.carried]
ends_with_source = true
[monster.hawk]
hit_dice = 1
bond.loyalty = "2d6"
"""


@pytest.fixture
def new(tmp_path, shared_book):
    def new(name, party=None):
        return fresh_campaign(tmp_path / f"{name}.tenfoot", f"{shared_book(HOUSE)},splintered-shields", party=party)

    return new


@pytest.fixture
def game(new):
    return new("game", SEVEN)


def exported(campaign):
    with campaign.look() as state:
        return write_party(members(state))


def everything(campaign):
    """All that the campaign stores of its characters, with names in place of ids."""
    with campaign.look() as state:
        names = {each.id: each.name for each in state.characters}
        saved = serialising.save(state.world)["character"]
        for record in saved.values():
            record["sheet"] = state.rules.sheets.filled(state.rules.sheets.revalidated(record["sheet"]))
            record["conditions"] = {
                each["name"]: each | {"source": names.get(each["source"]), "secret": bool(each["secret"])}
                for each in record["conditions"]
            }
        companions = [each | {"master": names[each["master"]]} for each in state.records.all("companion").values()]
        return list(saved.values()), companions


def misadventures(campaign, seed):
    luck = random.Random(seed)
    names = [record["sheet"]["name"] for record in everything(campaign)[0]]
    for step in range(16):
        who, other = luck.sample(names, 2)
        condition = luck.choice(["stone", "dying of poison", "bleeding", "carried", "blessed", "smelly"])
        lasts = luck.choice([None, "61 rounds", "2 days", "good"])
        given = {"who": who, "condition": condition, "lasts": lasts, "source": other, "secret": step % 2}
        order = luck.choice(["always", "never", "ask"])
        do, fields = luck.choice([
            *[("condition", given)] * 5,
            ("set-character", {"who": who, "fields": {"out": luck.choice(["dead", "lost", "no"])}}),
            ("standing-order", {"who": who, "choice": "shield", "order": order}),
            ("retire", {"who": who}),
            ("bond", {"monster": "hawk", "master": who, "name": f"Hawk {step % 3}"}),
            ("turn", {}),
        ])  # fmt: skip
        with suppress(TenfootError):
            tenfoot.give(campaign, do, seed=step, **fields)


@pytest.mark.sweep(2)
@pytest.mark.parametrize("seed", range(4))
def test_everyone_comes_back_as_they_were_by_each_way_in(game, new, tmp_path, seed):
    misadventures(game, seed)
    was, text = everything(game), exported(game)
    assert "in_play" in text
    (tmp_path / "party.toml").write_text(text, "utf-8")
    assert everything(new("begun", tmp_path / "party.toml")) == was
    tenfoot.give(joined := new("joined"), "import-party", text=text)
    assert everything(joined) == was
    misadventures(game, seed + 100)
    since = state_of(game)
    tenfoot.give(game, "import-party", text=text, replace=True)
    assert everything(game) == was
    game.undo()
    assert state_of(game) == since


def test_the_file_reads_plainly_and_the_poison_still_kills_on_time(game, new):
    tenfoot.give(game, "condition", who="Hild", condition="dying of poison", lasts="125 rounds")
    text = exported(game)
    [hild] = (each for each in tomllib.loads(text)["character"] if each["name"] == "Hild")
    assert hild["in_play"] == {"condition": [{"name": "dying of poison", "left": "2 turns, 5 rounds"}]}
    tenfoot.give(other := new("other"), "import-party", text=text)
    outs = []
    for _ in range(3):
        tenfoot.give(other, "turn", seed=1)
        with other.look() as state:
            outs.append(state.character("Hild").out)
    assert outs == [None, None, "dead"]


def test_a_file_of_sheets_alone_leaves_conditions_be(game):
    tenfoot.give(game, "condition", who="Hild", condition="stone")
    tenfoot.give(game, "import-party", text=SEVEN.read_text("utf-8"), replace=True)
    with game.look() as state:
        assert state.character("Hild").out == "stone"


def test_a_secret_condition_stays_secret_when_imported(game, new):
    plain = exported(game)
    tenfoot.give(game, "condition", who="Hild", condition="dying of poison", lasts="3 turns", secret=True)
    with game.look() as state:
        assert "holds secrets" in export_notices(state)[0]
    one, other = new("one"), new("other")
    for campaign, text in ((one, plain), (other, exported(game))):
        tenfoot.give(campaign, "import-party", text=text)
        tenfoot.give(campaign, "import-party", text=text, replace=True)
    assert seen_by_players(one) == seen_by_players(other)


def test_in_a_fight_a_grip_is_left_out_and_a_replacement_takes_effect(game):
    tenfoot.give(game, "start-fight", monsters=["goblin"], seed=1)
    tenfoot.give(game, "condition", who="Hild", condition="carried", source="goblin")
    text = exported(game)
    with game.look() as state:
        assert "Hild is carried only while" in export_notices(state)[0]
    tenfoot.give(game, "condition", who="Hild", condition="stone")
    tenfoot.give(game, "import-party", text=text, replace=True)
    with game.look() as state:
        hild = state.character("Hild")
        assert hild in state.world.fight.party_standing
        assert not {"carried", "stone"} & set(hild["conditions"])


def test_a_forecast_leaves_out_the_retired_and_the_petrified(game, tmp_path, terminal):
    with game.look() as state:
        first, second, *others = (each.name for each in state.party)
    tenfoot.give(game, "retire", who=first)
    tenfoot.give(game, "condition", who=second, condition="stone")
    terminal("character", "export", "party.toml", "-c", game.path)
    words = ("forecast", "3 goblins", "--fights", 20, "--seed", 1, "--json", "-c", game.path)
    from_file, from_campaign = (json.loads(terminal(*words, *more)) for more in (["--party", "party.toml"], []))
    assert list(from_file["deaths"]) == others
    assert from_file["hp_lost"] == from_campaign["hp_lost"]


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("retierd = true", "Did you mean retired"),
        ('condition = [{ name = "stone" }]', "Say how long stone lasts"),
        ('condition = [{ name = "stone", left = "a bit" }]', "The time left is like"),
        ('condition = [{ name = "carried", left = "1 turn", from = "Nobody" }]', "Nobody"),
        ('condition = [{ name = "bleeding", left = "1 turn", counts.wounds = "many" }]', "wounds"),
        ('condition = [{ name = "x", left = "1 turn" }, { name = "X", left = "2 turns" }]', "written twice"),
        ('condition = "stone"', "should be a section"),
        ('standing_orders.x = "sometimes"', "always"),
        ('companion = [{ monster = "hawk" }, { monster = "hawk" }]', "already a companion"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(game, written, complaint):
    before = state_of(game)
    with pytest.raises(TenfootError, match=complaint):
        tenfoot.give(game, "import-party", text=f'[[character]]\nname = "Ann"\n[character.in_play]\n{written}')
    assert state_of(game) == before


def test_a_later_format_is_refused(game):
    with pytest.raises(TenfootError, match="is in format 3"):
        tenfoot.give(game, "import-party", text='format = 3\n[[character]]\nname = "Ann"')


def test_an_export_tells_of_unnamed_things_and_of_the_animals_that_it_leaves(bx):
    play = bx()
    play.set("Hild", gear=["potion of poison (unnamed)", "wand of cold (5 charges)"])
    play("add-animal", kind="mule")
    play("load-animal", animal="Mule", who="Hild", things=["wand"])
    with play.campaign.look() as state:
        left_out, secret = export_notices(state)
        assert [each.name for each in treasure_view(state).carried["Mule"]] == ["wand of cold"]
    assert left_out == "Mule is left out, and so is its load: wand of cold (5 charges)."
    assert "holds secrets" in secret
