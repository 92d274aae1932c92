"""A campaign's characters to and from party files. An export holds secrets, so only the referee can ask for one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tenfoot.campaign.state import CampaignState
from tenfoot.engine.animals import pack_of
from tenfoot.engine.party_file_members import member_of, needs_its_monster, resume
from tenfoot.engine.world import DEAD, Creature, World
from tenfoot.errors import TenfootError
from tenfoot.rulebook.characters.in_play_section import Companion, InPlay
from tenfoot.rulebook.characters.party_files import Member
from tenfoot.words import key, listed


def members(state: CampaignState) -> list[Member]:
    """Every character, the retired too, with all that they have."""
    return [_with_companions(state, each) for each in state.characters]


def _with_companions(state: CampaignState, character: Creature) -> Member:
    member = member_of(state.world, character)
    records = (each for each in state.records.all("companion").values() if each["master"] == character.id)
    own = [Companion(each["name"], each["monster"], each["rolled"]) for each in records]
    return replace(member, in_play=replace(member.in_play or InPlay(), companions=own))


def export_notices(state: CampaignState) -> list[str]:
    """What the referee should know of an export: what it leaves out, and whether it holds secrets."""
    held = [each for character in state.characters for each in character.conditions]
    notices = [
        f"{each.bearer.name} is {each.condition.name} only while this fight's monster is there, so that is left out."
        for each in held
        if needs_its_monster(each)
    ]
    notices += [f"{each.name}'s changes for this fight alone are left out." for each in state.party if each.for_now]
    notices += _animals_left_out(state.world)
    rolled = any(each["rolled"] for each in state.records.all("companion").values())
    wardrobe = state.rules.sheets.wardrobe
    unnamed = any(thing.looks for each in state.characters for thing in wardrobe.everything(each.sheet))
    if rolled or unnamed or any(not each.known for each in held):
        notices.append("The party file holds secrets that the players have not been told. Keep it to yourself.")
    return notices


def _animals_left_out(world: World) -> Iterator[str]:
    for animal in world.animals.values():
        load = listed(each.words for each in pack_of(animal).things(world))
        yield f"{animal.name} is left out, and so is its load: {load}." if load else f"{animal.name} is left out."


def resume_all(state: CampaignState, imported: Sequence[Member]) -> None:
    """Gives characters who have joined all that their party file says they have besides a sheet."""
    resumed = [(state.character(each.sheet["name"]), each.in_play) for each in imported if each.in_play]
    masters = {character.id for character, _ in resumed}
    for name, companion in state.records.all("companion").items():
        if companion["master"] in masters:
            state.records.put("companion", name, None)
    for character, in_play in resumed:
        state.notices += resume(state.play, character, in_play)
        for each in in_play.companions:
            _bind(state, each, character)
        if character.retired or character.out == DEAD:
            state.records.put("ask", character.id, None)


def _bind(state: CampaignState, companion: Companion, master: Creature) -> None:
    if state.records.get("companion", key(companion.name)):
        raise TenfootError(f"There is already a companion called {companion.name}. Give {master.name}'s another name.")
    record = {"name": companion.name, "monster": companion.monster, "master": master.id}
    state.records.put("companion", key(companion.name), record | {"rolled": dict(companion.rolled)})
