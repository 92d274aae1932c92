"""Spends memory to save time. Compiled rules are full of cycles, which are slow to collect."""

import gc

# About 1.5 GB in each worker.
MOST_OBJECTS_SET_ASIDE = 10_000_000


def pytest_configure(config):
    gc.set_threshold(1_000_000)
    config.pluginmanager.register(LazyCollector())


class LazyCollector:
    """Hides what each test leaves behind from the collector, until there is too much of it."""

    def __init__(self):
        self.set_aside = 0

    def pytest_collection_finish(self):
        gc.freeze()

    def pytest_runtest_logfinish(self):
        self.set_aside += gc.get_count()[0]
        if self.set_aside > MOST_OBJECTS_SET_ASIDE:
            gc.unfreeze()
            gc.collect()
            self.set_aside = 0
        gc.freeze()
