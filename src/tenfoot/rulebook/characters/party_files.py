"""Party files: characters in TOML, each a sheet and all else that they have in play."""

from collections.abc import Iterable
from typing import Any

from tenfoot.errors import TenfootError
from tenfoot.files import parse_toml
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.in_play_section import InPlay, read_in_play, write_in_play
from tenfoot.rulebook.characters.sheets import Sheet, Sheets
from tenfoot.rulebook.source.books import SHELF
from tenfoot.words import key, match, unknown

FORMAT = 2
MAX_CHARACTERS = 200
MAX_WITH_RETIRED = 1000
_IN_PLAY = "in_play"


@frozen
class Member:
    """A character of a party file. `in_play` is None if the file gives only a sheet, as all did in format 1."""

    sheet: Sheet
    in_play: InPlay | None = None

    @property
    def is_retired(self) -> bool:
        return bool(self.in_play and self.in_play.retired)

    def written(self) -> dict[str, Any]:
        in_play = write_in_play(self.in_play) if self.in_play else {}
        return self.sheet | ({_IN_PLAY: in_play} if in_play else {})


def party_entries(text: str, file: str) -> list[dict[str, Any]]:
    """Each character as written. In format 2, one with no [character.in_play] has an empty one, and so is well."""
    written = parse_toml(text, file)
    version = written.pop(match("format", written) or "format", 1)
    if version not in range(1, FORMAT + 1):
        raise TenfootError(f"{file} is in format {version!r}. This Tenfoot reads party files up to format {FORMAT}.")
    entries: list[Any] = []
    for heading, held in written.items():
        if key(heading) != "character":
            raise TenfootError(f"{file}: {unknown('section', heading, ['character'])}")
        entries += held if isinstance(held, list) else [held]
    if not entries or not all(isinstance(entry, dict) for entry in entries):
        raise TenfootError(f"{file} has no characters. Each one starts with a line that says [[character]].")
    if len(entries) > MAX_WITH_RETIRED:
        raise TenfootError(f"{file} is past the limit of {MAX_WITH_RETIRED:,} characters, counting the retired.")
    return [entry if version == 1 or match(_IN_PLAY, entry) else entry | {_IN_PLAY: {}} for entry in entries]


def read_party(text: str, file: str, sheets: Sheets) -> list[Member]:
    party: dict[str, Member] = {}
    problems = []
    for number, entry in enumerate(party_entries(text, file), 1):
        try:
            member = _member(entry, sheets)
            if party.setdefault(key(member.sheet["name"]), member) is not member:
                raise TenfootError(f"Two characters are called {member.sheet['name']}.")
        except TenfootError as error:
            problems.append(f"{file}, character {number}: {error}")
    if problems:
        raise TenfootError("\n".join(problems))
    if sum(not each.is_retired for each in party.values()) > MAX_CHARACTERS:
        raise TenfootError(f"{file} has more than {MAX_CHARACTERS} characters, which is the limit.")
    return list(party.values())


def _member(entry: dict[str, Any], sheets: Sheets) -> Member:
    # No field of a sheet holds a section, so a book may have a field of this name.
    part = next((name for name, each in entry.items() if key(name) == key(_IN_PLAY) and isinstance(each, dict)), None)
    sheet = sheets.new({name: each for name, each in entry.items() if name != part})
    return Member(sheet, read_in_play(entry[part]) if part else None)


def sample_party(sheets: Sheets) -> list[Member]:
    """The bundled sample characters, validated under these rules. Fields that house rules add are not filled in."""
    written = parse_toml((SHELF / "sample-party.toml").read_text("utf-8"), "The sample party")
    return [Member(sheets.revalidated(sheet)) for sheet in written["character"]]


def write_party(party: Iterable[Member]) -> str:
    import tomlkit

    return tomlkit.dumps({"format": FORMAT, "character": [each.written() for each in party]})
