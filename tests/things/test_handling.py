"""Things keep their details, and do what the rules say, wherever they go."""

import pytest

import tenfoot
from tenfoot import TenfootError

BLADE = "sword +1, +2 vs undead"
ITEMS = """
    builds_on = ["bx"]
    item."ring of warding".worn = "ring-warded"
    item.pebble.carried = "ring-warded"
    condition.ring-warded.adds.AC = 1
    item."wand of sparks" = { on = "friend", charges = "1d2", do = "hurt(1)" }
    item."potion of flying" = { about = "They can fly.", lasts = "2 turns" }
    [monster.Shade]
    hit_dice = 9
    hp = 60
    ac_ascending = 10
    attacks = [{ damage = "1" }]
    harmed_only_by = ["magic", "+2"]
"""


def words(play, name):
    return [each["words"] for each in play[name]["things"]]


def damage(play, monster, *faces, who="Hild"):
    before = play.fighter(monster).hp
    play("attack", *faces, who=who, target=monster, anyway=True)
    return before - play.fighter(monster).hp


def fight(play, *monsters):
    play("start-fight", monsters=list(monsters), seed=3)


def test_a_ruby_is_one_ruby_and_coins_weigh_one_each(bx):
    play = bx()
    load = play["Hild"]["worked_out"]["load"]
    play("gear", who="Hild", add=["500 gp ruby", "100 gold"])
    assert (play["Hild"]["counts"], play["Hild"]["worked_out"]["load"]) == ({"ruby": 1, "gp": 100}, load + 101)


def test_the_log_keeps_the_writer_s_words(bx):
    said = bx()("gear", who="Hild", add=["boots", "thieves' tools", "6 torches"])
    assert said == "Hild: gains boots, gains thieves' tools, gains 6 torches."


def test_a_description_after_a_comma_is_no_second_thing(bx):
    play = bx()
    play.set("Hild", gear="a sword, rusty and notched, rope")
    assert play["Hild"]["gear"] == ["a sword, rusty and notched", "rope"]


def test_a_weapon_keeps_its_details_through_drop_give_and_wield(bx):
    play = bx()
    play.set("Hild", weapon=BLADE)
    assert (play["Hild"]["weapon"], play["Hild"]["weapon_bonus"]) == ("sword", 1)
    play("drop", who="Hild", things=["sword"])
    assert (play["Hild"]["weapon"], play["Hild"]["weapon_bonus"]) == ("none", 0)
    play("take-treasure", who=["Hild"])
    play("give", who="Hild", to="Bran", things=["sword"])
    play("wield", who="Bran", thing="sword")
    assert (play["Bran"]["weapon_bonus"], play["Bran"]["worn_things"]) == (1, [BLADE])


def test_the_fields_and_the_worn_thing_agree(bx):
    play = bx()
    play.set("Hild", weapon=BLADE)
    play.set("Hild", weapon_bonus=0, silvered=True)
    assert words(play, "Hild")[0] == "silvered sword, +2 vs undead"
    play.set("Hild", silvered=False)
    assert words(play, "Hild")[0] == "sword, +2 vs undead"
    play.set("Hild", weapon="mace")
    assert (words(play, "Hild")[0], "worn_things" in play["Hild"]) == ("mace", False)


def test_what_a_rule_drops_is_the_same_when_picked_up(bx):
    play = bx(
        house="""builds_on = ["bx"]
        fight.rules = '''
        when   | do
        I miss | drop("weapon")
        '''"""
    )
    play.set("Hild", weapon="sword +2")
    fight(play, "goblin")
    assert "Hild drops sword +2" in play("attack", 1, who="Hild", anyway=True)
    play("wield", who="Hild", thing="sword")
    assert play["Hild"]["weapon_bonus"] == 2


def test_a_bonus_typed_for_a_rolled_character_is_kept(bx):
    play = bx()
    play("add-character", roll=True, fields={"name": "Q", "class": "fighter", "weapon_bonus": 1}, seed=1)
    assert (play["Q"]["weapon"], play["Q"]["weapon_bonus"]) == ("sword", 1)


