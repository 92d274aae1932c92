"""Shorthand for playing a campaign in tests."""

import json
from dataclasses import asdict, replace

from tenfoot.campaign.fight_views import fight_view
from tenfoot.campaign.logs import LogFilter, log
from tenfoot.campaign.player_views import player_fight, player_log, player_sheet
from tenfoot.dice.sources import Entered

EVERYTHING = LogFilter(limit=None)


def play(campaign, command, *faces):
    """Gives a command with exactly these real dice."""
    return campaign.run(command, Entered(faces))


def told(reply):
    return " ".join(event.text for event in reply.events)


def state_of(campaign):
    with campaign.look() as table:
        kinds = [kind for [kind] in table.db.execute("SELECT DISTINCT kind FROM state")]
        return {kind: table.state.all(kind) for kind in kinds}


def log_of(campaign, wanted=EVERYTHING):
    with campaign.look() as table:
        return log(table, wanted)


def sheet_of(campaign, name):
    with campaign.look() as table:
        return json.loads(json.dumps(table.rules.sheets.filled(table.character(name).sheet)))


def status(campaign):
    with campaign.look() as table:
        return fight_view(table)


def creature(campaign, name):
    return next(each for each in status(campaign).creatures if each.name == name)


def seen_by_players(campaign):
    """All that any player can see, timestamps aside."""
    with campaign.look() as table:
        party, fight = table.characters, player_fight(table)
        return {
            "log": [asdict(replace(entry, time="")) for entry in player_log(table, EVERYTHING)],
            "sheets": [asdict(player_sheet(table, each, seat)) for seat in party for each in party],
            "fight": fight and asdict(fight),
        }
