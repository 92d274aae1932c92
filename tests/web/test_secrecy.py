"""Two campaigns that differ only in secrets look the same to a player, in every byte but the time."""

import json
import re
from pathlib import Path

import pytest
from campaigns import fresh_campaign

PARTY = Path(__file__).parents[1] / "data" / "party.toml"

PROBES = [
    {"do": "attack", "who": "Finn", "target": "Night Slime"},
    {"do": "attack", "who": "Finn", "target": "Nothing"},
    {"do": "check", "check": "pick-locks", "who": ["Finn"], "on": "gate"},
    {"do": "check", "check": "attack", "who": ["Finn"], "vs": "Ogre"},
    {"do": "reveal", "entry": 3},
    {"do": "answer", "who": "Finn", "seen": "long ago"},
]


class Witness:
    """A player, who keeps everything that they are sent."""

    def __init__(self, referee, name="Finn"):
        self.player, self.heard = referee.invite(name), []

    def keep(self, response):
        self.heard.append(
            re.sub(r"\d{4}-\d\d-\d\dT[\d:+]+|\d\d:\d\d(?=</time>)", "", f"{response.status_code} {response.text}")
        )

    def look_round(self):
        for path in ("/seat", "/api/view", "/api/log", "/api/log?search=broken", "/referee/fight"):
            self.keep(self.player.get(path))
        for command in PROBES:
            self.keep(self.player.order(**command))


def a_secret_sneak(referee, witness, lucky):
    referee("check", check="sneak", who=["Finn"], on="hall", dice=[20 if lucky else 2])
    for _ in range(3 if lucky else 0):
        referee("roll", notation="d6", secret=True)
        referee("note", text="An ambush lies ahead.")


def a_lock_that_may_be_broken(referee, witness, lucky):
    referee("check", check="pick-locks", who=["Edda"], on="gate", secret=True, dice=[9 if lucky else 1])
    referee("ask", check="pick-locks", who=["Finn"], on="gate", secret=False)
    witness.look_round()
    witness.keep(witness.player.order("answer", who="Finn", dice=[20], real=True))
    referee.order("ask", check="pick-locks", party=True, on="gate")


def the_referee_half_way_through_real_dice(referee, witness, lucky):
    referee("check", check="sneak", who=["Finn"], advantage=True, real=True, dice=[20] if lucky else [])
    witness.keep(witness.player.throw(face=3))


def a_hidden_monster(referee, witness, lucky):
    if not lucky:
        referee("start-fight", monsters=["3 night slimes"], hidden=True)


def a_monsters_numbers(referee, witness, lucky):
    armour, hit_dice, hp = ("7", "2", 30) if lucky else ("4", "5", 50)
    referee(
        "save-monster",
        name="Ogre",
        fields={"ac_descending": armour, "hit_dice": hit_dice, "attacks": [{"damage": "2"}]},
    )
    referee("ask", check="defence", who=["Finn"], vs="Ogre")
    witness.look_round()
    witness.keep(witness.player.order("answer", who="Finn", dice=[12]))
    referee("start-fight", monsters=[f"ogre hp={hp}"], who=["Finn"], dice=[10])
    if not lucky:
        referee("reinforce", creatures=["night slime"], hidden=True)
    witness.look_round()
    witness.keep(witness.player.order("attack", who="Finn", target="Ogre", dice=[11]))
    witness.look_round()
    witness.keep(witness.player.throw(face=4))
    referee("monsters-turn")
    witness.look_round()
    witness.keep(witness.player.throw(face=2))
    assert "Finn takes 2 damage" in witness.heard[-1]


@pytest.mark.parametrize(
    "story",
    [
        a_secret_sneak,
        a_lock_that_may_be_broken,
        the_referee_half_way_through_real_dice,
        a_hidden_monster,
        a_monsters_numbers,
    ],
)
def test_a_players_responses_are_the_same_whatever_the_secret(monkeypatch, tmp_path, serve, story):
    heard, known = [], []
    for lucky in (True, False):
        table = serve(fresh_campaign(tmp_path / f"{lucky}.tenfoot", "over-under,dungeoneering", party=PARTY))
        table.phones(monkeypatch, "Finn")
        table.referee("allow", real_dice=True, fight_rolls=True)
        witness = Witness(table.referee)
        story(table.referee, witness, lucky)
        witness.look_round()
        heard.append(witness.heard)
        known.append([table.referee.view["seen"], *(entry["lines"] for entry in table.referee.view["log"])])
    assert heard[0] == heard[1]
    assert known[0] != known[1]


