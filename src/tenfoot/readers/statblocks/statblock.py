"""What a stat block says, before any rulebook has a say.

`None` stands for what the text leaves out. A number that depends on a variable is a string, such as "10+X".
"""

from dataclasses import field
from typing import Any

from tenfoot.frozen import frozen

MOST_ATTACKS = 30


@frozen
class HitDice:
    count: int | float | str
    die: int | str | None = None
    bonus: int = 0
    up_to: int | None = None  # The high end of a range such as "5 to 12", whose low end is `count`.
    stars: int = 0  # One for each special ability.


@frozen
class PrintedAttack:
    name: str | None = None
    count: int | str = 1
    bonus: int | str | None = None
    damage: str | None = None
    rider: str | None = None
    ranged: bool = False
    alternative: bool = False  # It follows an "or".


@frozen
class PrintedTrait:
    """A trait that the words in `text` call for. It is the monster's own, unless it belongs to an `attack`."""

    name: str
    attack: str | None
    inputs: dict[str, Any]
    text: list[str]
    says: str = ""


@frozen
class StatBlock:
    """One monster's statistics as printed. A block that covers several `sizes` has the numbers of the smallest."""

    name: str | None = None
    appearing: str | None = None
    ac_descending: int | str | None = None
    ac_ascending: int | str | None = None
    hit_dice: HitDice | None = None
    hp: int | None = None
    hp_of_each: list[int] = field(default_factory=list)  # If a list is printed, of which `hp` is the first.
    hp_is_average: bool = False  # It stands in brackets after the hit dice, and is their average.
    attacks: list[PrintedAttack] = field(default_factory=list)
    thac0: int | None = None
    attack_bonus: int | None = None
    movement: str | None = None
    saves: str | None = None
    alignment: str | None = None
    morale: int | str | None = None
    initiative: int | str | None = None
    stealth: int | str | None = None
    resists: list[str] = field(default_factory=list)
    vulnerable: list[str] = field(default_factory=list)
    special: str | None = None
    xp: int | None = None
    saving_throws: dict[str, int | str] = field(default_factory=dict)
    traits: list[PrintedTrait] = field(default_factory=list)
    sizes: list["StatBlock"] = field(default_factory=list)
    other: dict[str, str] = field(default_factory=dict)
    description: str = ""
    assumed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
