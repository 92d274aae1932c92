"""Whom a spell, an item or a check affects."""

from collections.abc import Sequence

from tenfoot.engine import events
from tenfoot.engine.conditions import is_immune
from tenfoot.engine.play import Play
from tenfoot.engine.world import DEAD, FLED, Creature, World
from tenfoot.formula.values import scope_of
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.things.items_and_spells import Aim, Harm, Use
from tenfoot.words import match

_OUT_OF_SIGHT = {"be seen", "be hit"}


def candidates_for(world: World, aim: Aim, user: Creature) -> list[Creature]:
    """The candidate targets of a spell, item or check when the referee names none."""
    fight = world.fight if user.fighting else None
    if aim.on in ("me", "friend"):
        return [user]
    if aim.is_hostile:
        foes = (fight.party_standing if user.group else fight.monsters_standing) if fight else []
        return in_sight(foes)
    friends = (fight.monsters if user.group else fight.party) if fight else world.party
    return [each for each in friends if (each.out == DEAD if aim.on == "the dead" else not (each.out or each.hidden))]


def in_sight(foes: Sequence[Creature]) -> list[Creature]:
    return [each for each in foes if each.seen and not (each.lurking or (each.cannot and each.cannot & _OUT_OF_SIGHT))]


def friends_of(world: World, user: Creature) -> list[Creature]:
    """Those on the user's side, the user included, who are not dead and have not fled."""
    fight = world.fight if user.fighting else None
    side = (fight.monsters if user.group else fight.party) if fight else world.party
    here = (each for each in side if not (each.out in (DEAD, FLED) or (each.is_monster and each.hidden)))
    return [user if each.id == user.id else each for each in here]


def in_need(game: Game, cure: Use, among: Sequence[Creature], *, secrets: bool = False) -> list[Creature]:
    """Those whom a cure would help: first any with a condition that it ends, then the worst hurt.

    A condition that the players do not know of counts only with `secrets`.
    """
    ends = [game.condition(name).name for name in cure.ends]

    def is_afflicted(creature: Creature) -> bool:
        counted = (held.condition for held in creature.conditions if secrets or held.known)
        return any(match(name, [each.name, *each.section.counts_as]) for each in counted for name in ends)

    hurt = [each for each in among if cure.heals and each.hp < each.max_hp and not each.is_lost]
    return list(dict.fromkeys([*filter(is_afflicted, among), *sorted(hurt, key=lambda each: each.hp / each.max_hp)]))


def affectable(
    play: Play,
    aim: Aim,
    user: Creature,
    among: Sequence[Creature],
    harms: tuple[Harm, ...] = (),
    *,
    against_the_first: bool = False,
) -> list[Creature]:
    """The creatures in `among` that can be affected: only the first, unless the aim is for several.

    They are sorted with those who use least of its reach first. To the `only` formula, `foe` is the first of them or,
    with `against_the_first`, the first of `among`.
    """
    return play.select(user, among, (_affectable, play.game, aim, harms, against_the_first), (aim.only, aim.counts))


def _affectable(
    user: Creature, among: Sequence[Creature], game: Game, aim: Aim, harms: tuple[Harm, ...], against_the_first: bool
) -> list[Creature]:
    fit, only, counts = [], aim.only, aim.counts
    for each in among:
        is_proof = harms and each.warded and each.usual.memoised(_is_proof, game, harms)
        if not is_proof and (not only or only.given(me=user, it=each, foe=each)):
            fit.append(each)
            if not aim.is_for_several:
                return fit
    if counts and len(fit) > 1:
        fit.sort(key=lambda each: counts.given(me=user, it=each, foe=each))
    if fit and only and only.footprint.reads("foe"):
        foe = among[0] if against_the_first else fit[0]
        return [each for each in fit if only.given(me=user, it=each, foe=foe)]
    return fit


def within_reach(play: Play, aim: Aim, user: Creature, fit: list[Creature], name: str) -> list[Creature]:
    """Rolls the reach, and returns as many of `fit`, in order, as it covers. Any remainder is lost."""
    if not (aim.reach and fit):
        return fit
    play.rolling("the reach of {}'s {}", user, name, by=user)
    left, reached = aim.reach.run(scope_of({"me": user, "it": fit[0], "foe": fit[0]}, play.dice)), []
    for each in fit:
        if (left := left - (aim.counts.given(me=user, it=each, foe=fit[0]) if aim.counts else 1)) < 0:
            break
        reached.append(each)
    play.tell(events.Reached, user, name, reached)
    return reached


def _is_proof(target: Profile, game: Game, harms: Sequence[Harm]) -> bool:
    """Whether the target is immune to every one of these harms."""
    return all(
        game.combat.damage.is_proof(target, name)
        if is_damage
        else is_immune(target, *game.condition(name).section.counts_as)
        for name, is_damage in harms
    )
