"""A stack of things, on the floor or in a character's gear."""

from tenfoot.campaign.views.kit import Stack
from tenfoot.export.listing import ListRow
from tenfoot.export.rows import Tag


def thing_row(stack: Stack, in_use: str = "") -> ListRow:
    tags = [*([Tag(in_use, "good")] if in_use else []), *([Tag("unnamed", "secret")] if stack.unnamed else [])]
    return ListRow(stack.title, details=stack.notes, tags=tags)
