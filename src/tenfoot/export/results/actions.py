"""One thing that a creature can do: to whom and at what odds, or why not."""

from tenfoot.campaign.views.actions import TARGETS_WITH_ODDS, ActionView
from tenfoot.frozen import frozen
from tenfoot.words import briefly, capital


@frozen
class TargetRow:
    name: str
    odds: str
    is_default: bool


@frozen
class ActionRow:
    """`title` is such as "Sleep × 2", and `title_with_verb` "Cast sleep × 2".

    `aim` says whom it goes to by default and at what odds, or else why it cannot be done. `targets` are the first few
    that it could go to, and `more` counts any others in words.
    """

    title: str
    title_with_verb: str
    is_barred: bool
    aim: str
    targets: list[TargetRow]
    more: str


def action_row(action: ActionView) -> ActionRow:
    title = f"{action.name} × {action.left}" if action.left and action.left > 1 else action.name
    verb = "attack with" if action.verb == "attack" else action.verb
    targets = [] if action.why_not else action.targets
    rows = [TargetRow(each.name, each.percent or "", is_default=each.name in action.default) for each in targets]
    more = sum(not each.is_default for each in rows[TARGETS_WITH_ODDS:])
    return ActionRow(
        title=capital(title),
        title_with_verb=capital(title if action.verb in (action.name, "check") else f"{verb} {title}"),
        is_barred=bool(action.why_not),
        aim=action.why_not or " · ".join(filter(None, [_on_whom(action), _chance(action)])),
        targets=rows[:TARGETS_WITH_ODDS],
        more=f"{more} more" if more else "",
    )


def _on_whom(action: ActionView) -> str:
    """Nothing, if it is for the actor alone."""
    is_aimed = action.default and action.targets and not action.is_a_manoeuvre
    return f"on {briefly(action.default, 'creature')}" if is_aimed else ""


def _chance(action: ActionView) -> str:
    """Among several who each save, the odds are those of the first."""
    whose = f"{action.default[0]}:" if action.odds_are and len(action.default) > 1 else ""
    return " ".join(filter(None, [whose, action.percent, action.odds_are]))
