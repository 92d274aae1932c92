"""Every monster on hand, found by the name that a referee would type."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults, Place
from tenfoot.rulebook.lineage import Lineage
from tenfoot.rulebook.monsters.monster import Monster
from tenfoot.rulebook.monsters.printed import outdated_by
from tenfoot.rulebook.named_sections import Entry, entries_in
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import key, listed, quoted, singular, singulars, unknown

IMPORTED = Place("this campaign")


class _Imported:
    """One of the campaign's own monsters, as the keys of a [monster] section."""

    def __init__(self, position: int, name: str, fields: Mapping[str, Any]) -> None:
        self.position, self.name, self.place, self._fields = position, name, IMPORTED / name, fields

    @cached_property
    def section(self) -> schema.Monster:
        return schema.Monster.model_validate(self._fields)


class Bestiary:
    """The monsters of the rulebooks and the campaign. Each is compiled on first use, so a large list costs little."""

    def __init__(self, rules: Rules, imported: Mapping[str, Mapping[str, Any]] = {}) -> None:
        self.rules, self.imported = rules, imported
        of_books = entries_in(rules.books, "monster")
        own = (_Imported(position, name, imported[name]) for position, name in enumerate(imported, len(of_books)))
        self._lineage: Lineage[Entry | _Imported] = Lineage("monster", [*of_books, *own])
        self._in_force = self._lineage.in_force
        self._compiled: dict[tuple[object, ...], Monster] = {}

    @cached_property
    def places(self) -> Mapping[str, Place]:
        return {each.name: each.place for each in self._in_force.values()}

    def __iter__(self) -> Iterator[Monster]:
        return map(self.find, self.places)

    def named(self, typed: str) -> str | None:
        """The name of the monster that `typed` means, or None. Plurals match, as do a name's last words if unique."""
        wanted = key(typed)
        for form in singulars(wanted):
            if form in self._in_force:
                return self._in_force[form].name
        if wanted in self._by_singular:
            return self._by_singular[wanted]
        endings = tuple(f"-{form}" for form in singulars(wanted))
        meant = [each.name for name, each in self._in_force.items() if name.endswith(endings)]
        return meant[0] if len(meant) == 1 else None

    @cached_property
    def _by_singular(self) -> dict[str, str]:
        """For monsters that are listed in the plural. The first one listed wins."""
        return {form: name for name in reversed(list(self.places)) for form in singulars(key(name))}

    def exactly(self, words: str) -> str | None:
        """Like `named`, but never matches on last words alone, for text that may not name a monster at all.

        Inverted names still match: "giant rats" finds "Rat, Giant".
        """
        return next((self._spellings[form] for form in singulars(key(words)) if form in self._spellings), None)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        turned = {key(" ".join(reversed(name.split(", ", 1)))): name for name in self.places}
        turned |= {key(", ".join(reversed(name.rsplit(" ", 1)))): name for name in self.places if "," not in name}
        turned |= {key(name.partition(" (")[0]): name for name in self.places if " (" in name}
        own = {key(name): name for name in self.places}
        return {singular(spelled): name for spelled, name in own.items()} | turned | own

    def uses_of(self, trait: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each monster that is written with this trait, and its entry under `with`. None is compiled."""
        for monster in self._in_force.values():
            section = monster.section
            attacks = [*section.attacks, *(attack for size in section.sizes for attack in size.attacks or ())]
            for use in (use for holder in (section, *attacks) for use in holder.with_):
                if key(str(use.get("trait"))) == key(trait):
                    yield monster.name, use

    def find(self, typed: str, changes: Mapping[str, str] = {}) -> Monster:
        """The compiled monster that `typed` names. `changes` override its printed numbers, in the result only."""
        name = self.named(typed)
        if name is None:
            within = [each for each in self.places if f"-{key(typed)}-" in f"-{key(each)}-"]
            if len(within) > 1:
                raise TenfootError(f"{quoted(typed)} could be {listed(within[:12], 'or')}.")
            raise unknown("monster", typed, within or self.places)
        variant = (name, *sorted(changes.items()))
        if variant not in self._compiled:
            faults = Faults()
            monster = self.compile(name, faults, changes)
            faults.stop_if_any()
            self._compiled[variant] = monster
        return self._compiled[variant]

    def compile(self, name: str, faults: Faults, changes: Mapping[str, str] = {}) -> Monster:
        written = self._in_force[key(name)]
        section, place = written.section, written.place
        with faults.at(place / "like"):
            section = _inherited([each.section for each in self._lineage.chain(written)])
        return Monster(name, _changed(section, changes), place, self.rules, self.rules.language_for(faults))


def _inherited(chain: list[schema.Monster]) -> schema.Monster:
    """The first monster, with the keys that it lacks from each of the others in turn."""
    fields: dict[str, Any] = {}
    for section in chain:
        fields = section.written() | dict.fromkeys(outdated_by(fields)) | fields
    return chain[-1].model_copy(update=fields)


def _changed(section: schema.Monster, changes: Mapping[str, str]) -> schema.Monster:
    update: dict[str, Any] = dict(changes)
    if section.sizes and "hit_dice" in update:
        wanted = str(update.pop("hit_dice"))
        sizes = {each.hit_dice: each for each in section.sizes}
        size = sizes.get(wanted) or next(
            (each for name, each in sizes.items() if re.match(rf"{re.escape(wanted)}\b", name)), None
        )
        # The main stat block describes the first size, so its numbers are dropped for any other.
        unprinted = dict.fromkeys(("hp", "thac0", "attack_bonus", "xp")) if size is not section.sizes[0] else {}
        section = section.model_copy(update=unprinted | (size.written() if size else {"hit_dice": wanted}))
    if damage := update.pop("damage", None):
        attacks = section.attacks or [schema.MonsterAttack.model_validate({})]
        update["attacks"] = [attack.model_copy(update={"damage": damage}) for attack in attacks]
    if {"attack_bonus", "thac0"} & update.keys():
        attacks = update.get("attacks", section.attacks)
        update["attacks"] = [attack.model_copy(update={"bonus": None}) for attack in attacks]
    return section.model_copy(update=dict.fromkeys(outdated_by(update)) | update)
