"""A mapping whose names are listed, and whose values are made, only when they are wanted."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from tenfoot.words import FixedNames

Source = TypeVar("Source")
Made = TypeVar("Made")


class Deferred(FixedNames, Mapping[str, Made]):
    """Each value is `make(sources()[name])`, made once. Listing the names, or looking for one, makes nothing."""

    def __init__(self, sources: Callable[[], Mapping[str, Source]], make: Callable[[Source], Made]) -> None:
        self._find_sources: Callable[[], Mapping[str, Any]] = sources
        self._make: Callable[[Any], Made] = make
        self._made: dict[str, Made] = {}

    @staticmethod
    def by_name(names: Iterable[str], make: Callable[[str], Made]) -> "Deferred[Made]":
        """Each value is `make(name)`."""
        return Deferred(lambda: {name: name for name in names}, make)

    @cached_property
    def _sources(self) -> Mapping[str, Any]:
        return self._find_sources()

    def __getitem__(self, name: str) -> Made:
        if name not in self._made:
            # If two threads make the same value, both get the first.
            self._made.setdefault(name, self._make(self._sources[name]))
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._sources

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)
