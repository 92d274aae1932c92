"""The terminal and the pages give the same facts, in the same words, where each has a layout of its own."""

import re

import pytest
from bs4 import BeautifulSoup
from campaigns import DATA, fresh_campaign

HOARD = "A chest holding 2d6 gp, 2 garnets worth 50 gp each and a wand of cold (5 charges)"


@pytest.fixture
def campaign(tmp_path):
    return fresh_campaign(tmp_path / "keep.tenfoot", "bx", party=DATA / "seven.toml", settings={"wandering": 0})


@pytest.fixture(autouse=True)
def an_eventful_evening(campaign, referee, terminal):
    terminal.env["COLUMNS"] = "200"
    terminal("character", "set", "Hild", "gear=torch")
    terminal("use", "torch", "--who", "Hild")
    terminal("fight", "condition", "Ilse", "itchy", "--for", "1 turn", "--secret")
    terminal("fight", "condition", "Osric", "blessed", "--for", "3 turns")
    terminal("fight", "hurt", "Wulf", "99")
    terminal("character", "retire", "Tor")


def facts(text):
    """Its words and figures in order. Hit points are 3/4 hp, 3/4 or 3 of 4 hp, as there is room."""
    return " ".join(re.findall(r"\w+", re.sub(r"(\d+) ?(?:/| of )(\d+)(?: hp)?", r"\1 \2", text)))


def on_the_page(response, selector):
    return [facts(each.get_text(" ")) for each in BeautifulSoup(response.text, "html.parser").select(selector)]


def test_the_party(referee, terminal):
    cards = on_the_page(referee.get("/referee/party"), "#party .card")
    assert sorted(cards) == sorted(map(facts, terminal("character", "list").splitlines()))
    assert "Ilse level 2 elf 9 9 itchy secret for 1 turn can cast magic missile 2" in cards
    assert cards[-2:] == ["Wulf level 6 fighter dead", "Tor level 4 dwarf 24 24 retired"]


def test_the_order_of_a_fight(referee, terminal):
    terminal("fight", "start", "2 goblins", "--seed", "1")
    terminal("fight", "add", "1 ghoul hp=9", "--hidden")
    terminal("fight", "hurt", "Goblin 2", "20", "--seed", "1")

    def in_both(response, selector, *as_whom):
        rows = on_the_page(response, selector)
        printed = terminal("fight", "status", *as_whom).splitlines()[1 : len(rows) + 1]
        # A page puts the hit points last.
        for row, line in zip(rows, printed, strict=True):
            assert sorted(row.replace(" to act", "").split()) == sorted(facts(line).split())
            assert (" to act" in row) == line.startswith(">")
        return "\n".join(rows)

    whole = in_both(referee.get("/referee/fight"), ".fighter")
    seen = in_both(referee.invite("Ilse").get("/seat"), ".fighter", "--as", "Ilse")
    assert "Ghoul hidden AC 13 HD 2" in whole
    assert "Goblin 2 dead" in seen
    assert not re.search("Ghoul|itchy|AC", seen)


def test_the_light_the_timers_the_encounter_and_an_obstacle(referee, terminal):
    terminal("check", "listen", "--who", "Zoë", "--on", "vault door", "--dice", "6")
    terminal("encounter", "3 goblins", "--seed", "1")
    shown = on_the_page(referee.get("/referee/table"), "#status .tag, #at-hand :is(h2, p), #obstacles p")
    printed = facts(terminal("status") + terminal("obstacle", "list"))
    assert [each for each in shown if each not in printed] == []
    assert shown[:3] == ["Light Hild s torchlight for 6 turns", "Ilse itchy 1 turn", "Osric blessed 3 turns"]
    assert shown[3] == "At hand in secret 3 Goblins"
    assert "feet away" in shown[4]
    assert shown[-1] == "Zoë Failure already tried Wulf dead"


def test_a_hoard_with_dice_in_it(referee, terminal):
    read = facts(terminal("treasure", "read", HOARD))
    assert read == " ".join(on_the_page(referee.post("/previews/hoard", {"text": HOARD}), "h3, li, p"))
    assert "12 gp" in read


