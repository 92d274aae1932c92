"""What happens in a rehearsal. Each scene begins with a fresh party, so that one which halts spoils no other."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple

from tenfoot.authoring.rehearsal.cast import middling
from tenfoot.dice import tree
from tenfoot.engine import changes, checks_in_play, conditions, uses, wounds
from tenfoot.engine.clock import pass_days, pass_turns
from tenfoot.engine.encounters import dismiss, fight_as_met, meet
from tenfoot.engine.fights.arrivals import enlist, muster
from tenfoot.engine.fights.attacks import TARGETING
from tenfoot.engine.fights.rounds import advance, finish
from tenfoot.engine.fights.turns import cue_spell, flee
from tenfoot.engine.play import Play
from tenfoot.engine.table_rolls.links import TableCall
from tenfoot.engine.table_rolls.rolling import roll_table
from tenfoot.engine.world import DEAD, Creature
from tenfoot.errors import TenfootError
from tenfoot.forecast.expeditions import Battle
from tenfoot.forecast.shortcuts import Shortcuts
from tenfoot.forecast.simulation import fight_it_out
from tenfoot.forecast.tactics import Tactician
from tenfoot.formula.values import Absent, Value
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.effects.trigger_names import AWARD
from tenfoot.rulebook.fights.steps import Step, Tweaks
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.things.items_and_spells import Use
from tenfoot.words import match

TURNS, DAYS = 12, 7
_MOST_ROUNDS = 12
_TRIES = 6
_MOST_LEVELS = 10
# Of a book's items, spells, checks or tables.
_MOST_OF_A_KIND = 200
_HARDY_HP = 1000
_KIND_DEALT = re.compile(r'\bhurt\([^|"\n]*, *\\?"([^"\\]+)')
_USED = re.compile(r'\bused *= *"([^"]+)"')


class Scene(NamedTuple):
    """`during` says when, as in "in a fight with 5 × Orc".

    The referee sets off one that is `commanded`. One that is `staged` is such as real play may never come to.
    """

    during: str
    play: Callable[[Play], None]
    staged: bool = False
    commanded: bool = False


class Scenes:
    """The scenes for the `books` that are being checked, in a game that has them."""

    def __init__(self, game: Game, books: Sequence[Book], foes: Sequence[str]) -> None:
        self._game, self._books = game, books
        self._battles = list(self._readable(foes)) if game.has_fights else []

    def _readable(self, foes: Sequence[str]) -> Iterator[Battle]:
        """The battles with these foes, leaving out any monster that lacks a number which a fight needs."""
        for typed in foes:
            with suppress(TenfootError):
                battle = Battle.read([typed], self._game.bestiary)
                if all(group.monster.can_hurt and group.profile() for group in battle.groups):
                    yield battle

    @cached_property
    def _tactician(self) -> Tactician:
        return Tactician(self._game, self._game.tactics(), Shortcuts())

    def fights(self) -> list[Scene]:
        return [Scene(f"in a fight with {battle}", partial(self._fight, battle)) for battle in self._battles]

    def time(self) -> list[Scene]:
        return [Scene("as turns pass", _turns), Scene("as days pass", _days)]

    def commands(self, *, in_fights: bool) -> list[Scene]:
        """The scenes of what only the referee sets off. Those of the usual spells and of flight are `in_fights`."""
        scenes = [Scene("as an award is made", _award), Scene("as levels are gained and lost", _levels, staged=True)]
        scenes.append(Scene("as a character is rolled up", _roll_up))
        if in_fights:
            scenes.append(Scene("as the referee says that a spell is cast", self._cue))
            scenes.append(Scene("as a character flees", self._flee))
        scenes.append(Scene("when damage or death comes from no attack", _mishaps, staged=True))
        spells = self._own("spell") or (self._usual_spells() if in_fights else [])
        scenes += [Scene(f"as {name} is cast", partial(self._cast, name)) for name in spells]
        items = dict.fromkeys([*self._own("item"), *self._awaited_items()])
        scenes += [Scene(f"as {name} is used", partial(self._use, name)) for name in items]
        for name in (each for each in self._own("condition") if not self._game.condition(each).holds_while):
            scenes.append(Scene(f"when a character is given {name}", partial(self._bear, name), staged=True))
            if "fight ends" in self._game.condition(name).triggers:
                scenes.append(Scene(f"as a fight ends for one with {name}", partial(self._outlast, name), staged=True))
        for name in filter(self._game.random_table, self._own("table")):
            scenes.append(Scene(f"as {name} is rolled", partial(self._roll, name), staged=True))
        for check in [check for book in self._books for check in self._game.rules.checks_of(book)][:_MOST_OF_A_KIND]:
            if check.acts or check.footprint.reads("me"):
                scenes.append(Scene(f"as a character tries {check.name}", partial(self._try, check), staged=True))
        return [scene._replace(commanded=True) for scene in scenes]

    def hardy_creatures(self) -> list[Scene]:
        """Wounds to creatures that can take very many, as a death can cut short a chain of rules that has no end."""
        scenes = [partial(self._fight_hardily, battle) for battle in self._battles]
        with_rules = (name for name in self._own("condition") if self._game.condition(name).triggers)
        scenes += [partial(self._bear_hardily, name) for name in with_rules]
        return [Scene("when a creature with many hit points is hurt", play) for play in scenes]

    def _fight_hardily(self, battle: Battle, play: Play) -> None:
        self._begin_fight(play, battle)
        fight = play.fight
        everyone = [*fight.party_standing, *fight.monsters_standing]
        _make_hardy(everyone)
        play.choosing = self._game.tactics().choices
        fight_it_out(play, fight, self._tactician, TARGETING["random"], 2)
        self._hurt_in_every_way(play, everyone)

    def _bear_hardily(self, name: str, play: Play) -> None:
        party = _standing(play)
        _make_hardy(party)
        conditions.gain(play, party[0], self._game.condition(name))
        self._hurt_in_every_way(play, party[:1])

    def _hurt_in_every_way(self, play: Play, creatures: Sequence[Creature]) -> None:
        for creature, kind in product(creatures, self._kinds_dealt):
            wounds.hurt(play, creature, 2, kind)

    @cached_property
    def _kinds_dealt(self) -> list[str]:
        """The kinds of damage that the books' own rules deal, and damage of no kind."""
        return ["", *dict.fromkeys(kind for book in self._books for kind in _KIND_DEALT.findall(book.text))]

    def _own(self, heading: str) -> list[str]:
        return [name for book in self._books for name in getattr(book.contents, heading)][:_MOST_OF_A_KIND]

    def _awaited_items(self) -> list[str]:
        """The items of any book that a rule under "I use" names, and one for a rule that names none."""
        named = [word for book in self._books for word in _USED.findall(book.text)]
        if any("I use" in book.text for book in self._books):
            named += list(self._game.rules.items)[:1]
        return [name for name in named if self._game.item(name)][:_MOST_OF_A_KIND]

    def _usual_spells(self) -> list[str]:
        """The first spell of each of the lowest levels, for rules that wait for any spell."""
        by_level: dict[int, str] = {}
        for name, (section, _) in self._game.rules.spells.items():
            by_level.setdefault(min(section.level.values(), default=1), name)
        return [by_level[level] for level in sorted(by_level)[:3]]

    def _begin_fight(self, play: Play, battle: Battle) -> None:
        meet(play, [str(group.monster.name) for group in battle.groups])
        fight = play.world.fight = fight_as_met(play.world)
        dismiss(play.world)
        for character in _standing(play):
            enlist(fight, character)
        muster(play, battle.groups, opening=True)
        advance(play, fight)

    def _begin_any_fight(self, play: Play) -> None:
        if self._battles:
            self._begin_fight(play, play.dice.one_of(self._battles))

    def _fight(self, battle: Battle, play: Play) -> None:
        self._begin_fight(play, battle)
        self._fight_on(play)

    def _fight_on(self, play: Play) -> None:
        if fight := play.world.fight:
            play.choosing = self._game.tactics().choices
            fight_it_out(play, fight, self._tactician, TARGETING["random"], _MOST_ROUNDS)
            finish(play)
            _pass(play, pass_turns, 1)

    def _cue(self, play: Play) -> None:
        self._begin_any_fight(play)
        if fight := play.world.fight:
            _wound(play, fight.monsters)
            cue_spell(play)

    def _flee(self, play: Play) -> None:
        self._begin_any_fight(play)
        if (fight := play.world.fight) and fight.party_standing:
            flee(play, fight.party_standing[0])
            self._fight_on(play)

    def _cast(self, name: str, play: Play) -> None:
        spell, casting = self._game.spell(name), self._game.casting
        party = _standing(play)
        caster = next((each for each in party if casting.level(each.usual, spell.name) is not None), party[0])
        self._make_needed(play, spell)
        uses.why_not_cast(play, caster, spell)
        uses.cast(play, caster, spell)
        if play.world.fight:
            cue_spell(play)
        self._fight_on(play)

    def _use(self, name: str, play: Play) -> None:
        item, user = self._game.item(name), _standing(play)[0]
        assert item
        self._make_needed(play, item)
        item.barred.first(play.scope(item.name, user))
        uses.use(play, user, item)
        self._fight_on(play)
        _pass(play, pass_turns, TURNS)

    def _make_needed(self, play: Play, used: Use) -> None:
        """Gives an item or a spell something to do: foes, wounds to heal, or the conditions that it ends."""
        _wound(play)
        if used.aim.is_hostile or play.dice.face(2) == 1:
            self._begin_any_fight(play)
        if used.aim.on == "the dead":
            conditions.put_out(play, _standing(play)[-1], DEAD)
        for node in (node for deed in used.rule.deeds for node in deed.tree.walk()):
            match node:
                case tree.Call("lose", (tree.Text(word),)):
                    for character in _standing(play):
                        conditions.gain(play, character, self._game.condition(self._counting_as(word)))

    def _counting_as(self, word: str) -> str:
        written = self._game.rules.conditions
        return next((name for name, (each, _) in written.items() if match(word, [name, *each.counts_as])), word)

    def _bear(self, name: str, play: Play) -> None:
        _wound(play)
        party, condition = _standing(play), self._game.condition(name)
        conditions.gain(play, party[0], condition)
        # So many levels may kill, so they go to someone else.
        for _ in range(_MOST_LEVELS if condition.section.stacks else 0):
            conditions.gain(play, party[-1], condition)
        if play.dice.face(2) == 1:
            self._begin_any_fight(play)
            self._fight_on(play)
        if condition.triggers:
            _turns(play)
            _days(play)

    def _outlast(self, name: str, play: Play) -> None:
        """A brief condition seldom lasts to the end of a sample fight, so this fight ends as soon as it is given."""
        self._begin_any_fight(play)
        if (fight := play.world.fight) and fight.party_standing:
            conditions.gain(play, fight.party_standing[0], self._game.condition(name))
            finish(play)

    def _roll(self, name: str, play: Play) -> None:
        table = self._game.random_table(name)
        assert table
        _wound(play)
        for character in _standing(play) * (_TRIES if table.acts else 1):
            roll_table(play, TableCall(table), who=character)
            dismiss(play.world)

    def _try(self, check: Check, play: Play) -> None:
        _wound(play)
        if check.aimed or check.footprint.reads("foe"):
            self._begin_any_fight(play)
        needed = (each for name, each in check.inputs.items() if each.required and name not in check.froms)
        picks = (each for each in check.inputs.values() if each.ask.optional and each.choices)
        given = tuple((each.name, middling(each)) for each in (*needed, *picks))
        for character in _standing(play) * (_TRIES if check.acts else 1):
            foe = next(iter(play.world.fight.monsters_standing), None) if play.world.fight else None
            if not character.out and (foe or not play.world.fight):
                _make(play, check, character, foe, Tweaks(given + _any_numbers(play, check)))
            dismiss(play.world)


