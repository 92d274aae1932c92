"""Each of the well-known house rules does what it says, at the table and in a forecast."""

import pytest
from conftest import SEVEN
from playing import status

import tenfoot
from tenfoot.errors import TenfootError
from tenfoot.rulebook.source.books import bundled_text

BOOKS = [
    "critical-hits", "cleave", "weapon-speed", "always-hit", "exhaustion", "spell-points", "magic-dice", "bind-wounds",
    "sturdy-start", "fumbles",
]  # fmt: skip


@pytest.fixture(params=["bx", "white-box"])
def base(request):
    return request.param


@pytest.fixture
def under(base, evening, tmp_path):
    """Starts the seven under each base game, with books on top of it. White Box has no dwarf class or magic missile."""
    party = tmp_path / "seven.toml"
    text = SEVEN.read_text("utf-8").replace("dwarf", "fighter").replace('"magic missile", "magic missile"', "")
    party.write_text(text, "utf-8")
    return lambda *books, **settings: evening(
        ",".join([base, *books]), party=party, settings={"wandering": 0} | settings
    )


def forecast(rules, *monsters, fights=150, party=SEVEN, **how):
    return tenfoot.forecast_fight(*monsters, rules=rules, party=party, fights=fights, seed=1, **how)


def hp_lost(rules, *monsters, **how):
    return sum(forecast(rules, *monsters, **how).hp_lost.values())


def facing(game, *monsters):
    """Starts a fight in which the party has the first turn."""
    game("start-fight", 6, 1, monsters=list(monsters))
    return game


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_is_short_and_hides_no_field(name):
    text = bundled_text(name)
    assert len(text.splitlines()) < 30
    assert "quiet" not in text and "secret" not in text


@pytest.mark.parametrize(
    ("settings", "dice", "left"), [({}, (20, 4), 12), ({}, (19, 4), 16), ({"critical_damage": "most"}, (20, 1), 14)]
)
def test_a_natural_20(under, settings, dice, left):
    game = facing(under("critical-hits", **settings), "ogre hp=20")
    game("attack", *dice, who="Osric")
    assert game.fighter("Ogre").hp == left


def test_a_critical_hit_is_doubled_before_it_is_resisted(bx):
    game = bx("critical-hits")
    game("start-fight", monsters=["smile slime hp=20"], seed=1)
    game("attack", 20, 2, who="Hild")  # 2, and 1 each for STR and the sword
    assert game.fighter("Smile Slime").hp == 16


@pytest.mark.parametrize(("monsters_too", "left"), [(True, 10), (False, 13)])
def test_whether_monsters_strike_critically(under, monsters_too, left):
    game = facing(under("critical-hits", monsters_strike_critically=monsters_too), "ogre hp=20 damage=1d10")
    game("attack", 20, 3, who="Ogre", target="Hild")
    assert game["Hild"]["hp"] == left


def test_critical_hits_in_a_forecast():
    ours_alone = {"settings": {"monsters_strike_critically": False}}
    assert forecast("bx,critical-hits", "4 ogres", **ours_alone).rounds < forecast("bx", "4 ogres").rounds


def test_a_dropped_weapon_is_the_same_when_it_is_picked_up(under):
    game = facing(under("fumbles"), "ogre hp=20")
    game("attack", 1, 1, who="Hild")  # Her sword is magic, and so does not break.
    assert game["Hild"]["weapon"] == "none"
    game("wield", who="Hild", thing="sword")
    assert (game["Hild"]["weapon"], game["Hild"]["weapon_bonus"]) == ("sword", 1)


def test_a_plain_weapon_can_break_and_claws_cannot_be_dropped(under):
    game = facing(under("fumbles"), "ogre hp=20")
    game("attack", 1, 1, who="Osric")
    assert game["Osric"]["weapon"] == "none"
    assert "off balance" in game("attack", 1, 2, who="Ogre", target="Hild")


def test_fumbles_in_a_forecast():
    slow_work = "hill giant hp=200 damage=0 morale=12"
    assert forecast("bx,fumbles", slow_work).rounds > forecast("bx", slow_work).rounds + 0.5


def test_silver_arrows_are_bundled_as_others_are(under):
    game = under("slots")
    game("gear", who="Zoë", add=["20 silver arrows", "30 silver bolts"])
    assert game.conditions("Zoë") == []


def test_a_starting_kit_fits_in_the_slots_of_an_average_character(evening, base):
    game = evening(f"{base},slots", party=None)
    game("roll-party", count=6, fields={"STR": 9}, seed=1)
    assert [game.conditions(name) for name in game.reply.facts["names"]] == [[]] * 6


