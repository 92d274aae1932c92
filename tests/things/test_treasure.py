"""Treasure lies, is carried and comes home, and money is the same wherever it is kept."""

import random
import shutil
from collections import Counter
from pathlib import Path

import pytest
from playing import Evening, state_of

import tenfoot
from tenfoot import TenfootError
from tenfoot.engine.things.places import everywhere

DATA = Path(__file__).parent.parent / "data"


def test_what_is_left_behind_is_not_taken_with_the_next(bx):
    play = bx()
    play("check", 1, 1, check="treasure", given={"type": "S"})
    assert "Left behind: 2 gp." in play("day", days=7)
    play("check", 2, 2, check="treasure", given={"type": "S"})
    play("check", check="take-treasure")
    assert (play.count("found"), play.count("loot")) == (0, 4)


@pytest.mark.parametrize("seed", range(3))
def test_a_rolled_hoard_lies_itemised_at_its_worth(bx, seed):
    play = bx()
    said = play("check", check="treasure", given={"type": "H"}, seed=seed)
    assert f"Worth {play.count('found')} gp" in said
    assert len(play.count("lying")) > 1


def test_taking_keeps_the_party_as_fast_as_it_can_be(bx):
    play = bx()
    for name in ("Hild", "Bran"):
        play.set(name, armour="none", shield=False, weapon="none", gear=["300 cp"] if name == "Hild" else [])
    play("add-treasure", text="500 gp")
    assert "slowed" not in play("take-treasure", who=["Hild", "Bran"])
    assert [play[name]["counts"]["gp"] for name in ("Hild", "Bran")] == [100, 400]
    play("add-treasure", text="9,000 cp, 100 pp")
    said = play("take-treasure", who=["Hild"])
    assert "Hild is slowed: movement 120 → 30." in said
    assert (play["Hild"]["counts"]["pp"], play.count("lying")) == (100, ("7,900 cp",))
    assert "movement 30 → 0" in play("take-treasure", who=["Hild"], anyway=True)


def test_one_who_is_handed_a_heavy_load_is_told_of_being_slowed(bx):
    play = bx()
    for name in ("Hild", "Bran"):
        play.set(name, armour="none", shield=False, weapon="none", gear=["500 cp"] if name == "Hild" else [])
    assert "slowed" not in play("give", who="Hild", to="Bran", things=["400 cp"])
    assert "Bran is slowed: movement 120 → 90." in play("give", who="Hild", to="Bran", things=["100 cp"])


def test_an_award_brings_home_coins_and_valuables_but_no_magic(bx):
    play = bx()
    play("gear", who="Hild", add=["700 gp", "5 sp", "ruby (700 gp)", "sword +1 (2,000 gp)"])
    play("gear", who="Bran", add=["50 gp"])
    play("hurt", who="Bran", amount="99")
    assert "The party shares 1400 XP and 1400 gold." in play("award")
    assert sorted(play["Hild"]["gear"]) == ["5 sp", "sword +1 (2,000 gp)"]
    assert "This is still on Bran, so it does not count: 50 gp." in play.reply.notices


def test_the_party_s_counts_can_still_be_set(bx):
    play = bx()
    play("gear", who="Hild", add=["20 pp"])
    play("set-party", counts={"loot+": 50})
    assert play.count("loot") == 150
    play("set-party", counts={"loot": 93})
    assert (play.count("loot"), play["Hild"]["counts"]) == (93, {"pp": 18, "gp": 3})


def test_carried_coins_are_spent_first_with_change(bx):
    play = bx()
    play.set("Hild", gold=10, gear=["2 pp"])
    play("buy", who="Hild", things=["rope"])
    assert (play["Hild"]["gold"], play["Hild"]["counts"]) == (10, {"pp": 1, "rope": 1, "gp": 4})
    play.set("Bran", gold=0)
    play("give", who="Hild", to="Bran", things=["12 gold"])
    assert (play["Hild"]["gold"], play["Bran"]["gold"], play.count("loot")) == (7, 3, 9)
    with pytest.raises(TenfootError, match="Hild has only 7 gold"):
        play("give", who="Hild", to="Bran", things=["8 gold"])


