"""The campaign's fight: taken up for a command, then put down again with its wounds on the sheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from tenfoot.campaign.state import CampaignState, Character
from tenfoot.engine import saving as saved
from tenfoot.engine import wounds as effects
from tenfoot.engine.fights.rounds import advance
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.rulebook.profiles import Profile
from tenfoot.text.events import Narrator

RESULTS = {"win": "The party has won.", "loss": "Nobody in the party is left standing."}


def in_fight(state: CampaignState) -> bool:
    return state.records.packed("fight", "fight") is not None


def roster(state: CampaignState) -> list[dict[str, Any]]:
    """For each of the party in the fight: their character's id, and numbers overridden for this fight."""
    return list(state.records.get("fight", "roster", []))


def character_of(state: CampaignState, fight: Fight, creature: Creature) -> Character:
    member = roster(state)[fight.party.index(creature)]["id"]
    return Character(member, **state.records.get("character", member))


def empty_fight(state: CampaignState) -> Fight:
    return Fight(state.game.combat, state.dice, Narrator(state.dice, state.events, state.withheld))


def load_fight(state: CampaignState) -> Fight | None:
    if not in_fight(state):
        return None
    members = roster(state)

    def character(place: int) -> Profile:
        sheet = state.records.get("character", members[place]["id"])["sheet"]
        return state.rules.sheets.profile(sheet, members[place]["for_now"])

    fight = empty_fight(state)
    saved.restore(fight, state.records.get("fight", "fight"), state.records.all("creature"), character)
    return fight


def the_fight(state: CampaignState) -> Fight:
    fight = load_fight(state)
    if fight is None:
        raise TenfootError("No fight is on. Start one with `tenfoot fight start`.")
    return fight


@contextmanager
def fighting(state: CampaignState, new: Fight | None = None) -> Iterator[Fight]:
    """After the block, plays on to whoever must next decide something, and saves."""
    fight = new or the_fight(state)
    decided = None if new else fight.result
    start = len(state.events)
    _follow_sheets(state, fight)
    yield fight
    advance(fight)
    if not any(monster.seen for monster in fight.monsters):
        # For the players there is no fight yet.
        state.events[start:] = [event.unheard() for event in state.events[start:]]
    if fight.result and fight.result != decided:
        # The players learn this when the referee ends the fight: silence here must not hint at a hidden monster.
        state.confide(RESULTS[fight.result])
    record, creatures = saved.save(fight)
    state.records.put("fight", "fight", record)
    for label, creature in creatures.items():
        state.records.put("creature", label, creature)
    for member in fight.party:
        character = character_of(state, fight, member)
        state.save(replace(character, sheet=character.sheet | {"hp": member.hp, "max_hp": member.max_hp}))


def _follow_sheets(state: CampaignState, fight: Fight) -> None:
    """A sheet may have been edited since the last blow."""
    for member in fight.party:
        retired = character_of(state, fight, member).retired
        if not member.out and (retired or member.hp == 0):
            effects.put_out(fight, member, "retired" if retired else "dead")
        elif member.out in ("dead", "retired") and member.hp > 0 and not retired:
            effects.revive(fight, member)


def catch_up(state: CampaignState) -> None:
    """Brings the fight, if one is on, into line with the sheets and the rules."""
    if in_fight(state):
        with fighting(state):
            pass
