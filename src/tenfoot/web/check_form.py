"""The form for a check, as far as it has been filled in: its inputs, and the odds that they give."""

from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from tenfoot.campaign.commands.checks import CheckRequest
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.chances import WayToRoll, picker, ways
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Value
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.rules import Rules
from tenfoot.web.advice import with_advice
from tenfoot.web.rendering import anchor


class KeptValues(BaseModel):
    """Values that the referee entered, kept while the form shows a check that has no box for them."""

    on: str | None = None
    vs: str | None = None
    secret: bool = False


class CheckSoFar(CheckRequest):
    """The check form as posted. `drawn_for` and `drawn_as` are the check and the rollers that it was rendered for."""

    model_config = ConfigDict(extra="ignore", defer_build=False)

    check: str = ""
    drawn_for: str = ""
    drawn_as: str = ""
    kept: KeptValues = KeptValues()

    @property
    def rollers(self) -> str:
        return anchor(repr((self.who, self.party)))

    def still_meant(self, rules: Rules) -> "CheckSoFar":
        """A copy without the values that no longer apply, now that the check or its rollers have changed."""
        check, drawn = rules.check(self.check), rules.checks.get(self.drawn_for)
        # A secret check's box is ticked by default, so the tick is not carried over to the next check.
        secret = self.kept.secret and self.secret is not False if drawn and drawn.secret else bool(self.secret)
        kept = KeptValues(on=self.on or self.kept.on, vs=self.vs or self.kept.vs, secret=secret)
        if drawn is check:
            gone = personal_inputs(check) if self.drawn_as != self.rollers else set()
            given = {name: value for name, value in self.given.items() if name not in gone}
            return self.model_copy(update={"given": given, "kept": kept})
        on, vs = kept.on if check.remembers else None, kept.vs if check.footprint.reads("foe") else None
        return CheckSoFar(
            check=self.check, who=self.who, party=self.party, secret=secret or None, on=on, vs=vs, kept=kept
        )


@dataclass
class CheckForm:
    """What the check form shows. `usual` is each input's value if left blank, and `rollers` each roller's odds.

    `against` is the opponent, whether named or taken from those at hand.
    """

    check: Check
    picker: Field | None
    opponents: list[str]
    obstacles: list[str]
    usual: dict[str, Value] = field(default_factory=dict)
    rollers: dict[str, list[WayToRoll]] = field(default_factory=dict)
    trouble: str | None = None
    against: str | None = None

    @property
    def inputs(self) -> list[Field]:
        return list(self.check.inputs.values())

    @property
    def personal(self) -> set[str]:
        return personal_inputs(self.check)

    @property
    def needs_pick(self) -> bool:
        return any(way.given for each in self.rollers.values() for way in each)


def personal_inputs(check: Check) -> set[str]:
    """The inputs that are read from a sheet by default, and so are cleared when another character is picked."""
    return {name for name, source in check.froms.items() if source.footprint.reads("me")}


def check_form(state: CampaignState, request: CheckRequest) -> CheckForm:
    check = request.rule(state)
    obstacles = [each["name"] for each in state.records.all("obstacle").values()]
    form = CheckForm(check, picker(check), _opponents(state) if check.footprint.reads("foe") else [], obstacles)
    try:
        names = request.names(state) or [""]
        usual = [
            input_values(check, request.model_copy(update={"given": {}}).situation(state, check, n)) for n in names
        ]
        form.usual = {name: value for name, value in usual[0].items() if all(u.get(name) == value for u in usual)}
        situations = {name: request.situation(state, check, name) for name in names}
        form.against = next((each.foe["name"] for each in situations.values() if each.foe), None)
        form.rollers = {name: ways(check, each) for name, each in situations.items()}
    except TenfootError as error:
        form.trouble = with_advice(error)
    return form


def input_values(check: Check, situation: Situation) -> dict[str, Value]:
    """What each input comes to, leaving out those that nothing settles."""
    scope, values = check.scope(situation, complete=False), {}
    for name in check.inputs:
        with suppress(TenfootError):
            values[name] = scope[name]
    return values


def _opponents(state: CampaignState) -> list[str]:
    fight = state.world.fight
    fighting = [each.name for each in fight.monsters_standing] if fight else []
    return list(dict.fromkeys([*fighting, *(each.name for each in state.party), *state.game.bestiary.places]))
