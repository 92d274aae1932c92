"""Templates, which escape whatever they are given."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tenfoot.campaign.bundled_fixes import mends_to, newer_book_notice
from tenfoot.dice.answers import die_name, faces_on
from tenfoot.export.renderers.html import as_html
from tenfoot.export.results.actions import action_row
from tenfoot.export.results.characters import NO_CHARACTERS, character_row, sheet_document
from tenfoot.export.results.fights import NO_FIGHT, YOUR_TURN, fighter_rows, round_title, what_is_due
from tenfoot.export.results.forecasts import findings_document, worth_reading
from tenfoot.export.results.log import NO_ENTRIES, LogRow, day_in_words, log_row
from tenfoot.export.results.monsters import NO_SUCH_MONSTER, monster_row, monster_section, stat_block_section
from tenfoot.export.results.obstacles import obstacle_row, tries_document, why_no_obstacles
from tenfoot.export.results.odds import comparison_document, ending_name, short_fraction
from tenfoot.export.results.random_tables import table_row, table_section
from tenfoot.export.results.rolls import roll_row
from tenfoot.export.results.rulebooks import (
    ON_THE_SHELF,
    about_document,
    book_row,
    offered_setting_rows,
    parts_title,
    setting_row,
    settings_in,
)
from tenfoot.export.results.status import (
    counts_document,
    encounter_line,
    game_time,
    marching_order,
    timer_tags,
    watched_tag,
)
from tenfoot.export.results.things import thing_row
from tenfoot.export.results.treasure import floor_heading, unitemised_rows
from tenfoot.export.results.waiting import LINES_SO_FAR, players_prompt, prompt
from tenfoot.export.results.wares import ware_row
from tenfoot.formula import values
from tenfoot.text.merged_lines import merge_alike
from tenfoot.words import capital, counted, key, label, listed, percent, plural, spoken


@lru_cache(maxsize=4096)
def anchor(name: str) -> str:
    """An element's id, for a name that may hold anything."""
    return sha256(name.encode(errors="replace")).hexdigest()[:10]


def svg_source(svg: bytes) -> str:
    """An SVG as a data URL for an <img>, where it can run no script and needs no exception to the style policy."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def abridged(entries: Sequence[Any], most: int) -> list[tuple[Any, LogRow, int]]:
    """The newest entries first, each with its row and how many of its first lines to leave out, to keep to `most`."""
    shown = []
    for entry in reversed(entries):
        if most > 0:
            row = log_row(entry)
            shown.append((entry, row, max(0, len(row.lines) - most)))
            most -= len(row.lines)
    return shown


def in_windows(grades: Sequence[str | None]) -> str:
    """A die's faces in words, for those who cannot see them drawn."""
    runs = [(grade, [face for face, _ in run]) for grade, run in groupby(enumerate(grades, 1), itemgetter(1))]
    return " ".join(
        f"{' to '.join(map(str, sorted({run[0], run[-1]})))}: {grade or 'a result'}." for grade, run in runs
    )


templates = Environment(
    loader=PackageLoader("tenfoot.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {
    each.__name__: each
    for each in (
        abridged,
        anchor,
        as_html,
        capital,
        counted,
        die_name,
        faces_on,
        merge_alike,
        in_windows,
        key,
        label,
        listed,
        mends_to,
        newer_book_notice,
        percent,
        plural,
        spoken,
        svg_source,
        values.shown,
    )
}
templates.filters |= {
    each.__name__: each
    for each in (
        about_document,
        book_row,
        action_row,
        character_row,
        comparison_document,
        counts_document,
        day_in_words,
        encounter_line,
        ending_name,
        fighter_rows,
        findings_document,
        floor_heading,
        game_time,
        marching_order,
        monster_row,
        monster_section,
        obstacle_row,
        offered_setting_rows,
        parts_title,
        roll_row,
        round_title,
        setting_row,
        settings_in,
        sheet_document,
        short_fraction,
        stat_block_section,
        table_row,
        table_section,
        thing_row,
        timer_tags,
        tries_document,
        unitemised_rows,
        ware_row,
        watched_tag,
        what_is_due,
        why_no_obstacles,
        worth_reading,
    )
}
templates.globals |= {"LIST": values.LIST, "NUMBER": values.NUMBER, "YES_NO": values.YES_NO, "today": date.today}
templates.globals |= {
    "LINES_SO_FAR": LINES_SO_FAR,
    "NO_CHARACTERS": NO_CHARACTERS,
    "NO_ENTRIES": NO_ENTRIES,
    "NO_FIGHT": NO_FIGHT,
    "NO_SUCH_MONSTER": NO_SUCH_MONSTER,
    "ON_THE_SHELF": ON_THE_SHELF,
    "YOUR_TURN": YOUR_TURN,
    "players_prompt": players_prompt,
    "prompt": prompt,
}
# What comes before each of the table's own paths. Only the site that runs in a browser has anything there.
templates.globals["root"] = ""
templates.policies["json.dumps_kwargs"] = {"sort_keys": False}


def render(template: str, /, **context: object) -> str:
    """Renders a template. A lone surrogate from a paste becomes a question mark, so that the page can be sent."""
    return templates.get_template(template).render(context).encode(errors="replace").decode()