def test_a_giver_with_only_larger_coins_keeps_the_change(bx):
    play = bx()
    play.set("Hild", gold=0, gear=["2 pp"])
    play.set("Bran", gold=0, gear=[])
    play("give", who="Hild", to="Bran", things=["3 gp"])
    assert (play["Hild"]["counts"], play["Bran"]["counts"]) == ({"pp": 1, "gp": 2}, {"gp": 3})
    assert (play["Hild"]["gold"], play["Bran"]["gold"]) == (0, 0)


def test_selling(bx):
    play = bx()
    play.set("Hild", gold=0, weapon="sword", weapon_bonus=0, gear=["ruby (90 gp)", "axe +1"])
    play("sell", who="Hild", things=["ruby", "sword"])
    assert (play["Hild"]["gold"], play.count("loot"), play["Hild"]["weapon"]) == (5, 90, "none")
    with pytest.raises(TenfootError, match="no price"):
        play("sell", who="Hild", things=["axe"])
    play("sell", who="Hild", things=["axe"], price="1,000")
    assert play["Hild"]["gold"] == 1005


def test_one_command_shops_for_the_party_or_for_nobody(bx, terminal):
    play = bx()
    for name in ("Hild", "Bran"):
        play.set(name, gold=12)
    terminal("buy", "rope", "Hild: lantern, 6 torches", "--who", "Hild,Bran", "-c", play.campaign.path)
    assert [play[name]["counts"] for name in ("Hild", "Bran")] == [{"rope": 1, "lantern": 1, "torch": 6}, {"rope": 1}]
    with pytest.raises(TenfootError, match="Hild has 0 gold"):
        play("shop", baskets={"Bran": ["rope"], "Hild": ["rope"]})
    assert play["Bran"]["gold"] == 11


def ledger(play):
    """All the money there is, with valuables at their worth, and how many there are of every other thing."""
    with play.campaign.look() as state:
        world, found = state.world, Counter()
        for thing in (each for place in everywhere(world) for each in place.things(world)):
            found.update({"money": thing.value} if thing.value else {thing.identity: thing.count})
        found["money"] += sum(each.usual["gold"] for each in world.characters) + world["kitty"]
        return found


@pytest.mark.sweep(2)
@pytest.mark.parametrize(("seed", "at_the_limits"), [(0, False), (1, False), (2, True), (3, True)])
def test_no_thing_or_coin_is_made_or_lost(bx, seed, at_the_limits):
    luck, play, names = random.Random(seed), bx(), ["Hild", "Bran", "Ilse"]
    play.set(
        "Hild", weapon="sword +1, +2 vs undead", gold=40, gear=["7 pp", "33 sp", "6 torches", "2 gems (50 gp each)"]
    )
    play.set("Bran", shield="+1 shield", gold=9, gear=["120 cp", "3 ep", "2 potions of flying (unnamed)", "20 arrows"])
    play("add-treasure", text="2,000 gp, crown (800 gp), 3 silver arrows, plate mail")
    if at_the_limits:
        play.set("Ilse", gold=999_999_990, gear=["999,999,998 arrows", *(f"pebble no. {n}a" for n in range(498))])
    typed = ["torch", "2 torches", "all arrows", "gem", "weapon", "shield", "armour", "potion", "crown", "arrow"]
    money = ["7 gold", "30 gold", "15 sp", "1 pp", "3 cp", "900 gp"]
    with play.campaign.look() as state:
        read = state.rules.sheets.wardrobe.read
    history, done = [ledger(play)], Counter()
    for _ in range(110):
        who, to = luck.sample(names, 2)
        do, fields = luck.choice([
            *[("give", {"who": who, "to": to, "things": [luck.choice(typed + money)]})] * 4,
            ("drop", {"who": who, "things": [luck.choice(typed + money)]}),
            ("take-treasure", {"who": [who], "anyway": at_the_limits}),
            ("wield", {"who": who, "thing": luck.choice(["sword", "plate", "shield", "silver arrow"])}),
            ("buy", {"who": who, "things": [luck.choice(["2 torches", "3 arrows", "1 dagger"])]}),
            ("sell", {"who": who, "things": [luck.choice(["gem", "crown", "1 dagger"])]}),
            ("set-character", {"who": who, "fields": {"out": luck.choice(["dead", "no", "no"])}}),
            ("award", {}),
            ("undo", {}),
        ])  # fmt: skip
        expected = history[-1].copy()
        if do == "undo" and len(history) == 1:
            continue
        try:
            play(do, **fields)
        except TenfootError:
            assert ledger(play) == expected
            continue
        done[do] += 1
        if do == "buy":
            thing = read(fields["things"][0])
            expected.update({"money": -play.reply.facts["cost"], thing.identity: thing.count})
        elif do == "sell" and fields["things"] == ["1 dagger"]:
            expected.update({"money": play.reply.facts["price"], read("dagger").identity: -1})
        history = history[:-1] if do == "undo" else [*history, expected]
        assert ledger(play) == history[-1], (do, fields)
    assert len(done) >= 7


