"""What a book's conditions, items and tables of rules do, in plain words."""

import re
from collections.abc import Sequence

from tenfoot.dice.parser import parse
from tenfoot.dice.tree import Node
from tenfoot.formula.footprint import NOTHING
from tenfoot.formula.formula import Formula
from tenfoot.rulebook.checks.check import ADVANTAGE, DISADVANTAGE, MODIFIER
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.effects.rule_rows import Rule, Triggers
from tenfoot.rulebook.effects.trigger_names import AWARD
from tenfoot.rulebook.effects.value_names import ONE
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.things.items_and_spells import LASTS, Use
from tenfoot.text.deeds import DeedsInWords
from tenfoot.text.lines import LabelledLine
from tenfoot.text.phrases import Phrases
from tenfoot.text.simplifying import NO, YES, Simplifier
from tenfoot.words import capital, key, listed, spoken

_WHEN = {
    "I arrive": "when a monster arrives",
    "my turn": "as {}'s turn starts",
    "I would attack": "when {} would attack",
    "I would hit": "as {} hits",
    "I miss": "when {} misses",
    "I am rolled up": "when {} is rolled up",
    "it is gained": "when it is gained",
    "I hit": "when {} hits",
    "I am attacked": "when {} is attacked",
    "I would be hurt": "when {} would be hurt",
    "I am hurt": "when {} is hurt",
    "I fall": "when {} falls",
    "I would flee": "when {} would flee",
    "I rest a turn": "when {} rests for a turn",
    "I rest a day": "when {} rests for a day",
    "I gain a level": "when {} gains a level",
    "I lose a level": "when {} loses a level",
    "I attack": "when {} has attacked",
    "I use": "when {} uses an item",
    "I cast": "when {} casts",
    "it is running out": "when it has a turn left",
    "it runs out": "when it runs out",
    AWARD: "when an award is made",
    "a spell is cast": "when a spell is cast",
    "fight starts": "as a fight starts",
    "fight ends": "as a fight ends",
}
_OWNERS = {"sheet": "a character", "fight": "a creature", "clock": "", "party": ""}


