"""Casting a spell, and using an item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tenfoot.engine import uses
from tenfoot.engine.fights.actions.action import Action, Refusal
from tenfoot.engine.inability import why_unable
from tenfoot.engine.play import Play
from tenfoot.engine.targets import affectable, candidates_for, friends_of, in_need
from tenfoot.engine.things.picking import Picked
from tenfoot.engine.use_odds import chance_of_full_effect
from tenfoot.engine.world import Creature
from tenfoot.rulebook.effects.effects import MakeCheck, Save
from tenfoot.rulebook.things.items_and_spells import Use
from tenfoot.words import capital


@dataclass(slots=True)
class Using(Action):
    """Casting a spell, or using an item, with the inputs that are `given`."""

    used: Use
    given: Mapping[str, object] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.used.name

    @property
    def about(self) -> str:
        return self.used.section.about

    @property
    def is_for_several(self) -> bool:
        return self.used.aim.is_for_several

    def targets(self) -> list[Creature]:
        aim = self.used.aim
        if aim.on == "me":
            return []
        among = self._friends() if aim.on == "friend" else self.candidates()
        return [each for each in among if self.pick([each])]

    def default(self) -> list[Creature]:
        is_a_cure = self.used.aim.on == "friend" and self.used.is_a_cure
        return self.pick(self._in_need() if is_a_cure else self.candidates())

    def odds(self, target: Creature) -> Fraction | None:
        if self.blind or not self.used.aim.is_hostile:
            return None
        return chance_of_full_effect(self.play, self.actor, self.used, target, self.given)

    @property
    def odds_are(self) -> str:
        asks = (self.used.casts or self.used).footprint.asks
        return "" if Save not in asks else "to work" if MakeCheck in asks else "to fail the save"

    def candidates(self) -> list[Creature]:
        return candidates_for(self.play.world, self.used.aim, self.actor)

    def pick(self, among: Sequence[Creature]) -> list[Creature]:
        """Those of `among` whom it would affect: only the first, unless it is for several."""
        aim = self.used.aim
        if self.blind:
            return list(among if aim.is_for_several else among[:1])
        return affectable(self.play, aim, self.actor, among, self.used.harms)

    def aimed(self, named: Sequence[Creature]) -> Sequence[Creature]:
        """Whom to name as it is used. What is for several needs no names, and so can say whom it spares."""
        return named or ([] if self.is_for_several else self.default())

    def why_too_soon(self) -> str | None:
        """Why it would be wasted on monsters that are met and not yet fought. Only the referee knows of those."""
        world = self.play.world
        if self.used.aim.is_hostile and world.at_hand and not (world.fight or self.blind):
            return f"The monsters at hand are in no fight yet. Start one, for {self.name} to act on them."
        return None

    def why_not(self, named: Sequence[Creature] = (), *, anyway: bool = False) -> Refusal | None:
        """Overruling a bar also overrules `why_too_soon`, so the referee hears of both at once."""
        refusal = Action.why_not(self, named, anyway=anyway)
        if refusal and not named and (too_soon := self.why_too_soon()) and too_soon != refusal.why:
            return refusal._replace(why=f"{refusal.why} {too_soon}")
        return refusal

    def _friends(self) -> list[Creature]:
        """Those who need it most, then the actor, then the rest who are not past help."""
        others = (each for each in friends_of(self.play.world, self.actor) if not each.is_lost)
        return list(dict.fromkeys([*self._in_need(), self.actor, *others]))

    def _in_need(self) -> list[Creature]:
        return in_need(self.play.game, self.used, friends_of(self.play.world, self.actor))

    def _why_not_to(self, named: Sequence[Creature]) -> Refusal | None:
        """Nothing is spent on nobody. Whoever is named is taken to be meant, even if it will do them no good."""
        if named or self.default():
            return None
        aim, name = self.used.aim, self.name
        if aim.on == "friend" and self.used.is_a_cure and not self._in_need():
            return Refusal(f"Nobody needs {name}.")
        if self.candidates():
            return Refusal(f"{capital(name)} would have no effect on anyone in sight.")
        if too_soon := self.why_too_soon():
            return Refusal(too_soon)
        nobody = "Nobody is dead," if aim.on == "the dead" else "There is no foe in sight,"
        return Refusal(f"{nobody} so {name} has nobody to act on.")


@dataclass(slots=True)
class Cast(Using):
    verb = deed = "cast"

    @property
    def left(self) -> int:
        return max(0, int(self.actor.usual.memoised(self.play.game.casting.facts, self.name)["left"]))

    def why_barred(self) -> str | None:
        unable = why_unable(self.actor, self.deed)
        return unable or uses.why_not_cast(self.play, self.actor, self.used, self.given, blind=self.blind)


@dataclass(slots=True)
class UseItem(Using):
    """Using the thing that is `picked`, or else any of theirs that is this item."""

    verb = "use"

    picked: Picked | None = None

    @property
    def left(self) -> int:
        return items_of(self.play, self.actor).get(self.used, 0)

    def why_barred(self) -> str | None:
        unable = why_unable(self.actor, self.deed)
        return unable or uses.why_not_use(self.play, self.actor, self.used, self.given, self.picked, blind=self.blind)

    def _in_need(self) -> list[Creature]:
        """One who needs their own potion drinks it."""
        return sorted(Using._in_need(self), key=lambda each: each is not self.actor)


def items_of(play: Play, character: Creature) -> dict[Use, int]:
    """How many uses they have of each item. What is lit is in use already."""
    game, found = play.game, dict[Use, int]()
    for thing in game.rules.sheets.wardrobe.everything(character.sheet) if game.rules.items else ():
        if not thing.lit and (item := game.item(thing)) and not item.is_passive:
            found[item] = found.get(item, 0) + thing.count * (1 if thing.charges is None else thing.charges)
    return found


@dataclass(slots=True)
class TryUnnamed(Action):
    """Using one of `count` things that the players know only by their `looks`."""

    verb = "use"

    looks: str
    count: int

    @property
    def name(self) -> str:
        return f"unnamed {self.looks}"

    @property
    def left(self) -> int:
        return self.count
