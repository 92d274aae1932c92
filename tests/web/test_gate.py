"""Links, cookies, and the limits on where requests come from and how large and frequent they are."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tenfoot.forecast import playtests
from tenfoot.web import limits
from tenfoot.web.screens import REFEREE_SCREENS

TURN = {"command": {"do": "turn"}}


def test_a_link_moves_its_token_into_a_guarded_cookie(table, finn):
    joined = table.stranger.get(f"/join/{finn.token}")
    assert joined.headers["location"] == "/seat"
    assert {"HttpOnly", "SameSite=lax"} <= set(joined.headers["set-cookie"].split("; "))
    assert table.client.get("/api/view").json()["character"]["name"] == "Finn"


def test_a_referee_can_try_a_players_link_without_losing_their_own(table, referee, finn):
    for each in (referee, finn):
        table.stranger.get(f"/join/{each.token}")
    assert "party" in table.client.get("/api/view").json()
    assert "party" not in table.client.get("/api/view?as=player").json()


def test_links_outlast_a_restart_and_a_change_of_name(serve, campaign, referee, finn):
    referee("set-character", who="Finn", fields={"name": "Fionn"})
    again = serve(campaign)
    assert again.referee.token == referee.token
    assert again.client.get("/api/view", headers=finn.headers).json()["character"]["name"] == "Fionn"


def test_a_revoked_or_renewed_link_stops_working(referee, finn):
    edda, renewed = referee.invite("Edda"), referee.invite("Finn")
    referee.post("/api/links", {"who": "Edda", "revoke": True})
    assert [each.get("/api/view").status_code for each in (edda, finn, renewed)] == [401, 401, 200]
    referee.post("/api/links", {"who": None})
    assert referee.get("/api/view").status_code == 401


def test_a_link_is_dead_while_its_characters_arrival_is_undone(referee):
    referee("add-character", fields={"name": "Odo", "skills": "sneak, climbing, pickpocket"})
    odo = referee.invite("Odo")
    referee("undo")
    assert odo.get("/api/view").status_code == 401
    referee("redo")
    assert odo.view["character"]["name"] == "Odo"


def test_no_export_or_page_but_the_seats_holds_a_token(referee, finn):
    paths = ["/download/log.md", "/download/players-log.md", "/download/party.toml", "/sheet", "/api/view", "/api/log"]
    paths += [f"/referee/{screen}" for screen in REFEREE_SCREENS if screen != "seats"]
    everything = "".join(referee.get(path).text for path in paths) + finn.get("/seat").text
    assert finn.token not in everything and referee.token not in everything


def test_another_host_or_origin_is_refused(referee):
    assert referee.post("/api/commands", TURN, Host="rebound.example").status_code == 400
    for origin in ("http://elsewhere.example", "http://127.0.0.1:9", "null"):
        assert referee.post("/api/commands", TURN, Origin=origin).status_code == 403
    assert referee.view["turn"] == 1
    assert referee.post("/api/commands", TURN, Origin="http://127.0.0.1:8010").status_code == 200


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff", b"[" * 3000, b'{"command": {"do": "fly"}}', b'{"command": {"do": "note"}}',
     b'{"command": {"do": "note", "text": "\\ud800"}}', b'{"command": {"do": "roll", "notation": "d6"}, "dice": [7]}',
     b'{"command": {"do": "check", "check": "test", "given": {"\\ud800": NaN}}}'],
    ids=range(10),
)  # fmt: skip
def test_bad_input_gets_a_message_and_changes_nothing(table, referee, body):
    before = referee.view
    answer = table.client.post(
        "/api/commands", content=body, headers=referee.headers | {"Content-Type": "application/json"}
    )
    assert answer.status_code in (400, 422) and answer.json()["error"]
    assert referee.view == before


def test_a_refusal_does_not_send_the_referee_to_a_terminal(referee):
    assert referee.order("next").json() == {"error": "No fight is on. Start one from the bestiary."}


def test_a_body_past_the_limit_is_refused(referee, finn):
    assert finn.order("note", text="x" * limits.FOR_PLAYER.body_bytes).status_code == 413
    assert referee.order("note", text="x" * limits.FOR_REFEREE.body_bytes).status_code == 413


def test_a_flood_slows_only_its_sender(monkeypatch, referee, finn):
    monkeypatch.setattr(limits, "FOR_PLAYER", limits.Limits(body_bytes=100, per_second=0, burst=3, streams=1))
    assert [finn.get("/api/view").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert referee.invite("Edda").get("/api/view").status_code == 200


def test_an_allowance_fills_up_again(monkeypatch):
    allowances, slow = limits.Allowances(), limits.Limits(body_bytes=0, per_second=1, burst=2, streams=0)

    def spend_at(second):
        monkeypatch.setattr(limits, "monotonic", lambda: second)
        return allowances.spend("someone", slow)

    assert [spend_at(each) for each in (0, 0, 0.5, 1, 100, 100, 100)] == [True, True, False, True, True, True, False]


def test_names_and_notes_stay_text(referee):
    markup = """<img src=x onerror='a'>"{{7*7}}"""
    referee("set-character", who="Finn", fields={"name": markup, "gear": [markup, "lockpicks"]})
    referee("save-monster", name="<img src>", fields={"hit_dice": "1", "ac_descending": "7", "about": markup})
    referee("note", text=f"{markup}\n\nevent: closed", open=True)
    referee("check", check="pick-locks", who=[markup], on=markup)
    referee("ask", check="climbing", who=[markup], on=markup)
    pages = [referee.get(f"/referee/{screen}?search=<img src").text for screen in REFEREE_SCREENS]
    pages += [referee.invite(markup).get("/seat").text, referee.get("/sheet?party=yes").text]
    pages += [referee.post("/previews/check", {"check": "defence", "who": [markup]}).text]
    assert not any("<img src" in page or "onerror='a'" in page for page in pages)
    assert "&lt;img src=x" in pages[0]


