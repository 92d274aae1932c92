"""Faults in rulebooks, gathered so that all of them can be reported at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tenfoot.errors import TenfootError

MAX_FAULTS = 50


class Place(NamedTuple):
    """Where something is written."""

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
    """A piece of a rulebook, and where it stands."""

    text: str
    place: Place


class RulebookError(TenfootError):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return RulebookError, (self.faults,)


class Faults:
    def __init__(self) -> None:
        self.found: list[str] = []

    def add(self, place: Place, problem: object) -> None:
        fault = f"{place}: {problem}"
        if fault not in self.found:
            self.found.append(fault)
        if len(self.found) >= MAX_FAULTS:
            self.stop_if_any()

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """Notes an error in the block as a fault at this place, and carries on after the block."""
        try:
            yield
        except RulebookError:
            raise
        except TenfootError as error:
            self.add(place, error)

    def stop_if_any(self) -> None:
        if self.found:
            raise RulebookError(self.found)
