"""Fights under a referee's own book, and what players are not told of them."""

import pytest
from arena import Arena
from playing import seen_by_players

import tenfoot
from tenfoot import TenfootError
from tenfoot.campaign.commands.characters import Retire
from tenfoot.campaign.commands.conditions import SetCondition
from tenfoot.campaign.commands.fight_actions import Flee, Morale, Pass
from tenfoot.campaign.commands.fight_overrides import Reinforce
from tenfoot.campaign.commands.fight_turns import EndFight
from tenfoot.campaign.commands.rolls import Reveal
from tenfoot.campaign.commands.rulebooks import Adopt, BookText, ChangeSettings
from tenfoot.campaign.commands.uses import Cast
from tenfoot.campaign.commands.wounds import Hurt

OGRE = "[monster.Ogre]\nac_ascending = 10\nhp = 9\nmorale = 7\n"


@pytest.fixture
def arena(tmp_path):
    return Arena(tmp_path, "classic")


def adopt(arena, text):
    arena.do(Adopt(books=[BookText(name="house", text=text)]))


def heard(arena):
    return str(seen_by_players(arena.campaign))


def test_inputs_that_were_not_given_and_lists_survive_being_saved(arena):
    asks = 'ask.rage = { is = "number", optional = true }\nask.spells = "list"\n'
    adopt(arena, OGRE + asks + """attacks = [{ damage = '9 if has(rage) else 1 + count(spells)' }]""")
    arena.start(["ogre spells=sleep,web"], [], party_first=False)
    arena.next(20)
    assert arena["Edda"].hp == 17


def test_a_count_adopted_in_mid_fight_starts_as_the_book_says(arena):
    adopt(arena, OGRE + 'attacks = [{ damage = "1" }]')
    arena.start(["ogre"], [], party_first=False)
    adopt(arena, OGRE + 'keeps.heads = 3\nattacks = [{ count = "heads", damage = "1" }]')
    arena.next(20, 20, 20)
    assert arena["Edda"].hp == 17


def test_a_forecast_does_not_confuse_two_of_a_kind(book):
    house = book(
        OGRE + 'ask = { skill = "number", might = "number" }\nattacks = [{ bonus = "skill", damage = "might" }]'
    )
    wins = [
        tenfoot.forecast_fight("ogre skill=30 might=1", second, rules=house, fights=300, seed=1).deaths
        for second in ("ogre skill=1 might=30", "ogre might=30 skill=1")
    ]
    assert wins[0] == wins[1]


def test_death_is_death_in_any_letter_case(book):
    house = book(OGRE + 'attacks = [{}]\nrules = """\nwhen | who | do\nI arrive | party | out("Dead")\n"""')
    assert set(tenfoot.forecast_fight("ogre", rules=house, fights=2).deaths.values()) == {1}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (OGRE + 'keeps.caught = 0\nrules = """\nwhen | do\nI fall | heal(1)\n"""', "caught already means"),
        ('[condition.hexed]\nrules = """\nwhen | who | do\nmy turn | source | heal(1)\n"""', "tied to one"),
        (OGRE + "AC = 4", "ac_ascending or ac_descending"),
        (OGRE + 'attacks = "2 claws (1d4)"', "Write attacks like this"),
        ('[check.grit]\nroll = "2d6 + CON"\nsucceeds = "9+"', "write me.CON"),
    ],
)
def test_rules_that_could_not_work_are_refused_at_load(arena, text, fault):
    with pytest.raises(TenfootError, match=fault):
        adopt(arena, text)


def test_a_formula_that_divides_by_zero_is_named_and_blocks_nothing(arena):
    adopt(
        arena,
        '[fight.morale]\ncheck = "morale"\nsuggested = "monsters / fallen <= 2"\n[sheet.let]\nper = "1 / (level - 4)"',
    )
    arena.start(["night slime morale=7"], [1])
    assert (arena.status.morale_suggested, "Edda" in heard(arena)) == (False, True)
    arena.do(EndFight())
    with arena.campaign.look() as state, pytest.raises(TenfootError, match=r"house, sheet.let.per: .* zero"):
        state.rules.sheets.profile(state.character("Edda").sheet)["per"]


def test_a_character_can_resist(arena):
    adopt(arena, """[sheet.let]\nresists = '["fire"]'""")
    arena.start(["night slime"], [1])
    arena.do(Hurt(who="Edda", amount="4", kind="flame"))
    assert arena["Edda"].hp == 18