class RulesInWords:
    """Describes a game's rules for players, or with `secrets` for the referee."""

    def __init__(self, game: Game, *, secrets: bool) -> None:
        self._game, self._secrets = game, secrets
        self._simple, self._words = Simplifier(None, game.rules), Phrases(None, game.rules.tables)

    def parts(self, books: Sequence[Book]) -> dict[str, list[LabelledLine]]:
        """The lines that describe the books' rules, by heading. Empty headings are left out."""
        parts = {"Rules that play themselves": self._triggers, "Conditions": self._conditions, "Items": self._items}
        parts |= {"Spells": self._spells}
        parts |= {"Traits": self._traits} if self._secrets else {}
        return {
            title: lines for title, part in parts.items() if (lines := [each for book in books for each in part(book)])
        }

    def _triggers(self, book: Book) -> list[LabelledLine]:
        tables = ((self._game.triggers_in(book, section), owner) for section, owner in _OWNERS.items())
        return [line for triggers, owner in tables for line in self._rows(triggers, owner)]

    def _conditions(self, book: Book) -> list[LabelledLine]:
        own = (name for name, (_, place) in self._game.rules.conditions.items() if place.file == book.place.file)
        shown = (each for each in map(self._game.condition, own) if self._secrets or self._is_common(each))
        return [LabelledLine(capital(each.name), " ".join(self._condition(each))) for each in shown]

    def _items(self, book: Book) -> list[LabelledLine]:
        own = (name for name, (_, place) in self._game.rules.items.items() if place.file == book.place.file)
        return [
            LabelledLine(
                capital(item.name), " ".join(filter(None, [item.section.about, self._does(item.rule), _used_up(item)]))
            )
            for item in filter(None, map(self._game.item, own))
        ]

    def _spells(self, book: Book) -> list[LabelledLine]:
        spells = self._game.rules.spells.items()
        return [self.spell(name) for name, (_, place) in spells if place.file == book.place.file]

    def spell(self, name: str) -> LabelledLine:
        """A spell's line: its `about` text or else its actions in words, then its level, range and duration."""
        section, _ = self._game.rules.spells[name]
        terms = [f"{spoken(list_)} {level}" for list_, level in section.level.items()]
        terms += [f"range {section.range}"] if section.range else []
        if lasts := self._game.spell(name).firsts.get(LASTS):
            amount, _, unit = str(section.lasts).rpartition(" ")
            reads = lasts.footprint._replace(throws_dice=False) != NOTHING
            terms.append(f"lasts {self._words.amount(parse(amount))}, in {unit}" if reads else f"lasts {section.lasts}")
        does = section.about or (self._does(self._game.spell(name).rule) if section.do else "For the referee to play.")
        return LabelledLine(capital(name), f"{does} ({'; '.join(terms)})" if terms else does)

    def _traits(self, book: Book) -> list[LabelledLine]:
        return [
            LabelledLine(
                capital(spoken(name)), f"{each.about} {f'It takes {listed(each.ask)}.' if each.ask else ''}".strip()
            )
            for name, each in book.contents.trait.items()
        ]

    def _is_common(self, condition: Condition) -> bool:
        """Whether players may read of it: it is no secret, and would not tell them what a monster does."""
        contents = [book.contents for book in self._game.rules.books]
        tables = (each.rules or "" for book in contents for each in book.monster.values())
        return not condition.section.secret and not any(
            key(name) == key(condition.name) for text in tables for name in re.findall(r"[\"'](.*?)[\"']", text)
        )

    def _condition(self, condition: Condition) -> list[str]:
        section = condition.section
        if condition.holds_while:
            lasts = f"It holds while {self._words.claim(self._simple(condition.holds_while))}."
        else:
            lasts = f"It lasts {section.lasts}." if section.lasts else "Unless it is timed, it ends with the fight."
        changes = [f"{self._signed(amount)} to {spoken(name)}" for name, amount in condition.numbers.items()]
        changes += [self._modifier(to, part, amount) for (to, part), amount in condition.modifiers.items()]
        sentences = [
            section.about,
            f"{capital(listed(changes))}{', for each level' * section.stacks}." if changes else "",
            f"They cannot {listed(section.cannot, 'or')}." if section.cannot else "",
            lasts,
            *map(str, self._rows(condition.triggers, "its bearer")),
        ]
        return [each for each in sentences if each]

    def _modifier(self, to: str, part: str, amount: Formula) -> str:
        if part in (ADVANTAGE, DISADVANTAGE):
            return f"{part.strip('<>')} on {spoken(to)}"
        return f"{self._signed(amount)} to {spoken(to)}" + ("" if part == MODIFIER else f" (its {spoken(part)})")

    def _signed(self, amount: Formula) -> str:
        words = self._words.amount(self._simple(amount))
        return f"+{words}" if words.isdecimal() else words

    def _rows(self, triggers: Triggers, owner: str) -> list[LabelledLine]:
        """A line for each rule, led by when it applies. A rule with several triggers gets one line."""
        whens: dict[str, list[str]] = {}
        rules: dict[str, Rule] = {}
        for trigger, played in triggers.items():
            for rule in played:
                is_off_by_settings = rule.test and self._simple(rule.test) == NO
                if (self._secrets or not rule.secret) and not is_off_by_settings:
                    rules[rule.key] = rule
                    whens.setdefault(rule.key, []).append(_when(trigger, rule, owner))
        return [
            LabelledLine(capital(listed(whens[name], "or")), self._does(rule, capitalised=False))
            for name, rule in rules.items()
        ]

    def _does(self, rule: Rule, *, capitalised: bool = True) -> str:
        test: Node = self._simple(rule.test) if rule.test else YES
        wordings = {name: section.worded for name, (section, _) in self._game.rules.conditions.items()}
        does = DeedsInWords(self._words, wordings, self._game.rules.words.stacking).of(map(self._simple, rule.deeds))
        does = does or (f"“{re.sub('{.*?}', '…', rule.say.text)}”" if rule.say.text else "")
        whom = "" if rule.who in (None, "me") or rule.is_a_use else f"for {_whom(rule.who or '')}, "
        text = whom + (does if test == YES else f"if {self._words.claim(test)}, {does}")
        return f"{capital(text) if capitalised else text}." if does else ""


def _when(trigger: str, rule: Rule, owner: str) -> str:
    if trigger in _WHEN:
        return _WHEN[trigger].format(owner)
    if trigger.endswith(" changes"):
        return f"when {owner}'s {spoken(trigger.removeprefix('my '))}"
    unit = trigger.removesuffix(" ends")
    return f"as each {unit} ends" if rule.every == 1 else f"every {rule.every} {unit}s"


def _used_up(item: Use) -> str:
    if item.charges:
        return "Each use takes a charge."
    return "It is used up." if item.is_used_up else ""


def _whom(who: str) -> str:
    return f"the {who}" if who in ONE else f"each of the {spoken(who)}"
