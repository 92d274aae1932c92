"""What a campaign keeps so that players can join it from anywhere."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import tenfoot as api
from tenfoot.campaign import remote_invitations, seat_links
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.seat_links import REFEREE, Seat

KEY = {"key_id": "id", "signing_key": "private", "browser": "here"}


def test_an_invitation_outlasts_undo_and_ends_with_its_token(campaign):
    api.give(campaign, "turn")
    with campaign.outside_journal() as state:
        finn, edda, soren = (Seat(state.character(name).id) for name in ("Finn", "Edda", "Søren"))
        made = {seat: remote_invitations.invite(state, seat, **KEY) for seat in (finn, edda, soren)}
    api.give(campaign, "undo")
    with campaign.outside_journal() as state:
        assert remote_invitations.invitations(state) == made
        remote_invitations.invite(state, REFEREE, **KEY)
        seat_links.issue(state, edda)
        seat_links.revoke(state, soren)
        assert remote_invitations.invitations(state) == {finn: made[finn]}


def test_invitations_move_to_another_browser_with_the_same_links(campaign):
    with campaign.outside_journal() as state:
        seats = [Seat(state.character(name).id) for name in ("Finn", "Edda")]
        made = {seat: remote_invitations.invite(state, seat, **KEY) for seat in seats}
        remote_invitations.move_to(state, "there")
    with campaign.look() as state:
        moved = remote_invitations.invitations(state)
    assert moved == {seat: replace(each, browser="there") for seat, each in made.items()}


@pytest.mark.parametrize("name", ["format-1", "format-2-mid-fight"])
def test_an_older_campaign_has_invited_nobody_and_can(tmp_path, name):
    copy = shutil.copy(Path(__file__).parents[1] / "data" / f"{name}.tenfoot", tmp_path)
    with Campaign.open(Path(copy)).outside_journal() as state:
        assert (remote_invitations.invitations(state), remote_invitations.chosen_servers(state)) == ({}, None)
        remote_invitations.choose_servers(state, {"relays": ["first"]})
        remote_invitations.choose_servers(state, {"relays": ["second"]})
        assert remote_invitations.chosen_servers(state) == {"relays": ["second"]}
