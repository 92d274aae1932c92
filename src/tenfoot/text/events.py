"""The words for each event. Players hear nothing of a hidden monster, and none of any monster's numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tenfoot.dice.sources import Throw
from tenfoot.engine import events as e
from tenfoot.engine.rolling_checks import MadeCheck
from tenfoot.engine.world import Creature
from tenfoot.formula.values import YES_NO_WORDS, Value, shown
from tenfoot.rulebook.effects.durations import Calendar
from tenfoot.rulebook.monsters.room_ties import as_met, without_home
from tenfoot.rulebook.profiles import HAS_UNNAMED
from tenfoot.rulebook.things.wardrobe import Wardrobe
from tenfoot.text.check_results import explain
from tenfoot.text.tellings import ANOTHER, Telling, check_telling
from tenfoot.text.things import gear_changes, thing_words
from tenfoot.words import briefly, capital, counted, key, listed, one_or_more, plural, spoken

UNSEEN = "Something unseen"
_HAS_BEEN = {"is": "was", "has": "had", "is under": "was under"}
_NO_LONGER = {"is": "is no longer", "has": "no longer has", "is under": "is no longer under"}


def told(event: e.Event, calendar: Calendar) -> Telling | None:
    """The event in words for the referee and the players, ignoring whether it is secret. None if it has no words."""
    about = tuple(each.id for each in event.cast if not each.is_monster)
    if isinstance(event, e.Checked):
        return replace(_check(event), about=about)
    text, public = _words(event, calendar)
    if event.logged_as and (dice := dice_in_brackets(event.throws)) not in text:
        text = f"{_rolled_for(event.logged_as, dice)} {text}".rstrip()
    return Telling(text, "" if event.unseen else public, about=about, roller=_doer(event)) if text else None


def _doer(event: e.Event) -> str | None:
    """Whose deed begins with this event, if one does."""
    match event:
        case e.Attacked(who) | e.CastSpell(who) | e.Used(who) | e.DidInstead(who):
            return ANOTHER if who.is_monster else who.id
        case e.RoundBegan():
            return ANOTHER
    return None


def _check(event: e.Checked) -> Telling:
    """A check in words. The players' version, kept in case a secret roll is revealed, names no hidden creature."""
    who, check = event.who, event.made.check
    what = check.title.lower() + (f" ({', '.join(event.reasons)})" if event.reasons else "")
    heading = f"{who.name}, {what}" if who else check.title
    result = explain(event.made, in_fight=event.in_fight, followed_up=True)
    veiled = event.in_fight or any(each.is_monster for each in event.cast) or shows_a_secret(event.made)
    veiled_as = f"{UNSEEN}, {what}" if who and who.hidden else heading
    telling = check_telling(
        heading, result, veiled_as=veiled_as if veiled else None, by_monster=bool(who and who.is_monster)
    )
    telling = replace(telling, roller=who.id if who and not who.is_monster else None)
    return telling.unheard() if event.unseen and not event.secret else telling


def shows_a_secret(made: MadeCheck) -> bool:
    """Whether the working of a check could show a thing, condition, count or setting that players do not know of."""
    check, situation = made.check, made.situation
    present = [each for each in (situation.me, situation.foe) if isinstance(each, Creature)]
    influences = {modifier.condition for modifier in check.modifiers(situation)}
    if any(each.usual[HAS_UNNAMED] for each in present):
        return True
    return check.reads_secrets or any(
        held.condition.numbers or held.condition.name in influences or "conditions" in check.footprint.members
        for each in present
        for held in each.conditions
        if not held.known
    )


def dice_in_brackets(throws: Iterable[Throw]) -> str:
    return f" ({faces})" if (faces := ", ".join(f"{each.notation}: {each}" for each in throws)) else ""


def _rolled_for(purpose: str, dice: str) -> str:
    return f"Rolled for {purpose}{dice}."


def _openly(text: str, heard: bool = True) -> tuple[str, str]:
    return text, text if heard else ""


def _privately(text: str) -> tuple[str, str]:
    return text, ""


