"""What a chart draws is where its axes say it is, in the SVG and in the PNG that is made from it."""

import io
import re
from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

import tenfoot
from tenfoot.export.charts import totals_chart
from tenfoot.export.figures.axes import Axis
from tenfoot.export.figures.bars import Bar, Bars, Difference, Differences, row_panels
from tenfoot.export.figures.heat_maps import colour_key, heat_map
from tenfoot.export.figures.lettering import shortened, width_of, wrapped
from tenfoot.export.figures.lines import Curve, line_panel
from tenfoot.export.figures.panels import BLUE, ORANGE, VERMILION, WIDTH, as_file
from tenfoot.export.png import as_png

WHITE = "#ffffff"


class Picture:
    """A chart, read as a person reads it: by the colour that is in line with two of its labels."""

    def __init__(self, svg):
        self.image = Image.open(io.BytesIO(as_png(svg))).convert("RGB")
        root = ElementTree.fromstring(svg)
        self.zoom = self.image.width / float(root.get("width"))
        self.places = dict(self._labels(root, 0))

    def _labels(self, element, top):
        if moved := re.fullmatch(r"translate\(0 (.+)\)", element.get("transform", "")):
            top += float(moved[1])
        if element.tag.endswith("}text"):
            yield element.text, (float(element.get("x")), top + float(element.get("y")) - 5)
        for child in element:
            yield from self._labels(child, top)

    def at(self, above, beside, right=0, down=0):
        x, y = self.places[above][0] + right, self.places[beside][1] + down
        return pytest.approx(self.image.getpixel((int(x * self.zoom), int(y * self.zoom))), abs=4)

    def shows(self, colour, *place, **offset):
        return self.at(*place, **offset) == ImageColor.getrgb(colour)


def picture(*panels):
    return Picture(as_file("", panels, WIDTH))


def test_a_column_is_as_tall_as_its_chance():
    drawn = Picture(totals_chart(tenfoot.dice_odds("d5+10"), "svg").decode())
    for total in ("11", "15"):
        assert drawn.shows(BLUE, total, "20%", down=3) and drawn.shows(WHITE, total, "20%", down=-3)


def test_bars_and_whiskers_end_at_their_values():
    bars = Bars("Chance", [Bar("low", 0.21, BLUE), Bar("high", 0.79, ORANGE)])
    changes = Differences("Points", [Difference("other", 0.1, (-0.1, 0.3))])
    drawn = picture(*row_panels([bars, changes], WIDTH))
    assert drawn.shows(BLUE, "20%", "low") and drawn.shows(WHITE, "20%", "low", right=10)
    assert drawn.shows(ORANGE, "80%", "high", right=-10) and drawn.shows(WHITE, "80%", "high", right=-3)
    for points in ("-10", "10", "30"):
        assert drawn.shows(VERMILION, points, "other", down=3)
    assert not drawn.shows(VERMILION, "20", "other", down=3)


def test_a_line_passes_through_its_chances_in_the_order_of_their_places():
    along = Axis("Level", ["9", "1", "3"], [9, 1, 3])
    drawn = picture(line_panel(along, [Curve("", [0.8, 0.2, 0.6])], "Chance", WIDTH))
    assert drawn.shows(BLUE, "3", "60%") and drawn.shows(BLUE, "9", "80%", right=-2)
    assert not drawn.shows(BLUE, "3", "80%")


def test_a_cell_has_the_colour_that_the_key_gives_its_chance():
    cells = heat_map(Axis("", ["west", "east"]), Axis("", ["north", "south"]), [[0.2, 0.4], [0.6, 0.8]], "", WIDTH)
    drawn = picture(cells, colour_key("Chance", WIDTH))
    corners = [("west", "north"), ("east", "north"), ("west", "south"), ("east", "south")]
    for corner, chance in zip(corners, ("20%", "40%", "60%", "80%"), strict=True):
        assert drawn.at(*corner, right=30).expected == drawn.at(chance, chance, down=-24)


def test_a_png_has_its_words_on_a_computer_with_no_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    assert len({as_png(as_file(title, [], WIDTH)) for title in ("Sneak", "Climb", "Сила", "Вера")}) == 4


@pytest.mark.parametrize("dice", ["5", "d2-9", "d1000", "d6*1000000", "d100*d100"])
def test_any_spread_of_totals_is_drawn_in_a_small_file(dice):
    svg = totals_chart(tenfoot.dice_odds(dice), "svg").decode()
    assert "Total" in Picture(svg).places and len(svg) < 200_000


@given(st.text(st.characters(), max_size=60) | st.just("</text><script>\ufffe\x00"))
def test_any_name_is_only_text(name):
    root = ElementTree.fromstring(as_file(name, row_panels([Bars(name, [Bar(name, 0.5, BLUE)], name)], WIDTH), WIDTH))
    assert {each.tag.partition("}")[2] for each in root.iter()} <= {"svg", "title", "g", "path", "text"}


@given(st.text("iW龍é\u0301 ", max_size=80), st.integers(30, 300), st.integers(1, 3))
def test_wrapped_words_fit_and_any_loss_shows(words, room, most_lines):
    lines = wrapped(words, room, most_lines=most_lines)
    assert len(lines) <= most_lines and all(width_of(line) <= room + 0.01 for line in lines)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "") or "…" in lines[-1]


def test_long_names_that_differ_at_the_end_stay_different():
    assert shortened("a long name " * 9 + "level=1", 200) != shortened("a long name " * 9 + "level=2", 200)
