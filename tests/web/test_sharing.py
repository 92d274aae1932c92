"""Sharing a rule, trying it with no campaign, and adopting it."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest
from house_rules.test_rule_links import GRIT, HOLD, RELEASED, holding, link_of
from web.test_drafts import words

from tenfoot.authoring.sharing.links import read_link
from tenfoot.campaign.campaign import Campaign

MINE = '[check.bend]\nroll = "d20"\nsucceeds = "roll <= me.STR"\n'
THEIRS = '[check.leap]\nroll = "d6"\nsucceeds = "roll <= 2"\n'


@pytest.fixture
def newcomer(serve):
    return serve(None).referee


def drawn(caller, part, link, **more):
    response = caller.post(f"/previews/{part}", {"link": link, **more})
    assert response.status_code == 200, response.text
    return response.text


def adoptions(caller, link):
    """The command behind each button that adopts the rule into the open campaign."""
    bodies = re.findall(r"<form data-body='([^']*)'", drawn(caller, "rule-adoption", link))
    return list(map(json.loads, bodies))


def texts_in(campaign):
    with campaign.look() as state:
        return {book.name: book.text for book in state.rules.books}


def link_in(response):
    assert response.status_code == 200, response.text
    return html.unescape(re.search(r'data-fragment="([^"]*)"', response.text)[1])


def test_with_no_campaign_a_rule_is_read_rolled_and_playtested_and_nothing_is_kept(newcomer, tmp_path):
    assert "Hold the door" in words(drawn(newcomer, "rule", RELEASED))
    form = {"checks": ["hold-the-door"], "who": "c0000"}
    assert "33.3% 1/3" in words(drawn(newcomer, "rule-chart", RELEASED, **form))
    assert re.search("Hold the door, .* (Success|Failure)", words(drawn(newcomer, "rule-roll", RELEASED, **form)))
    played = json.loads(drawn(newcomer, "rule-forecast", "#rule=cleave", fights=20, seed=1).splitlines()[-1])
    assert "With Cleave" in words(played)
    path, body = re.search(r"""data-preview="([^"]*)" data-body='([^']*)'""", played).groups()
    assert "Orc" in newcomer.post(path, json.loads(body)).text
    assert list(tmp_path.iterdir()) == []


def test_a_rules_own_monster_is_playtested_under_it_alone(newcomer):
    link = holding('[monster.Grue]\nlike = "Orc"\nabout = "It lurks."\nhit_dice = 2')
    page = drawn(newcomer, "rule", link)
    assert "It lurks." in page and 'value="2 Grue"' in page
    assert "The party wins" in drawn(newcomer, "rule-forecast", link, monsters=["2 Grue"], fights=5)


def test_a_rule_that_does_not_play_itself_has_nothing_to_count(newcomer):
    assert "there is nothing to count" in drawn(newcomer, "rule-in-play", holding(THEIRS))


def test_a_faulty_rule_gets_a_sentence_for_the_visitor(newcomer):
    refused = newcomer.post("/previews/rule", {"link": holding(HOLD)})
    assert refused.json()["error"].startswith("The rule in this link cannot be played as it is written.")


def test_a_rules_text_stays_text(referee):
    markup = """<img src=x onerror='a'>"{{7*7}}"""
    each = json.dumps(markup)
    text = f"name = {each}\nabout = {each}\nsource = {each}\n[ruling.it]\nsays = {each}\n{THEIRS}title = {each}"
    link = link_of({"game": "classic", "books": [{"name": markup, "text": text}]})
    pages = [drawn(referee, part, link, checks=["leap"]) for part in ("rule", "rule-chart", "rule-roll")]
    pages += [referee.post("/previews/draft-link", {"books": [{"name": markup, "text": text}]}).text]
    assert all("&lt;img src=x" in page for page in pages)
    pages += [drawn(referee, "rule-adoption", f"{link}&{markup}")]
    assert not any("<img src=x" in page or "onerror='a'" in page for page in pages)


def test_a_campaign_starts_with_the_rule_and_a_party_rolled_under_it(serve):
    table = serve(None)
    choice = {"new": True, "name": "Deep", "books": ["white-box"], "with_party": True, "link": "#rule=dungeoneering"}
    assert table.referee.post("/campaign", choice).status_code == 200
    with table.server_state.dispatcher.campaign.look() as state:
        assert [book.name for book in state.rules.named_books] == ["white-box", "dungeoneering"]
        assert [len(each["skills"]) for each in state.party] == [3] * 4


def test_a_rule_that_does_not_fit_the_game_starts_no_campaign(newcomer, tmp_path):
    choice = {"new": True, "name": "Deep", "books": ["white-box"], "link": holding(f'builds_on = ["bx"]\n{THEIRS}')}
    assert "only one can be played" in newcomer.post("/campaign", choice).json()["error"]
    assert list(tmp_path.iterdir()) == []


