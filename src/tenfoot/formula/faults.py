"""Faults in rulebooks, gathered so that all of them can be reported at once."""

import re
from typing import NamedTuple

from tenfoot.errors import TenfootError
from tenfoot.words import key

MAX_FAULTS = 50

_MISSING = re.compile(
    r'There is no (?:value|table|input|input of .*?|condition|(?:other )?(?:check|monster)) called "(.*?)"'
)


class Place(NamedTuple):
    """A location in a rulebook, for error messages: the file, the dotted key, and perhaps a table's row."""

    file: str
    key: str = ""
    row: int | None = None

    def __truediv__(self, part: str) -> "Place":
        return Place(self.file, f"{self.key}.{part}" if self.key else part)

    def at_row(self, row: int) -> "Place":
        return Place(self.file, self.key, row)

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.file, self.key, f"row {self.row}" if self.row else ""]))


class Written(NamedTuple):
    """A piece of a rulebook's text, with its location."""

    text: str
    place: Place


class RulebookError(TenfootError):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


class Faults:
    """Collects the faults found while compiling rulebooks.

    `found` has the messages to report. `met` also counts duplicates, and faults that only follow from another.
    """

    def __init__(self) -> None:
        self.found: list[str] = []
        self.excused: set[str] = set()
        self.met = 0

    def excuse(self, name: str) -> None:
        """Suppresses later "There is no ..." faults about `name`, because the fault in its definition is already
        listed.
        """
        self.excused.add(key(name))

    def add(self, place: Place, problem: object) -> None:
        self.met += 1
        fault, missing = f"{place}: {problem}", _MISSING.search(str(problem))
        if fault not in self.found and not (missing and key(missing[1]) in self.excused):
            self.found.append(fault)
        if len(self.found) >= MAX_FAULTS:
            self.stop_if_any()

    def at(self, place: Place, defining: str | None = None) -> "_Noting":
        """Notes an error in a `with` block as a fault at this place, and carries on after the block."""
        return _Noting(self, place, defining)

    def error(self) -> RulebookError:
        return RulebookError(self.found)

    def stop_if_any(self) -> None:
        if self.found:
            raise self.error()


class _Noting:
    """A class, as `contextmanager` is too slow to go round every formula."""

    def __init__(self, faults: Faults, place: Place, defining: str | None) -> None:
        self._faults, self._place, self._defining = faults, place, defining

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, TenfootError) or isinstance(error, RulebookError):
            return False
        self._faults.add(self._place, error)
        if self._defining:
            self._faults.excuse(self._defining)
        return True
