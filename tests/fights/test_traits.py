"""Pasted monsters fight as printed."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest
import tomlkit
from conftest import PARTY
from playing import log_of, state_of, status, told

import tenfoot
from tenfoot import TenfootError
from tenfoot.readers.statblocks.importing import as_monsters
from tenfoot.rulebook.rules import Rules


def block(attacks="1 × bite (1d4)", special=""):
    return f"Thing: AC 9 [10], HD 4 (30hp), Att {attacks}, THAC0 19 [+0]" + (
        f". Special: {special}." if special else ""
    )


def paste(game, text):
    with game.campaign.look() as state:
        monsters = as_monsters(tenfoot.read_monsters(text), state.rules)
    game("import-monsters", monsters=monsters)


@pytest.fixture
def against(evening):
    """A fight under classic in which the monster goes first."""

    def start(*printed, who=("Edda", "Finn"), house=None):
        game = evening(house=house)
        paste(game, block(*printed))
        game("start-fight", 1, 6, monsters=["thing"], who=who)
        return game

    return start


def hit(game, target, *faces, **more):
    return game("attack", 20, *faces, who="Thing", target=target, **more)


def next_round(game):
    while status(game.campaign).turn:
        game("pass")
    return game("next", 1, 6)


def forecast(game, terminal):
    return terminal.json("forecast", "thing", "--fights", 400, "--seed", 1, "-c", game.campaign.path)


def test_the_paralysed_do_not_stand_and_are_hit_with_no_roll(against):
    game = against("1 × claw (1d4 + paralysis), 1 × bite (1d4)")
    hit(game, "Edda", 1, using="bite")
    hit(game, "Edda", 1, 1, 4, 4, using="claw")
    assert game["Edda"]["conditions"][0]["left"] == "for 8 turns"
    assert "needs no roll" in game("attack", 3, who="Thing", target="Edda", using="bite")
    assert "attacks Finn" in game("attack", 1, who="Thing", using="bite")
    hit(game, "Finn", 1, 1, 1, 1, using="claw")
    assert status(game.campaign).result == "loss"


@pytest.mark.parametrize(
    ("special", "faces", "after"),
    [
        ("", [9], {"out": "dead"}),
        ("poison (+2 save)", [8], {"out": None}),
        ("poison (save or take 2d6 damage)", [1, 3, 3], {"hp": 13}),
        ("poison (take 2d6 damage or half damage on a save)", [20, 3, 4], {"hp": 16}),
    ],
)
def test_poison_is_as_printed(against, special, faces, after):
    game = against("1 × bite (1d4 + poison)", special)
    hit(game, "Edda", 1, *faces)
    assert {name: game["Edda"][name] for name in after} == after


def test_a_slow_poison_kills_on_time_however_often_it_is_taken(against):
    game = against("1 × bite (1d4 + poison)", "poison (save or die in 2 turns)")
    hit(game, "Edda", 1, 1)
    game("turn")
    hit(game, "Edda", 1)
    game("end-fight")
    assert game["Edda"]["out"] is None
    game("turn")
    assert game["Edda"]["out"] == "dead"


def test_a_gaze_petrifies_at_the_start_of_its_turn_and_for_good(evening):
    game = evening()
    paste(game, block(special="gaze turns to stone"))
    game("start-fight", 1, 6, 1, 20, monsters=["thing"], who=["Edda", "Finn"])
    game("end-fight")
    game("day", days=30)
    assert (game["Edda"]["out"], game["Finn"]["out"]) == ("stone", None)


def test_each_level_drained_takes_its_share_of_hit_points(against):
    game = against("1 × touch (1d4 + energy drain)", "drains 2 levels")
    hit(game, "Edda", 1)
    hit(game, "Finn", 1)
    edda = game["Edda"]
    assert (edda["level"], edda["hp"], edda["max_hp"], edda["worked_out"]["base_attack"]) == (2, 9, 10, 2)
    assert game["Finn"]["out"] == "dead"


def test_regeneration_waits_and_never_mends_a_burn(against):
    game = against("1 × bite (1d4)", "regenerates 3 hp per round (3 rounds after being hurt, but not fire)")
    game("hurt", who="Thing", amount="5")
    game("hurt", who="Thing", amount="4", kind="fire")
    points = []
    for _ in range(6):
        next_round(game)
        points.append(game.fighter("Thing").hp)
    assert points == [21, 21, 21, 24, 26, 26]


def test_a_breath_is_rolled_once_saved_against_by_each_and_used_up(against):
    game = against("1 × bite (1d4) or breath", "breathes fire 1/day for 2d6", who=("Edda", "Finn", "Søren"))
    game("monsters-turn", 3, 4, 1, 20, caught=["Edda", "Finn"])
    assert [game[name]["hp"] for name in ("Edda", "Finn", "Søren")] == [13, 9, 8]
    next_round(game)
    assert "bite" in game("monsters-turn", 1, target="Edda")
    assert "breathes" in game("attack", 1, 1, 20, who="Thing", using="breath", caught=["Søren"])


def test_only_what_can_harm_it_does(against):
    game = against("1 × bite (1d4)", "hit only by silver or magic weapons; immune to cold and sleep")
    game("attack", 20, 4, who="Finn")
    game("hurt", who="Thing", amount="3", kind="fire")
    game("hurt", who="Thing", amount="3", kind="magic cold")
    assert "immune to sleep" in game("condition", who="Thing", condition="asleep")
    assert (game.fighter("Thing").hp, game.fighter("Thing").conditions) == (30, [])
    game("attack", 20, 4, who="Edda")
    game("attack", 20, 1, who="Finn", given={"silvered": "yes"})
    game("hurt", who="Thing", amount="2", kind="magical fire")
    assert game.fighter("Thing").hp == 30 - 5 - 1 - 2


def test_a_hold_takes_the_place_of_its_attack_until_the_monster_falls(against):
    game = against("1 × beak (1d4 + blood drain), 1 × tail (1d2)")
    hit(game, "Finn", 2, using="beak")
    next_round(game)
    assert "with its tail" in game("monsters-turn", 3, 1, target="Edda")
    assert game["Finn"]["hp"] == 7
    game("hurt", who="Thing", amount="30")
    assert game.conditions("Finn") == []


@pytest.mark.parametrize(("save", "conditions"), [(1, ["gripped"]), (20, [])])
def test_a_hold_that_allows_a_save(against, save, conditions):
    game = against("1 × bite (1d4 + save or be swallowed)")
    hit(game, "Edda", 1, save)
    assert game.conditions("Edda") == conditions


@pytest.mark.parametrize(("faces", "hp"), [([20, 1, 20, 1, 3, 3], 12), ([20, 1, 1], 19)])
def test_a_hug_takes_both_claws(against, faces, hp):
    game = against("2 × claw (1d4)", "hug (if both claws hit, 2d6 damage)")
    game("attack", *faces, who="Thing", target="Edda")
    assert game["Edda"]["hp"] == hp


@pytest.mark.parametrize(
    ("rules", "start", "face", "saved"),
    [
        ("classic", [1, 6], 8, True),
        ("classic", [1, 6], 7, False),
        ("over-under", [2], 9, False),
        ("over-under", [2], 19, True),
    ],
)
def test_monsters_save(evening, rules, start, face, saved):
    game = evening(rules)
    paste(game, block())
    game("start-fight", *start, monsters=["thing"], who=["Søren"])
    game("save", face, against="spells", who=["Thing"])
    assert game.reply.facts["saved"] == {"Thing": saved}


@pytest.fixture(scope="module")
def cost_of(tmp_path_factory):
    """What a fight with a monster costs the party. Each is played once, as every trait is compared with none."""

    @cache
    def forecast(special, rules):
        [fields] = as_monsters(tenfoot.read_monsters(block("2 × bite (1d6)", special)), Rules.load(rules)).values()
        path = tmp_path_factory.mktemp("thing") / "house.toml"
        path.write_text(tomlkit.dumps({"monster": {"Thing": fields}}), "utf-8")
        made = tenfoot.forecast_fight("thing", rules=f"{rules},{path}", party=PARTY, fights=500, seed=1)
        assert not made.left_out
        return made.rounds + sum(made.hp_lost.values()) + 20 * sum(made.deaths.values())

    return forecast


@pytest.mark.sweep(11)
@pytest.mark.parametrize("rules", ["classic", "over-under", "d6,death-and-dismemberment"])
@pytest.mark.parametrize(
    "special",
    ["paralysis", "poison", "gaze turns to stone", "energy drain", "regenerates 3 hp per round",
     "breathes fire for 3d6", "hit only by silver", "constriction", "charge", "charming song",
     "drains 4 Strength"],
)  # fmt: skip
def test_under_any_book_each_trait_costs_the_party(cost_of, rules, special):
    assert cost_of(special, rules) > cost_of("", rules) + 0.3


@pytest.mark.parametrize(
    ("printed", "bound"),
    [
        (["1 × sword (1d8 or by weapon)", "infravision 60'"], None),
        (["1 × touch (1d4 + swaps bodies)"], "upper"),
        (["1 × bite (1d4) or breath"], "upper"),
        (["1 × bite (1d4)", "breath turns to stone"], "upper"),
        (["1 × bite (1d4)", "-1 to hit in daylight"], "lower"),
        (["1 × bite (1d4 + rust)", "afraid of fire"], "neither"),
    ],
)
def test_a_forecast_says_which_way_it_errs(evening, terminal, printed, bound):
    paste(game := evening(), block(*printed))
    made = forecast(game, terminal)
    assert (made["bound"], bool(made["left_out"])) == (bound, bool(bound))
    assert ("wins at most" in terminal("forecast", "thing", "--fights", 10)) == (bound == "upper")


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ("Magic Resistance: 75%", ["75%"]),
        ("Magic Resistance: Standard", []),
        ("\n▶ Behead: On a natural 20 its victim loses their head.", ["Behead"]),
        ("\n▶ Poison: Save or die. One who saves still takes 3d6 damage.", ["3d6"]),
        ("\n▶ Breath: Frost, for 4d6 damage with no save.", ["no save"]),
        ("\n▶ Breath: Frost, for 4d6. Save versus breath for half damage.\n▶ Pursuit: It chases characters.", []),
        ("Special: only hit by +2 weapons", []),
    ],
)
def test_a_forecast_names_whatever_more_a_block_says(evening, terminal, more, named):
    paste(game := evening(), f"Thing\nAC: 9\nHD: 4\nAttacks: 1 bite (1d4)\n{more}")
    left_out = forecast(game, terminal)["left_out"]
    assert len(left_out) == len(named)
    assert all(words in each for words, each in zip(named, left_out, strict=True))


def test_what_is_not_played_is_put_to_the_referee_when_it_applies(against):
    game = against("1 × touch (1d4 + swaps bodies)", "turns invisible; half damage from arrows")
    missed = game("monsters-turn", 1, target="Edda")
    assert ("invisible" in missed, "swaps" in missed, "arrows" in missed) == (True, False, False)
    assert "on Edda: swaps bodies" in hit(game, "Edda", 1)
    assert "half damage" in game("attack", 1, who="Finn")
    assert "swaps" not in str(tenfoot.players_log(game.campaign))


RUST = '''
[trait.rust]
words = ["rust*"]
ask.ruins = { choices = "armours", default = "none" }
rules = """
when  | who    | do
I hit | target | set(it.armour, ruins)
"""
'''


def test_a_house_trait_reaches_monsters_that_were_pasted_before_it_and_leaves_with_its_book(against):
    game = against("1 × feeler (1d4 + rusting)")
    game("adopt", books=[{"name": "rust", "text": RUST}])
    hit(game, "Edda", 1)
    assert game["Edda"]["armour"] == "none"
    game("drop-book", name="rust")
    assert "on Finn: rusting" in hit(game, "Finn", 1)


def test_a_trait_with_a_fault_is_found_at_load(terminal, book):
    assert "Did you mean ruins" in terminal.refusal("rules", "check", book(RUST.replace(", ruins)", ", ruin)")))


def test_a_book_gives_a_monster_traits_by_name(evening):
    house = '[monster.Asp]\nhp = 4\nac_ascending = 10\nwith = { trait = "immunity", to = "fire" }\n'
    game = evening(house=house + 'attacks = [{ name = "bite", damage = "1", with = "poison" }]')
    game("start-fight", 1, 6, monsters=["asp"], who=["Edda", "Finn"])
    game("attack", 20, 1, who="Asp", target="Finn")
    game("hurt", who="Asp", amount="9", kind="fire")
    assert (game["Finn"]["out"], game.fighter("Asp").hp) == ("dead", 4)
    with pytest.raises(TenfootError, match="Did you mean poison"):
        evening(house='[monster.Asp]\nwith = "poisin"')


def test_rules_that_cannot_play_a_trait_leave_it_to_the_referee(against):
    saves = '[table.saves]\nrows = """\nagainst | ability\nluck | CHA\n"""'
    assert "For you to play" in hit(against("1 × bite (1d4 + poison)", house=saves), "Edda", 1)


@pytest.mark.parametrize("name", ["", 'name = "claw", '])
def test_attacks_with_one_name_or_none_each_have_their_own_reminders(evening, name):
    attacks = [f'{{ {name}damage = "1", rider = "{each}" }}' for each in ("itching", "sneezing", "itching", "")]
    game = evening(house=f"[monster.Imp]\nac_ascending = 10\nhit_dice = 1\nattacks = [{', '.join(attacks)}]")
    game("start-fight", 1, 1, 6, monsters=["imp"], who=["Edda"])
    blows = game("monsters-turn", 20, 20, 20, 20, target="Edda").split("Imp attacks")[1:]
    assert [re.findall("itching|sneezing", each) for each in blows] == [["itching"], ["sneezing"], ["itching"], []]


@pytest.mark.parametrize(
    ("attacks", "effect"),
    [
        ("#AT 2, D 1d4/1d6 + poison", "poison"),
        ("Att 1 × bite (1d4), 1 × bite (1d6 + poison)", "poison"),
        ("Att 1 × bite (1d4), 1 × bite (1d6 + 1d20 fire)", "20 fire"),
    ],
)
def test_a_trait_follows_only_the_attack_that_it_is_printed_with(evening, attacks, effect):
    game = evening()
    paste(game, f"Thing: AC 7, HD 2, {attacks}, ML 8")
    game("start-fight", 4, 4, 1, 6, monsters=["thing"], who=["Edda"])
    first, second = game("monsters-turn", 20, 1, 20, 1, 20, target="Edda").split("Thing attacks")[1:]
    assert effect in second and effect not in first


@pytest.mark.parametrize(
    ("attacks", "own", "poisoned"),
    [
        (["", ', with = "poison"'], "", [False, True]),
        ([', with = "poison"'] * 2, "", [True, True]),
        # As an earlier release stored a paste.
        (["", ', rider = "poison"'], '{ trait = "poison", attack = "attack" }', [False, True]),
        (["", ""], '{ trait = "poison", attack = "attack" }', [True, True]),
    ],
)
def test_attacks_of_one_name_each_have_their_own_traits(evening, attacks, own, poisoned):
    written = ", ".join(f'{{ damage = "1"{each} }}' for each in attacks)
    game = evening(house=f"[monster.Imp]\nac_ascending = 10\nhit_dice = 1\nattacks = [{written}]\nwith = [{own}]")
    game("start-fight", 1, 1, 6, monsters=["imp"], who=["Edda"])
    blows = game("monsters-turn", *[20] * (2 + sum(poisoned)), target="Edda").split("Imp attacks")[1:]
    assert ["poison" in each for each in blows] == poisoned


@pytest.mark.parametrize(("using", "dice", "poisons"), [("bite", [20, 1], False), ("bite 2", [20, 1, 20], True)])
def test_either_of_two_attacks_of_one_name_can_be_made_alone(evening, using, dice, poisons):
    game = evening()
    paste(game, "Thing: AC 7, HD 2, Att 1 × bite (1d4), 1 × bite (1d6 + poison), ML 8")
    game("start-fight", 4, 4, 1, 6, monsters=["thing"], who=["Edda"])
    told = game("attack", *dice, who="thing", target="Edda", using=using)
    assert told.count("Thing attacks") == 1
    assert ("poison" in told) == poisons


def test_two_attacks_of_one_name_each_have_their_own_poison(against):
    game = against("1 × bite (1 + poison, save at +4), 1 × bite (1 + poison, save at -4)")
    assert "Edda is dead" not in hit(game, "Edda", 10, using="bite")
    assert "Edda is dead" in hit(game, "Edda", 10, using="second bite")


def test_a_second_routine_is_not_mixed_with_the_first_when_its_attacks_are_told_apart():
    text = block("2 × claw (1 + poison) or 1 × bite (1d6), 2 × claw (1 + paralysis)")
    [fields] = as_monsters(tenfoot.read_monsters(text), Rules.load("classic")).values()
    assert [each["name"] for each in fields["attacks"]] == ["claw", "bite", "second claw"]


def test_immunity_to_fire_stops_only_the_fire_of_a_fifth_edition_attack(evening):
    game = evening(house='[sheet]\nask.immune = { is = "list", default = [] }')
    paste(
        game,
        "Ash Hound\nArmor Class 14\nHit Points 45 (6d10 + 12)\nSpeed 30 ft.\nChallenge 3 (700 XP)\nActions\n"
        "Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. "
        "Hit: 2 (1d4) piercing damage plus 7 (2d6) fire damage and 2 (1d4) cold damage.",
    )
    game.set("Edda", immune="fire")
    before = game["Edda"]["hp"]
    game("start-fight", 1, 6, monsters=["ash hound"], who=["Edda"])
    told = game("attack", 20, 1, 6, 6, 1, who="ash hound", target="Edda")
    assert "12 fire damage (2d6: 6 6), cut to 0" in told and "For you to play" not in told
    assert game["Edda"]["hp"] == before - 2


def test_a_correction_follows_its_attack(evening):
    game = evening()
    [fields] = as_monsters(tenfoot.read_monsters(block("1 × bite (1 + poison)")), Rules.load("classic")).values()
    corrected = fields | {
        "attacks": [{"name": "fang", "damage": "1"}],
        "with": [fields["with"][0] | {"bonus": "8"}, {}],
    }
    game("save-monster", name="Thing", fields=corrected, as_read=fields)
    game("start-fight", 1, 6, monsters=["thing"])
    assert "Success" in hit(game, "Edda", 2).partition("poison")[2]


def test_the_whole_routine_is_played_at_any_size(evening):
    game = evening()
    paste(
        game,
        "Wyrm: AC 9 [10], HD 3/5/7 (10/20/40hp), Att 2 claws (1), bite (2/4/6) or breath, tail (3), THAC0 17/15/13",
    )
    game("start-fight", 1, 6, monsters=["wyrm HD=7"], who=["Edda"])
    game("attack", 9, 9, 9, 8, who="Wyrm")
    assert (game.fighter("Wyrm").hp, game["Edda"]["hp"]) == (40, 20 - 1 - 1 - 6)


def test_monsters_from_the_first_release_gain_their_traits_in_one_step(tmp_path, terminal):
    old = Path(__file__).parent.parent / "data" / "format-1-mid-fight.tenfoot"
    campaign = tenfoot.open_campaign(shutil.copy(old, tmp_path))
    as_it_was_read = {
        "hp": 9,
        "ac_ascending": 10,
        "other": {"XP": "25"},
        "attacks": [{"damage": "1", "rider": "paralysis"}],
    }
    tenfoot.give(campaign, "import-monsters", monsters={"Crawler": as_it_was_read})
    assert terminal.json("forecast", "crawler", "--fights", 1)["bound"] == "upper"
    before, entries = state_of(campaign), len(log_of(campaign))
    assert "traits of Crawler" in told(tenfoot.give(campaign, "adopt", books=[{"name": "classic"}]))
    shown = terminal.json("monster", "show", "crawler")
    assert ("paralyses" in shown["ability"], shown["printed"]["XP"], len(log_of(campaign))) == (True, "25", entries + 1)
    assert terminal.json("forecast", "crawler", "--fights", 1)["bound"] is None
    campaign.undo()
    assert state_of(campaign) == before


def test_a_poison_that_is_corrected_to_sleep_no_longer_deals_half_damage(evening):
    game = evening(
        house="[monster.Thing]\nac_descending = 9\nhit_dice = 4\nhp = 30\n"
        'attacks = [{ damage = "1d4", with = { trait = "poison", effect = "sleep", halved = true } }]'
    )
    game("start-fight", 1, 6, monsters=["thing"], who=["Edda", "Finn"])
    hit(game, "Edda", 1, 1, 2)
    assert (game["Edda"]["hp"], game.conditions("Edda")) == (19, ["asleep"])


@pytest.mark.parametrize("part", ["words", "never_in", "plays", "cannot_play"])
def test_a_phrase_that_cannot_be_read_is_a_fault_of_its_book(book, terminal, part):
    assert "should start with a word" in terminal.refusal("rules", "check", book(f'[trait.odd]\n{part} = "... odd"'))


def test_extra_dice_of_another_kind_are_rolled(against):
    game = against("1 × bite (1d6 + 1d4 fire)")
    said = hit(game, "Edda", 3, 2)
    assert "Edda takes 3 damage" in said
    assert "Edda takes 2 fire damage" in said


@pytest.mark.parametrize(
    ("monster", "says"),
    [("wight", "drained of their last level"), ("shadow", "last of their STR"), ("leech", "last of their STR")],
)
def test_a_death_by_draining_gives_its_cause(bx, monster, says):
    game = bx()
    leech = {"hit_dice": "1", "ac_ascending": 10, "attacks": [{"name": "bite", "damage": "1"}]}
    game("import-monsters", monsters={"Leech": leech | {"with": [{"trait": "ability-drain", "score": "STR"}]}})
    game.set("Osric", level=1, STR=1, hp=30, max_hp=30)
    game("start-fight", monsters=[monster], seed=1)
    said = game("attack", who=monster, target="Osric", given={"modifier": "30"}, seed=1)
    assert says in said and "Osric is dead" in said
