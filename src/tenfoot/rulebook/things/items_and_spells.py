"""Items and spells, compiled: whom each is for, and what it does to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tenfoot.dice import tree
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import Sentence, define, formula, overlay
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NUMBER, TIME, YES_NO, Kind
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.characters.casting import spell_kind
from tenfoot.rulebook.effects.deeds import read_deeds
from tenfoot.rulebook.effects.effects import Gain, Heal, Lose, Save
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.effects.rule_rows import Rule
from tenfoot.rulebook.fields import Field, declare
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.things.item_names import ANY_SPELL
from tenfoot.words import choose, key

LASTS = "lasts"


@dataclass(frozen=True, eq=False, slots=True)
class Aim:
    """The targets of a spell, item or check: those of the group `on` for whom `only` holds.

    `reach` is a budget for targets, such as a number of hit dice, and `counts` is how much of it each one uses.
    """

    on: str
    only: Formula | None = None
    reach: Formula | None = None
    counts: Formula | None = None

    @classmethod
    def read(cls, section: schema.Aim, usual: str, place: Place, creature: Kind, language: Language) -> "Aim":
        """Compiles the targeting keys. They run before any effect, so their only creatures are `me`, `it` and `foe`."""
        language = language.knowing(dict.fromkeys(("me", "it", "foe"), creature))
        only, reach, counts = (
            formula(Written(text, place / part), language, kind, dice=part == "reach") if text else None
            for part, kind in [("only", YES_NO), ("reach", NUMBER), ("counts", NUMBER)]
            for text in [getattr(section, part)]
        )
        return cls(section.on or usual, only, reach, counts)

    @property
    def is_hostile(self) -> bool:
        return self.on in ("foe", "foes")

    @property
    def is_for_several(self) -> bool:
        return self.on in ("friends", "foes")


class Harm(NamedTuple):
    """A kind of damage, or else a condition."""

    name: str
    is_damage: bool


@frozen_unique
class Use:
    """A compiled item or spell. Its `firsts` are rolled once, and its `rule` is then played for each target.

    `harms` lists the kinds of damage and the conditions that it inflicts, and is empty if it does anything else.
    """

    name: str
    section: schema.Use
    aim: Aim
    barred: Remarks
    firsts: Mapping[str, Formula]
    rule: Rule
    harms: tuple[Harm, ...]
    inputs: Mapping[str, Field]
    # For an item: the charges of a new one, and the spell that it casts.
    charges: Formula | None = None
    casts: "Use | None" = None

    @classmethod
    def read(cls, name: str, section: schema.Use, place: Place, rules: Rules, language: Language) -> "Use":
        """Compiles an [item] or [spell] section. `language` must be that of a rules table.

        A spell with `lasts` and no `do` gives its target a condition named after the spell.
        """
        faults, is_spell = language.faults, isinstance(section, schema.Spell)
        aim = Aim.read(
            section, "me" if is_spell else "friend", place, rules.creature, replace(rules.language, faults=faults)
        )
        inputs = declare({each: (ask, place / "ask" / each) for each, ask in section.ask.items()}, language)
        for each in (each for each in inputs.values() if each.default is None):
            faults.add(place / "ask" / each.name, "This needs a default, as a forecast gives no inputs.")
        language = language.knowing({each.name: each.kind for each in inputs.values()})
        language = language.knowing(language.unused({"spell": spell_kind(rules)}) if is_spell else {})
        barred = Remarks.read(language, Written(section.barred or "", place / "barred"))
        language = language.knowing(language.unused({"targets": language.names["monsters"].kind}))
        # Only these have a foe, who is the first of the targets.
        with_foe = language.knowing(language.unused({"foe": rules.creature}))
        firsts, with_foe = define(overlay({}, section.first, place / "first"), with_foe)
        language = language.with_names({each: with_foe.names[key(each)] for each in firsts})
        if section.lasts:
            with faults.at(place / LASTS):
                firsts[LASTS] = rules.calendar.duration(section.lasts, language)
                language = language.with_names({LASTS: Formula.named(LASTS, TIME, firsts[LASTS])})
        deeds = []
        with faults.at(place / "do"):
            timed = f"gain({name!r}, {LASTS})" if is_spell and section.lasts else ""
            deeds = read_deeds(section.do or timed, language)
        say = Sentence.read(Written(section.say, place / "say"), language)
        rule = Rule(name, name, "", "target", None, deeds, say)
        if rule.needs_a_trigger:
            faults.add(place, f"{'A spell' if is_spell else 'An item'} knows only me, who uses it, and its target.")
        charges = _read_item_keys(section, place, rules, language) if isinstance(section, schema.Item) else None
        return cls(name, section, aim, barred, firsts, rule, _harms(deeds), inputs, charges)

    @property
    def gives(self) -> Iterator[str]:
        """The conditions that its `do` names in calls to gain(), and any that it gives when lit."""
        if isinstance(self.section, schema.Item) and self.section.lit:
            yield self.section.lit
        yield from self._conditions_in("gain")

    @property
    def ends(self) -> Iterator[str]:
        """The conditions that its `do` names in calls to lose()."""
        return self._conditions_in("lose")

    @property
    def heals(self) -> bool:
        return Heal in (self.casts or self).rule.footprint.changes

    @cached_property
    def is_a_cure(self) -> bool:
        """Whether all that it does is heal, or end conditions.

        It may also give a condition that its `only` names, as a cure that works once a day does.
        """
        changes, only = (self.casts or self).rule.footprint.changes, self.aim.only
        named = {node.value for node in only.tree.walk() if isinstance(node, tree.Text)} if only else set()
        if named and named.issuperset(self._conditions_in("gain")):
            changes -= {Gain}
        return bool(changes) and changes <= {Heal, Lose}

    def _conditions_in(self, verb: str) -> Iterator[str]:
        for node in (node for deed in (self.casts or self).rule.deeds for node in deed.tree.walk()):
            match node:
                case tree.Call(name, (tree.Text(condition), *_)) if name == verb:
                    yield condition

    def casting(self, spell: "Use", name: str) -> "Use":
        """This item as one that casts a spell, and so is for whom the spell is."""
        return replace(self, name=name, aim=spell.aim, harms=spell.harms, casts=spell)

    @property
    def is_passive(self) -> bool:
        """Whether it is an item that works by being worn or carried, and does nothing when used."""
        section = self.section
        is_borne = isinstance(section, schema.Item) and bool(section.worn or section.carried) and not section.lit
        return is_borne and not (self.rule.deeds or self.rule.say.text or self.casts or self.charges or section.lasts)

    @cached_property
    def is_used_up(self) -> bool:
        """Whether it is an item that is gone after one use, unless it has charges."""
        section = self.section
        return isinstance(section, schema.Item) and not (section.kept or section.worn or section.carried)

    @cached_property
    def is_a_spell(self) -> bool:
        return isinstance(self.section, schema.Spell)

    @property
    def footprint(self) -> Footprint:
        return Footprint.of_all([self.rule.footprint, *(each.footprint for each in self.firsts.values())])

    @cached_property
    def allows_a_save(self) -> bool:
        return Save in self.rule.footprint.asks


def _read_item_keys(item: schema.Item, place: Place, rules: Rules, language: Language) -> Formula | None:
    """Checks the names that an item gives, and compiles its charges."""
    for part, names in [("carried", item.carried), ("worn", item.worn), ("lit", [item.lit] if item.lit else [])]:
        with language.faults.at(place / part):
            for name in names:
                if rules.conditions[choose("condition", name, rules.conditions)][0].while_:
                    raise TenfootError(f"{name} has a while, which already says when it holds.")
    if item.casts:
        with language.faults.at(place / "casts"):
            choose("spell", item.casts, [*rules.spells, ANY_SPELL])
    return formula(Written(item.charges, place / "charges"), language, NUMBER) if item.charges else None


def _harms(deeds: Sequence[Formula]) -> tuple[Harm, ...]:
    harms = []
    for deed in deeds:
        match deed.tree.deed if isinstance(deed.tree, tree.Provided) else deed.tree:
            case tree.Call("hurt", (_, tree.Text(kind))):
                harms.append(Harm(kind, is_damage=True))
            case tree.Call("gain", (tree.Text(condition), *_)):
                harms.append(Harm(condition, is_damage=False))
            case _:
                return ()
    return tuple(harms)
