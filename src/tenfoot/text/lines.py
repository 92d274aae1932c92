"""A line of text with a few leading words."""

from tenfoot.frozen import frozen


@frozen
class LabelledLine:
    """One line of a rule in words. `about` is its subject, by which the lines of two checks are matched."""

    lead: str
    text: str
    about: object = None

    def __str__(self) -> str:
        return f"{self.lead}: {self.text}" if self.lead else self.text
