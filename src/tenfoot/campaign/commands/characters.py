"""Commands that make and change characters."""

from collections import Counter
from collections.abc import Mapping
from itertools import count, islice
from typing import Any, Literal

from pydantic import Field

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.field_changes import final_values, with_more, without
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.party_members import resume_all
from tenfoot.campaign.state import CampaignState
from tenfoot.dice.notation import Notation
from tenfoot.dice.ranges import parse_amount
from tenfoot.dice.sources import Highest
from tenfoot.dice.tree import only_dice
from tenfoot.engine import changes
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.conditions import put_out, revive
from tenfoot.engine.party_file_members import overwrite
from tenfoot.engine.things.bare_lights import pick_to_part_with
from tenfoot.engine.things.picking import read_typed
from tenfoot.engine.things.places import Carried, consume, make, on
from tenfoot.engine.uses import refuse
from tenfoot.engine.world import DEAD, Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.values import LIST, NUMBER, YES_NO_WORDS
from tenfoot.rulebook.characters.party_files import MAX_CHARACTERS, Member, read_party
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.fields import Field as SheetField
from tenfoot.things.lexicon import PLAIN
from tenfoot.things.stacks import counts, read_all
from tenfoot.words import choose, counted, find, key, listed, match, tidy_name

_ENTRIES_TO_CORRECT_IN = 10
_PARTY_IS_FULL = f"A party can have at most {MAX_CHARACTERS} characters. Retire some."


def _join(state: CampaignState, sheet: Sheet, *, is_rolled: bool = False) -> Sheet:
    if len(state.party) >= MAX_CHARACTERS:
        raise TenfootError(_PARTY_IS_FULL)
    if (rank := state.rules.sheets.rank) and rank not in sheet and state.world.marching_order:
        sheet = sheet | {rank: max(each.usual[rank] for each in state.party if not each.is_lost)}
    start = len(state.events)
    state.announce(f"{sheet['name']} joins the party.", changes.join(state.play, state.new_id(), sheet))
    state.events.insert(start, state.events.pop())
    if is_rolled:
        state.play.fire("I am rolled up", character := state.characters[-1])
        if state.rules.spells and (empty := state.game.casting.empty_slots(character.usual)):
            state.notices.append(f"{character.name} has room for {counted(empty, 'more spell')}, left for you to pick.")
    return sheet_of(state.characters[-1])


def _rewrite(state: CampaignState, character: Creature, sheet: Sheet) -> Sheet:
    if not changes.rewrite(state.play, character, sheet) and not state.events:
        state.confide(f"{character.name}: no change.", character)
    return state.rules.sheets.filled(sheet_of(character))


def set_out(state: CampaignState, creature: Creature, word: object) -> None:
    """Puts a creature out or brings it back. `word` is no, yes (meaning dead), or a state such as fled."""
    is_out = YES_NO_WORDS.get(key(str(word)))
    if is_out is False and not creature.out:
        state.confide(f"{creature.name} is not out.", creature)
    elif is_out is False:
        revive(state.play, creature)
    else:
        put_out(state.play, creature, DEAD if is_out else tidy_name(str(word)))


def _refuse_slips(state: CampaignState, sheet: Sheet, before: Mapping[str, Any] = {}) -> None:
    """Refuses a score that was typed as more than twice what can be rolled, unless the book gives it a `max`."""
    for name, field in state.rules.sheets.fields.items():
        most = _highest_roll(field)
        if most and sheet.get(name, 0) > 2 * most and sheet[name] != before.get(name):
            raise TenfootError(
                f"{sheet['name']}: {name} {sheet[name]:,} looks like a slip, as the most that can be rolled is {most}. "
                f"It can be up to {2 * most}, unless a rulebook gives it a max."
            )


def _highest_roll(field: SheetField) -> int | None:
    """None unless it is a score with no `max`, which is rolled on dice alone."""
    roll = parse_amount(field.ask.roll or "0") if field.is_a_score and field.ask.max is None else None
    return Highest().total(roll) if roll and only_dice(roll) else None


