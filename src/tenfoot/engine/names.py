"""Finding a creature in a fight by what the referee calls it."""

from collections.abc import Iterable

from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.rulebook.bestiary import singulars
from tenfoot.words import key, listed, unknown


def named(name: str, among: Iterable[Creature]) -> Creature | None:
    """By full name, or by part of one. Of several alike, the first that stands is meant."""
    creatures, wanted = list(among), key(name)
    exact = [each for each in creatures if wanted in (key(each.name), key(f"{each.name} 1"))]
    if exact and not (exact[0].out and wanted == key(exact[0].profile["name"])):
        return exact[0]
    partly = [each for each in creatures if any(f"-{form}-" in f"-{key(each.name)}-" for form in singulars(wanted))]
    standing = [each for each in partly if not each.out and not each.hidden] or [
        each for each in partly if not each.out
    ]
    if len(kinds := {each.profile["name"] for each in standing or partly}) > 1 and not exact:
        raise TenfootError(f'"{name}" could be {listed(sorted(kinds), "or")}.')
    alike = [each for each in standing if not exact or each.profile["name"] == exact[0].profile["name"]]
    return next(iter(alike or exact or partly), None)


def creature(fight: Fight, name: str, *, standing: bool = False) -> Creature:
    found = named(name, fight.creatures)
    if found is None:
        raise unknown("one in this fight", name, [each.name for each in fight.creatures])
    if standing and found.out:
        raise TenfootError(f"{found.name} is out of the fight: {found.out}.")
    return found
