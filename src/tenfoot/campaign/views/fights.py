"""A fight as the referee sees it."""

from tenfoot.campaign.state import RESULTS, CampaignState
from tenfoot.campaign.views.conditions import condition_view
from tenfoot.campaign.views.status import doom_warnings
from tenfoot.engine.fights import morale, turns
from tenfoot.engine.fights.actions.attacking import ways_to_attack
from tenfoot.engine.fights.rounds import reward
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE, shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.rules import Rules
from tenfoot.text.events import so_many_more
from tenfoot.text.monsters import ability_of
from tenfoot.words import listed, spoken


@frozen
class CreatureView:
    name: str
    side: str
    hp: int
    max_hp: int
    out: str | None
    hidden: bool
    acted: bool
    conditions: list[str]
    numbers: dict[str, str]
    attacks: list[str]


@frozen
class FightView:
    """`due` is what comes next: reveal, cue, character, monsters, round or end. `reminders` add to it, in words.

    `turn` is whoever is next in the order, and `may_act` all who can act now.
    """

    round: int
    turn: str | None
    may_act: list[str]
    due: str
    result: str | None
    reminders: list[str]
    morale_suggested: bool
    creatures: list[CreatureView]
    abilities: dict[str, str]
    has_area: bool


def fight_view(state: CampaignState) -> FightView | None:
    fight = state.world.fight
    if fight is None:
        return None
    actor = turns.current(fight)
    kinds = {each.kind: each.group.monster for each in fight.monsters_standing if each.group}
    to_act = {*fight.waiting, *fight.biding}
    creatures = [
        _creature_view(state.rules, each, acted=fight.round > 0 and each not in to_act) for each in in_order(fight)
    ]
    abilities = {name: words for name, each in kinds.items() if (words := ability_of(each) or each.section.about)}
    play = Interpreter(state.world, NO_DICE)
    shaken = not state.game.combat.tests_morale and morale.morale_is_due(play)
    return FightView(
        round=fight.round,
        turn=actor.name if actor else None,
        may_act=[each.name for each in _free_to_act(play, actor)] if actor else [],
        due=_due(fight, actor),
        result=fight.result,
        reminders=[*_reminders(play, shaken), *doom_warnings(state.world)],
        morale_suggested=shaken,
        creatures=creatures,
        abilities=abilities,
        has_area=any(
            rule.footprint.reads("area")
            for each in fight.monsters_standing
            for rule in each.triggers.get("I would attack", ())
        ),
    )


def _free_to_act(play: Interpreter, first: Creature) -> list[Creature]:
    try:
        return turns.free_to_act(play)
    except TenfootError:
        # The rules cannot say who goes first. The referee still needs the fight in view, to mend that.
        return [first]


def _due(fight: Fight, actor: Creature | None) -> str:
    if fight.result:
        return "end"
    if fight.round == 0:
        return "reveal" if any(each.lurking for each in fight.monsters_standing) else "cue"
    return "round" if not actor else "monsters" if actor.group else "character"


def in_order(fight: Fight) -> list[Creature]:
    return list(dict.fromkeys(fight.order + fight.creatures))


def _reminders(play: Interpreter, shaken: bool) -> list[str]:
    fight = play.fight
    reminders = [RESULTS[fight.result]] if fight.result else []
    if fight.result and (xp := reward(play.game, fight)):
        reminders.append(f"The beaten are worth {xp:,} XP.")
    reminders += ["The monsters' morale is in question."] if shaken else []
    reminders += [
        f"{so_many_more(count, group.monster.name)} at the end of the round." for group, count in fight.arriving
    ]
    if lurking := [each.name for each in fight.monsters_standing if each.lurking]:
        reminders.append(f"Hidden, and doing nothing until revealed: {listed(lurking)}.")
    return reminders


def _creature_view(rules: Rules, creature: Creature, *, acted: bool) -> CreatureView:
    own = creature.group.monster.own_counts if creature.group else []
    numbers = {
        spoken(name): shown(value)
        for name, value in creature.counts.items()
        if type(value) is not bool and (value or name in own)
    }
    attacks = []
    if creature.group:
        attacks = list(ways_to_attack(creature))
        numbers = {name: value for name in rules.conversion.shows[:2] if (value := _number(creature, name))} | numbers
    conditions = [str(condition_view(each, rules.calendar)) for each in creature.conditions]
    side = creature.profile["side"]
    return CreatureView(
        creature.name,
        side,
        creature.hp,
        creature.max_hp,
        creature.out,
        creature.hidden,
        acted,
        conditions,
        numbers,
        attacks,
    )


def _number(creature: Creature, name: str) -> str | None:
    try:
        return shown(creature[name])
    except TenfootError:
        return None
