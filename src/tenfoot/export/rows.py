"""The worded parts of a row that is also a control on a page, and so cannot be a document.

`results/` chooses and words them. A face only sets them out.
"""

from typing import Literal, NamedTuple

from tenfoot.frozen import frozen

TagKind = Literal["plain", "dead", "state", "secret", "good", "bad"]


class Tag(NamedTuple):
    """A few words on how something stands. A face takes their colour from the `kind`."""

    text: str
    kind: TagKind = "plain"


@frozen
class Health:
    hp: int
    most: int

    def __str__(self) -> str:
        return f"{self.hp} of {self.most} hp"


def out_tag(why: str) -> Tag:
    """For one who is out of action."""
    return Tag(why, "dead" if why == "dead" else "plain")