def test_plate_mail_and_a_magic_shield_protect(bx):
    play = bx()
    play.set("Hild", armour="none", shield=False)
    bare = play["Hild"]["worked_out"]["AC"]
    play("gear", who="Hild", add=["plate mail", "+1 shield"])
    play("use", who="Hild", item="plate mail")
    play("use", who="Hild", item="+1 shield")
    assert (play["Hild"]["armour"], play["Hild"]["worked_out"]["AC"]) == ("plate", bare + 6 + 2)


def test_a_bonus_against_a_kind_counts_only_against_it(bx):
    play = bx()
    play.set("Hild", weapon=BLADE, STR=10)
    fight(play, "zombie hp=30", "ogre hp=30")
    assert (damage(play, "Zombie", 20, 4), damage(play, "Ogre", 20, 4)) == (6, 5)


@pytest.mark.parametrize(("weapon", "dealt"), [("sword +1", 0), ("sword +2", 6), ("sword +1, +3 vs shades", 7)])
def test_a_monster_that_needs_a_greater_bonus(bx, weapon, dealt):
    play = bx(house=ITEMS)
    play.set("Hild", weapon=weapon, STR=10)
    fight(play, "shade")
    assert damage(play, "Shade", 20, 4) == dealt
    play("hurt", who="Shade", amount="3", kind="magic fire")
    assert play.fighter("Shade").hp == 60 - dealt - 3


def test_a_pasted_monster_that_needs_a_greater_bonus(bx, terminal):
    play, paste = bx(), terminal.folder / "gloom.txt"
    paste.write_text("Gloom\nAC 9, HD 9, hp 60, Att 1 × touch (1d4)\nOnly harmed by +2 or better weapons.", "utf-8")
    terminal("monster", "import", paste, "-c", play.campaign.path)
    play.set("Hild", weapon="sword +1")
    fight(play, "gloom")
    assert damage(play, "Gloom", 20, 4) == 0


def test_a_bow_shoots_the_arrows_that_are_chosen(bx):
    play = bx()
    play.set("Hild", weapon="bow", shield=False, gear=["silver arrow", "arrow +1", "arrow"])
    fight(play, "wight hp=30")
    assert damage(play, "Wight", 20, 4) == 0
    play("wield", who="Hild", thing="arrow +1")
    assert damage(play, "Wight", 20, 4) == 5
    assert (damage(play, "Wight", 20, 4), play["Hild"]["gear"]) == (4, [])
    assert "Hild has no arrows left" in play("attack", 2, who="Hild", anyway=True)


def lit_torch(play):
    play("gear", who="Hild", add=["torch"])
    play("use", who="Hild", item="torch")
    return play


@pytest.mark.parametrize("parting", ["give", "drop", "die"])
def test_a_torch_burns_on_wherever_it_is(bx, parting):
    play = lit_torch(bx())
    play("turn", turns=2)
    if parting == "die":
        play("hurt", who="Hild", amount="99")
    else:
        play(parting, who="Hild", things=["torch"], **({"to": "Bran"} if parting == "give" else {}))
    play("turn", turns=3)
    assert (play.count("light"), play.status.watched["light"].left) == (True, "1 turn")
    play("turn")
    assert (play.count("light"), play.count("lying"), play["Hild"]["gear"], play["Bran"]["gear"]) == (False, (), [], [])


def test_a_lantern_that_is_put_out_keeps_its_oil(bx):
    play = bx()
    play("gear", who="Hild", add=["lantern", "2 oil"])
    play("use", who="Hild", item="lantern")
    play("turn", turns=4)
    play("condition", who="Hild", condition="lanternlight", remove=True)
    play("turn")
    assert (play.count("light"), words(play, "Hild")[-2]) == (False, "lantern (20 turns left)")
    play("use", who="Hild", item="lantern")
    assert (play.status.watched["light"].left, play["Hild"]["counts"]["oil"]) == ("20 turns", 1)


def test_the_hazard_die_spends_every_torch_even_on_the_floor(bx):
    play = lit_torch(lit_torch(bx("hazard-die")))
    play("drop", who="Hild", things=["torch"])
    play("turn", 4)
    assert (play.count("light"), play.count("lying"), play["Hild"]["gear"]) == (False, (), [])


