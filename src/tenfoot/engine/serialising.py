"""A world as plain data and back: records by kind and key, which hold only what JSON can."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from tenfoot.dice.sources import Dice
from tenfoot.engine.characters import character, sheet_of, write
from tenfoot.engine.conditions import attach
from tenfoot.engine.world import IN_THE_OPEN, ActiveCondition, Animal, Creature, Fight, World
from tenfoot.formula.formula import Formula, work_out
from tenfoot.formula.values import NO_DICE
from tenfoot.rulebook.effects.durations import FOR_GOOD
from tenfoot.rulebook.game import Game
from tenfoot.things.stacks import read_all, words_of

Record = dict[str, Any]
Records = Mapping[str, Mapping[str, Any]]

KINDS = ("character", "clock", "party", "fight", "fighter", "encounter", "pile", "place", "animal")

_CLOCK = {"turn": 1, "day": 1, "turns_today": 0}
_OF_FIGHT = ("ambush", "round", "ordered_by", "numbered", "morale_tested")
_LISTS_OF_FIGHT = ("party", "order", "waiting", "biding")
_OF_MONSTER = ("name", "hp", "max_hp", "out", "lurking", "seen", "opening")


def save(world: World) -> Records:
    """The world as records. Clock values and party counts that have never changed are left out."""
    clock = {name: value for name, start in _CLOCK.items() if (value := getattr(world, name)) != start}
    fight = world.fight
    return {
        "character": {each.id: _save_character(each) for each in world.characters},
        "clock": clock,
        "pile": {name: list(words_of(things)) for name, things in world.piles.items()},
        "place": {"here": world.here, "room_size": world.room_size} if world.here != IN_THE_OPEN else {},
        "animal": {name: asdict(each) for name, each in world.animals.items()},
        "party": dict(world.counts),
        "encounter": {"at_hand": list(world.at_hand), "met": dict(world.met)} if world.at_hand else {},
        "fight": {"fight": _save_fight(fight)} if fight else {},
        "fighter": {each.id: _save_fighter(each) for each in fight.creatures} if fight else {},
    }


def _save_character(creature: Creature) -> Record:
    return {
        "sheet": sheet_of(creature),
        "retired": creature.retired,
        "out": creature.out,
        "conditions": list(map(_save_condition, creature.conditions)),
        "standing_orders": dict(creature.standing_orders),
    }


def _save_condition(held: ActiveCondition) -> Record:
    record: Record = {
        "name": held.condition.name,
        "source": held.source and held.source.id,
        "counts": dict(held.counts),
        "left": "for good" if held.left == FOR_GOOD else held.left,
        "secret": held.secret,
        "unseen_giver": held.unseen_giver and held.unseen_giver.id,
    }
    record |= {"by_thing": True} if held.by_thing else {}
    return record | ({} if held.openly_timed is None else {"openly_timed": held.openly_timed})


def _save_fight(fight: Fight) -> Record:
    record = {name: getattr(fight, name) for name in _OF_FIGHT} | {"numbered": dict(fight.numbered)}
    record |= {name: _ids(getattr(fight, name)) for name in _LISTS_OF_FIGHT}
    record["caught"] = None if fight.caught is None else _ids(fight.caught)
    record["arriving"] = [[group.monster.name, group.given, count] for group, count in fight.arriving]
    return record | {"spent": sorted(fight.spent), "met": dict(fight.met)}


def _save_fighter(creature: Creature) -> Record:
    record: Record = {
        "initiative": creature.initiative,
        "turn_begun": creature.turn_begun,
        "was_hit": creature.was_hit,
        "hardest_blow": creature.hardest_blow,
        "hp_at_start": creature.hp_at_start,
        "attackers": _ids(creature.attackers),
    }
    if creature.group is None:
        return record | {"for_now": dict(creature.for_now)}
    record |= {name: getattr(creature, name) for name in _OF_MONSTER}
    record |= {"monster": [creature.kind, creature.group.given], "counts": dict(creature.counts)}
    return record | {"conditions": list(map(_save_condition, creature.conditions))}


def _ids(creatures: Sequence[Creature] | Mapping[Creature, None]) -> list[str]:
    return [each.id for each in creatures]


def restore(game: Game, records: Records, dice: Dice = NO_DICE) -> World:
    """Rebuilds a world from its records. A condition's link to a creature that is gone is dropped.

    `dice` roll the start of any count that the records lack, as when a newly adopted book adds one.
    """
    world = World(game, counts=_values(records.get("party", {})), **records.get("clock", {}))
    fighters, world.at_hand = records.get("fighter", {}), records.get("encounter", {}).get("at_hand", ())
    world.met = _values(records.get("encounter", {}).get("met", {}))
    world.here = records.get("place", {}).get("here", world.here)
    world.room_size = records.get("place", {}).get("room_size")
    lexicon = game.rules.sheets.wardrobe.lexicon
    world.piles = {name: read_all(words, lexicon) for name, words in records.get("pile", {}).items()}
    world.animals = {name: Animal(**saved) for name, saved in records.get("animal", {}).items()}
    owners = {**records["character"], **{id: saved for id, saved in fighters.items() if "monster" in saved}}
    by_id = {
        id: _monster(game, id, saved, dice) if "monster" in saved else _character(game, id, saved, fighters.get(id))
        for id, saved in owners.items()
    }
    world.characters = [each for each in by_id.values() if not each.is_monster]
    for id, saved in fighters.items():
        creature = by_id[id]
        creature.fighting, creature.initiative, creature.turn_begun = True, saved["initiative"], saved["turn_begun"]
        creature.was_hit, creature.hardest_blow = saved.get("was_hit", False), saved.get("hardest_blow", 0)
        creature.hp_at_start = saved.get("hp_at_start", creature.hp)
        creature.attackers = dict.fromkeys(by_id[each] for each in saved["attackers"])
    for id, saved in owners.items():
        for each in saved.get("conditions", ()):
            condition, left = game.condition(each["name"]), FOR_GOOD if each["left"] == "for good" else each["left"]
            source, giver = by_id.get(each["source"]), by_id.get(each["unseen_giver"])
            counts = _values(each["counts"], condition.keeps, dice, me=by_id[id])
            held = ActiveCondition(condition, by_id[id], source, counts, left, each["secret"], giver)
            held.by_thing, held.openly_timed = each.get("by_thing", False), each.get("openly_timed")
            attach(world, held)
    if fighters:
        world.fight = _fight(game, records["fight"]["fight"], by_id)
    return world


def _character(game: Game, id: str, saved: Record, fighter: Record | None) -> Creature:
    creature = character(game, id, saved["sheet"])
    creature.retired, creature.out = saved.get("retired", False), saved.get("out")
    creature.standing_orders = saved.get("standing_orders", {})
    if fighter and fighter["for_now"]:
        write(game, creature, saved["sheet"], fighter["for_now"])
    return creature


def _monster(game: Game, id: str, saved: Record, dice: Dice) -> Creature:
    from tenfoot.readers.abilities.left_out import left_out_of
    from tenfoot.rulebook.monsters.groups import Group

    group = Group.of(saved["monster"][0], saved["monster"][1], game.bestiary)
    counts = _values(group.inputs | saved["counts"], group.monster.keeps, dice)
    creature = Creature(id, "", group.profile(counts), 0, 0, game.monster_triggers(group.monster))
    creature.group, creature.counts, creature.warded = group, counts, group.monster.is_warded
    creature.left_out = left_out_of(group.monster)
    for name in _OF_MONSTER:
        setattr(creature, name, saved[name])
    return creature


def _fight(game: Game, saved: Record, by_id: Mapping[str, Creature]) -> Fight:
    from tenfoot.rulebook.monsters.groups import Group

    party, order, waiting, biding = ([by_id[id] for id in saved[name]] for name in _LISTS_OF_FIGHT)
    fight = Fight(party=party, order=order, waiting=deque(waiting), biding=biding, **{n: saved[n] for n in _OF_FIGHT})
    fight.monsters = [each for each in by_id.values() if each.is_monster]
    fight.caught = saved["caught"] and [by_id[id] for id in saved["caught"]]
    fight.arriving = [(Group.of(name, given, game.bestiary), count) for name, given, count in saved["arriving"]]
    fight.numbered, fight.spent = dict(fight.numbered), set(saved["spent"])
    fight.met = _values(saved.get("met", {}))
    fight.unseen = [each for each in fight.monsters if not each.seen]
    fight.take_stock()
    fight.form_ranks()
    return fight


def _values(saved: Mapping[str, Any], keeps: Mapping[str, Formula] = {}, dice: Dice = NO_DICE, **known: Any) -> Record:
    """Saved values with JSON's lists turned back into tuples, plus starting values for unsaved `keeps`."""
    values = {name: _hashable(value) for name, value in saved.items()}
    return values | work_out(keeps, values | known, dice)


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value
