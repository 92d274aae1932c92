"""New campaigns for tests that are not about making one. Each usual kind is made once, and then copied."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import tenfoot
from tenfoot.rulebook.source.books import bundled_names, split_names

DATA = Path(__file__).parent / "data"


def fresh_campaign(path, rules, *, party=None, settings=None):
    """As `tenfoot.new_campaign`. One from a test's own files is not copied, as those may change."""
    settings = settings or {}
    if not set(split_names(rules)) <= set(bundled_names()) or (party and Path(party).parent != DATA):
        return tenfoot.new_campaign(path, rules, party=party, settings=settings)
    with path.open("xb") as file:
        file.write(_made(rules, party, tuple(settings.items())))
    return tenfoot.open_campaign(path)


@cache
def _made(rules, party, settings):
    with TemporaryDirectory() as folder:
        made = tenfoot.new_campaign(Path(folder, "new.tenfoot"), rules, party=party, settings=dict(settings))
        return made.path.read_bytes()
