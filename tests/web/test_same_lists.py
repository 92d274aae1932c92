"""The terminal and the pages list monsters, tables, wares, rooms, treasure and books in the same words."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from campaigns import DATA, fresh_campaign

KEY = """# The cellar

## 1. Stair
2 goblins guard 30 sp. A door leads north to 2.

## 2. Vault
A ruby worth 50 gp is hidden under a flagstone. A pit trap does 1d6 damage.
"""


@pytest.fixture
def campaign(tmp_path):
    return fresh_campaign(tmp_path / "keep.tenfoot", "bx", party=DATA / "seven.toml", settings={"wandering": 0})


@pytest.fixture(autouse=True)
def a_wide_terminal(campaign, terminal):
    terminal.env["COLUMNS"] = "200"


def words(text):
    return " ".join(re.findall(r"\w+", text))


def on_the_page(response, selector):
    return [words(each.get_text(" ")) for each in BeautifulSoup(response.text, "html.parser").select(selector)]


def lines_of(printed):
    return [words(line) for line in printed.splitlines()]


def test_monsters(referee, terminal):
    def shown(search, selector):
        return on_the_page(referee.post("/previews/monsters", {"find": search}), selector)

    undead = shown("undead", ".monster summary")
    assert f"Monsters under B X {' '.join(undead)}" == words(terminal("monster", "list", "undead"))
    assert any(re.match("Ghoul AC 13 HD 2 hit dice 2 2 claw .* undead", each) for each in undead)
    assert "hit dice 2*" in terminal("monster", "list", "ghouls").splitlines()[1]
    assert shown("zzz", "p") == lines_of(terminal("monster", "list", "zzz"))[1:] == ["No monster has those words"]


def test_a_pasted_stat_block(referee, terminal, tmp_path):
    text = "Imp: AC 7, HD 1, Att bite (1d4 + poison), ML 7"
    (tmp_path / "imp.txt").write_text(text)
    shown = on_the_page(referee.post("/previews/stat-blocks", {"text": text}), "summary .name, details > div > div > p")
    assert " ".join(shown) == words(terminal("monster", "read", tmp_path / "imp.txt"))
    saved = terminal("monster", "import", tmp_path / "imp.txt").splitlines()[-1]
    assert words(saved) == on_the_page(referee.get("/referee/log"), ".told")[0] == "Imported Imp"


def test_random_tables(referee, terminal):
    def shown(search):
        return on_the_page(referee.get(f"/referee/random?search={search}"), "#random-tables p")

    assert shown("languages") == lines_of(terminal("table", "list", "languages")) == ["Other languages 1d20 20 rows"]
    assert shown("zzz") == ["No table has that name"]
    assert terminal("table", "list", "zzz").startswith("No table has that name.")


def test_a_table_with_a_row_drawn(referee, terminal):
    terminal("table", "roll", "other-languages", "--draw", "--seed", "1")
    shown = on_the_page(referee.get("/referee/random?open=other-languages"), "[id^=opened-] :is(h2, tbody tr)")
    printed = lines_of(terminal("table", "show", "Other languages"))
    assert shown == [printed[0], *printed[-20:]]
    assert shown[0] == "Other languages"
    assert sum(" drawn " in each for each in shown) == 1


def test_wares(referee, terminal):
    wares = on_the_page(referee.get("/referee/party"), "#shop tbody th")
    assert wares == lines_of(terminal("buy"))
    assert {"Plate 60 gold", "Arrow 20 for 5 gold"} <= set(wares)


def test_rooms(referee, terminal, tmp_path):
    (tmp_path / "cellar.md").write_text(KEY)
    terminal("adventure", "import", tmp_path / "cellar.md", "--seed", "1")
    terminal("go", "1", "--seed", "1")
    rooms = on_the_page(referee.get("/referee/adventure"), "[id^=listed-]")
    printed = lines_of(terminal("adventure", "list"))[1:]
    # A terminal puts the tags last.
    assert [sorted(each.split()) for each in rooms] == [sorted(each.split()) for each in printed]
    assert re.fullmatch("1 Stair the party is here 2 Goblins.* 30 sp leads to 2", rooms[0])


def test_the_partys_room_and_another(referee, terminal, tmp_path):
    (tmp_path / "cellar.md").write_text(KEY)
    terminal("adventure", "import", tmp_path / "cellar.md", "--seed", "1")
    terminal("go", "1", "--seed", "1")
    terminal("room", "2", "--note", "It smells.")

    def in_both(room):
        page = referee.get(f"/referee/table?room={room}")
        shown = on_the_page(page, "dl.deeds :is(dt, .what, .way, .treasure)") + on_the_page(page, ".written .reminder")
        said = " ".join(each for each in shown if each != "Here").lower()
        assert words(terminal("room", room)).lower().endswith(said)
        return said

    assert re.fullmatch("monsters 2 goblins.* treasure 30 sp exits door north to 2 vault", in_both("1"))
    assert re.fullmatch("treasure a ruby worth 50 gp hidden traps pit.* exits .* notes it smells", in_both("2"))


def test_what_lies_before_the_party(referee, terminal):
    terminal("treasure", "add", "ruby (50 gp)")
    terminal("party", "found+=20")
    shown = on_the_page(referee.get("/referee/party"), "#lying h2, #treasure .kit summary, #treasure .kit li > p")
    assert [each.lower() for each in shown] == lines_of(terminal("treasure", "list").lower())
    assert (shown[0], shown[-1]) == ("Lying here worth 70 gp", "Other treasure worth 20 gp")


def test_a_character_s_things(referee, terminal):
    terminal("character", "gear", "Hild", "6 torches", "ruby (50 gp)", "potion of healing (unnamed)")

    def gear(*as_whom):
        return "".join(words(terminal("character", "show", "Hild", *as_whom)).partition("Gear")[1:]).lower()

    def in_a_line(response, selector):
        *most, last = on_the_page(response, selector)
        return f"Gear {' '.join(most)} and {last}".lower()

    assert gear() == in_a_line(referee.get("/referee/party?who=Hild"), "#gear .kit summary")
    assert "shield in use 6 torches ruby worth 50 gp and potion of healing unnamed" in gear()
    assert gear("--as", "Hild") == in_a_line(referee.invite("Hild").get("/seat"), "#things .kit li")
    assert gear("--as", "Hild").endswith("ruby worth 50 gp and potion")
    assert gear("--as", "Osric") == ""


def test_a_book_with_its_parts_and_those_on_the_shelf(referee, terminal):
    page, printed = referee.get("/referee/rules"), words(terminal("rules", "show", "bx"))
    about, source, builds_on, *_ = on_the_page(page, "[id^=book-] .about p")
    parts = on_the_page(page, "[id^=book-] summary")[0]
    assert f"{about} {source} {builds_on} {parts}" in printed
    assert re.fullmatch(r"Builds on classic Its \d+ parts", f"{builds_on} {parts}")
    each_part = on_the_page(page, "[id^=book-] details p")
    assert any(each.endswith("Checks take treasure") for each in each_part)
    assert [each for each in each_part if each not in printed] == []
    on_the_shelf, listed = on_the_page(page, "#shelf p"), words(terminal("rules", "list"))
    assert on_the_shelf
    assert [each for each in on_the_shelf if each not in listed] == []


def test_a_house_rule_in_use_and_on_its_own_page(referee, terminal):
    terminal("rules", "adopt", "splintered-shields")
    printed = words(terminal("rules", "show", "splintered-shields"))
    own_page = referee.post("/previews/rule", {"link": "#rule=splintered-shields"})
    [_, *opening] = on_the_page(own_page, "#opening p")
    *_, rulings = on_the_page(own_page, "#in-words .scrolls")
    assert " ".join(opening) in printed
    assert rulings == on_the_page(referee.get("/referee/rules"), "[id^=book-] details")[0]
    assert re.match("1 ruling and why .* Why A question", rulings)
    assert printed.endswith(rulings)


@pytest.mark.parametrize(
    ("book", "heading"), [("critical-hits", "Settings in force"), ("spell-points", "On a character s sheet")]
)
def test_a_books_contents_on_its_own_page(referee, terminal, book, heading):
    page = referee.post("/previews/rule", {"link": f"#rule={book}"})
    printed = words(terminal("rules", "show", book))
    sections = on_the_page(page, "#in-words .scrolls:not(:has(h3:-soup-contains('What it changes'))) :is(h3, p, li)")
    assert heading in sections
    assert [each for each in sections if each not in printed] == []


def test_a_shelved_copy(referee, terminal):
    referee("adopt", books=[{"name": "ours", "text": 'about = "Mules are dear."\n[party.ask]\nmules = 2'}])
    referee("drop-book", name="ours")
    assert on_the_page(referee.get("/referee/rules"), "[id^=shelved-] :is(.tag, p)") == ["ours 1", "Mules are dear"]
    assert "On the shelf ours 1 Mules are dear" in words(terminal("rules", "list"))


def test_settings(referee, terminal):
    page, printed = referee.get("/referee/rules"), words(terminal("rules", "set"))
    shown = on_the_page(page, ".setting > p")
    assert any(" Why Stat blocks name resistances" in each for each in shown)
    # On a page, the box itself shows what a setting takes.
    assert [part for each in shown for part in re.split(" (?=Why )", each) if part not in printed] == []


def test_a_forecast_with_no_loss_offers_a_win(referee, terminal):
    drawn = referee.post("/previews/forecast", {"monsters": ["kobold"], "fights": 5, "seed": 1})
    assert "Read a typical win" in json.loads(drawn.text.splitlines()[-1])
    assert "To read a typical win" in terminal("forecast", "kobold", "--fights", "5", "--seed", "1")
