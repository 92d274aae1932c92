"""Lists of monsters, tables, rooms or wares, in a terminal."""

from collections.abc import Iterable

from tenfoot.cli.output import columns
from tenfoot.export.listing import ListRow


def show_list(rows: Iterable[ListRow], *, align: str = "") -> None:
    """A column for the title and for each figure, and a last one for the rest, which wraps."""
    columns(([(row.title, "bold"), *row.figures, _rest(row)] for row in rows), align=align)


def _rest(row: ListRow) -> str:
    return " ".join(filter(None, ["; ".join(row.details), *(f"[{tag.text}]" for tag in row.tags)]))
