"""Rules that change things: verbs, the blow, choices, and one path for damage."""

from fractions import Fraction

import pytest
from playing import seen_by_players, state_of

import tenfoot
from tenfoot import TenfootError

DUMMY = '[monster.Dummy]\nhp = 30\nac_ascending = 10\nattacks = [{ name = "fist", damage = "1d8" }]\n'


def doing(deeds, more=""):
    return f'{more}\n[check.act]\noutcomes = """\nwhen | result | do\notherwise | done | {deeds}\n"""\n'


def fight(game, *monsters, who=("Edda",)):
    """The party goes first, against monsters whose hit points are printed."""
    game("start-fight", 6, 1, monsters=monsters or ["dummy"], who=who)


@pytest.mark.parametrize(
    ("deeds", "faces", "changed"),
    [
        ("hurt(1d6)", [4], {"hp": 16}),
        ("hurt(1-8)", [8], {"hp": 12}),
        ("hurt(5), heal(2)", [], {"hp": 17}),
        ('set(me.armour, "plate"), add(me.STR, -2)', [], {"armour": "plate", "STR": 14, "hp": 20}),
        ('give("torch", 2d6), take("torches", 1), take("rope")', [3, 4], {"counts": {"lockpick": 1, "torch": 6}}),
        ('out("turned to stone")', [], {"out": "turned to stone", "hp": 20}),
        ('hurt(3) if fails("poison")', [1], {"hp": 17}),
        ('hurt(3) if fails("poison")', [20], {"hp": 20}),
        ('hurt(3) if not passes("ability-check", ability = "STR", dc = 15)', [13], {"hp": 17}),
    ],
)
def test_a_check_changes_the_sheet_in_one_step(evening, deeds, faces, changed):
    game = evening(house=doing(deeds))
    before = state_of(game.campaign)
    game("check", *faces, check="act", who=["Edda"])
    assert {name: game["Edda"][name] for name in changed} == changed
    game("undo")
    assert state_of(game.campaign) == before


def test_the_party_has_counts_and_may_not_know_them_all(evening):
    counts = "[party.ask]\nmules = 2\ndoom = { default = 0, secret = true }\n"
    one, other = (evening(house=doing("add(party.mules, -1), add(party.doom, d6)", counts)) for _ in range(2))
    for game, face in ((one, 1), (other, 6)):
        game("check", face, check="act")
        game("set-party", counts={"mules+": 3})
    assert other.reply.facts["counts"] == {"mules": 4, "doom": 6}
    assert seen_by_players(one.campaign) == seen_by_players(other.campaign)


def test_what_a_secret_check_does_is_secret(evening):
    house = '[condition.cursed]\nlasts = "for good"\nadds.attack = -1\n[check.idol]\nsecret = true\n'
    house += 'outcomes = """\nd2 | result | do\n1 | cursed | gain("cursed")\n2 | safe\n"""'
    cursed, safe = evening(house=house), evening(house=house)
    cursed("check", 1, check="idol", who=["Edda"])
    safe("check", 2, check="idol", who=["Edda"])
    assert (cursed.conditions("Edda"), safe.conditions("Edda")) == (["cursed"], [])
    assert seen_by_players(cursed.campaign) == seen_by_players(safe.campaign)
    cursed("reveal")
    assert "cursed" in str(seen_by_players(cursed.campaign)["sheets"])


def test_resistance_holds_in_a_fight_and_out_of_one(evening):
    game = evening(house=f'{DUMMY}[sheet.ask]\nresists = "list"')
    game.set("Edda", resists=["fire"])
    game("hurt", who="Edda", amount="10", kind="fire")
    assert game["Edda"]["hp"] == 15
    fight(game)
    game("hurt", who="Edda", amount="10 [flames]")
    assert game["Edda"]["hp"] == game.fighter("Edda").hp == 10


def test_a_count_reshapes_the_numbers_that_read_it(evening):
    house = '[monster.Snail]\nhp = 9\nkeeps.shell = "2"\nac_ascending = "10 + shell"\n'
    game = evening(house=house + 'rules = """\nwhen | do\nI am hurt | set("shell", 8)\n"""')
    fight(game, "snail")
    assert game.fighter("Snail").numbers["AC"] == "12"
    game("hurt", who="snail", amount="1")
    assert game.fighter("Snail").numbers["AC"] == "18"


