"""What a rulebook file may hold. docs/rulebooks.md says what each key means."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from tenfoot.errors import TenfootError
from tenfoot.files import parse_toml
from tenfoot.rules.faults import Faults, Place
from tenfoot.words import key, match, tidy_name, unknown

FORMAT = 1


def _as_formula(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int) else value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_word(value: object) -> object:
    return key(value).replace("-", " ") if isinstance(value, str) else value


Source = Annotated[str, BeforeValidator(_as_formula)]
Words = Annotated[list[str], BeforeValidator(_as_list)]
Word = BeforeValidator(_as_word)
Grade = Literal["critical", "success", "failure", "fumble", "barred"]
Better = Annotated[Literal["higher", "lower"], Word]
Deed = Annotated[Literal["act", "attack", "cast", "flee", "harm its source", "be seen", "be hit"], Word]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def spelled_out(cls, shorthand: object) -> object:
        return shorthand

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, written: object) -> object:
        if not isinstance(written, dict):
            return cls.spelled_out(written)
        known = cls.keys()
        tidied = {match(name, known) or name: value for name, value in written.items()}
        if len(tidied) < len(written):
            raise ValueError("A key is written twice, in different letter case.")
        return tidied

    def written(self) -> dict[str, Any]:
        """The keys that the file gave, without the defaults."""
        return {name: getattr(self, name) for name in self.model_fields_set}


class Ask(Section):
    """An input of a check, a field of a sheet, or a setting."""

    is_: Annotated[Literal["number", "yes/no", "text", "list"], Word] | None = Field(None, alias="is")
    about: str = ""
    why: str = ""
    default: Any = None
    choices: Any = None
    min: int | None = None
    max: int | None = None
    exactly: int | None = None
    optional: bool = False
    roll: Source | None = None
    goes_with: str | None = None

    @classmethod
    def spelled_out(cls, shorthand: object) -> object:
        if isinstance(shorthand, list):
            return {"choices": shorthand}
        return {"is": shorthand} if isinstance(shorthand, str) else {"default": shorthand}


class Ruling(Section):
    says: str
    why: str = ""


class Table(Section):
    about: str = ""
    rows: str
    extends: bool = False

    @classmethod
    def spelled_out(cls, shorthand: object) -> object:
        return {"rows": shorthand}


class Check(Section):
    about: str = ""
    like: str | None = None
    template: bool = False
    secret: bool = False
    better: Better | None = None
    ask: dict[str, Ask] = {}
    from_: dict[str, Source] = Field({}, alias="from")
    first: dict[str, Source] = {}
    roll: Source | None = None
    let: dict[str, Source] = {}
    advantage: Source | None = None
    disadvantage: Source | None = None
    succeeds: Source | None = None
    outcomes: str | None = None
    means: dict[Annotated[Grade, Word], str] = {}
    note: str | None = None
    examples: str | None = None


class Sheet(Section):
    summary: str | None = None
    ask: dict[str, Ask] = {}
    let: dict[str, Source] = {}


class StatBlock(Section):
    shows: Words | None = None
    let: dict[str, Source] = {}


class Attack(Section):
    name: str = "attack"
    count: Source = "1"
    bonus: Source | None = None
    damage: Source | None = None
    kind: str | None = None
    rider: str | None = None
    ranged: bool = False
    alternative: bool = False


class Monster(Section):
    like: str | None = None
    about: str = ""
    ability: str = ""
    special: str = ""
    appearing: Source | None = None
    ac_ascending: Source | None = None
    ac_descending: Source | None = None
    hit_dice: Source | None = None
    hp: Source | None = None
    attacks: list[Attack] = []
    attack_bonus: Source | None = None
    thac0: Source | None = None
    initiative: Source | None = None
    stealth: Source | None = None
    morale: Source | None = None
    movement: Source | None = None
    saves: Source | None = None
    alignment: str | None = None
    resists: Words = []
    vulnerable: Words = []
    other: dict[str, Source] = {}
    ask: dict[str, Ask] = {}
    in_forecast: dict[str, Source] = {}
    keeps: dict[str, Source] = {}
    bond: dict[str, Source] = {}
    rules: str | None = None


class Condition(Section):
    about: str = ""
    cannot: Annotated[list[Deed], BeforeValidator(_as_list)] = []
    source_cannot: Annotated[list[Deed], BeforeValidator(_as_list)] = []
    ends_with_source: bool = False
    takes_up: str | None = None
    keeps: dict[str, Source] = {}
    rules: str | None = None


class Step(Section):
    """A moment in a fight that a check settles."""

    check: str
    rolled_by: Annotated[Literal["character", "monster"], Word] = "character"
    given: dict[str, Source] = {}
    best_character: Source | None = None
    best_monster: Source | None = None
    against: str | None = None
    default_dc: Source | None = None
    condition: str | None = None
    suggested: Words = []


class Damage(Section):
    weapon: Source | None = None
    kind: Source | None = None
    melee: Source | None = None
    critical: Source | None = None
    taken: Source | None = None


class Fight(Section):
    order: str | None = None
    hit_points: Source | None = None
    attack: Step | None = None
    defence: Step | None = None
    save: Step | None = None
    spell: Step | None = None
    surprise: Step | None = None
    morale: Step | None = None
    damage: Damage = Field(default_factory=Damage.model_construct)
    rules: str | None = None


class Contents(Section):
    format: int = FORMAT
    name: str | None = None
    about: str = ""
    source: str = ""
    builds_on: Words | None = None
    better: Better | None = None
    setting: dict[str, Ask] = {}
    ruling: dict[str, Ruling] = {}
    table: dict[str, Table] = {}
    check: dict[str, Check] = {}
    sheet: Sheet | None = None
    stat_block: StatBlock | None = None
    fight: Fight | None = None
    condition: dict[str, Condition] = {}
    monster: dict[str, Monster] = {}


def read_contents(text: str, file: str, faults: Faults) -> Contents:
    """A file's contents. A wrong key is noted and passed over, so that the rest can still be checked."""
    written = parse_toml(text, file)
    version = written.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise TenfootError(f"{file} is in format {version}, from a newer Tenfoot. This one reads format {FORMAT}.")
    if not written:
        raise TenfootError(f"{file} is empty. `tenfoot rules new FILE` writes a rulebook to start from.")
    try:
        contents = Contents.model_validate(written)
    except ValidationError as errors:
        for error in errors.errors():
            path = [str(part + 1) if isinstance(part, int) else part for part in error["loc"]]
            faults.add(Place(file, ".".join(path)), _problem(error["type"], error["msg"], path))
        contents = _without_strays(written, errors, faults)
    _check_names(contents, Place(file), faults)
    return contents


