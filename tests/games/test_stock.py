"""In each base game, every magic item is rolled by name, can be used, and gives nothing away while it is unnamed."""

import re
from collections import defaultdict
from dataclasses import asdict

import pytest
from playing import seen_by_players
from stock import STOCKS

from tenfoot.campaign.views.seats import SeatViews
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.things.handling import can_be_taken_up
from tenfoot.export.printed.character_sheet import character_sheet
from tenfoot.things.lists import read_hoard

every_table = pytest.mark.parametrize(
    ("stock", "table"),
    [pytest.param(stock, table, id=f"{name} {table}") for name, stock in STOCKS.items() for table in stock.tables],
)


@pytest.fixture
def play(alone, stock):
    return alone(stock.name)


@every_table
def test_every_row_is_one_unnamed_thing_that_the_rules_know(stock, table):
    wardrobe = stock.game.rules.sheets.wardrobe
    for words in stock.items(table):
        [thing], unread = read_hoard(words, wardrobe.lexicon)
        found = stock.game.item_names.as_found(thing)
        assert not unread and found.looks and wardrobe.read(found.words) == found, words
        assert stock.game.item(thing) or (thing.kind and thing.bonus), words


@pytest.mark.parametrize("stock", STOCKS.values(), ids=STOCKS)
def test_every_item_can_be_rolled(stock):
    rolled = set(map(stock.section_name, stock.everything))
    written = {name for book in stock.game.rules.books if "magic-items" in book.name for name in book.contents.item}
    assert rolled - {None, "scroll"} == written | {"healing potion"}


@pytest.mark.sweep(3)
@every_table
def test_every_item_is_found_named_and_used(play, stock, table):
    # The scrolls of spells are all one item, and so are the wands, so a sample of them will do.
    of_a_spell = {each for each in stock.items(table) if stock.section_name(each) in ("scroll", "wand")}
    rolled = [each for at, each in enumerate(stock.items(table)) if at % 8 == 0 or each not in of_a_spell]
    play.set("Hild", hp=50, max_hp=99, gear=[], INT=12, **{"class": "elf"})
    foes = {"bx": ["wolf", "pit viper"], "white-box": ["worg", "lemure"]}[stock.name]
    play("start-fight", monsters=[f"{each} hp=90" for each in ["orc", *foes]], seed=3)
    for seed, words in enumerate(rolled):
        found = stock.as_found(words)
        named, section = found.changed(looks=""), stock.game.item_names.section_for(found)
        play("add-treasure", text=words)
        assert f" out to be {named.words}." in play("name-thing", thing=f"unnamed {found.looks}")
        play("take-treasure", who=["Hild"])
        if for_a_cleric := bool(section and "Only a cleric" in (section.barred or "")):
            play.set("Hild", **{"class": "cleric"})
        if words == "potion of heroism":
            play.set("Hild", **{"class": "fighter"})
        # Some spells are for one who is dead, cursed or the like, and nobody is.
        anyway = words in of_a_spell or words == "staff of lordly might"
        told = play("use", who="Hild", item=named.label, seed=seed, anyway=anyway)
        assert re.search("Hild (uses|takes up|will shoot) ", told), words
        play("undo", steps=4 + for_a_cleric + (words == "potion of heroism"))


def seen(play):
    with play.campaign.look() as state:
        phone = asdict(SeatViews(state).player_view(next(iter(SeatViews(state).characters))))
        paper = character_sheet(state.game, sheet_of(state.character("Hild")))
    return re.sub(r"'time': '[^']*'", "", repr([seen_by_players(play.campaign), phone, paper])).split(", ")


@pytest.mark.sweep(3)
@every_table
def test_unnamed_items_look_like_plain_ones_carried_and_worn(play, stock, table):
    play("allow", spells_and_gear=True, fight_rolls=True)
    alike = defaultdict(list)
    # White Box has every weapon at six bonuses, so a sample of those that have only a bonus will do.
    step = 8 if stock.name == "white-box" else 1
    rolled = [each for at, each in enumerate(stock.items(table)) if at % step == 0 or stock.section_name(each)]
    for thing in map(stock.as_found, rolled):
        alike[thing.looks].append(thing.changed(count=1))
    plain = {looks: stock.as_found(f"{looks} (looks like {looks})") for looks in alike}

    def carry(things):
        play("add-treasure", text="\n".join(each.words for each in things))
        play("take-treasure", who=["Hild"], anyway=True)
        return seen(play)

    def put_on(thing):
        play("use", who="Hild", item=thing.words)
        assert "takes up" in play.reply.events[0].text or "will shoot" in play.reply.events[0].text
        view = seen(play)
        play("undo")
        return view

    plainly = carry(each for looks, things in alike.items() for each in [plain[looks]] * (len(things) + 1))
    play("undo", steps=2)
    assert carry(each for looks, things in alike.items() for each in [plain[looks], *things]) == plainly
    for looks in (each for each in alike if can_be_taken_up(stock.game, plain[each])):
        play("undo", steps=2)
        carry([plain[looks], *alike[looks]])
        plainly = put_on(plain[looks])
        # A death cannot be hidden.
        for thing in (each for each in alike[looks] if each.name != "cloak of poison"):
            assert put_on(thing) == plainly, thing.words