def test_another_word_for_a_kind_counts_and_a_slip_is_refused(arena):
    arena.start(["silver slime hp=30"], [])
    with pytest.raises(TenfootError, match="Did you mean fire"):
        arena.do(Hurt(who="slime", amount="4", kind="frie"))
    arena.do(Hurt(who="slime", amount="4", kind="Bludgeoning"))
    arena.do(Hurt(who="slime", amount="4", kind="acid"))
    assert arena["Silver Slime"].hp == 18


def test_a_new_way_of_initiative_is_rolled_afresh(arena):
    arena.start(["smile slime"], [1])
    arena.do(ChangeSettings(settings={"initiative": "individual"}))
    arena.next()
    arena.next()
    arena.next(2, 15)
    assert arena.status.turn == "Smile Slime"


def test_one_who_retires_and_returns_is_back_in_the_fight(arena):
    arena.start(["smile slime"], [1], who=("Edda", "Finn"))
    arena.do(Retire(who="Edda"))
    arena.do(Retire(who="Edda", back=True))
    assert arena["Edda"].out is None


def test_a_secret_check_is_secret_in_a_fight_too(arena):
    adopt(arena, '[check.morale]\nlike = "morale"\nsecret = true')
    arena.start(["smile slime"], [1])
    arena.do(Morale(), 2, 3)
    assert "morale" not in heard(arena)
    arena.do(Reveal())
    assert "[2 3]" in heard(arena)


def test_players_hear_no_secret_condition_nor_what_any_condition_is_about(arena):
    adopt(arena, '[condition.rotting]\nabout = "Dies in a week."')
    arena.start(["smile slime"], [1])
    arena.do(SetCondition(who="Edda", condition="rotting"))
    arena.do(SetCondition(who="Edda", condition="cursed", secret=True))
    assert [word in heard(arena) for word in ("rotting", "week", "cursed", "friendly")] == [True, False, False, False]


def test_the_next_turn_does_not_show_that_a_hidden_monster_is_left(tmp_path):
    def seen(name, *lurkers):
        (tmp_path / name).mkdir()
        arena = Arena(tmp_path / name, "classic")
        arena.start(["night slime"], [1], who=("Edda", "Finn"))
        arena.do(SetCondition(who="Finn", condition="surprised"))
        for lurker in lurkers:
            arena.do(Reinforce(creatures=[lurker], hidden=True))
        arena.attack(19, 8)
        return seen_by_players(arena.campaign)

    assert seen("alone") == seen("stalked", "blink ooze hp=9 present=yes")


def test_a_monster_that_leaves_unseen_is_never_seen(arena):
    arena.start(["blink ooze hp=9"], [], party_first=None)
    arena.do(Flee(who="blink ooze", anyway=True))
    assert "Blink" not in heard(arena)


def test_a_spell_springs_a_hidden_monster_that_answers_to_it(arena):
    arena.start(["blink ooze hp=9", "night slime hp=1"], [], party_first=None, hidden=True)
    arena.do(Cast(who="Edda"), 6, 1)
    arena.do(Pass())
    assert ("Blink" in heard(arena), "Night" in heard(arena)) == (True, False)


def test_one_who_is_out_of_the_fight_uses_a_thing_only_if_the_referee_insists(evening):
    game = evening(house='item.bomb = { on = "foe", do = "hurt(4)" }')
    game("gear", who="Finn", add=["bomb"])
    game("start-fight", 6, 1, monsters=["silver slime hp=9"], who=["Edda", "Finn"])
    game("override", who="Finn", values={"out": "knocked out"})
    with pytest.raises(TenfootError, match="Finn is knocked out"):
        game("use", who="Finn", item="bomb")
    assert "Finn uses bomb" in game("use", who="Finn", item="bomb", anyway=True)
    assert (game.fighter("Silver Slime").hp, game.fighter("Finn").out) == (5, "knocked out")


def test_one_who_is_brought_back_is_rid_of_what_put_them_out(evening):
    game = evening(house='[condition.stone]\nlasts = "for good"\nputs_out = true')
    game("condition", who="Finn", condition="stone")
    assert (game["Finn"]["out"], game.conditions("Finn")) == ("stone", ["stone"])
    game.set("Finn", out="no")
    assert (game["Finn"]["out"], game.conditions("Finn")) == (None, [])


def test_the_party_faces_only_the_monsters_that_still_stand(evening):
    tally = '[check.tally]\noutcomes = "when | result | say\\notherwise | done | {party.facing} stand."'
    game = evening(house=f"{OGRE}attacks = [{{ damage = '1' }}]\n{tally}")
    game("start-fight", 6, 1, monsters=["3 ogres"])
    game("override", who="Ogre 1", values={"out": "fled"})
    assert "2 stand." in game("check", check="tally")
