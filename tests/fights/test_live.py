"""The rules of a fight, faults that other tools have shipped, and what players may see."""

import pytest
from arena import BOTH_KINDS, Arena
from playing import play, seen_by_players, state_of

import tenfoot
from tenfoot import TenfootError
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.characters import SetCharacter
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.conditions import SetCondition
from tenfoot.campaign.commands.fight_actions import Flee, Morale, Pass, Save
from tenfoot.campaign.commands.fight_overrides import Override, Reinforce, ShowMonsters
from tenfoot.campaign.commands.fight_turns import EndFight, MonstersTurn, StartFight
from tenfoot.campaign.commands.monsters import ImportMonsters
from tenfoot.campaign.commands.rulebooks import Adopt, BookText
from tenfoot.campaign.commands.uses import Cast
from tenfoot.campaign.commands.wounds import Heal, Hurt
from tenfoot.text.monsters import describe

EVERYONE = ("Edda", "Finn", "Søren")
ORC = {"ac_descending": 6, "hit_dice": "1", "morale": 8, "attacks": [{"name": "axe", "damage": "1d6"}]}


def arena_with_orcs(folder, rules, **settings):
    arena = Arena(folder, rules, **settings)
    arena.do(ImportMonsters(monsters={"Orc": ORC}))
    return arena


@pytest.fixture(params=BOTH_KINDS)
def arena(request, tmp_path):
    return arena_with_orcs(tmp_path, request.param)


@pytest.fixture
def classic(tmp_path):
    return arena_with_orcs(tmp_path, "classic")


@pytest.fixture
def over_under(tmp_path):
    return arena_with_orcs(tmp_path, "over-under")


def order(arena):
    return [each.name for each in arena.status.creatures]


def test_19_plus_1_is_not_a_natural_20_and_a_natural_20_deals_plain_damage(classic):
    classic.start(["orc AC=30 hp=20"], [], who=["Finn"])
    classic.attack(19)
    classic.attack(20, 4, who="Finn")
    assert classic["Orc"].hp == 16


def test_a_natural_1_misses_at_plus_20(arena):
    arena.start(["orc"], [8])
    arena.attack(1, given={"modifier": "20"})
    assert arena["Orc"].hp == 8


def test_a_bonus_counts_once_and_ability_modifiers_never_add_to_damage(arena):
    # Edda's +1 sword takes her STR 16 to 17, or her +5 to +6.
    arena.start(["orc hp=20"], [])
    just_out, just_in = (18, 17) if arena.players_roll else (6, 7)
    arena.attack(just_out)
    arena.attack(just_in, 5, who="Edda")
    assert arena["Orc"].hp == 14


@pytest.mark.parametrize(
    ("hit_dice", "faces", "hp"), [("1-1", [1], 1), ("½", [4], 4), ("2+3", [8, 1], 12), ("2d4+1", [4, 4], 9)]
)
def test_hit_points(arena, hit_dice, faces, hp):
    arena.start([f"orc hit_dice={hit_dice}"], faces)
    assert arena["Orc"].hp == hp


@pytest.mark.parametrize(("setting", "faces", "hp"), [("rolled", [2], 2), ("printed", [], 5)])
def test_printed_hit_points_are_taken_only_by_choice(tmp_path, setting, faces, hp):
    arena = Arena(tmp_path, "classic", monster_hp=setting)
    arena.do(ImportMonsters(monsters={"Orc": ORC | {"hp": 5}}))
    arena.start(["orc"], faces)
    assert arena["Orc"].hp == hp


@pytest.mark.parametrize(("rules", "short", "enough"), [("classic", 12, 13), ("over-under", 3, 4)])
def test_a_save_with_no_dc_takes_the_default(tmp_path, rules, short, enough):
    arena = arena_with_orcs(tmp_path, rules, default_dc=13)
    arena.start(["orc"], [1], who=("Edda", "Finn"))
    assert play(arena.campaign, Save(against="poison"), short, enough).facts["saved"] == {"Edda": False, "Finn": True}


