"""New campaigns for tests that are not about making one. Each kind is made once, and then copied."""

from pathlib import Path

import tenfoot
from tenfoot.rulebook.source.books import open_stack

DATA = Path(__file__).parent / "data"

_made = {}


def fresh_campaign(path, rules, *, party=None, settings=None):
    """As `tenfoot.new_campaign`. A kind is known by what its files hold, as a test may change them."""
    kind = (rules, *open_stack(rules), party and Path(party).read_bytes(), repr(settings or {}))
    if kind not in _made:
        campaign = tenfoot.new_campaign(path, rules, party=party, settings=settings or {})
        _made[kind] = path.read_bytes()
        return campaign
    with path.open("xb") as file:
        file.write(_made[kind])
    return tenfoot.open_campaign(path)
