"""Characters, made from their sheets and written back to them."""

from collections.abc import Mapping

from tenfoot.engine.conditions import recount
from tenfoot.engine.world import Creature
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import Profile

# Sheet fields that are stored as attributes of a Creature, and not in its `sheet`.
_OWN = ("name", "hp", "max_hp")


def character(game: Game, id: str, sheet: Sheet) -> Creature:
    hp, most = sheet.get("hp", 0), sheet.get("max_hp", 0)
    return Creature(
        id, sheet["name"], profile_of(game, sheet, {}), hp, most, game.character_triggers, _without_own(sheet)
    )


def sheet_of(character: Creature) -> Sheet:
    """The character's sheet as written, with name and hit points, but no defaults and nothing from conditions."""
    hit_points = {"hp": character.hp, "max_hp": character.max_hp} if character.max_hp else {}
    return {"name": character.name, **character.sheet, **hit_points}


def write(game: Game, character: Creature, sheet: Sheet, for_now: Mapping[str, object]) -> None:
    """Replaces the sheet, and sets off no rule. `for_now` overrides it until the fight ends."""
    install(character, sheet, for_now, profile_of(game, sheet, for_now))


def install(character: Creature, sheet: Sheet, for_now: Mapping[str, object], profile: Profile) -> None:
    """As `write`, where the sheet's profile is known already."""
    character.usual = profile
    character.name, character.hp, character.max_hp = sheet["name"], sheet.get("hp", 0), sheet.get("max_hp", 0)
    character.sheet, character.for_now = _without_own(sheet), for_now
    recount(character)


def profile_of(game: Game, sheet: Sheet, for_now: Mapping[str, object]) -> Profile:
    return game.rules.sheets.profile({name: value for name, value in sheet.items() if name != "hp"}, for_now)


def _without_own(sheet: Sheet) -> Sheet:
    rest = dict(sheet)
    for name in _OWN:
        rest.pop(name, None)
    return rest
