"""Characters as a party file has them: taken out of a world, and put into one."""

from tenfoot.engine import conditions
from tenfoot.engine.changes import rewrite
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.conditions_from_things import follow_things
from tenfoot.engine.play import Play
from tenfoot.engine.world import DEAD, ActiveCondition, Creature, World
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import work_out
from tenfoot.formula.values import LIST, NUMBER, TEXT, YES_NO, Value
from tenfoot.rulebook.characters.in_play_section import HeldCondition, InPlay, time_in_rounds, time_in_words
from tenfoot.rulebook.characters.party_files import Member
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.fields import Field
from tenfoot.words import find, key, match


def member_of(world: World, character: Creature) -> Member:
    calendar = world.game.rules.calendar
    held = [
        HeldCondition(
            name=each.condition.name,
            left=time_in_words(each.left, calendar),
            source=each.source.name if each.source and not each.source.is_monster else None,
            secret=bool(each.secret) or not (each.known or each.condition.section.secret),
            secret_time=None if each.openly_timed is None else not each.openly_timed,
            counts=each.counts,
        )
        for each in character.conditions
        if not (needs_its_monster(each) or _follows_from_the_sheet(each))
    ]
    # "retired" only keeps one who has retired out of the fight under way.
    out = None if character.retired and character.out == "retired" else character.out
    is_up_at_zero = not out and character.max_hp and not character.hp
    in_play = InPlay(False if is_up_at_zero else out, character.retired, character.standing_orders, held)
    return Member(world.game.rules.sheets.filled(sheet_of(character)), in_play)


def needs_its_monster(held: ActiveCondition) -> bool:
    """Whether a condition lasts only while a monster of the fight is there, so that no party file can hold it."""
    return bool(held.source and held.source.is_monster and held.condition.section.ends_with_source)


def _follows_from_the_sheet(held: ActiveCondition) -> bool:
    return (held.by_thing or bool(held.condition.holds_while)) and not held.counts


def overwrite(play: Play, character: Creature, sheet: Sheet) -> None:
    """Gives a character this sheet without their falling or reviving by its hit points. `resume` must follow."""
    character.hp = sheet.get("hp", 0)
    if not character.hp:
        character.out = DEAD
    rewrite(play, character, sheet)


def resume(play: Play, character: Creature, in_play: InPlay) -> list[str]:
    """Puts a character as `in_play` says, and returns what the referee should be told.

    Nothing befalls them, so no rule is set off. Any character who is the source of a condition must have joined.
    """
    try:
        given = [_held(play, character, each) for each in in_play.conditions]
        if len({(held.condition, held.source) for held in given}) < len(given):
            raise TenfootError("A condition is written twice.")
    except TenfootError as error:
        raise TenfootError(f"{character.name}: {error}") from None
    kept = [
        held
        for held in character.conditions
        if _follows_from_the_sheet(held) and not any(each.condition is held.condition for each in given)
    ]
    for held in character.conditions:
        conditions.untie(held)
    character.conditions = ()
    conditions.recount(character)
    for held in kept + given:
        conditions.attach(play.world, held)
    character.retired, character.standing_orders = in_play.retired, dict(in_play.standing_orders)
    character.out = _out(character, in_play)
    if character.out == DEAD:
        character.hp = 0
    if character.fighting:
        play.fight.take_stock()
    follow_things(play, character)
    conditions.review(play, character)
    return [notice for held in given for notice in _notices(play.world, held)]


def _out(character: Creature, in_play: InPlay) -> str | None:
    if in_play.out is True or key(str(in_play.out)) == DEAD:
        return DEAD
    if in_play.out:
        return match(in_play.out, character["conditions"]) or in_play.out
    if puts_out := [held.condition.name for held in character.conditions if held.condition.section.puts_out]:
        return puts_out[0]
    if in_play.out is None and character.max_hp and not character.hp:
        return DEAD
    return "retired" if character.retired and character.fighting else None


def _held(play: Play, bearer: Creature, written: HeldCondition) -> ActiveCondition:
    condition = play.game.condition(written.name)
    characters = {each.name: each for each in play.world.characters}
    source = find("character", written.source, characters) if written.source else None
    counts = dict(_count(condition, name, value) for name, value in written.counts.items())
    counts |= work_out(condition.keeps, counts | {"me": bearer}, play.dice)
    left = time_in_rounds(written.left, play.game.rules.calendar)
    openly = None if written.secret_time is None else not written.secret_time
    return ActiveCondition(condition, bearer, source, counts, left, written.secret, openly_timed=openly)


def _count(condition: Condition, name: str, value: Value) -> tuple[str, Value]:
    if (known := match(name, condition.keeps)) is None:
        return name, value
    kind = condition.keeps[known].kind
    # The rules can count past the limits on what is typed, so a value of the right kind is taken as it is.
    is_right = kind.fits({bool: YES_NO, int: NUMBER, str: TEXT, tuple: LIST}[type(value)])
    return known, value if is_right else Field.of_kind(known, kind).read(value)


def _notices(world: World, held: ActiveCondition) -> list[str]:
    rules, condition, bearer = world.game.rules, held.condition, held.bearer.name
    if not match(condition.name, [*rules.conditions, *rules.spells]):
        return [f"{bearer} is {condition.name}, which the rules do not define, so it is only a reminder."]
    unused = (name for name in held.counts if name not in condition.keeps)
    return [f"{condition.name} keeps no count called {name}, so {bearer}'s has no effect." for name in unused]
