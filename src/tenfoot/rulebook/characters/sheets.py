"""Character sheets: what one holds, and what is valid, as the rulebooks say."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Name
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import Sentence, define, overlay, when_wanted
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import LIST, NUMBER, RECORD, TEXT, Kind, Scope, scope_of
from tenfoot.rulebook.characters.field_roles import FieldRoles
from tenfoot.rulebook.characters.rolling_up import field_rolls, least_gain, level_hp_roll, levels_are_changed
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.fields import Field, asks_under, declare, field_called, unknown_field
from tenfoot.rulebook.profiles import ARMS, HAS_UNNAMED, PROFILES_KEPT, RANK, Profile
from tenfoot.rulebook.source.books import Book, bundled, bundled_names
from tenfoot.rulebook.source.schema import Ask
from tenfoot.rulebook.things.arms import Arms
from tenfoot.rulebook.things.settings import ThingSettings
from tenfoot.rulebook.things.sheet_values import thing_values
from tenfoot.rulebook.things.wardrobe import WORN, Wardrobe, kinds_for
from tenfoot.words import choose, key, match, tidy_name

Sheet = dict[str, Any]

_MOST_LEVELS_ROLLED = 1000
_MOST_HIT_POINTS = Ask.model_construct(min=1, optional=True, about="Hit points when unhurt.")


class Sheets:
    """The books' [sheet] sections, merged. It makes, checks and changes sheets, and gives their profiles.

    `fields` are what is written on a sheet, and `lets` what is worked out from those.
    """

    def __init__(self, books: Sequence[Book], language: Language, *, sound: bool = False) -> None:
        asks = asks_under(books, "sheet")
        lets: dict[str, Written] = {}
        sections = [(book.place / "sheet", book.contents.sheet) for book in books if book.contents.sheet]
        for place, section in sections:
            lets = overlay(lets, section.let, place / "let")

        def latest(part: str) -> tuple[Any, Place]:
            given = [(getattr(each, part), place / part) for place, each in sections if getattr(each, part) is not None]
            return given[-1] if given else ("", Place(""))

        summary = Written(*latest("summary"))
        self.things, self.shoots = (things := ThingSettings.read(books, language.faults)), things.shoots
        # The names of weapons and armours are part of how every list of things is read.
        worn, unchecked = latest("worn")[0], replace(language, faults=Faults())
        slots = declare({name: ask for name, ask in asks.items() if match(name, worn)}, unchecked).values()
        language = replace(language, lexicon=things.lexicon(kind for slot in slots for kind in kinds_for(slot)))
        self.fields: dict[str, Field] = {}
        for name, field in declare(asks, language).items():
            self.fields[name] = field
            if name == "hp":
                self.fields["max_hp"] = Field.declare("max_hp", _MOST_HIT_POINTS, {})
        self.roles = FieldRoles.read(books, self.fields, language.faults)
        worn = _among("field", *latest("worn"), self.fields, language)
        self.wardrobe = Wardrobe(self.fields, worn, self.roles.gear, language.lexicon)
        of_things = thing_values(self.wardrobe, self.shoots)
        thing_kinds = language.unused({name: each.kind for name, each in of_things.items()}, *self.fields, *lets)
        language = language.knowing(thing_kinds)
        # Hit points change in mid-fight, so nothing on a sheet may be worked out from them.
        steady = language.knowing({"name": TEXT} | {name: f.kind for name, f in self.fields.items() if name != "hp"})
        whole = Kind(RECORD.name, members={name: f.kind for name, f in self.fields.items() if name != "hp"})
        steady = steady.with_names({n: Formula(_itself, whole, Name(n)) for n in steady.unused({"me": whole}, *lets)})
        self.lets, within = define(lets, steady, dice=False)
        self.kinds = {name: each.kind for name, each in (self.fields | self.lets).items()} | thing_kinds
        # What a formula under [sheet] may use.
        self.language = within
        self._summary = when_wanted(partial(Sentence.read, summary, dice=False), within, sound=sound)
        self._blank: Sheet = {"name": None} | {name: field.default for name, field in self.fields.items()}
        self._runs = {name: each.run for name, each in self.lets.items()}
        self._runs |= {name: of_things[name].run for name in thing_kinds}
        self._rolls = when_wanted(partial(field_rolls, self.fields, asks, sections), within, sound=sound)
        self.level_hp = level_hp_roll(sections, within)
        self._rolls_level_by_level = bool(self.level_hp) and levels_are_changed(sections)
        barred = Written(*latest("level_barred"))
        self._level_barred = when_wanted(lambda language: Remarks.read(language, barred), within, sound=sound)
        notices = [Written(each.notices or "", at / "notices") for at, each in sections]
        self._notices = when_wanted(lambda language: Remarks.read(language, *notices), within, sound=sound)
        self.names: list[str] = list(latest("names")[0])
        switched_off = [name for book in books for name in book.contents.switches_off]
        self.lineup: list[dict[str, Any]] = [
            each for each in latest("lineup")[0] if not any(match(str(value), switched_off) for value in each.values())
        ]
        self.shows = _among("value", *latest("shows"), self.lets, language)
        self.load = things.name_of("load", "number worked out on a sheet", self._numbers())
        self.speed = things.name_of("speed", "number worked out on a sheet", self._numbers())
        numbers = [name for name, each in self.fields.items() if each.kind.fits(NUMBER)]
        self.rank = next(iter(_among("number on a sheet", *latest("rank"), numbers, language)), None)
        self._profiles: dict[tuple[tuple[str, Any], ...], Profile] = {}
        self._goes_with: dict[str, str] = {}
        for name, field in self.fields.items():
            if field.ask.goes_with:
                self._goes_with[name] = key(field.ask.goes_with)
                with language.faults.at(asks[name][1] / "goes_with"):
                    choose("field", field.ask.goes_with, self.fields)

    @property
    def summary_sentence(self) -> Sentence:
        return self._summary()

    @property
    def level_barred(self) -> Remarks:
        return self._level_barred()

    @property
    def notices(self) -> Remarks:
        return self._notices()

    def _numbers(self) -> list[str]:
        return [name for name, each in self.lets.items() if each.kind.fits(NUMBER)]

    def field(self, name: str) -> Field:
        return field_called("field", name, self.fields)

    def new(self, given: Mapping[str, object], dice: Dice | None = None) -> Sheet:
        """A sheet from what was given. With `dice`, whatever can be rolled and was not given is rolled."""
        if not any(key(name) == "name" for name in given):
            raise TenfootError("A character needs a name.")
        sheet = self.changed({}, given)
        sheet = self._rolled_up(sheet, dice) if dice else sheet
        for field in self.fields.values():
            if field.required and field.name not in sheet:
                raise TenfootError(f"{sheet['name']} needs {field.name}: {field.takes}.")
        return sheet

    def _rolled_up(self, sheet: Sheet, dice: Dice) -> Sheet:
        has_hit_points = "hp" in sheet
        for name in self._rolls():
            sheet = self._with_rolled(sheet, name, dice)
        if self._rolls_level_by_level and "hp" in sheet and not has_hit_points:
            dice.purpose = f"{sheet['name']}'s hp"
            if (reached := self.filled(sheet).get(self.roles.level, 1)) > _MOST_LEVELS_ROLLED:
                raise TenfootError(f"Hit points can be rolled for up to {_MOST_LEVELS_ROLLED:,} levels. Give hp.")
            for level in range(2, reached + 1):
                hp = sheet["hp"] + self.hit_points_gained(sheet | {self.roles.level: level}, dice)
                sheet = self.changed(sheet, {"hp": hp, "max_hp": hp})
        return sheet

    def hit_points_gained(self, sheet: Sheet, dice: Dice) -> int:
        """Rolls what the level on this sheet adds to the hit points, by `level_hp`."""
        assert self.level_hp
        gained: int = self.level_hp.run(self.scope(sheet, dice))
        return max(least_gain(self.level_hp), gained)

    def _with_rolled(self, sheet: Sheet, name: str, dice: Dice) -> Sheet:
        """The sheet with field `name` rolled if it is missing, after any fields that its roll depends on."""
        if name in sheet:
            return sheet
        roll = self._rolls()[name]
        for other in (other for other in self._rolls() if roll.footprint.reads(other)):
            sheet = self._with_rolled(sheet, other, dice)
        dice.purpose = f"{sheet['name']}'s {name}"
        as_rolled = sheet
        if name == "hp" and self._rolls_level_by_level and self.filled(sheet).get(self.roles.level, 1) > 1:
            as_rolled = sheet | {self.roles.level: 1}
        value = self.fields[name].nearest_allowed(roll.run(self.scope(as_rolled, dice)))
        # What was typed to go with a field, as a bonus goes with a weapon, goes with whatever is rolled for it.
        typed = {n: sheet[n] for n, other in self._goes_with.items() if n in sheet and other == key(name)}
        # Nobody is rolled up dead.
        return self.changed(sheet, typed | {name: max(1, int(str(value))) if name == "hp" else value})

    def scope(self, sheet: Sheet, dice: Dice) -> Scope:
        """The scope for formulas under [sheet], which name fields directly, without `me.`."""
        return scope_of(self.filled(sheet), dice, self._runs)

    def changed(self, sheet: Sheet, given: Mapping[str, object]) -> Sheet:
        name = next((str(value) for name, value in given.items() if key(name) == "name"), sheet.get("name", ""))
        try:
            given, worn = self.wardrobe.spelled_out(given)
            changes = dict(self._read(name, value) for name, value in given.items())
            if len(changes) < len(given):
                raise TenfootError("A field is given twice.")
        except TenfootError as error:
            raise TenfootError(f"{name}: {error}" if name.strip() else str(error)) from None
        before = self.filled(sheet)
        replaced = {key(name) for name, value in changes.items() if before.get(name, value) != value}
        stale = {name for name, other in self._goes_with.items() if other in replaced}
        sheet = _hit_points_settled({n: value for n, value in sheet.items() if n not in stale} | changes, changes)
        return self.wardrobe.settled(sheet, worn) if worn or WORN in sheet else sheet

    def revalidated(self, sheet: Sheet) -> Sheet:
        """Validates a sheet made under other rules against these. Fields that these rules lack are kept unchanged."""
        known = {name: value for name, value in sheet.items() if match(name, self.fields)}
        others = {name: value for name, value in sheet.items() if name not in known}
        return others | self.changed({"name": sheet["name"]}, known)

    def filled(self, sheet: Sheet) -> Sheet:
        """The sheet in the rulebook's order, with its defaults."""
        return {name: value for name, value in (self._blank | sheet).items() if value is not None}

    def profile(self, sheet: Sheet, for_now: Mapping[str, object] = {}) -> Profile:
        """The character as formulas see them. `for_now` overrides fields, or what is worked out from them."""
        worked_out = {
            let: Field.of_kind(let, self.lets[let].kind).read(value)
            for name, value in for_now.items()
            if (let := match(name, self.lets))
        }
        if fields := {name: value for name, value in for_now.items() if not match(name, self.lets)}:
            sheet = self.changed(sheet, fields)
        values = self.filled(sheet) | worked_out | {"side": "party"}
        values[RANK] = values.get(self.rank or RANK, 0)
        alike = tuple((name, tuple(each) if type(each) is list else each) for name, each in values.items())
        if alike not in self._profiles:
            if len(self._profiles) >= PROFILES_KEPT:
                self._profiles.clear()
            arms = Arms.of(values, self.wardrobe, self.shoots)
            of_things = {ARMS: arms if arms and arms.vary else None, HAS_UNNAMED: self.wardrobe.has_unnamed(values)}
            self._profiles[alike] = Profile(dict(alike) | of_things, self._runs)
        return self._profiles[alike]

    def summary(self, profile: Profile) -> str:
        try:
            return self.summary_sentence(profile).strip()
        except TenfootError:
            return ""

    def worked_out(self, profile: Profile) -> Sheet:
        """What the rules work out from a sheet, as far as it is filled in."""
        values = {}
        for name in self.shows or self.lets:
            try:
                values[name] = profile[name]
            except TenfootError:
                continue
        return values

    def _read(self, name: str, value: object) -> tuple[str, object]:
        if key(name) == "name":
            return "name", tidy_name(str(Field.of_kind("name", TEXT).read(value)))
        if name == WORN:
            return WORN, value
        if known := name if name in self.fields else match(name, self.fields):
            return known, self.fields[known].read(value)
        for book in map(bundled, bundled_names()):
            asks = book.contents.sheet.ask if book.contents.sheet else {}
            if kept := match(name, asks):
                return kept, _as_written(kept, value, is_list=asks[kept].is_ == "list")
        raise unknown_field("field", name, self.fields, "name")


def _itself(scope: Scope) -> Scope:
    return scope


def _among(what: str, named: str | list[str], place: Place, known: Collection[str], language: Language) -> list[str]:
    with language.faults.at(place):
        return [choose(what, name, known) for name in ([named] if isinstance(named, str) else named) if name]
    return []


def _as_written(name: str, value: object, *, is_list: bool) -> object:
    """Loosely reads a field that belongs to a bundled book not in use. It is validated once that book is adopted."""
    if is_list or not isinstance(value, int):
        return Field.of_kind(name, LIST if is_list else TEXT).read(value)
    return value


def _hit_points_settled(sheet: Sheet, changes: Sheet) -> Sheet:
    if "hp" not in sheet and "max_hp" not in sheet:
        return sheet
    hp = sheet["hp" if "hp" in sheet else "max_hp"]
    most = sheet["max_hp"] if "max_hp" in changes else max(sheet.get("max_hp", 1), hp)
    if hp > most and "hp" in changes:
        raise TenfootError(f"{sheet['name']}: hp {hp} is more than max_hp {most}.")
    return sheet | {"hp": min(hp, most), "max_hp": most}
