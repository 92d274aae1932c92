"""The rulebooks' [fight] sections, compiled."""

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula, overlay
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NO_DICE, NUMBER, TEXT, YES_NO, Kind, scope_of
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.fights.damage import Damage
from tenfoot.rulebook.fights.steps import Step
from tenfoot.rulebook.fights.turn_order import TurnOrder
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import choose, find


class Combat:
    def __init__(self, rules: Rules, language: Language) -> None:
        self.rules, self.against = rules, rules.words.saves
        self._steps: dict[str, Step] = {}
        self.default_dc, self.surprised = 0, ""
        self.morale_moments: list[Formula] = []
        self.tests_morale = False
        # Formulas that read `me`: whether a monster never tests morale, and how many attacks a character makes.
        self.steadfast: Formula | None = None
        self.attacks: Formula | None = None
        sections = [(book.place / "fight", book.contents.fight) for book in rules.books if book.contents.fight]
        if not sections:
            raise TenfootError("These rules have no [fight] section. Build on a book that has one.")
        written = rules.written_under("fight")
        damage: dict[str, Written] = {}
        qualities: dict[str, Written] = {}
        synonyms: dict[str, list[str]] = {}
        dealt_by: dict[str, list[str]] = {}
        places: dict[str, Place] = {}
        for place, section in sections:
            damage = overlay(damage, _formulas(section.damage), place / "damage")
            qualities = overlay(qualities, section.damage.qualities, place / "damage" / "qualities")
            synonyms |= section.damage.also_called
            dealt_by |= section.damage.dealt_by
            places |= {name: place / name for name, step in section if isinstance(step, schema.Step)}
        faults, last = language.faults, sections[-1][0]
        for name, step in rules.steps.items():
            with faults.at(places[name]):
                self._read_step(name, step, places[name], language)
        for needed in {"order", "hit_points"} - written.keys() | {"attack", "defence"} - rules.steps.keys():
            faults.add(last, f"A fight needs {needed}.")
            faults.stop_if_any()
        if {"attack", "defence"} <= self._steps.keys():
            self.attack, self.defence = self._steps["attack"], self._steps["defence"]
        with faults.at(written["order"].place):
            self.order = TurnOrder.read(written["order"], rules, language)
        precedence, own = written.get("precedence"), language.knowing({"me": rules.creature})
        self.precedence = formula(precedence, own, NUMBER, dice=False) if precedence else None
        with faults.at(last / "damage"):
            self.damage = Damage(damage, qualities, synonyms, dealt_by, language, rules.creature)
        knows = {"me": rules.creature, "printed": rules.conversion.printed}
        self.hit_points = formula(written["hit_points"], language.knowing(knows), NUMBER)
        reward = written.get("reward")
        self.reward = formula(reward, language.knowing(knows), NUMBER, dice=False) if reward else None

    def step(self, name: str) -> Step:
        if name not in self._steps:
            raise TenfootError(f"These rules do not say how to settle that: they have no [fight.{name}].")
        return self._steps[name]

    def has_step(self, name: str) -> bool:
        return name in self._steps

    def _read_step(self, name: str, section: schema.Step, place: Place, language: Language) -> None:
        facts: dict[str, Kind] = (
            {"attack_bonus": NUMBER, **language.unused({"ranged": YES_NO})} if name == "defence" else {}
        )
        own = language.knowing({"me": self.rules.creature})
        if name == "attack" and section.times:
            self.attacks = formula(Written(section.times, place / "times"), own, NUMBER, dice=False)
        if name == "save":
            if section.against:
                find("table", section.against, self.rules.tables)
            dc = formula(Written(section.default_dc or "0", place / "default_dc"), language, NUMBER, dice=False)
            self.default_dc = dc.run(scope_of({}, NO_DICE))
        if name in ("save", "monster_save"):
            facts = {"against": self.against, "dc": NUMBER, "bonus": NUMBER, **language.unused({"kind": TEXT})}
        if "ranged" in facts and _asks_if_ranged(self.rules.check(section.check)):
            section = section.model_copy(update={"given": {"ranged": "ranged"} | section.given})
        if name == "surprise":
            self.surprised = choose("condition", section.condition or "surprised", self.rules.conditions)
        if name == "morale":
            self.tests_morale = section.automatic
            if section.unless:
                self.steadfast = formula(Written(section.unless, place / "unless"), own, YES_NO, dice=False)
            counting = language.knowing({"fallen": NUMBER, "monsters": NUMBER, **language.unused({"down": NUMBER})})
            moments = (Written(text, place / "suggested") for text in section.suggested)
            self.morale_moments = [formula(moment, counting, YES_NO, dice=False) for moment in moments]
        self._steps[name] = Step.read(name, section, place, facts, self.rules, language)


def _asks_if_ranged(check: Check) -> bool:
    """Whether the check has a yes-or-no input called ranged, which a fight then fills without a `given`."""
    return "ranged" in check.inputs and check.inputs["ranged"].kind.fits(YES_NO)


def _formulas(section: schema.Section) -> dict[str, str]:
    return {name: text for name, text in section.written().items() if isinstance(text, str)}
