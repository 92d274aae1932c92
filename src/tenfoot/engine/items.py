"""Using the things that a character carries."""

from tenfoot.engine import events
from tenfoot.engine.changes import carry
from tenfoot.engine.play import Play
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.things import how_many
from tenfoot.rulebook.verbs import GEAR


def use(play: Play, user: Creature, typed: str, target: Creature, *, anyway: bool = False) -> None:
    """With `anyway`, they need not have one."""
    item, rule = play.game.item(typed)
    if not (anyway or how_many(user.sheet.get(GEAR, ()), rule.owner)):
        raise TenfootError(f"{user.name} has no {rule.owner}.", Advice.ANYWAY)
    play.tell(events.Used, user, rule.owner, None if target is user else target)
    if not item.kept and GEAR in user.sheet:
        carry(play, user, GEAR, rule.owner, -1)
    play.run(rule, user, {"target": target})
