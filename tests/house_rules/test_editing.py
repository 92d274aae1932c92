"""What the editor rests on: the line of each fault, and recipes."""

import tomllib

import pytest

from tenfoot.authoring.catalogue import by_subject
from tenfoot.authoring.proofreading.locating import located
from tenfoot.authoring.proofreading.proofs import notices_of, proofread, vetted
from tenfoot.authoring.recipes import Recipe, recipes
from tenfoot.authoring.starters import new_rulebook
from tenfoot.authoring.toml_positions import outline
from tenfoot.errors import TenfootError
from tenfoot.export.renderers.markdown import as_markdown
from tenfoot.export.results.proofs import proof_verdict
from tenfoot.formula.grids import Grid
from tenfoot.rulebook.source.books import Book, bundled, bundled_names, bundled_text, shelf, stack

ABOVE = '# [check.it]\nabout = """\n[check.it]\nroll = \\"""\n"""\n\n'
IT = '[check.it]\nroll = "d6"\n'
# Each faulty line ends with a caret.
FAULTY = [
    IT + 'succeeds = "rol <= 2"^',
    '["Check"."St. Cuthbert\'s Luck"]\nroll = "d6"\nSucceeds = "rol <= 2"^',
    IT + 'succeeds = "roll <= 2"\nsecrt = true^',
    IT + 'succeeds = "roll <= 2"\n[check.it.let]\na = "1"\nb = "c"^',
    '[check.it]^\nroll = "d6"',
    '[check.it]\nabout = "x"\nlike = "nothing"^',
    IT + 'outcomes = """\nA title\n\n| when | grade |\n|---|---|\n# remark\n| roll = 1 | fumble |\n\n'
    '| rol = 2 | success |^\n| otherwise | falure |^\n"""',
    IT + "outcomes = '''when | grade\nroll >= 2 | success\nroll = 6 | critical^\notherwise | failure'''",
    IT + 'outcomes = """\nwhen | grade | say\nroll = 1 | fumble | A long \\\n  line\nrol = 2 | success^\n'
    'otherwise | failure\n"""',
    IT + 'outcomes = """\nwhen | grade\nroll = 1 | fumble\notherwise | failure | more^\n"""',
    IT + 'succeeds = "roll <= 2"\nexamples = """\ndice | grade\n1 | success\n6 | success^\n"""',
    IT + 'outcomes = """\nwhen | grde^\notherwise | failure\n"""',
    '[table.t]\nabout = "x"\nrows = """\nd2 | what\n1 | a\n2 | {b}^\n"""',
    '[sheet]\nrules = """\nwhen | do\nI fall | heal(1)\nI fal | heal(1)^\n"""',
    '[monster.Imp]\nhp = 3\nattacks = [\n  { name = "a", damage = "1d4" },\n  { name = "b", damag = "1" },^\n]',
    '[monster.Imp]\nhp = 3\n[[monster.Imp.attacks]]\nname = "a"\ndamage = "1"\n[[monster.Imp.attacks]]\n'
    'name = "b"\ndamage = "1"\ncout = 2^',
    'source = 1979-05-27 07:32:00^\nname = "x"',
    'builds_on = ["nothing"]^',
    "[check.it]\nroll = d6^\nabout = 'x'",
    IT + IT.replace("]", "]^"),
    IT + 'outcomes = """^\nwhen | grade\notherwise | failure\n',
    IT + "about =^",
]


def proof_of(text):
    book = Book.of("house", text)
    return proofread(book, stack([book]))


@pytest.mark.parametrize("marked", FAULTY)
def test_a_fault_is_found_on_its_line(marked):
    marked = ABOVE + marked
    text = marked.replace("^", "")
    with pytest.raises(TenfootError) as raised:
        proof_of(text)
    lines = {each.line for each in located(raised.value, "house", text)}
    assert lines == {number for number, line in enumerate(marked.split("\n"), 1) if line.endswith("^")}, raised.value


def test_a_fault_in_another_book_has_no_line():
    [fault] = located(TenfootError("d6.toml, check.it.roll: Wrong."), "house.toml", IT)
    assert (fault.line, fault.problem) == (None, "d6.toml, check.it.roll: Wrong.")


@pytest.mark.parametrize("name", bundled_names())
def test_an_outline_agrees_with_tomllib(name):
    whole = tomllib.loads(bundled_text(name))
    for part in outline(bundled_text(name)):
        found = whole
        for step in part.path:
            found = found[int(step) - 1 if isinstance(found, list) else step]
        assert part.is_heading or part.read() == found