def test_each_deed_and_the_saying_read_what_the_one_before_left(evening):
    rules = 'when | do | say\nI am hurt | add("n", 1)\nround ends | hurt(1), hurt(n) | n is {n}.'
    game = evening(house=f'{DUMMY}keeps.n = "1"\nrules = """\n{rules}\n"""')
    fight(game)
    game("pass")
    game("pass", who="dummy")
    assert "N is 3." in game("next", 6, 1)
    assert game.fighter("Dummy").hp == 30 - 1 - 2


def test_a_checks_saying_reads_what_its_row_did(evening):
    game = evening("usage-dice")
    assert "It is now a d4." in game("check", 1, check="usage", who=["Edda"])


def test_a_rule_reads_the_blow_and_lessens_it(evening):
    rules = "when | if | do | say\nI would be hurt | blow.by_attack | lessen(2)\n"
    rules += "I am hurt | | | {blow.attack} {blow.amount}.\nI fall | has(blow) | | {blow.kind}, {blow.left_over} over."
    game = evening(house=f'{DUMMY}[sheet]\nrules = """\n{rules}\n"""')
    fight(game)
    assert "Fist 5." in game("attack", 20, 7, who="dummy", target="Edda")
    assert "Fire, 4 over." in game("hurt", who="Edda", amount="19", kind="fire")


def test_the_dead_are_not_healed_until_the_referee_brings_them_back(evening):
    game = evening()
    game("hurt", who="Finn", amount="30")
    for do, fields in [("heal", {"amount": "3"}), ("level-up", {}), ("set-character", {"fields": {"hp+": 3}})]:
        with pytest.raises(TenfootError, match="Finn is dead"):
            game(do, who="Finn", **fields)
    game.set("Finn", out="no")
    assert (game["Finn"]["out"], game["Finn"]["hp"]) == (None, 1)


def test_a_rolled_field_reads_other_rolled_fields(evening):
    game = evening(house='[sheet.ask]\nhp = { min = 0, optional = true, roll = "d8 + modifiers[CON]" }')
    game("add-character", 6, 6, 6, 4, *[3] * 15, fields={"name": "Ann"}, roll=True)
    assert (game["Ann"]["CON"], game["Ann"]["hp"]) == (18, 5)


@pytest.mark.parametrize(
    ("succeeds", "chance"),
    [("matching(hand) >= 2", "4/9"), ("highest(hand) = 6", "91/216"), ("lowest(hand) > 3", "1/8"),
     ("count(hand, 6) = 2", "5/72"), ("total(hand) = 18", "1/216"), ("total(hand, item >= 5) = 3", "1/27")],
)  # fmt: skip
def test_functions_of_a_pool_have_exact_odds(book, succeeds, chance):
    path = book(f'[check.pool]\nlet.hand = "faces(3d6)"\nsucceeds = "{succeeds}"')
    assert tenfoot.odds(f"{path}:pool").success == Fraction(chance)


def test_lists_that_double_are_refused_at_load(terminal, book):
    lets = "\n".join(f'let.a{n + 1} = "[a{n}, a{n}]"' for n in range(35))
    path = book(f'[check.c]\nroll = "d6"\nlet.a0 = "[1]"\n{lets}\nsucceeds = "count(a35) > roll"')
    assert "5,000" in terminal.refusal("rules", "check", path)


def test_rules_that_set_each_other_off_for_ever_change_nothing(evening):
    game = evening(house=doing('check("act")'))
    before = state_of(game.campaign)
    with pytest.raises(TenfootError, match="without end: act"):
        game("check", check="act", who=["Edda"])
    assert state_of(game.campaign) == before


def test_a_rule_changes_a_monster_s_numbers_within_their_limits(evening):
    rows = "I hit | target | add(it.hp, 50), add(it.hp, -2), add(it.luck, 1)\nI miss | target | set(it.luck, 9)"
    luck = "sheet.ask.luck = { default = 0, max = 3 }"
    game = evening(house=f'{luck}\nsheet.rules = """\nwhen | who | do\n{rows}\n"""\n{DUMMY}')
    fight(game, who=("Edda", "Finn"))
    assert "luck" not in game("attack", 19, 1, who="Edda")
    assert game.fighter("Dummy").hp == 28
    assert "luck 3" in game("attack", 1, who="Finn")