def test_a_path_sent_with_a_rulebook_is_dropped(table, referee):
    referee("adopt", books=[{"name": "house", "text": "format = 1", "path": "elsewhere/secrets.toml"}])
    with table.campaign.look() as now:
        assert (now.rules.books[-1].name, now.rules.books[-1].path) == ("house", None)


def test_the_table_plays_on_during_a_forecast(monkeypatch, referee):
    begun, released, real = threading.Event(), threading.Event(), playtests.fill

    def held_up(*simulation, **options):
        assert options["called_off"]
        begun.set()
        assert released.wait(60)
        return real(*simulation, **options)

    monkeypatch.setattr(playtests, "fill", held_up)
    matchup = {"monsters": ["mint jelly"], "fights": 5}
    with ThreadPoolExecutor() as pool:
        first = pool.submit(referee.post, "/api/forecast", matchup)
        first.add_done_callback(lambda _: begun.set())  # or a failure would be waited out
        assert begun.wait(60)
        rolled, second = referee.order("roll", notation="d6"), referee.post("/api/forecast", matchup)
        released.set()
    assert (rolled.status_code, second.status_code) == (200, 429)
    assert first.result(60).json()["forecasts"][0]["fights"] == 5


def test_a_player_who_comes_before_a_campaign_is_open_is_told_to_wait(serve, finn):
    early = serve(None).stranger.get("/api/view", **finn.headers)
    assert (early.status_code, early.headers["Retry-After"]) == (401, "1")
    assert early.json()["error"].startswith("No campaign is open yet.")


def test_a_player_at_a_page_of_the_referee_s_is_shown_the_way_back(finn):
    refused = finn.get("/referee/table", Accept="text/html")
    assert refused.status_code == 403 and '<a href="/">Back to the table</a>' in refused.text
