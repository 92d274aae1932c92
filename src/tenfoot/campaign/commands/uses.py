"""Commands that use an item or cast a spell, in a fight or out of one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any, Literal

from tenfoot.campaign.commands.fight_actions import Action, Rolling
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import events, uses
from tenfoot.engine.checks_in_play import passes
from tenfoot.engine.fights import turns
from tenfoot.engine.fights.actions import using
from tenfoot.engine.names import all_called
from tenfoot.engine.targets import friends_of, in_need
from tenfoot.engine.things.handling import can_be_taken_up, take_up
from tenfoot.engine.things.picking import Picked, read_typed, refuse_a_guess, stacks_called
from tenfoot.engine.things.places import Carried, Worn, make, on
from tenfoot.engine.things.using import alight_as, readiness
from tenfoot.engine.world import DEAD, Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.things.items_and_spells import Use
from tenfoot.text.tellings import Telling
from tenfoot.things.stacks import is_a
from tenfoot.things.thing import Thing
from tenfoot.words import counted, listed, match, tidy_name, unknown


class Using(Action):
    """A command that uses an item or spell, on a `target` (a name or plural) or several `targets`.

    With neither, it goes to those whom the item or spell is meant for.
    """

    target: str | None = None
    targets: list[str] = []

    def user(self, state: CampaignState, deed: str) -> Creature:
        fight = state.world.fight
        if not (self.who or (fight and fight.round)):
            raise TenfootError("Say who does it.", Advice.NAME_CHARACTER)
        if not self.who or (fight and not match(self.who, [each.name for each in state.characters])):
            return self.actor(state, deed)
        check_alive(user := state.character(self.who))
        if not self.anyway:
            turns.check_able(user, deed)
        return user

    def named(self, state: CampaignState, used: Use | None) -> list[Creature]:
        typed = [*([self.target] if self.target else []), *self.targets]
        for_the_dead = used is not None and used.aim.on == "the dead"
        named = [each for name in typed for each in all_called(state.world, name, standing=not for_the_dead)]
        if alive := next((each for each in named if for_the_dead and each.out != DEAD), None):
            raise TenfootError(f"{alive.name} is not dead.")
        for each in () if for_the_dead else named:
            check_alive(each)
        if used and len(typed) > 1 and not used.aim.is_for_several:
            raise TenfootError(f"{used.name.capitalize()} is for one creature.")
        return list(dict.fromkeys(named))

    def aimed(self, state: CampaignState, action: using.Using) -> Sequence[Creature]:
        """Those named, or else whom the action goes to by default. Raises if it cannot be done."""
        named = self.named(state, action.used)
        if state.by_player and not named and action.used.aim.on != "me":
            named = replace(action, blind=True).default()
        elif not named:
            self.refuse_a_wasted_cure(state, action, action.default())
        action.allow(named, anyway=self.anyway)
        return action.aimed(named)

    def refuse_a_wasted_cure(self, state: CampaignState, action: using.Using, default: Sequence[Creature]) -> None:
        """A `default` target goes only by what the players know, so the referee is asked if it would miss a need."""
        cure = action.used
        if self.anyway or state.by_player or not (cure.aim.on == "friend" and cure.is_a_cure):
            return
        friends = friends_of(state.world, action.actor)
        needy = [each for each in in_need(state.game, cure, friends, secrets=True) if action.pick([each])]
        if needy and not any(each in needy for each in default):
            names = listed(each.name for each in needy)
            raise TenfootError(f"Only you know that {cure.name} would help {names}. Name whom it is for.")


@contextmanager
def on_their_turn(state: CampaignState, actor: Creature) -> Iterator[bool]:
    """Spends the actor's turn, if they are in a fight. Yields whether they are still able to act once it starts."""
    fights = actor.fighting and bool(state.play.fight.round)
    with state.fighting() if actor.is_monster or fights else nullcontext():
        # One who is out has no turn to spend, and gets here only because the referee said "anyway".
        yield not fights or bool(actor.out) or turns.take_turn(state.play, actor)


class Thwart(Action):
    """A player's try that comes to nothing, and in a fight takes their turn. Only the referee is told `why`."""

    do: Literal["thwart"] = "thwart"
    who: str
    why: str

    def apply(self, state: CampaignState) -> None:
        character = state.character(self.who)
        with on_their_turn(state, character) as able:
            if able:
                nothing = f"{character.name} does nothing."
                state.events.append(Telling(f"{nothing} {self.why}", nothing, about=(character.id,)))


def _count(things: Sequence[Thing]) -> int:
    return sum(each.count for each in things)


def _still_burning(bearer: Creature, burning: Sequence[Thing]) -> str:
    longest = max(burning, key=lambda each: each.turns_left or 0)
    left = f", with {counted(longest.turns_left, 'turn')} left" if longest.turns_left else ""
    return f"{bearer.name}'s other {longest.as_seen.name} is still burning{left}."


