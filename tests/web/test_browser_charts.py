"""A chart's layout rests on estimates of how wide its words are, so Chromium measures them."""

import random
from itertools import combinations

import pytest

from tenfoot.export.figures.axes import Axis
from tenfoot.export.figures.bars import Bar, Bars, Difference, Differences, row_panels
from tenfoot.export.figures.columns import columns
from tenfoot.export.figures.heat_maps import colour_key, heat_map
from tenfoot.export.figures.lines import Curve, line_panel
from tenfoot.export.figures.panels import BLUE, as_file

WORDS = [
    "d6:task",
    "level=12",
    "Sneak",
    "WOMBAT",
    "W" * 40,
    "Проверка",
    "ЖЩЮ",
    "Δοκιμή",
    "龍の巣に忍び込む",
    "التسلل",
    "Þórr",
]

# The boxes of slanted neighbours overlap even though their words do not, so those are marked.
MEASURED = """() => [...document.querySelectorAll("text")].map((text) => {
  const box = text.getBoundingClientRect(), slanted = /rotate\\(-45/.test(text.getAttribute("transform"));
  return { words: text.textContent, slanted, left: box.left, right: box.right, top: box.top, bottom: box.bottom };
})"""


def crowded_charts(chance, width):
    def name():
        return " ".join(chance.choices(WORDS, k=chance.choice([1, 1, 3, 12])))

    def axis():
        count = chance.choice([2, 5, 9, 25, 60])
        if chance.random() < 0.5:
            return Axis(name(), [name() for _ in range(count)])
        places = sorted(chance.sample(range(-count, count * chance.choice([1, 1000, 10**7])), count))
        return Axis(name(), list(map(str, places)), places)

    bars = Bars(name(), [Bar(name(), each, BLUE) for each in (0, 0.9999, 1)], name())
    yield row_panels([bars, Differences(name(), [Difference(name(), 0, (-chance.random(), 1))], name())], width)
    along = axis()
    lines = [Curve(name(), [chance.random() for _ in along.labels]) for _ in range(chance.choice([1, 2, 24]))]
    yield [line_panel(along, lines, "Chance of success", width)]
    across, down = axis(), axis()
    cells = [[chance.choice([0.5, 0.999, 1]) for _ in across.labels] for _ in down.labels]
    yield [heat_map(across, down, cells, name(), width), colour_key("Chance", width)]
    totals = axis().places or [7]
    yield [
        columns(
            dict.fromkeys(totals, 1 / len(totals)), chance.choice(totals), name="Total", measure="Chance", width=width
        )
    ]


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 0 and down > 3 and not (one["slanted"] and other["slanted"])


@pytest.mark.parametrize("width", [550, 800])
def test_no_words_collide_or_leave_the_chart(browser, width):
    chance = random.Random(width)
    with browser.new_context() as context:
        page = context.new_page()
        for _ in range(5):
            for panels in crowded_charts(chance, width):
                page.set_content("<body style='margin: 0'>" + as_file(" ".join(WORDS), panels, width))
                height, texts = page.locator("svg").bounding_box()["height"], page.evaluate(MEASURED)
                assert texts
                assert [each for each in texts if each["left"] < 0 or each["right"] > width] == []
                assert [each for each in texts if each["top"] < 0 or each["bottom"] > height] == []
                assert [pair for pair in combinations(texts, 2) if overlap(*pair)] == []
