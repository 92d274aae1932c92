"""The things on a character's sheet: those in the gear, and those that are worn or wielded.

A sheet holds each thing as its words. Fields such as `weapon` and `weapon_bonus` say what is worn. Where there is more
to a worn thing than they can say, or it has no field, as a ring has not, its words are under `WORN` as well.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from tenfoot.errors import TenfootError
from tenfoot.formula.thing_values import list_of_things
from tenfoot.formula.values import NUMBER, TEXT, YES_NO, shown
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.source.schema import Ask
from tenfoot.things.lexicon import Lexicon
from tenfoot.things.reading import read_thing
from tenfoot.things.stacks import Things, as_seen, read_all, words_of
from tenfoot.things.thing import Thing
from tenfoot.words import choose, key, match, spoken

WORN = "worn_things"

Values = Mapping[str, Any]


class Slot(NamedTuple):
    """A `field` that holds a worn thing, with those that go with it: its `bonus`, and `flags` such as silvered."""

    field: Field
    bonus: Field | None
    flags: Sequence[Field]
    going_with: Sequence[str]

    @classmethod
    def of(cls, field: Field, fields: Mapping[str, Field]) -> "Slot":
        extras = [each for each in fields.values() if key(each.ask.goes_with or "") == key(field.name)]
        bonus = next((each for each in extras if each.kind.fits(NUMBER)), None)
        return cls(field, bonus, [each for each in extras if each.kind.fits(YES_NO)], [each.name for each in extras])

    def value_for(self, thing: Thing) -> str | bool | None:
        """What the field says when this thing is in it, or None if it does not fit."""
        kind = match(thing.kind or "", kinds_for(self.field))
        return kind and (self.field.kind.fits(YES_NO) or kind)

    def flags_for(self, thing: Thing) -> dict[str, bool]:
        """A silver dagger that is a weapon of its own is not also silvered."""
        kind = thing.renamed(thing.kind or thing.name)
        return {flag.name: _has_quality(thing, flag) and not _has_quality(kind, flag) for flag in self.flags}

    def values_for(self, thing: Thing) -> dict[str, Any]:
        bonus = {self.bonus.name: thing.bonus} if self.bonus else {}
        return {self.field.name: self.value_for(thing)} | bonus | self.flags_for(thing)

    def said_by(self, sheet: Values, lexicon: Lexicon) -> Thing | None:
        """The thing as far as the fields tell of it."""
        value = _value(sheet, self.field)
        if not value or (value == self.field.default and value is not True):
            return None
        flags = [spoken(flag.name) for flag in self.flags if _value(sheet, flag)]
        thing = read_thing(" ".join([*flags, spoken(self.field.name) if value is True else str(value)]), lexicon)
        return thing.changed(bonus=_value(sheet, self.bonus) or 0) if self.bonus else thing

    def following(self, thing: Thing, sheet: Values) -> Thing:
        """The thing, with the bonus and the qualities that the fields now give it."""
        for flag in self.flags:
            if _value(sheet, flag) and not _has_quality(thing, flag):
                thing = thing.renamed(f"{spoken(flag.name)} {thing.name}")
            elif self.flags_for(thing)[flag.name] and not _value(sheet, flag):
                quality = thing.lexicon.quality(flag.name)
                words = (each for each in thing.name.split() if not quality or thing.lexicon.quality(each) != quality)
                thing = thing.renamed(" ".join(words).replace(f"{spoken(flag.name)} ", ""))
        return thing.changed(bonus=_value(sheet, self.bonus) or 0) if self.bonus else thing


def kinds_for(field: Field) -> list[str]:
    """The names of the things that a field can hold."""
    if field.kind.fits(YES_NO):
        return [spoken(field.name)]
    return [each for each in field.kind.choices if each != field.default]


def _value(sheet: Values, field: Field) -> Any:
    return sheet.get(field.name, field.default)


def _has_quality(thing: Thing, flag: Field) -> bool:
    is_in_name = re.search(rf"\b{re.escape(spoken(flag.name))}\b", thing.name, re.IGNORECASE)
    return bool(is_in_name) or thing.lexicon.quality(flag.name) in thing.qualities


class Wardrobe:
    """Reads the things on a sheet, and keeps the worn ones in step with fields such as `weapon`."""

    def __init__(self, fields: Mapping[str, Field], worn: Sequence[str], gear: str, lexicon: Lexicon) -> None:
        self.gear, self.lexicon = gear, lexicon
        self.slots = {name: Slot.of(fields[name], fields) for name in worn}

    def read(self, words: str) -> Thing:
        return read_thing(words, self.lexicon)

    def carried(self, sheet: Values) -> Things:
        return read_all(sheet.get(self.gear, ()), self.lexicon)

    def worn(self, sheet: Values) -> Things:
        held, others = self._worn(sheet)
        return (*held.values(), *others)

    def everything(self, sheet: Values) -> Things:
        return self.worn(sheet) + self.carried(sheet)

    def in_slots(self, sheet: Values) -> dict[str, Thing]:
        """The thing in each field that is not empty."""
        return self._worn(sheet)[0]

    def _worn(self, sheet: Values) -> tuple[dict[str, Thing], list[Thing]]:
        held, others = {}, list(read_all(sheet.get(WORN, ()), self.lexicon))
        for name, slot in self.slots.items():
            if plain := slot.said_by(sheet, self.lexicon):
                fitting = (each for each in others if slot.value_for(each) == _value(sheet, slot.field))
                held[name] = next(fitting, plain)
                if held[name] in others:
                    others.remove(held[name])
        return held, others

    def slot_for(self, thing: Thing) -> Slot | None:
        return next((slot for slot in self.slots.values() if slot.value_for(thing)), None)

    def wearing(self, sheet: Values, things: Sequence[Thing]) -> dict[str, Any]:
        """The sheet with just these things worn, of which no two are for one field."""
        changed, fresh = dict(sheet), list(things)
        for name, held in self.in_slots(sheet).items():
            if held in fresh:
                fresh.remove(held)
            else:
                slot = self.slots[name]
                changed = {field: value for field, value in changed.items() if field not in slot.going_with}
                changed[name] = False if slot.field.kind.fits(YES_NO) else slot.field.default
        for thing in fresh:
            if place := self.slot_for(thing):
                changed |= place.values_for(thing)
        return self._with_details(changed, things)

    def spelled_out(self, given: Mapping[str, object]) -> tuple[dict[str, object], list[Thing]]:
        """Turns `weapon = "sword +1"` into values for the fields. Also gives the worn things that were so written."""
        values, things = dict(given), []
        for name, value in given.items():
            slot = self.slots.get(match(name, self.slots) or "")
            if slot and isinstance(value, str) and not match(value, slot.field.kind.choices):
                thing = self.read(str(Field.of_kind(name, TEXT).read(value)))
                if slot.value_for(thing) and thing.count == 1:
                    things.append(thing)
                    del values[name]
        if listed := match(WORN, values):
            values[WORN] = Field(WORN, list_of_things(self.lexicon), (), None, Ask.model_construct()).read(
                values.pop(listed)
            )
        for thing in (*things, *read_all(cast(Sequence[str], values.get(WORN, ())), self.lexicon)):
            if slot := self.slot_for(thing):
                values |= {name: value for name, value in slot.values_for(thing).items() if not match(name, values)}
                said = slot.field.read(values[choose("field", slot.field.name, values)])
                if said != slot.value_for(thing):
                    raise TenfootError(f"{WORN} has {thing.words}, but {slot.field.name} is {shown(said)}.")
        return values, things

    def settled(self, sheet: Values, written: Sequence[Thing]) -> dict[str, Any]:
        """A sheet whose fields have changed, with its worn things made to agree. `written` were typed in them."""
        kept, filled = [], set()
        for thing in (*written, *read_all(sheet.get(WORN, ()), self.lexicon)):
            if (slot := self.slot_for(thing)) is None:
                kept.append(thing)
            elif slot.field.name not in filled and slot.value_for(thing) == _value(sheet, slot.field):
                kept.append(slot.following(thing, sheet))
                filled.add(slot.field.name)
        return self._with_details(sheet, kept)

    def _with_details(self, sheet: Values, worn: Sequence[Thing]) -> dict[str, Any]:
        plain = [slot.said_by(sheet, self.lexicon) for slot in self.slots.values()]
        details = words_of(each for each in worn if each not in plain)
        others = {name: value for name, value in sheet.items() if name != WORN and value is not None}
        return others | ({WORN: details} if details else {})

    def has_unnamed(self, sheet: Values) -> bool:
        return any(each.looks for name in (self.gear, WORN) for each in read_all(sheet.get(name, ()), self.lexicon))

    def as_known(self, sheet: Values) -> dict[str, Any]:
        """The sheet as the players know it, where an unnamed thing is only what it looks like."""
        if not self.has_unnamed(sheet):
            return dict(sheet)
        known = dict(sheet) | ({self.gear: words_of(as_seen(self.carried(sheet)))} if self.gear in sheet else {})
        held, others = self._worn(sheet)
        details = [each.as_seen for each in others]
        for name, thing in held.items():
            slot, seen = self.slots[name], thing.as_seen
            if thing.looks:
                known |= slot.values_for(seen) | {name: sheet[name]}
            details += [seen] if slot.value_for(seen) == known.get(name) else []
        return self._with_details(known, details)
