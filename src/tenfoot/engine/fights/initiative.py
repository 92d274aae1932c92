"""Who acts when, by the rulebook's `order` table."""

from operator import attrgetter

from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Number, Text
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Written
from tenfoot.formula.formula import DICE, Formula, Function, Language
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import NO_DICE, NUMBER, TEXT, YES_NO, Run, scope_of
from tenfoot.rulebook.checks import SUCCESSES
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.steps import Step, is_steady
from tenfoot.words import choose

MAX_TIES = 100
_INITIATIVE = attrgetter("initiative")
_COLUMNS = ("if", "rolled for", "how often", "party", "monsters", "ties")


class Initiative:
    """Everyone gets a number, and the highest acts first."""

    def __init__(self, written: Written, rules: Rules, language: Language) -> None:
        self._steady = True
        scoring = language.knowing({"me": rules.creature}).with_functions({"passes": self._passes(rules)})
        chosen = None
        for row in Grid.read(written.text).records(written.place, _COLUMNS, needs=_COLUMNS):
            with language.faults.at(row["if"].place):
                way = (
                    choose("way", row["rolled for"].text, ["each side", "each one"]) == "each side",
                    choose("way", row["how often"].text, ["each round", "once"]) == "once",
                    choose("way", row["ties"].text, ["roll again", "party first", "monsters first"]),
                    formula(row["party"], scoring, NUMBER),
                    formula(row["monsters"], scoring, NUMBER),
                    " | ".join(cell.text for cell in row.values()),
                )
                if way[2] == "roll again" and not way[0]:
                    raise TenfootError("Only sides can roll again on a tie.")
                if formula(row["if"], language, YES_NO, dice=False).run(scope_of({}, NO_DICE)):
                    chosen = chosen or way
        if chosen is None:
            raise TenfootError("No row applies. Start the last one with otherwise.")
        self._by_side, self._once, self._ties, self._party, self._monsters, self._way = chosen
        self._steady = self._steady and is_steady(self._party.uses, self._monsters.uses)

    def _passes(self, rules: Rules) -> Function:
        def build(name: Formula) -> Run:
            if not isinstance(name.tree, Text):
                raise TenfootError('Name the check in quotes, as in passes("initiative").')
            step = Step(rules.check(name.tree.value))
            self._steady = self._steady and step.steady
            return lambda scope: step.grade(scope.dice, scope["<fight>"], scope["me"]) in SUCCESSES

        return Function((TEXT,), YES_NO, build, uses=(DICE,))

    def order(self, fight: Fight) -> list[Creature]:
        party, monsters = fight.party_standing, fight.monsters_standing
        if fight.ordered_by != self._way:
            # The rules have changed in mid-fight, and scores under the old ones mean nothing.
            fight.ordered_by = self._way
            for creature in fight.creatures:
                creature.initiative = None
        if self._by_side:
            self._roll_sides(fight, party, monsters)
        else:
            self._roll_each(fight, party, self._party)
            self._roll_each(fight, monsters, self._monsters)
        everyone = monsters + party if self._ties == "monsters first" else party + monsters
        everyone.sort(key=_INITIATIVE, reverse=True)
        return everyone

    def _roll_each(self, fight: Fight, side: list[Creature], scoring: Formula) -> None:
        fixed = scoring.tree.value if type(scoring.tree) is Number else None
        for creature in side:
            if fixed is not None:
                creature.initiative = fixed
            elif not self._once and "act" in creature.cannot:
                # One who loses this round's turn anyway need not roll for it.
                creature.initiative = 0
            elif not self._once or creature.initiative is None:
                creature.initiative = self._score(fight, creature, scoring)

    def _roll_sides(self, fight: Fight, party: list[Creature], monsters: list[Creature]) -> None:
        ours, theirs = fight.party[0].initiative, fight.monsters[0].initiative
        if not self._once or ours is None:
            for _ in range(MAX_TIES):
                ours = self._score(fight, fight.party[0], self._party, "the party")
                theirs = self._score(fight, (monsters or fight.monsters)[0], self._monsters, "the monsters")
                if ours != theirs or self._ties != "roll again":
                    break
        for side, initiative in (([fight.party[0], *party], ours), ([fight.monsters[0], *monsters], theirs)):
            for creature in side:
                creature.initiative = initiative

    def _score(self, fight: Fight, creature: Creature, scoring: Formula, side: str = "") -> int:
        if fight.narrator:
            fight.narrator.rolling(f"initiative for {side or creature.name}", None if side else creature)
        key = (self, creature.profile) if self._steady else None
        score = fight.memo.run(key, fight.dice, _scored, fight, creature, scoring)
        if fight.narrator:
            fight.narrator.scored(creature, side, score)
        return score


def _scored(dice: Dice, fight: Fight, creature: Creature, scoring: Formula) -> int:
    return int(scoring.run(scope_of({"me": creature, "<fight>": fight}, dice)))
