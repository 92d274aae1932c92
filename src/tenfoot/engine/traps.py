"""Springs a trap: its save, and what a failed one costs."""

import re
from collections.abc import Sequence

from tenfoot.adventures.adventure import Trap
from tenfoot.dice.notation import Notation
from tenfoot.engine import wounds
from tenfoot.engine.conditions import put_out
from tenfoot.engine.play import Play
from tenfoot.engine.saving_throws import saves
from tenfoot.engine.world import DEAD, Creature
from tenfoot.words import key, singular


def save_named_in(words: str, choices: Sequence[str]) -> str | None:
    """The one of the rules' saves that an author means: "breath" by "Dragon Breath", or "DEX" by "Dexterity"."""
    stems = {singular(key(choice))[:5]: choice for choice in choices}
    meant = (
        choice for word in re.findall(r"\w+", key(words)) for stem, choice in stems.items() if word.startswith(stem)
    )
    return next(meant, None)


def spring(play: Play, trap: Trap, victim: Creature) -> None:
    """`trap.save` must be one that the rules have. A deadly trap deals its damage to those who save, too."""
    saved = trap.save is not None and saves(play, victim, trap.save)
    if trap.deadly and not saved:
        put_out(play, victim, DEAD)
    elif trap.damage and (trap.deadly or trap.save_halves or not saved):
        play.rolling("the damage to {}", victim, logged=True)
        amount = play.dice.total(Notation.read(trap.damage).tree)
        wounds.hurt(play, victim, amount // 2 if saved and trap.save_halves else amount)
