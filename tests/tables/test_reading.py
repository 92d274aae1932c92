"""Tables as people print them."""

# ruff: noqa: E501 (a paste reads best on one line)

import json
import random
from itertools import pairwise

import pytest

import tenfoot
from tenfoot import TenfootError
from tenfoot.formula.grids import Grid
from tenfoot.random_tables.table import RandomTable
from tenfoot.rulebook.loading import load_game


def rows_of(read):
    return [(row.label, *row.cells) for row in read.table.ways[0].rows]


def only(text):
    [read] = tenfoot.read_tables(text)
    return read


FINDS = [("1-2", "dust"), ("3", "a rope, tarred"), ("4-6", "3 coins")]
FOUNDRY = {
    "name": "Finds",
    "formula": "1d6",
    "results": [
        {"range": [1, 2], "text": "<p>dust</p>"},
        {"range": [3, 3], "name": "a rope, tarred", "description": ""},
        {"range": [4, 6], "text": "3 @UUID[Item.abc]{coins}"},
    ],
}
LAYOUTS = {
    "markdown": "## Finds\n\n| d6 | Find |\n|:--|--:|\n| 1-2 | *dust* |\n| **3** | a [rope](/r), tarred |\n| 4-6 | 3 coins |",
    "no headings": "**Finds**\n| | |\n|-|-|\n| 1–2 | dust |\n| 3 | a rope, tarred |\n| 4–6 | 3 coins |",
    "in a callout": "> [!note] Finds\n> d6 | Find\n> 1-2 | dust\n> 3 | a rope, tarred\n> 4-6 | 3 coins",
    "obsidian": "---\ntags: loot\n---\n| `dice: 1d6` | x |\n|-|-|\n|1,2|dust|\n|3|a rope, tarred|\n|4-6|3 coins|\n^Finds",
    "tabs": '\tFinds\t\n\td6\tFind\n\t1-2\tdust\n\t\t\n\t3\t"a rope,\ntarred"\n\t4-6\t3 coins\n',
    "csv": 'Finds,\r\nd6,Find\r\n1-2,dust\r\n3,"a rope, tarred"\r\n,\r\n4-6,3 coins\r\n',
    "all quoted": '"Finds"\n"d6"\t"Find"\n"1-2"\t"dust"\n"3"\t"a rope, tarred"\n"4-6"\t"3 coins"',
    "csv with a tab in a cell": 'd6,Finds\n1-2,dust\n3,"a rope,\ttarred"\n4-6,3 coins',
    "fenced": f"```json\n{json.dumps(FOUNDRY)}\n```",
    "semicolons": "Finds\nRoll;Find\n1-2;dust\n3;a rope, tarred\n4-6;3 coins",
    "html": "<h2>Finds</h2><table><tr><th>d6</th><th>Find</th></tr>\n<tr>\n<td><p>1&ndash;2</p></td><td><b>du</b>st</td></tr>"
    "<tr><td>3</td><td>a rope,<br>tarred</td></tr><tr><td>4-6</td><td>3 coins</td></tr></table>",
    "html left open": "<table><caption>Finds</caption><tr><td>1-2<td>dust<tr><td>3<td>a rope, tarred<tr><td>4-6<td>3 coins</table>",
    "a list": "Finds:\n1-2. dust\n3. a rope, tarred\n4-6. 3 coins",
    "a list with bold": "# Finds\n- **1-2:** dust\n- **3:** a rope, tarred\n- **4 to 6:** 3 coins",
    "a list with dashes": "Finds\n\n1 - 2 – dust\n\n3 – a rope, tarred\n\n4 - 6 – 3 coins\n",
    "a pdf": "Finds\nd6 Find\n1-2 dust\n3 a rope,\ntarred\n4-6 3\ncoins",
    "a pdf, a cell to a line": "Finds\n1-2\ndust\n3\na rope, tarred\n4-6\n3 coins",
    "headings again after a page": "Finds\nd6\tFind\n1-2\tdust\n3\ta rope, tarred\n\nd6\tFind\n4-6\t3 coins",
    "folded": "Finds\nd6 | Find | | d6 | Find\n1-2 | dust | | 4-6 | 3 coins\n3 | a rope, tarred | | |",
    "numbers last": "Finds\nFind | d6\ndust | 1-2\na rope, tarred | 3\n3 coins | 4-6",
    "from the top down": "Finds\nd6 | Find\n4-6 | 3 coins\n3 | a rope, tarred\n1-2 | dust",
    "boxed": "Finds\n┌─────┬──────┐\n│ 1-2 │ dust │\n│ 3 │ a rope, │\n│ │ tarred │\n│ 4-6 │ 3 coins │\n└─────┴──────┘",
    "foundry": json.dumps(FOUNDRY),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_table(layout):
    read = only(LAYOUTS[layout])
    assert (read.name, read.table.ways[0].dice.text, rows_of(read)) == ("Finds", "1d6", FINDS)
    assert read.faults + read.unread == []


@pytest.mark.parametrize(
    "text",
    [
        "- ash\n- 2 bones\n- coin\n- dust",
        "* ash\n\n* 2 bones\n\n* coin\n\n* dust",
        "<ol><li>ash</li><li>2 bones</li><li>coin</li><li>dust</li></ol>",
        "1. ash\n1. 2 bones\n1. coin\n1. dust",
        "1. ash 2. 2 bones 3. coin 4. dust",
        "d4 Find d4 Find\n1 ash 3 coin\n2 2 bones 4 dust",
        "1 | ash | 2 | 2 bones\n3 | coin | 4 | dust",
        "d4 things\nash\n2 bones\ncoin\ndust",
        "| dice: d4 |\n|-|\n| ash |\n| 2 bones |\n| coin |\n| dust |",
        "1,ash\n2,2 bones\n3,coin\n4,dust",
    ],
)
def test_lists(text):
    assert rows_of(only(text)) == [("1", "ash"), ("2", "2 bones"), ("3", "coin"), ("4", "dust")]


def test_bullets_that_start_with_amounts_are_not_numbered_by_them():
    assert rows_of(only("- 3 rats\n- 12 bats\n- 2 ogres")) == [("1", "3 rats"), ("2", "12 bats"), ("3", "2 ogres")]


@pytest.mark.parametrize("bullet", ["- ", "+ ", "– ", "• ", "•\t", "▪ ", "\uf0b7\t"])
def test_rows_keep_their_bands_after_any_bullet(bullet):
    read = only(f"{bullet}1-2: rats\n{bullet}3-5: bats\n{bullet}6: cats")
    assert rows_of(read) == [("1-2", "rats"), ("3-5", "bats"), ("6", "cats")]


def test_a_wrapped_line_may_start_with_a_number():
    read = only("d3 Find\n1 a rope that is\n50 feet long\n2 a pole of\n1 yard\n47\n3 a half-\neaten rat\nThe End")
    assert rows_of(read)[:2] == [("1", "a rope that is 50 feet long"), ("2", "a pole of 1 yard")]
    assert rows_of(read)[2][1].startswith("a half-eaten rat") and read.unread == ["A lone 47 is left out."]


@pytest.mark.parametrize(
    ("heading", "labels", "dice", "faces", "row"),
    [
        ("d66", "11-16 21-26 31-46 51-66", "d66", [3, 6], 3),
        ("Roll", "11-26 31-66", "d66", [3, 1], 2),
        ("d666", "111-366 411-666", "d666", [4, 1, 1], 2),
        ("d66", "1-33 34-66", "1d66", [34], 2),
        ("d%", "01-95 96-00", "1d100", [100], 2),
        ("d100", "00-04 05-99", "1d100", [100], 1),
        ("%", "01-99 00", "1d100", [100], 2),
        ("d10", "1-8 9 0", "1d10", [10], 3),
        ("d1000", "001-500 501-000", "1d1000", [1000], 2),
        ("Roll", "2 3-11 12", "2d6", [6, 6], 3),
        ("2d6", "≤5 6-8 9+", "2d6", [1, 1], 1),
        ("d6", "1,3,5 2,4,6", "1d6", [5], 1),
        ("d8+d12", "2-10 11-20", "1d8+1d12", [1, 10], 2),
    ],
)
def test_bands(heading, labels, dice, faces, row):
    text = f"{heading} | Find\n" + "".join(f"{each} | row {at}\n" for at, each in enumerate(labels.split(), 1))
    assert only(text).table.ways[0].dice.text == dice
    assert tenfoot.roll_table(text, dice=faces).text == f"row {row}"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("d6 | x\n1-3 | a\n5-6 | b", "Nothing covers 4 on 1d6"),
        ("d8 | x\n1-3 | a\n4-6 | b", "Nothing covers 7-8"),
        ("d66 | x\n11-16 | a\n31-66 | b", "Nothing covers 21-26"),
        ("d6 | x\n1-3 | a\n3-6 | b", r"Row 1 \(1-3\) and row 2 \(3-6\) overlap"),
        ("1. a\n2. b\n4. c\n5. d", "Nothing covers 3"),
        ("1. a\n2. b\n2. c\n3. d", "overlap"),
        ("Finds (d6)\n1. a\n2. b\n3. c", "Nothing covers 4-6"),
        ("d6\tx\n2-Jan\ta\n3\tb\n4-6\tc", '"2-Jan"'),
        ("d6,x\n2-Jan,a\n5-Mar,b\n6,c", '"2-Jan"'),
        ("Nothing here but a sentence.", "no table"),
        ('{"name": "x"}', "not a RollTable"),
        ("d2 | x\n" + "1 | a\n" * 30_000, "at most 10,000 rows"),
    ],
    ids=lambda each: each[:20],
)
def test_a_fault_is_named(text, fault):
    with pytest.raises(TenfootError, match=fault):
        tenfoot.roll_table(text, seed=1)


