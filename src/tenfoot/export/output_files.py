"""Files that Tenfoot makes for people to keep. It replaces one only if it is exactly as Tenfoot left it.

A spreadsheet's file has no place for a checksum, so they are all listed in one small file in the same folder.
"""

from hashlib import file_digest, sha256
from pathlib import Path

from tenfoot.errors import TenfootError
from tenfoot.files import read_text, write_file
from tenfoot.frozen import frozen
from tenfoot.words import listed

MAKER = "Made by Tenfoot"
LEDGER = ".tenfoot-exports"

_REMEMBERED = 1000
_ABOUT = "Checksums of files that Tenfoot wrote here. It replaces only a file that still has one of these."
_SPELLINGS = {"htm": "html", "markdown": "md"}


@frozen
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
        output._check_free()
        return output

    def write(self, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self._check_free()
        checksums = dict.fromkeys([sha256(data).hexdigest(), *self._checksums()])
        write_file(self.path, data, replace=True)
        write_file(self.path.with_name(LEDGER), "\n".join([_ABOUT, *list(checksums)[:_REMEMBERED], ""]), replace=True)

    def refuse_players_copy(self, mark: str) -> None:
        """Call this before writing secrets. It raises if the file has the `mark` of one that was made for players."""
        if self.path.exists() and mark.encode() in self.path.read_bytes():
            raise TenfootError(f"{self.path} is the players' copy, and yours holds secrets. Choose another name.")

    def _check_free(self) -> None:
        path = self.path
        try:
            if not path.parent.is_dir():
                raise TenfootError(f"Cannot write {path}: there is no folder {path.parent}.")
            if path.exists() and not (path.is_file() and self._is_untouched()):
                raise TenfootError(
                    f"{path} already exists, and is not as Tenfoot left it. Choose another name, or move that file."
                )
        except OSError as error:
            raise TenfootError(f"Cannot write {path}: {error.strerror}.") from None

    def _is_untouched(self) -> bool:
        with self.path.open("rb") as file:
            return not file.peek(1) or file_digest(file, "sha256").hexdigest() in self._checksums()

    def _checksums(self) -> list[str]:
        ledger = self.path.with_name(LEDGER)
        return read_text(ledger).splitlines()[1:] if ledger.is_file() else []
