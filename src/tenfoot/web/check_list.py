"""Which checks to offer, when there are too many to show at once."""

from collections import Counter
from typing import NamedTuple

from pydantic import BaseModel

from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.chances import own_ways
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.effects.effects import Gather
from tenfoot.rulebook.rules import Rules
from tenfoot.words import key

SHOWN = 16


def are_many(rules: Rules) -> bool:
    return len(rules.checks) > SHOWN + 4


def _is_in_the_treasure_panel(rules: Rules, check: Check) -> bool:
    return Gather in check.footprint.changes or check.name == rules.party.hoard_check


class _Rank(NamedTuple):
    """The reasons to list a check lower down, the strongest first."""

    rollers_cannot_make_it: bool
    is_not_their_speciality: bool
    needs_a_foe: bool
    is_unprinted: bool


class CheckSearch(BaseModel):
    """The check's form, as far as it says who rolls and what is being looked for."""

    who: list[str] = []
    party: bool = False
    check: str = ""
    find: str = ""
    every: bool = False

    def offered(self, state: CampaignState) -> list[Check]:
        """The checks to list, most relevant first. The selected check is always included."""
        ranks, wanted = self._ranks(state), key(self.find)
        ranked = sorted(ranks, key=ranks.__getitem__)
        if wanted:
            found = [each for each in ranked if wanted in key(each.title) or wanted in key(each.name)]
            found += [each for each in ranked if each not in found and f"-{wanted}" in f"-{key(each.about)}"]
        else:
            usual = [each for each in ranked if not _is_in_the_treasure_panel(state.rules, each)]
            found = ranked if self.every else [each for each in usual[:SHOWN] if not ranks[each].rollers_cannot_make_it]
        return found + [each for each in ranked if each.name == self.check and each not in found]

    def _ranks(self, state: CampaignState) -> dict[Check, _Rank]:
        """A sort key for each check, by the fields of `_Rank`. In a tie, later books come first."""
        rules = state.rules
        able = {
            each.name: {way.check for way in own_ways(state.world, each) if not way.chance.barred}
            for each in state.party
            if each.standing
        }
        how_many = Counter(name for names in able.values() for name in names)
        rollers = [names for who, names in able.items() if self.party or who in self.who]
        unprinted = {
            name
            for whole in rules.books
            if whole.contents.prints is not None
            for book in rules.books
            if book is whole or book.is_part_of(whole)
            for name in book.contents.check
            if key(name) not in map(key, whole.contents.prints)
        }

        def rank(check: Check) -> _Rank:
            is_their_own = bool(rollers) and 0 < how_many[check.name] < len(able)
            is_unfit = check.footprint.reads("me") and not all(check.name in names for names in rollers)
            return _Rank(is_unfit, not is_their_own, check.footprint.reads("foe"), check.name in unprinted)

        return {check: rank(check) for book in reversed(rules.books) for check in rules.checks_of(book)}
