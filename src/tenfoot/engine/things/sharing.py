"""Works out who carries what of a hoard, so that the party stays as fast as it can."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf

from tenfoot.engine.characters import sheet_of
from tenfoot.engine.conditions import profile_if
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.rulebook.characters.sheets import Sheets
from tenfoot.rulebook.fields import MAX_ITEMS
from tenfoot.rulebook.profiles import Profile
from tenfoot.things.stacks import plus, words_of
from tenfoot.things.thing import MAX_COUNT, Thing


class Porter:
    """A character, with the `share` that they would take. Only what players know of a thing is weighed.

    What their things do for them counts, as when one lightens a load. A passing spell does not.
    """

    def __init__(self, character: Creature, sheets: Sheets) -> None:
        self.character, self.share, self._sheets = character, list[Thing](), sheets
        self._sheet = sheets.wardrobe.as_known(sheet_of(character))
        self._gear = sheets.wardrobe.carried(self._sheet)
        self._aids = [held for held in character.conditions if held.by_thing and held.known and held.condition.numbers]
        self._stacks = len(sheets.wardrobe.carried(character.sheet))

    def speed(self, *more: Thing) -> float:
        return self._worked_out(self._sheets.speed, more, inf)

    def load(self, *more: Thing) -> float:
        return self._worked_out(self._sheets.load, more, len(self.share))

    def weight_of(self, *things: Thing) -> int:
        """What things weigh on anyone, with nothing to lighten them."""
        if name := self._sheets.load:
            with suppress(TenfootError):
                return int(self._unaided(*things)[name]) - int(self._unaided()[name])
        return 0

    def profile(self, *more: Thing) -> Profile:
        unaided = self._unaided(*more)
        return profile_if(self.character, unaided, self._aids) if self._aids else unaided

    def _unaided(self, *more: Thing) -> Profile:
        gear = words_of((*self._gear, *(each.as_seen for each in more)))
        return self._sheets.profile({**self._sheet, self._sheets.wardrobe.gear: gear})

    def _worked_out(self, name: str | None, more: Sequence[Thing], otherwise: float) -> float:
        if name:
            with suppress(TenfootError):
                return int(self.profile(*more)[name])
        return otherwise

    def room_for(self, stack: Thing, speed: float) -> int:
        """How many of a stack they could add, and still go at that speed."""
        if self._stacks + len(self.share) >= MAX_ITEMS:
            return 0
        most = min(stack.count, MAX_COUNT - sum(each.count for each in self._gear if each.identity == stack.identity))
        if self.speed(stack.changed(count=most)) >= speed:
            return most
        return bisect_left(range(1, most), True, key=lambda count: self.speed(stack.changed(count=count)) < speed)

    def take(self, thing: Thing) -> None:
        self.share = list(plus(self.share, [thing]))
        self._gear = plus(self._gear, [thing.as_seen])


def share_out(things: Sequence[Thing], porters: Sequence[Porter], *, anyway: bool = False) -> None:
    """Fills in each porter's share, the most precious things first. Nobody is brought to a halt, unless `anyway`."""
    left = sorted(things, key=lambda each: -_worth_by_weight(each, porters[0]))
    speed = min((each.speed() for each in porters if each.speed() > 0), default=0)
    while left and (speed > 0 or anyway):
        left = [rest for stack in left if (rest := _deal(stack, porters, speed)).count]
        slower = [now for stack in left for each in porters if (now := each.speed(stack.changed(count=1))) < speed]
        if not slower:
            return
        speed = max(slower)


def _worth_by_weight(thing: Thing, porter: Porter) -> Fraction | float:
    """What has no worth on it comes first, since it may be magic, or someone's own sword."""
    worth = thing.as_seen.worth
    return inf if worth is None else worth / max(1, porter.weight_of(thing.changed(count=1)))


def _deal(stack: Thing, porters: Sequence[Porter], speed: float) -> Thing:
    """Deals a stack among those who can take some at that speed, and gives what is left. Only treasure is divided."""
    rooms = {each: room for each in sorted(porters, key=Porter.load) if (room := each.room_for(stack, speed))}
    left = stack.count
    # Those with least room go first, so that the others make up for them. Otherwise it is the least laden.
    in_turn = sorted(rooms, key=rooms.__getitem__) if stack.value else list(rooms)
    for place, porter in enumerate(in_turn):
        fair = -(-left // (len(in_turn) - place)) if stack.value else left
        if count := min(fair, rooms[porter]):
            porter.take(stack.changed(count=count))
            left -= count
    return stack.changed(count=left)