def test_a_thing_gives_its_condition_while_it_is_worn_or_carried(bx):
    play = bx(house=ITEMS)
    play("gear", who="Hild", add=["ring of warding"])
    assert play.conditions("Hild") == []
    play("use", who="Hild", item="ring")
    with pytest.raises(TenfootError, match="has a thing that gives"):
        play("condition", who="Hild", condition="ring-warded", remove=True)
    play("day", days=2)
    play("gear", who="Hild", add=["pebble"])
    play("stow", who="Hild", thing="ring")
    assert play.conditions("Hild") == ["ring-warded"]
    play("give", who="Hild", to="Bran", things=["pebble"])
    assert (play.conditions("Hild"), play.conditions("Bran")) == ([], ["ring-warded"])


def test_charges_are_rolled_once_and_counted(bx):
    play = bx(house=ITEMS)
    play("gear", who="Hild", add=["wand of sparks"])
    play("use", 2, who="Hild", item="wand", target="Bran")
    assert words(play, "Hild")[-1] == "wand of sparks (1 charge)"
    play("use", who="Hild", item="wand", target="Bran")
    with pytest.raises(TenfootError, match="no charges left"):
        play("use", who="Hild", item="wand", target="Bran")
    assert play["Bran"]["max_hp"] - play["Bran"]["hp"] == 2


def test_a_scroll_casts_its_spell_and_a_potion_is_timed(bx):
    play = bx(house=ITEMS)
    play("gear", who="Hild", add=["scroll of cure light wounds", "flying potion"])
    play("hurt", who="Hild", amount="6")
    assert "Hild regains 4 hp" in play("use", 3, who="Hild", item="scroll")
    assert "They can fly" in play("use", who="Hild", item="potion of flying")
    assert (play.conditions("Hild"), play["Hild"]["gear"]) == (["potion of flying"], [])


def test_a_party_file_keeps_what_is_worn_and_lit(bx, terminal):
    play = lit_torch(bx())
    play.set("Hild", weapon=BLADE + " (unnamed)", shield="+1 shield")
    play("turn")
    terminal("character", "export", "out.toml", "-c", play.campaign.path)
    again = tenfoot.new_campaign(terminal.folder / "again.tenfoot", "bx", party=terminal.folder / "out.toml")
    before, play.campaign = play["Hild"], again
    assert play["Hild"] == before


def test_a_thing_that_lacks_a_detail_is_asked_for_with_that_detail(bx):
    play = bx()
    play.set("Hild", gear=["2 torches"])
    with pytest.raises(TenfootError, match='called "lit torch"'):
        play("drop", who="Hild", things=["lit torch"])


def test_a_second_torch_tells_of_the_first(bx):
    play = bx()
    play.set("Hild", gear="3 torches")
    assert "still burning" not in play("use", who="Hild", item="torch")
    play("turn", turns=2, seed=1)
    assert "Hild's other torch is still burning, with 4 turns left." in play("use", who="Hild", item="torch")


def test_things_of_one_word_each_need_no_comma(bx):
    play = bx()
    play.set("Hild", gear="dagger, 5 sp")
    play(
        "add-treasure",
        text="wand of cold, potion of healing, potion of fire resistance, ruby (50 gp)",
        named=True,
        seed=1,
    )
    with pytest.raises(TenfootError, match='called "fire wand"'):
        play("take-treasure", things=["fire wand"], who=["Hild"])
    play("take-treasure", things=["wand ruby"], who=["Hild"])
    assert list(play["Hild"]["counts"]) == ["dagger", "sp", "wand of cold", "ruby"]
    with pytest.raises(TenfootError, match='called "silver dagger"'):
        play("drop", who="Hild", things=["silver dagger"])
    with pytest.raises(TenfootError, match="A price is for one thing"):
        play("sell", who="Hild", things=["wand ruby"], price=5)
    play("drop", who="Hild", things=["wand dagger"])
    assert list(play["Hild"]["counts"]) == ["sp", "ruby"]


def test_an_item_that_works_by_being_carried_is_described_when_used_and_is_kept(evening):
    house = 'item.pebble = { carried = "warded", about = "It hums." }\ncondition.warded.adds.AC = 1'
    play = evening(house=house)
    play("gear", who="Edda", add=["pebble"])
    assert "It hums." in play("use", who="Edda", item="pebble")
    assert "pebble" in words(play, "Edda") and play.conditions("Edda") == ["warded"]
