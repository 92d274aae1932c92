"""One reader turns words into things, and a thing's words read back to it."""
# ruff: noqa: E501 (a paste reads best on one line)

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from tenfoot.errors import TenfootError
from tenfoot.rulebook.loading import load_game
from tenfoot.things.lists import MAX_HOARD, read_hoard, split_entries
from tenfoot.things.money import payment, value_of
from tenfoot.things.reading import read_thing

LEXICON = load_game("bx").rules.sheets.wardrobe.lexicon
NAMES = [
    "torch", "boots", "thieves' tools", "potion of healing", "silver arrow", "plate mail", "rope (50 ft, silk)",
    "sword, rusty and notched", "10 foot pole", "gold ring", "piece of jewellery", "Zoë's ring of 3 wishes", "cursed axe",
]  # fmt: skip


def read(words):
    return read_thing(words, LEXICON)


@pytest.mark.parametrize(
    ("words", "name", "details"),
    [
        ("500 gp ruby", "ruby", {"count": 1, "worth": 500}),
        ("two 50 gp pearls", "pearl", {"count": 2, "worth": 50}),
        ("3 gems worth 150 gp in all", "gem", {"count": 3, "worth": 50}),
        ("comb (5 sp)", "comb", {"worth": Fraction(1, 2)}),
        ("100 gold", "gp", {"count": 100, "worth": 1}),
        ("100 gold rings", "gold ring", {"count": 100, "worth": None}),
        ("2 silver daggers", "silver dagger", {"count": 2, "qualities": {"silver"}}),
        ("+1 shield", "shield", {"bonus": 1, "kind": "shield"}),
        ("10 +2 arrows", "arrow", {"count": 10, "bonus": 2}),
        ("Sword+1/+3 vs. dragons", "Sword", {"bonus": 1, "against": (("dragons", 3),)}),
        ("sword –1, cursed", "sword, cursed", {"bonus": -1, "qualities": {"cursed"}, "usual_looks": "sword"}),
        ("wand of cold with 7 charges", "wand of cold", {"charges": 7, "usual_looks": "wand"}),
        ("two handed sword", "two handed sword", {"count": 1, "kind": "two-handed sword"}),
        ("plate mail", "plate mail", {"kind": "plate"}),
    ],
)
def test_details_are_read(words, name, details):
    thing = read(words)
    assert (thing.name, {each: getattr(thing, each) for each in details}) == (name, details)


@pytest.mark.parametrize("seed", range(4))
def test_any_thing_s_words_read_back_to_it(seed):
    luck = random.Random(seed)
    for _ in range(300):
        details = {
            "count": luck.choice([1, 2, 1200, 999_999_999]),
            "worth": luck.choice([Fraction(1, 100), Fraction(25), Fraction(24001, 2)]),
            "weight": luck.choice([0, 3, 1500]),
            "bonus": luck.choice([-2, 1, 3]),
            "against": luck.choice([(("undead", 2),), (("spell users", 2), ("giants and trolls", 3))]),
            "charges": luck.choice([0, 1, 20]),
            "turns_left": luck.choice([1, 24]),
            "lit": True,
            "chosen": True,
            "looks": luck.choice(["potion", "old boots", "sword"]),
        }
        thing = read(luck.choice(NAMES)).changed(**dict(luck.sample(sorted(details.items()), luck.randint(1, 6))))
        assert read(thing.words) == thing, thing.words
        assert split_entries(f"rope, {thing.words}, 5 gp", LEXICON) == ["rope", f" {thing.words}", " 5 gp"]


def test_any_words_are_some_thing_and_are_kept():
    luck = random.Random(1)
    pieces = [
        "2",
        "1,000",
        "gp",
        "gold",
        "+1",
        "vs",
        "(",
        ")",
        ",",
        "x",
        "×",
        "of",
        "lit",
        "a",
        "worth",
        "each",
        "é",
        "-",
    ]
    for _ in range(2000):
        words = " ".join(luck.choices(pieces, k=luck.randint(1, 7)))
        thing = read(words)
        assert thing.words == words
        assert replace(thing, looks=thing.usual_looks).seen_phrase and thing.changed(count=7).words


@pytest.mark.parametrize(
    "pasted",
    [
        "1,200 gp, crown (800 gp), 2 garnets worth 50 gp each, sword +1, +2 vs undead, potion of healing",
        "**Treasure:** 1,200gp; a crown (800gp); two garnets (50gp each); sword +1, +2 vs undead; and a potion of healing.",
        "- 1200 gold pieces\r\n- crown, worth 800 gp\r\n- 2 garnets @ 50 gp\r\n- sword +1 (+2 vs undead)\r\n- potion of healing\r\n",
        "\ufeff1,200\u00a0gp, crown (800\ngp), 2 garnets worth 50 gp each, sword +1,\n+2 vs undead, potion of\nhealing",
    ],
)
def test_a_hoard_is_the_same_however_it_is_printed(pasted):
    hoard = read_hoard(pasted, LEXICON)
    assert [each.in_full for each in hoard.things] == [
        "1,200 gp", "crown (800 gp)", "2 garnets (50 gp each)", "sword +1, +2 vs undead", "potion of healing",
    ]  # fmt: skip
    assert hoard.unread == []


def test_what_is_no_thing_is_reported():
    hoard = read_hoard("20 sp under the bed, 2d6 gp, 12345678901 gp, 0 rubies, worth 5 gp; +2", LEXICON)
    assert ([each.words for each in hoard.things], len(hoard.unread)) == (["20 sp"], 5)
    with pytest.raises(TenfootError, match="at most"):
        read_hoard("a, " * MAX_HOARD, LEXICON)


def test_a_payment_is_exact_with_its_change():
    luck = random.Random(2)
    for _ in range(500):
        held = [read(f"{luck.randint(1, 30)} {coin}") for coin in luck.sample(["cp", "sp", "ep", "gp", "pp"], 3)]
        price = Fraction(luck.randint(1, 6000), 100)
        paid = payment(held, price, LEXICON)
        assert value_of(paid.handed) - value_of(paid.change) + paid.short == price
        assert paid.short == max(0, price - value_of(held))
        assert all(value_of(paid.change) < each.worth for each in paid.handed)


@pytest.mark.parametrize(
    ("words", "name", "count", "weight"),
    [
        ("200 lbs of cloth", "cloth", 1, 2000),
        ("200 pounds of cloth worth 50 gp", "cloth", 1, 2000),
        ("a 50-lb. anvil", "anvil", 1, 500),
        ("two 2.5 lb ingots", "ingot", 2, 25),
        ("idol weighing 40 lbs", "idol", 1, 400),
        ("idol (300 gp, weighs 40 lbs)", "idol", 1, 400),
        ("5 lbs of gold", "5 lb of gold", 1, None),
    ],
)
def test_a_weight_in_pounds_is_taken_in_coins(words, name, count, weight):
    thing = read(words)
    assert (thing.name, thing.count, thing.weight) == (name, count, weight)
    assert read(thing.in_full) == thing


def test_a_stated_weight_is_found_in_a_hoard_and_carried(bx):
    play = bx()
    load = play["Hild"]["worked_out"]["load"]
    play("add-treasure", text="20 lbs of cloth")
    play("take-treasure", who=["Hild"])
    assert play["Hild"]["worked_out"]["load"] == load + 200