def _with_maximum_corrected(state: CampaignState, character: Creature, fields: dict[str, Any]) -> dict[str, Any]:
    """The typed `fields`, with max_hp added if they correct a mistyped hp.

    Typing hp alone can raise the maximum, so typing it again before anything else happens to the character lowers the
    maximum too.
    """
    if not (typed := match("hp", fields)) or match("max_hp", fields):
        return fields
    hp = int(str(state.rules.sheets.field("hp").read(fields[typed])))
    before = _maximum_before_slip(state, character)
    if before is not None and 0 < hp < character.max_hp:
        fields = fields | {"max_hp": max(before, hp)}
    if (most := fields.get("max_hp", max(hp, character.max_hp))) == hp != character.max_hp:
        state.particulars["typed_maximum"] = {character.id: [character.max_hp if before is None else before, most]}
    return fields


def _maximum_before_slip(state: CampaignState, character: Creature) -> int | None:
    for entry in islice(state.journal.latest(), _ENTRIES_TO_CORRECT_IN):
        if entry.status == "done" and (typed := entry.command.get("typed_maximum", {}).get(character.id)):
            return int(typed[0]) if typed[1] == character.hp == character.max_hp else None
        if entry.status == "done" and any(character.id in each.about for each in entry.events):
            return None
    return None


class AddCharacter(Command):
    """Adds a character. With `roll`, whatever the rulebook can roll and is not given is rolled."""

    do: Literal["add-character"] = "add-character"
    fields: dict[str, Any]
    roll: bool = False

    def apply(self, state: CampaignState) -> Sheet:
        sheet = _rolled_up(state, self.fields) if self.roll else state.rules.sheets.new(self.fields)
        _refuse_slips(state, sheet)
        sheet = _join(state, sheet, is_rolled=self.roll)
        if match("hp", self.fields) and not match("max_hp", self.fields) and "hp" in sheet:
            state.particulars["typed_maximum"] = {state.characters[-1].id: [1, sheet["hp"]]}
        return state.rules.sheets.filled(sheet)


class RollParty(Command):
    """Rolls up `count` characters, with names and any fields that the rulebook's lineup gives.

    `fields` apply to all.
    """

    do: Literal["roll-party"] = "roll-party"
    count: int = Field(default=4, ge=1, le=MAX_CHARACTERS)
    fields: dict[str, Any] = {}

    def apply(self, state: CampaignState) -> dict[str, Any]:
        sheets, start = state.rules.sheets, len(state.characters)
        for _ in range(self.count):
            lined_up = sheets.lineup[len(state.party) % len(sheets.lineup)] if sheets.lineup else {}
            usual = {
                name: _rolled(state, name, each) for name, each in lined_up.items() if not match(name, self.fields)
            }
            _join(state, _rolled_up(state, {"name": _new_name(state), **usual, **self.fields}), is_rolled=True)
        return {"names": [each.name for each in state.characters[start:]]}


def _rolled(state: CampaignState, field: str, value: object) -> object:
    """A value from the rulebook's lineup, rolled if it is dice for a number field."""
    if not (isinstance(value, str) and state.rules.sheets.field(field).kind.fits(NUMBER)):
        return value
    state.play.rolling("a new character's {}", field)
    return Notation.read(value).roll(state.dice).total


def _rolled_up(state: CampaignState, given: dict[str, Any]) -> Sheet:
    sheets = state.rules.sheets
    unsaid = (each for each in sheets.fields.values() if not (match(each.name, given) or each.ask.roll))
    picked = {each.name: _picked(state, each) for each in unsaid if each.ask.exactly and each.choices}
    return sheets.new(given | picked, state.dice)


def _picked(state: CampaignState, field: SheetField) -> list[object]:
    """Random choices for a list that must have an exact number of them. What the party has least of comes first."""
    state.play.rolling("a new character's {}", field.name)
    had = Counter(choice for each in state.party if not each.is_lost for choice in each.sheet.get(field.name, ()))
    picked: list[object] = []
    for _ in range(field.ask.exactly or 0):
        left = [choice for choice in field.choices if choice not in picked]
        rarest = [choice for choice in left if had[choice] == min(had[each] for each in left)]
        picked.append(state.dice.one_of(rarest))
    return picked


