"""Tenfoot rolls a referee's house rules, explains them, and gives their exact odds.

>>> import tenfoot
>>> tenfoot.check("over-under:attack", score=18, modifier=3, difficulty=5, dice=[4]).grade
'success'
"""

from tenfoot.api import (
    check,
    compare,
    dice_odds,
    forecast_fight,
    give,
    new_campaign,
    odds,
    odds_in_a_row,
    open_campaign,
    players_log,
    read_monsters,
    roll,
)
from tenfoot.errors import TenfootError

__all__ = [
    "TenfootError",
    "check",
    "compare",
    "dice_odds",
    "forecast_fight",
    "give",
    "new_campaign",
    "odds",
    "odds_in_a_row",
    "open_campaign",
    "players_log",
    "read_monsters",
    "roll",
]