def test_an_award_that_would_overflow_a_purse_loses_nothing(bx):
    play = bx()
    play.set("Hild", gold=10**9, gear=["700 gp"])
    before = ledger(play)
    with pytest.raises(TenfootError, match="1,000,000,000"):
        play("award")
    assert ledger(play) == before


@pytest.fixture
def old(tmp_path):
    """Made by the release with format 2: treasure was taken and more found, a torch burns, and a `give` was undone."""
    play = Evening.__new__(Evening)
    play.campaign = tenfoot.open_campaign(shutil.copy(DATA / "format-2-treasure.tenfoot", tmp_path))
    return play


def test_an_old_campaign_keeps_its_things_and_its_history(old):
    assert old["Hild"]["gear"] == ["5 torches", "boots", "a sword, rusty and notched", "100 gp"]
    assert (old["Hild"]["weapon_bonus"], old.count("loot"), old.count("found")) == (2, 6, 8)
    now = state_of(old.campaign)
    old("redo")
    assert old["Wat"]["gear"] == ["3 arrows", "sword +2"]
    old("undo", steps=6)
    old("redo", steps=5)
    assert state_of(old.campaign) == now


def test_an_old_campaign_plays_by_its_old_books(old):
    old("check", check="take-treasure")
    assert "The party shares 14 XP and 14 gold." in old("award")
    old("use", who="Hild", item="torch")
    assert (old["Hild"]["counts"]["torch"], old["Hild"]["counts"]["gp"]) == (4, 100)
    assert old.status.watched["light"].left == "6 turns"


def test_adopting_the_new_books_loses_nothing(old, terminal):
    before = old["Hild"]["gear"]
    terminal("rules", "adopt", "bx", "-c", old.campaign.path)
    assert (old["Hild"]["gear"], old.count("loot"), old.count("found")) == (before, 106, 8)
    old("turn", turns=4)
    assert old.status.watched["light"].left == "1 turn"
    old("take-treasure")
    assert "The party shares 114 XP and 114 gold." in old("award")


def test_the_treasure_commands(bx, terminal):
    where = ("-c", bx().campaign.path)
    terminal("treasure", "add", "1d6 × 100 gp, crown (800 gp), sword +1, +2 vs undead", "--dice", 3, *where)
    terminal("treasure", "take", "crown", "100 gp", "--who", "Hild", *where)
    listed = terminal.json("treasure", "list", *where)
    assert [each["words"] for each in listed["lying"]] == ["200 gp", "sword +1, +2 vs undead (unnamed)"]
    assert [(each["who"], each["name"], each["count"]) for each in listed["carried"]] == [
        ("Hild", "crown", 1),
        ("Hild", "gp", 100),
    ]
    terminal("treasure", "leave", *where)
    terminal("undo", *where)
    assert terminal.json("treasure", "list", *where) == listed


def test_a_program_reads_a_hoard_with_dice_as_the_referee_does(terminal):
    read = terminal.json("treasure", "read", "2d6 gp, 1d4 garnets (50 gp each)", "--rules", "bx")
    assert ([each["count"] for each in read["things"]], read["unread"], read["dice"]) == ([12, 4], [], ["2d6", "1d4"])
