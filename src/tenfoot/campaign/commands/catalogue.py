"""Every command, as one type that JSON can be read into."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tenfoot.campaign import obstacles
from tenfoot.campaign.commands import asking, characters, companions, monsters, rolls, wounds
from tenfoot.campaign.commands import clock as chronicle
from tenfoot.campaign.commands import fight_actions as actions
from tenfoot.campaign.commands import fight_overrides as overrides
from tenfoot.campaign.commands import fight_turns as turns
from tenfoot.campaign.commands import rulebooks as house_rules
from tenfoot.campaign.state import CampaignState, Command


class Travel(BaseModel):
    """Moves along the journal, and adds nothing to it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    steps: int = 1


class Undo(Travel):
    """Takes back the last command, or several."""

    do: Literal["undo"] = "undo"


class Redo(Travel):
    """Puts back what was undone, with the same dice."""

    do: Literal["redo"] = "redo"


class SaveMonster(Command):
    """Adds one monster, given as the keys of a rulebook's [monster] section."""

    do: Literal["save-monster"] = "save-monster"
    name: str
    fields: dict[str, Any]
    replace: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        return monsters.ImportMonsters(monsters={self.name: self.fields}, replace=self.replace).apply(state)

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "name": self.name}


AnyCommand = Annotated[
    rolls.MakeCheck | rolls.Roll | rolls.Reveal | asking.Ask | asking.Answer | asking.Withdraw | asking.Allow
    | Undo | Redo | chronicle.PassTurns | chronicle.Note | obstacles.ResetObstacle
    | characters.AddCharacter | characters.SetCharacter | characters.LevelUp | characters.ChangeGear
    | characters.Retire | characters.ImportParty
    | turns.StartFight | turns.Next | turns.MonstersTurn | actions.Attack | actions.Cast | actions.Pass | actions.Flee
    | actions.Cue | actions.Save | actions.Morale | turns.EndFight
    | wounds.Hurt | wounds.Heal | overrides.Override | overrides.SetCondition | overrides.Reinforce
    | overrides.ShowMonsters
    | SaveMonster | monsters.ImportMonsters | monsters.RemoveMonster | companions.Bond
    | house_rules.ChangeSettings | house_rules.Adopt | house_rules.DropBook,
    Field(discriminator="do"),
]  # fmt: skip
