"""Results that are kept only for as long as the thing that they are about."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from inspect import signature
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_RESULTS_KEPT = 1024


def cached_on_first_argument(function: Function) -> Function:
    """Like `lru_cache`, but the first argument holds the cache, and takes it along when it goes.

    Use it where that is part of a game. A shared cache would keep the whole game of every draft that was ever checked.
    """
    attribute = f"cache of {function.__module__}.{function.__qualname__}"

    @wraps(function)
    def only_result(owner: object, /) -> Any:
        try:
            return owner.__dict__[attribute]
        except KeyError:
            return owner.__dict__.setdefault(attribute, function(owner))

    @wraps(function)
    def cached(owner: object, /, *others: Any, **named: Any) -> Any:
        try:
            own = owner.__dict__[attribute]
        except KeyError:
            own = owner.__dict__.setdefault(attribute, lru_cache(_RESULTS_KEPT)(partial(function, owner)))
        return own(*others, **named)

    takes_more = len(signature(function).parameters) > 1
    return cast(Function, cached if takes_more else only_result)
