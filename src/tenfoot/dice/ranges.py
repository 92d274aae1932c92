"""Ranges as old books print them: 2-8 is 2d4."""

_USUAL_DICE = (3, 4, 6, 8, 10, 12, 20, 100)


def range_as_dice(low: int, high: int) -> str:
    """The notation for `low` to `high`, where `low` is the smaller."""
    if low > 0 and high % low == 0 and high // low in _USUAL_DICE:
        return f"{low}d{high // low}"
    span = high - low
    fits = [(span // (sides - 1), sides) for sides in _USUAL_DICE if span % (sides - 1) == 0]
    count, sides = min((fit for fit in fits if fit[0] <= low), default=(1, span + 1))
    return f"{count}d{sides}{low - count:+}" if low != count else f"{count}d{sides}"
