"""The campaign's fight: taken up for a command, then put down again with its wounds on the sheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from tenfoot.campaign.table import Character, Table
from tenfoot.errors import TenfootError
from tenfoot.fight import effects, saved
from tenfoot.fight.narrator import Narrator
from tenfoot.fight.rounds import advance
from tenfoot.fight.state import Creature, Fight
from tenfoot.rules.creatures import Profile

RESULTS = {"win": "The party has won.", "loss": "Nobody in the party is left standing."}


def in_fight(table: Table) -> bool:
    return table.state.packed("fight", "fight") is not None


def roster(table: Table) -> list[dict[str, Any]]:
    """For each of the party in the fight: their character's id, and numbers overridden for this fight."""
    return list(table.state.get("fight", "roster", []))


def character_of(table: Table, fight: Fight, creature: Creature) -> Character:
    member = roster(table)[fight.party.index(creature)]["id"]
    return Character(member, **table.state.get("character", member))


def empty_fight(table: Table) -> Fight:
    return Fight(table.game.combat, table.dice, Narrator(table.dice, table.events, table.withheld))


def load_fight(table: Table) -> Fight | None:
    if not in_fight(table):
        return None
    members = roster(table)

    def character(place: int) -> Profile:
        sheet = table.state.get("character", members[place]["id"])["sheet"]
        return table.rules.sheets.profile(sheet, members[place]["for_now"])

    fight = empty_fight(table)
    saved.restore(fight, table.state.get("fight", "fight"), table.state.all("creature"), character)
    return fight


def the_fight(table: Table) -> Fight:
    fight = load_fight(table)
    if fight is None:
        raise TenfootError("No fight is on. Start one with `tenfoot fight start`.")
    return fight


@contextmanager
def fighting(table: Table, new: Fight | None = None) -> Iterator[Fight]:
    """After the block, plays on to whoever must next decide something, and saves."""
    fight = new or the_fight(table)
    decided = None if new else fight.result
    start = len(table.events)
    _follow_sheets(table, fight)
    yield fight
    advance(fight)
    if not any(monster.seen for monster in fight.monsters):
        # For the players there is no fight yet.
        table.events[start:] = [event.unheard() for event in table.events[start:]]
    if fight.result and fight.result != decided:
        # The players learn this when the referee ends the fight: silence here must not hint at a hidden monster.
        table.confide(RESULTS[fight.result])
    record, creatures = saved.save(fight)
    table.state.put("fight", "fight", record)
    for label, creature in creatures.items():
        table.state.put("creature", label, creature)
    for member in fight.party:
        character = character_of(table, fight, member)
        table.save(replace(character, sheet=character.sheet | {"hp": member.hp, "max_hp": member.max_hp}))


def _follow_sheets(table: Table, fight: Fight) -> None:
    """A sheet may have been edited since the last blow."""
    for member in fight.party:
        retired = character_of(table, fight, member).retired
        if not member.out and (retired or member.hp == 0):
            effects.put_out(fight, member, "retired" if retired else "dead")
        elif member.out in ("dead", "retired") and member.hp > 0 and not retired:
            effects.revive(fight, member)


def catch_up(table: Table) -> None:
    """Brings the fight, if one is on, into line with the sheets and the rules."""
    if in_fight(table):
        with fighting(table):
            pass
