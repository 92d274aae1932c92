"""What is wrong with a form or a piece of JSON, in a referee's words and not in pydantic's."""

from collections.abc import Iterable, Mapping
from typing import Any

from tenfoot.words import capital, printable, quoted, spoken

_PROBLEMS = {
    "missing": "is needed",
    "extra_forbidden": "does not belong here",
    "string_type": "should be text",
    "list_type": "should be a list",
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float"], "should be a whole number"),
    **dict.fromkeys(["bool_type", "bool_parsing"], "should be yes or no"),
}


def errors_in_words(errors: Iterable[Mapping[str, Any]]) -> str:
    return printable(" ".join(dict.fromkeys(map(_sentence, errors))))[:1000]


def _sentence(error: Mapping[str, Any]) -> str:
    if error["type"] == "union_tag_invalid":
        return f"There is no command called {quoted(error['ctx']['tag'])}."
    name = next((part for part in reversed(error["loc"]) if isinstance(part, str) and part != "body"), "")
    subject = f"“{capital(spoken(name))}”" if name else "The request"
    if problem := _PROBLEMS.get(error["type"]):
        return f"{subject} {problem}."
    return f"{subject}: {error['msg'].removeprefix('Value error, ').replace('Input should', 'it should')}."