def what_wanders(referee, witness, lucky):
    referee("set-rules", settings={"wandering": 1 if lucky else 2, "dungeon_level": 1})
    referee("turn")
    referee("turn", dice=[6] if lucky else [1, 6, 2, 2, 3, 3, 5, 5, 3, 4])


def spoils_that_lie_unseen(referee, witness, lucky):
    referee("check", check="treasure", given={"type": "R"}, dice=[1, 1] if lucky else [6, 6])
    referee("set-party", counts={"xp_due": 0 if lucky else 500})


def what_a_spell_is_cast_at(referee, witness, lucky):
    referee("start-fight", monsters=[f"orc hp={9 if lucky else 30} xp={5 if lucky else 50}"], dice=[6, 1])
    if not lucky:
        referee("reinforce", creatures=["kobold"], hidden=True)
    for _ in range(4):
        referee("pass")
    witness.look_round()
    witness.keep(witness.player.order("cast", who="Finn", spell="magic missile", target="Kobold"))
    witness.keep(witness.player.order("cast", who="Finn", spell="magic missile", target="Orc"))
    assert re.search(r"Orc is hit for \d magic damage", witness.heard.pop())
    referee("undo")


def whether_the_last_foe_has_fallen_asleep(referee, witness, lucky):
    referee("start-fight", monsters=["2 orcs hp=4"], who=["Zoë"], dice=[6, 1])
    if not lucky:
        referee("reinforce", creatures=["orc hp=4"], hidden=True)
    referee("cast", who="Zoë", spell="sleep", real=True)
    while wanted := referee.view["waiting"]:
        referee.throw(face=wanted[0]["sides"])
    assert "Orc 2 is asleep" in str(witness.player.view["log"])


def who_is_secretly_hindered(referee, witness, lucky):
    referee("start-fight", monsters=["orc hp=9"], dice=[6, 1])
    for who, condition in () if lucky else (("Finn", "confused"), ("Bran", "paralysed")):
        referee("condition", who=who, condition=condition, secret=True)


@pytest.mark.parametrize(
    "story",
    [
        what_wanders,
        spoils_that_lie_unseen,
        what_a_spell_is_cast_at,
        a_hidden_monster,
        who_is_secretly_hindered,
        whether_the_last_foe_has_fallen_asleep,
    ],
)
def test_it_is_so_in_a_whole_game_too(monkeypatch, tmp_path, serve, story):
    heard = []
    for lucky in (True, False):
        table = serve(fresh_campaign(tmp_path / f"{lucky}.tenfoot", "bx", party=PARTY.with_name("seven.toml")))
        table.referee("set-character", who="Ilse", fields={"name": "Finn", "gear": "2 torches, holy water"})
        table.referee("share-seat", who="Bran", holder="Finn")
        table.referee("allow", real_dice=True, fight_rolls=True, spells_and_gear=True)
        witness = Witness(table.referee)
        story(table.referee, witness, lucky)
        witness.look_round()
        witness.keep(witness.player.get("/seat?for=Bran"))
        heard.append(witness.heard)
    assert heard[0] == heard[1]


def test_no_phone_is_asked_to_defend_against_what_it_cannot_see(monkeypatch, table, referee):
    rules = """
        [condition.invisible]
        cannot = ["be seen"]
        [monster.Stalker]
        ac_descending = 5
        hit_dice = 2
        attacks = [{ damage = "1" }]
    """
    table.phones(monkeypatch, "Finn")
    referee("allow", fight_rolls=True)
    referee("adopt", books=[{"name": "house", "text": rules}])
    referee("start-fight", monsters=["stalker hp=5"], who=["Finn"], dice=[19])
    referee("condition", who="stalker", condition="invisible")
    assert "hidden" in referee.order("ask", check="defence", who=["Finn"], vs="stalker").json()["error"]
    assert referee("monsters-turn")["done"]


def test_a_secret_sends_a_players_stream_nothing(server):
    def views(response):
        return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith('data: {"'))

    referee = server.referee
    with (
        server.client.stream("GET", "/api/events", headers=referee.invite("Finn").headers) as players,
        server.client.stream("GET", "/api/events", headers=referee.headers) as referees,
    ):
        player_sees, referee_sees = views(players), views(referees)
        next(player_sees), next(referee_sees)
        referee("roll", notation="d6", secret=True)
        assert next(referee_sees)["log"][-1]["secret"]
        referee("turn")
        assert next(player_sees)["turn"] == 2
        referee.post("/api/links", {"who": "Finn", "revoke": True})
        assert list(player_sees) == []
