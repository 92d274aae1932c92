"""Characters, and how the party stands, in a terminal."""

from collections.abc import Sequence

from tenfoot.campaign.views.characters import CharacterView
from tenfoot.campaign.views.status import RefereeStatus, Status, Timer
from tenfoot.cli.output import columns, heading, say, show_document
from tenfoot.export.results.characters import character_document, hit_points, standing
from tenfoot.text.events import encounter_in_words
from tenfoot.words import capital, listed


def _spells(view: CharacterView) -> str:
    return listed(name if left == 1 else f"{name} × {left}" for name, left in view.castable.items())


def show_character(view: CharacterView, *, notices: bool = True) -> None:
    show_document(character_document(view, notices=notices))


def show_party(party: Sequence[CharacterView]) -> None:
    def state(view: CharacterView) -> str:
        spells = [f"can cast {_spells(view)}"] if view.castable else []
        return standing(view) or "; ".join([*map(str, view.conditions), *spells])

    columns([(each.name, "bold"), each.summary, hit_points(each), state(each)] for each in party)
    for notice in (each for view in party if not view.retired for each in view.notices):
        say((notice, "yellow"), hang=2)
    if not party:
        say("There are no characters yet. Try `tenfoot character roll NAME`, or `character roll --count 4`.")


def _timer(timer: Timer) -> tuple[str, str]:
    return f"{timer.who}'s {timer.name}" + (f", for {timer.left}" if timer.left else ""), "yellow" * timer.ending


def show_status(status: Status) -> None:
    heading(f"Day {status.day}, dungeon turn {status.turn}")
    for word, timer in status.watched.items():
        say(f"{capital(word)}: ", _timer(timer) if timer else ("none", "yellow"), ".", hang=2)
    for remark in status.remarks:
        say(remark, hang=2)
    if status.marching:
        say(f"Marching: {'; then '.join(map(listed, status.marching))}.", hang=2)
    if isinstance(status, RefereeStatus):
        if ending := [each for each in status.running_out if each.ending]:
            say((f"Running out this turn: {listed(f'{each.name} ({each.who})' for each in ending)}.", "yellow"), hang=2)
        if status.encounter:
            words = encounter_in_words(status.encounter.monsters, status.encounter.facts)
            say(("At hand, in secret: ", "bold magenta"), words, hang=2)