def test_too_many_slots_in_a_forecast(tmp_path):
    party = tmp_path / "one.toml"
    party.write_text('[[character]]\nname = "A"\nhp = 9\nSTR = 9\nDEX = 9\nweapon = "sword"\ngear = ["5 tents"]')
    rounds = [forecast(rules, "orc hp=8 damage=0", party=party).rounds for rules in ("bx", "bx,slots")]
    assert rounds[1] > 1.5 * rounds[0]


def test_usage_dice_take_the_place_of_counting(under):
    game = under("usage-dice")
    game("gear", who="Ilse", add=["2 torches", "2 rations", "5 arrows"])
    game("use", 2, who="Ilse", item="torch")
    game("day", 6, 6, 6, 6, 1, 6, 6)
    facing(game, "orc hp=9")("attack", 2, who="Ilse")
    game("end-fight", 1)
    ilse = game["Ilse"]
    assert [ilse[die] for die in ("torch_die", "ration_die", "arrow_die")] == [4, 4, 4]
    assert ilse["counts"] == {"torch": 2, "ration": 2, "arrow": 5}
    game("use", 1, who="Ilse", item="torch")
    assert game["Ilse"]["gear"] == ["2 rations", "5 arrows", "lit torch (6 turns left)"]
    game("day", seed=1)
    with pytest.raises(TenfootError, match="no torch"):
        game("use", who="Ilse", item="torch")


def test_a_day_in_town_rolls_no_ration_die(under):
    game = under("usage-dice")
    assert "ration die" not in game("travel", inputs={"terrain": "town"}, seed=1)
    assert "ration die" in game("travel", inputs={"terrain": "clear"}, seed=1)


def test_usage_dice_in_a_forecast(tmp_path):
    party = tmp_path / "one.toml"
    party.write_text('[[character]]\nname = "A"\nhp = 9\nSTR = 9\nDEX = 9\ngear = ["torch"]')
    how = {"party": party, "settings": {"wandering": 0}, "fights": 60}
    in_the_dark = [forecast(rules, "12 turns", **how).lacked.get("light", 0) for rules in ("bx", "bx,usage-dice")]
    assert in_the_dark == [1, 0]


def test_a_fighter_s_kill_brings_another_attack(under):
    game = facing(under("cleave"), "4 orcs hp=1")
    game("attack", 15, 1, 15, 1, 2, who="Bran")
    game("attack", 15, 1, who="Osric")
    assert [game.fighter(name).out for name in ("Orc", "Orc 2", "Orc 3", "Orc 4")] == ["dead", "dead", "dead", None]


def test_cleaving_in_a_forecast():
    assert forecast("bx,cleave", "20 orcs", tactics="plain").rounds < forecast("bx", "20 orcs", tactics="plain").rounds


def test_the_quickest_weapon_goes_first(under):
    game = under("weapon-speed")
    game("start-fight", *[5] * 7, 3, monsters=["orc hp=5"])
    order = [each.name for each in status(game.campaign).creatures]
    assert (order[:2], order[-1]) == (["Orc", "Zoë"], "Bran")


@pytest.mark.parametrize(("quick", "slow"), [("silver dagger", "sword"), ("battle axe", "heavy crossbow")])
def test_a_weapon_s_speed_follows_its_sort(evening, quick, slow):
    game = evening("white-box,weapon-speed")
    game.set("Edda", weapon=slow)
    game.set("Finn", weapon=quick)
    game("start-fight", 5, 5, 10, monsters=["orc hp=5"], who=["Edda", "Finn"])
    order = [each.name for each in status(game.campaign).creatures]
    assert order.index("Finn") < order.index("Edda")


def test_weapon_speed_in_a_forecast(tmp_path):
    def wins(weapon):
        party = tmp_path / "one.toml"
        party.write_text(f'[[character]]\nname = "A"\nhp = 1\nSTR = 10\nDEX = 10\nweapon = "{weapon}"')
        return forecast("bx,weapon-speed,always-hit", "kobold hp=1 AC=10 damage=20", party=party).win

    assert wins("dagger") > 0.5 > 0.2 > wins("two-handed sword")


def test_attacks_always_hit_and_only_the_highest_blow_counts(under):
    game, left = facing(under("always-hit"), "ogre hp=20"), []  # its AC of 14 takes off 2
    game.set("Bran", STR=15)
    for who, die in [("Osric", 5), ("Zoë", 4), ("Bran", 6)]:
        game("attack", die, who=who)
        left.append(game.fighter("Ogre").hp)
    assert left == [17, 17, 15]