def _words(event: e.Event, calendar: Calendar) -> tuple[str, str]:
    """The event as (the referee's text, the players' text). Empty text means that they are told nothing."""
    dice = dice_in_brackets(event.throws)
    match event:
        case e.Said(text, _, times):
            return _openly(capital(text) + (f" ({times:,} times)" if times > 1 else ""))
        case e.TableRolled(table, text, working, who):
            result = f"{table}{f', for {who.name}' if who else ''}: {text}"
            return f"{result} [{'; '.join(working)}]", result
        case e.TablesMissing(names):
            return _privately(f"There is no table called {listed(names, 'or')}, so that was not rolled.")
        case e.MonstersUnknown(names):
            return _privately(f"There is no monster called {listed(names, 'or')}. To fight one, paste its stat block.")
        case e.FiguresUnused(monster, figures):
            how = "To change one of its numbers, write it after the name, as in hp=9."
            return _privately(f"{monster} is met without the row's {listed(figures)}. {how}")
        case e.LeftUndone(table, do):
            return _privately(f"{table} was rolled for nobody, so this is not done: {do}")
        case e.ActedOnNobody(check):
            return _privately(f"{check} has nobody to act on, so any harm or help that it brings is not applied.")
        case e.NotInPlay(monster):
            return _privately(f"{monster} is not in a fight, so what this does to it is for you to keep track of.")
        case e.Met(groups, facts, replaced):
            gone = f" This takes the place of {how_many_of(replaced)}, unfought." if replaced else ""
            return _privately(f"The encounter at hand: {encounter_in_words(groups, facts)}{gone}")
        case e.EncounterChanged(fact, was, now):
            return _privately(f"The encounter's {spoken(fact)} is now {now} (it was {was}).")
        case e.Spared(by, who):
            return _openly(f"{capital(by)} has no effect on {briefly([each.name for each in who], 'creature')}.")
        case e.RolledFor(purpose):
            return _privately(_rolled_for(purpose, dice) if dice else "")
        case e.Reached(who, by, targets):
            whom = briefly([each.name for each in targets], "creature") if targets else "nobody"
            return f"{capital(by)} reaches {whom}{dice}.", ""
        case e.Wounded():
            return _wound(event)
        case e.Healed(who, gained):
            return _openly(f"{who.name} regains {gained} hp{dice}: {who.hp} of {who.max_hp}.", not who.is_monster)
        case e.WentOut(who, how):
            return _openly(f"{who.name} {'has' if how in ('fled', 'retreated', 'surrendered') else 'is'} {how}.")
        case e.CameBack(who):
            return f"{who.name} is back, with {who.hp} hp.", f"{who.name} is back."
        case e.Gained(who, condition, about, source, rounds, known, worded):
            by = f" by {source.name}" if source and source.id != who.id else ""
            lasting = "" if rounds is None else f" for {calendar.in_words(rounds)}{dice}"
            plain = f"{who.name} {worded} {condition}"
            return f"{plain}{by}{lasting}. {about}".strip(), f"{plain}." if known else ""
        case e.Stacked(who, condition, levels, known):
            plain = f"{capital(condition)}: {who.name} is at level {levels}"
            return f"{plain}{dice}.", f"{plain}." if known and not who.is_monster else ""
        case e.StayedStanding(who):
            return f"{who.name} stays standing, with 0 hp.", f"{who.name} stays standing."
        case e.GaveInputs(who, inputs):
            given = listed(f"{spoken(name)} {shown(value)}" for name, value in inputs.items())
            return _openly(f"That is with {given}.", not who.is_monster)
        case e.Lost(who, condition, known, worded):
            return _openly(f"{who.name} {_NO_LONGER[worded]} {condition}.", known)
        case e.RoundsNotPlayed(who, condition, worded, rounds):
            left = "" if rounds is None else f", with {calendar.in_words(rounds)} left"
            yours = "Rounds pass only in a fight, so what that does each round is for you to play."
            return _privately(f"{who.name} {worded} {condition}{left}. {yours}")
        case e.RanItsCourse(who, condition, known, worded):
            return _openly(f"{who.name} {_HAS_BEEN[worded]} {condition}, and it has run its course.", known)
        case e.Unaffected(who, by):
            return f"{who.name} is immune to {by}.", f"{who.name} is unaffected."
        case e.Changed(who, fields):
            changes = [
                _change(name, was, now, event.wardrobe) for name, (was, now) in fields.items() if _differ(was, now)
            ]
            # One's sheet is not another player's business.
            return _privately(f"{who.name}: {'; '.join(changes)}{dice}." if changes else "")
        case e.PartyChanged(count, was, now, known):
            return _openly(f"The party: {_change(count, was, now, event.wardrobe)}{dice}.", known)
        case e.Chose(who, choice):
            return _openly(f"{who.name} chooses to {choice}.", not who.is_monster)
        case e.GainedLevel(who, level):
            return _openly(f"{who.name} reaches level {level}.")
        case e.Used(who, item, on, unnamed):
            whom = f" on {on.name}" if on else ""
            return f"{who.name} uses {item}{whom}.", f"{who.name} uses {unnamed or item}{whom}."
        case e.OfThings():
            return thing_words(event, dice)
        case e.TimePassed(unit, count, resting, turn, day):
            begins = f"Dungeon turn {turn} begins." if unit == "turn" else f"Day {day} begins."
            if not resting:
                return _openly(begins)
            # A rest that came out short would tell the players that monsters have come.
            return f"The party rests for {counted(count, unit)}. {begins}", f"The party rests. {begins}"
    return _fight_words(event, dice)


