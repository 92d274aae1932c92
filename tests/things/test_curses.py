"""A cursed thing that has been worn through a fight stays on until the curse is lifted."""

import pytest
from playing import Evening, seen_by_players

from tenfoot import TenfootError

FIGHTER = {"class": "fighter", "hp": 9, "armour": "chain"} | dict.fromkeys(
    ["STR", "DEX", "CON", "INT", "WIS", "CHA"], 10
)
BUTTERFINGERS = """
builds_on = ["bx"]
check.slip.outcomes = '''
when      | result | do
otherwise | slips  | drop("weapon"), wield("club")
'''
"""


def armed(play, weapon="cursed sword -1 (unnamed)"):
    play.set("Hild", weapon=weapon, gear=["club"])
    return play


def after_a_fight(play):
    play("start-fight", monsters=["goblin"], seed=3)
    play("end-fight", seed=1)
    return play


@pytest.mark.parametrize("game", ["bx", "white-box"])
def test_it_cannot_be_parted_with_until_the_curse_is_removed(tmp_path, game):
    play = Evening(tmp_path / "game.tenfoot", game, party=None)
    for name in ("Hild", "Wat"):
        play("add-character", fields={"name": name, **FIGHTER})
    after_a_fight(armed(play))
    assert "curse" not in str(seen_by_players(play.campaign))
    for do, fields in [
        ("drop", {"things": ["weapon"]}),
        ("stow", {"thing": "weapon"}),
        ("wield", {"thing": "club"}),
        ("give", {"things": ["weapon"], "to": "Wat"}),
        ("sell", {"things": ["weapon"], "price": 5}),
    ]:
        with pytest.raises(TenfootError, match=r"^Hild is curse-bound, and cannot part with the sword\.$"):
            play(do, who="Hild", **fields)
    assert "drops" in play("drop", who="Hild", things=["armour"])
    play("cast", who="Wat", spell="remove curse", target="Hild", anyway=True)
    assert "drops cursed sword" in play("drop", who="Hild", things=["weapon"])


@pytest.mark.parametrize("scroll", ["scroll of remove curse", "scroll of remove curse (unnamed)"])
def test_a_cure_is_not_wasted_while_only_the_referee_knows_who_needs_it(bx, scroll):
    play = after_a_fight(armed(bx()))
    play.set("Osric", level=6, gear=[scroll], spells=["remove curse"])
    for do, what in [("use", {"item": "scroll"}), ("cast", {"spell": "remove curse"})]:
        with pytest.raises(TenfootError, match=r"would help Hild\. Name whom it is for"):
            play(do, who="Osric", **what)
    play("use", who="Osric", item="scroll", target="Hild")
    assert play.conditions("Hild") == []


@pytest.mark.parametrize(("weapon", "lost"), [("cursed sword -1", True), ("sword -1", False)])
def test_a_cursed_weapon_is_magic_and_a_poor_one_is_not(bx, weapon, lost):
    play = armed(bx(), weapon)
    play("start-fight", monsters=["wight hp=20"], seed=3)
    play("attack", 19, 5, who="Hild", target="wight")
    assert (play.fighter("Wight").hp < 20) == lost


def test_trying_it_on_gives_nothing_away(bx):
    assert "puts away" in armed(bx())("stow", who="Hild", thing="weapon")


def test_an_ordinary_weapon_binds_nobody(bx):
    assert after_a_fight(armed(bx(), "sword +1")).conditions("Hild") == []


def test_it_can_be_taken_from_the_dead(bx):
    play = after_a_fight(armed(bx()))
    play("hurt", who="Hild", amount="99")
    assert "Bran gets cursed sword" in play("give", who="Hild", things=["weapon"], to="Bran")


def test_a_rule_cannot_knock_it_out_of_the_hand(bx):
    play = after_a_fight(armed(bx(house=BUTTERFINGERS)))
    play("check", check="slip", who=["Hild"])
    assert (play["Hild"]["weapon_bonus"], play["Hild"]["gear"]) == (-1, ["club"])


def test_a_ring_of_weakness_stays_on_too(bx):
    play = bx()
    play.set("Hild", gear=["ring of weakness"])
    play("wield", who="Hild", thing="ring")
    after_a_fight(play)
    with pytest.raises(TenfootError, match="curse-bound"):
        play("stow", who="Hild", thing="ring")
    play("cast", who="Bran", spell="remove curse", target="Hild", anyway=True)
    assert "puts away" in play("stow", who="Hild", thing="ring")
