"""Changing what is written: a character's sheet, a monster's numbers and counts, and the party's counts."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tenfoot.dice.notation import Notation
from tenfoot.dice.tree import MAX_NUMBER
from tenfoot.engine import events
from tenfoot.engine.characters import character, install, profile_of, sheet_of, write
from tenfoot.engine.conditions import recount, review
from tenfoot.engine.conditions_from_things import follow_things
from tenfoot.engine.names import check_free
from tenfoot.engine.play import Play
from tenfoot.engine.world import DEAD, Creature
from tenfoot.engine.wounds import announce_change, follow_hit_points
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Absent, Value, shown
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.fields import MAX_INPUT, Field
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.things.wardrobe import WORN
from tenfoot.words import choose, key, match


def join(play: Play, id: str, sheet: Sheet) -> Creature:
    """Adds a character to the world. One with 0 hit points arrives dead, without firing "I fall"."""
    check_free(play.world, sheet["name"])
    sheet = _with_spells_that_fit(play.game, sheet, refusing=True)
    play.world.characters.append(newcomer := character(play.game, id, sheet))
    newcomer.out = DEAD if newcomer.max_hp and not newcomer.hp else None
    follow_things(play, newcomer)
    review(play, newcomer)
    return newcomer


class SheetChange(NamedTuple):
    """A character's new sheet, worked out but not yet given to them. `fields` has each old and new value."""

    sheet: Sheet
    fields: Mapping[str, tuple[Value | None, Value]]
    for_now: Mapping[str, object]
    profile: Profile


def rewrite(play: Play, character: Creature, sheet: Sheet, *, quietly: bool = False) -> bool:
    """Gives a character this sheet, and says whether it differs. A new value ends any override of the old one."""
    check_free(play.world, sheet["name"], character)
    change = _change_to(character, play.game, sheet)
    _apply(play, character, change, quietly=quietly)
    if "name" in change.fields:
        _follow_new_name(play, str(change.fields["name"][0]), character.name)
    return bool(change.fields)


def _follow_new_name(play: Play, was: str, now: str) -> None:
    """Fields that name a character go on naming them. That is no change for a rule to hear of."""
    naming = [name for name, field in play.game.rules.sheets.fields.items() if field.ask.is_ == "character"]
    for each in play.world.characters:
        if renamed := {name: now for name in naming if key(each.sheet.get(name, "")) == key(was)}:
            write(play.game, each, sheet_of(each) | renamed, each.for_now)


def amend(
    play: Play, character: Creature, call: tuple[Callable[..., Sheet], *tuple[Any, ...]], *, quietly: bool
) -> None:
    """Gives a character the sheet that a function makes of theirs. It gets the `Sheets`, the sheet and the rest."""
    _apply(play, character, play.from_sheet(character, (_amended, play.game, *call)), quietly=quietly)


def _amended(character: Creature, game: Game, amendment: Callable[..., Sheet], *terms: Any) -> SheetChange:
    return _change_to(character, game, amendment(game.rules.sheets, sheet_of(character), *terms))


def _change_to(character: Creature, game: Game, sheet: Sheet) -> SheetChange:
    sheets, spells = game.rules.sheets, game.rules.sheets.roles.spells
    sheet = _with_spells_that_fit(game, sheet, refusing=sheet.get(spells) != character.sheet.get(spells))
    before, after = sheets.filled(sheet_of(character)), sheets.filled(sheet)
    if WORN in before or WORN in after:
        before, after = {WORN: ()} | before, after | {WORN: after.get(WORN, ())}
    differing = (name for name, now in after.items() if before.get(name) != now)
    # A list that was read from a file differs from a tuple of the same things, and is no change.
    fields = {n: (before.get(n), after[n]) for n in differing if shown(before.get(n, "")) != shown(after[n])}
    for_now = {name: each for name, each in character.for_now.items() if name not in fields}
    return SheetChange(sheet, fields, for_now, profile_of(game, sheet, for_now))


def _apply(play: Play, character: Creature, change: SheetChange, *, quietly: bool) -> None:
    sheets, hp = play.game.rules.sheets, character.hp if character.max_hp else None
    if change.fields and not quietly:
        play.tell(events.Changed, character, change.fields, sheets.wardrobe)
    install(character, change.sheet, change.for_now, change.profile)
    follow_hit_points(play, character, hp)
    if character.fighting and sheets.rank in change.fields:
        play.fight.form_ranks()
    follow_things(play, character)
    review(play, character)
    for name, (was, now) in change.fields.items():
        announce_change(play, character, name, was, now)


def _with_spells_that_fit(game: Game, sheet: Sheet, *, refusing: bool) -> Sheet:
    """The sheet without spells that no longer fit, as after losing a level. With `refusing`, raises instead."""
    spells = game.rules.sheets.roles.spells
    if not (sheet.get(spells) and game.rules.spells and spells in game.rules.sheets.fields):
        return sheet
    fit, misfit = game.rules.sheets.profile(sheet).memoised(game.casting.fitted, tuple(sheet[spells]))
    if misfit and refusing:
        raise TenfootError(misfit)
    return sheet | {spells: fit}


