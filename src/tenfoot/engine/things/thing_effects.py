"""Carries out the verbs that make, move and use up things. One that finds nothing to act on does nothing."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from tenfoot.engine import events
from tenfoot.engine.play import Play
from tenfoot.engine.rule_scope import RuleScope
from tenfoot.engine.things import handling, treasure
from tenfoot.engine.things.clinging import what_binds
from tenfoot.engine.things.picking import Picked, in_the_field, up_to
from tenfoot.engine.things.places import Carried, ThingPlace, Worn, before_the_party, consume, make
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.formula.thing_values import ThingValue
from tenfoot.rulebook.effects import effects
from tenfoot.things.lists import read_hoard
from tenfoot.things.stacks import matching
from tenfoot.things.thing import MAX_COUNT, Thing


def _meant(play: Play, words: str, times: int) -> Thing:
    thing = play.game.rules.sheets.wardrobe.read(words)
    if thing.count * times > MAX_COUNT:
        raise TenfootError(f"There can be at most {MAX_COUNT:,} of {thing.name} in one place.")
    return thing.changed(count=max(0, thing.count * times))


def _found_in(
    play: Play, places: Sequence[ThingPlace], words: str, times: int, *, loosely: bool = False
) -> list[Picked]:
    """Up to so many of a thing. One that a formula has picked out is told from others of its name."""
    wanted, world = _meant(play, words, times), play.world
    found = [Picked(at, each) for at in places for each in matching(at.things(world), wanted, loosely=loosely)]
    if isinstance(words, ThingValue):
        found.sort(key=lambda each: each.thing != words.thing)
    return up_to(wanted.count, found)


def _give(scope: RuleScope, it: Creature, words: str, times: int) -> None:
    if not it.is_monster and (thing := _meant(scope.play, words, times)).count:
        make(scope.play, [thing], Carried(it), quietly=_is_quiet(scope.play))


def _take(scope: RuleScope, it: Creature, words: str, times: int) -> None:
    play = scope.play
    found = _found_in(play, [Carried(it), Worn(it)] if isinstance(words, ThingValue) else [Carried(it)], words, times)
    if not found and times > 0 and not play.game.rules.sheets.wardrobe.read(words).kind:
        found = in_the_field(play.world, Worn(it), words)
    for place, thing in found:
        consume(play, [thing], place, quietly=_is_quiet(play))


def _is_quiet(play: Play) -> bool:
    sheets = play.game.rules.sheets
    return sheets.fields[sheets.roles.gear].ask.quiet


def _to_part_with(play: Play, owner: Creature, words: str, times: int) -> list[Picked]:
    """What is worn goes before what is carried, so that drop(me.weapon) is of the one in the hand."""
    in_use = in_the_field(play.world, Worn(owner), words) if times > 0 else []
    in_use = in_use or _found_in(play, [Worn(owner)], words, times, loosely=True)
    if in_use:
        return [each for each in in_use if not what_binds(owner, each.thing)]
    return _found_in(play, [Carried(owner)], words, times)


def _drop(scope: RuleScope, it: Creature, words: str, times: int) -> None:
    if found := _to_part_with(scope.play, it, words, times):
        handling.drop(scope.play, it, found)


def _hand(scope: RuleScope, it: Creature, words: str, times: int) -> None:
    giver = scope.me
    if giver and giver is not it and not it.is_monster and (found := _to_part_with(scope.play, giver, words, times)):
        handling.hand(scope.play, giver, it, found)


def _wield(scope: RuleScope, it: Creature, words: str) -> None:
    places: list[ThingPlace] = [] if it.is_monster else [Carried(it), before_the_party(scope.play.world)]
    for picked in _found_in(scope.play, places, words, 1, loosely=True)[:1]:
        old = handling.replaced_by(scope.play.game, it, picked.thing)
        if not (old and what_binds(it, old)):
            handling.take_up(scope.play, it, picked)


def _find(scope: RuleScope, words: str, times: int, worths: tuple[int, ...] | None) -> None:
    thing = _meant(scope.play, words, times)
    each_worth = (thing.changed(count=1, worth=Fraction(max(0, worth))) for worth in sorted(worths or (), reverse=True))
    treasure.find(scope.play, [thing] if worths is None else list(each_worth))


def _find_on(scope: RuleScope, name: str, times: int) -> None:
    from tenfoot.engine.table_rolls.rolling import roll_several

    play = scope.play
    for rolled in roll_several(play, name, times, who=scope.it, label=scope.label, meets=False):
        hoard = read_hoard(rolled.text, play.game.rules.sheets.wardrobe.lexicon)
        treasure.find(play, hoard.things)
        if hoard.unread:
            play.tell(events.NotThings, tuple(hoard.unread))


HANDLERS: dict[type, Callable[..., None]] = {
    effects.MakeThing: _give,
    effects.UseUpThing: _take,
    effects.DropThing: _drop,
    effects.HandThing: _hand,
    effects.WieldThing: _wield,
    effects.FindThing: _find,
    effects.FindOnTable: _find_on,
    effects.Gather: lambda scope, percent: treasure.gather(scope.play, percent),
}
