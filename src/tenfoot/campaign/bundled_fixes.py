"""Notices of fixes to the bundled books that a campaign's own, older copies lack."""

from tenfoot.campaign.state import CampaignState
from tenfoot.rulebook.source.books import Book, bundled, bundled_names

SCHEMA = ["CREATE TABLE told (mend TEXT PRIMARY KEY)"]


def mends_to(book: Book) -> list[str]:
    if book.path or book.name not in bundled_names() or book.is_as_bundled:
        return []
    return [mend for mend in bundled(book.name).contents.mended if mend not in book.contents.mended]


def newer_book_notice(book: Book) -> str:
    return "\n- ".join([f"The bundled {book.name} is newer than this campaign's copy.", *mends_to(book)])


def untold_mends(state: CampaignState) -> list[str]:
    """The notices of fixed books that the referee has not yet had. They are recorded, so each is given only once."""
    notices = [newer_book_notice(book) for book in state.rules.books if mends_to(book)]
    untold = [each for each in notices if state.db.execute("INSERT OR IGNORE INTO told VALUES (?)", (each,)).rowcount]
    return [*untold, "The campaign plays by its own copies until you adopt the newer ones."] if untold else []
