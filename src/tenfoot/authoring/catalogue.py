"""The bundled rules by subject, for a referee to use as they are or to copy."""

from functools import cache

from tenfoot.authoring.recipes import Recipe, house_rules, recipes
from tenfoot.frozen import frozen
from tenfoot.rulebook.source.books import Book, shelf

_OTHERS = "Other rules"


@frozen
class Offer:
    """A whole `book`, or with None one check of a book. With no `recipe`, it is too large a change to copy in."""

    id: str
    title: str
    about: str
    book: Book | None
    recipe: Recipe | None


@cache
def by_subject() -> dict[str, list[Offer]]:
    """A rule that shelf.toml puts under no subject is still offered, at the end."""
    subject_of = {name: subject for subject, names in shelf()["subjects"].items() for name in names}
    offers: dict[str, list[Offer]] = {subject: [] for subject in [*shelf()["subjects"], _OTHERS]}
    for book in house_rules():
        offer = Offer(book.name, book.title, book.contents.about, book, recipes().get(book.name))
        offers[subject_of.get(book.name, _OTHERS)].append(offer)
    for id, recipe in recipes().items():
        name, is_a_check, _ = id.partition(":")
        if is_a_check:
            subject = subject_of.get(id) or subject_of.get(name, _OTHERS)
            offers[subject].append(Offer(id, recipe.title, recipe.about, None, recipe))
    place = {name: number for number, name in enumerate(subject_of)}
    return {
        subject: sorted(among, key=lambda each: place.get(each.id, len(place)))
        for subject, among in offers.items()
        if among
    }
