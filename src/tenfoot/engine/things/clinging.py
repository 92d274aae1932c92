"""Things that a condition keeps a character from taking off, such as a cursed sword."""

from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.things.thing import Thing
from tenfoot.words import match


def what_binds(wearer: Creature, worn: Thing) -> str | None:
    """The name of a condition that keeps this on its wearer. Nothing clings to the dead."""
    for held in () if wearer.is_lost else wearer.conditions:
        if any(match(words, [worn.name, *worn.qualities]) for words in held.condition.section.keeps_on):
            return held.condition.name
    return None


def refuse_if_bound(wearer: Creature, worn: Thing) -> None:
    """A player may read the refusal, so it calls the thing only what it looks like."""
    if condition := what_binds(wearer, worn):
        raise TenfootError(f"{wearer.name} is {condition}, and cannot part with the {worn.as_seen.name}.")
