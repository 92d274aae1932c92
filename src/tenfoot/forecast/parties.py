"""The party for a forecast that has no campaign."""

from pathlib import Path

from tenfoot.engine.world import World
from tenfoot.files import read_text
from tenfoot.forecast.scenarios import world_of
from tenfoot.rulebook.characters.party_files import read_party, sample_party
from tenfoot.rulebook.game import Game


def party_from(game: Game, file: Path | None) -> tuple[World, str]:
    """The characters of a party file, or else the sample, and a few words that say which."""
    sheets = game.rules.sheets
    if file is None:
        return world_of(game, sample_party(sheets)), "Tenfoot's sample"
    return world_of(game, read_party(read_text(file), str(file), sheets)), f"from {file.name}"
