"""Plots and CSV files, and the files that they may and may not write over."""

import csv
import io
from xml.etree import ElementTree

import pytest
from playing import sheet_markdown

import tenfoot
from tenfoot.errors import TenfootError
from tenfoot.export.charts import comparison_chart, forecast_chart, totals_chart
from tenfoot.export.output_files import Output
from tenfoot.export.printed.writing import sheet_html
from tenfoot.export.spreadsheets import comparison_csv, forecasts_csv, totals_csv
from tenfoot.rulebook.rules import Rules


def labels(svg):
    return {each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")}


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.fixture(scope="module")
def forecasts():
    return findings("1..2 mint jellies", "classic", "over-under")


def findings(monsters, *rules):
    *_, settled = tenfoot.playtest(monsters, rules=rules, fights=20, seed=1)
    return settled


@pytest.mark.parametrize(
    ("checks", "inputs", "expected"),
    [
        (["over-under:test"], {"score": 13, "difficulty": 4}, {"failure: overreach", "30%"}),
        (["cookbook:knave", "cookbook:black-hack"], {"score": 12}, {"cookbook:knave", "30%", "55%"}),
        (["d6:task@levelling=table", "cookbook:knave"], {"level": "1..14"}, {"Level", "14", "d6:task levelling=table"}),
        (["cookbook:reaction"], {"modifier": "-1..1"}, {"Modifier", "hostile", "friendly"}),
        (["over-under:test"], {"score": "13..14", "difficulty": "4,6"}, {"Score", "Difficulty", "40", "55"}),
    ],
    ids=["outcomes", "bars", "lines", "no winner", "heat map"],
)
def test_charts_of_odds_are_labelled(checks, inputs, expected):
    assert expected <= labels(comparison_chart(tenfoot.compare(*checks, **inputs), "svg"))


def test_charts_of_dice_and_forecasts(forecasts):
    assert "mean 10.5" in labels(totals_chart(tenfoot.dice_odds("3d6"), "svg"))
    assert {"success", "33.3%"} <= labels(totals_chart(tenfoot.dice_odds("2-in-6"), "svg"))
    assert {"the party wins", "Aldith"} <= labels(forecast_chart(findings("mint jelly"), "svg"))
    assert {"Classic", "Over/under"} <= labels(forecast_chart(findings("mint jelly", "classic", "over-under"), "svg"))
    assert {"N Mint Jellies", "1", "2", "Over/under"} <= labels(forecast_chart(forecasts, "svg"))


def test_rows_for_a_spreadsheet(forecasts):
    compared = rows(comparison_csv(tenfoot.compare("d6:task@modifier=-1", "dungeoneering:sneak", level="1,4")))
    assert [(row["level"], row["modifier"], row["exactly"]) for row in compared] == [
        ("1", "-1", "1 in 6"),
        ("4", "-1", "1 in 6"),
        ("1", "", "1 in 5"),
        ("4", "", "7 in 20"),
    ]
    assert compared[-1]["success"] == "0.35"
    assert [row["or more"] for row in rows(totals_csv(tenfoot.dice_odds("d4")))] == ["1", "0.75", "0.5", "0.25"]
    played = rows(forecasts_csv(forecasts))
    assert [float(row["win"]) for row in played] == [each.win for each in forecasts.forecasts]
    assert [float(row["difference"]) for row in played[2:]] == pytest.approx([e.win for e in forecasts.differences])


def test_users_text_is_never_a_formula(book):
    path = book("[check.it]\nask.pay = ['=1+1', '$\\frac{$']\nsucceeds = '2-in-6'")
    comparison = tenfoot.compare(f"{path}:it", pay=["=1+1", "$\\frac{$"])
    assert {"=1+1", "$\\frac{$"} <= labels(comparison_chart(comparison, "svg"))
    assert comparison_chart(comparison, "png").startswith(b"\x89PNG")
    assert rows(comparison_csv(comparison))[0]["pay"] == "'=1+1"


def test_only_a_file_that_is_as_tenfoot_left_it_is_replaced(tmp_path, forecasts):
    dice, rules = tenfoot.dice_odds("d4"), Rules.load("d6")
    made = [("png", totals_chart(dice, "png")), ("svg", totals_chart(dice, "svg"))]
    made += [("csv", text) for text in (totals_csv(dice), forecasts_csv(forecasts))]
    made += [
        ("csv", comparison_csv(tenfoot.compare("d6:task"))),
        ("html", sheet_html(rules)),
        ("md", sheet_markdown(rules)),
    ]
    for number, (form, content) in enumerate(made):
        path = tmp_path / f"{number}.{form}"
        Output.at(path, form).write(content)
        output = Output.at(path, form)
        output.write(content)
        path.write_bytes(written := path.read_bytes() + b"The referee's own notes.")
        with pytest.raises(TenfootError, match="not as Tenfoot left it"):
            Output.at(path, form)
        with pytest.raises(TenfootError, match="not as Tenfoot left it"):
            output.write(content)
        assert path.read_bytes() == written


def test_the_commands_write_both_files_or_neither(terminal, campaign):
    assert terminal.json("odds", "task", "level=1..3", "--plot", "odds.PNG", "--csv", "odds.csv")["rows"]
    assert (terminal.folder / "odds.PNG").read_bytes().startswith(b"\x89PNG")
    terminal("forecast", "mint jelly", "--fights", "20", "--csv", "odds.csv")
    assert rows((terminal.folder / "odds.csv").read_text("utf-8"))[0]["fights"] == "20"
    assert ".csv" in terminal.refusal("odds", "3d6", "--plot", "new.svg", "--csv", "keep.tenfoot")
    three = ["level=1,2", "gear=0,1", "modifier=0,1"]
    assert "one range or two" in terminal.refusal("odds", "task", *three, "--plot", "new.svg", "--csv", "new.csv")
    assert not list(terminal.folder.glob("new.*"))
