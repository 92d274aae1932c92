"""A list of monsters, tables, rooms or things. On a page each row has a link or a box, so it cannot be a document.

`results/` chooses and words the rows. A face only sets them out.
"""

from collections.abc import Sequence

from tenfoot.export.rows import Tag
from tenfoot.frozen import frozen


@frozen
class ListRow:
    """`figures` are short, and alike in every row, so they can stand in columns. `details` are of any length."""

    title: str
    figures: Sequence[str] = ()
    details: Sequence[str] = ()
    tags: Sequence[Tag] = ()

    @property
    def notes(self) -> list[str]:
        return [each for each in (*self.figures, *self.details) if each]

    def __str__(self) -> str:
        remarks = ", ".join([*(tag.text for tag in self.tags), *self.notes])
        return f"{self.title} ({remarks})" if remarks else self.title
