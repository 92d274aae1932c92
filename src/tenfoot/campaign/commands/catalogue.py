"""Every command, as one type that JSON can be read into."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from tenfoot.campaign.commands import (
    adventures,
    animals,
    asking,
    characters,
    checks,
    clock,
    companions,
    conditions,
    encounters,
    exploring,
    monsters,
    notes,
    obstacles,
    party,
    phones,
    random_tables,
    rolls,
    rooms,
    rulebooks,
    things,
    trade,
    traps,
    treasure,
    uses,
    wounds,
)
from tenfoot.campaign.commands import fight_actions as actions
from tenfoot.campaign.commands import fight_overrides as overrides
from tenfoot.campaign.commands import fight_turns as turns
from tenfoot.errors import TenfootError
from tenfoot.text.validation_errors import errors_in_words


class UndoOrRedo(BaseModel):
    """The base of undo and redo, which move through the journal without adding an entry."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    steps: int = 1


class Undo(UndoOrRedo):
    """Takes back the last command, or several."""

    do: Literal["undo"] = "undo"


class Redo(UndoOrRedo):
    """Puts back what was undone, with the same dice."""

    do: Literal["redo"] = "redo"


AnyCommand = Annotated[
    checks.MakeCheck | rolls.Roll | rolls.Reveal | asking.Ask | asking.Answer | asking.Withdraw | phones.Allow
    | Undo | Redo | clock.PassTurns | clock.PassDays | notes.Note | obstacles.ResetObstacle
    | characters.AddCharacter | characters.RollParty | characters.SetCharacter | characters.LevelUp
    | characters.ChangeGear | characters.SetStandingOrder | characters.Retire | characters.ImportParty
    | party.SetParty | party.Award | party.March | uses.UseItem | uses.Cast | uses.Thwart | trade.Buy | trade.HandOver
    | trade.Shop | trade.Sell | things.Drop | things.Wield | things.Stow | things.Douse | things.NameThing
    | treasure.AddTreasure | treasure.RollHoard | treasure.TakeTreasure | treasure.LeaveTreasure
    | clock.Journey | encounters.Meet | encounters.Dismiss | phones.ShareSeat
    | turns.StartFight | turns.Next | turns.MonstersTurn | turns.PlayRound | turns.EndFight
    | actions.Attack | actions.PartyAttacks | actions.Pass | actions.Flee | actions.Cue | actions.Save | actions.Morale
    | wounds.Hurt | wounds.Heal | conditions.SetCondition | overrides.Override | overrides.Reinforce
    | overrides.ShowMonsters
    | monsters.SaveMonster | monsters.SaveMonsters | monsters.ImportMonsters | monsters.RemoveMonster
    | random_tables.ImportTables | random_tables.RollTable
    | random_tables.ResetTable | random_tables.RemoveTable
    | adventures.ImportAdventure | adventures.NewAdventure | adventures.RemoveAdventure | adventures.WriteRoom
    | adventures.RemoveRoom | adventures.MatchMonster
    | exploring.Go | exploring.Explore | exploring.SetDoor | traps.SetTrapState | traps.SpringTrap
    | rooms.UncoverTreasure | rooms.NoteRoom | rooms.ClearRoom
    | animals.AddAnimal | animals.LoadAnimal | animals.UnloadAnimal | animals.Ride | animals.HurtAnimal
    | animals.RemoveAnimal
    | companions.Bond | rulebooks.ChangeSettings | rulebooks.Adopt | rulebooks.DropBook | rulebooks.TakeBook,
    Field(discriminator="do"),
]  # fmt: skip


def read_command(fields: Mapping[str, Any]) -> AnyCommand:
    try:
        return _reader().validate_python(fields)
    except ValidationError as invalid:
        raise TenfootError(errors_in_words(invalid.errors())) from None


@cache
def _reader() -> TypeAdapter[AnyCommand]:
    return TypeAdapter(AnyCommand)