def test_adopting_is_one_step_of_undo_and_is_offered_once(campaign, referee):
    before = texts_in(campaign)
    [adopt] = adoptions(referee, RELEASED)
    assert texts_in(campaign) == before
    referee(**adopt)
    assert texts_in(campaign).keys() - before.keys() == {"grit", "hold-the-door"}
    assert "keep has this rule, word for word" in drawn(referee, "rule-adoption", RELEASED)
    referee("undo")
    assert texts_in(campaign) == before


def test_a_book_of_the_same_name_is_kept_beside_it_or_shelved_as_the_button_says(campaign, referee):
    referee("adopt", books=[{"name": "House", "text": MINE}])
    said = words(drawn(referee, "rule-adoption", holding(THEIRS)))
    assert "so this one is called house-2" in said
    assert "It takes the place of your House, which goes on the campaign's shelf. These checks go: Bend." in said
    beside, instead = adoptions(referee, holding(THEIRS))
    referee(**beside)
    assert (texts_in(campaign)["House"], texts_in(campaign)["house-2"]) == (MINE, THEIRS)
    assert adoptions(referee, holding(THEIRS)) == []
    referee("undo")
    referee(**instead)
    assert (texts_in(campaign)["House"], referee.get("/rulebook?book=house-1").text) == (THEIRS, MINE)


def test_a_book_beneath_it_can_be_kept_apart_too(campaign, referee):
    referee("adopt", books=[{"name": "grit", "text": MINE}])
    referee(**adoptions(referee, RELEASED)[0])
    texts = texts_in(campaign)
    assert texts["grit"] == MINE and 'builds_on = ["grit-2"]' in texts["hold-the-door"]
    assert adoptions(referee, RELEASED) == []


def test_a_book_written_since_the_page_was_drawn_is_not_overwritten(campaign, referee):
    [adopt] = adoptions(referee, holding(THEIRS))
    referee("adopt", books=[{"name": "house", "text": MINE}])
    assert referee.order(**adopt).status_code == 400
    assert texts_in(campaign)["house"] == MINE


def test_it_says_what_it_replaces_in_the_campaigns_other_books(referee):
    said = words(drawn(referee, "rule-adoption", holding(THEIRS.replace("leap", "sneak"))))
    assert "It replaces the whole of the check sneak of Dungeoneering." in said and "add like" not in said


def test_a_rule_for_another_game_says_so_and_offers_a_new_campaign(referee):
    referee("adopt", books=[{"name": "white-box"}])
    link = holding(f'builds_on = ["bx"]\n{THEIRS}')
    assert "You cannot adopt it in keep" in (said := words(drawn(referee, "rule-adoption", link)))
    assert "Start a campaign with it" in said and adoptions(referee, link) == []


def test_a_campaign_from_the_first_release_adopts_a_rule_and_the_game_that_it_needs(serve, tmp_path):
    campaign = Campaign.open(shutil.copy(Path(__file__).parents[1] / "data" / "format-1.tenfoot", tmp_path))
    referee = serve(campaign).referee
    assert "It brings B/X" in drawn(referee, "rule-adoption", "#rule=hazard-die")
    referee(**adoptions(referee, "#rule=hazard-die")[0])
    assert {"bx", "hazard-die"} <= texts_in(campaign).keys()


def test_a_book_and_a_draft_give_links_with_nothing_else_of_the_campaign(referee):
    referee("adopt", books=[{"name": "plots", "text": MINE}, {"name": "grit", "text": GRIT}])
    text = f'builds_on = ["grit"]\n{HOLD}'
    link = link_in(referee.post("/previews/draft-link", {"books": [{"name": "hold", "text": text}]}))
    books = ({"name": "grit", "text": GRIT}, {"name": "hold", "text": text})
    assert read_link(link).model_dump() == {"game": "classic", "books": books}
    referee("adopt", books=[books[-1]])
    assert link_in(referee.post("/previews/book-link", {"book": "hold"})) == link
    assert link_in(referee.post("/previews/book-link", {"book": "d6"})) == "#rule=d6"


@pytest.mark.parametrize("text", ["", "[check.hold", HOLD, f"{THEIRS}# \ud800"], ids=range(4))
def test_a_draft_that_would_not_open_gives_no_link(table, referee, text):
    body = json.dumps({"books": [{"name": "hold", "text": text}]})
    headers = referee.headers | {"Content-Type": "application/json"}
    refused = table.client.post("/previews/draft-link", content=body, headers=headers)
    assert refused.status_code in (400, 422) and refused.json()["error"]
