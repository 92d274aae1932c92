"""What the pages offer under a whole game, and what a phone may do in one."""

import html
import json
import re

import pytest


@pytest.fixture
def referee(serve, bx):
    return serve(bx().campaign).referee


def offered(referee, **form):
    return re.findall(r'name="check" value="(.*?)"', referee.post("/previews/checks", form).text)


def found(referee, **form):
    return re.findall('aria-label="How many: (.*?)"', html.unescape(referee.post("/previews/monsters", form).text))


def test_the_checks_that_fit_come_first_and_the_rest_are_a_search_away(referee):
    referee("add-character", fields={"name": "Tam", "class": "thief"}, roll=True)
    assert offered(referee, who=["Tor"])[0] == "spot-stonework"
    assert "open-locks" in offered(referee, who=["Tam"])[:8]
    assert not {"open-locks", "spot-stonework"} & set(offered(referee, who=["Hild"]))
    assert offered(referee, who=["Hild"], find="LOCK", check="save")[::2] == ["open-locks", "save"]
    assert len(offered(referee, every=True)) == len(referee.get("/api/checks").json())


def test_a_house_check_that_reads_no_sheet_is_offered_for_anyone(referee):
    referee("adopt", books=[{"name": "ours", "text": '[check.omen]\nroll = "d6"\nsucceeds = "roll = 6"'}])
    assert "omen" in offered(referee, who=["Hild"])


def test_monsters_are_found_by_name_or_trait_and_one_with_a_number_stays(referee):
    assert found(referee, find="ghou") == ["Ghoul", "Thoul"]
    assert {"Ghoul", "Carcass Crawler"} <= set(found(referee, find="paralysis"))
    assert {"Werewolf", "Wolf"} <= set(found(referee, find="Wolves"))
    assert "Orc" not in found(referee, find="damage")
    assert found(referee, find="wight", monsters=["3 Orc"]) == ["Wight", "Orc"]
    assert '<span class="tag">energy drain</span>' in referee.post("/previews/monsters", {"find": "wight"}).text


def test_a_fight_of_two_hundred_is_a_small_update(referee):
    referee("start-fight", monsters=["193 kobolds hp=99 damage=0"])
    for _ in range(3):
        referee("round")
    for caller, path in ((referee, "/referee/fight"), (referee.invite("Hild"), "/seat")):
        assert 20_000 < len(json.dumps(caller.get(path).text)) < 300_000


def test_turning_affects_only_those_that_are_picked(referee):
    referee("start-fight", monsters=["3 skeletons hp=4"], dice=[6, 1])
    referee("check", check="turn-undead", who=["Osric"], targets=["Skeleton 3"], dice=[6, 6])
    assert [each["name"] for each in referee.view["fight"]["creatures"] if each["out"]] == ["Skeleton 3"]


def test_a_player_casts_only_if_allowed_and_in_a_fight_only_on_their_turn(referee):
    ilse, missile = referee.invite("Ilse"), {"who": "Ilse", "spell": "magic missile"}
    assert ilse.order("cast", **missile).status_code == 403
    referee("allow", spells_and_gear=True)
    assert ilse.order("cast", **missile, anyway=True).status_code == 403
    referee("start-fight", monsters=["ogre hp=30"], dice=[1, 6])
    assert ilse.order("cast", **missile, target="Ogre").status_code == 403
    referee("pass")
    assert ilse.order("cast", **missile, target="Hild").status_code == 403
    ilse("cast", **missile, target="Ogre")
    assert ilse.view["character"]["castable"] == {"magic missile": 1}


def test_a_side_acts_in_any_order_but_for_the_slow_and_the_hindered(referee):
    stuck = '[condition.stuck]\nrules = """\nwhen | do\nmy turn | lose("stuck")\n"""'
    referee("adopt", books=[{"name": "ours", "text": stuck}])
    referee("allow", fight_rolls=True)
    referee("set-character", who="Bran", fields={"weapon": "two-handed sword"})
    referee("condition", who="Osric", condition="stuck")
    referee("start-fight", monsters=["ogre hp=90"], who=["Hild", "Bran", "Osric", "Ilse"], dice=[6, 1])
    hild, bran, ilse = map(referee.invite, ("Hild", "Bran", "Ilse"))
    assert ilse.view["fight"]["may_act"] == ["Hild", "Ilse"]
    assert ilse.get("/seat").text.count(">to act<") == 2
    ilse("attack", who="Ilse", target="Ogre")
    assert ilse.order("attack", who="Ilse", target="Ogre").status_code == 403
    assert bran.order("attack", who="Bran", target="Ogre").status_code == 403
    hild("pass", who="Hild")
    assert ilse.view["fight"]["may_act"] == ["Osric"]


@pytest.mark.parametrize(
    "deed",
    [
        {"do": "attack", "who": "Osric"},
        {"do": "check", "check": "turn-undead", "who": ["Osric"]},
        {"do": "flee", "who": "Osric"},
    ],
)
def test_acting_early_does_not_escape_a_rule_that_costs_the_turn(serve, bx, deed):
    rules = 'when | if | do\nmy turn | me.name = "Osric" | gain("dazed")'
    referee = serve(bx(house=f'condition.dazed.cannot = ["act"]\nfight.rules = """{rules}"""').campaign).referee
    referee("allow", fight_rolls=True)
    referee("start-fight", monsters=["skeleton hp=4"], dice=[6, 1])
    lines = referee.invite("Osric")(**deed)["lines"]
    assert "loses the turn" in lines[-1]["text"] and not any(each["check"] for each in lines)
    assert "retreating" not in str(lines)