def _any_numbers(play: Play, check: Check) -> tuple[tuple[str, Value], ...]:
    """Half the time, other values for the inputs that are typed in, so that every row of the check can come up."""
    if not check.acts or play.dice.face(2) == 1:
        return ()
    typed = (each for name, each in check.inputs.items() if not (each.required or each.choices or name in check.froms))
    return tuple((each.name, play.dice.one_of(values)) for each in typed if (values := each.every_value))


def _make(play: Play, check: Check, character: Creature, foe: Creature | None, given: Tweaks) -> None:
    """Makes a check. If the foe lacks a number for one that has no effects, another character opposes it."""
    try:
        checks_in_play.passes(play, Step(check), character, foe, tweaks=given)
    except Absent:
        if foe is None or check.acts or check.aimed:
            raise
        checks_in_play.passes(play, Step(check), character, _standing(play)[-1], tweaks=given)


def _standing(play: Play) -> list[Creature]:
    return [each for each in play.world.party if not each.out]


def _wound(play: Play, others: Sequence[Creature] = ()) -> None:
    """Leaves room for healing, and sets off no rule."""
    for creature in (*_standing(play), *others):
        creature.hp = (creature.hp + 1) // 2


def _make_hardy(creatures: Sequence[Creature]) -> None:
    for creature in creatures:
        creature.hp = creature.hp_at_start = _HARDY_HP
        creature.max_hp = 2 * _HARDY_HP