def how_many_of(groups: Iterable[str]) -> str:
    return listed(map(_group_in_words, groups))


def _group_in_words(group: str) -> str:
    """Such as "2 Orcs (hit points 8 and 2 of 8)", for "2 Orc hp=8/8,2/8"."""
    count, *words = without_home(group).split()
    name = " ".join(word for word in words if "=" not in word)
    notes = "; ".join(_particular(*word.split("=", 1)) for word in words if "=" in word)
    return one_or_more(count, name) + (f" ({notes})" if notes else "")


def _particular(name: str, value: str) -> str:
    if key(name) == "hp":
        each_one = (each.partition("/") for each in re.split(r",(?!0)", value))
        return f"hit points {listed(left if most in ('', left) else f'{left} of {most}' for left, _, most in each_one)}"
    if key(value) in YES_NO_WORDS:
        return f"{'' if YES_NO_WORDS[key(value)] else 'not '}{'met again' if key(name) == 'again' else spoken(name)}"
    return f"{spoken(name)} {value}"


def so_many_more(count: int, monster: str) -> str:
    return f"{count} more {as_met(monster) if count == 1 else plural(as_met(monster))}"


def encounter_in_words(groups: Iterable[str], facts: Mapping[str, Value]) -> str:
    return f"{how_many_of(groups)}. {facts_in_words(facts)}".rstrip()


def facts_in_words(facts: Mapping[str, Value]) -> str:
    return " ".join(f"{capital(_fact(*each))}." for each in facts.items())


def _fact(name: str, value: Value) -> str:
    """Such as "40 feet away", "party not surprised" or "reaction: hostile"."""
    words = spoken(name).split()
    if isinstance(value, bool):
        return " ".join(words if value else [*words[:-1], "not", words[-1]])
    is_a_measure = isinstance(value, int) and words[0] in ("feet", "yards", "metres", "meters", "paces", "miles")
    return f"{value} {spoken(name)}" if is_a_measure else f"{spoken(name)}: {shown(value)}"


def _differ(was: object, now: object) -> bool:
    """Whether a value really changed, since changes that were added together can cancel out."""
    return was is None or shown(was) != shown(now)


def _change(name: str, was: object, now: object, wardrobe: Wardrobe) -> str:
    if isinstance(was, tuple | list) and isinstance(now, tuple | list) and name == wardrobe.gear:
        return ", ".join(gear_changes(was, now, wardrobe.lexicon)) or f"{name} {shown(now)}"
    return f"{spoken(name)} {'' if was in (None, '') else f'{shown(was)} → '}{shown(now)}"


