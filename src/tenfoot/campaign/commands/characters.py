"""Commands that make and change characters."""

from dataclasses import replace
from typing import Any, Literal

from tenfoot.campaign.battle import catch_up
from tenfoot.campaign.state import CampaignState, Character, Command
from tenfoot.dice.notation import Notation
from tenfoot.errors import TenfootError
from tenfoot.formula.values import LIST, shown
from tenfoot.rulebook.party import MAX_CHARACTERS, read_party
from tenfoot.rulebook.sheets import Sheet
from tenfoot.words import choose, find, listed, match, spoken


def _join(state: CampaignState, sheet: Sheet) -> None:
    characters = state.characters
    if match(sheet["name"], [each.name for each in characters]):
        raise TenfootError(f"There is already a character called {sheet['name']}.")
    if len(state.party) >= MAX_CHARACTERS:
        raise TenfootError(f"A party can have at most {MAX_CHARACTERS} characters. Retire some.")
    state.save(Character(f"{state.entry:09}.{len(characters):06}", sheet))
    state.announce(f"{sheet['name']} joins the party.")


def _change(state: CampaignState, character: Character, sheet: Sheet, *, announced: str = "") -> Sheet:
    """Saves the sheet. The players hear only what is `announced`, as one's sheet is not another's business."""
    before, after = (state.rules.sheets.filled(each) for each in (character.sheet, sheet))
    others = [each.name for each in state.characters if each.id != character.id]
    if match(sheet["name"], others):
        raise TenfootError(f"There is already a character called {sheet['name']}.")
    changes = [
        f"{spoken(name)} {f'{shown(before[name])} → ' if name in before else ''}{shown(value)}"
        for name, value in after.items()
        if shown(before.get(name, "")) != shown(value)
    ]
    state.save(replace(character, sheet=sheet))
    if announced:
        state.announce(announced)
    state.confide(f"{character.name}: {'; '.join(changes) or 'no change'}.")
    catch_up(state)
    return after


class AddCharacter(Command):
    """Adds a character. With `roll`, whatever the rulebook can roll and is not given is rolled."""

    do: Literal["add-character"] = "add-character"
    fields: dict[str, Any]
    roll: bool = False

    def apply(self, state: CampaignState) -> Sheet:
        sheet = state.rules.sheets.new(self.fields, state.dice if self.roll else None)
        _join(state, sheet)
        return state.rules.sheets.filled(sheet)


class SetCharacter(Command):
    """Changes fields of a sheet."""

    do: Literal["set-character"] = "set-character"
    who: str
    fields: dict[str, Any]

    def apply(self, state: CampaignState) -> Sheet:
        character = state.character(self.who)
        if not self.fields:
            raise TenfootError("Say what to change, as in level=4.")
        return _change(state, character, state.rules.sheets.changed(character.sheet, self.fields))


class LevelUp(Command):
    """Adds a level, and with `hp` (a number or dice) more hit points."""

    do: Literal["level-up"] = "level-up"
    who: str
    hp: str | None = None

    def apply(self, state: CampaignState) -> Sheet:
        character, sheets = state.character(self.who), state.rules.sheets
        choose("field", "level", sheets.fields)
        profile = sheets.profile(character.sheet)
        changes = {"level": profile["level"] + 1}
        if self.hp is not None:
            state.dice.purpose, state.dice.roller = f"{character.name}'s hit points", character.name
            gained = max(0, Notation.read(self.hp).roll(state.dice).total)
            changes |= {"hp": profile["hp"] + gained, "max_hp": profile["max_hp"] + gained}
        announced = f"{character.name} reaches level {changes['level']}."
        return _change(state, character, sheets.changed(character.sheet, changes), announced=announced)


class ChangeGear(Command):
    """Adds things to a list on the sheet, or drops them."""

    do: Literal["gear"] = "gear"
    who: str
    add: list[str] = []
    drop: list[str] = []
    field: str = "gear"

    def apply(self, state: CampaignState) -> Sheet:
        character, sheets = state.character(self.who), state.rules.sheets
        lists = {name: each for name, each in sheets.fields.items() if each.kind.fits(LIST)}
        name = find("list on a sheet", self.field, lists).name
        things = list(character.sheet.get(name, ()))
        if not (self.add or self.drop):
            raise TenfootError(f"Say what to add or drop. {character.name} has {listed(things)}.")
        for thing in self.drop:
            things.remove(choose(f"thing in {character.name}'s {name}", thing, things))
        return _change(state, character, sheets.changed(character.sheet, {name: things + self.add}))


class Retire(Command):
    """Takes a character out of the party, or with `back` brings them in again. Their sheet is kept."""

    do: Literal["retire"] = "retire"
    who: str
    back: bool = False

    def apply(self, state: CampaignState) -> None:
        character = state.character(self.who)
        if character.retired != self.back:
            raise TenfootError(f"{character.name} is {'not' if self.back else 'already'} retired.")
        state.save(replace(character, retired=not self.back))
        state.announce(f"{character.name} {'rejoins the party' if self.back else 'retires'}.")
        catch_up(state)


class ImportParty(Command):
    """Adds the characters of a party file. With `replace`, they overwrite any of the same name."""

    do: Literal["import-party"] = "import-party"
    text: str
    file: str = "The party file"
    replace: bool = False

    def apply(self, state: CampaignState) -> None:
        for sheet in read_party(self.text, self.file, state.rules.sheets):
            if not match(sheet["name"], [each.name for each in state.characters]):
                _join(state, sheet)
            elif self.replace:
                _change(state, state.character(sheet["name"]), sheet)
            else:
                raise TenfootError(
                    f"There is already a character called {sheet['name']}. To overwrite them, say --replace."
                )

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "file": self.file}
