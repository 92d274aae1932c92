"""How the party stands: the time, its light or the like, what is running out, its counts and whom it has met."""

from collections.abc import Mapping

from tenfoot.campaign.views.status import AtHand, RefereeStatus, Status
from tenfoot.export.document import Document, Lines, section
from tenfoot.export.rows import Tag
from tenfoot.formula.values import Value, shown
from tenfoot.frozen import frozen
from tenfoot.text.events import facts_in_words, how_many_of
from tenfoot.text.lines import LabelledLine
from tenfoot.words import capital, label, listed

TIMERS_SHOWN = 6


@frozen
class GameTime:
    """`now` is the count that play moves on, `setting` is what it is part of, and `brief` is for a phone."""

    setting: str
    now: str
    brief: str

    def __str__(self) -> str:
        return f"{self.setting}, {self.now.lower()}"


def game_time(status: Status) -> GameTime:
    if status.on_the_road:
        return GameTime("Out of the dungeon", f"Day {status.day}", f"day {status.day}")
    return GameTime(f"Day {status.day}", f"Dungeon turn {status.turn}", f"turn {status.turn}")


def watched_tag(status: Status, word: str) -> Tag:
    """Whether the party has something that the rules keep an eye on, and for how long."""
    if not (timer := status.watched[word]):
        return Tag(f"No {word}", "bad")
    lasting = f", for {timer.left}" if timer.left else ""
    return Tag(f"{capital(word)}: {timer.who}'s {timer.name}{lasting}", "bad" if timer.ending else "good")


def timer_tags(status: RefereeStatus) -> list[Tag]:
    """The conditions that run out soonest, apart from those that are watched."""
    timers = [each for each in status.running_out if each not in status.watched.values()]
    tags = [Tag(f"{each.who}, {each.name}: {each.left}", "bad" if each.ending else "plain") for each in timers]
    more = tags[TIMERS_SHOWN:]
    return tags[:TIMERS_SHOWN] + ([Tag(f"and {len(more)} more")] if more else [])


def marching_order(status: Status) -> str:
    return f"Marching order: {'; then '.join(map(listed, status.marching)) or 'none'}"


def encounter_line(met: AtHand) -> LabelledLine:
    """Who they are, and then what was rolled for the meeting."""
    return LabelledLine(f"At hand, in secret: {how_many_of(met.monsters)}", facts_in_words(met.facts))


def counts_document(counts: Mapping[str, Value]) -> Document:
    lines = Lines("terms", [LabelledLine(label(name), shown(value) or "none") for name, value in counts.items()])
    return [section("The party's counts", lines, minor=True)] if counts else []
