"""The [character.in_play] part of a party file: all that a character has besides a sheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any

from tenfoot.dice.tree import MAX_NUMBER
from tenfoot.errors import TenfootError
from tenfoot.formula.values import TEXT, YES_NO, YES_NO_WORDS, Value
from tenfoot.frozen import frozen
from tenfoot.rulebook.effects.durations import FOR_GOOD, Calendar
from tenfoot.rulebook.fields import Field
from tenfoot.words import choose, key, quoted, tidy_name

MAX_LISTED = 200
ORDERS = ("always", "never", "ask")
UNTIL_A_FIGHT_ENDS = "until a fight ends"

_SPAN = re.compile(r"([0-9]{1,12}) ?(round|turn|day)s?", re.IGNORECASE)


@frozen
class HeldCondition:
    """`left` is the time left, in words. `source` is a character's name.

    `secret_time` is whether that time is kept from the players. With None, it is if the rules roll it.
    """

    name: str
    left: str
    source: str | None = None
    secret: bool = False
    secret_time: bool | None = None
    counts: Mapping[str, Value] = field(default_factory=dict)


@frozen
class Companion:
    name: str
    monster: str
    rolled: Mapping[str, Value] = field(default_factory=dict)


@frozen
class InPlay:
    """`out` is a word such as "dead", False for one who is up, or None to go by the hit points."""

    out: str | bool | None = None
    retired: bool = False
    standing_orders: Mapping[str, str] = field(default_factory=dict)
    conditions: Sequence[HeldCondition] = ()
    companions: Sequence[Companion] = ()


def read_in_play(written: object) -> InPlay:
    given = _section("in_play", written, ["out", "retired", "standing_orders", "condition", "companion"])
    out = given.get("out")
    orders = _section("standing_orders", given.get("standing_orders", {}))
    return InPlay(
        out=None if out is None else YES_NO_WORDS.get(key(str(out)), _name("out", out)),
        retired=_yes_no("retired", given.get("retired", False)),
        standing_orders={key(choice): choose("order", str(order), ORDERS) for choice, order in orders.items()},
        conditions=[_condition(each) for each in _several("condition", given)],
        companions=[_companion(each) for each in _several("companion", given)],
    )


def write_in_play(in_play: InPlay) -> dict[str, Any]:
    """The keys for a party file, without those that say nothing."""
    conditions = [
        _filled({"name": each.name, "left": each.left, "from": each.source, "secret": each.secret})
        | ({} if each.secret_time is None else {"secret_time": each.secret_time})
        | _filled({"counts": dict(each.counts)})
        for each in in_play.conditions
    ]
    companions = [
        _filled({"name": each.name, "monster": each.monster, "rolled": dict(each.rolled)})
        for each in in_play.companions
    ]
    return ({} if in_play.out is None else {"out": in_play.out}) | _filled(
        {
            "retired": in_play.retired,
            "standing_orders": dict(in_play.standing_orders),
            "condition": conditions,
            "companion": companions,
        }
    )


def time_in_words(rounds: float | None, calendar: Calendar) -> str:
    """A condition's time left, to the round, as "2 turns, 5 rounds"."""
    if rounds is None:
        return UNTIL_A_FIGHT_ENDS
    if rounds == FOR_GOOD:
        return "for good"
    parts, rest = [], max(0, int(rounds))
    for unit, size in calendar.rounds_in.items():
        whole, rest = divmod(rest, size)
        parts += [f"{whole} {unit}{'' if whole == 1 else 's'}"] if whole else []
    return ", ".join(parts) or "0 rounds"


def time_in_rounds(words: str, calendar: Calendar) -> float | None:
    """The reverse of `time_in_words`."""
    if key(words) == key(UNTIL_A_FIGHT_ENDS):
        return None
    if key(words) in ("for-good", "good"):
        return FOR_GOOD
    spans = [_SPAN.fullmatch(each.strip()) for each in re.split(",| and ", words)]
    if not all(spans):
        raise TenfootError(
            f'The time left is like "2 turns, 5 rounds", "for good" or "{UNTIL_A_FIGHT_ENDS}", not {quoted(words)}.'
        )
    return sum(int(span[1]) * calendar.rounds_in[span[2].lower()] for span in spans if span)


def _condition(written: object) -> HeldCondition:
    given = _section("condition", written, ["name", "left", "from", "secret", "secret_time", "counts"])
    name = _name("A condition's name", given.get("name", ""))
    if "left" not in given:
        raise TenfootError(f'Say how long {name} lasts, as in left = "3 turns" or left = "for good".')
    return HeldCondition(
        name=name,
        left=_text("left", given["left"]),
        source=_name("from", given["from"]) if "from" in given else None,
        secret=_yes_no("secret", given.get("secret", False)),
        secret_time=_yes_no("secret_time", given["secret_time"]) if "secret_time" in given else None,
        counts=_values("counts", given),
    )


def _companion(written: object) -> Companion:
    given = _section("companion", written, ["name", "monster", "rolled"])
    monster = _name("A companion's monster", given.get("monster", ""))
    return Companion(_name("A companion's name", given.get("name", monster)), monster, _values("rolled", given))


def _section(what: str, written: object, keys: Sequence[str] = ()) -> dict[str, Any]:
    """A section's values, by their keys as properly spelled. With no `keys`, it may have any."""
    if not isinstance(written, dict):
        raise TenfootError(f"{what} should be a section, with name = value lines under it.")
    if len(written) > MAX_LISTED:
        raise TenfootError(f"{what} can hold at most {MAX_LISTED} names.")
    if len(set(map(key, written))) < len(written):
        raise TenfootError(f"A key of {what} is written twice.")
    return {choose(f"key of {what}", name, keys) if keys else name: value for name, value in written.items()}


def _several(what: str, given: Mapping[str, Any]) -> list[object]:
    written = given.get(what, [])
    each = written if isinstance(written, list) else [written]
    if len(each) > MAX_LISTED:
        raise TenfootError(f"A character can have at most {MAX_LISTED} {what}s.")
    return each


def _values(what: str, given: Mapping[str, Any]) -> dict[str, Value]:
    return {_text(what, name): _value(name, each) for name, each in _section(what, given.get(what, {})).items()}


def _value(name: str, written: object) -> Any:
    if isinstance(written, list):
        return tuple(each if isinstance(each, int) else _text(name, each) for each in written)
    if isinstance(written, int) and abs(written) > MAX_NUMBER:
        raise TenfootError(f"{name} cannot be past {MAX_NUMBER:,}.")
    return written if isinstance(written, int) else _text(name, written)


def _text(what: str, written: object) -> str:
    return str(Field.of_kind(what, TEXT).read(written))


def _name(what: str, written: object) -> str:
    return tidy_name(_text(what, written), what)


def _yes_no(what: str, written: object) -> bool:
    return bool(Field.of_kind(what, YES_NO).read(written))


def _filled(values: Mapping[str, object]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
