"""Values as a referee types them for something that has one already: `gold=50`, `gold+=50`, `gear-=rope`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.values import LIST, NUMBER
from tenfoot.rulebook.fields import Field
from tenfoot.things.lexicon import PLAIN
from tenfoot.things.reading import read_thing
from tenfoot.things.stacks import counts, first, how_many, matching, minus, plus, read_all, words_of
from tenfoot.words import key, spoken, unknown


def final_values(
    typed: Mapping[str, Any], field_of: Callable[[str], Field | None], present: Callable[[str], Any]
) -> dict[str, Any]:
    """Turns changes such as `gold+` into final values. `field_of` finds a field, and `present` gives its value now."""
    values: dict[str, Any] = {}
    for word, value in typed.items():
        sign, name = {"+": 1, "-": -1}.get(word.rstrip()[-1:], 0), word.rstrip("+- ")
        field = field_of(name)
        if key(name) in map(key, values):
            raise TenfootError(f"{name} is given twice.")
        if field and sign:
            value = _shifted(field, present(field.name), value, sign)
        elif sign:
            raise TenfootError(f"{name} cannot be added to or taken from.")
        elif field and field.ask.min is not None and field.ask.min >= 0 and str(value).strip()[:1] in tuple("+-–−"):
            cause = f"{spoken(field.name)} is never below 0, so {str(value).strip()} looks like a change to it."
            raise TenfootError(cause, Advice.ADD_OR_TAKE, field=field.name)
        values[name] = value
    return values


def _shifted(field: Field, present: Any, typed: Any, sign: int) -> Any:
    if field.kind.fits(NUMBER):
        return present + sign * Field.number(field.name).read(typed)
    if not field.kind.fits(LIST):
        raise TenfootError(f"{field.name} cannot be added to or taken from.")
    entries: Any = replace(Field.of_kind(field.name, LIST), kind=replace(field.kind, choices=())).read(typed)
    for entry in entries:
        present = with_more(field, present, entry) if sign > 0 else without(field, present, entry, field.name)
    return present


def with_more(field: Field, entries: tuple[str, ...], entry: str) -> tuple[str, ...]:
    lexicon = field.kind.lexicon or PLAIN
    return words_of(plus(read_all(entries, lexicon), [read_thing(entry, lexicon)]))


def without(field: Field, entries: tuple[str, ...], entry: str, where: str) -> tuple[str, ...]:
    lexicon = field.kind.lexicon or PLAIN
    things, wanted = read_all(entries, lexicon), read_thing(entry, lexicon)
    if not (have := how_many(things, wanted)):
        raise unknown(f"thing in {where}", wanted.name, counts(things))
    if wanted.count > have:
        raise TenfootError(f"There {'is' if have == 1 else 'are'} only {have:,} of {wanted.name} in {where}.")
    return words_of(minus(things, first(matching(things, wanted), wanted.count)))
