"""Who may try an obstacle, and how it went for those who have."""

from itertools import groupby

from tenfoot.campaign.views.obstacles import ObstacleView, Standing
from tenfoot.export.document import Block, Document, Span, paragraph, small_print
from tenfoot.export.listing import ListRow
from tenfoot.export.rows import Tag
from tenfoot.words import capital, listed, spoken


def obstacle_row(obstacle: ObstacleView) -> ListRow:
    return ListRow(obstacle.name, tags=[Tag(each) for each in obstacle.marks])


def why_no_obstacles(search: str = "") -> str:
    return "No obstacle has that name." if search else "No obstacle has been tried yet."


def tries_document(obstacle: ObstacleView) -> Document:
    blocks: list[Block] = []
    for check, group in groupby(obstacle.standings, lambda each: each.check):
        standings = list(group)
        able = [each.who for each in standings if not each.barred]
        who = Span(f"{listed(able)} may try.", "good news") if able else "nobody may try."
        blocks += [paragraph(f"{capital(spoken(check))}:", who), small_print(*map(_standing, standings))]
    return blocks


def _standing(standing: Standing) -> str:
    """Such as "Finn: Failure (already tried).", or nothing for one who has yet to try and may."""
    tried, barred = standing.tried, (standing.barred or "").rstrip(".")
    words = f"{tried} ({barred})" if tried and barred else tried or barred
    return words and f"{standing.who}: {words}."
