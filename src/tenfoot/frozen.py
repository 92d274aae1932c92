"""Frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class, at every start of every command. These compile only
`__init__`, and so it is the type checker that holds them frozen.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A value, which equals another of its class if their fields are equal."""
    made: Any = frozen_unique(cls)
    values = attrgetter(*(each.name for each in fields(made) if each.compare))

    def equals(self: T, other: object) -> bool:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    made.__eq__, made.__hash__ = equals, lambda self: hash(values(self))
    return cls


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def frozen_unique(cls: type[T]) -> type[T]:
    """One of a kind, which equals only itself."""
    # Given no docstring, `dataclass` makes one from the signature, which is slow.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(cls, eq=False, repr=False)
    made.__repr__ = _shown
    return cls


@recursive_repr()
def _shown(self: Any) -> str:
    values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(values)})"
