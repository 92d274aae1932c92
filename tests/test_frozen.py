"""The quick frozen dataclasses compare, hash and print as the standard ones do."""

from dataclasses import dataclass, field, replace
from itertools import product

import pytest

from tenfoot.frozen import frozen, frozen_unique


def samples(decorate):
    @decorate
    class Coin:
        worth: int

    @decorate
    class Purse(Coin):
        owner: str = "Hild"
        written: str = field(default="", compare=False)
        secret: str = field(default="", repr=False)

    class Pouch(Purse):
        pass

    purse = Purse(1)
    changed = [replace(purse, **{name: "x"}) for name in ("owner", "written", "secret")]
    return [Coin(1), Coin(1), Coin(2), purse, Purse(worth=1), Pouch(1), *changed, 1, (1,)]


@pytest.mark.parametrize(
    ("quick", "standard"), [(frozen, dataclass(frozen=True)), (frozen_unique, dataclass(frozen=True, eq=False))]
)
def test_they_behave_as_the_standard_ones(quick, standard):
    def behaviour(values):
        pairs = [(one == other, one != other, other in {one}) for one, other in product(values, repeat=2)]
        return pairs, list(map(repr, values))

    assert behaviour(samples(quick)) == behaviour(samples(standard))
