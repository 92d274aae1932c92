"""Two sets of rules are played on the same dice, and the interval of their difference is honest."""

import random
from collections import Counter
from itertools import product
from statistics import mean, variance

import pytest
from conftest import SEVEN

import tenfoot
from tenfoot.forecast.batches import BATCH, is_complete
from tenfoot.forecast.intervals import Pairs, wilson
from tenfoot.forecast.run_dice import RunDice
from tenfoot.forecast.samples import Sample
from tenfoot.forecast.scenarios import Scenario
from tenfoot.forecast.simulation import Simulation
from tenfoot.forecast.tallies import Tally

COMPARISONS = 1000
# The true chances that a run is won under both sets of rules, only under the second, and only under the first.
TRUTHS = {
    "no run differs": (0.5, 0, 0),
    "nil, and few differ": (0.5, 0.004, 0.004),
    "nil, and many differ": (0.4, 0.05, 0.05),
    "half a point, one way": (0.5, 0.005, 0),
    "just over a point, one way": (0.5, 0.0101, 0),
    "a point off a sure win": (0.989, 0, 0.011),
    "two points, both ways": (0.6, 0.03, 0.01),
    "ten points": (0.3, 0.11, 0.01),
}


def compared(*rules, monsters="6 ghouls", **how):
    *_, settled = tenfoot.playtest(monsters, rules=list(rules), party=SEVEN, seed=1, **how)
    return settled


def made_up_comparison(chance, both, gained, lost):
    """Draws runs until the real rule says to stop. Gives their pairs, and the wins under the second set of rules."""
    pairs, wins = Pairs(), 0
    while not is_complete(Sample([Tally(fights=pairs.count)] * 2, [pairs]), None):
        drawn = chance.choices("bgln", [both, gained, lost, 1 - both - gained - lost], k=BATCH)
        pairs += Pairs(BATCH, drawn.count("g"), drawn.count("l"))
        wins += drawn.count("b") + drawn.count("g")
    return pairs, wins


@pytest.mark.sweep(2)
@pytest.mark.parametrize("case", TRUTHS)
def test_the_interval_holds_the_true_difference(case):
    (both, gained, lost), chance = TRUTHS[case], random.Random(1)
    held = own_held = 0
    for _ in range(COMPARISONS):
        pairs, wins = made_up_comparison(chance, both, gained, lost)
        low, high = pairs.interval
        assert pairs.difference - 0.01 <= low < high <= pairs.difference + 0.01
        held += low <= gained - lost <= high
        low, high = wilson(wins, pairs.count)
        own_held += low <= both + gained <= high
    # Shown by pytest -s.
    print(f"{case}: held in {held}, and a forecast's own in {own_held}")
    assert held >= 0.94 * COMPARISONS
    # Three standard errors under 95%.
    assert own_held >= 0.929 * COMPARISONS


def test_an_interval_is_sound_however_few_the_runs():
    for count, gained, lost in product(range(1, 6), repeat=3):
        if gained + lost - 2 <= count:
            pairs = Pairs(count, gained - 1, lost - 1)
            low, high = pairs.interval
            assert -1 <= low <= pairs.difference <= high <= 1
            assert high - low > 0.5
            assert Pairs(count, lost - 1, gained - 1).interval == pytest.approx((-high, -low))


def d6(seed=1, run=1, stage=0, thrower="a", round=1, after=0):
    dice = RunDice(seed, run)
    dice.begin_scene(stage)
    dice.turn_to(thrower, round)
    return [dice.face(6) for _ in range(after + 1)][-1]


@pytest.mark.parametrize(
    "other",
    [{"seed": 2}, {"run": 1}, {"stage": 1}, {"thrower": "b"}, {"round": 2}, {"after": 1}, {"after": 2}, {"after": 16}],
    ids=str,
)
def test_dice_are_fair_and_independent(other):
    falls = Counter((d6(run=run), d6(**other | {"run": run + other.get("run", 0)})) for run in range(0, 7200, 2))
    chi_squared = sum((falls[each] - 100) ** 2 / 100 for each in product(range(1, 7), repeat=2))
    # With 35 degrees of freedom, fair dice pass this 999 times in 1,000.
    assert chi_squared < 66.6


def test_the_dice_of_many_turns_add_up_as_independent_ones_do():
    def total(run):
        dice, so_far = RunDice(1, run), 0
        for stage, thrower, round in product(range(2), "abc", range(4)):
            dice.begin_scene(stage)
            dice.turn_to(thrower, round)
            so_far += dice.face(6) + dice.face(6)
        return so_far

    totals = [total(run) for run in range(2000)]
    # 48 dice. Each bound is about four standard errors.
    assert mean(totals) == pytest.approx(48 * 3.5, abs=1.1)
    assert variance(totals) == pytest.approx(48 * 35 / 12, rel=0.13)


def test_no_two_turns_of_a_run_share_their_dice(bx):
    """Here each fight ends a turn, which can bring another, so one turn of waiting has several first rounds."""
    starts, encounters = [], []

    class Noted(RunDice):
        def begin_scene(self, *place):
            encounters.append(0)
            super().begin_scene(*place)
            # A wait begins its stage and its first turn at once, and nothing is thrown between.
            starts.pop()

        def begin_encounter(self):
            encounters[-1] += 1
            super().begin_encounter()

        def turn_to(self, thrower, round):
            super().turn_to(thrower, round)
            starts.append(self.face(2**100))

    house = "party.rules = '''when | do\nturn ends | summon(1, 'kobold') if 2-in-3'''"
    with bx(house=house).campaign.look() as state:
        simulation = Simulation(Scenario.of(state.world, ["goblin"], then=["3 turns"]), state.world.game)
    for run in range(10):
        simulation.play(Noted(1, run))
    assert max(encounters) > 1
    assert len(set(starts)) == len(starts) > 100


def test_a_rule_that_only_throws_a_die_of_its_own_changes_no_run(book):
    idle = book('builds_on = "bx"\nsheet.rules = "when | if | do\\nround ends | d6 = 7 | hurt(1)"')
    found = compared("bx", idle)
    before, after = found.forecasts
    assert (before.win, before.hp_lost) == (after.win, after.hp_lost)
    assert (before.fights, found.differences[0].win) == (500, 0)


def test_every_difference_is_within_a_point_and_each_forecast_is_as_it_would_be_alone():
    rules = ["bx", "bx,splintered-shields", "bx,death-and-dismemberment"]
    found = compared(*rules)
    first, *others = found.forecasts
    for difference, made in zip(found.differences, others, strict=True):
        assert difference.win == pytest.approx(made.win - first.win)
        assert difference.win - 0.01 <= difference.interval[0] < difference.interval[1] <= difference.win + 0.01
    assert first.fights <= 2000
    assert others[-1:] == compared(rules[-1], fights=first.fights).forecasts


def test_a_sweep_is_compared_at_each_number():
    found = compared("bx", "bx,death-and-dismemberment", monsters="5..6 ghouls", fights=150)
    assert [each.monsters for each in found.differences] == ["5 Ghouls", "6 Ghouls"]
    assert found.differences[1:] == compared("bx", "bx,death-and-dismemberment", fights=150).differences


def test_the_last_run_of_ten_million_is_read_back_without_the_others():
    assert tenfoot.replay_fight("1-10000000", "6 ghouls", rules="bx", party=SEVEN).rounds > 0