def _new_name(state: CampaignState) -> str:
    taken = [each.name for each in state.world.creatures]
    state.play.rolling("a name")
    if free := [name for name in state.rules.sheets.names if not match(name, taken)]:
        return state.dice.one_of(free)
    return next(name for number in count(1) if not match(name := f"Character {number}", taken))


class SetCharacter(Command):
    """Changes fields of a sheet. A field name ending in + or - adds or subtracts. `out` is no, dead or another word."""

    do: Literal["set-character"] = "set-character"
    who: str
    fields: dict[str, Any]

    def apply(self, state: CampaignState) -> Sheet:
        character, sheets, typed = state.character(self.who), state.rules.sheets, dict(self.fields)
        if not typed:
            raise TenfootError("Nothing was given to change.", Advice.GIVE_VALUES, example="level=4")
        if (out := match("out", typed)) and not match("out", sheets.fields):
            set_out(state, character, typed.pop(out))
        present = sheets.profile(sheet_of(character))
        fields = final_values(
            typed, lambda name: sheets.fields.get(match(name, sheets.fields) or ""), present.__getitem__
        )
        hp = match("hp", fields) if "hp" in sheets.fields else None
        if hp and hp not in typed:
            # Adding hit points is healing, which neither raises the dead nor passes the maximum.
            check_alive(character)
            fields[hp] = max(0, fields[hp] if match("max_hp", fields) else min(fields[hp], character.max_hp))
        elif hp:
            fields = _with_maximum_corrected(state, character, fields)
        sheet = sheets.changed(sheet_of(character), fields)
        _refuse_slips(state, sheet, character.sheet)
        if hp and not match("max_hp", typed) and 0 < character.max_hp < sheet["max_hp"]:
            state.notices.append(
                f"That raises {character.name}'s hit points when unhurt from {character.max_hp} to {sheet['max_hp']}."
            )
        return _rewrite(state, character, sheet)


class LevelUp(Command):
    """Adds a level, and hit points: `hp`, which is a number or dice, or else what the rulebook rolls."""

    do: Literal["level-up"] = "level-up"
    who: str
    hp: str | None = None
    anyway: bool = False

    def apply(self, state: CampaignState) -> Sheet:
        check_alive(character := state.character(self.who))
        refuse(None if self.anyway else changes.why_no_level(state.game, character))
        changes.level_up(state.play, character, None if self.hp is None else Notation.read(self.hp))
        return state.rules.sheets.filled(sheet_of(character))


class ChangeGear(Command):
    """Adds things to the gear or another list on the sheet, or strikes them off. "6 torches" is six of one thing."""

    do: Literal["gear"] = "gear"
    who: str
    add: list[str] = []
    drop: list[str] = []
    field: str | None = None

    def apply(self, state: CampaignState) -> Sheet:
        character, sheets = state.character(self.who), state.rules.sheets
        lists = {name: each for name, each in sheets.fields.items() if each.kind.fits(LIST)}
        field = find("list on a sheet", self.field or sheets.roles.gear, lists)
        things = tuple(character.sheet.get(field.name, field.default or ()))
        if not (self.add or self.drop):
            raise TenfootError(f"Say what to add or drop. {character.name} has {listed(things)}.")
        if field.name == sheets.roles.gear and field.kind.lexicon:
            self._change_gear(state, character)
        else:
            _rewrite(state, character, sheets.changed(sheet_of(character), {field.name: self._of(character, field)}))
        held = read_all(character.sheet.get(field.name, ()), field.kind.lexicon or PLAIN)
        return {"counts": counts(held)} | sheets.filled(sheet_of(character))

    def _change_gear(self, state: CampaignState, character: Creature) -> None:
        play, world = state.play, state.world
        with state.witness.summing():
            for typed in self.drop:
                for place, thing in pick_to_part_with(play, on(character), typed):
                    consume(play, [thing], place)
            make(play, [read_typed(world, each) for each in self.add if each.strip()], Carried(character))
        if not state.events:
            state.confide(f"{character.name}: no change.", character)

    def _of(self, character: Creature, field: SheetField) -> tuple[str, ...]:
        """What a list other than the gear becomes."""
        entries: Any = character.sheet.get(field.name, field.default or ())
        for entry in self.drop:
            entries = without(field, entries, entry, f"{character.name}'s {field.name}")
        for entry in filter(str.strip, self.add):
            entries = with_more(field, entries, entry) if field.kind.lexicon else (*entries, entry)
        return tuple(entries)


