"""The verbs set and add, which change a count of the rule's owner or of the party, or a field of a sheet."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any, NamedTuple

from tenfoot.dice import tree
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import check_words, compile_tree
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import ACTION, NUMBER, TEXT, Kind, NotGiven
from tenfoot.frozen import frozen
from tenfoot.rulebook.effects import effects
from tenfoot.rulebook.effects.deeds import arguments_of
from tenfoot.rulebook.effects.effects import Effect, EffectScope, footprint_of
from tenfoot.rulebook.fields import Field
from tenfoot.words import find, match, unknown


@frozen
class Owner:
    """The monster, condition or check that a rule belongs to.

    `counts` are the values that the rule can change by name. `froms` are the formulas that fill a check's inputs.
    """

    counts: Mapping[str, Kind] = field(default_factory=dict)
    froms: Mapping[str, Formula] = field(default_factory=dict)


class Changeable(NamedTuple):
    """All that one owner's rules can change by name."""

    owner: Owner
    sheet: Mapping[str, Field]
    party: Mapping[str, Field]

    def compile(self, adds: bool, call: tree.Call, language: Language) -> Formula:
        """Compiles a call of add() or, unless it `adds`, of set()."""
        named, written = arguments_of(call, 2, 2, f'{call.name}(me.level, 1) or {call.name}("failures", 1)')
        target = self._target(named, language)
        is_one_more = adds and bool(target.kind.lexicon) and self._is_on_sheet(target)
        value = compile_tree(written, language).must_be(TEXT if is_one_more else target.kind, "The new value")
        check_words(value, target.kind)
        if adds and not is_one_more:
            target.must_be(NUMBER, "What is added to")
        changed = [target]
        # A check's input that is filled from a sheet is changed on the sheet too.
        source = self.owner.froms.get(target.tree.name) if isinstance(target.tree, tree.Name) else None
        if source and self._is_on_sheet(source):
            changed.append(source)
        changes = [self._effect_on(each) for each in changed]
        footprint = Footprint.of_all(footprint_of(self._kind_of_change(each)) for each in changed)

        def run(scope: Any) -> None:
            new = value.run(scope)
            for change in changes:
                if effect := change(scope, new, adds):
                    scope.perform(effect)

        return Formula.of(call, ACTION, run, target, value, footprint=footprint)

    def _target(self, named: tree.Node, language: Language) -> Formula:
        """Compiles what set() or add() changes. A bare or quoted name is an owner's count, or else a field of `it`."""
        if isinstance(named, tree.Text | tree.Name):
            word = named.value if isinstance(named, tree.Text) else named.name
            if count := match(word, self.owner.counts):
                return Formula.named(count, self.owner.counts[count])
            if not match(word, self.sheet):
                raise unknown("count or field", word, [*self.owner.counts, *self.sheet])
            named = tree.Member(tree.Name("it"), word)
        target = compile_tree(named, language)
        if not (self._is_on_sheet(target) or self._is_a_party_count(target)):
            raise TenfootError("Only a count, a field of a sheet or one of the party's counts can be changed.")
        return target

    def _is_on_sheet(self, target: Formula) -> bool:
        return _is_member(target, self.sheet) and "side" in target.parts[0].kind.members

    def _is_a_party_count(self, target: Formula) -> bool:
        return _is_member(target, self.party) and target.parts[0].tree == tree.Name("party")

    def _kind_of_change(self, target: Formula) -> type[Effect]:
        if isinstance(target.tree, tree.Name):
            return effects.ChangeCount
        return effects.ChangeParty if self._is_a_party_count(target) else effects.ChangeField

    def _effect_on(self, target: Formula) -> Callable[[EffectScope, Any, bool], Effect | None]:
        if isinstance(named := target.tree, tree.Name):
            return lambda scope, value, adds: effects.ChangeCount(named.name, value, adds)
        whose, which = (part.run for part in target.parts)
        fields = self.party if self._is_a_party_count(target) else self.sheet

        def named_in(word: str) -> str:
            return find("field", word, fields).name

        if self._is_a_party_count(target):
            return lambda scope, value, adds: effects.ChangeParty(named_in(which(scope)), value, adds)

        def on_sheet(scope: EffectScope, value: Any, adds: bool) -> Effect | None:
            try:
                return effects.ChangeField(named_in(which(scope)), value, adds, whose(scope))
            except NotGiven:
                # The check was made for nobody.
                return None

        return on_sheet


def _is_member(target: Formula, fields: Mapping[str, Field]) -> bool:
    is_member = isinstance(target.tree, tree.Member | tree.Lookup) and bool(target.parts[0].kind.members)
    return is_member and all(match(name, fields) for name in target.parts[1].kind.choices)
