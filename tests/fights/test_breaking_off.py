"""Running away together, ending a fight early, and a spell that fails."""

import pytest
from playing import status

from tenfoot import TenfootError


def test_the_whole_party_flees_but_for_one_who_cannot(bx):
    play = bx()
    play("start-fight", 6, 1, monsters=["ogre hp=40"])
    play("condition", who="Bran", condition="webbed")
    play("flee", party=True)
    assert [notice.split()[0] for notice in play.reply.notices] == ["Bran"]
    with pytest.raises(TenfootError, match="cannot"):
        play("flee", party=True)
    play("round", seed=1)
    in_it = [each.name for each in status(play.campaign).creatures if not each.out]
    assert set(in_it) - {"Bran"} == {"Ogre"}


def test_the_referee_is_told_of_monsters_that_an_early_end_lets_go(bx):
    play = bx()
    play("start-fight", 6, 1, monsters=["2 orcs hp=4"])
    play("hurt", who="Orc", amount="9")
    play("end-fight", seed=1)
    assert play.reply.notices == ["Still standing, and now gone from play: Orc 2."]


def test_a_spell_whose_roll_fails_is_said_to_do_nothing(bx):
    play = bx("over-under")
    play("start-fight", monsters=["orc hp=4"], seed=1)
    assert play("cast", 4, 4, 1, who="Ilse", spell="sleep", anyway=True).endswith("Sleep has no effect on Orc.")