@pytest.mark.parametrize(("check", "out"), [(5, None), (6, "down")])
def test_damage_past_0_comes_off_strength(under, check, out):
    game = facing(under("always-hit"), "ogre hp=20 damage=1d10")
    game("attack", 7, check, who="Ogre", target="Zoë")
    zoe = game["Zoë"]
    assert (zoe["hp"], zoe["worked_out"]["STR"], zoe["out"]) == (0, 5, out)


def test_one_who_stands_at_0_outlives_a_change_to_their_sheet(under):
    game = facing(under("always-hit"), "ogre hp=20 damage=1d10")
    game("attack", 4, who="Ogre", target="Zoë")
    game.set("Zoë", gold=5)
    assert (game["Zoë"]["hp"], game["Zoë"]["out"]) == (0, None)


def test_always_hitting_in_a_forecast():
    assert forecast("bx,always-hit", "ogre hp=3 AC=30", tactics="plain").rounds < 1.1


def test_exhaustion_stacks_wears_off_and_kills(under):
    game = under("exhaustion")
    for _ in range(3):
        game("condition", who="Hild", condition="exhausted")
    game("day")
    game("check", 13, check="save", who=["Hild"], given={"against": "breath", "number": 12})
    assert game.reply.facts["grade"] == "failure"
    game("check", 14, check="save", who=["Hild"], given={"against": "breath", "number": 12})
    assert game.reply.facts["grade"] == "success"
    game("condition", who="Hild", condition="exhausted", remove=True)
    for _ in range(4):
        game("condition", who="Hild", condition="exhausted")
    assert game["Hild"]["out"] is None
    game("condition", who="Hild", condition="exhausted")
    assert game["Hild"]["out"] == "dead"


def test_exhaustion_in_a_forecast(book):
    tired = book('builds_on = ["exhaustion"]\nsheet.rules = """\nwhen | do\nfight starts | gain("exhausted", 4)\n"""')
    assert hp_lost(f"bx,{tired}", "3 ogres") > 1.2 * hp_lost("bx,exhaustion", "3 ogres")


def test_spell_points_cast_any_known_spell_until_they_are_gone(under):
    game = under("spell-points")
    game.set("Zoë", level=2, spells="read magic, light")
    game("cast", who="Zoë", spell="read magic")
    game("cast", who="Zoë", spell="read magic")
    with pytest.raises(TenfootError, match="too little magic"):
        game("cast", who="Zoë", spell="light")
    game("day")
    assert (game["Zoë"]["castable"], game["Zoë"]["spent"]) == ({"light": 2, "read magic": 2}, [])
    game.set("Zoë", spell_book="hold portal")
    assert game["Zoë"]["castable"] == {"hold portal": 2}


@pytest.mark.parametrize("rule", ["spell-points", "magic-dice"])
def test_one_known_spell_is_cast_again_in_a_forecast(tmp_path, rule):
    party = tmp_path / "one.toml"
    party.write_text(
        '[[character]]\nname = "A"\nclass = "elf"\nlevel = 4\nhp = 9\nSTR = 9\nDEX = 9\nspells = ["magic missile"]'
    )
    rounds = [
        forecast(rules, "2 orcs hp=1 AC=40 damage=0 morale=12", party=party).rounds for rules in ("bx", f"bx,{rule}")
    ]
    assert rounds[1] < rounds[0] / 2


@pytest.mark.parametrize(
    ("faces", "spent", "hp", "level"), [((1, 2, 6), 1, 20, 4), ((4, 4, 1), 2, 17, 4), ((2, 2, 2), 0, 20, 3)]
)
def test_magic_dice(under, faces, spent, hp, level):
    game = under("magic-dice")
    game.set("Zoë", level=4, hp=20, max_hp=20, spells="read magic")
    assert "with dice 3" in game("cast", *faces, who="Zoë", spell="read magic", given={"dice": 3})
    assert [game["Zoë"][name] for name in ("dice_spent", "hp", "level")] == [spent, hp, level]


def test_magic_dice_run_out_until_a_day_of_rest(under):
    game = under("magic-dice")
    game.set("Zoë", spells="read magic")
    with pytest.raises(TenfootError, match="too little magic"):
        game("cast", who="Zoë", spell="read magic", given={"dice": 2})
    game("cast", 6, who="Zoë", spell="read magic")
    game("day")
    assert game["Zoë"]["castable"] == {}
    game("day", rest=True)
    assert game["Zoë"]["castable"] == {"read magic": 1}


