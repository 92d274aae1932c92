"""One list says what each creature can do, to whom and at what odds, and the commands keep to it."""

import random
from dataclasses import asdict
from fractions import Fraction

import pytest
from conftest import PARTY, SEVEN
from playing import Evening, state_of, status, told

from tenfoot import TenfootError
from tenfoot.campaign.commands.catalogue import read_command
from tenfoot.campaign.dispatcher import Dispatcher
from tenfoot.campaign.permissions import Forbidden
from tenfoot.campaign.seat_links import REFEREE, Seat
from tenfoot.campaign.seat_requests import AnswerRequest, CommandRequest
from tenfoot.campaign.views.actions import players_actions, referees_actions
from tenfoot.dice.answers import Script, Scripted
from tenfoot.engine.names import all_called
from tenfoot.export.results.actions import action_row

TURNING = {"do": "check", "check": "turn-undead", "who": ["Osric"]}
SHEETS = """character = [
  { name = "Hild", class = "fighter", level = 3, hp = 16, armour = "chain", weapon = "sword", gear = ["oil"], @ },
  { name = "Osric", class = "cleric", level = 2, hp = 10, weapon = "mace", spells = ["cure light wounds"], @ },
  { name = "Zoë", class = "magic-user", hp = 4, weapon = "dagger", spells = ["sleep"], gear = ["2 holy water"], @ },
]""".replace("@", "STR = 10, DEX = 10, CON = 10, INT = 10, WIS = 10, CHA = 10")


@pytest.fixture
def three(tmp_path):
    (party := tmp_path / "three.toml").write_text(SHEETS, "utf-8")
    return party


@pytest.fixture
def game(tmp_path, three):
    return Evening(tmp_path / "a.tenfoot", "bx", three)


def listed(game, name):
    with game.campaign.look() as state:
        return {each.name: each for each in referees_actions(state.world, all_called(state.world, name)[0])}


def seat(game, name):
    with game.campaign.look() as state:
        return Seat(state.character(name).id)


def phone(game, name):
    with Dispatcher(game.campaign).views() as views:
        return views.view(seat(game, name))


def order(game, giver, command, **more):
    return Dispatcher(game.campaign).give(giver, CommandRequest(command=read_command(command), **more))


def fight(game, monsters, count=1):
    """The party has the initiative, and each monster has 5 hit points."""
    game("start-fight", 6, 1, monsters=[f"{count} {monsters} hp=5"])


def test_a_flask_and_a_spell_have_odds_for_the_referee_alone(game):
    game.set("Zoë", level=5, spells=["charm person", "sleep", "fire ball"])
    fight(game, "orcs", 2)
    zoe, oil = listed(game, "Zoë"), listed(game, "Hild")["oil"]
    # An orc has AC 13, and saves against spells on 16.
    assert (action_row(oil).aim, [each.odds for each in oil.targets]) == ("on Orc · 40%", ["2/5", "2/5"])
    assert (action_row(zoe["charm person"]).aim, zoe["sleep"].odds) == ("on Orc · 75% to fail the save", None)
    assert action_row(zoe["fire ball"]).aim == "on Orc and Orc 2 · Orc: 75% to fail the save"
    with game.campaign.look() as state:
        assert {each.odds for who in state.party for each in players_actions(state, who)} == {None}


@pytest.mark.parametrize("rules", ["bx", "white-box", "bx,over-under", "white-box,over-under"])
@pytest.mark.parametrize(("who", "deed"), [("Hild", "oil"), ("Zoë", "charm person")])
def test_their_odds_are_the_share_of_faces_on_which_they_work(tmp_path, three, rules, who, deed):
    game = Evening(tmp_path / "a.tenfoot", rules, three)
    game.set("Zoë", spells=["charm person"])
    game("start-fight", monsters=["orc hp=50"], seed=1)
    action, worked = listed(game, who)[deed], 0
    for face in range(1, 21):
        dice = Script(real=True, faces=(face, *[1] * 5), spare_allowed=True)
        reply = game.campaign.run(read_command(action.command | {"anyway": True}), Scripted(dice))
        orc = game.fighter("Orc")
        worked += bool(orc.hp < 50 or orc.conditions or orc.out)
        game.campaign.undo()
    assert Fraction(worked, 20) == Fraction(action.odds)
    assert deed != "oil" or "Hild, attack" in " ".join(each.text for each in reply.events)


