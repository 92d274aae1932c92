"""How the party stands: its light or the like, what is running out, and its marching order."""

from tenfoot.campaign.views.status import RefereeStatus, Status
from tenfoot.export.rows import Tag
from tenfoot.words import capital, listed

TIMERS_SHOWN = 6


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
    return "; then ".join(map(listed, status.marching))