def test_nothing_is_guessed_or_dropped_in_silence():
    read = only("Roll | Find\n2-6 | {b[d2]}\n7-12 | coin\n\nThanks for reading.")
    assert "2d6" in read.assumed[0] and "{b[d2]}" in read.assumed[1]
    assert read.unread == ['In no table: "Thanks for reading.".']


def test_a_page():
    page = (
        "# The marsh\nIt is wet.\n\n## Weather\nRoll each dawn.\n\n1. fog\n2. rain\n\nSounds\n1. a splash\n2. a croak\n\n"
        "d2\tSmell\n1\trot\n2\tsalt\nd2\tTaste\n1\tmud\n2\tiron\n\n### Weather\n- hail\n- sleet\n\n"
        "Gear\nd2 | Hat | d3 | Boots\n1 | cap | 1-2 | clogs\n2 | hood | 3 | waders"
    )
    tables = tenfoot.read_tables(page)
    names = ["Weather", "Sounds", "Smell", "Taste", "Weather 2", "Gear: Hat", "Gear: Boots"]
    assert [each.name for each in tables] == names
    assert [rows_of(each)[-1][1] for each in tables] == ["rain", "a croak", "salt", "iron", "sleet", "hood", "waders"]
    assert tables[0].table.about == "Roll each dawn."


