"""Writes a printed page as one HTML file, or as Markdown for a blog."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from tenfoot.export.output_files import MAKER
from tenfoot.export.printed.page import Page, is_long
from tenfoot.export.printed.rules_sheet import rules_sheet
from tenfoot.export.renderers import html, markdown
from tenfoot.export.renderers.markdown import escaped
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.rules import Rules
from tenfoot.words import printable

PLAYERS_COPY = f"{MAKER}, for the players"
_CARDS = "Each chance is for a first try, with the sheet's own numbers and nothing else helping or opposing."


def sheet_html(rules: Rules, characters: Sequence[Sheet] = (), *, secrets: bool = False) -> str:
    return as_html(rules_sheet(rules, characters, secrets=secrets))


def as_html(page: Page, *, with_button: bool = False) -> str:
    """The button that prints it needs a script, which a saved file goes without."""
    words = {"maker": _maker(page), "reading": page.reading, "about_cards": _CARDS}
    return printable(_template().render(page=page, with_button=with_button, **words))


def _maker(page: Page) -> str:
    return MAKER if page.has_secrets else PLAYERS_COPY


@cache
def _template() -> Template:
    loader = PackageLoader("tenfoot.export", "templates")
    options = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    options.filters |= {"as_html": html.as_html, "is_long": is_long}
    return options.get_template("sheet.html")


def as_markdown(page: Page) -> str:
    parts = [f"# {escaped(page.title)}", f"<!-- {_maker(page)} -->", *map(escaped, page.about), page.reading]
    parts.append(markdown.as_markdown(page.sections))
    if page.cards:
        parts += ["## Characters", _CARDS, markdown.as_markdown(page.cards, level=3)]
    if page.credits:
        parts += ["## Credits", "\n".join(f"- {escaped(credit)}" for credit in page.credits)]
    return "\n\n".join(filter(None, parts)) + "\n"
