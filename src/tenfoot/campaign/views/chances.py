"""A check's chances before it is rolled, laid out for a page."""

import json
from contextlib import suppress

from tenfoot.caching import cached_on_first_argument
from tenfoot.dice.sources import Highest
from tenfoot.engine.odds import odds
from tenfoot.engine.serialising import restore, save
from tenfoot.engine.world import Creature, World
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.schema import Grade
from tenfoot.text.check_results import resolve
from tenfoot.words import percent


@frozen
class Ending:
    grade: Grade | None
    result: str
    percent: str


@frozen
class Chance:
    """`success` is an exact fraction, or None for a check with no winner. `faces` is the grade of each face."""

    success: str | None
    percent: str | None
    endings: list[Ending]
    faces: list[Grade | None] | None
    barred: str | None


def chance(check: Check, situation: Situation) -> Chance:
    chances, sample = odds(check, situation), resolve(check, situation, Highest())
    return Chance(
        str(chances.success) if check.has_winner else None,
        percent(chances.success) if check.has_winner else None,
        [Ending(grade, result, percent(share)) for (grade, result), share in chances.endings(check).items()],
        # With a die that comes first, the faces are not known until it falls.
        None if check.firsts else sample.faces,
        (sample.says or sample.verdict) if sample.grade == "barred" else None,
    )


def pickers(check: Check) -> list[Field]:
    """The inputs that only say which number to read from the sheet."""
    choosing = (field for field in check.inputs.values() if field.ask.optional and field.choices)
    sources = [source.footprint.names for source in check.froms.values()]
    return [field for field in choosing if any({field.name, "me"} <= names for names in sources)]


def picker(check: Check) -> Field | None:
    return next(iter(pickers(check)), None)


@frozen
class WayToRoll:
    """A check with its odds. `given` has any choice made for it, such as which ability. One that `acts` has effects."""

    check: str
    title: str
    given: dict[str, Value]
    chance: Chance
    acts: bool


def ways(check: Check, situation: Situation) -> list[WayToRoll]:
    """The check as it stands. If it still needs a number to be picked from the sheet, one for each choice."""
    try:
        return [WayToRoll(check.name, check.title, {}, chance(check, situation), check.acts)]
    except TenfootError:
        if found := _picked_ways(check, situation):
            return found
        raise


def _picked_ways(check: Check, situation: Situation) -> list[WayToRoll]:
    field, found = picker(check), []
    if field and situation.me and field.name not in situation.given:
        for given in (check.read({field.name: choice}) for choice in field.choices):
            with suppress(TenfootError):
                found.append(
                    WayToRoll(check.name, check.title, given, chance(check, situation.giving(given)), check.acts)
                )
    return found


def _unpicked_ways(check: Check, situation: Situation) -> list[WayToRoll]:
    """One way, or one for each choice of an input that neither the sheet nor the book settles, such as which save.

    Of choices that are only other words for one thing, the first stands for all.
    """
    unsettled = (
        field
        for name, field in check.inputs.items()
        if field.choices and field.ask.default is None and not (field.ask.optional or name in check.froms)
    )
    if (field := next(unsettled, None)) is None:
        return [WayToRoll(check.name, check.title, {}, chance(check, situation), check.acts)]
    meanings = [name for name in check.steady if check.lets[name].footprint.reads(field.name)]
    found: dict[str, WayToRoll] = {}
    for given in (check.read({field.name: choice}) for choice in field.choices):
        with suppress(TenfootError):
            way = WayToRoll(check.name, check.title, given, chance(check, situation.giving(given)), check.acts)
            scope = check.scope(situation.giving(given))
            found.setdefault(repr(([scope[name] for name in meanings] or given, way.chance)), way)
    return list(found.values())


def own_ways(world: World, character: Creature) -> list[WayToRoll]:
    """The odds of every check that needs only the character's sheet.

    No opponent, obstacle or secret is read, so a player may see them.
    """
    counts = world.counts | {word: world[word] for word in world.game.rules.party.watches}
    alone, in_time = World(world.game, [character]), World(world.game, [character], None, counts, world.turn, world.day)
    found = _own_ways(world.game, json.dumps(save(alone)), worldly=False)
    if any(map(_reads_party_or_time, world.game.rules.checks.values())):
        found = found + _own_ways(world.game, json.dumps(save(in_time)), worldly=True)
    return found


def is_a_characters_own(check: Check) -> bool:
    """One that is rolled in secret and makes things happen, as for wandering monsters, is the referee's."""
    return check.footprint.reads("me") and not (check.secret and check.acts)


def _reads_party_or_time(check: Check) -> bool:
    """Whether the check reads the party or the time, so that its cached odds go stale as time passes."""
    return check.footprint.reads("party", "turn", "day")


@cached_on_first_argument
def _own_ways(game: Game, saved: str, *, worldly: bool) -> list[WayToRoll]:
    world, found = restore(game, json.loads(saved)), []
    situation = Situation(me=world.characters[0], world=world)
    for check in game.rules.checks.values():
        if is_a_characters_own(check) and not check.reads_secrets and _reads_party_or_time(check) == worldly:
            with suppress(TenfootError):
                found += _unpicked_ways(check, situation)
            # A phone has no box for choosing which number of the sheet to use, so each choice is listed.
            if (field := picker(check)) and field.name not in check.froms:
                found += _picked_ways(check, situation)
    return found