def _wound(wound: e.Wounded) -> tuple[str, str]:
    who, taken, dealt = wound.who, wound.taken, f"{wound.dealt} {wound.kind}".strip()
    change = f", {'cut' if taken < wound.dealt else 'raised'} to {taken}" if taken != wound.dealt else ""
    left = f"{who.hp} of {who.max_hp} hp left"
    public = f"{who.name} is hit for {dealt} damage." if who.is_monster else f"{who.name} takes {taken} damage: {left}."
    public = f"{who.name} is hit." if who.is_monster and wound.veiled else public
    return f"{who.name} takes {dealt} damage{dice_in_brackets(wound.rolled)}{change}: {left}.", public


def _fight_words(event: e.Event, dice: str) -> tuple[str, str]:
    match event:
        case e.Arrived(monsters, rolled, lurking):
            notes = ["".join(f", {name}={shown(value)}" for name, value in each.items()) for each in rolled]
            hidden = ", hidden" if lurking else ""
            described = (
                f"{each.name} ({each.hp} hp{note}{hidden})" for each, note in zip(monsters, notes, strict=True)
            )
            return _privately(f"{listed(described)}.")
        case e.Summoned(caller, monster, count, in_fight):
            call = f"{caller.name} calls for {so_many_more(count, monster)}" if caller else ""
            call = call or f"Here {'comes' if count == 1 else 'come'} {one_or_more(count, monster)}"
            return _privately(call + dice + (", to arrive at the end of the round." if in_fight else "."))
        case e.Sighted(monsters, opens):
            kinds = Counter(as_met(each.kind) for each in monsters)
            seen = listed(one_or_more(count, name) for name, count in kinds.items())
            return _openly(f"A fight begins, against {seen}." if opens else f"Joining the fight: {seen}.")
        case e.SeenAgain(who):
            return _openly(f"{who.name} is seen again.")
        case e.Renumbered(names):
            changes = listed(f"{old} is now {new}" for old, new in names.items())
            return _privately(f"So that no gap in the numbers gives away one still hidden, {changes}.")
        case e.RoundBegan(number):
            return _openly(f"Round {number}.")
        case e.InitiativeRolled(who, side, score):
            text = f"Initiative for {who.name if who else f'the {side}'}: {score}{dice}." if dice else ""
            return _openly(text, not who.is_monster if who else side == "party")
        case e.TurnLost(who, because, known):
            text = "" if who.hidden else f"{who.name} is {listed(because)}, and loses the turn."
            return text, text if known else f"{who.name} does nothing."
        case e.StoodBy(who, in_reach):
            why = "has nothing that they can harm" if in_reach else "marches behind the others, and cannot reach"
            return f"{who.name} {why}.", f"{who.name}'s turn ends."
        case e.TurnEnded(who):
            return _openly(f"{who.name}'s turn ends.")
        case e.ActedAgain(who):
            return _privately(f"{who.name} has had their turn this round, so this is an extra action.")
        case e.HeldBack(who):
            return _openly(f"{who.name} does not attack.")
        case e.LeftToReferee(who, special, on):
            return _privately(f"For you to play, for {who.name}{f', on {on.name}' if on else ''}: {special}")
        case e.DidInstead(who, does):
            return _openly(f"{who.name} {does}.")
        case e.HitHelpless(who):
            return _openly(f"{who.name} is helpless, so that needs no roll.")
        case e.Attacked(attacker, target, weapon):
            return _openly(f"{attacker.name} attacks {target.name}{f' with its {weapon}' if weapon else ''}.")
        case e.HitCritically():
            return _openly("A critical hit.")
        case e.BlowChanged(_, _, was, now, rolled):
            return _privately(f"The damage of {was}{dice_in_brackets(rolled)} becomes {now}{dice}.")
        case e.HitHarmlessly(attacker, target):
            return _openly(f"{attacker.name} cannot damage {target.name}.")
        case e.CastSpell(who, spell, target):
            text = f"{who.name} casts {spell or 'a spell'}"
            whom = f" {'on' if target.is_monster == who.is_monster else 'at'} {target.name}" if target else ""
            return f"{text}{whom}.", f"{text}."
    raise NotImplementedError(f"{type(event).__name__} has no words.")