def test_undoing_a_resisted_hit_restores_the_exact_hit_points(arena):
    arena.start(["silver slime"], [8, 8, 8, 7])
    before = state_of(arena.campaign)
    arena.attack(arena.hit, 6)
    assert arena["Silver Slime"].hp == 28
    arena.campaign.undo()
    assert (arena["Silver Slime"].hp, state_of(arena.campaign)) == (31, before)


def test_a_fight_never_alters_the_bestiary(arena):
    def bestiary():
        with arena.campaign.look() as state:
            return [describe(state.game.bestiary, name) for name in state.game.bestiary.places]

    before = bestiary()
    arena.start(["2 orcs", "mile slime"], [8, 8, *[1] * 7])
    arena.do(Override(who="orc", values={"AC": "1", "hp": "30", "damage": "9"}))
    arena.do(Override(who="mile slime", values={"arms": "5"}))
    assert (arena["Orc"].numbers["AC"], arena["Orc 2"].numbers["AC"]) == ("1", "4" if arena.players_roll else "13")
    assert bestiary() == before


@pytest.mark.parametrize(
    ("settings", "faces", "given", "damage"),
    [
        ({}, [12, 1], {"weapon": "dagger"}, 1),
        ({}, [20, 4], {}, 5),
        ({}, [20, 3], {"weapon": "torch"}, 12),
        ({"critical": "maximum"}, [20], {}, 4),
        ({"resistance": 25, "vulnerability": 300}, [12, 7], {}, 2),
        ({"resistance": 25, "vulnerability": 300}, [12], {"damage": "2", "kind": "Fire"}, 6),
    ],
)
def test_damage_is_rolled_then_raised_by_a_critical_then_resisted(tmp_path, settings, faces, given, damage):
    arena = Arena(tmp_path, "over-under", **settings)
    arena.start(["silver slime hp=30"], [])
    arena.attack(*faces, given=given)
    assert arena["Silver Slime"].hp == 30 - damage
    assert (arena.sheet("Edda")["weapon"], arena.sheet("Edda")["weapon_bonus"]) == ("sword", 1)


def test_in_over_under_a_fumbled_defence_takes_a_critical_hit(over_under):
    over_under.start(["orc"], [8], party_first=False)
    assert "Edda, defence" in over_under.next(1, 5)
    assert over_under["Edda"].hp == 10


def test_in_classic_a_monster_adds_its_printed_bonus_or_else_its_hit_dice(classic):
    classic.start(["orc hit_dice=3 hp=5", "night slime"], [4], party_first=False)
    classic.next(12, 1, 12)
    assert classic["Edda"].hp == 19


def test_in_over_under_those_who_pass_act_first_then_the_monsters_then_the_rest(over_under):
    over_under.start(["orc"], [8, 19, 2, 2], who=EVERYONE, party_first=None)
    assert order(over_under) == ["Finn", "Søren", "Orc", "Edda"]


def test_side_initiative_rolls_ties_again(classic):
    classic.start(["orc"], [8, 3, 3, 2, 5], party_first=None)
    assert order(classic) == ["Orc", "Edda"]


def test_individual_initiative_is_rolled_once(tmp_path):
    arena = Arena(tmp_path, "classic", initiative="individual")
    arena.start(["silver slime"], [1] * 4 + [10, 10, 11, 5], who=EVERYONE, party_first=None)
    for name in (*EVERYONE, "Silver Slime"):
        arena.do(Pass(who=name))
    arena.next()
    assert (arena.status.round, order(arena)) == (2, ["Finn", "Søren", "Silver Slime", "Edda"])


def test_an_ambush_is_a_wis_check_against_stealth(arena):
    short, enough = (6, 7) if arena.players_roll else (15, 16)
    arena.start(["orc", "night slime"], [8, 4, short, enough], who=("Edda", "Finn"), ambush=True, rolling=1)
    assert [arena[name].conditions for name in ("Edda", "Finn")] == [["surprised"], []]


def test_morale_is_suggested_at_the_first_fall_and_at_half_and_those_who_break_do_not_stand(arena):
    holds, breaks = ([19], [14]) if arena.players_roll else ([4, 4], [4, 5])
    arena.start(["6 orcs"], [1] * 6, who=EVERYONE)
    suggested = []
    for fallen in range(1, 4):
        arena.do(Hurt(who="orc", amount="1"))
        suggested.append(arena.status.morale_suggested)
        if fallen == 1:
            arena.do(Morale(), *holds)
    assert suggested == [True, False, True]
    arena.do(Morale(), *breaks)
    assert (arena["Orc 6"].out, arena.status.result) == ("fled", "win")


