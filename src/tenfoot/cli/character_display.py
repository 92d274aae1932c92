"""Characters, and how the party stands, in a terminal."""

from collections.abc import Sequence

from tenfoot.campaign.views.characters import CharacterView
from tenfoot.campaign.views.status import RefereeStatus, Status
from tenfoot.cli.output import columns, heading, say
from tenfoot.export.renderers.monospace import Styled
from tenfoot.export.results.characters import NO_CHARACTERS, CharacterRow, character_row
from tenfoot.export.results.status import encounter_line, game_time, marching_order, timer_tags, watched_tag
from tenfoot.export.rows import Tag


def show_party(party: Sequence[CharacterView]) -> None:
    rows = list(map(character_row, party))
    columns([(row.name, "bold"), row.summary, str(row.health or ""), _state(row)] for row in rows)
    for notice in (each for row in rows for each in row.notices):
        say((notice, "yellow"), hang=2)
    if not party:
        say(f"{NO_CHARACTERS} Try `tenfoot character roll NAME`, or `character roll --count 4`.")


def _state(row: CharacterRow) -> str:
    return "; ".join(filter(None, [*(tag.text for tag in row.tags), row.spells]))


def _styled(tag: Tag) -> Styled:
    return tag.text, "yellow" if tag.kind == "bad" else ""


def show_status(status: Status) -> None:
    heading(str(game_time(status)))
    for word in status.watched:
        say(_styled(watched_tag(status, word)), ".", hang=2)
    for remark in status.remarks:
        say(remark, hang=2)
    if status.marching:
        say(f"{marching_order(status)}.", hang=2)
    if isinstance(status, RefereeStatus):
        if timers := timer_tags(status):
            say("Running out:")
            for tag in timers:
                say(_styled(tag), indent=2, hang=2)
        if status.encounter:
            met = encounter_line(status.encounter)
            say((f"{met.lead}.", "bold magenta"), f" {met.text}".rstrip(), hang=2)
