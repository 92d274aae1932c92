"""Where imported monsters and tables are saved: in the campaign, or with --into in a rulebook's file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tenfoot.authoring.adding_sections import with_sections
from tenfoot.cli.finding_campaign import campaigns_here
from tenfoot.errors import TenfootError
from tenfoot.files import write_file
from tenfoot.rulebook.loading import checked_game
from tenfoot.rulebook.source.books import Book, stack


def check_somewhere_to_save(into: Path | None, campaign: Path | None) -> None:
    if not (into or campaign or campaigns_here()):
        raise TenfootError("There is no campaign here to import into. To save in a rulebook, say --into FILE.toml.")


def save_sections(path: Path, text: str | None, heading: str, sections: Mapping[str, Mapping[str, Any]]) -> None:
    """Writes the rulebook's `text` with the sections added, unless that would give it a fault."""
    book = Book.of(path.stem, with_sections(text or None, path.name, heading, sections), path.resolve())
    checked_game(stack([book]), [book])
    write_file(path, book.text, replace=True)
