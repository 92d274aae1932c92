"""The result of a command, and the error by which one stops for an answer."""

from dataclasses import field
from typing import Any

from tenfoot.dice.answers import Needed, Question
from tenfoot.frozen import frozen
from tenfoot.text.tellings import Telling, records_of


@frozen
class Reply:
    """What the referee is told. `entry` is None when nothing was logged, as while it is `waiting` for an answer."""

    entry: int | None
    events: list[Telling]
    notices: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    waiting: Question | None = None

    def as_json(self) -> dict[str, Any]:
        told = {"entry": self.entry, "events": [event.text for event in self.events], "notices": self.notices}
        return self.facts | told | ({"waiting": str(self.waiting)} if self.waiting else {})

    def as_record(self) -> dict[str, Any]:
        return vars(self) | {"events": records_of(self.events)}

    @classmethod
    def of_record(cls, record: dict[str, Any]) -> "Reply":
        waiting = record.get("waiting") and Question(*record["waiting"])
        events = list(map(Telling.of_record, record["events"]))
        return cls(record["entry"], events, record["notices"], record["facts"], waiting)


class Paused(Needed):
    """Raised when a command needs a die or a choice. `told` is what happened before the question."""

    def __init__(self, needed: Needed, told: list[Telling]) -> None:
        super().__init__(needed.question, needed.so_far)
        self.told = told