def test_a_revealed_roll_says_so(referee, terminal):
    terminal("check", "listen", "--who", "Zoë")
    assert terminal("reveal").startswith("Revealed: Zoë, listen")
    assert "Revealed: Zoë, listen" in terminal("log")
    assert "Revealed: Zoë, listen" in referee.get("/referee/log").text


def test_one_who_cannot_act_may_not_try_an_obstacle(referee, terminal):
    terminal("check", "listen", "--who", "Zoë", "--on", "vault door", "--dice", "6")
    terminal("fight", "condition", "Osric", "paralysed", "--for", "3 turns")
    able, others = on_the_page(referee.get("/referee/table"), "#obstacles p")
    assert "Osric" not in able
    assert "Osric cannot act" in others
    assert others in facts(terminal("obstacle", "list"))


def test_what_is_due_at_each_stage_of_a_fight(referee, terminal):
    def due_after(do, **fields):
        referee(do, **fields)
        page, printed = referee.get("/referee/fight"), facts(terminal("fight", "status"))
        [eyebrow, heading, *reminders] = on_the_page(page, "#due :is(.eyebrow, h2, .reminder)")
        said = " ".join([*reminders, "Due", heading, re.sub(r"Round \d|Before the fight", "", eyebrow)])
        assert facts(said) in printed
        return facts(said)

    hidden = due_after("start-fight", monsters=["goblin hp=3"], who=["Hild", "Osric"], hidden=True)
    assert hidden.endswith("Goblin Due No monster has been seen")
    assert due_after("show-monsters", dice=[6, 1]) == "Due The party s turn Hild is next"
    assert due_after("pass") == "Due Osric s turn"
    assert due_after("pass") == "Due The monsters turn Goblin is next"
    assert due_after("pass") == "Due The round is over"
    won = due_after("hurt", who="Goblin", amount="9")
    assert won == "The party has won The beaten are worth 5 XP Due The fight is decided"


def test_under_side_initiative_all_who_may_act_are_marked_for_everyone(referee, terminal):
    referee("set-character", who="Bran", fields={"weapon": "two-handed sword"})
    referee("start-fight", monsters=["ogre hp=20"], who=["Hild", "Bran", "Osric"], dice=[6, 1])
    for page in (referee.get("/referee/fight"), referee.invite("Bran").get("/seat")):
        assert on_the_page(page, ".fighter.now .name") == ["Hild", "Osric"]
    for as_whom in ([], ["--as", "Bran"]):
        assert re.findall(r"(?m)^> +(\w+)", terminal("fight", "status", *as_whom)) == ["Hild", "Osric"]


def test_actions_with_their_targets_and_odds_or_why_not(referee, terminal):
    referee("start-fight", monsters=["10 ghouls hp=9"], who=["Osric"], dice=[6, 1])
    page, printed = referee.get("/referee/fight"), facts(terminal("fight", "actions"))
    deeds = on_the_page(page, "#due .deeds button")
    assert [each for each in deeds if each.lower() not in printed.lower()] == []
    assert any(each.startswith("Turn undead on Ghoul") for each in deeds)
    assert any(each.endswith("Nobody needs cure light wounds") for each in deeds)
    first, *others = [each.removeprefix("Attack ") for each in on_the_page(page, "#due button[name=target]")]
    assert f"Attack on {first} or {' '.join(others)} 2 more" in printed
    assert "and 2 more" in page.text


@pytest.mark.parametrize(
    ("on_a_phone", "words"), [(False, "Waiting roll a d20 for Hild"), (True, "Waiting for Hild a d20 for Hild")]
)
def test_an_awaited_die(table, referee, terminal, monkeypatch, on_a_phone, words):
    referee("allow", fight_rolls=True)
    referee("start-fight", monsters=["ogre hp=20"], who=["Hild"], dice=[6, 1])
    if on_a_phone:
        table.phones(monkeypatch, "Hild")
        referee("save", against="poison", who=["Hild"])
    else:
        referee("attack", real=True)
    [asked, *so_far] = on_the_page(referee.get("/referee/fight"), ".waiting :is(h2, .told)")
    assert asked.startswith(words)
    assert facts(terminal("answer")).startswith(" ".join([*so_far, asked]))