def _without_strays(written: dict[str, Any], errors: ValidationError, faults: Faults) -> Contents:
    if any(error["type"] != "extra_forbidden" or len(error["loc"]) == 1 for error in errors.errors()):
        faults.stop_if_any()
    return Contents.model_validate(written, extra="ignore")


def _check_names(contents: Contents, place: Place, faults: Faults) -> None:
    for section, entries in contents:
        seen: dict[str, str] = {}
        for name in entries if isinstance(entries, dict) else ():
            with faults.at(place / section / name):
                if seen.setdefault(key(tidy_name(name)), name) != name:
                    raise TenfootError(f"This is the same name as {seen[key(name)]}.")


_EXPECTED = {
    "missing": "This is needed, and is not there.",
    "string_type": 'This should be text, in "quotes".',
    "dict_type": "This should be a section, with name = value lines under it.",
    "model_type": "This should be a section, with name = value lines under it.",
    "list_type": "This should be a list, in [brackets].",
}


def _problem(kind: str, message: str, path: list[str]) -> str:
    if kind != "extra_forbidden":
        return _EXPECTED.get(kind) or message.replace("Input", "This").removeprefix("Value error, ") + "."
    section: type[Section] = Contents
    for part in path[:-1]:
        field = section.model_fields.get(part)
        held = [field.annotation, *get_args(field.annotation)] if field else []
        section = next((one for one in held if isinstance(one, type) and issubclass(one, Section)), section)
    return str(unknown("key", path[-1], section.keys()))
