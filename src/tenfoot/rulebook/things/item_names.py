"""Which [item] section is about a thing."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from tenfoot.rulebook.named_sections import entries_in
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.things.lexicon import PLAIN
from tenfoot.things.thing import Thing
from tenfoot.words import key

ANY_SPELL = "any"


class ItemNames:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._wardrobe = rules, rules.sheets.wardrobe

    @cached_property
    def _names(self) -> dict[Hashable, str]:
        return {self.identity(entry.name): entry.name for entry in entries_in(self._rules.books, "item")}

    def identity(self, name: str) -> Hashable:
        """The same for names of one item, such as "healing potion" and "potion of healing". The last written wins."""
        return next(_keys(self._wardrobe.read(name)))

    def name_for(self, thing: Thing) -> str | None:
        """The item with its name and bonus, or else its name alone. A scroll of sleep falls back on [item.scroll]."""
        name = next((self._names[each] for each in _keys(thing) if each in self._names), None)
        if name is None and (general := self._names.get((thing.lexicon.likeness(thing.sort), 0, ()))):
            return general if self._casts_any(general) and self.spell_on(thing) else None
        return name

    def section_for(self, thing: Thing) -> schema.Item | None:
        name = self.name_for(thing)
        return self._rules.items[name][0] if name else None

    def _casts_any(self, name: str) -> bool:
        return key(self._rules.items[name][0].casts or "") == ANY_SPELL

    def spell_on(self, thing: Thing) -> str | None:
        """The spell that a name such as "scroll of sleep" or "sleep scroll" ends or begins with."""
        _, of, named = thing.name.partition(" of ")
        wanted = PLAIN.likeness(named if of else thing.name.rpartition(" ")[0])
        return next((name for name in self._rules.spells if PLAIN.likeness(name) == wanted), None)

    def may_be_worn(self, thing: Thing) -> bool:
        """Whether it is an item that is worn or, while it is unnamed, looks like one."""
        item = self.section_for(thing)
        return bool(item and item.worn) or (bool(thing.looks) and thing.as_seen.likeness in self._looks_of_the_worn)

    @cached_property
    def _looks_of_the_worn(self) -> set[str]:
        worn = (self._wardrobe.read(name) for name, (item, _) in self._rules.items.items() if item.worn)
        return {self.as_found(each).as_seen.likeness for each in worn}

    def as_found(self, thing: Thing) -> Thing:
        """The thing as it is when it is first found: unnamed, if it is magic."""
        item = self.section_for(thing)
        if thing.looks or not (thing.is_enchanted or (item and item.looks)):
            return thing
        looks = self._wardrobe.read(item.looks) if item and item.looks else None
        return thing.changed(looks=looks.for_one if looks else thing.usual_looks)


def _keys(thing: Thing) -> Iterator[Hashable]:
    against = tuple((PLAIN.likeness(kind), amount) for kind, amount in thing.against)
    yield thing.likeness, thing.bonus, against
    yield thing.likeness, thing.bonus, ()
    yield thing.likeness, 0, ()
    if thing.qualities.isdisjoint(thing.lexicon.hidden):
        yield thing.lexicon.likeness(thing.base), 0, ()
