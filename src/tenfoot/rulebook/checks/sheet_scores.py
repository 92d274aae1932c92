"""What a check's own formulas read from a sheet, such as a score, so that its odds can be given with no character."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tenfoot.dice import tree
from tenfoot.dice.notation import Notation
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import Absent, Kind, NotGiven, Value
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.profiles import ARMS, MODIFIERS
from tenfoot.words import key, match, spoken

_OF_ANYONE = {"name": "the character", "side": "party", "conditions": (), MODIFIERS: (), ARMS: None}


class Scores:
    """The sheet values that a check reads through `me`, offered as extra inputs in `fields`.

    A name that clashes with an input is prefixed with sheet_. A value that only a `from` formula reads is left out, as
    the input that it fills can be given directly, unless it is a rolled score which alone settles that input.
    """

    def __init__(self, check: Check) -> None:
        self._check = check
        edges = [edge for edge in (check.advantage, check.disadvantage) if edge]
        formulas = [*(row.when for row in check.outcomes), *check.lets.values(), *check.firsts.values(), *edges]
        self._reads = [read for each in formulas for read in _reads_of_me(each)]
        kinds = {member: read.kind for read in self._reads for member in _members(read) if member not in _OF_ANYONE}
        # For each input that one score settles, that score.
        self._behind = {name: member for name, source in check.froms.items() if (member := _sole_score(source, check))}
        self._optional = set(self._behind.values()) - kinds.keys()
        kinds |= {member: check.sheet_fields[member].kind for member in sorted(self._optional)}
        self._names = {member: f"sheet_{member}" if match(member, check.inputs) else member for member in kinds}
        self.fields = {name: self._field(member, kinds[member]) for member, name in self._names.items()}

    def _field(self, member: str, kind: Kind) -> Field:
        field = self._check.sheet_fields.get(member) or replace(Field.of_kind(member, kind), choices=kind.choices)
        return replace(field, name=self._names[member], ask=field.ask.model_copy(update={"optional": False}))

    def read_with(self, given: Mapping[str, Value]) -> dict[str, Field]:
        """The fields that are read with the `given` inputs. For me[ability], that is only the ability chosen."""
        wanted: list[str] = []
        for read in self._reads:
            picker = self._picker(read)
            picked = picker and match(str(given.get(picker.name, picker.default)), self._names)
            wanted += [picked] if picked else _members(read)
        return {name: self.fields[name] for member, name in self._names.items() if member in wanted}

    def behind_inputs(self, given: Container[str]) -> dict[str, Field]:
        """The scores that settle inputs which have a default and are not `given`."""
        usual = (name for name in self._behind if name not in given and not self._check.inputs[name].required)
        return {name: self.fields[name] for name in (self._names[self._behind[each]] for each in usual)}

    @property
    def pickers(self) -> set[str]:
        """The inputs that say which score is read."""
        return {picker.name for picker in map(self._picker, self._reads) if picker}

    def _picker(self, read: Formula) -> Field | None:
        selector, inputs = read.parts[1].tree, self._check.inputs
        return inputs.get(match(selector.name, inputs) or "") if isinstance(selector, tree.Name) else None

    def giving(self, situation: Situation, given: Mapping[str, Value]) -> Situation:
        """The situation with these inputs and, if it has no character, with a stand-in who has these scores."""
        inputs = {name: value for name, value in given.items() if name not in self.fields}
        if situation.me or not (self._reads or len(inputs) < len(given)):
            return situation.giving(inputs)
        scores = {member: given.get(name, self.fields[name].default) for member, name in self._names.items()}
        scores = {member: each for member, each in scores.items() if each is not None or member not in self._optional}
        return replace(situation.giving(inputs), me=StandIn(scores, self._names))

    def of(self, situation: Situation) -> dict[str, Value]:
        """The values of these fields on the sheet of the situation's character, leaving out any that are missing."""
        found = {}
        for member, name in self._names.items():
            with suppress(TenfootError):
                if situation.me:
                    found[name] = situation.me[member]
        return found


class StandIn:
    """A substitute character with only the given scores. Inputs filled from other fields keep their defaults."""

    def __init__(self, scores: Mapping[str, Value | None], names: Mapping[str, str]) -> None:
        self._values, self._names = {**_OF_ANYONE, **scores}, names

    def __getitem__(self, member: str) -> Any:
        if member not in self._values:
            raise NotGiven(member)
        if self._values[member] is None and member in self._names:
            name = self._names[member]
            raise Absent(f"This needs a character, or a value for {spoken(name)}.", Advice.GIVE_INPUT, input=name)
        return self._values[member]


def rolled_range(field: Field) -> list[int]:
    """All that a field can be rolled as, if it is rolled with plain dice."""
    with suppress(TenfootError):
        if field.ask.roll:
            return sorted(total for total in Notation.read(field.ask.roll).odds().totals if _allowed(field, total))
    return []


def _sole_score(source: Formula, check: Check) -> str | None:
    members = {member for read in _reads_of_me(source) for member in _members(read)}
    field = check.sheet_fields.get(members.pop()) if len(members) == 1 else None
    return field.name if field and field.ask.roll and rolled_range(field) else None


def _allowed(field: Field, value: int) -> bool:
    return field.nearest_allowed(value) == value and (not field.choices or value in field.choices)


def _reads_of_me(formula: Formula) -> Iterator[Formula]:
    node = formula.tree
    if isinstance(node, tree.Member | tree.Lookup) and isinstance(node.of, tree.Name) and key(node.of.name) == "me":
        yield formula
    for part in formula.parts:
        yield from _reads_of_me(part)


def _members(read: Formula) -> list[str]:
    owner, selector = read.parts
    return [member for word in selector.kind.choices if (member := match(word, owner.kind.members))]
