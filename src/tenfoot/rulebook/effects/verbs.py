"""The verbs of a `do` column, and the questions that an `if` can put. Each compiles to one of the effects."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Protocol

from tenfoot.dice import tree
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import check_words, compile_tree
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Form, Formula, Function, Language
from tenfoot.formula.terms import Term, a_check, a_monster, a_rule, meanings
from tenfoot.formula.values import ACTION, NUMBER, TEXT, TIME, YES_NO, Kind, Run
from tenfoot.frozen import frozen
from tenfoot.rulebook.effects import effects
from tenfoot.rulebook.effects.deeds import arguments_of, deed_of, performing, verb
from tenfoot.rulebook.effects.durations import Calendar
from tenfoot.rulebook.effects.effects import footprint_of
from tenfoot.rulebook.effects.set_and_add import Changeable, Owner
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.named_sections import Named
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.things.verbs import thing_verbs
from tenfoot.words import find, key, match, nearest, tidy_name, unknown

# Stands in a compiled call for an input that is given by name.
_NAMED_INPUT = "<input>"
# What the examples need besides their row.
_DAZED = '\n[condition.dazed]\nlasts = "2 rounds"\nadds.attack = -1\n'
_NERVE = "\n" + a_check("nerve", "4-in-6")
_OMENS = '\n[table.omens]\nrows = """\nd6  | omen\n1-4 | a crow\n5-6 | a cold wind\n"""\n'


class TakesInputs(Protocol):
    name: str
    inputs: dict[str, Field]


@frozen
class Vocabulary:
    """The names of conditions, monsters, checks and so on that verbs accept, so that a misspelling is found at load."""

    conditions: Kind
    condition_sections: Named[schema.Condition]
    saves: Kind
    monsters: Iterable[str]
    checks: Mapping[str, TakesInputs]
    tables: Iterable[str]
    sheet: Mapping[str, Field]
    gear: str
    party: Mapping[str, Field]
    calendar: Calendar
    imported_monsters: Iterable[str] = ()

    # These two read every condition, which a check that does nothing has no need of.
    @cached_property
    def counted_as(self) -> tuple[str, ...]:
        return tuple(word for section, _ in self.condition_sections.values() for word in section.counts_as)

    @cached_property
    def stacking(self) -> tuple[str, ...]:
        """The conditions that come in levels."""
        return tuple(name for name, (section, _) in self.condition_sections.items() if section.stacks)

    def teach(self, language: Language, owner: Owner) -> Language:
        return language.with_functions(self._with_no_owner | meanings(self._changes(owner)))

    @cached_property
    def _with_no_owner(self) -> dict[str, Function | Form]:
        return meanings(self.verbs()) | meanings(self.questions())

    def verbs(self) -> dict[str, Term[Function | Form]]:
        """What can stand under `do`."""
        return {
            "hurt": Term(
                verb(effects.Hurt, NUMBER, TEXT, optional=1),
                "Deals damage to whoever is under who, which by default is me. The kind can be left out.",
                a_rule("I hit", "hurt(1d4)", if_="round = 1", who="target"),
                'amount, "kind"',
            ),
            "heal": Term(
                verb(effects.Heal, NUMBER),
                "Gives hit points back.",
                a_rule("I rest a turn", "heal(1)", under="sheet"),
                "amount",
            ),
            "lessen": Term(
                verb(effects.Lessen, NUMBER),
                "Under “I would be hurt”: takes that much off the blow.",
                a_rule("I would be hurt", "lessen(1)", if_="me.protection >= 2", under="sheet"),
                "amount",
            ),
            "deal": Term(
                verb(effects.Deal, NUMBER),
                "Under “I would hit” or “I would be hurt”: makes the blow deal that much.",
                a_rule("I would hit", "deal(blow.most)", if_="blow.roll = 20"),
                "amount",
            ),
            "stand": Term(
                verb(effects.Stand),
                "Under “I fall”: stays standing, with 0 hit points.",
                a_rule("I fall", "stand()", if_='saves("death")', under="sheet"),
                "",
            ),
            "instead": Term(
                verb(effects.Instead, TEXT, YES_NO, optional=1),
                "Under “I would attack”: takes the place of a monster's attack. If wide, area is everyone.",
                a_monster("I would attack", 'instead("howls")', if_="2-in-6"),
                '"does this", wide',
            ),
            "out": Term(
                verb(effects.PutOut, TEXT),
                "Takes it out of the fight: dead, or with any other word alive.",
                a_rule("I fall", 'out("knocked out")', if_="3-in-6", under="sheet"),
                '"how"',
            ),
            "gain": Term(
                self._gain,
                "Starts a condition. The time can be left out. For one that stacks, a number there gives levels.",
                a_rule("I am hurt", 'gain("dazed")', if_="blow.amount >= 4", needs=_DAZED),
                '"condition", "2d4 turns"',
            ),
            "lose": Term(
                self._lose,
                "Ends a condition. With a number, it takes only so many levels off one that stacks.",
                "[item.salts]\ndo = 'lose(\"dazed\")'\n" + _DAZED,
                '"condition"',
            ),
            "summon": Term(
                self._summon,
                "Brings monsters at the end of the round: by default, more of the caller's kind.",
                a_monster("I am hurt", "summon(1)", if_="once"),
                'count, "monster"',
            ),
            "attack": Term(
                verb(effects.Attack),
                "Makes one more attack at once. A character's is at the same target while that stands, "
                "and then at the first monster that they can harm.",
                a_rule("I hit", "attack()", if_="target.hp = 0", under="sheet"),
                "",
            ),
            "roll": Term(
                self._roll,
                "Rolls a random table in secret, and does what its row says.",
                a_rule("day ends", 'roll("omens")', under="clock", needs=_OMENS),
                '"table", modifier',
            ),
            "meet": Term(
                partial(self._roll, stops_time=True),
                "Rolls a table of encounters as roll does. Time then stops, whatever its row says.",
                a_rule("day ends", 'meet("omens")', under="clock", needs=_OMENS),
                '"table", modifier',
            ),
            **thing_verbs(self.sheet, self.gear),
            **self._changes(Owner()),
            "check": Term(
                partial(self._check, ACTION),
                "Makes a check, and does what its row says.",
                a_rule("fight starts", 'check("nerve")', under="sheet", needs=_NERVE),
                '"name", input = value',
            ),
        }

    def _changes(self, owner: Owner) -> dict[str, Term[Function | Form]]:
        """The verbs that can also name the `owner`'s counts."""
        change = Changeable(owner, self.sheet, self.party).compile
        return {
            "set": Term(
                partial(change, False),
                "Changes a field of a sheet, or a count.",
                a_rule("I fall", 'set(me.armour, "none")', under="sheet"),
                "me.field, value",
            ),
            "add": Term(
                partial(change, True),
                "Adds to a field of a sheet, or to a count.",
                a_rule("I am hurt", "add(me.scars, 1)", if_="blow.amount >= 4", under="sheet", needs="ask.scars = 0\n"),
                "me.field, amount",
            ),
        }

    def questions(self) -> dict[str, Term[Function | Form]]:
        """What an `if` can ask of whoever the row acts on."""
        saves = verb(effects.Save, self.saves, NUMBER, NUMBER, TEXT, optional=3, gives=YES_NO)
        return {
            "passes": Term(
                partial(self._check, YES_NO),
                "Whether it succeeds at a check.",
                a_rule("I am hurt", 'out("fled")', if_='not passes("nerve")', under="sheet", needs=_NERVE),
                '"name", input = value',
            ),
            "saves": Term(
                saves,
                "Whether it makes a save. The dc, the bonus and the kind of harm can be left out.",
                a_rule("I fall", "heal(1)", if_='saves("death")', under="sheet"),
                '"against", dc, bonus, "kind"',
            ),
            "fails": Term(
                _negated(saves),
                "Whether it fails a save.",
                a_rule("I am hurt", 'out("dead")', if_='blow.amount >= 5 and fails("death")'),
                '"against", dc, bonus, "kind"',
            ),
            "chooses": Term(
                self._chooses,
                "Offers a choice, in a table of rules or under do. A player is asked only when it matters.",
                a_rule("I would be hurt", "lessen(1d6)", if_='chooses("duck", blow.amount >= me.hp)', under="sheet"),
                '"do this", matters',
            ),
        }

    def _gain(self, call: tree.Call, language: Language) -> Formula:
        name, *rest = arguments_of(call, 1, 2, 'gain("prone") or gain("blind", "1d4 turns")')
        parts = [compile_tree(name, language).must_be(TEXT, "Value 1 of gain")]
        check_words(parts[0], self.conditions)
        if rest and self._is_a_number_of_levels(parts[0], rest[0], language):
            levels = compile_tree(rest[0], language).must_be(NUMBER, "The number of levels")
            run = performing(lambda condition, count: effects.Gain(condition, levels=count), parts[0], levels)
            return Formula.of(call, ACTION, run, parts[0], levels, footprint=footprint_of(effects.Gain))
        times = [self._duration(each, language) for each in rest]
        is_secret = any(each.rolls or language.shows_a_secret(each.footprint) for each in times)
        run = performing(lambda condition, rounds=None: effects.Gain(condition, rounds, 1, is_secret), *parts, *times)
        return Formula.of(call, ACTION, run, *parts, *times, footprint=footprint_of(effects.Gain))

    def _lose(self, call: tree.Call, language: Language) -> Formula:
        """It also takes a word that conditions count as. To list those reads them all, so that is done only at need."""
        words = self.conditions
        if not any(isinstance(each, tree.Text) and match(each.value, words.choices) for each in call.arguments[:1]):
            words = replace(words, choices=(*words.choices, *self.counted_as))
        lose = verb(effects.Lose, words, NUMBER, optional=1)
        return compile_tree(call, language.with_functions({"lose": lose}))

    def _summon(self, call: tree.Call, language: Language) -> Formula:
        """The monsters are listed only here, as they are many and few rules summon."""
        monsters = Kind(TEXT.name, (*self.monsters, *self.imported_monsters), noun="monster")
        summon = verb(effects.Summon, NUMBER, monsters, optional=1)
        return compile_tree(call, language.with_functions({"summon": summon}))

    def _is_a_number_of_levels(self, condition: Formula, node: tree.Node, language: Language) -> bool:
        stacks = all(match(name, self.stacking) for name in condition.kind.choices or [""])
        return stacks and not isinstance(node, tree.Text) and compile_tree(node, language).kind is not TIME

    def _roll(self, call: tree.Call, language: Language, *, stops_time: bool = False) -> Formula:
        """Compiles roll(). An unknown table may be a campaign's own, so only a near miss of a known name is a fault."""
        name, *rest = arguments_of(call, 1, 3, 'roll("weather"), roll("weather", -1) or roll("finds", times = 3)')
        table = compile_tree(name, language).must_be(TEXT, "The table's name")
        for each in table.kind.choices:
            if not match(each, self.tables) and nearest(each, self.tables, 0.85):
                raise unknown("table", each, self.tables)
        times = [e.right for e in rest if isinstance(e, tree.Comparison) and e.left == tree.Name("times")]
        modifier = [each for each in rest if not isinstance(each, tree.Comparison)]
        numbers = [*(modifier or [tree.Number(0)]), *times] if times else rest
        parts = [table, *(compile_tree(each, language).must_be(NUMBER, "The modifier") for each in numbers[:2])]
        rolls = Footprint(random_tables=frozenset(map(key, _words_in(table))))
        run = performing(partial(effects.RollTable, stops_time=stops_time), *parts)
        return Formula.of(call, ACTION, run, *parts, footprint=footprint_of(effects.RollTable).plus(rolls))

    def _duration(self, node: tree.Node, language: Language) -> Formula:
        named = language.names.get(key(node.name)) if isinstance(node, tree.Name) else None
        return (
            named
            if named and named.kind is TIME
            else self.calendar.duration(_quoted(node, "how long it lasts"), language)
        )

    def _check(self, gives: Kind, call: tree.Call, language: Language) -> Formula:
        example = f'{call.name}("listen") or {call.name}("listen", bonus = 1)'
        name, *rest = arguments_of(call, 1, 50, example)
        check = find("check", _quoted(name, "the check"), self.checks)
        given: dict[str, Formula] = {}
        for each in rest:
            if not (isinstance(each, tree.Comparison) and each.operator == "=" and isinstance(each.left, tree.Name)):
                raise TenfootError(f"Give a check's inputs by name, as in {example}.")
            input_ = find(f"input of {check.name}", each.left.name, check.inputs)
            given[input_.name] = compile_tree(each.right, language).must_be(input_.kind, input_.name)
            check_words(given[input_.name], input_.kind)

        def run(scope: Any) -> Any:
            inputs = tuple((name, each.run(scope)) for name, each in given.items())
            return scope.perform(effects.MakeCheck(check.name, inputs))

        parts = [
            Formula.of(tree.Call(_NAMED_INPUT, ()), YES_NO, run, _word(name), each) for name, each in given.items()
        ]
        return Formula.of(call, gives, run, _word(check.name), *parts, footprint=footprint_of(effects.MakeCheck))

    def _chooses(self, call: tree.Call, language: Language) -> Formula:
        name, *rest = arguments_of(call, 1, 2, 'chooses("duck") or chooses("duck", blow.amount >= me.hp)')
        choice = tidy_name(_quoted(name, "the choice"), "A choice's name")
        matters = [compile_tree(each, language).must_be(YES_NO, "When a choice matters") for each in rest]
        offers = Footprint(choices=frozenset([choice]))
        return deed_of(call, effects.Offer, _word(choice), *matters, gives=YES_NO, footprint=offers)


def _negated(question: Function) -> Function:
    def build(*arguments: Formula) -> Run:
        holds = question.build(*arguments)
        return lambda scope: not holds(scope)

    return replace(question, build=build)


def _quoted(node: tree.Node, what: str) -> str:
    if not isinstance(node, tree.Text):
        raise TenfootError(f"Put {what} in quotes.")
    return node.value


def _words_in(text: Formula) -> Iterable[str]:
    """The words that a text formula can evaluate to, as far as is known at compile time."""
    branches = (text.parts[0], text.parts[2]) if isinstance(text.tree, tree.Choice) else ()
    return [word for each in branches for word in _words_in(each)] or text.kind.choices


def _word(text: str) -> Formula:
    return Formula.constant(tree.Text(text), TEXT, text)