@pytest.mark.parametrize(
    "text",
    [
        "Day | Night | Meet\n1-4 | - | deer\n5-6 | 1-2 | wolf\n— | 3-8 | ghoul",
        "Meet | Day (d6) | Night (d8)\ndeer | 1-4 |\nwolf | 5-6 | 1-2\nghoul | | 3-8",
    ],
)
def test_a_column_of_bands_for_each_of_several_dice(text):
    assert tenfoot.roll_table(text, dice=[3]).text == "deer"
    assert tenfoot.roll_table(text, column="night", dice=[8]).text == "ghoul"


def test_numbers_among_the_results_are_results():
    read = only("d3 | Number | Meet | Damage\n1 | 1 | rat | 1-2\n2 | 2 | bat | 3-4\n3 | 3 | cat | 5-6")
    assert rows_of(read)[1] == ("2", "2", "bat", "3-4")


def test_a_price_before_the_dice_is_a_result():
    assert rows_of(only("Worth,Find,d6\n0,dust,1-3\n15,coin,4-6")) == [("1-3", "0", "dust"), ("4-6", "15", "coin")]


def test_foundry_s_links_and_rolls():
    results = [
        {"range": [1, 1], "text": "Finds", "documentCollection": "RollTable"},
        {"range": [1, 1], "text": "[[/r 2d6]] gp"},
    ]
    page = json.dumps([{"name": "Sack", "formula": "1d1", "results": results}, FOUNDRY])
    assert tenfoot.roll_table(page, dice=[1, 3, 2, 2]).text == "a rope, tarred; 4 gp"


