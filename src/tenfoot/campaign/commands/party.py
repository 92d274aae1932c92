"""Commands for what the party has: its counts, and the things that its members use."""

from typing import Any, Literal

from tenfoot.campaign.commands.typed import outright
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine import items
from tenfoot.engine.changes import change_party
from tenfoot.engine.fights import turns
from tenfoot.engine.names import all_called
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.fields import read_values
from tenfoot.words import find

_WHAT = "count of the party's"


class SetParty(Command):
    """Changes the party's own counts. A name that ends in + or - adds or takes."""

    do: Literal["set-party"] = "set-party"
    counts: dict[str, Any]

    def apply(self, state: CampaignState) -> dict[str, Any]:
        fields, world = state.rules.party.fields, state.world
        typed = outright(self.counts, lambda name: find(_WHAT, name, fields), world.__getitem__)
        for name, value in read_values(_WHAT, typed, fields).items():
            change_party(state.play, name, value)
        if not state.events:
            state.confide("The party: no change.")
        return {"counts": {name: world[name] for name in fields}}


class UseItem(Command):
    """Uses something from a character's gear, on them or on `target`. In a fight, it takes their turn."""

    do: Literal["use"] = "use"
    item: str
    who: str
    target: str | None = None
    anyway: bool = False

    def apply(self, state: CampaignState) -> None:
        user, play = state.character(self.who), state.play
        [target, *_] = all_called(state.world, self.target, standing=True) if self.target else [user]
        for each in (user, target):
            check_alive(each)
        if not (user.standing or self.anyway):
            raise TenfootError(f"{user.name} is {user.out or 'retired'}.", Advice.ANYWAY)
        if not self.anyway:
            turns.check_able(user, "act")
        if not (user.fighting and play.fight.round) or turns.take_turn(play, user):
            items.use(play, user, self.item, target, anyway=self.anyway)
