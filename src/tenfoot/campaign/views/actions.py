"""The engine's list of actions, as every page and the terminal show it, with the command that does each."""

from copy import copy
from dataclasses import replace
from typing import Any

from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.characters import as_players_know
from tenfoot.engine.conditions import recount
from tenfoot.engine.fights.actions.action import Action
from tenfoot.engine.fights.actions.aimed_checks import AimedCheck
from tenfoot.engine.fights.actions.attacking import MonsterAttack
from tenfoot.engine.fights.actions.listing import actions_of, blind_actions
from tenfoot.engine.fights.actions.using import Cast, TryUnnamed, UseItem, Using
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.uses import inputs_of
from tenfoot.engine.world import Creature, World
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE, YES_NO, shown
from tenfoot.frozen import frozen
from tenfoot.words import match, percent

# Against a horde, only the first few targets have their odds worked out.
TARGETS_WITH_ODDS = 8


@frozen
class Target:
    """`odds` is the exact chance of success against them, if that is known."""

    name: str
    odds: str | None = None
    percent: str | None = None


@frozen
class InputView:
    """What a spell or item asks for, to be sent under `given`. `usual` is its value if it is left out, or ""."""

    name: str
    about: str
    choices: list[str]
    usual: str


@frozen
class ActionView:
    """An action, which can be done unless there is a reason `why_not`. With no target, `command` goes to `default`.

    One that is for `several` takes a list of `targets`, and any other one `target`.
    """

    name: str
    about: str
    command: dict[str, Any]
    left: int | None
    several: bool
    targets: list[Target]
    default: list[str]
    odds: str | None
    percent: str | None
    odds_are: str
    why_not: str | None
    inputs: list[InputView]

    @property
    def verb(self) -> str:
        return str(self.command["do"])

    @property
    def is_a_manoeuvre(self) -> bool:
        """Whether it is a check that is for nobody but the actor."""
        return self.verb == "check" and [each.name for each in self.targets] == self.command["who"]

    @property
    def commands(self) -> list[dict[str, Any]]:
        """Each way to give it, at one target or at its default."""
        if self.why_not:
            return []
        return [self.command | self.at(each.name) for each in self.targets] + [self.command]

    def at(self, target: str) -> dict[str, Any]:
        return {"targets": [target]} if self.several or self.verb == "check" else {"target": target}


def referees_actions(world: World, creature: Creature) -> list[ActionView]:
    return [_view(each) for each in actions_of(Interpreter(world, NO_DICE), creature)]


def players_actions(state: CampaignState, character: Creature) -> list[ActionView]:
    """A character's actions as their player may see them. Nothing in the list rests on a secret."""
    return [_view(each) for each in _blind_actions(state, character)]


def _blind_actions(state: CampaignState, character: Creature) -> list[Action]:
    play = Interpreter(_with_monsters_as_known(state.world), NO_DICE)
    return blind_actions(play, character, as_players_know(state, character))


def _with_monsters_as_known(world: World) -> World:
    """The world, or a copy of it in which no monster in sight has a secret condition."""
    if world.fight is None:
        return world
    monsters = list(map(_as_known, world.fight.monsters))
    if monsters == world.fight.monsters:
        return world
    fight = replace(world.fight, monsters=monsters)
    fight.take_stock()
    return replace(world, fight=fight)


def _as_known(monster: Creature) -> Creature:
    if monster.hidden or all(held.known for held in monster.conditions):
        return monster
    double = copy(monster)
    double.conditions = tuple(replace(held, bearer=double) for held in monster.conditions if held.known)
    recount(double)
    return double


def why_not_with(state: CampaignState, character: Creature, offered: ActionView, given: dict[str, str]) -> str | None:
    """Why a player cannot do one of their actions with these inputs. The reason rests on no secret."""
    for action in _blind_actions(state, character):
        if isinstance(action, Using) and _command(action) == offered.command:
            try:
                return replace(action, given=given).why_barred()
            except TenfootError as error:
                return str(error)
    return None


def why_thwarted(state: CampaignState, character: Creature, offered: ActionView, named: list[str]) -> str | None:
    """For the referee: what secret conditions have against an action that their player was offered."""
    for action in _blind_actions(state, character):
        if _command(action) == offered.command:
            meant = [each for each in action.targets() if match(each.name, named)] or action.default()
            real = replace(action, actor=character, play=Interpreter(state.world, NO_DICE))
            by_id = {each.id: each for each in state.world.creatures}
            refusal = real.why_not([by_id[each.id] for each in meant]) or (None if named else real.why_not())
            return refusal.why if refusal else None
    return None


def providing(world: World, word: str) -> list[ActionView]:
    """Each item or spell that gives a watched `word`, such as light, for the first character who can use it."""
    found: dict[str, Action] = {}
    for character in world.party:
        for each in actions_of(Interpreter(world, NO_DICE), character):
            gives = each.used.gives if isinstance(each, Using) else ()
            if any(match(word, world.game.condition(name).section.counts_as) for name in gives) and not each.why_not():
                found.setdefault(each.name, each)
    return [_view(each) for each in found.values()]


def _view(action: Action) -> ActionView:
    refusal, default = action.why_not(), action.default()
    with_odds = 0 if refusal else TARGETS_WITH_ODDS
    targets = [
        _target(action, each) if place < with_odds else Target(each.name) for place, each in enumerate(action.targets())
    ]
    usual = _target(action, default[0]) if default and not refusal else Target("")
    return ActionView(
        name=action.name,
        about=action.about,
        command=_command(action),
        left=action.left,
        several=action.is_for_several,
        targets=targets,
        default=[] if refusal else [each.name for each in default],
        odds=usual.odds,
        percent=usual.percent,
        odds_are=action.odds_are if usual.odds else "",
        why_not=refusal.why if refusal else None,
        inputs=_inputs(action) if isinstance(action, Using) else [],
    )


def _inputs(action: Using) -> list[InputView]:
    game, used = action.play.game, action.used
    views = []
    for name, field in inputs_of(game, used).items():
        is_the_spells = name not in used.inputs
        usual = action.actor.usual.memoised(game.casting.facts, used.name)[name] if is_the_spells else field.default
        choices = field.every_value if field.choices or field.kind.fits(YES_NO) else ()
        if not (action.blind and field.ask.secret):
            views.append(
                InputView(name, field.ask.about, list(map(shown, choices)), "" if usual is None else shown(usual))
            )
    return views


def _target(action: Action, target: Creature) -> Target:
    try:
        odds = action.odds(target)
    except TenfootError:
        # A number is missing, or the dice have too many ways to fall. The list is of use without it.
        odds = None
    return Target(target.name) if odds is None else Target(target.name, str(odds), percent(odds))


def _command(action: Action) -> dict[str, Any]:
    command = {"do": action.verb, "who": action.actor.name}
    match action:
        case Cast():
            return command | {"spell": action.name}
        case UseItem() | TryUnnamed():
            return command | {"item": action.name}
        case AimedCheck():
            return {"do": "check", "check": action.check.name, "who": [action.actor.name]}
        case MonsterAttack(using=using) if using:
            return command | {"using": using}
    return command