def test_morale_is_not_suggested_for_slimes(arena):
    arena.start(["2 night slimes"], [1, 1])
    arena.attack(arena.hit, 8)
    assert not arena.status.morale_suggested


def test_a_spell_has_an_effect_roll_and_the_referee_can_call_for_saves(over_under):
    over_under.start(["silver slime"], [8] * 4, who=EVERYONE)
    assert [play(over_under.campaign, Cast(who="Søren", target="slime"), face).facts["works"] for face in (4, 17)] == [
        False,
        True,
    ]
    saved = play(over_under.campaign, Save(against="poison", dc=13), 3, 4, 10).facts["saved"]
    assert saved == {"Edda": False, "Finn": True, "Søren": False}


def test_reinforcements_fleeing_and_wounds_that_stay(arena):
    arena.start(["orc"], [8], party_first=False)
    arena.do(Reinforce(creatures=["Finn", "1d4 orcs"]), 1, 5)
    arena.do(MonstersTurn(target="Finn"), arena.struck, 4)
    arena.do(Flee(who="Edda"))
    arena.do(Flee(who="Finn"))
    assert (arena["Orc 2"].hp, arena.status.result) == (5, "loss")
    arena.do(EndFight())
    assert (arena.status, arena.sheet("Finn")["hp"], arena.sheet("Edda")["hp"]) == (None, 8, 20)


def test_the_fight_follows_the_sheets_and_only_the_referee_brings_back_the_fallen(arena):
    arena.start(["orc"], [8], who=("Edda", "Finn"))
    arena.do(SetCharacter(who="Edda", fields={"hp": 0}))
    assert (arena["Edda"].out, arena.status.turn) == ("dead", "Finn")
    with pytest.raises(TenfootError, match="Edda is dead"):
        arena.do(Heal(who="Edda", amount="3"))
    arena.do(SetCharacter(who="Edda", fields={"hp": 3}))
    assert (arena["Edda"].out, arena.sheet("Edda")["hp"]) == (None, 3)


def test_any_condition_can_be_set_and_a_check_sees_the_creature_as_it_now_is(over_under):
    over_under.start(["gelatinous polyhedral"], [2, 6])
    over_under.do(SetCondition(who="Edda", condition="prone"))
    assert over_under["Edda"].conditions == ["prone"]
    over_under.do(SetCondition(who="Edda", condition="Prone", remove=True))
    result = play(over_under.campaign, MakeCheck(check="attack", who=["Edda"], vs="polyhedral"), 6).facts
    assert (over_under["Edda"].conditions, result["inputs"]["difficulty"]) == ([], 6)


def test_a_hidden_monster_stays_hidden_after_reopening_and_its_turn_does_not_show(tmp_path):
    def seen(name, *lurkers):
        (tmp_path / name).mkdir()
        arena = arena_with_orcs(tmp_path / name, "classic")
        arena.start(["orc"], [8], party_first=False)
        if lurkers:
            arena.do(Reinforce(creatures=list(lurkers), hidden=True))
        arena.campaign, views = Campaign.open(arena.campaign.path), []
        for faces in [(1,), (), (1, 6), (1,)]:
            arena.next(*faces)
            views.append(seen_by_players(arena.campaign))
        arena.attack(19, 8)
        return [*views, seen_by_players(arena.campaign)]

    assert seen("alone") == seen("stalked", "silver slime hp=9", "orc hp=3")


def test_a_fight_with_hidden_monsters_opens_when_they_are_revealed(arena):
    before = seen_by_players(arena.campaign)
    arena.start(["3 orcs", "mint jelly"], [1, 2, 3, 8, 8], hidden=True, party_first=None)
    assert seen_by_players(arena.campaign) == before
    arena.do(ShowMonsters(monsters=["orc 3"]), *arena.initiative(party_first=True))
    assert [each["name"] for each in seen_by_players(arena.campaign)["fight"]["creatures"]] == ["Edda", "Orc"]
    assert arena["Orc"].hp == 3
    assert "Edda is surprised" in arena.do(ShowMonsters(monsters=["jelly"]), arena.failed)


