"""Which section each one is `like`. What it then inherits is for each kind of section to say."""

from collections.abc import Iterable
from typing import Any, Generic, Protocol, TypeVar

from tenfoot.errors import TenfootError
from tenfoot.words import key, unknown

MAX_LIKE = 20


class Version(Protocol):
    """One writing of a named section. `position` rises through the stack of books."""

    @property
    def position(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def section(self) -> Any: ...


V = TypeVar("V", bound=Version)


class UnknownModel(TenfootError):
    """A section's `like` names nothing that it can be like."""


class Lineage(Generic[V]):
    """Every version of each section under one heading. A section is read only to follow its `like`.

    `like` means the version in force, even that of a later book. It means the last one before this section if it is
    the section's own name, or with `only_earlier`.
    """

    def __init__(self, heading: str, versions: Iterable[V], *, only_earlier: bool = False) -> None:
        self._heading, self._only_earlier = heading, only_earlier
        self._by_key: dict[str, list[V]] = {}
        for each in versions:
            self._by_key.setdefault(key(each.name), []).append(each)
        self.in_force = {name: each[-1] for name, each in self._by_key.items()}

    def model_of(self, heir: V) -> V | None:
        """The version that `heir` is like, or None if it has no `like`."""
        if not (like := heir.section.like):
            return None
        looks_back = self._only_earlier or key(like) == key(heir.name)
        for version in reversed(self._by_key.get(key(like), [])):
            if not looks_back or version.position < heir.position:
                return version
        which = "earlier" if self._only_earlier else "other"
        raise UnknownModel(str(unknown(f"{which} {self._heading}", like, self._possible_models(heir))))

    def _possible_models(self, heir: V) -> list[str]:
        if not self._only_earlier:
            return [each.name for name, each in self.in_force.items() if name != key(heir.name)]
        earlier = ([each for each in versions if each.position < heir.position] for versions in self._by_key.values())
        return [versions[-1].name for versions in earlier if versions]

    def chain(self, heir: V) -> list[V]:
        """`heir`, then what it is like, then what that is like, and so on."""
        chain = [heir]
        while model := self.model_of(chain[-1]):
            if len(chain) > MAX_LIKE:
                raise TenfootError(f"like goes in a circle, or through more than {MAX_LIKE} {self._heading}s.")
            chain.append(model)
        return chain
