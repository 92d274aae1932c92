"""How much of the suite is run. `scripts/test` gives --quick, and `.ci/run` overrides that with --thorough."""

from collections import defaultdict

import pytest


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out slow tests, and most cases of each sweep.")
    parser.addoption("--thorough", action="store_false", dest="quick", default=False, help="Run every test.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a quick run leaves this out")
    config.addinivalue_line("markers", "sweep(cases, always=ids): a quick run takes so many cases, and those named")


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem(name):
    """Only here are all of a test's cases seen, whichever were asked for."""
    made = yield
    cases = [each for each in made if isinstance(each, pytest.Function)] if isinstance(made, list) else []
    if cases and (sweep := cases[0].get_closest_marker("sweep")):
        ids = {case.callspec.id for case in cases}
        if gone := [each for each in sweep.kwargs.get("always", ()) if each not in ids]:
            raise pytest.Collector.CollectError(f"The sweep {name} names cases that it lacks: {', '.join(gone)}.")
    return made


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
    return {case for case in spare if not _is_always_taken(case)}


def _is_always_taken(case):
    return case.callspec.id in case.get_closest_marker("sweep").kwargs.get("always", ())


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("quick"):
        terminalreporter.line("Slow tests, and most cases of each sweep, were left out. --thorough runs them all.")
