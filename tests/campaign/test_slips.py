"""What is typed means what it says."""

import pytest
from playing import log_of, seen_by_players, sheet_markdown

import tenfoot
from tenfoot import TenfootError
from tenfoot.campaign.views.log import LogFilter
from tenfoot.export.results.log import log_row
from tenfoot.files import decode
from tenfoot.readers.statblocks.importing import as_monsters
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.rules import Rules

THUG = {"hp": 9, "ac_descending": 7, "ac_ascending": 12, "thac0": 19, "attack_bonus": 0}
CLUB = [{"name": "club", "damage": "1-8"}]


def pasted(game, text):
    game("import-monsters", monsters=as_monsters(tenfoot.read_monsters(text), Rules.load("classic")))


def number(game, monster, name):
    with game.campaign.look() as state:
        return state.game.opponent(monster)[name]


def test_a_range_is_dice_wherever_damage_is_written(evening):
    weapons = "weapon | damage | kind | blade | ranged\nflail | 2-7 | bashing | no | no"
    game = evening(house=f'[table.weapons]\nextends = true\nrows = """\n{weapons}\n"""')
    game("save-monster", name="Thug", fields={"hp": 40, "ac_ascending": 10, "attacks": CLUB})
    game.set("Finn", weapon="flail")
    game("start-fight", 6, 1, monsters=["thug", "thug damage=2-8"])
    assert "takes 7" in game("attack", 20, 7, who="Thug", target="Edda")
    assert "takes 7" in game("attack", 20, 3, 4, who="Thug 2", target="Edda")
    assert "takes 6" in game("attack", 20, 5, who="Finn")
    assert "takes 9" in game("attack", 20, 8, who="Edda", given={"damage": "1–8+1"})


@pytest.mark.parametrize(
    ("block", "faces", "hp"),
    [("HD 4+1, hp 33", [], 33), ("HD 2 (9hp)", [1, 2], 3), ("HD 1 (4hp)", [7], 7), ("HD 1 (5hp)", [7], 7),
     ("HD 1 (6hp)", [], 6), ("HD ½ (2hp)", [4], 4)],
)  # fmt: skip
def test_printed_hit_points_hold_unless_they_are_the_average(evening, block, faces, hp):
    game = evening()
    pasted(game, f"Chief: AC 4, {block}, Dmg 1d10")
    game("start-fight", *faces, 6, 1, monsters=["chief"])
    assert game.fighter("Chief").hp == hp


@pytest.mark.parametrize(
    ("correction", "name", "value"),
    [({"ac_descending": "2"}, "AC", 17), ({"thac0": "15"}, "base_attack", 4), ({"morale": "55%"}, "morale", 7),
     ({"morale": "75"}, "morale", 8), ({"morale": "15"}, "morale", 9)],
)  # fmt: skip
def test_a_correction_is_not_overruled_by_its_twin(evening, correction, name, value):
    game = evening()
    game("save-monster", name="Thug", fields=THUG | correction, as_read=THUG)
    assert number(game, "thug", name) == value


@pytest.mark.parametrize(("printed", "score"), [("55%", 7), ("10%", 3), ("90", 10), ("Elite (13-14)", 8), ("+1", 9)])
def test_morale_on_another_scale_is_converted_and_said(printed, score):
    [block] = tenfoot.read_monsters(f"Imp: AC 7 [12], HD 1, Att 1 × bite (1d4), Morale {printed}")
    assert block.morale == score
    assert "nearest chance on 2d6" in block.assumed[-1]


def test_saving_several_names_what_it_leaves_out_and_a_copy_overwrites_nothing(evening):
    game = evening()
    game("save-monster", name="Thug", fields=THUG)
    each = [{"name": name, "fields": THUG | {"hp": 3}} for name in ("Thug", "Imp")]
    with pytest.raises(TenfootError, match="already a monster called Thug"):
        game("save-monsters", each=each)
    game("save-monsters", each=each, taken="skip")
    assert "Not saved, as the name is taken: Thug." in game.reply.notices
    with pytest.raises(TenfootError, match="already a monster called Imp"):
        game("save-monster", name="Imp", fields=THUG, was="Thug")


def test_mistyped_hit_points_can_be_put_right(evening):
    game = evening()
    game.set("Søren", hp=44)
    game.set("Søren", hp=4)
    assert (game["Søren"]["hp"], game["Søren"]["max_hp"]) == (4, 8)


def test_a_sign_is_not_dropped_and_a_level_brings_a_hit_point(evening):
    game = evening()
    with pytest.raises(TenfootError, match="level"):
        game.set("Edda", level="+1")
    game.set("Edda", **{"level+": 1})
    game("level-up", 1, who="Edda", hp="1d4-2")
    assert (game["Edda"]["level"], game["Edda"]["max_hp"]) == (6, 21)


def test_gear_is_split_and_named_as_it_is_meant(evening):
    game = evening("dungeoneering")
    game.set("Edda", gear="1,000 gp, rope (50 ft, silk), a Lock Pick")
    assert len(game["Edda"]["gear"]) == 3
    assert "SUCCESS" in game("check", 20, check="pick-locks", who=["Edda"]).upper()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ['<?xml encoding="latin-1"?> é', "▶ AC 2", "\uf0b7 2 × claw"])
def test_short_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding), "it") == text
    assert decode("Zoë’s café".encode("cp1252"), "it") == "Zoë’s café"


def test_a_plain_check_leaves_what_can_be_redone(evening):
    game = evening("d6")
    for _ in range(3):
        game("turn")
    game("undo", steps=3)
    game("check", 5, check="task", who=["Finn"])
    game("redo", steps=3)
    game("turn")
    assert game.reply.facts["turn"] == 5


def test_a_secret_roll_against_a_hidden_monster_is_revealed_without_it(evening):
    game = evening("over-under")
    game("start-fight", monsters=["silver slime hp=9"], hidden=True)
    game("check", 9, check="defence", who=["Finn"], vs="silver slime", secret=True)
    game("reveal")
    last = str(seen_by_players(game.campaign)["log"][-1])
    assert "Revealed: Finn, defence" in last
    assert "slime" not in last.lower()


def test_the_log_finds_words_in_any_order_and_tells_notes_apart(evening):
    game = evening("dungeoneering")
    game("check", 9, check="pick-locks", who=["Finn"], on="Café door")
    game("note", text="Mine")
    game("note", text="Ours", open=True)
    assert [len(log_of(game.campaign, LogFilter(search=each))) for each in ("Finn pick locks", "cafe")] == [1, 1]
    assert [log_row(each).marks for each in log_of(game.campaign)[-2:]] == ["private", "open"]


def test_the_players_sheet_leaves_out_what_only_secret_rules_read(book):
    house = '[table.key]\nrows = """\nroom | text\n1 | Behind the altar\n"""\n'
    house += '[check.room]\nsecret = true\nask.n = 1\nsucceeds = "2-in-6"\nmeans.success = "{key[n]}"\n'
    house += '[check.wanderers]\nsecret = true\noutcomes = """\nd2 | what\n1 | basilisk\n2 | rats\n"""'
    rules = load_game(book(house)).rules
    for secrets in (False, True):
        text = sheet_markdown(rules, secrets=secrets).lower()
        assert ("altar" in text, "basilisk" in text) == (secrets, secrets)