@pytest.mark.parametrize(("hindered", "left"), [("Orc", ["Ilse"]), ("Osric", ["Zoë", "Orc", "Ilse"])])
def test_the_first_button_plays_no_turn_that_it_does_not_name(serve, bx, monkeypatch, hindered, left):
    table = serve(bx().campaign)
    referee = table.referee
    referee("allow", fight_rolls=True)
    referee("set-character", who="Ilse", fields={"weapon": "staff"})
    referee("start-fight", monsters=["orc hp=90"], who=["Hild", "Osric", "Zoë", "Ilse"], dice=[6, 1])
    referee("condition", who=hindered, condition="surprised")
    table.phones(monkeypatch, *(["Osric", "Zoë"] if hindered == "Osric" else []))
    referee(**json.loads(re.search("id=\"what-is-due\" data-body='(.*?)'", referee.get("/referee/fight").text)[1]))
    assert [each["name"] for each in referee.view["fight"]["creatures"] if not each["acted"]] == left


def test_two_phones_press_at_once_and_nobody_has_two_turns(referee):
    referee("allow", fight_rolls=True, real_dice=True)
    referee("start-fight", monsters=["ogre hp=90"], dice=[6, 1])
    hild, ilse = map(referee.invite, ("Hild", "Ilse"))
    hild_saw, ilse_saw = hild.view["seen"], ilse.view["seen"]
    hild("attack", who="Hild", seen=hild_saw)
    ilse("attack", who="Ilse", seen=ilse_saw)
    assert ilse.order("attack", who="Ilse", seen=ilse_saw).status_code == 409

    referee("undo", steps=2)
    hild("attack", who="Hild", real=True)
    assert "A turn is being played" in ilse.get("/seat").text
    assert "A turn is being played" in ilse.order("attack", who="Ilse", seen=ilse_saw).json()["error"]
    assert "still wanted" in referee.order("redo").json()["error"]
    hild.throw(face=1)
    assert "Hild" not in ilse.view["fight"]["may_act"] and not ilse.view["must_wait"]


def test_a_slow_weapon_taken_up_in_mid_round_keeps_the_turn_and_a_secret_hindrance_spends_it(referee):
    referee("allow", fight_rolls=True)
    referee("share-seat", who="Bran", holder="Ilse")
    referee("start-fight", monsters=["ogre hp=90"], dice=[6, 1])
    referee("set-character", who="Ilse", fields={"weapon": "staff"})
    referee("condition", who="Ilse", condition="paralysed", secret=True)
    ilse = referee.invite("Ilse")
    assert "The table is also waiting for Bran" in ilse.get("/seat").text
    assert '<span class="tag secret">paralysed' in referee.get("/referee/table").text
    assert ilse("attack", who="Ilse")["lines"][0]["text"] == "Ilse does nothing."
    assert "The table is waiting for Bran" in ilse.get("/seat").text


def test_a_link_opens_the_seats_that_it_holds_and_no_other(referee):
    hild = referee.invite("Hild")

    def seen(name):
        return hild.get(f"/api/view?for={name}").json()["character"]["name"]

    assert seen("Bran") == "Hild"
    referee("share-seat", who="Bran", holder="Hild")
    assert (seen("bran"), seen("Tor"), hild.view["holds"]) == ("Bran", "Hild", ["Bran"])
    for who, holder in (("Tor", "Bran"), ("Hild", "Tor"), ("Tor", "Tor")):
        assert referee.order("share-seat", who=who, holder=holder).status_code == 400
    referee("set-character", who="Bran", fields={"name": "Brandr"})
    assert seen("Brandr") == "Brandr"
    referee("share-seat", who="Brandr")
    assert seen("Brandr") == "Hild"


def test_a_draft_is_playtested_against_the_present_rules(referee):
    draft = {"books": [{"name": "house", "text": 'builds_on = "bx"\nfight.damage.weapon = "50"'}]}
    lines = referee.post("/previews/forecast", {"monsters": ["6 ogres"], "fights": 250, "each": [draft]}).text
    assert re.search(r"With house the party wins \d+ points more often", json.loads(lines.splitlines()[-1]))


def test_what_happens_to_several_is_said_once(referee):
    referee("turn", turns=6)
    assert "Hild, Osric, Zoë, Bran, Ilse, Tor and Wulf are weary." in referee.get("/referee/table").text


def test_one_who_marches_behind_is_told_why_they_cannot_attack(referee):
    referee("allow", fight_rolls=True)
    referee("march", ranks=[["Wulf"]])
    referee("start-fight", monsters=["ogre hp=30"], dice=[6, 1])
    view = referee.invite("Hild").view
    assert "marches behind" in view["held_back"]
    assert "attack" not in [each["do"] for each in view["may"]]


def test_remarks_and_bars_that_read_a_secret_stay_with_the_referee(serve, bx):
    house = """
        builds_on = "bx"
        setting.dead_magic = { default = false, secret = true }
        party = { ask.doom = { default = 3, secret = true }, status = "if | say\\nyes | Doom is {party.doom}." }
        sheet.notices = "if | say | secret\\nlevel = 3 | {name} is a doppelganger. | yes"
        item.torch = { like = "torch", barred = "if | say\\ndead_magic | No fire here." }
    """
    referee = serve(bx(house=house).campaign).referee
    referee("allow", spells_and_gear=True)
    referee("gear", who="Hild", add=["torch"])
    hild = referee.invite("Hild")
    before = hild.view
    referee("set-rules", settings={"dead_magic": True})
    assert hild.view == before
    for secret in ("Doom is", "doppelganger"):
        assert (secret in str(referee.view), secret in str(before)) == (True, False)
