"""Tables of `when | if | who | do`, which monsters, conditions and a book's own fight rules share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tenfoot.dice.parser import parse_several
from tenfoot.engine.world import Affliction, Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import compile_tree
from tenfoot.formula.definitions import Sentence, formula
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import ACTION, LIST, NUMBER, YES_NO, Kind, Scope
from tenfoot.rulebook import schema
from tenfoot.words import choose, listed, match

MAX_CHAIN = 25
MAX_CHAINED = 20_000

TRIGGERS = (
    "fight starts",
    "I arrive",
    "my turn",
    "I hit",
    "I am attacked",
    "I am hurt",
    "I fall",
    "round ends",
    "a spell is cast",
)


class Moment(Scope):
    """One firing of one ability. `kept` is where its owner's counts live."""

    __slots__ = ("ability", "affliction", "fight", "kept")
    ability: "Ability"
    affliction: Affliction | None
    fight: Fight
    kept: dict[str, Any]


def _once(moment: Moment) -> bool:
    first = moment.ability.key not in moment.fight.spent
    moment.fight.spent.add(moment.ability.key)
    return first


def _caught(moment: Moment) -> list[Creature]:
    fight = moment.fight
    return [each for each in fight.party_standing if fight.caught is None or each in fight.caught]


_GROUPS: dict[str, Callable[[Any], Any]] = {
    "party": lambda moment: list(moment.fight.party_standing),
    "monsters": lambda moment: list(moment.fight.monsters_standing),
    "attackers": lambda moment: list(moment["me"].attackers),
    "caught": _caught,
}
_WORKED_OUT = _GROUPS | {"once": _once, "round": lambda moment: moment.fight.round}
_ONE = ("me", "target", "attacker", "source")


@dataclass(frozen=True, eq=False)
class Ability:
    key: str
    owner: str
    who: str
    test: Formula | None
    actions: Sequence[Formula]
    say: Sentence


Abilities = Mapping[str, Sequence[Ability]]


@dataclass(frozen=True, eq=False)
class Condition:
    name: str
    section: schema.Condition
    keeps: Mapping[str, Formula] = field(default_factory=dict)
    abilities: Abilities = field(default_factory=dict)

    @property
    def tied_to_source(self) -> bool:
        section = self.section
        return section.ends_with_source or bool(section.source_cannot) or "harm its source" in section.cannot


def check_counts(names: Iterable[str]) -> None:
    if taken := [name for name in names if match(name, [*_ONE, *_WORKED_OUT, "it"])]:
        raise TenfootError(f"{taken[0]} already means something in a table of rules. Choose another name.")


def read_abilities(
    owner: str, text: str | None, place: Place, language: Language, creature: Kind, *, has_source: bool
) -> Abilities:
    known = dict.fromkeys([*_ONE, "it"], creature) | dict.fromkeys(_GROUPS, LIST) | {"once": YES_NO, "round": NUMBER}
    language = language.knowing(known)
    abilities: dict[str, list[Ability]] = {}
    rows = []
    with language.faults.at(place):
        rows = list(Grid.read(text).records(place, ("when", "if", "who", "do", "say"), ["when"])) if text else []
    for number, row in enumerate(rows, 1):
        with language.faults.at(row["when"].place):
            ability = _ability(f"{owner}, row {number}", owner, row, language)
            for when in row["when"].text.split(","):
                trigger = choose("trigger", when.strip(), TRIGGERS)
                _check_cast(ability, trigger, has_source)
                abilities.setdefault(trigger, []).append(ability)
    return abilities


def _ability(key: str, owner: str, row: dict[str, Written], language: Language) -> Ability:
    deeds = parse_several(row["do"].text) if row["do"].text else ()
    return Ability(
        key,
        owner,
        who=choose("who", row["who"].text or "me", [*_ONE, *_GROUPS]),
        test=formula(row["if"], language, YES_NO) if row["if"].text else None,
        actions=[compile_tree(deed, language).must_be(ACTION, "What stands under do") for deed in deeds],
        say=Sentence.read(row["say"], language, dice=False),
    )


def _check_cast(ability: Ability, trigger: str, has_source: bool) -> None:
    formulas = [*ability.actions, *([ability.test] if ability.test else [])]
    named = {ability.who}.union(ability.say.uses, *(each.uses for each in formulas))
    if "source" in named and not has_source:
        raise TenfootError("There is a source only in a condition that is tied to one, as by ends_with_source.")
    for name, only_when in [("target", "I hit"), ("attacker", "I am attacked")]:
        if name in named and trigger != only_when:
            raise TenfootError(f'There is a {name} only when "{only_when}".')


def fire(fight: Fight, trigger: str, creature: Creature, **others: Creature) -> None:
    """Runs the creature's own abilities for this trigger, then those of its conditions."""
    for ability in creature.abilities.get(trigger, ()):
        _run(fight, ability, creature, None, others)
    if creature.conditions:
        for affliction in tuple(creature.conditions):
            for ability in affliction.condition.abilities.get(trigger, ()):
                if affliction in creature.conditions:
                    _run(fight, ability, creature, affliction, others)


def _run(
    fight: Fight, ability: Ability, me: Creature, affliction: Affliction | None, others: dict[str, Creature]
) -> None:
    fight.chained = fight.chained + 1 if fight.chain else 0
    if len(fight.chain) >= MAX_CHAIN or fight.chained > MAX_CHAINED:
        names = listed(dict.fromkeys(fight.chain[len(fight.chain) // 2 :]))
        raise TenfootError(f"These abilities set each other off without end: {names}. Nothing has changed.")
    kept = affliction.values if affliction else me.values
    moment = Moment(kept, me=me, **others)
    moment.dice, moment.formulas = fight.dice, _WORKED_OUT
    moment.fight, moment.ability, moment.affliction, moment.kept = fight, ability, affliction, kept
    if affliction and affliction.source:
        moment["source"] = affliction.source
    subjects = moment[ability.who] if ability.who in _GROUPS else [moment.get(ability.who)]
    fight.chain.append(ability.key)
    for subject in subjects:
        if subject is me or (subject and not subject.out):
            _apply(moment, subject)
    fight.chain.pop()


def _apply(moment: Moment, subject: Creature) -> None:
    ability, narrator = moment.ability, moment.fight.narrator
    moment["it"] = subject
    if narrator:
        narrator.rolling_for(ability.owner, subject)
    if ability.test is None or ability.test.run(moment):
        if narrator and ability.say.text:
            narrator.says(ability.say(moment), moment["me"], subject)
        for action in ability.actions:
            if narrator:
                narrator.rolling_for(ability.owner, subject)
            action.run(moment)