# Random fights


def first_roll(reply):
    return next(each.check for each in reply.events if each.check)


def chance_of_the_roll(game, action, reply):
    """Reads the chance of success off the roll that was made, from the grade that it shows for each face."""
    if any("needs no roll" in each.text for each in reply.events[:3]):
        return Fraction(1)
    made = first_roll(reply)
    if made["faces"]:
        share = Fraction(sum(each in ("success", "critical") for each in made["faces"]), len(made["faces"]))
        return 1 - share if made["title"] == "Defence" else share
    if not made["dice"]:
        return Fraction(made["grade"] in ("success", "critical"))
    # Two dice have no strip of faces, so the very command is given again with each pair.
    successes = 0
    for total in range(2, 13):
        game.campaign.undo()
        dice = Script(real=True, faces=((total + 1) // 2, total // 2, *[1] * 20), spare_allowed=True)
        again = game.campaign.run(read_command(action), Scripted(dice))
        successes += (6 - abs(total - 7)) * (first_roll(again)["grade"] == "success")
    return Fraction(successes, 36)


def try_one(game, luck, action):
    """Gives an action of the list, checks what comes of it, and says which promise that tested."""
    target = luck.choice([None, *action.targets[:8]]) if not action.why_not else None
    command = action.command | (action.at(target.name) if target else {})
    before = state_of(game.campaign)
    try:
        reply = game.campaign.run(read_command(command), Scripted(Script(seed=luck.randrange(10**6))))
    except TenfootError as error:
        assert (str(error), state_of(game.campaign)) == (action.why_not, before)
        return "refused"
    if action.why_not:
        assert (reply.entry, first_roll(reply)["says"]) == (None, action.why_not)
        return "refused"
    assert reply.entry
    if action_row(action).aim.startswith("on ") and not target and not action.several:
        assert action.default[0] in " ".join(each.text for each in reply.events)
    odds = (target or action).odds
    # A turn that starts out of order plays its own rolls first.
    if odds is None or not reply.events[0].text.startswith((f"{action.command['who']} attacks", "Osric, turn")):
        return "accepted"
    assert chance_of_the_roll(game, command, reply) == Fraction(odds)
    return "odds"


@pytest.mark.sweep(2)
@pytest.mark.parametrize(
    ("rules", "party", "foes"),
    [
        ("bx", None, ["3 ghouls", "2 wights", "4 skeletons", "3 orcs", "gargoyle", "white dragon", "giant scorpion"]),
        ("bx,over-under", None, ["2 ghouls", "3 zombies", "3 goblins"]),
        ("d6", SEVEN, ["over ooze", "2 face sucker oozes", "night slime", "blink ooze", "silver slime"]),
        ("over-under", PARTY, ["over ooze", "2 mint jellies", "stuffing slime"]),
    ],
)
def test_what_is_offered_is_accepted_at_its_odds_and_the_rest_is_refused(tmp_path, three, rules, party, foes):
    luck, tested = random.Random(rules), []
    for number in range(4):
        game = Evening(tmp_path / f"{number}.tenfoot", rules, party or three)
        game("allow", fight_rolls=True, spells_and_gear=True)
        game("start-fight", monsters=luck.sample(foes, 2), seed=number)
        for _ in range(25):
            view = status(game.campaign)
            if view.result:
                break
            someone = luck.choice([each for each in view.creatures if not each.out])
            if luck.random() < 0.15 and not someone.conditions:
                game("condition", who=someone.name, condition=luck.choice(["paralysed", "asleep"]), seed=1)
            elif luck.random() < 0.1 and someone.side == "monsters" and not someone.conditions:
                game("show-monsters", monsters=[someone.name], hide=not someone.hidden, seed=1)
            elif view.due == "round":
                game("next", seed=number)
            elif view.due == "character" and luck.random() < 0.3 and phone(game, view.turn).actions:
                offered = [command for each in phone(game, view.turn).actions for command in each.commands]
                assert order(game, seat(game, view.turn), luck.choice(offered)).entry
                game.campaign.undo()
            elif actions := [e for e in listed(game, someone.name).values() if e.verb != "flee" or e.why_not]:
                tested.append(try_one(game, luck, luck.choice(actions)))
    assert {"accepted", "refused", "odds"} == set(tested)


def test_a_players_list_is_the_same_whatever_the_secrets(tmp_path, three):
    lists = []
    for number, numbers in enumerate(["", " hit_dice=7 ac_ascending=19"]):
        game = Evening(tmp_path / f"{number}.tenfoot", "bx", three)
        fight(game, f"skeletons{numbers}", 2)
        if numbers:
            game("reinforce", creatures=["wight"], hidden=True, seed=1)
            game("condition", who="Hild", condition="paralysed", secret=True, seed=1)
        with game.campaign.look() as state:
            lists.append([asdict(action) for each in state.party for action in players_actions(state, each)])
    assert lists[0] == lists[1]
    assert {each["odds"] for each in lists[0]} == {None}


HINDRANCES = """
condition.hexed = { secret = true, cannot = ["attack", "cast", "flee"] }
condition.doting = { secret = true, cannot = "harm its source" }
condition.hushed = { secret = true }
condition.phantom = { secret = true, cannot = "be hit" }
spell.sleep = { like = "sleep", barred = "if | say\\n'hushed' in me.conditions | No sound comes." }
"""


@pytest.mark.parametrize(
    ("condition", "command", "why"),
    [
        ("hexed", {"do": "attack", "target": "Orc"}, "Zoë is hexed, and cannot attack."),
        ("hexed", {"do": "cast", "spell": "sleep"}, "Zoë is hexed, and cannot cast."),
        ("hexed", {"do": "flee"}, "Zoë is hexed, and cannot flee."),
        ("doting", {"do": "attack"}, "Zoë is doting, and cannot damage Orc."),
        ("hushed", {"do": "cast", "spell": "sleep"}, "No sound comes."),
    ],
)
def test_a_secret_bar_to_one_deed_spends_the_turn_and_only_the_referee_hears_why(
    evening, three, condition, command, why
):
    game = evening("bx", HINDRANCES, party=three)
    game("allow", fight_rolls=True, spells_and_gear=True)
    fight(game, "orc")
    before = phone(game, "Zoë")
    game("condition", who="Zoë", condition=condition, source="Orc")
    assert phone(game, "Zoë") == before
    [telling] = order(game, seat(game, "Zoë"), command | {"who": "Zoë"}).events
    assert (telling.public, telling.text) == ("Zoë does nothing.", f"Zoë does nothing. {why}")
    assert "Zoë" not in phone(game, "Zoë").fight.may_act
    assert listed(game, "Zoë")["sleep"].left == 1


@pytest.mark.parametrize("condition", ["phantom", "paralysed"])
def test_a_monster_s_secret_condition_changes_no_list_of_targets(evening, three, condition):
    game = evening("bx", HINDRANCES, party=three)
    game("allow", fight_rolls=True, spells_and_gear=True)
    fight(game, "orcs", 2)
    before = phone(game, "Zoë")
    game("condition", who="Orc", condition=condition, secret=True, seed=1)
    assert phone(game, "Zoë") == before


@pytest.mark.parametrize("command", [{"do": "attack", "target": "Orc"}, {"do": "cast", "spell": "sleep"}])
def test_a_try_at_a_monster_that_secretly_cannot_be_hit_comes_to_nothing(evening, three, command):
    game = evening("bx", HINDRANCES, party=three)
    game("allow", fight_rolls=True, spells_and_gear=True)
    fight(game, "orc")
    game("condition", who="Orc", condition="phantom")
    [telling] = order(game, seat(game, "Zoë"), command | {"who": "Zoë"}).events
    assert telling.public == "Zoë does nothing." != telling.text


def test_a_secret_bar_gives_no_refusal_outside_a_fight_either(game):
    game("allow", spells_and_gear=True)
    game.set("Osric", hp=1)
    game("condition", who="Osric", condition="paralysed", secret=True, seed=1)
    reply = order(game, seat(game, "Osric"), {"do": "cast", "who": "Osric", "spell": "cure light wounds"})
    assert [each.public for each in reply.events] == ["Osric does nothing."]
    assert "Osric is paralysed" in told(reply) and game["Osric"]["hp"] == 1


# Turning


def test_turning_is_against_the_undead_at_hand_or_in_sight(game, terminal):
    game("meet", monsters=["3 goblins", "2 wights"], seed=1)
    odds = terminal.json("odds", "turn-undead", "--who", "Osric", "-c", str(game.campaign.path))
    assert odds["rows"][0]["success"] == "1/12"
    assert "against Wight" in game("check", 3, 3, check="turn-undead", who=["Osric"])
    assert game.reply.facts["result"] == "unmoved" and "Wight" not in game.reply.events[0].public
    game("check", check="turn-undead", who=["Osric"], given={"HD": 1})
    assert game.reply.facts["result"] == "turned"


def test_turning_with_nobody_at_hand_says_what_it_assumes(game):
    game("check", check="turn-undead", who=["Osric"])
    assert "No monster is at hand, so this takes HD = 1" in game.reply.notices[0]


def test_a_request_to_turn_has_true_odds_for_the_referee_and_none_on_the_phone(game):
    fight(game, "ghouls", 2)
    assert listed(game, "Osric")["turn undead"].odds == "5/18"
    assert "turn undead" not in listed(game, "Hild")
    game("ask", check="turn-undead", who=["Osric"])
    assert phone(game, "Osric").ask.chance is None
    assert "turn-undead" not in [each.check for each in phone(game, "Osric").chances]


def test_a_player_who_guesses_wrong_pays_and_is_told_no_secret(game):
    game("allow", fight_rolls=True, spells_and_gear=True)
    fight(game, "gargoyle")
    game("pass")
    order(game, seat(game, "Osric"), TURNING)
    assert [each.text for each in phone(game, "Osric").outcome] == ["Osric tries turn undead, and nothing comes of it."]
    assert listed(game, "Zoë")["holy water"].why_not == "Holy water would have no effect on anyone in sight."
    order(game, seat(game, "Zoë"), {"do": "use", "who": "Zoë", "item": "holy water"})
    assert listed(game, "Zoë")["holy water"].left == 1


# Default targets


def test_a_cure_goes_to_the_paralysed_then_to_the_worst_hurt_and_never_to_nobody(game):
    with pytest.raises(TenfootError, match="Nobody needs cure light wounds"):
        game("cast", who="Osric", spell="cure light wounds")
    game("hurt", who="Hild", amount="5")
    game("hurt", who="Zoë", amount="3")
    assert listed(game, "Osric")["cure light wounds"].default == ["Zoë"]
    game("condition", who="Hild", condition="paralysed", seed=1)
    assert "casts cure light wounds on Hild" in game("cast", who="Osric", spell="cure light wounds")
    assert game.conditions("Hild") == []


@pytest.mark.parametrize(("do", "what"), [("cast", {"spell": "sleep"}), ("use", {"item": "holy water"})])
def test_nothing_is_spent_on_nobody(game, do, what):
    before = game["Zoë"]
    with pytest.raises(TenfootError, match="has nobody to act on"):
        game(do, who="Zoë", **what)
    game("meet", monsters=["2 zombies"], seed=1)
    with pytest.raises(TenfootError, match="in no fight yet"):
        game(do, who="Zoë", **what)
    assert game["Zoë"] == before
    game(do, who="Zoë", anyway=True, **what)
    assert game["Zoë"] != before


def test_the_terminal_lists_actions(game, terminal):
    fight(game, "ghouls", 2)
    said = " ".join(terminal("fight", "actions", "Osric", "-c", str(game.campaign.path)).split())
    assert "Turn undead on Ghoul and Ghoul 2 · 27.8%" in said and "Nobody needs cure light wounds." in said
    assert "Attack on Ghoul · 40% (or Ghoul 2 40%)" in " ".join(terminal("fight", "status").split())
    assert "%" not in terminal("fight", "actions", "--as", "Osric")


# Rounds


def test_a_round_passes_until_the_colony_comes(tmp_path):
    game = Evening(tmp_path / "a.tenfoot", "d6")
    game("start-fight", 6, 1, monsters=["night slime colony=yes hp=1"])
    game("attack", 20, 4, 1, 1, 1)
    assert "turn ends" in game("party-attacks")
    game.campaign.undo()
    assert "Joining the fight" in game("round", seed=1)
    assert status(game.campaign).round == 2


def test_a_round_stops_as_the_last_monster_in_sight_falls_and_then_goes_on(game):
    fight(game, "orcs", 2)
    game("show-monsters", monsters=["Orc 2"], hide=True)
    assert "Round 2" not in game("round", 20, 8)
    assert "Round 2" in game("round", 6, 1)


def test_a_round_goes_for_those_ticked(game):
    game("start-fight", 6, 1, monsters=["3 orcs hp=50"])
    said = game("round", targets=["Orc 3", "Hild"], seed=2)
    assert said.count("attacks Orc 3") == 3 and said.count("attacks Hild") == 3


# Waiting, and requests


def test_a_second_command_is_refused_while_a_die_is_awaited(game):
    game("allow", fight_rolls=True)
    fight(game, "orcs", 2)
    order(game, REFEREE, {"do": "attack", "who": "Hild"}, real=True)
    for command, real in [({"do": "party-attacks"}, False), (TURNING, True), ({"do": "roll", "notation": "d6"}, True)]:
        with pytest.raises(TenfootError, match="This is still wanted: d20 for Hild's attack"):
            order(game, REFEREE, command, real=real)
    assert phone(game, "Hild").actions == []
    with pytest.raises(Forbidden):
        order(game, seat(game, "Hild"), {"do": "attack", "who": "Hild", "target": "Orc"})
    assert order(game, REFEREE, {"do": "note", "text": "It can wait."}).entry
    assert Dispatcher(game.campaign).answer(REFEREE, AnswerRequest(face=1)).entry


@pytest.mark.parametrize(
    "change",
    [
        {"do": "hurt", "who": "Ghoul", "amount": "9"},
        {"do": "condition", "who": "Osric", "condition": "paralysed"},
        {"do": "set-character", "who": "Osric", "fields": {"class": "fighter", "spells": []}},
    ],
    ids=lambda change: change["do"],
)
def test_a_request_leaves_the_phone_once_it_is_impossible(game, change):
    fight(game, "ghoul")
    game("ask", check="turn-undead", who=["Osric"])
    assert "Osric can no longer try turn undead." in told(order(game, REFEREE, change))
    assert phone(game, "Osric").ask is None
    game.campaign.undo()
    assert phone(game, "Osric").ask.title == "Turn undead"


def test_a_player_throws_the_die_of_their_cure_and_sees_what_it_did(game):
    game("allow", real_dice=True, spells_and_gear=True)
    game("hurt", who="Hild", amount="9")
    osric = seat(game, "Osric")
    order(game, osric, {"do": "cast", "who": "Osric", "spell": "cure light wounds"}, real=True)
    assert phone(game, "Osric").die.sides == 6
    Dispatcher(game.campaign).answer(osric, AnswerRequest(face=4))
    assert phone(game, "Osric").outcome[-1].text == "Hild regains 5 hp (1d6: 4): 12 of 16."


def test_a_phone_has_each_of_the_saves(game):
    saves = {each.given["against"]: each.chance.success for each in phone(game, "Hild").chances if each.check == "save"}
    assert saves == {"death": "9/20", "wands": "2/5", "paralysis": "7/20", "breath": "3/10", "spells": "1/4"}


def test_a_phone_shows_an_attack_with_its_damage_and_no_more(game):
    game("start-fight", 6, 1, monsters=["orc hp=50"])
    game("party-attacks", 19, 3, 2, 2)
    attack, roll, damage = (each.text for each in phone(game, "Hild").outcome)
    assert (attack, damage) == ("Hild attacks Orc.", "Orc is hit for 3 slashing damage.") and "19" in roll


def test_the_partys_attacks_can_be_for_only_some(game):
    game("start-fight", 6, 1, monsters=["orc hp=50"])
    said = game("party-attacks", 2, 2, who=["Hild", "Osric"])
    assert "Osric attacks" in said and "Zoë attacks" not in said
    with pytest.raises(TenfootError, match="It is Zoë's turn"):
        game("party-attacks", who=["Hild"])
    assert "Zoë attacks" in game("party-attacks", 2)
