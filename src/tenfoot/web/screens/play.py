"""What the Table and Fight pages need."""

from itertools import takewhile

from tenfoot.campaign.views.actions import providing, referees_actions
from tenfoot.campaign.views.obstacles import latest_obstacles
from tenfoot.campaign.views.road import road_view
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.web.check_list import are_many
from tenfoot.web.screens.adventures import at_the_table
from tenfoot.web.screens.visit import Context, Visit

OBSTACLES_SHOWN = 6


def table(views: SeatViews, visit: Visit) -> Context:
    shown, more = latest_obstacles(views.state, visit.query.get("obstacle", ""), OBSTACLES_SHOWN)
    checks = {"obstacles": shown, "more": more, "many_checks": are_many(views.state.rules)}
    return checks | {"road": road_view(views.state.world)} | _clock(views) | at_the_table(views, visit)


def _clock(views: SeatViews) -> Context:
    world = views.state.world
    return {"providing": {word: providing(world, word) for word in world.game.rules.party.watches}}


def fight(views: SeatViews, visit: Visit) -> Context:
    world, game = views.state.world, views.state.game
    if world.fight is None:
        return _clock(views)
    to_act = [each for each in takewhile(lambda each: not each.is_monster, world.fight.waiting) if not each.out]
    # Everyone has a light of some kind, and few would spend a turn on it.
    lights = {each.name for word in game.rules.party.watches for each in providing(world, word) if each.verb == "use"}
    return {
        "combat": game.combat,
        "actions": {
            each.name: [action for action in referees_actions(world, each) if action.name not in lights]
            for each in to_act
        },
        "foe_in_sight": world.fight.foe_in_sight,
    }
