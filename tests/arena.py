"""Fights with every die entered, written once for both kinds of fight."""

from campaigns import fresh_campaign
from conftest import PARTY
from playing import creature, play, sheet_of, status, told

from tenfoot.campaign.commands.fight_actions import Attack
from tenfoot.campaign.commands.fight_turns import Next, StartFight

BOTH_KINDS = ["over-under", "classic"]


class Arena:
    """It knows which faces win or lose under its rules, for the test party against a slime."""

    def __init__(self, folder, rules, **settings):
        self.campaign = fresh_campaign(folder / "arena.tenfoot", rules, party=PARTY, settings=settings)
        self.players_roll = rules.startswith("over-under")
        self.size = 0
        # A character's attack; a monster's attack; and a save.
        self.hit, self.miss = (12, 19) if self.players_roll else (19, 1)
        self.struck, self.missed = (19, 20) if self.players_roll else (20, 1)
        self.saved, self.failed = 20, 1

    def initiative(self, *, party_first, rolling=None):
        if self.players_roll:
            return [2 if party_first else 19] * (self.size if rolling is None else rolling)
        return [6, 1] if party_first else [1, 6]

    def start(self, monsters, faces, *, who=("Edda",), party_first=True, rolling=None, then=(), **options):
        self.size = len(who)
        order = [] if party_first is None else self.initiative(party_first=party_first, rolling=rolling)
        return self.do(StartFight(monsters=monsters, who=list(who), **options), *faces, *order, *then)

    def do(self, command, *faces):
        return told(play(self.campaign, command, *faces))

    def attack(self, *faces, **options):
        return self.do(Attack(**options), *faces)

    def next(self, *faces):
        return self.do(Next(targets="first"), *faces)

    def next_round(self, *, party_first=True, before=(), then=()):
        return self.next(*before, *self.initiative(party_first=party_first), *then)

    def __getitem__(self, name):
        return creature(self.campaign, name)

    @property
    def status(self):
        return status(self.campaign)

    def sheet(self, name):
        return sheet_of(self.campaign, name)
