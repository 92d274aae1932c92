"""Finding creatures by what the referee calls them. Past this point, nothing goes by name."""

from collections.abc import Sequence

from tenfoot.engine.world import Creature, World
from tenfoot.errors import TenfootError
from tenfoot.rulebook.monsters.room_ties import as_met
from tenfoot.words import key, listed, singulars, unknown


def called(name: str, among: Sequence[Creature], *, standing: bool = False) -> list[Creature]:
    """The creatures that `name` means: one for a whole or partial name, or all of a kind for a plural.

    "Goblin" means the creature of exactly that name. With `standing`, if that one is out, it means the next goblin.
    """
    wanted = key(name)
    exact = [each for each in among if wanted == key(each.name)] or [e for e in among if wanted == key(f"{e.name} 1")]
    if exact and not (standing and exact[0].out and exact[0].is_monster and wanted == key(_kind(exact[0]))):
        return exact[:1]
    if exact:
        return ([each for each in among if each.group and _kind(each) == _kind(exact[0]) and not each.out] or exact)[:1]
    if one := _holding([wanted], among):
        return _of_one_kind(name, _likeliest(one))[:1]
    all_ = _holding(singulars(wanted)[1:], [each for each in among if each.is_monster])
    whole = [each for each in all_ if key(_kind(each)) in singulars(wanted)] or all_
    return _of_one_kind(name, [each for each in whole if not (standing and each.out)] or whole)


def _kind(creature: Creature) -> str:
    return as_met(creature.kind)


def _holding(forms: Sequence[str], among: Sequence[Creature]) -> list[Creature]:
    return [each for each in among if any(f"-{form}-" in f"-{key(each.name)}-" for form in forms)]


def _likeliest(creatures: list[Creature]) -> list[Creature]:
    standing = [each for each in creatures if not each.out]
    return [each for each in standing if not each.hidden] or standing or creatures


def _of_one_kind(name: str, creatures: list[Creature]) -> list[Creature]:
    if len(kinds := set(map(_kind, creatures))) > 1:
        raise TenfootError(f'"{name}" could be {listed(sorted(kinds), "or")}.')
    return creatures


def all_called(world: World, name: str, *, standing: bool = False, in_fight: bool = False) -> list[Creature]:
    """The creatures that `name` means: a character by their whole name, or else any match in the fight."""
    fighting = world.fight.creatures if world.fight else []
    among = fighting if in_fight else world.creatures
    named = [each for each in among if not each.is_monster and key(each.name) == key(name)]
    found = named or called(name, fighting, standing=standing)
    if not found:
        raise unknown(
            "one in this fight" if in_fight else "character" if not fighting else "one here",
            name,
            [each.name for each in among],
        )
    return found


def fighter(world: World, name: str, *, standing: bool = False) -> Creature:
    """The one creature in the fight that `name` means. For a plural, the first that is standing and in sight."""
    [found, *_] = _likeliest(all_called(world, name, standing=standing, in_fight=True))
    if standing and found.out:
        raise TenfootError(f"{found.name} is out of the fight: {found.out}.")
    return found


def check_free(world: World, name: str, for_: Creature | None = None) -> None:
    for other in world.creatures:
        if other is not for_ and key(other.name) == key(name):
            what = "monster in the fight" if other.is_monster else "character"
            raise TenfootError(f"There is already a {what} called {other.name}.")