def _pass(play: Play, passing: Callable[..., None], count: int, *, resting: bool = False) -> None:
    for _ in range(count):
        play.has_met, play.dice.thrown = False, 0
        passing(play, 1, resting=resting)
        dismiss(play.world)
    play.has_met = False


def _turns(play: Play) -> None:
    _wound(play)
    _pass(play, pass_turns, 1, resting=True)
    _pass(play, pass_turns, TURNS - 2)
    _pass(play, pass_turns, 1, resting=True)


def _days(play: Play) -> None:
    _wound(play)
    _pass(play, pass_days, 1, resting=True)
    _pass(play, pass_days, DAYS - 2)
    _pass(play, pass_days, 1, resting=True)


def _award(play: Play) -> None:
    _wound(play)
    play.fire(AWARD, None, {"award": {"xp": 500, "gold": 1000}})


def _roll_up(play: Play) -> None:
    _wound(play)
    for character in _standing(play):
        play.fire("I am rolled up", character)


def _levels(play: Play) -> None:
    sheets = play.game.rules.sheets
    for character in _standing(play) if sheets.roles.level in sheets.fields else ():
        changes.level_up(play, character, None)
        changes.change_field(play, character, sheets.roles.level, -1, adds=True)


def _mishaps(play: Play) -> None:
    first, *_, last = _standing(play)
    if first.max_hp:
        wounds.hurt(play, first, 1)
        wounds.hurt(play, first, first.hp)
    conditions.put_out(play, last, DEAD)
