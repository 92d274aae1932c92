"""The magic items of `bx`: each does what it should."""

import re

import pytest
from stock import STOCKS, hold

from tenfoot.errors import TenfootError

BX = STOCKS["bx"]
as_found = BX.as_found


def numbers(play, who="Hild"):
    with play.campaign.look() as state:
        profile = state.character(who).profile
        names = ("AC", "STR", "level", "base_attack", "attacks", "load", "movement", "vs_wands", "vs_spells")
        found = {name: profile[name] for name in names}
    play("check", 10, check="save", who=[who], given={"against": "death"})
    return found | {"save": int(re.search(r"(\d+) (?:meets|falls short)", play.reply.events[0].text)[1])}


@pytest.mark.parametrize("kind", ["A", "B", "F", "H", "N", "O", "unguarded 8-9", "map IV", "map VI"])
def test_treasure_has_its_magic_by_name(bx, kind):
    play, known = bx(), {as_found(each).likeness for each in BX.everything}
    for seed in range(60):
        play("check", check="treasure", given={"type": kind}, seed=seed)
        with play.campaign.look() as state:
            if magic := [each for each in state.world.lying if each.worth is None]:
                break
    assert magic and all(each.looks and each.likeness in known for each in magic)


def test_every_scroll_of_a_spell_is_read_and_used_up(bx):
    play = bx()
    scrolls = [each for each in BX.results("magic scrolls") if BX.section_name(each) == "scroll"]
    play("hurt", who="Bran", amount="99")
    play("start-fight", monsters=["orc hp=90", "zombie hp=90", "pit viper hp=90"], seed=3)
    assert len(scrolls) > 90
    for words in scrolls:
        play.set("Hild", gear=[words])
        told = play("use", who="Hild", item=words, seed=1, anyway=True)
        assert f"Hild uses {words}" in told and not play["Hild"]["gear"], told
        play("undo", steps=2)


CHANGES = {
    "chain +2": {"AC": 2},
    "cursed chain -1": {"AC": -1},
    "cursed chain -4": {"AC": -4},
    "shield +3": {"AC": 3},
    "cursed shield -2": {"AC": -2},
    "cursed shield of exposure": {"AC": -5},
    "ring of protection +1": {"AC": 1, "save": 1},
    "ring of protection +3": {"AC": 3, "save": 3},
    "ring of protection +1 (5' radius)": {"AC": 1, "save": 1},
    "ring of weakness": {"STR": -9},
    "displacer cloak": {"AC": 2, "vs_wands": -2, "vs_spells": -2},
    "gauntlets of ogre power": {"STR": 6, "movement": 60},
    "girdle of giant strength": {"base_attack": 7},
    "boots of speed": {"movement": 180},
    "bag of holding": {"load": -94, "movement": 30},
    "potion of gaseous form": {"AC": 6},
    "potion of heroism": {"level": 3, "base_attack": 2, "vs_wands": -2, "vs_spells": -2},
    "potion of invulnerability": {"AC": 2, "save": 2},
    "potion of speed": {"attacks": 1, "movement": 60},
}


@pytest.fixture
def play(bx):
    """With Hild as a plain fighter of level 1, who has AC 15 and moves at 60."""
    play = bx()
    plain = {"STR": 12, "DEX": 10, "level": 1, "hp": 40, "max_hp": 40, "weapon": "sword", "armour": "chain"}
    play.set("Hild", **plain, shield=True, gear=["100 gp"], weapon_bonus=0)
    return play


@pytest.mark.parametrize(("words", "expected"), CHANGES.items())
def test_an_item_changes_its_numbers_and_no_others(play, words, expected):
    before, kind = numbers(play), as_found(words).kind
    if kind:
        play("drop", who="Hild", things=[kind])
        play("leave-treasure")
    hold(play, words if kind else f"{words} (weighs 0)")
    play("use", who="Hild", item=words, seed=1)
    changes = {name: now - before[name] for name, now in numbers(play).items() if now != before[name]}
    assert changes == expected


@pytest.mark.parametrize(
    ("words", "monster", "damage"),
    [
        ("cursed sword -2", "ogre", 2),
        ("sword +1, +2 vs lycanthropes", "werewolf", 6),
        ("sword +1, +2 vs lycanthropes", "wolf", 5),
        ("sword +1, +2 vs spell users", "medium", 6),
        ("sword +1, +3 vs dragons", "red dragon", 7),
        ("sword +1, +3 vs enchanted creatures", "gargoyle", 7),
        ("sword +1, +3 vs regenerating creatures", "troll", 7),
        ("sword +1, +3 vs regenerating creatures", "vampire", 7),
        ("sword +1, +3 vs undead", "vampire", 7),
        ("flaming sword", "pegasus", 6),
        ("flaming sword", "small roc", 6),
        ("flaming sword", "treant", 7),
        ("dagger +2", "kobold", 7),
        ("dagger +2", "hobgoblin", 6),
        ("potion of giant strength", "ogre", 8),
        ("potion of growth", "ogre", 8),
        ("girdle of giant strength", "ogre", 8),
    ],
)
def test_a_blow_of_4_deals(play, words, monster, damage):
    rolled = next(each for each in BX.everything if each.startswith(words))
    hold(play, rolled)
    play("wield" if as_found(rolled).kind else "use", who="Hild", **_meaning(rolled), seed=1)
    play("start-fight", monsters=[f"{monster} hp=50"], seed=3)
    assert f" {50 - damage} of 50 hp left" in play("attack", 20, 4, who="Hild", anyway=True)


