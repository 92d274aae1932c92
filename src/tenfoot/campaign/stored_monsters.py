"""A campaign's own monsters, each stored as the keys of a rulebook's [monster] section."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.text.validation_errors import errors_in_words
from tenfoot.words import key


def put_monster(state: CampaignState, name: str, fields: Mapping[str, Any] | None) -> None:
    """Stores a monster, or with no `fields` removes it."""
    state.records.put("monster", key(name), None if fields is None else {"name": name, "fields": fields})


def reload_monsters(state: CampaignState, changed: Iterable[str]) -> None:
    """Brings the stored monsters into the game. Raises if one of those that have `changed` cannot be played."""
    try:
        game = state.rules_changed().game
        for monster in [game.bestiary.find(name) for name in changed]:
            game.monster_triggers(monster)
    except ValidationError as invalid:
        raise TenfootError(errors_in_words(invalid.errors())) from None
