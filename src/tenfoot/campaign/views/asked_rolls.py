"""What a player is shown of a roll that the referee has asked of them."""

from contextlib import suppress
from dataclasses import field

from tenfoot.campaign.commands import asking
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.chances import Chance, chance
from tenfoot.dice.answers import Needed, entered
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.formula.values import scope_of, shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.words import capital, spoken


@frozen
class AskView:
    """A roll asked of a player.

    `sides` is its first die, if real dice are allowed. `terms` are notes such as "with advantage".
    """

    title: str
    secret: bool = False
    on: str | None = None
    chance: Chance | None = None
    sides: int | None = None
    terms: list[str] = field(default_factory=list)


def ask_view(state: CampaignState, request: MakeCheck, character: Creature, *, real_dice: bool) -> AskView:
    # The rules or the opponent may have changed since. Then only the name of the check is shown.
    with suppress(TenfootError):
        check = request.rule(state)
        if asking.is_secret(state, request, check):
            return AskView(check.title, secret=True)
        situation = asking.known_situation(state, request, check, character)
        sides = _first_die(check, situation) if real_dice else None
        # The odds would give away the opponent's numbers.
        odds = None if request.vs or check.aimed or check.reads_secrets else chance(check, situation)
        on = asking.obstacle_as_seen(state, request, check)
        return AskView(check.title, False, on, odds, sides, _terms(check, situation))
    return AskView(capital(spoken(request.check)))


def _terms(check: Check, situation: Situation) -> list[str]:
    picked = [shown(value) for name, value in situation.given.items() if check.inputs[name].choices]
    edge = situation.advantage - situation.disadvantage
    foe = None if isinstance(situation.foe, Creature) and situation.foe.hidden else situation.foe
    against = [f"against {foe['name']}"] if foe else []
    return [*picked, *([f"with {'advantage' if edge > 0 else 'disadvantage'}"] if edge else []), *against]


def _first_die(check: Check, situation: Situation) -> int | None:
    """The sides of the first die that the character throws. Any that come before it are the referee's."""
    scope = scope_of(check.scope(situation, complete=False), entered([]), check.runs)
    try:
        check.runs.get("roll", lambda scope: None)(scope)
    except Needed as needed:
        return needed.question.sides
    return None