def _meaning(words):
    return {"thing" if as_found(words).kind else "item": words}


@pytest.mark.parametrize(
    ("words", "given", "dice", "hp", "condition"),
    [
        *((f"wand of {each}", {}, [3] * 6 + [1], 32, None) for each in ("cold", "fire balls", "lightning bolts")),
        ("wand of cold", {}, [3] * 6 + [20], 41, None),
        ("wand of fear", {}, [1], 50, "afraid"),
        ("wand of paralysation", {}, [1], 50, "paralysed"),
        ("staff of power", {"power": "cold"}, [3] * 8 + [1], 26, None),
        ("staff of power", {"power": "strike"}, [20, 3, 3], 44, None),
        ("staff of wizardry", {"power": "fire ball"}, [3] * 8 + [20], 38, None),
        ("staff of wizardry", {"power": "whirlwind"}, [3, 3], 44, None),
        ("staff of wizardry", {"power": "paralysis"}, [1], 50, "paralysed"),
        ("staff of striking", {}, [20, 3, 3], 44, None),
        ("staff of commanding", {}, [1], 50, "befriended"),
        ("horn of blasting", {}, [3, 3, 1], 44, "deafened"),
        ("drums of panic", {}, [1], 50, "afraid"),
        ("mirror of life trapping", {}, [1], 50, "in the mirror"),
        ("sword of charming +2", {}, [1], 50, "befriended"),
        ("sword of energy drain +1", {}, [20, 4], 33, "drained"),
    ],
)
def test_an_item_acts_on_a_foe_for_a_charge(play, words, given, dice, hp, condition):
    play.set("Hild", **{"class": "elf"})
    hold(play, f"{words} (2 charges)")
    play("start-fight", monsters=["ogre hp=50 large=no"], seed=3)
    play("use", *dice, who="Hild", item=words, given=given, anyway=True)
    with play.campaign.look() as state:
        [ogre] = (each for each in state.world.fight.creatures if each.group)
        assert (ogre.hp, [each.condition.name for each in ogre.conditions]) == (hp, [condition] if condition else [])
    assert f"{words} (1 charge)" in str(play["Hild"])


def test_a_second_potion_of_invulnerability_in_a_week_works_backwards(play):
    hold(play, "3 potions of invulnerability")
    for days, armour in [(1, 17), (8, 13), (1, 17)]:
        play("use", 1, who="Hild", item="potion")
        assert numbers(play)["AC"] == armour
        play("day", days=days, seed=1)


def test_a_staff_heals_each_once_a_day(play):
    play.set("Hild", hp=10, **{"class": "cleric"})
    hold(play, "staff of healing")
    play("use", 3, who="Hild", item="staff")
    with pytest.raises(TenfootError, match="no effect"):
        play("use", who="Hild", item="staff")
    assert play["Hild"]["hp"] == 14


def test_a_staff_is_not_wasted_on_its_unhurt_user(play):
    play.set("Osric", hp=1)
    play.set("Hild", **{"class": "cleric"})
    hold(play, "staff of healing")
    play("use", 3, who="Hild", item="staff")
    assert play["Osric"]["hp"] == 5


@pytest.mark.parametrize(
    ("words", "dice", "kind", "hp"),
    [
        ("ring of regeneration", [], "slashing", 40),
        ("ring of regeneration", [], "fire", 28),
        ("ring of fire resistance", [], "fire", 31),
        ("potion of fire resistance", [1], "magic fire", 31),
        ("potion of heroism", [1, 3, 3, 3], "slashing", 37),
    ],
)
def test_a_turn_after_12_damage(play, words, dice, kind, hp):
    hold(play, words)
    play("use", *dice, who="Hild", item=words)
    play("hurt", who="Hild", amount="12", kind=kind)
    play("turn")
    assert play["Hild"]["hp"] == hp


@pytest.mark.parametrize(
    ("worn", "most"),
    [
        ([], 1600),
        (["gauntlets of ogre power"], 2600),
        (["bag of holding"], 11000),
        (["bag of holding", "gauntlets of ogre power"], 12000),
    ],
)
def test_treasure_is_shared_out_by_what_magic_lets_each_carry(play, worn, most):
    play.set("Hild", gear=worn, weapon="none", armour="none", shield=False)
    for each in worn:
        play("wield", who="Hild", thing=each)
    play("add-treasure", text="20000 gp")
    play("take-treasure", who=["Hild"])
    assert (play["Hild"]["counts"]["gp"], numbers(play)["movement"]) == (most - 10 * len(worn), 30)


@pytest.mark.parametrize(
    ("help_", "coins"), [("bag of holding", 1000), ("gauntlets of ogre power", 1000), ("bag of holding", 5000)]
)
@pytest.mark.parametrize("order", [1, -1])
def test_boots_of_speed_give_240_whatever_lightens_the_load(bx, help_, coins, order):
    play, worn = bx(), ["boots of speed", help_][::order]
    play("gear", who="Hild", add=[*worn, f"{coins} gp"])
    for each in worn:
        play("wield", who="Hild", thing=each)
    assert numbers(play)["movement"] == 240
