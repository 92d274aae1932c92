"""What has happened, as ids and numbers. `text/events.py` has the words.

Events are declared by subject, and all are named from here, as in `events.Wounded`.
"""

# ruff: noqa: F403
from tenfoot.engine.events.base import *
from tenfoot.engine.events.creatures import *
from tenfoot.engine.events.exploring import *
from tenfoot.engine.events.fights import *
from tenfoot.engine.events.rules import *
from tenfoot.engine.events.things import *
from tenfoot.engine.events.uses import *
