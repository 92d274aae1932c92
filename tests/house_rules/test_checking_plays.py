"""Checking a book plays it, and the same check stands behind `rules check` and adopting."""

import gc
import weakref

import pytest

from tenfoot.authoring.proofreading.proofs import notices_of, proofread, vetted
from tenfoot.authoring.proofreading.replacements import replacements
from tenfoot.errors import TenfootError
from tenfoot.export.renderers.markdown import as_markdown
from tenfoot.export.results.proofs import proof_document
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, stack


def rules(heading, *rows):
    return f'[{heading}]\nrules = """\nwhen | if | who | do\n' + "\n".join(rows) + '\n"""\n'


def attack(row):
    return f'[check.attack]\nlike = "attack"\noutcomes = """\nwhen | grade | do\n{row}\n"""\n'


DOUBLED = '[fight.damage]\ncritical = "2 * rolled"\n'
FUMBLE = attack('roll = 1 | fumble | give(me.weapon), set(me.weapon, "none")')
FUMBLE_TABLE = attack('roll = 1 | fumble | roll("slips")') + (
    '[table.slips]\nrows = """\nd12 | slip | do\n1-11 | Nothing.\n12 | Dropped. | give(me.weapon)\n"""\n'
)
WANDERERS = '[check.wandering-monsters]\nsucceeds = "1-in-6"\nask.chance = 1\n'


def proof(text, base="bx"):
    book = Book.of("house", f'builds_on = ["{base}"]\n{text}')
    return proofread(book, stack([book]))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (DOUBLED, "never applied. No hit is critical"),
        (rules("fight", "I hit | blow.critical | target | hurt(blow.amount)"), "never fired. No hit is critical"),
        (attack("roll = 20 | critical"), "deals the usual damage"),
        (attack("roll = 20 | critical | hurt(1d6)"), "harms whoever makes the roll"),
        (rules("fight", "I hit | blow.roll = 20 | | hurt(blow.amount)"), "harms the attacker"),
        (attack("roll = 20 | critical").replace("check.attack", "check.crit"), "Fights do not use this check"),
        (rules("sheet", "I hit | | target | heal(0)"), "never changed anything"),
        (rules("sheet", 'I hit | "shield" in me.gear | target | hurt(1)'), "never fired"),
        (rules("sheet", "I am hurt | attacker.HD > 1 | | heal(1)"), "can halt play when damage or death comes"),
        ('[condition.brawny]\nwhile = "me.STR > 30"\nadds.damage = 1', "never fired"),
        (rules("sheet", 'I hit | | | gain("surprised")'), "gives a condition to the attacker"),
        ("[setting.big_hits]\ndefault = true\n", "No formula reads this setting"),
    ],
)
def test_a_book_that_does_not_do_what_it_seems_to_is_doubted(text, doubt):
    found = proof(text)
    assert [doubt in each.says for each in found.doubts] == [True]
    assert "no faults" not in as_markdown(proof_document(found))


def test_a_right_rule_is_told_with_how_often_on_whom_and_an_example():
    found = proof(attack("roll = 20 | critical") + DOUBLED)
    [firings] = found.rehearsal.in_play.values()
    assert not found.doubts and firings.on["character"] > 2 and firings.on["monster"] > 2
    assert "(d20: 20)" in firings.example[1] and firings.example[2] == "A critical hit."
    assert as_markdown(proof_document(found)) == as_markdown(proof_document(proof(found.book.text.partition("\n")[2])))


@pytest.mark.parametrize(
    "row",
    [
        'I hit | me.class = "dwarf" | target | hurt(1)',
        'I hit | me.weapon = "spear" | target | hurt(1)',
        'I hit | "garlic" in me.gear | target | hurt(1)',
        "day ends | me.level >= 6 | | heal(1)",
        "every 30 days | | | heal(1)",
    ],
)
def test_a_rule_for_a_rare_case_is_given_its_turn(row):
    assert proof(rules("sheet", row)).doubts == []


