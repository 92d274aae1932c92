"""What a book can name in `switches_off`, and what comes of the names that it has there."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tenfoot.formula.grids import Grid
from tenfoot.rulebook.rules_by_owner import RULE_HEADINGS
from tenfoot.rulebook.source.books import Book, bundled, open_stack, shelf
from tenfoot.words import match, nearest, quoted

_EACH_WITH_RULES = ("condition", "monster", "trait")


def named_rows(book: Book) -> Iterator[dict[str, str]]:
    """The book's rows of rules that have a name, each as its cells under their headings."""
    contents = book.contents
    owners = [getattr(contents, heading) for heading in RULE_HEADINGS]
    owners += chain.from_iterable(getattr(contents, heading).values() for heading in _EACH_WITH_RULES)
    for text in (each.rules for each in owners if each and each.rules and "name" in each.rules.casefold()):
        yield from (row for row in Grid.read(text).keyed_rows if row.get("name"))


def switchable(books: Iterable[Book]) -> dict[str, str]:
    """Each name that can be switched off in these books, with what it is."""
    rows: dict[str, str] = {}
    others: dict[str, str] = {}
    for book in books:
        contents = book.contents
        lineup = (contents.sheet and contents.sheet.lineup) or ()
        others |= dict.fromkeys(contents.ruling, "A ruling. Without it, play is the same.")
        others |= dict.fromkeys(contents.check, "A check.")
        others |= {str(value): "Among the characters that are rolled." for each in lineup for value in each.values()}
        rows |= {row["name"]: f"{row['when']}: {row.get('do') or row.get('say', '')}" for row in named_rows(book)}
    return rows | {name: says for name, says in others.items() if name not in rows}


def unknown_names(book: Book, stacked: Sequence[Book]) -> Iterator[str]:
    """A sentence for each name in the book's `switches_off` that switches nothing off."""
    if not book.contents.switches_off:
        return
    known = switchable(stacked)
    suits_any = not any(each.contents.foundation and match(each.name, book.builds_on) for each in stacked)
    for name in book.contents.switches_off:
        if not (match(name, known) or (suits_any and match(name, switchable(_games_not_in_use(stacked))))):
            close = nearest(name, list(known), 0.6)
            advice = f"Did you mean {quoted(close[0])}?" if close else "The editor's help lists the names."
            yield f"Nothing in these rules is called {quoted(name)}, so that switches nothing off. {advice}"


def _games_not_in_use(stacked: Sequence[Book]) -> list[Book]:
    """A book that builds on no one game may name what only another of them has."""
    in_use = [book.name for book in stacked]
    games = (name for name in shelf()["books"] if not match(name, in_use) and bundled(name).contents.foundation)
    return [book for game in games for book in open_stack(game)]
