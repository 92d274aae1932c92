"""A fight as plain data and back, so that it can be put down between commands."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tenfoot.engine.world import Affliction, Creature, Fight
from tenfoot.engine.wounds import attach
from tenfoot.formula.formula import Formula, work_out
from tenfoot.rulebook.profiles import Profile

Record = dict[str, Any]

_OF_FIGHT = ("ambush", "round", "ordered_by", "numbered", "morale_tested")
_OF_CREATURE = (
"name", "hp", "max_hp", "rolled", "values", "out",
"initiative", "turn_begun", "lurking", "seen", "opening",
)  # fmt: skip


def labels(fight: Fight) -> dict[Creature, str]:
    """A label for each creature that stays the same as others join."""
    sides = (("c", fight.party), ("m", fight.monsters))
    return {each: f"{side}{place:04}" for side, creatures in sides for place, each in enumerate(creatures)}


def save(fight: Fight) -> tuple[Record, dict[str, Record]]:
    label = labels(fight)
    record = {name: getattr(fight, name) for name in _OF_FIGHT}
    record |= {name: [label[each] for each in getattr(fight, name)] for name in ("order", "waiting", "biding")}
    record["caught"] = None if fight.caught is None else [label[each] for each in fight.caught]
    record["arriving"] = [[group.monster.name, group.given, count] for group, count in fight.arriving]
    record["spent"] = sorted(fight.spent)
    return record, {label[each]: _save_creature(each, label) for each in fight.creatures}


def _save_creature(creature: Creature, label: Mapping[Creature, str]) -> Record:
    group = creature.group
    return {name: getattr(creature, name) for name in _OF_CREATURE} | {
        "monster": group and [group.monster.name, group.given],
        "attackers": [label[each] for each in creature.attackers],
        "conditions": [
            [each.condition.name, each.source and label[each.source], each.values, each.secret]
            for each in creature.conditions
        ],
    }


def restore(fight: Fight, record: Record, creatures: Mapping[str, Record], character: Callable[[int], Profile]) -> None:
    """Fills an empty fight. `character` gives the sheet, as it now stands, of each member of the party."""
    combat = fight.combat
    by_label: dict[str, Creature] = {}
    for label, saved in creatures.items():
        fields = {name: saved[name] for name in _OF_CREATURE}
        if saved["monster"]:
            group = combat.plain_group(*saved["monster"])
            fields["values"] = _values(fight, group.inputs | saved["values"], group.monster.keeps)
            fields["rolled"] = _values(fight, saved["rolled"])
            abilities = combat.abilities_of(group.monster)
            creature = Creature(profile=group.profile(fields["rolled"]), abilities=abilities, group=group, **fields)
            fight.monsters.append(creature)
        else:
            profile = character(len(fight.party))
            fields |= {name: profile[name] for name in ("name", "hp", "max_hp")}
            creature = Creature(profile=profile, abilities=combat.abilities, **fields)
            fight.party.append(creature)
        by_label[label] = creature

    def each_of(labelled: Sequence[str]) -> list[Creature]:
        return [by_label[label] for label in labelled]

    for label, saved in creatures.items():
        by_label[label].attackers = dict.fromkeys(each_of(saved["attackers"]))
        for name, source, values, secret in saved["conditions"]:
            condition = combat.condition(name)
            counts = _values(fight, values, condition.keeps)
            attach(Affliction(condition, by_label[label], by_label.get(source), counts, secret))
    for name in _OF_FIGHT:
        setattr(fight, name, record[name])
    fight.order, fight.biding = each_of(record["order"]), each_of(record["biding"])
    fight.waiting = deque(each_of(record["waiting"]))
    fight.caught = record["caught"] and each_of(record["caught"])
    fight.arriving = [(combat.plain_group(name, given), count) for name, given, count in record["arriving"]]
    fight.spent = set(record["spent"])
    fight.take_stock()


def _values(fight: Fight, saved: Mapping[str, Any], keeps: Mapping[str, Formula] = {}) -> Record:
    """JSON gives a list for a tuple. And a book adopted in mid-fight may keep a count that was not kept before."""
    values = {name: tuple(value) if isinstance(value, list) else value for name, value in saved.items()}
    return values | work_out(keeps, values, fight.dice)
