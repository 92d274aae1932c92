"""The dice of one run, which fall the same under any rules for as long as they can."""

from functools import cache
from hashlib import blake2b

from tenfoot.dice.sources import Dice

# A Lehmer generator: each number is the last times the multiplier, in so many bits. It needs an odd number to start.
_BITS = 128
_MASK = (1 << _BITS) - 1
_MULTIPLIER = 0xDA942042E4DD58B5


class RunDice(Dice):
    """Each turn of each creature has a stream of numbers of its own.

    So when a rule adds a die or saves a life, every other turn still gets the dice that it would have had. A stream
    starts from the product of the hashes of its run, its scene and its turn, so only one hash is new in each run.
    """

    def __init__(self, seed: int, run: int) -> None:
        super().__init__()
        self.throws = None
        self._run = self._scene = self._number = _odd_hash(seed, run)

    def begin_scene(self, stage: int, step: int = 0) -> None:
        self._scene = self._run * _hash_of_part(stage, step) & _MASK
        self.turn_to("opening", 0)

    def begin_encounter(self) -> None:
        self._scene = _odd_hash(self._scene)

    def turn_to(self, thrower: str, round: int) -> None:
        self._number = self._scene * _hash_of_part(thrower, round)

    def face(self, sides: int) -> int:
        self._number = number = self._number * _MULTIPLIER & _MASK
        # Scaled, so that a number which is high on one size of die is high on another.
        return (number * sides >> _BITS) + 1


def _odd_hash(*name: int | str) -> int:
    return int.from_bytes(blake2b(repr(name).encode(), digest_size=_BITS // 8).digest()) | 1


# The limits on creatures, rounds and waits bound this.
_hash_of_part = cache(_odd_hash)
