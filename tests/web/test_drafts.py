"""Charting, rolling and printing, for the campaign's rules and for a draft."""

import html
import re

import pytest

from tenfoot.authoring import help
from tenfoot.authoring.recipes import recipes
from tenfoot.web.compare_checks import boxes_id
from tenfoot.web.drafts import Draft, draft_games

BEND = '[check.bend]\nroll = "d20"\nsucceeds = "roll <= me.STR"'
HARM = '[check.harm]\noutcomes = """\nd6 | result | do\n1-6 | ouch | hurt(1)\n"""'


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def hints(page, check):
    return dict(re.findall(rf'name="given\.{boxes_id(check)}\.(\w+)" value="[^"]*" placeholder="([^"]*)"', page))


def post(referee, path, *checks, draft=None, given={}, **more):  # noqa: B006
    body = {"checks": checks, "given": {boxes_id(name): each for name, each in given.items()}, **more}
    body |= {} if draft is None else {"each": [{"books": [{"name": "house", "text": draft}]}]}
    response = referee.post(f"/previews/{path}", body)
    assert response.status_code == 200, response.text
    return response.text


def id_of(campaign, name):
    with campaign.look() as state:
        return state.character(name).id


def test_a_draft_keeps_the_settings_that_still_apply(campaign, referee):
    referee("adopt", books=[{"name": "house", "text": "[setting.grim]\ndefault = false"}])
    referee("set-rules", settings={"grim": True, "untrained": "level-1"})
    present, draft = draft_games(campaign, Draft(books=[{"name": "House", "text": BEND}]))
    assert ("bend" in present.rules.checks, "bend" in draft.rules.checks) == (False, True)
    assert (len(present.rules.chosen), draft.rules.chosen) == (2, {"untrained": "level-1"})


def test_each_check_has_its_own_boxes_with_the_values_in_force(campaign, referee):
    page = post(referee, "chart", "task", "sneak", given={"task": {"level": "1..5"}}, who=id_of(campaign, "Edda"))
    with campaign.look() as state:
        level = state.character("Edda")["level"]
    assert hints(page, "sneak")["level"] == str(level) != "1"
    assert page.count("<img") == 1


def test_a_check_with_no_winner_is_listed_by_its_results(referee):
    referee("adopt", books=[{"name": "cookbook"}])
    figures = words(post(referee, "chart", "reaction")).partition("The exact figures")[2]
    assert "uncertain 44.4% 4/9" in figures
    assert "Success" not in figures and " 0%" not in figures


def test_one_checks_trouble_leaves_the_others_charted(referee):
    page = post(referee, "chart", "task", "sneak", "gone", given={"task": {"level": "<b>"}})
    assert 'not "<b>"' in words(page) and "<b>" not in page
    assert "<img" in page


def test_every_bundled_check_can_be_charted_and_rolled(campaign, referee, monkeypatch):
    monkeypatch.setattr("tenfoot.web.routes.house_rules.joint_charts", lambda *_: [])
    referee("adopt", books=[{"name": name} for name in ("cookbook", "usage-dice")])
    referee("adopt", books=[{"name": "imps", "text": "[monster.Imp]\nhit_dice = '1'\nac_descending = 7"}])
    checks = list(referee.get("/api/checks").json())
    for who in ("", id_of(campaign, "Edda")):
        for path in ("draft-chart", "draft-roll"):
            page = post(referee, path, *checks, draft=BEND, who=who, vs="Imp")
            assert re.findall('class="trouble".*', page) == [], (who, path)


def test_a_trial_roll_acts_on_a_copy_with_the_same_dice_for_both(campaign, referee):
    referee("adopt", books=[{"name": "house", "text": f"{BEND}\n{HARM}"}])
    before = referee.view
    draft = f"{BEND.replace('STR', 'DEX')}\n{HARM}"
    page = words(post(referee, "draft-roll", "bend", "harm", "harm", draft=draft, who=id_of(campaign, "Edda")))
    now, drafted = re.findall(r"(\d+) Bend, Edda, (?:now|draft)", page)
    assert now == drafted
    first, second = re.findall(r"Edda takes 1 damage.*? left", page)
    assert first == second
    assert referee.view == before


def test_a_draft_says_where_it_changes_nothing(referee):
    assert "does not change these odds" in post(referee, "draft-chart", "task", draft=BEND)


@pytest.mark.parametrize("books", [[{}], [{"text": "["}], [{"name": "?" * 500, "text": BEND}], [{"text": "# so far"}]])
def test_an_unfinished_draft_is_answered_in_its_place(referee, books):
    assert referee.post("/previews/rulebook", {"books": books}).status_code == 200
    assert referee.post("/previews/draft-chart", {"each": [{"books": books}]}).status_code == 200


def test_the_help_has_every_word_and_its_example(campaign, referee):
    page = html.unescape(referee.get("/referee/editor").text.partition('id="help"')[2])
    with campaign.look() as state:
        entries = [entry for each in help.terms(state.rules).values() for entry in each]
    entries += [entry for each in help.sections() for entry in (each.heading, *each.keys)]
    assert [each.name for each in entries if not (each.says in page and each.example in page)] == []


def test_a_check_is_charted_across_the_score_behind_its_input(referee):
    referee("adopt", books=[{"name": "bx"}])
    page = post(referee, "chart", "force-door")
    assert hints(page, "force-door")["STR"] == "3..18"
    assert "16.7%" in words(page) and "83.3%" in words(page)


def test_a_draft_says_what_it_replaces_and_brings(referee):
    draft = 'builds_on = ["bx"]\n' + recipes()["cookbook:wandering-monsters"].text
    said = words(referee.post("/previews/rulebook", {"books": [{"text": draft}]}).text)
    assert "replaces the whole of the check wandering-monsters of B/X" in said and "also brings B/X" in said


@pytest.mark.parametrize("text", [BEND, "# Nothing yet", "[check.bend", '[check.attack]\nsucceeds = "2-in-6"'])
def test_a_draft_is_called_by_its_name_and_not_as_a_file(referee, text):
    books = [{"name": "house", "text": text}]
    said = referee.post("/previews/rulebook", {"books": books}).text + referee.order("adopt", books=books).text
    assert "house" in said and ".toml" not in said


def test_the_boxes_of_a_chart_outlast_a_fault_in_the_draft(referee):
    page = post(referee, "draft-chart", "task", draft="[", given={"task": {"level": "1..5"}}, edges=["advantage"])
    kept = dict(re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]+)"', page))
    assert kept == {"checks[]": "task", "edges[]": "advantage", f"given.{boxes_id('task')}.level": "1..5"}


def test_a_draft_is_printed_with_the_party_only_in_full_and_is_not_adopted(referee):
    def printed(**more):
        response = referee.client.post("/sheet", data={"name": "house", "text": BEND, **more}, headers=referee.headers)
        assert response.status_code == 200
        return words(response.text)

    for_players, in_full = printed(), printed(in_full="yes")
    assert "Bend" in for_players and "Edda" not in for_players
    assert "Bend" in in_full and "Edda" in in_full
    assert "bend" not in referee.get("/api/checks").json()
