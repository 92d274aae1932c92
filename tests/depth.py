"""How much of the suite is run. `scripts/test` gives --quick, and `.ci/run` overrides that with --thorough."""

from collections import defaultdict

import pytest


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out slow tests, and most cases of each sweep.")
    parser.addoption("--thorough", action="store_false", dest="quick", default=False, help="Run every test.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a quick run leaves this out")
    config.addinivalue_line("markers", "sweep(cases): a quick run takes only so many of its cases, evenly spread")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        left_out = {item for item in items if item.get_closest_marker("slow")} | _spare_cases(items)
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def _spare_cases(items):
    sweeps, spare = defaultdict(list), set()
    for item in items:
        if sweep := item.get_closest_marker("sweep"):
            sweeps[item.path, item.originalname, sweep.args[0]].append(item)
    for (*_, wanted), cases in sweeps.items():
        spare |= set(cases) - {cases[len(cases) * number // wanted] for number in range(wanted)}
    return spare


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("quick"):
        terminalreporter.line("Slow tests, and most cases of each sweep, were left out. --thorough runs them all.")
