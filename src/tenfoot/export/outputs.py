"""Files that Tenfoot makes for people to keep. It rewrites one of its own, and never anything else."""

import re
from dataclasses import dataclass
from pathlib import Path

from tenfoot.errors import TenfootError
from tenfoot.files import write_file
from tenfoot.words import listed

MAKER = "Made by Tenfoot"

_OPENING = 4096
_CSV_OPENINGS = re.compile(rb"(?:\xef\xbb\xbf)?(?:check,label,|total,chance,|monsters,rules,fights,)")
_SPELLINGS = {"htm": "html", "markdown": "md"}


@dataclass(frozen=True)
class Output:
    """Made before the work is done, so that a bad name costs nothing."""

    path: Path
    form: str

    @classmethod
    def at(cls, path: Path, *forms: str) -> "Output":
        suffix = path.suffix.lower().removeprefix(".")
        output = cls(path, _SPELLINGS.get(suffix, suffix))
        if output.form not in forms:
            raise TenfootError(f"{path} should end in {listed((f'.{form}' for form in forms), 'or')}.")
        try:
            if not path.parent.is_dir():
                raise TenfootError(f"Cannot write {path}: there is no folder {path.parent}.")
            if path.exists() and not (path.is_file() and output._is_ours()):
                raise TenfootError(f"{path} already exists, and Tenfoot did not make it. Choose another name.")
        except OSError as error:
            raise TenfootError(f"Cannot write {path}: {error.strerror}.") from None
        return output

    def _is_ours(self) -> bool:
        with self.path.open("rb") as file:
            opening = file.read(_OPENING)
        if opening.startswith(b"SQLite"):
            return False
        return not opening or bool(_CSV_OPENINGS.match(opening) if self.form == "csv" else MAKER.encode() in opening)

    def write(self, content: str | bytes) -> None:
        write_file(self.path, content, replace=True)
