"""Parts of the rule language that no bundled book shows by itself."""

import pytest

from tenfoot.errors import TenfootError


def rows(under, *lines):
    return f'[{under}]\nrules = """\n' + "\n".join(lines) + '\n"""\n'


@pytest.mark.parametrize(
    "trigger", ["I would hit", "I hit", "I attack", "I am attacked", "I would be hurt", "I am hurt", "I fall"]
)
def test_every_trigger_of_a_blow_has_its_die_and_weapon(bx, trigger):
    game = bx(house=rows("fight", "when | say", f"{trigger} | It was a {{blow.roll}} with a {{blow.weapon}}."))
    game("start-fight", 6, 1, monsters=[f"orc hp={1 if trigger == 'I fall' else 9}"])
    assert "It was a 17 with a mace." in game("attack", 17, 2, who="Osric")


def test_a_miss_has_its_die_and_its_target(bx):
    game = bx(house=rows("fight", "when | say", "I miss | A {blow.roll} at {target.name}."))
    game("start-fight", 6, 1, monsters=["orc hp=9"])
    assert "A 1 at Orc." in game("attack", 1, who="Osric")


def test_a_rule_waits_for_a_field_to_change(evening):
    game = evening(
        house=rows(
            "sheet", "when | say", "my str changes, my hp changes | {change.was} to {change.now}, by {change.by}."
        )
    )
    assert "16 to 12, by -4." in game.set("Edda", STR=12)
    assert "20 to 17, by -3." in game("hurt", who="Edda", amount="3")
    assert "17 to 19, by 2." in game("heal", who="Edda", amount="2")
    assert "by" not in game.set("Edda", DEX=12)


def test_a_trigger_for_a_field_that_no_sheet_has_is_a_fault(evening):
    with pytest.raises(TenfootError, match='no field of a sheet called "luck"'):
        evening(house=rows("sheet", "when | say", "my luck changes | Oh."))


def test_what_a_condition_adds_follows_its_formula(evening):
    game = evening(house='[condition.raging]\nlasts = "1 day"\nadds.STR = "me.level + (me.max_hp - me.hp) / 5"')
    game("condition", who="Edda", condition="raging")
    assert game["Edda"]["worked_out"]["STR"] == 20
    game("hurt", who="Edda", amount="10")
    assert game["Edda"]["worked_out"]["STR"] == 22


def test_other_rules_read_the_levels_of_a_condition(evening):
    game = evening(
        house="""
        condition.tired = { stacks = true, lasts = "1 day" }
        condition.spent.while = 'levels(me, "tired") >= 2'
        """
    )
    for expected in (["tired"], ["tired", "spent"]):
        game("condition", who="Edda", condition="tired")
        assert game.conditions("Edda") == expected
    game("condition", who="Edda", condition="tired", remove=True)
    assert game.conditions("Edda") == ["tired"]


def test_a_monster_s_modifier_to_every_roll_helps_the_defence_where_only_players_roll(evening):
    game = evening("over-under,exhaustion")
    game("start-fight", monsters=["smile slime"], seed=1)
    game("condition", who="smile slime", condition="exhausted")
    game("check", 5, check="defence", who=["Edda"], vs="smile slime")
    plain = game.reply.facts["grade"]
    said = game("attack", 16, who="smile slime", target="Edda", anyway=True)  # Her DEX and armour come to 15.
    assert (plain, game["Edda"]["hp"]) == ("success", 20), said


def test_an_item_takes_inputs(evening, terminal):
    game = evening(house='[item.salve]\nkept = true\nask.doses = { default = 1, max = 3 }\ndo = "heal(2 * doses)"')
    game("gear", who="Edda", add=["salve"])
    game("hurt", who="Edda", amount="15")
    assert "with doses 1" in game("use", who="Edda", item="salve")
    terminal("use", "salve", "doses=3", "--who", "Edda")
    assert game["Edda"]["hp"] == 13
    assert "up to 3" in terminal.refusal("use", "salve", "doses=4", "--who", "Edda")


@pytest.mark.parametrize(("scores", "said"), [("STR 18, ", "18"), ("", "10")])
def test_a_monster_s_printed_score_is_read_and_a_missing_one_has_an_easy_form(evening, terminal, scores, said):
    game = evening(house=rows("fight", "when | say", "I arrive | Its strength is {either(me.STR, 10)}."))
    terminal("monster", "import", "-", typed=f"Brute: AC 5, HD 3, {scores}Dmg 1d8")
    assert f"Its strength is {said}." in game("start-fight", monsters=["brute"], seed=1)


def test_a_book_switches_off_a_named_row(evening, book):
    base = book(rows("clock", "when | say | name", "turn ends | Drip. | dripping", "turn ends | Creak."), "base")
    assert evening(f"classic,{base}", 'switches_off = ["Dripping"]')("turn").startswith("Creak.")


@pytest.mark.parametrize(
    ("conditions", "strength"),
    [
        ("half sapped", 4),
        ("sapped sapped", 4),
        ("half double", 16),
        ("half weak", 5),
        ("mighty giant", 20),
        ("mighty half", 10),
    ],
)
def test_amounts_that_read_their_own_number_follow_one_another(evening, conditions, strength):
    game = evening(
        house="""
        condition.half = { lasts = "1 day", adds.STR = "-(me.STR / 2)" }
        condition.sapped = { like = "half", stacks = true }
        condition.double = { lasts = "1 day", adds.STR = "me.STR" }
        condition.weak = { lasts = "1 day", adds.STR = -6 }
        condition.mighty = { lasts = "1 day", adds.STR = "20 - me.STR" }
        condition.giant.like = "mighty"
        """
    )
    game.set("Finn", STR=16)
    for who, order in [("Edda", conditions.split()), ("Finn", reversed(conditions.split()))]:
        for condition in order:
            game("condition", who=who, condition=condition)
        assert (game[who] | game[who]["worked_out"])["STR"] == strength