class UseItem(Using):
    """Uses something from a character's gear, which in a fight takes their turn. Or takes up what is worn."""

    do: Literal["use"] = "use"
    item: str
    given: dict[str, str] = {}

    def apply(self, state: CampaignState) -> None:
        user, play = self.user(state, "act"), state.play
        picked = self._picked(state, user)
        thing = picked.thing if picked else read_typed(state.world, self.item)
        item, is_worn = state.game.item(thing), bool(picked and isinstance(picked.place, Worn))
        # An unnamed thing is handled as any other that looks like it would be.
        is_put_on_first = item is None or bool(thing.looks or getattr(item.section, "worn", None))
        if is_put_on_first and can_be_taken_up(state.game, thing) and not (is_worn or user.is_monster):
            self._take_up(state, user, picked)
        elif item and not item.is_passive:
            self._use(state, using.UseItem(play, user, blind=False, used=item, given=self.given, picked=picked))
        elif picked and (item or thing.looks or thing.is_enchanted):
            with on_their_turn(state, user) as able:
                if able:
                    self._leave_to_referee(state, user, thing, (item and item.section.about) or "It is not used up.")
        elif is_worn:
            raise TenfootError(f"{user.name} has taken up {thing.words} already.")
        else:
            raise unknown("item that the rules give a use", self.item, state.rules.items)

    def _use(self, state: CampaignState, action: using.UseItem) -> None:
        user, item, picked = action.actor, action.used, action.picked
        if picked and picked.thing.looks:
            # A player would learn of it from a refusal or a choice of target. Only the referee hears why it fails.
            named, fails = self.named(state, item), None if self.anyway else action.why_barred()
            if not (named or self.anyway or state.by_player) and (too_soon := action.why_too_soon()):
                uses.refuse(f"{fails} {too_soon}" if fails else too_soon)
            if item.casts and not (named or fails):
                self.refuse_a_wasted_cure(state, action, [user])
        else:
            named, fails = list(self.aimed(state, action)), None
        with on_their_turn(state, user) as able:
            if able and picked and fails:
                self._leave_to_referee(state, user, picked.thing, fails)
            elif able:
                burning = alight_as(state.world, user, item)
                uses.use(state.play, user, item, named, self.given, picked)
                if burning and _count(alight_as(state.world, user, item)) > _count(burning):
                    state.announce(_still_burning(user, burning), user)

    def _picked(self, state: CampaignState, user: Creature) -> Picked | None:
        """The thing of theirs that is meant. An item's own name is never taken for a part of another's."""
        wanted = read_typed(state.world, self.item)
        found = stacks_called(state.world, on(user), wanted)
        if not any(is_a(each.thing, wanted) for each in found) and (item := state.game.item(wanted)):
            is_general = bool(getattr(item.section, "casts", None)) and not item.casts
            found = [each for each in found if is_general or state.game.item(each.thing) is item]
        refuse_a_guess(wanted, found)
        return min(found, key=readiness, default=None)

    def _take_up(self, state: CampaignState, user: Creature, picked: Picked | None) -> None:
        if picked is None:
            uses.refuse(None if self.anyway else f"{user.name} has no {self.item} in their gear.")
            picked = Picked(Carried(user), read_typed(state.world, self.item).changed(count=1))
            make(state.play, [picked.thing], picked.place, quietly=True)
        take_up(state.play, user, picked)

    def _leave_to_referee(self, state: CampaignState, user: Creature, thing: Thing, note: str) -> None:
        one = thing.changed(count=1)
        state.play.tell(events.Used, user, one.label, None, one.seen_phrase if one.looks else "")
        state.play.tell(events.LeftToReferee, user, note)


class Cast(Using, Rolling):
    """Casts a spell. With `anyway`, they need not hold it, and the rules need not know it."""

    do: Literal["cast"] = "cast"
    spell: str | None = None

    def apply(self, state: CampaignState) -> dict[str, Any]:
        play, caster, spell, works = state.play, self.user(state, "cast"), self._known(state), None
        # Any other input is for the roll that some rules make for a spell.
        given = {n: each for n, each in self.given.items() if spell and match(n, uses.inputs_of(state.game, spell))}
        if spell:
            named = self.aimed(state, using.Cast(play, caster, blind=False, used=spell, given=given))
        else:
            named = self.named(state, None)
        with on_their_turn(state, caster) as able:
            if able and spell:
                works = uses.cast(play, caster, spell, named, self.tweaks(besides=given), given)
            elif able:
                works = self._as_the_referee_says(state, caster, next(iter(named), None))
        if able and caster.fighting:
            with state.fighting():
                turns.cue_spell(play)
        return {"works": works}

    def _known(self, state: CampaignState) -> Use | None:
        try:
            return state.game.spell(self.spell) if self.spell and state.rules.spells else None
        except TenfootError:
            if self.anyway:
                return None
            raise

    def _as_the_referee_says(self, state: CampaignState, caster: Creature, target: Creature | None) -> bool | None:
        """Casts a spell that no rulebook defines.

        Given a target or inputs, it makes the rules' general spell roll and returns whether that succeeded.
        """
        state.play.tell(events.CastSpell, caster, self.spell and tidy_name(self.spell), target)
        if (target or self.given) and not caster.group and state.game.combat.has_step("spell"):
            return passes(state.play, state.game.combat.step("spell"), caster, target, tweaks=self.tweaks())
        return None
