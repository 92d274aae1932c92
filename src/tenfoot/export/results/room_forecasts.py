"""A forecast of every room: how deadly each is, what there is to win, and what is unknown or unplayed."""

from tenfoot.export.document import Bar, Cell, Document, Lines, Paragraph, Table, section, small_print, warning
from tenfoot.forecast.rooms import RoomForecast, Survey
from tenfoot.text.lines import LabelledLine
from tenfoot.words import counted, listed, percent

_WORST = 3
_SAFE, _RISKY = 0.9, 0.6
_HEADINGS = ["room", "holds", "win", "deaths", "treasure", "XP", ""]


def survey_document(survey: Survey) -> Document:
    rooms = survey.rooms
    played = [(room, room.forecast) for room in rooms if room.forecast]
    worst = sorted((each for each in played if each[1].win < _SAFE), key=lambda each: each[1].win)[:_WORST]
    holds = f"{survey.name} holds {round(survey.treasure):,} {survey.unit} of treasure"
    dangers = [f"{room.title} ({percent(made.win, 0)} to win)" for room, made in worst]
    unknown = [LabelledLine(room.title, listed(room.unknown)) for room in rooms if room.unknown]
    unplayed = [LabelledLine(room.title, room.fault) for room in rooms if room.fault]
    unplayed += [LabelledLine("", each) for each in dict.fromkeys(each for _, made in played for each in made.left_out)]
    unvalued = [LabelledLine(room.title, listed(room.unvalued)) for room in rooms if room.unvalued]
    blocks = [
        Paragraph([f"{holds}, and monsters worth {survey.xp:,} XP." if survey.settled else f"{holds}."], "headline"),
        warning(LabelledLine("Deadliest", f"{listed(dangers)}.")) if dangers else None,
        Table(_HEADINGS, [_row(each) for each in rooms], align="llrrrr") if rooms else None,
        section("No numbers are known for", Lines("terms", unknown), minor=True) if unknown else None,
        section("Not played", Lines("points", unplayed), minor=True) if unplayed else None,
        section("Things with no price", Lines("terms", unvalued), minor=True) if unvalued else None,
        small_print(
            f"Each room is fought by itself, {counted(played[0][1].fights, 'time')}.",
            f"The party is {played[0][1].party}. Traps and wandering monsters are not played.",
        )
        if played
        else None,
    ]
    return [block for block in blocks if block]


def _row(room: RoomForecast) -> list[Cell]:
    made = room.forecast
    hedge = "at most " if room.unknown and made and made.bound in (None, "upper") else made.hedge if made else ""
    return [
        room.title,
        ", ".join([*room.monsters, *(f"trap: {each}" for each in room.traps)]),
        f"{hedge}{percent(made.win, 0)}" if made else "?" if room.monsters else "",
        f"{sum(made.deaths.values()):.1f}" if made else "",
        f"{round(room.treasure):,}" if room.treasure else "",
        f"{room.xp:,}" if room.xp else "",
        win_bar(made.win) if made else "",
    ]


def win_bar(chance: float) -> Bar:
    return Bar(chance, "success" if chance >= _SAFE else "risky" if chance >= _RISKY else "failure")
