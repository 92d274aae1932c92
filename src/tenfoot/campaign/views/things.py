"""Things, laid out to be shown."""

from fractions import Fraction
from typing import Any

from tenfoot.campaign.lair_treasure import HoardOffer, hoard_types, hoards_on_offer
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.kit import Stack, held_by
from tenfoot.engine.animals import pack_of
from tenfoot.engine.things.places import Carried
from tenfoot.engine.world import IN_A_ROOM, Creature, World
from tenfoot.frozen import frozen
from tenfoot.things.money import value_of
from tenfoot.things.thing import Thing, worth_in_words


def things_of(world: World, character: Creature) -> list[dict[str, Any]]:
    """What they wear, then what they carry. `one` has the words for a single one of a stack."""
    return [
        thing.as_json() | {"worn": is_worn, "one": thing.changed(count=1).words}
        for thing, is_worn in held_by(world, character)
    ]


@frozen
class FloorView:
    """For the referee: what lies before the party, which `stays` if it is in a room, and what could be rolled.

    `unitemised` is the part of its `worth` that is only a number. Each is in words, or "" if there is none.
    """

    stacks: list[Stack]
    worth: str
    unitemised: str
    stays: bool
    hoards: list[HoardOffer]
    types: list[str]


def floor_view(state: CampaignState) -> FloorView:
    world, lexicon = state.world, state.lexicon
    unitemised = Fraction(str(world.counts.get(state.rules.party.lying_worth or "", 0)))
    worth = value_of(world.treasure_in(world.lying)) + unitemised
    return FloorView(
        stacks=list(map(Stack.of, world.lying)),
        worth=worth_in_words(worth, lexicon) if worth else "",
        unitemised=worth_in_words(unitemised, lexicon) if unitemised else "",
        stays=world.here == IN_A_ROOM,
        hoards=hoards_on_offer(state),
        types=hoard_types(state),
    )


@frozen
class TreasureView:
    """For the referee: what lies before the party, and the coins, valuables and magic that each character carries.

    The `unitemised` worths are the parts of the party's counts that are only numbers.
    """

    lying: list[Thing]
    carried: dict[str, list[Thing]]
    unitemised_lying: int
    unitemised_carried: int
    coin: str

    def as_json(self) -> dict[str, Any]:
        return {
            "lying": [each.as_json() for each in self.lying],
            "carried": [each.as_json() | {"who": who} for who, things in self.carried.items() for each in things],
            "unitemised": {"lying": self.unitemised_lying, "carried": self.unitemised_carried},
        }


def treasure_view(state: CampaignState) -> TreasureView:
    world, party = state.world, state.rules.party
    borne = {each.name: Carried(each).things(world) for each in world.party}
    borne |= {each.name: pack_of(each).things(world) for each in world.animals.values()}
    carried = {
        name: [each for each in things if each.worth is not None or each.looks or each.is_enchanted]
        for name, things in borne.items()
    }
    return TreasureView(
        lying=list(world.lying),
        carried={name: things for name, things in carried.items() if things},
        unitemised_lying=int(str(world.counts.get(party.lying_worth or "", 0))),
        unitemised_carried=int(str(world.counts.get(party.carried_worth or "", 0))),
        coin=state.lexicon.unit,
    )
