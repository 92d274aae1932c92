"""The help for a rulebook's writer, gathered from where each word of the language is defined."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import get_args

from tenfoot.formula.functions import FUNCTION_TERMS
from tenfoot.formula.terms import Term
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.named_characters import naming_terms
from tenfoot.rulebook.effects.trigger_names import TRIGGERS
from tenfoot.rulebook.effects.value_names import NAMES, PARTS
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import SHELF
from tenfoot.rulebook.source.schema import Contents, Section


@frozen
class Entry:
    """One word. `written` is how it is used, and `example` is a whole rulebook, which a key has none of."""

    name: str
    written: str
    says: str
    example: str = ""


@frozen
class SectionHelp:
    """A kind of section, such as [check.NAME]. The keys of what it holds in turn are dotted, as in damage.critical."""

    heading: Entry
    keys: list[Entry]


def terms(rules: Rules) -> dict[str, list[Entry]]:
    """The triggers, verbs, questions, names and functions, under those words."""
    parts = {f"{name}.{part}": term for name, each in PARTS.items() for part, term in each.items()}
    return {
        "triggers": _entries(TRIGGERS),
        "verbs": _entries(rules.words.verbs()),
        "questions": _entries(rules.words.questions()),
        "names": _entries(NAMES) + _entries(parts),
        "functions": _entries(FUNCTION_TERMS) + _entries(naming_terms(rules.creature)),
    }


def _entries(named: Mapping[str, Term[object]]) -> list[Entry]:
    return [
        Entry(name, name if term.takes is None else f"{name}({term.takes})", term.says, term.example)
        for name, term in named.items()
    ]


@cache
def sections() -> list[SectionHelp]:
    found = []
    for name, field in Contents.model_fields.items():
        if held := _section_in(field.annotation):
            written = f"[{name}.NAME]" if _is_named(field.annotation) else f"[{name}]"
            example = (SHELF / "examples" / f"{name}.toml").read_text("utf-8")
            found.append(SectionHelp(Entry(name, written, field.description or "", example), list(_keys(held))))
    return found


def opening_keys() -> list[Entry]:
    """The keys that stand above the first section."""
    plain = {name: field for name, field in Contents.model_fields.items() if not _section_in(field.annotation)}
    return [Entry(name, name, field.description or "") for name, field in plain.items()]


def _keys(section: type[Section], within: str = "") -> Iterator[Entry]:
    for name, field in section.model_fields.items():
        path = within + (field.alias or name)
        written = f"{path}.NAME" if _is_named(field.annotation) else path
        yield Entry(path, written, field.description or "")
        if held := _section_in(field.annotation):
            yield from _keys(held, f"{written}.")


def _section_in(annotation: object) -> type[Section] | None:
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)


def _is_named(annotation: object) -> bool:
    return getattr(annotation, "__origin__", None) is dict
