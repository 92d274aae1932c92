"""95% intervals: of the chance of a win, and of the difference that a rule makes to it."""

from math import sqrt

from tenfoot.frozen import frozen

Z = 1.96
_HALVINGS = 40
# A comparison stops soonest when luck has made few pairs differ. Without this much slack, in runs, its interval would
# hold the truth a little less than 95 times in 100.
_FORGIVEN = 0.25


def wilson(wins: int, fights: int) -> tuple[float, float]:
    """The interval of a chance, by a method that still holds near 0% and 100%."""
    chance, spread = wins / fights, Z**2 / fights
    centre = (chance + spread / 2) / (1 + spread)
    margin = sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(chance, centre - margin)), min(1.0, max(chance, centre + margin))


@frozen
class Pairs:
    """`count` runs, each played under two sets of rules. Those `gained` were won only under the second, and those
    `lost` only under the first.
    """

    count: int = 0
    gained: int = 0
    lost: int = 0

    def __add__(self, more: "Pairs") -> "Pairs":
        return Pairs(self.count + more.count, self.gained + more.gained, self.lost + more.lost)

    @property
    def difference(self) -> float:
        return (self.gained - self.lost) / self.count

    @property
    def interval(self) -> tuple[float, float]:
        """Every true difference that is not ruled out. It has some width even when no pair differs."""
        return self._last_allowed(towards=-1), self._last_allowed(towards=1)

    def is_within(self, margin: float) -> bool:
        """Whether the interval reaches no further than this from the difference."""
        return self._rules_out(self.difference - margin) and self._rules_out(self.difference + margin)

    def _last_allowed(self, towards: float) -> float:
        allowed, ruled_out = self.difference, towards
        for _ in range(_HALVINGS):
            middle = (allowed + ruled_out) / 2
            if self._rules_out(middle):
                ruled_out = middle
            else:
                allowed = middle
        return allowed

    def _rules_out(self, truth: float) -> bool:
        """Tango's score test (Statistics in Medicine, 1998): is what was seen too far from this true difference?"""
        if abs(truth) > 1:
            return True
        count, gained, lost = self.count, self.gained, self.lost
        # The likeliest chance of a lost pair, given that truth, is the root of a quadratic.
        a = 2 * count
        b = (2 * count - gained + lost) * truth - gained - lost
        c = -lost * truth * (1 - truth)
        chance_lost = (sqrt(max(0, b * b - 4 * a * c)) - b) / (2 * a)
        variance = count * (2 * chance_lost + truth * (1 - truth))
        return abs(gained - lost - count * truth) - _FORGIVEN > Z * sqrt(max(0, variance))
