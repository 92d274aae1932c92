"""The road, and the party's animals, laid out for the referee."""

from collections.abc import Mapping, Sequence

from tenfoot.engine import animals, travel
from tenfoot.engine.world import Animal, World
from tenfoot.formula.values import YES_NO, Value
from tenfoot.frozen import frozen
from tenfoot.rulebook.fields import Field
from tenfoot.things.stacks import words_of


@frozen
class AnimalView:
    name: str
    kind: str
    hp: int
    max_hp: int
    rider: str | None
    load: int
    pace: int
    things: list[str]

    def __str__(self) -> str:
        ridden = f", ridden by {self.rider}" if self.rider else ""
        carries = f" It carries {'; '.join(self.things)}." if self.things else ""
        numbers = f"{self.hp} of {self.max_hp} hp, load {self.load:,}, pace {self.pace}"
        return f"{self.name} ({self.kind}{ridden}): {numbers}.{carries}"


@frozen
class RoadView:
    """`usual` are the values that the `inputs` would have today, and `kinds` the animals that can be had."""

    inputs: Mapping[str, Field]
    usual: Mapping[str, Value]
    animals: list[AnimalView]
    kinds: Sequence[str]

    @property
    def at_rest(self) -> dict[str, Value]:
        """A day of rest takes no notice of the boxes that are ticked."""
        return {name: each.default or False for name, each in self.inputs.items() if each.kind.fits(YES_NO)}


def road_view(world: World) -> RoadView | None:
    game = world.game
    if not game.has_travel:
        return None
    inputs = game.travel.inputs
    usual = {name: each.default for name, each in inputs.items() if each.default is not None} | travel.remembered(world)
    kinds = game.animals.kinds.choices if game.has_animals else ()
    return RoadView(inputs, usual, animal_views(world), kinds)


def animal_views(world: World) -> list[AnimalView]:
    return [_view(world, each) for each in world.animals.values()]


def _view(world: World, animal: Animal) -> AnimalView:
    rider = animals.rider_of(world, animal)
    return AnimalView(
        name=animal.name,
        kind=animal.kind,
        hp=animal.hp,
        max_hp=animal.max_hp,
        rider=rider.name if rider else None,
        load=animals.load_of(world, animal),
        pace=animals.pace_of(world, animal),
        things=list(words_of(animals.pack_of(animal).things(world))),
    )