def test_a_rule_that_fires_only_for_other_characters_is_called_rare():
    found = proof(rules("sheet", "I hit | me.STR = 3 | target | hurt(1)"), base="classic")
    assert "Rare: it fired only with other characters" in as_markdown(proof_document(found))


def test_an_item_for_the_dead_is_tried_on_someone_dead():
    found = proof('[item.ankh]\non = "the dead"\ndo = "set(it.hp, 1)"', base="classic")
    assert found.doubts == []
    assert "is back, with 1 hp" in as_markdown(proof_document(found))


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (FUMBLE, "check.attack.outcomes, row 1"),
        (rules("fight", "I hit | me.STR > 12 | target | hurt(1)"), "fight.rules, row 1"),
        ('[spell.wither]\nlevel = { cleric = 1 }\non = "foe"\ndo = "hurt(it.CON)"', "spell.wither"),
    ],
)
def test_what_would_halt_play_is_a_fault_at_its_row(text, place):
    with pytest.raises(TenfootError, match=f"house, {place}: This would halt play .* has no"):
        proof(text)


@pytest.mark.parametrize(
    ("text", "has_fights"),
    [
        (rules("sheet", "I rest a day | | | heal(1)"), False),
        (rules("sheet", "every 2 days, turn ends | | | heal(1)"), True),
        (rules("sheet", "I rest a day | | | heal(1)") + "ask.scars = 0", True),
    ],
)
def test_fights_are_left_out_only_if_the_book_cannot_change_them(text, has_fights):
    played = proof(text, "classic").rehearsal
    [firings] = played.in_play.values()
    assert bool(played.fights) == has_fights and firings.changed_something


def test_a_row_for_other_scenes_leaves_the_dice_of_the_fights_alone():
    row, idle = "I hit | 1-in-6 | target | hurt(1)", "day ends | | | heal(1)"
    alone, beside = (proof(rules("sheet", *rows), "classic").rehearsal for rows in ([row], [row, idle]))
    assert next(iter(alone.in_play.values())) == next(iter(beside.in_play.values()))


def test_a_halt_in_a_rare_row_of_a_table_is_found():
    try:
        said = " ".join(each.says for each in proof(FUMBLE_TABLE).doubts)
    except TenfootError as fault:
        said = str(fault)
    assert "halt play in a fight" in said and "has no weapon" in said


def test_adopting_refuses_what_checking_faults(terminal):
    terminal.run("new", "game.tenfoot", "--rules", "bx")
    never = '[check.bash]\nroll = "d6"\nsucceeds = "roll > 6"\n'
    for text in (FUMBLE, never):
        (terminal.folder / "house.toml").write_text(text, "utf-8")
        checked, adopted = (terminal.run("rules", verb, "house.toml") for verb in ("check", "adopt"))
        assert checked.returncode == adopted.returncode == 2 and checked.stderr == adopted.stderr
    assert "house" not in terminal.json("rules", "list")["in_use"]


def test_a_new_campaign_s_books_are_checked_as_adopted_ones_are(terminal, book):
    assert "would halt play" in terminal.refusal("new", "game.tenfoot", "--rules", f"bx,{book(FUMBLE)}")
    assert not (terminal.folder / "game.tenfoot").exists()
    [notice] = terminal.json("new", "game.tenfoot", "--rules", f"bx,{book(WANDERERS)}")["notices"]
    assert "replaces the whole of the check wandering-monsters of B/X" in notice


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[item."potion of healing"]\ndo = "heal(3)"', ["the whole of the item healing potion of B/X"]),
        ('[item."potion of healing"]\nlike = "healing potion"\nlooks = "a red potion"', []),
        ('[item.fig]\ndo = "heal(1)"\n[item.figs]\ndo = "heal(2)"', ["the whole of the item fig of house"]),
        ('[travel]\nmiles = "12"\n[things]\nadjectives = ["rusty"]', ["miles under [travel] of B/X"]),
    ],
)
def test_any_section_that_replaces_another_is_said_to(text, said):
    house = Book.of("house", f'builds_on = ["bx"]\n{text}')
    found = replacements(house, Game(Rules(stack([house]), sound=True)))
    assert [each.says.removeprefix("It replaces ").partition(".")[0] for each in found] == said


