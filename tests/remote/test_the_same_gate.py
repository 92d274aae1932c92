"""The tests of secrets and permissions, as they are. Here the fixtures send each player's requests over WebRTC."""

# ruff: noqa: F401

import pytest
from web import test_routes
from web.test_adventure_secrecy import test_rooms_not_entered_and_doors_not_found_do_not_show
from web.test_gate import test_names_and_notes_stay_text, test_no_export_or_page_but_the_seats_holds_a_token
from web.test_orders import (
    fight,
    test_a_player_attacks_only_on_their_turn,
    test_a_player_can_give_each_command_that_their_view_lists,
    test_a_player_cannot,
    test_a_player_cannot_pick_a_defence_unless_allowed,
    test_a_secret_roll_never_uses_a_players_die,
    test_a_stale_action_is_refused_with_a_fresh_view,
    test_one_seats_key_does_not_fetch_anothers_reply,
)
from web.test_routes import test_each_route_answers_only_those_it_should, test_each_stream_answers_only_those_it_should
from web.test_secrecy import (
    test_a_players_responses_are_the_same_whatever_the_secret,
    test_a_secret_sends_a_players_stream_nothing,
    test_it_is_so_in_a_whole_game_too,
    test_no_phone_is_asked_to_defend_against_what_it_cannot_see,
)

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _with_the_route_that_only_the_site_has(monkeypatch):
    """It refuses the referee too here, but for naming no campaign that can be removed."""
    calls = [
        (route, path, body, (401, 403, 400) if path == "/campaign/remove" else expected)
        for route, path, body, expected in test_routes.CALLS
    ]
    monkeypatch.setattr(test_routes, "CALLS", calls)