def change_field(play: Play, creature: Creature, name: str, value: Any, *, adds: bool = False) -> None:
    """Sets a field, or with `adds` adds to it, on behalf of a rule.

    A number is clamped to the field's limits. Adding to a field that a monster lacks does nothing.
    """
    sheets = play.game.rules.sheets
    if creature.group is None:
        level = creature.usual.get(sheets.roles.level, 0)
        change = play.from_sheet(creature, (_change_of_field, play.game, name, value, adds))
        _apply(play, creature, change, quietly=sheets.fields[name].ask.quiet)
        if creature.usual.get(sheets.roles.level, 0) < level and not creature.is_lost:
            play.fire("I lose a level", creature)
        return
    try:
        was = creature[name] if name in ("hp", "max_hp") else creature.usual[name]
    except Absent:
        if adds:
            return
        was = None
    value = sheets.fields[name].nearest_allowed(was + value if adds else value)
    value = min(value, creature.max_hp) if name == "hp" else value
    play.tell(events.Changed, creature, {name: (was, value)}, sheets.wardrobe)
    override(play, creature, name, value)
    announce_change(play, creature, name, was, value)


def _change_of_field(character: Creature, game: Game, name: str, value: Any, adds: bool) -> SheetChange:
    sheets = game.rules.sheets
    sheet = sheets.filled(sheet_of(character))
    if adds and name not in sheet:
        raise character.profile.lacks(name)
    if adds:
        value = (*sheet[name], value) if isinstance(value, str) else sheet[name] + value
    if name == sheets.roles.purse and value > MAX_INPUT:
        raise TenfootError(f"{character.name}'s {name} cannot be past {MAX_INPUT:,}.")
    value = sheets.fields[name].nearest_allowed(value)
    value = min(value, character.max_hp or value) if name == "hp" else value
    return _change_to(character, game, sheets.changed(sheet_of(character), {name: value}))


def override(play: Play, creature: Creature, name: str, value: object) -> None:
    """Sets any of a creature's numbers. Only a character's hit points outlast the fight."""
    sheets = play.game.rules.sheets
    if own := match(name, ["hp", "max_hp"]):
        number, before = int(str(Field.number(own, least=int(own == "max_hp")).read(value))), creature.hp
        had_any = creature.max_hp > 0
        creature.hp = number if own == "hp" else min(before, number)
        creature.max_hp = max(number, creature.max_hp) if own == "hp" else number
        if creature.group is None:
            write(play.game, creature, sheet_of(creature), creature.for_now)
        follow_hit_points(play, creature, before if had_any else None)
    elif creature.group is None:
        write(play.game, creature, sheet_of(creature), {**creature.for_now, choose("field", name, sheets.kinds): value})
    elif count := match(name, creature.group.monster.kinds):
        monster = creature.group.monster
        set_count(
            creature, count, (monster.inputs.get(count) or Field.of_kind(count, monster.kinds[count])).read(value)
        )
    else:
        from tenfoot.rulebook.monsters.groups import Group

        given = {word: text for word, text in creature.group.given.items() if key(word) != key(name)}
        creature.group = Group.of(creature.kind, given | {name: value}, play.game.bestiary)
        _reshape(creature)
    review(play, creature)


def set_count(monster: Creature, name: str, value: Value) -> None:
    assert monster.group
    monster.counts = {**monster.counts, name: value}
    if name in monster.group.monster.shaping:
        _reshape(monster)


def _reshape(monster: Creature) -> None:
    assert monster.group
    monster.usual = monster.group.profile(monster.counts)
    recount(monster)


def new_count(rule: str, name: str, now: Value) -> Value:
    if isinstance(now, int) and abs(now) > MAX_NUMBER:
        raise TenfootError(f"{rule}: {name} has grown past {MAX_NUMBER:,}.")
    return now


def change_party(play: Play, name: str, value: Any, adds: bool = False, *, by_rule: bool = True) -> None:
    field, was = play.game.rules.party.fields[name], play.world[name]
    play.world.counts[name] = field.read(field.nearest_allowed(was + value if adds else value))
    tell_of_count(play, name, was, by_rule=by_rule)


def tell_of_count(play: Play, name: str, was: Value, *, by_rule: bool) -> None:
    ask = play.game.rules.party.fields[name].ask
    if not (by_rule and ask.quiet) and (now := play.world[name]) != was:
        play.tell(events.PartyChanged, name, was, now, not ask.secret, play.game.rules.sheets.wardrobe)


def why_no_level(game: Game, character: Creature) -> str | None:
    return game.rules.sheets.level_barred.first(character.usual)


def level_up(play: Play, character: Creature, hit_points: Notation | None) -> None:
    """Raises a character's level, and rolls `hit_points` or else the rulebook's dice."""
    sheets, sheet = play.game.rules.sheets, sheet_of(character)
    level = choose("field", sheets.roles.level, sheets.fields)
    changes: Mapping[str, int] = {level: sheets.profile(sheet)[level] + 1}
    play.tell(events.GainedLevel, character, changes[level])
    play.rolling("{}'s hit points", character, by=character)
    if hit_points or (sheets.level_hp and character.max_hp):
        if hit_points:
            gained = max(int(bool(hit_points.pools)), hit_points.roll(play.dice).total)
        else:
            gained = sheets.hit_points_gained(sheet | dict(changes), play.dice)
        # One who is down stays down.
        changes = {**changes, "max_hp": character["max_hp"] + gained, "hp": character.hp and character.hp + gained}
    rewrite(play, character, sheets.changed(sheet, changes))
    play.fire("I gain a level", character)
