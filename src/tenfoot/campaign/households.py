"""Characters who are played from another's phone, as retainers are."""

from typing import Literal

from tenfoot.campaign.links import Seat
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.errors import TenfootError


def holders(state: CampaignState) -> dict[Seat, Seat]:
    """For each seat that another holds, that other."""
    return {Seat(held): Seat(holder) for held, holder in state.records.get("seats", "held", {}).items()}


def household(state: CampaignState, seat: Seat) -> list[Seat]:
    """This seat, and then those that its link opens too."""
    return [seat, *(held for held, holder in holders(state).items() if holder == seat)]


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
