"""Obstacles as the referee sees them: who has tried each, and who may try now."""

from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.inability import why_unable
from tenfoot.engine.rolling_checks import barring_row
from tenfoot.engine.world import Creature
from tenfoot.formula.values import Absent
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.words import key, match


@frozen
class Standing:
    """Where one character stands with one check at an obstacle. `barred` says why they may not try."""

    who: str
    check: str
    tried: str | None
    barred: str | None


@frozen
class ObstacleView:
    name: str
    marks: list[str]
    standings: list[Standing]


def obstacle_view(state: CampaignState, obstacle: Obstacle) -> ObstacleView:
    rules, tries = state.rules, list(obstacle.tries(state).values())
    standings = []
    for name in dict.fromkeys(each["check"] for each in tries if match(each["check"], rules.checks)):
        verdicts = {each["who"]: each["verdict"] for each in tries if each["check"] == name}
        for character in state.characters:
            if not character.retired or character.id in verdicts:
                barred = why_barred(state, obstacle, rules.check(name), character)
                standings.append(Standing(character.name, name, verdicts.get(character.id), barred))
    return ObstacleView(obstacle.name, list(obstacle.marks), standings)


def obstacle_views(state: CampaignState) -> list[ObstacleView]:
    return [obstacle_view(state, Obstacle(**record)) for record in state.records.all("obstacle").values()]


def latest_obstacles(state: CampaignState, search: str, count: int) -> tuple[list[ObstacleView], int]:
    """Up to `count` of the latest obstacles to change that match `search`, and how many more match."""
    wanted = key(search)
    keys = [each for each in state.records.newest_keys("obstacle") if wanted in each]
    return [obstacle_view(state, Obstacle.named(state, each)) for each in keys[:count]], len(keys[count:])


def why_barred(state: CampaignState, obstacle: Obstacle, check: Check, character: Creature) -> str | None:
    if not character.standing:
        return "retired" if character.retired else character.out
    if why_unable(character, "act"):
        return "cannot act"
    situation = Situation(me=character, memory=obstacle.memory(state, check, character), world=state.world)
    try:
        scope = check.scope(situation, complete=False)
        return row.result(scope) if (row := barring_row(check, scope)) else None
    except Absent:
        return None