class SetStandingOrder(Command):
    """Says how a character takes a choice that the rules offer: always, never, when asked each time, or as usual."""

    do: Literal["standing-order"] = "standing-order"
    who: str
    choice: str
    order: Literal["always", "never", "ask", "usual"]

    def apply(self, state: CampaignState) -> None:
        character, offered = state.character(self.who), state.play.game.choices
        within = [each for each in offered if key(self.choice) in key(each)]
        choice = within[0] if len(within) == 1 else choose("choice in these rules", self.choice, offered)
        others = {name: order for name, order in character.standing_orders.items() if name != key(choice)}
        character.standing_orders = others | ({} if self.order == "usual" else {key(choice): self.order})
        ways = {"ask": "will be asked each time whether to", "usual": "will be asked, when it matters, whether to"}
        state.announce(f"{character.name} {ways.get(self.order, f'will {self.order}')} {choice}.", character)


class Retire(Command):
    """Takes a character out of the party, or with `back` brings them in again. Their sheet is kept."""

    do: Literal["retire"] = "retire"
    who: str
    back: bool = False

    def apply(self, state: CampaignState) -> None:
        character, play = state.character(self.who), state.play
        if character.retired != self.back:
            raise TenfootError(f"{character.name} is {'not' if self.back else 'already'} retired.")
        character.retired = not self.back
        state.announce(f"{character.name} {'rejoins the party' if self.back else 'retires'}.", character)
        state.records.put("ask", character.id, None)
        if character.fighting:
            with state.fighting():
                if not character.out:
                    put_out(play, character, "retired")
                elif character.out == "retired":
                    revive(play, character)


def _how_they_are(character: Creature) -> str:
    states = [f"{character.hp} of {character.max_hp} hp"] if character.max_hp else []
    states += [character.out] if character.out else []
    states += ["retired"] if character.retired else []
    return ", ".join(dict.fromkeys([*states, *character["conditions"]])) or "well"


class ImportParty(Command):
    """Adds the characters of a party file. With `replace`, they overwrite any of the same name."""

    do: Literal["import-party"] = "import-party"
    text: str
    file: str = "The party file"
    replace: bool = False

    def apply(self, state: CampaignState) -> None:
        members = read_party(self.text, self.file, state.rules.sheets)
        restored = [each for each in members if self._take_in(state, each)]
        resume_all(state, members)
        if len(state.party) > MAX_CHARACTERS:
            raise TenfootError(_PARTY_IS_FULL)
        for member in members:
            character = state.character(member.sheet["name"])
            if member in restored or character.out or character.conditions:
                state.confide(f"{character.name}: {_how_they_are(character)}.", character)

    def _take_in(self, state: CampaignState, member: Member) -> bool:
        """Gives the campaign this sheet, and says whether one who was there already is being restored whole."""
        name = member.sheet["name"]
        if match(name, [each.name for each in state.characters]):
            if not self.replace:
                raise TenfootError(f"There is already a character called {name}.", Advice.REPLACE)
            if member.in_play is None:
                _rewrite(state, state.character(name), member.sheet)
                return False
            state.announce(f"{name} is now as the party file has them.", state.character(name))
            overwrite(state.play, state.character(name), member.sheet)
            return True
        if member.is_retired:
            newcomer = changes.join(state.play, state.new_id(), member.sheet)
            newcomer.retired = True
            state.announce(f"{name} is added, and is retired.", newcomer)
        else:
            _join(state, member.sheet)
        return False

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "file": self.file}
