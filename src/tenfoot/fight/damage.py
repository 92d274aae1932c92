"""How much a blow deals, by the rulebook's [fight.damage]."""

from collections.abc import Mapping

from tenfoot.dice.sources import Dice, Highest
from tenfoot.errors import TenfootError
from tenfoot.fight.state import Creature
from tenfoot.fight.steps import is_steady
from tenfoot.rules.definitions import formula
from tenfoot.rules.faults import Written
from tenfoot.rules.formula import Formula, Language
from tenfoot.rules.values import NO_DICE, NUMBER, TEXT, YES_NO, Kind, Scope, scope_of
from tenfoot.words import match


class Damage:
    def __init__(self, written: Mapping[str, Written], language: Language, creature: Kind) -> None:
        def part(name: str, kind: Kind, knows: Mapping[str, Kind], *, dice: bool = False) -> Formula:
            if name not in written:
                raise TenfootError(f"A fight needs {name} under [fight.damage].")
            return formula(written[name], language.knowing({"me": creature, **knows}), kind, dice=dice)

        self.weapon = part("weapon", NUMBER, {}, dice=True)
        self.kind = part("kind", TEXT, {})
        self.melee = part("melee", YES_NO, {})
        self._critical = part("critical", NUMBER, {"rolled": NUMBER, "most": NUMBER}, dice=True)
        self._taken = part("taken", NUMBER, {"amount": NUMBER, "kind": TEXT, "resisted": YES_NO, "vulnerable": YES_NO})
        self.steady = is_steady(
            *(each.uses for each in (self.weapon, self.kind, self.melee, self._critical, self._taken))
        )

    def dealt(self, damage: Formula, attacker: Creature, dice: Dice, *, critical: bool) -> int:
        def rolled(with_dice: Dice) -> int:
            amount: int = damage.run(scope_of({**attacker.values, "me": attacker}, with_dice))
            return amount

        if not critical:
            return rolled(dice)
        lazily = {"rolled": lambda scope: rolled(dice), "most": lambda scope: rolled(Highest())}
        amount: int = self._critical.run(scope_of({"me": attacker}, dice, lazily))
        return amount

    def taken(self, target: Creature, amount: int, kind: str) -> int:
        scope: Scope = scope_of({"me": target, "amount": amount, "kind": kind}, NO_DICE)
        scope["resisted"] = match(kind, target.profile.get("resists", ())) is not None
        scope["vulnerable"] = match(kind, target.profile.get("vulnerable", ())) is not None
        return max(0, int(self._taken.run(scope)))
