"""Shorthand for playing a campaign in tests."""

import json
from dataclasses import asdict, replace

from campaigns import fresh_campaign
from conftest import PARTY

import tenfoot
from tenfoot.campaign.views.characters import character_view, player_sheet
from tenfoot.campaign.views.fights import fight_view
from tenfoot.campaign.views.for_players import player_fight, player_log
from tenfoot.campaign.views.log import LogFilter, log
from tenfoot.campaign.views.status import open_status
from tenfoot.campaign.views.status import status as how_things_stand
from tenfoot.dice.answers import entered
from tenfoot.engine import characters
from tenfoot.export.printed.rules_sheet import rules_sheet
from tenfoot.export.printed.writing import as_markdown

EVERYTHING = LogFilter(limit=None)


def play(campaign, command, *faces):
    """Gives a command with exactly these real dice."""
    return campaign.run(command, entered(faces))


def told(reply):
    return " ".join(event.text for event in reply.events)


def state_of(campaign):
    with campaign.look() as state:
        kinds = [kind for [kind] in state.db.execute("SELECT DISTINCT kind FROM state")]
        return {kind: state.records.all(kind) for kind in kinds}


def log_of(campaign, wanted=EVERYTHING):
    with campaign.look() as state:
        return log(state, wanted)


def sheet_of(campaign, name):
    with campaign.look() as state:
        return json.loads(json.dumps(state.rules.sheets.filled(characters.sheet_of(state.character(name)))))


def status(campaign):
    with campaign.look() as state:
        return fight_view(state)


def creature(campaign, name):
    return next(each for each in status(campaign).creatures if each.name == name)


def seen_by_players(campaign):
    """All that any player can see, timestamps aside."""
    with campaign.look() as state:
        party, fight = state.characters, player_fight(state)
        return {
            "log": [asdict(replace(entry, time="")) for entry in player_log(state, EVERYTHING)],
            "sheets": [asdict(player_sheet(state, each, seat)) for seat in party for each in party],
            "fight": fight and asdict(fight),
            "status": asdict(open_status(state)),
        }


def sheet_markdown(rules, party=(), **options):
    return as_markdown(rules_sheet(rules, party, **options))


class Evening:
    """A campaign under some books, which is given the commands of the JSON API."""

    def __init__(self, path, rules, party=PARTY, **options):
        self.campaign = fresh_campaign(path, rules, party=party, **options)

    def __call__(self, do, *faces, **fields):
        """With exactly these real dice, or with a `seed`. Gives what the referee is told."""
        self.reply = tenfoot.give(self.campaign, do, dice=None if "seed" in fields else faces, **fields)
        return told(self.reply)

    def __getitem__(self, name):
        with self.campaign.look() as state:
            return json.loads(json.dumps(character_view(state, state.character(name)).as_json()))

    def conditions(self, name):
        return [each["name"] for each in self[name]["conditions"]]

    def set(self, name, /, **fields):
        return self("set-character", who=name, fields=fields)

    @property
    def status(self):
        with self.campaign.look() as state:
            return how_things_stand(state)

    def count(self, name):
        """One of the party's own."""
        with self.campaign.look() as state:
            return state.world[name]

    def fighter(self, name):
        return creature(self.campaign, name)