@pytest.mark.parametrize("seed", range(30))
def test_any_table_is_read_back_from_any_layout_and_from_a_rulebook(seed):
    rng = random.Random(seed)
    sides = rng.choice([4, 6, 12, 20, 100])
    ends = [0, *sorted(rng.sample(range(1, sides), rng.randint(2, min(sides - 1, 12)))), sides]
    words = ["old", "rope,", "Ælf's", "(wet)", "2d6", "rats", "a", '"hi"', "50%", "and"]
    rows = [
        (f"{low + 1}-{high}" if high > low + 1 else str(high), "x " + " ".join(rng.choices(words, k=4)))
        for low, high in pairwise(ends)
    ]
    for line in ["| {} | {} |", "{}\t{}", "{} {}", "{}. {}", "{}) {}\n"]:
        read = only("\n".join(line.format(*row) for row in rows))
        assert (rows_of(read), read.faults) == (rows, [])
        assert RandomTable.of(read.name, "", Grid.read(str(read.grid))) == read.table


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("Carousing (2d6)\n6- Jailed\n7-9 Sick\n10+ Fine", "2d6", "up to 6=Jailed; 7-9=Sick; 10+=Fine"),
        ("| d3 | 1 | 2-3 |\n|-|-|-|\n| Wind | calm | gale |", "1d3", "1=calm; 2-3=gale"),
        ("| d2/d2 | 1 | 2 |\n| 1 | ant | bat |\n| 2 | dog | eel |", "d22", "11=ant; 12=bat; 21=dog; 22=eel"),
        ("Result,Weight\nOrcs,3\nDragon,1", "1d4", "1-3=Orcs; 4=Dragon"),
        ("Chance | Item\n60% | Copper\n40% | Gold", "1d100", "1-60=Copper; 61-100=Gold"),
        ("monster\n  goblin^3\n  orc^2\n  dragon", "1d6", "1-3=goblin; 4-5=orc; 6=dragon"),
        ('Min,Max,Result\n1,3,"Orcs, angry"\n4,4,Dragon', "1d4", "1-3=Orcs, angry; 4=Dragon"),
        ("1 Pit\n2 Holes shoot\n3 long arrows\n3 Bells", "1d3", "1=Pit; 2=Holes shoot 3 long arrows; 3=Bells"),
        ("**1. Frog**\nYou croak.\n\n**2. Lead**\nYou sink.", "1d2", "1=Frog You croak.; 2=Lead You sink."),
        ("1\\. Bent\n\n2\\. Holed\n\n7 comments:", "1d2", "1=Bent; 2=Holed"),
        ("01-40 ....... breeze\n41-00 ....... still", "1d100", "1-40=breeze; 41-100=still"),
        ("<div><b>1.</b> Hag<sup>1</sup><br /><b>2.</b>&nbsp;Cap</div>", "1d2", "1=Hag; 2=Cap"),
        ("1. ==calm== %%the duke did it%%\n2. gale <!-- hush -->", "1d2", "1=calm; 2=gale"),
        ("Weather, roll 1d6: 1-3 clear, 4-6 rain", "1d6", "1-3=clear; 4-6=rain"),
        ("Names (d4)\nAda, Bran, Cole, Dara", "1d4", "1=Ada; 2=Bran; 3=Cole; 4=Dara"),
        ("1 - 10' pit\n2 - 3 darts\n3 - gas", "1d3", "1=10' pit; 2=3 darts; 3=gas"),
        ("1. Knight\n   1. drunk\n   2. lost\n2. Priest", "1d2", "1=Knight 1. drunk 2. lost; 2=Priest"),
        (
            "d4 Omen\n1 Crow\n2 Milk\n47\nCHAPTER THREE\nd4 Omen\n3 Rain\n4 Bell",
            "1d4",
            "1=Crow; 2=Milk; 3=Rain; 4=Bell",
        ),
        ("d2 | Find\n**Common** |\n1 | Dust\n**Rare** |\n2 | Idol", "1d2", "1=Dust; 2=Idol"),
        ('{| class="x"\n! d2 !! Result\n|-\n| 1 || Rats\n|-\n| 2 || Bats\n|}', "1d2", "1=Rats; 2=Bats"),
        (
            "d4 Omen     d4 Omen\n1  A crow   3  Rain of\n   calls       frogs\n2  Milk     4  Bell",
            "1d4",
            "1=A crow calls; 2=Milk; 3=Rain of frogs; 4=Bell",
        ),
    ],
    ids=lambda each: each[:12],
)
def test_awkward_layouts(text, dice, rows):
    read = only(text)
    assert (read.table.ways[0].dice.text, "; ".join(map("=".join, rows_of(read))), read.faults) == (dice, rows, [])


def test_two_tables_side_by_side_in_a_pdf():
    wounds, loot = tenfoot.read_tables(
        "d2 Wounds     d2 Loot\n1  Lost an    1  Ring\n   eye        2  Cup with\n2  Scar          a lid"
    )
    assert (rows_of(wounds), rows_of(loot)) == (
        [("1", "Lost an eye"), ("2", "Scar")],
        [("1", "Ring"), ("2", "Cup with a lid")],
    )


def test_a_table_is_read_back_from_its_own_text():
    game = load_game("hazard-die,carousing")
    pasted = "Weather\nHow the day goes.\nDay (d6) | Night (d6) | Sky\n1-2 | 1, 6 | a \\| b\n3-6 | 2-5 | fog"
    pasted += "\n\n# Odd\nd66 | X\n11-36 | a\n41-66 | b"
    for table in [*map(game.random_table, game.random_tables), *(each.table for each in tenfoot.read_tables(pasted))]:
        [again] = tenfoot.read_tables(table.as_text())
        assert (again.faults, again.table.as_json() | {"heading": ""}) == ([], table.as_json() | {"heading": ""})
