"""Two campaigns that differ only in what an unnamed item is look the same to a player."""

import re
from dataclasses import asdict

import pytest
from playing import seen_by_players

from tenfoot import TenfootError
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.engine.characters import sheet_of
from tenfoot.export.printed.character_sheet import character_sheet

ITEMS = """
    builds_on = ["bx"]
    item."ring of warding".worn = "ring-warded"
    item."ring of weakness".carried = "feeble"
    item."wand of sparks" = { on = "me", charges = 3, do = 'gain("feeble")' }
    item."potion of sloth".do = 'gain("feeble")'
    item."potion of valour".do = 'gain("ring-warded")'
    condition.ring-warded.adds = { AC = 1, save = 1 }
    condition.feeble = { lasts = "9 turns", adds = { STR = -6, attack = -1 } }
"""
HOARDS = [
    "sword +3, +4 vs ogres, shield +2, ring of warding, potion of valour, potion of valour, wand of cold, 9 arrows +1",
    "cursed sword -1, cursed shield -2, ring of weakness (weighs 900), potion of sloth, potion of valour, "
    "wand of sparks, 9 arrows +3",
]


def seen(play):
    with play.campaign.look() as state:
        views = SeatViews(state)
        phones = [asdict(views.player_view(seat)) for seat in list(views.characters)[:2]]
        paper = character_sheet(state.game, sheet_of(state.character("Hild")))
    return re.sub(r"'time': '[^']*'", "", repr([seen_by_players(play.campaign), phones, paper]))


def steps_with(play, hoard):
    play("allow", spells_and_gear=True, fight_rolls=True)
    play.set("Hild", armour="none")
    steps = [
        ("add-treasure", (), {"text": hoard}),
        ("take-treasure", (), {"who": ["Hild"]}),
        *(("use", (), {"who": "Hild", "item": f"unnamed {each}"}) for each in ("sword", "shield", "potion", "wand")),
        ("wield", (), {"who": "Hild", "thing": "ring"}),
        ("check", (20,), {"check": "save", "who": ["Hild"], "given": {"against": "death"}}),
        ("give", (), {"who": "Hild", "to": "Bran", "things": ["potion", "4 arrows"]}),
        ("start-fight", (), {"monsters": ["ogre hp=40"], "seed": 3}),
        ("attack", (20, 8), {"who": "Hild", "anyway": True}),
        ("drop", (), {"who": "Hild", "things": ["weapon", "ring"]}),
    ]
    for do, faces, fields in steps:
        play(do, *faces, **fields)
        yield do


def evening_with(play, hoard):
    return ((do, seen(play)) for do in steps_with(play, hoard))


def test_nothing_gives_away_a_curse_or_a_bonus(bx):
    blessed, cursed = (evening_with(bx(house=ITEMS), hoard) for hoard in HOARDS)
    for (do, one), (_, other) in zip(blessed, cursed, strict=True):
        assert one == other, do
    assert "Hild takes up a sword." in one


@pytest.mark.parametrize(("truly", "bonus"), [(None, 2), ("cursed sword -1", -1)])
def test_naming_tells_the_players(bx, truly, bonus):
    play = bx()
    play.set("Hild", weapon="sword +2 (unnamed)")
    assert "'weapon_bonus': 2" not in seen(play)
    play("name-thing", thing="sword", truly=truly, who="Hild")
    assert f"'weapon_bonus': {bonus}" in seen(play)
    assert f"Hild's sword turns out to be {truly or 'sword +2'}." in seen(play)


def test_a_scroll_for_foes_is_kept_until_the_monsters_at_hand_are_fought(bx):
    play = bx()
    play.set("Ilse", **{"class": "magic-user"}, gear="scroll of sleep (unnamed)")
    play.set("Hild", gear="scroll of sleep")
    play("meet", monsters=["2 goblins"], seed=1)
    for who in ("Ilse", "Hild"):
        with pytest.raises(TenfootError, match=r"in no fight yet\. Start one"):
            play("use", who=who, item="scroll", seed=1)
    play("start-fight", seed=1)
    play("use", who="Ilse", item="scroll", anyway=True, seed=1)
    assert play.fighter("Goblin").conditions[0].startswith("asleep")
