"""A character's sheet, laid out to be shown."""

from dataclasses import dataclass
from typing import Any

from tenfoot.campaign.state import CampaignState, Character
from tenfoot.formula.values import shown
from tenfoot.rulebook.sheets import Sheet
from tenfoot.words import spoken


@dataclass(frozen=True)
class CharacterView:
    name: str
    summary: str
    retired: bool
    sheet: Sheet
    worked_out: Sheet
    companions: list[str]

    def as_json(self) -> dict[str, Any]:
        return self.sheet | {
            name: value for name, value in vars(self).items() if name != "sheet" and name not in self.sheet
        }


def character_view(state: CampaignState, character: Character) -> CharacterView:
    sheets = state.rules.sheets
    companions = [
        each["name"] + "".join(f", {spoken(name)} {shown(value)}" for name, value in each["rolled"].items())
        for each in state.records.all("companion").values()
        if each["master"] == character.id
    ]
    sheet = character.sheet
    return CharacterView(
        character.name,
        sheets.summary(sheet),
        character.retired,
        sheets.filled(sheet),
        sheets.worked_out(sheet),
        companions,
    )