def test_a_roll_has_the_same_parts_in_every_face(referee, terminal):
    printed = facts(terminal("check", "force-door", "--who", "Hild", "--advantage", "--dice", "6,1")).lower()
    page, markdown = referee.get("/referee/log"), facts(referee.get("/download/log.md").text).lower()
    parts = on_the_page(page, ".log > li:nth-child(2) :is(.heading, .verdict, .says, .working)")
    heading, verdict, says, working = map(str.lower, parts)
    assert "with advantage keeping 1" in working
    assert printed == f"{heading} {working} {verdict} {says}"
    assert markdown.endswith(printed)


def test_bare_dice(referee, terminal):
    printed = facts(terminal("roll", "4d6kh3", "--dice", "6,5,1,3"))
    assert on_the_page(referee.get("/referee/log"), ".roll p")[0] == printed == "4d6kh3 6 5 1 3 14"


def test_the_odds_before_a_roll(referee, terminal):
    form = referee.post("/previews/check", {"check": "force-door", "who": ["Hild"]})
    figure, *endings = on_the_page(form, ".odds-figure, .endings li")
    printed = facts(terminal("odds", "force-door", "--who", "Hild"))
    assert endings
    assert [each for each in (f"success {figure}", *endings) if each not in printed] == []


def test_no_fight_and_then_a_players_turn(referee, terminal):
    assert on_the_page(referee.get("/referee/fight"), "#no-fight h2") == [facts(terminal("fight", "status"))]
    referee("allow", fight_rolls=True)
    referee("start-fight", monsters=["ogre hp=20"], who=["Hild"], dice=[6, 1])
    for name, said in (("Hild", ["Your turn"]), ("Osric", [])):
        assert on_the_page(referee.invite(name).get("/seat"), "#your-turn h2") == said
        assert re.findall("Your turn", terminal("fight", "status", "--as", name)) == said


def test_a_brief_roll_keeps_its_reason_and_a_monsters_numbers_stay_secret(referee, terminal):
    referee("start-fight", monsters=["3 orcs hp=4"], who=["Hild"], dice=[1, 6])
    referee("monsters-turn", dice=[2, 3, 4])
    reasons = on_the_page(referee.get("/referee/fight"), ".brief .working")[:3]
    assert all(each and each in facts(terminal("log")) for each in reasons)
    for seen in (facts(referee.invite("Hild").get("/seat").text), facts(terminal("log", "--as", "Hild"))):
        assert not any(each in seen for each in reasons)


def test_the_days_marks_and_merged_lines_of_the_log(referee, terminal):
    referee("turn", turns=6)
    referee("note", text="They dawdle.")
    shown = on_the_page(referee.get("/referee/log"), ".log :is(.day, .tag, .told)")
    assert "private" in shown
    assert any(" are " in each for each in shown)
    for text in (terminal("log"), referee.get("/download/log.md").text):
        assert [each for each in shown if each not in facts(text)] == []


@pytest.mark.parametrize(("days", "time"), [(0, "Day 1 dungeon turn 1"), (1, "Out of the dungeon day 2")])
def test_the_time_and_the_partys_counts(referee, terminal, days, time):
    if days:
        terminal("travel", "--terrain", "clear", "--seed", "1")
    for screen in ("table", "fight"):
        assert on_the_page(referee.get(f"/referee/{screen}"), "#clock .time")[0].lower() == time.lower()
    for command in (["status"], ["status", "--as", "Hild"], ["party"], ["obstacle", "list"]):
        assert facts(terminal(*command)).startswith(time)
    phone = referee.invite("Hild").get("/seat")
    assert on_the_page(phone, "header .quiet")[0].endswith("day 2" if days else "turn 1")


def test_a_player_is_shown_only_the_open_counts(referee, terminal):
    counts = "[party.ask]\nmules = 2\ndoom = { default = 7, secret = true }"
    referee("adopt", books=[{"name": "ours", "text": counts}])
    printed = facts(terminal("party"))
    shown = on_the_page(referee.invite("Hild").get("/seat"), "#counts")[0]
    assert "Mules 2 Doom 7" in printed
    assert shown.startswith("The party s counts")
    assert shown.endswith("Mules 2")
