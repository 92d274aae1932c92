"""What the keys of every section are made of."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from tenfoot.words import key, match

MAX_NAMED = 200
MAX_SECTIONS = 1000
FORMULA_KINDS = ("amount", "time")


def as_formula(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int | float) else value


def as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_word(value: object) -> object:
    return key(value).replace("-", " ") if isinstance(value, str) else value


def dotted(value: object) -> object:
    """Flattens nested tables back into dotted keys, since TOML reads `listen.roll = 1` as a table inside a table."""
    if not isinstance(value, dict):
        return value
    inner = {f"{name}.{part}": v for name, each in value.items() if isinstance(each, dict) for part, v in each.items()}
    return {name: each for name, each in value.items() if not isinstance(each, dict)} | inner


def a_key(says: str, default: object = None, **limits: Any) -> Any:
    """A key that can be left out. The editor's help `says` what it is for."""
    return Field(default, description=says, **limits)


Source = Annotated[str, BeforeValidator(as_formula)]
Words = Annotated[list[str], BeforeValidator(as_list)]
Word = BeforeValidator(_as_word)
Formulas = Annotated[dict[str, Source], Field(max_length=MAX_NAMED)]
Grade = Literal["critical", "success", "failure", "fumble", "barred"]
Better = Annotated[Literal["higher", "lower"], Word]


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
        tidied = {name if name in known else match(name, known) or name: value for name, value in written.items()}
        if len(tidied) < len(written):
            raise ValueError("A key is written twice, in different letter case.")
        return tidied

    def written(self) -> dict[str, Any]:
        """The keys that the file gave, without the defaults."""
        return {name: getattr(self, name) for name in self.model_fields_set}


class Ask(Section):
    """An input of a check, a field of a sheet, or a setting."""

    is_: Annotated[Literal["number", "yes/no", "text", "table", "character", "list", "amount", "time"], Word] | None = (
        a_key("The kind of value, where the default or the choices do not show it.", alias="is")
    )
    about: str = a_key("What it is.", "")
    why: str = a_key("For a setting: why it exists.", "")
    default: Any = a_key("Its usual value.")
    choices: Any = a_key("Words, numbers, or the name of a table whose first column has the words.")
    min: int | None = a_key("The least that it can be.")
    max: int | None = a_key("The most that it can be.")
    exactly: int | None = a_key("How many things a list must have.")
    optional: bool = a_key("If true, it can be left out. Test for it with has(...).", False)
    roll: Source | None = a_key("For a sheet's field or a monster's input: how to roll it.")
    known_elsewhere_as: Words = a_key("What other games call it. Whoever types such a name is pointed to this one.", [])
    goes_with: str | None = a_key("Another field. This one returns to its default when that changes.")
    secret: bool = a_key("If true, it is kept from the players.", False)
    quiet: bool = a_key("If true, a rule changes it without a line in the log.", False)

    @classmethod
    def spelled_out(cls, shorthand: object) -> object:
        if isinstance(shorthand, list):
            return {"choices": shorthand}
        return {"is": shorthand} if isinstance(shorthand, str) else {"default": shorthand}


Asks = Annotated[dict[str, Ask], Field(max_length=MAX_NAMED)]
