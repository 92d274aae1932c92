"""Pure calls: the parts of rules that change nothing, such as making a check or rolling damage.

Each is given a `Context`, which holds all that it may read. That lets a forecast remember its result.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tenfoot.dice.sources import Dice
from tenfoot.engine.witness import Witness
from tenfoot.rulebook.game import Game

T = TypeVar("T")

# A function, then its arguments after the first. They must be hashable.
PureCall = tuple[Callable[..., T], *tuple[Any, ...]]


class Context(NamedTuple):
    """`me`, `foe` and `world` may be stand-ins, which can only be read by name, as a formula reads them."""

    dice: Dice
    me: Any
    foe: Any
    world: Any
    game: Game
    witness: Witness