def test_nothing_done_before_a_monster_is_seen_shows_that_a_fight_is_on(tmp_path):
    def seen(name, *before):
        (tmp_path / name).mkdir()
        arena = arena_with_orcs(tmp_path / name, "classic")
        for command in [
            *before,
            Hurt(who="Finn", amount="99"),
            SetCharacter(who="Finn", fields={"out": "no"}),
            Heal(who="Finn", amount="2"),
            SetCondition(who="Finn", condition="prone"),
        ]:
            arena.do(command)
        return seen_by_players(arena.campaign)

    stalking = StartFight(monsters=["orc hp=3"], who=["Finn", "Søren"], hidden=True)
    assert seen("alone") == seen("stalked", stalking, Reinforce(creatures=["Edda"]))


def test_players_see_the_same_whatever_a_monsters_unrevealed_numbers(tmp_path):
    def seen(rules, monster):
        (tmp_path / rules / monster).mkdir(parents=True)
        arena = arena_with_orcs(tmp_path / rules / monster, rules)
        arena.start([monster], [])
        arena.attack(arena.hit, 3)
        arena.next(arena.struck, 2)
        return seen_by_players(arena.campaign)

    for rules in BOTH_KINDS:
        assert seen(rules, "orc hp=30 ac_ascending=11 hit_dice=2") == seen(rules, "orc hp=9 ac_ascending=14 hit_dice=5")


@pytest.mark.parametrize(
    ("monsters", "cause"),
    [
        ("silver slim", "Did you mean Silver Slime"),
        ("slime", "could be"),
        ("1001 orcs", "from 1 to 1,000"),
        ("1000 orcs", "limit of 1,000"),
        ("0 orcs", "from 1 to 1,000"),
        ("gelatinous polyhedral X=7", "4, 6, 8, 10, 12 or 20"),
        ("night slime colny=yes", "Did you mean colony"),
        ("ghost", 'Ghost has no hit dice.*"Ghost hit_dice=..."'),
        ("ghost hp=4", "Ghost has no damage"),
        ("ghost hp=4 damage=1d4", 'Ghost has no AC.*"Ghost AC=..."'),
    ],
)
def test_a_bad_encounter_names_the_cause_and_changes_nothing(arena, monsters, cause):
    arena.do(ImportMonsters(monsters={"Ghost": {"morale": 12}}))
    before = state_of(arena.campaign)
    with pytest.raises(TenfootError, match=cause):
        arena.campaign.run(StartFight(monsters=[monsters]))
    assert state_of(arena.campaign) == before


ENDLESS = '''
[monster.Echo]
like = "Mint Jelly"
rules = """
when      | who   | do
I am hurt | party | gain("ringing"), hurt(1)
"""
[monster.Brood]
like = "Night Slime"
rules = """
when     | do
I arrive | summon(2)
"""
[condition.ringing]
rules = """
when      | who      | do
I am hurt | me       | heal(1)
I am hurt | monsters | heal(1), hurt(1)
"""
'''


def test_a_book_whose_abilities_set_each_other_off_is_not_adopted(arena):
    with pytest.raises(TenfootError, match=r"without end.*(Echo.*ringing|ringing.*Echo)"):
        arena.do(Adopt(books=[BookText(name="house", text=ENDLESS)]))


@pytest.mark.parametrize("rules", BOTH_KINDS)
def test_abilities_that_set_each_other_off_are_named_and_change_nothing(tmp_path, book, rules):
    arena = Arena(tmp_path, f"{rules},{book(ENDLESS)}")
    arena.start(["echo"], [8, 8])
    before = state_of(arena.campaign)
    with pytest.raises(TenfootError, match=r"without end.*(Echo.*ringing|ringing.*Echo)"):
        arena.do(Hurt(who="echo", amount="1"))
    assert state_of(arena.campaign) == before


def test_endless_reinforcements_stop_at_the_limit(book):
    with pytest.raises(TenfootError, match="called by Brood"):
        tenfoot.forecast_fight("brood hp=99", rules=book(ENDLESS), fights=1, seed=1)
