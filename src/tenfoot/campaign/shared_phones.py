"""Characters who are played from another's phone, as retainers are."""

from tenfoot.campaign.seat_links import Seat
from tenfoot.campaign.state import CampaignState


def holders(state: CampaignState) -> dict[Seat, Seat]:
    """Maps each seat that is played from another's phone to the seat of that phone."""
    return {Seat(held): Seat(holder) for held, holder in state.records.get("seats", "held", {}).items()}


def household(state: CampaignState, seat: Seat) -> list[Seat]:
    """This seat, and then those that its link opens too."""
    return [seat, *(held for held, holder in holders(state).items() if holder == seat)]
