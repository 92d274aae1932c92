"""The party's mounts and pack animals: what they bear, and how fast they go."""

from tenfoot.engine.play import Play
from tenfoot.engine.things.places import Carried, Pile, ThingPlace, move
from tenfoot.engine.things.sharing import Porter
from tenfoot.engine.world import Animal, Creature, World
from tenfoot.formula.values import NO_DICE, scope_of
from tenfoot.things.stacks import matching


def pack_of(animal: Animal) -> Pile:
    return Pile(animal.pack)


def rider_of(world: World, animal: Animal) -> Creature | None:
    return next((each for each in world.living if each.id == animal.rider), None)


def load_of(world: World, animal: Animal) -> int:
    """Its rider's weight and its pack's. Things weigh what they would on a character, as far as players know them."""
    load = 0
    if (things := pack_of(animal).things(world)) and world.characters:
        load = Porter(world.characters[0], world.game.rules.sheets).weight_of(*things)
    if rider := rider_of(world, animal):
        as_known = Porter(rider, world.game.rules.sheets).profile()
        load += world.game.animals.rider.run(scope_of({"me": as_known}, NO_DICE))
    return load


def pace_of(world: World, animal: Animal) -> int:
    return world.game.animals.pace_of(animal.kind, load_of(world, animal))


def hand_out(play: Play) -> None:
    """Each character who has none of the things that are `fetched`, such as food, takes one from an animal."""
    world = play.world
    wanted = [world.game.rules.sheets.wardrobe.read(each) for each in world.game.animals.fetched]
    for gear in map(Carried, world.living):
        places: tuple[ThingPlace, ...] = (gear, *map(pack_of, world.animals.values()))
        stacks = ((at, stack) for at in places for each in wanted for stack in matching(at.things(world), each))
        place, stack = next(stacks, (gear, None))
        if stack and place is not gear:
            move(play, [stack.changed(count=1)], place, gear)
