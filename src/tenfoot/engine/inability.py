"""Why a creature cannot do something, in a fight or out of one."""

from tenfoot.engine.world import Creature
from tenfoot.words import listed


def why_unable(actor: Creature, deed: str) -> str | None:
    """What keeps a creature from a kind of deed, such as "cast": being out, or a condition."""
    if not actor.standing:
        return f"{actor.name} is {actor.out or 'retired'}."
    if not (actor.cannot and (forbidden := actor.cannot & {"act", deed})):
        return None
    causes = [held.condition.name for held in actor.conditions if forbidden & set(held.condition.cannot)]
    return f"{actor.name} is {listed(causes) if causes else 'holding someone'}, and cannot {min(forbidden)}."
