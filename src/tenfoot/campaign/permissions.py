"""Who may give which command, and with which dice."""

from typing import Any

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.fight_actions import Action, Pass
from tenfoot.campaign.commands.rulebooks import Adopt
from tenfoot.campaign.commands.things import Parting
from tenfoot.campaign.commands.uses import Thwart, Using
from tenfoot.campaign.seat_links import Seat
from tenfoot.campaign.seat_requests import CommandRequest
from tenfoot.campaign.views.actions import why_not_with, why_thwarted
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.errors import TenfootError
from tenfoot.words import key, match


class Forbidden(TenfootError):
    """This seat may not do that. The message is safe for a player to read."""


def permit(views: SeatViews, seat: Seat, request: CommandRequest) -> None:
    if seat.is_referee:
        return
    command: dict[str, Any] = request.command.model_dump(exclude_defaults=True) | {"do": request.command.do}
    # Whoever may part with a stack may part with some of it.
    if isinstance(request.command, Parting):
        command.pop("count", None)
    inputs = command.pop("given", {}) if isinstance(request.command, Using) else {}
    if _comparable(command) not in map(_comparable, views.may(seat)) or request.choices:
        not_theirs = f"That is for the referee, or is not something that {views.name(seat)} can do now."
        raise Forbidden(views.must_wait(seat) or not_theirs)
    if inputs:
        _permit_inputs(views, seat, command, inputs)
    if request.real or request.dice:
        permit_real_dice(views, seat)


def _permit_inputs(views: SeatViews, seat: Seat, command: dict[str, Any], inputs: dict[str, str]) -> None:
    """Only those that the action asks for. Any other would change the spell's roll, which is for the referee."""
    character = views.characters[seat]
    action = next(each for each in views.actions(character) if _comparable(command) in _comparable(each.commands))
    if not all(match(name, [each.name for each in action.inputs]) for name in inputs):
        raise Forbidden("That is for the referee to set.")
    if reason := why_not_with(views.state, character, action, inputs):
        raise Forbidden(reason)


def permit_real_dice(views: SeatViews, seat: Seat) -> None:
    if not (seat.is_referee or views.allowed.real_dice):
        raise Forbidden("The referee has not allowed real dice.")


def unless_secretly_barred(views: SeatViews, seat: Seat, command: Command) -> Command:
    """The command, or a try that comes to nothing if a secret condition bars it. A refusal would tell the player."""
    if (character := views.characters.get(seat)) is None:
        return command
    if "act" in character.cannot and views.may_act(character) and command.takes_a_turn(views.state):
        return Pass(who=character.name)
    if isinstance(command, Action):
        wanted = command.model_dump(exclude_defaults=True, exclude={"given"}) | {"do": vars(command)["do"]}
        offered = (each for each in views.actions(character) if _comparable(wanted) in _comparable(each.commands))
        named = [wanted["target"]] if "target" in wanted else wanted.get("targets", [])
        if (action := next(offered, None)) and (why := why_thwarted(views.state, character, action, named)):
            return Thwart(who=character.name, why=why)
    return command


def without_paths(command: Command) -> Command:
    """The command with any rulebook paths removed.

    The command line rereads a book from its path, so a request must not be able to set one.
    """
    if isinstance(command, Adopt):
        return command.model_copy(update={"books": [book.model_copy(update={"path": None}) for book in command.books]})
    return command


def _comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key(name): _comparable(each) for name, each in value.items() if each != {}}
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    return key(value) if isinstance(value, str) and len(value) < 1000 else value
