"""What the referee lets players do from their phones, and whose phone plays whom."""

from dataclasses import asdict
from typing import Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.shared_phones import holders
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen


@frozen
class Allowed:
    real_dice: bool = False
    fight_rolls: bool = False
    spells_and_gear: bool = False
    map: bool = False


def allowed(state: CampaignState) -> Allowed:
    return Allowed(**state.records.get("seats", "allowed", {}))


class Allow(Command):
    """Lets players enter `real_dice`, make their own `fight_rolls`, use their `spells_and_gear` or see their `map`.

    False stops them.
    """

    do: Literal["allow"] = "allow"
    real_dice: bool | None = None
    fight_rolls: bool | None = None
    spells_and_gear: bool | None = None
    map: bool | None = None

    def apply(self, state: CampaignState) -> None:
        changes = self.model_dump(exclude={"do"}, exclude_none=True)
        if not changes:
            raise TenfootError("Say what to allow or stop: real_dice, fight_rolls, spells_and_gear or map.")
        state.records.put("seats", "allowed", asdict(allowed(state)) | changes)
        words = {"real_dice": "enter real dice", "fight_rolls": "make their own rolls in a fight"}
        words["spells_and_gear"] = "cast their spells and use their gear"
        words["map"] = "see a map of where they have been"
        for name, may in changes.items():
            state.announce(f"Players may {'now' if may else 'no longer'} {words[name]}.")


class ShareSeat(Command):
    """Lets the phone of the `holder` play this character too. With no holder, it stops that."""

    do: Literal["share-seat"] = "share-seat"
    who: str
    holder: str | None = None

    def apply(self, state: CampaignState) -> None:
        character, held = state.character(self.who), {a.id: b.id for a, b in holders(state).items()}
        held.pop(character.id, None)
        if self.holder is None:
            state.confide(f"{character.name} is played from no other's phone.", character)
        elif (holder := state.character(self.holder)) is character or holder.id in held:
            raise TenfootError(f"{holder.name} cannot hold {character.name}. Pick a character who has their own phone.")
        elif character.id in held.values():
            raise TenfootError(f"{character.name}'s own phone holds others. Move them first.")
        else:
            held[character.id] = holder.id
            state.confide(f"{character.name} is played from {holder.name}'s phone.", character, holder)
        state.records.put("seats", "held", held)
