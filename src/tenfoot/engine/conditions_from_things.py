"""The conditions that things give to whoever carries, wears or has lit them."""

from typing import NamedTuple

from tenfoot.engine.conditions import end, gain, is_immune
from tenfoot.engine.play import Play
from tenfoot.engine.world import Creature
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.effects.durations import FOR_GOOD
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import Profile


class Grant(NamedTuple):
    """How long a condition will last, and whether the players know of some thing that gives it."""

    rounds: float
    is_known: bool


def follow_things(play: Play, character: Creature) -> None:
    """Starts and ends conditions to suit the things that a character now has."""
    grants = character.usual.memoised(_grants, play.game)
    for held in character.conditions:
        if held.by_thing and held.condition not in grants:
            end(play, held)
    for condition, grant in grants.items():
        if not is_immune(character.usual, *condition.section.counts_as):
            gain(play, character, condition, rounds=grant.rounds, secret=not grant.is_known, by_thing=True)


def _grants(profile: Profile, game: Game) -> dict[Condition, Grant]:
    wardrobe, grants = game.rules.sheets.wardrobe, dict[Condition, Grant]()
    worn = wardrobe.worn(profile.given) if game.rules.items else ()
    for thing in worn + wardrobe.carried(profile.given) if game.rules.items else ():
        if (item := game.item_names.section_for(thing)) is None:
            continue
        burns_for = FOR_GOOD if thing.turns_left is None else thing.turns_left * game.rules.calendar.rounds_in_a_turn
        ways = [
            (item.carried, Grant(FOR_GOOD, not thing.looks)),
            (item.worn if thing in worn else [], Grant(FOR_GOOD, not thing.looks)),
            ([glow.name] if thing.lit and (glow := game.light_of(thing)) else [], Grant(burns_for, True)),
        ]
        for names, grant in ways:
            for condition in map(game.condition, names):
                other = grants.get(condition, grant)
                grants[condition] = Grant(max(grant.rounds, other.rounds), grant.is_known or other.is_known)
    return grants
