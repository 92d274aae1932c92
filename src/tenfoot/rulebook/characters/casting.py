"""Who can hold which spells, and cast them, by the rulebooks' [casting] sections."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tenfoot.caching import cached_on_first_argument
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Faults, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import LIST, NO_DICE, NUMBER, TEXT, Absent, Kind, Value, scope_of
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.effects.value_names import SPELL
from tenfoot.rulebook.fields import Field, asks_under, declare
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.rules import Rules
from tenfoot.things.reading import read_thing
from tenfoot.words import capital, counted, find, key, unknown

# `spell`, as formulas read it: the parts that effects/value_names.py lists, and the inputs of [casting].
SpellFacts = dict[str, Any]


def casting_inputs(rules: Rules, language: Language) -> dict[str, Field]:
    """The inputs that every spell takes."""
    return declare(asks_under(rules.books, "casting"), language)


@cached_on_first_argument
@cached_on_first_argument
def spell_kind(rules: Rules) -> Kind:
    """What formulas can read of `spell` under these rules. `Casting` reports any fault in the inputs."""
    inputs = casting_inputs(rules, rules.language_for(Faults()))
    return replace(SPELL, members={name: each.kind for name, each in inputs.items()} | dict(SPELL.members))


class Casting:
    """Which spells a character can hold and cast.

    If the books give no `list`, anyone can learn any spell. With no `slots`, any number can be held, and only `left`
    limits casting.
    """

    def __init__(self, rules: Rules, language: Language, of_rules: Language) -> None:
        def part(name: str, kind: Kind, **knows: Kind) -> Formula | None:
            within = language.knowing({"me": rules.creature, **knows})
            return formula(written[name], within, kind, dice=False) if name in written else None

        written = rules.written_under("casting")
        self._list, self._slots = part("list", TEXT), part("slots", NUMBER, spell_level=NUMBER)
        spell = spell_kind(rules)
        self._left, self._known = part("left", NUMBER, spell=spell), part("known", LIST)
        self.barred = Remarks.read(of_rules.knowing({"spell": spell}), written.get("barred"))
        self.inputs = casting_inputs(rules, language)
        self._usual_inputs: dict[str, Formula] = {}
        for book in rules.books:
            for name, text in book.contents.casting.from_.items() if book.contents.casting else ():
                with language.faults.at(place := book.place / "casting" / "from" / name):
                    input_, within = (
                        find("input", name, self.inputs),
                        language.knowing({"me": rules.creature, "spell": SPELL}),
                    )
                    self._usual_inputs[input_.name] = formula(Written(text, place), within, input_.kind, dice=False)
        for name, input_ in self.inputs.items():
            if input_.default is None and name not in self._usual_inputs:
                raise TenfootError(f"{name} needs a default, or a formula under from, as a forecast gives no inputs.")
        self._held_in = rules.sheets.roles.spells
        self._names = {read_thing(name).likeness: name for name in rules.spells}
        self._levels = {
            name: {key(list_): level for list_, level in each.level.items()} for name, (each, _) in rules.spells.items()
        }

    def named(self, typed: str) -> str:
        """The full name of the spell that `typed` means. Part of a name will do, if only one spell has it."""
        if name := self._names.get(read_thing(typed).likeness):
            return name
        within = [name for name in self._levels if f"-{key(typed)}" in f"-{key(name)}"]
        if len(within) != 1:
            raise unknown("spell", typed, within or self._levels)
        return within[0]

    def level(self, caster: Profile, spell: str) -> int | None:
        """The spell's level for this caster, or None if it is not on their spell list."""
        levels = self._levels[spell]
        if self._list is None or caster["side"] != "party" or not levels:
            return min(levels.values(), default=1)
        return levels.get(key(self._list.run(scope_of({"me": caster}, NO_DICE))))

    def slots(self, caster: Profile, level: int) -> int | None:
        try:
            return self._slots and self._slots.run(scope_of({"me": caster, "spell_level": level}, NO_DICE))  # type: ignore[return-value]
        except Absent:
            return 0

    def choices(self, caster: Profile) -> dict[int, list[str]]:
        """The spells that they could hold, by level."""
        by_level: dict[int, list[str]] = {}
        for name in self._levels:
            if (level := self.level(caster, name)) is not None and self.slots(caster, level) != 0:
                by_level.setdefault(level, []).append(name)
        return dict(sorted(by_level.items()))

    def facts(self, caster: Profile, spell: str, given: tuple[tuple[str, Value], ...] = ()) -> SpellFacts:
        """`given` are the inputs that the caster chose. The others take their usual values."""
        is_character = caster["side"] == "party"
        slots = caster.memoised(self._slot_levels) if is_character else ()
        facts: SpellFacts = {"name": spell, "level": self.level(caster, spell) or 0, "left": 1, "slots": slots}
        facts["known"] = not is_character or spell in caster.memoised(self._spells_known)
        scope = scope_of({"me": caster, "spell": facts}, NO_DICE)
        for name, input_ in self.inputs.items():
            facts[name] = self._usual_inputs[name].run(scope) if name in self._usual_inputs else input_.default
        facts.update(given)
        if self._left and is_character:
            facts["left"] = self._left.run(scope)
        return facts

    def _spells_known(self, caster: Profile) -> list[str]:
        """In the books' order."""
        known = self._known.run(scope_of({"me": caster}, NO_DICE)) if self._known else caster.get(self._held_in, ())
        wanted = {read_thing(each).likeness for each in known}
        return [name for likeness, name in self._names.items() if likeness in wanted]

    def _slot_levels(self, caster: Profile) -> tuple[int, ...]:
        levels = sorted({level for spell in self._levels.values() for level in spell.values()})
        return tuple(level for level in levels for _ in range(min(100, self.slots(caster, level) or 0)))

    def empty_slots(self, caster: Profile) -> int:
        """How many more spells they could hold. None are counted where the rules say which spells they know."""
        if self._known:
            return 0
        held, _ = self.fitted(caster, caster.get(self._held_in, ()))
        return max(0, len(caster.memoised(self._slot_levels)) - len(held))

    def held(self, caster: Profile) -> dict[str, SpellFacts]:
        """The facts of each spell that they hold, spent or not: the highest first, then in the books' order."""
        spells = [self.facts(caster, name) for name in caster.memoised(self._spells_known)]
        return {each["name"]: each for each in sorted(spells, key=lambda each: -each["level"])}

    def ready(self, caster: Profile) -> dict[str, SpellFacts]:
        """Those that they hold and can still cast."""
        return {name: facts for name, facts in self.held(caster).items() if facts["left"] > 0}

    def fitted(self, caster: Profile, entries: Iterable[str]) -> tuple[tuple[str, ...], str]:
        """Fits spells into the caster's slots. Returns those that fit, one entry per copy, and a message.

        The message says why the first rejected spell did not fit, and is "" if all did.
        """
        fit: list[str] = []
        used, misfit, who = Counter[int](), "", caster["name"]
        for entry in map(read_thing, entries):
            count, typed = entry.count, entry.for_several or entry.for_one
            try:
                name = self.named(typed)
            except TenfootError as error:
                misfit = misfit or f"{who}: {error}"
                continue
            if (level := self.level(caster, name)) is None:
                misfit = misfit or f"{capital(name)} is not among the spells that {who} can learn."
                continue
            slots = self.slots(caster, level)
            room = min(count, 100 if slots is None else slots - used[level])
            if room < count:
                misfit = misfit or f"{who} can hold {counted(slots or 0, 'spell')} of level {level}, so not {name} too."
            used[level] += room
            fit += [name] * room
        return tuple(fit), misfit