def test_of_two_names_for_one_item_the_last_written_wins():
    names = ["potion of healing", "healing potion"]
    books = [
        Book.of(f"house{n}", f'builds_on = ["bx"]\n[item."{name}"]\nabout = "{n}"') for n, name in enumerate(names)
    ]
    assert Game(Rules(stack(books), sound=True)).item("potion of healing").section.about == "1"


def test_what_a_book_replaces_in_the_campaign_is_said_before_it_is_adopted(terminal):
    terminal.run("new", "game.tenfoot", "--rules", "bx")
    (terminal.folder / "house.toml").write_text(WANDERERS, "utf-8")
    [replaced] = terminal.json("rules", "check", "house.toml")["replaces"]
    assert "replaces the whole of the check wandering-monsters of B/X" in replaced


ECHO = 'hp = 8\nac_ascending = 12\nattacks = [{ damage = "1d4" }]\n'


@pytest.mark.parametrize(
    "text",
    [
        rules("sheet", "I am hurt | | | hurt(1)"),
        rules("fight", "I am hurt | | | hurt(blow.amount)"),
        rules("sheet", 'I am hurt | blow.kind = "fire" | | hurt(1d6, "fire")'),
        rules("sheet", "my hp changes | | | heal(1)"),
        rules("condition.bleeding", "I am hurt | | | hurt(1)"),
        rules("monster.Echo", "I am hurt | | | hurt(1)") + ECHO,
    ],
)
def test_a_chain_that_only_death_or_full_health_would_end_is_a_fault(text):
    with pytest.raises(TenfootError, match=r"row 1.*without end"):
        proof(text, "classic")


@pytest.mark.parametrize("test", ["blow.by_attack", "1-in-6"])
def test_a_chain_that_ends_is_no_fault(test):
    assert proof(rules("sheet", f"I am hurt | {test} | | hurt(1)"), "classic").doubts == []


@pytest.mark.parametrize(
    ("roll", "heading", "says"),
    [
        ('roll = "d20"', "2d6", "It rolls d20, and not 2d6."),
        ('roll = "2d6"', "2d6 + 1", "It rolls 2d6, and not 2d6 + 1."),
        ('let.roll = "d20"', "Roll (d8)", "It rolls d8, and not d20."),
        ('roll = "1d8"', "Roll (d8)", None),
        ('roll = "2d6 + 1"', "2d6", None),
        ('roll = "d8"', "Result", None),
    ],
)
def test_a_roll_that_differs_from_the_heading_is_pointed_out(roll, heading, says):
    text = f'[check.weather]\n{roll}\noutcomes = """\n{heading} | sky\nup to 4 | storm\n5+ | sun\n"""\n'
    expected = [f"This check names two rolls. {says} Take out the wrong one."] if says else []
    assert [each.says for each in proof(text, "classic").doubts] == expected


def test_nothing_keeps_the_game_of_a_draft_that_has_been_checked():
    """The editor checks one at each pause in the typing."""
    book = Book.of("house", 'builds_on = ["bx"]\n' + rules("fight", 'I hit | once | me | summon(1, "orc")'))
    checked = weakref.ref(proofread(book, stack([book])).game.rules)
    gc.collect()
    assert checked() is None


def test_each_of_several_books_that_are_taken_on_together_is_checked():
    unread = [Book.of(name, f"setting.{name}_grit = 1") for name in ("first", "second")]
    assert [notice.partition(":")[0] for notice in notices_of(vetted(unread, stack(unread)))] == [
        "first, setting.first_grit",
        "second, setting.second_grit",
    ]
    books = [unread[0], Book.of("second", '[check.it]\nroll = "d6"\nsucceeds = "7+"')]
    with pytest.raises(TenfootError, match=r"second, .*never succeed"):
        vetted(books, stack(books))