@pytest.mark.sweep(5)
@pytest.mark.parametrize("name", recipes())
def test_each_recipe_works_by_itself(name):
    proof_of(recipes()[name].added_to(""))


def test_every_recipe_fits_in_one_book_and_takes_nothing_out():
    text = new_rulebook("house")
    checks = [name for name in recipes() if ":" in name]
    for recipe in map(recipes().get, [*checks, "death-and-dismemberment", "splintered-shields"]):
        before, text = text, recipe.added_to(text)
        lines = iter(text.split("\n"))
        assert all(any(each.startswith(line) for each in lines) for line in before.rstrip().split("\n"))
        with pytest.raises(TenfootError, match="already has"):
            recipe.added_to(text)
    proof_of(text)
    assert all(trigger in tomllib.loads(text)["sheet"]["rules"] for trigger in ("I fall", "I would be hurt"))


@pytest.mark.parametrize(
    ("recipe", "text"),
    [
        ("cookbook:knave", '[check.knave]\nroll = "d6"'),
        ("usage-dice", "[sheet.ask]\nluck = 1"),
        ("splintered-shields", '[sheet]\nrules = """\nwhen\tdo\nI fall\theal(1)\n"""'),
    ],
)
def test_a_recipe_that_clashes_is_refused(recipe, text):
    with pytest.raises(TenfootError, match="nothing was inserted"):
        recipes()[recipe].added_to(text)


def test_a_recipe_s_rows_join_a_table_with_other_columns():
    text = recipes()["critical-hits"].added_to("[fight]\nrules = '''\nwho | when | do\ntarget | I hit | hurt(1)\n'''\n")
    mine, copied = Grid.read(tomllib.loads(text)["fight"]["rules"]).rows
    assert mine[:3] == ["target", "I hit", "hurt(1)"] and copied[:2] == ["", "I would hit"]
    assert not proof_of(text).doubts


def test_a_copied_rule_switches_off_what_the_bundled_one_does():
    copied = tomllib.loads(recipes()["weapon-speed"].added_to('# Ours.\nswitches_off = "light"\n'))
    assert copied["switches_off"] == ["light", *bundled("weapon-speed").contents.switches_off]


def test_a_copy_of_a_rule_that_is_in_use_is_doubted():
    text = recipes()["cleave"].added_to('builds_on = ["bx", "cleave"]\n')
    assert ["played twice" in each.says for each in proof_of(text).doubts] == [True]


def test_every_bundled_rule_is_offered_once():
    offered = [each.id for offers in by_subject().values() for each in offers]
    others = [*shelf()["games"], *shelf()["on_hand"], "cookbook"]
    assert sorted(name for name in offered if ":" not in name) == sorted(set(shelf()["books"]) - set(others))


def test_a_recipe_can_follow_an_unfinished_line():
    assert recipes()["slots"].added_to("[check.").startswith("[check.\n\n[ruling")
    assert recipes()["usage-dice"].added_to("[check.").startswith('switches_off = ["rations", "arrows"]\n[check.')


@pytest.mark.parametrize(
    "text",
    [
        'builds_on = ["bx"]\nclock.fight_ends_turn = true\nsetting.grim = false\n\n[check.it]\nsucceeds = "2-in-6"',
        'check."St. Élan".roll = "d6"\nsheet.ask.luck = 1\ncheck."St. Élan".ask.pace = ["slow", "fast"]',
        'condition = { dazed = { adds = { AC = -1 }, cannot = ["act"] } }\nfight = { damage.weapon = "1d6" }',
        "needs_base_game = true",
    ],
)
def test_a_recipe_keeps_what_stands_above_its_first_heading(text):
    draft = '[ruling.ours]\nsays = "So."\n'
    assert tomllib.loads(Recipe.of("it", text).added_to(draft)) == tomllib.loads(text) | tomllib.loads(draft)


def test_only_the_first_doubts_of_a_large_book_are_listed():
    proof = proof_of("".join(f"[setting.idle{number}]\ndefault = 1\n" for number in range(30)))
    printed = as_markdown(proof_verdict(proof))
    assert "30 things to look at" in printed and printed.count("No formula reads") == 20 and "And 10 more" in printed
    notices = notices_of(vetted([proof.book], proof.game.rules.books))
    assert len(notices) == 21 and "And 10 more" in notices[-1]
    assert len(proof.as_json()["doubts"]) == 30