@pytest.mark.parametrize(("die", "hp"), [(2, 9), (6, 11)])
def test_binding_gives_back_only_what_that_fight_took(under, die, hp):
    game = under("bind-wounds")
    game("hurt", who="Hild", amount="5")
    facing(game, "orc hp=5")("attack", 19, 4, who="Orc", target="Hild")
    game("end-fight", seed=1)
    game("turn", die, rest=True)
    game("turn", rest=True)
    assert game["Hild"]["hp"] == hp


def test_binding_wounds_in_a_forecast():
    trip = {"then": ["1 turn of rest"], "settings": {"wandering": 0}}
    assert hp_lost("bx,bind-wounds", "10 orcs", **trip) < 0.9 * hp_lost("bx", "10 orcs", **trip)


def test_a_sturdy_start(under, base):
    game, scores = under("sturdy-start"), dict.fromkeys(["STR", "DEX", "INT", "WIS", "CHA"], 10)
    game("add-character", fields={"name": "Ann", "class": "fighter", "CON": 13, **scores}, roll=True, seed=1)
    game(
        "add-character",
        1,
        1,
        1,
        1,
        1,
        fields={"name": "Bo", "class": "fighter", "level": 2, "CON": 9, **scores},
        roll=True,
    )
    assert (game["Ann"]["hp"], game["Bo"]["hp"]) == ({"bx": 8 + 1, "white-box": 6 + 1}[base], 2)


def test_scores_on_four_dice(under):
    game, scores = under("sturdy-start", four_dice=True), dict.fromkeys(["DEX", "CON", "INT", "WIS", "CHA"], 10)
    game("add-character", 1, 4, 5, 6, fields={"name": "Ann", "class": "fighter", "gold": 0, **scores}, roll=True)
    assert game["Ann"]["STR"] == 15


def test_a_sturdy_party_in_a_forecast(tmp_path, terminal):
    def win(rules):
        tenfoot.give(tenfoot.new_campaign(tmp_path / f"{rules}.tenfoot", rules), "roll-party", seed=2)
        return terminal.json("forecast", "5 orcs", "-c", f"{rules}.tenfoot", "--fights", 150, "--seed", 1)["win"]

    assert win("bx,sturdy-start") > win("bx")


@pytest.mark.parametrize("name", ["spell-points", "hazard-die"])
def test_a_rule_that_needs_a_base_game_says_that_it_brings_one(terminal, evening, name):
    assert "needs a base game, so it brings B/X." in terminal("new", "a.tenfoot", "--rules", f"classic,{name}")
    assert "so it brings B/X." in evening(party=None)("adopt", books=[{"name": name}])
    assert "brings" not in terminal("new", "b.tenfoot", "--rules", f"{name},bx")


def test_dungeoneering_has_no_thief_on_a_base_game(evening):
    game = evening("bx,dungeoneering", party=None)
    game("roll-party", count=4, seed=1)
    party = [game[name] for name in game.reply.facts["names"]]
    assert "thief" not in [each["class"] for each in party]
    assert len({skill for each in party[:2] for skill in each["skills"]}) == 6
    picker = next(each["name"] for each in party if "Pick Locks" in each["skills"])
    game("check", 20, check="pick-locks", who=[picker])
    assert game.reply.facts["grade"] == "success"
    with pytest.raises(TenfootError, match="no check called"):
        game("check", check="open-locks", who=[picker])
    game("add-character", fields={"name": "Quick", "DEX": 18, "STR": 9, "INT": 9, "WIS": 9}, roll=True, seed=1)
    assert game["Quick"]["class"] == "fighter"


def test_the_hazard_die(under):
    game = under("hazard-die")
    game("import-tables", text="# Barrow\nd2 | Meet\n1-2 | 3 skeletons")
    game("gear", who="Hild", add=["torch"])
    game("use", who="Hild", item="torch")
    for _ in range(7):
        game("turn", 6, rest=True)
    assert game.status.watched["light"].name == "torchlight"
    game("turn", 4)
    game("turn", 3)
    assert (game.status.watched, game.conditions("Tor")) == ({"light": None}, ["weary"])
    game("set-rules", settings={"wandering_table": "barrow"})
    game("turn", 1, 1, *[3] * 6)
    assert game.status.encounter.monsters == ["3 Skeleton"]


def test_carousing(under):
    game = under("carousing")
    assert "betrothed" in game("check", 2, 1, 4, check="carouse", who=["Hild"])
    assert "mishap" not in game("check", 6, 20, check="carouse", who=["Hild"])
    assert (game["Hild"]["gold"], game["Hild"]["xp"]) == (0, 4500)
