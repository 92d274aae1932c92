"""A live fight, a forecast and a forecast with no shortcuts are one function, whatever the rulebook."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest
from arena import BOTH_KINDS
from campaigns import fresh_campaign
from conftest import PARTY

import tenfoot
from tenfoot.campaign.commands.fight_actions import Attack
from tenfoot.campaign.commands.fight_turns import Next, StartFight
from tenfoot.dice.sources import Dice, Rolled
from tenfoot.engine.fights import turns
from tenfoot.engine.fights.attacks import first_harmable
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.serialising import save
from tenfoot.forecast import shortcuts
from tenfoot.forecast.scenarios import Scenario
from tenfoot.forecast.shortcuts import Shortcut, Shortcuts
from tenfoot.forecast.simulation import MAX_ROUNDS, Simulation
from tenfoot.formula.footprint import NOTHING
from tenfoot.rulebook.effects.effects import ChangeField

GENERATED = 24
SLIMES = [
    ["face sucker ooze", "stuffing slime"],
    ["2 gelatinous polyhedrals", "mint jelly"],
    ["silver slime", "smile slime"],
    ["night slime colony=yes"],
    ["mile slime", "over ooze"],
    ["blink ooze present=yes"],
]
# Each is true at some moments of a fight and false at others.
CLAIMS = [
    "{0}.hp * 2 <= {0}.max_hp",
    "{0}.hp / 2 * 2 = {0}.hp",
    '"dazed" in {0}.conditions',
    "count({0}.conditions) > 0",
    '{0}.name in ["Finn", "Beast 2"]',
    "{0}.AC > 13 or {0}.AC = 3",
    "has({0}.luck) and {0}.luck > 1",
    "{0}.AC > 11 and {0}.hp > 3",
    "party.omens > 2",
]
# A character's profile settles these, until a rule changes their sheet.
SHEET_CLAIMS = ["me.luck > 0", "me.shield", "me.STR > 12", "me.luck = 0"]
DEEDS = [
    'gain("dazed")',
    'gain("braced", "1d2 rounds")',
    'lose("dazed")',
    "heal(1)",
    "add(it.luck, 1)",
    "add(it.STR, -1)",
    "add(party.omens, 1)",
    "set(it.shield, no)",
    "add(it.hp, -1)",
    "hurt(1)",
    'check("omen")',
    'gain("dazed") if fails("CON")',
]
THING_DEEDS = [
    'give("sword +1, +2 vs beasts"), wield("sword +1")',
    'drop("weapon")',
    'take("weapon")',
    'wield("sword")',
    'give("charm")',
    'take("charm")',
    'hand("charm")',
    'give("2 arrows +1"), give("sling"), wield("sling")',
    "take(it.missile) if has(it.missile)",
    'find("sp", d6), gather(50)',
    "hurt(1) if count(party.lying) > 0",
]


def generated_book(luck, rules):
    def claim(*who):
        return luck.choice(CLAIMS).format(luck.choice(who))

    def row(when, who="me", deeds=DEEDS):
        """Short rows matter as much as long ones: a shortcut is most tempting where a rule does one plain thing."""
        test = luck.choice([claim("me", who), claim("me", who), ""])
        return f"{when} | {test} | {who} | {', '.join(luck.sample(deeds, luck.randint(1, 2)))}"

    of_beasts = [*DEEDS, 'add("shell", 1)', 'set("shell", 0)', 'add("rage", 1)']
    modified = luck.choice(["attack", "defence", "damage", "AC", "save"])
    return f"""
        builds_on = ["{rules}", "{luck.choice(["splintered-shields", "death-and-dismemberment", "slots"])}"]
        party.ask.omens = 0
        sheet.ask.luck = {{ default = 0, max = 3 }}
        sheet.rules = '''
        when | if | who | do | say
        {row("I am hurt")}
        {row(luck.choice(["my turn", "round ends", "every 2 rounds"]))}
        I attack | {luck.choice(SHEET_CLAIMS)} | me | {luck.choice(DEEDS)} | {{me.name}} shouts.
        I miss | {luck.choice(SHEET_CLAIMS)} | me | | {{me.name}} curses.
        I would be hurt | {claim("me")} | me | lessen(1)
        '''
        [check.attack]
        like = "attack"
        advantage = '{claim("me", "foe")}'
        outcomes = '''
        when | grade | who | do
        roll <= {luck.randint(1, 6)} and ({claim("me", "foe")}) | failure | foe | {luck.choice(DEEDS)}
        '''
        [check.omen]
        roll = "matching(faces(3d4)) + 3d2"
        let.seer = "me"
        outcomes = '''
        when | result | do
        roll > 6 or {claim("me")} | ill | add(party.omens, -1)
        seer.hp > 2 and roll = 5 | grim | add(seer.hp, -1)
        otherwise | fair
        '''
        [check.hex]
        on = "foes"
        only = '{luck.choice(["it.AC > 11", "it.hp * 2 > it.max_hp", "it.AC < me.AC"])}'
        reach = "d4"
        counts = "max(1, it.AC - 11)"
        outcomes = '''
        when | result | who | do
        otherwise | hexed | targets | hurt(1)
        '''
        [tactics.wily]
        rows = '''
        do | on | if
        check hex | monsters | {luck.choice(SHEET_CLAIMS)}
        attack | monsters | {claim("me", "it")}
        attack | monsters
        '''
        [fight.damage]
        taken = 'amount + (1 if {luck.choice(CLAIMS[:-1]).format("me")} else 0)'
        [condition.dazed]
        lasts = "{luck.choice(["1 round", "1d3 rounds", "1 turn"])}"
        adds.{modified} = -2
        [condition.braced]
        adds = {{ AC = 2, damage = 1 }}
        {luck.choice(["advantage", "disadvantage"])} = ["{luck.choice(["attack", "defence"])}"]
        [monster.Beast]
        ask = {{ shell = 0, CON = 10 }}
        keeps.rage = "d2"
        ac_ascending = "11 + min(shell, 4)"
        hit_dice = "3"
        attacks = [{{ damage = "1d4 + min(rage, 3)", bonus = "rage" }}]
        rules = '''
        when | if | who | do
        {row("I hit", "target", of_beasts)}
        I hit | | target | {luck.choice(DEEDS)}
        I miss | | target | {luck.choice([each for each in DEEDS if "(it." in each])}
        {row("I am attacked", "attacker", of_beasts)}
        {row(luck.choice(["I am hurt", "round ends"]), "me", of_beasts)}
        '''
        [things]
        shoots.sling = "arrow"
        [item.charm]
        carried = "charmed life"
        [condition."charmed life"]
        adds.AC = 1
        [fight]
        precedence = "{luck.choice(["me.AC / 7", "me.hp / 4"])}"
        rules = '''
        when | if | who | do
        {row("I attack", "me", THING_DEEDS)}
        I am hurt | {claim("me")} | party | {luck.choice(THING_DEEDS)}
        '''
    """


class Recorded(Rolled):
    def __init__(self, seed):
        super().__init__(seed)
        self.throws, self.drawn = None, []

    def face(self, sides):
        self.drawn.append((sides, super().face(sides)))
        return self.drawn[-1][1]


class Replayed(Dice):
    """One run of faces, spread over many commands."""

    def __init__(self, drawn):
        super().__init__()
        self.left = list(drawn)

    def face(self, sides):
        assert self.left, "The live fight needs more dice than the forecast threw."
        wanted, face = self.left.pop(0)
        assert sides == wanted
        return face

    def finish(self):
        self.throws = []


def world_of(campaign):
    with campaign.look() as state:
        return state.world


def as_the_rules_see_it(world):
    text = json.dumps(save(world))
    # A forecast gives characters ids of its own, so they are compared by name.
    for character in world.characters:
        text = text.replace(json.dumps(character.id), json.dumps(f"the id of {character.name}"))
    saved, sheets = json.loads(text), world.game.rules.sheets
    for each in saved["character"].values():
        filled = sheets.filled(each["sheet"])
        each["sheet"] = json.loads(json.dumps({name: filled.get(name) for name in sheets.fields}))
    return saved


def assert_shortcuts_change_nothing(world, monsters, runs=25, **how):
    scenario = Scenario.of(world, monsters, **how)
    quick, plain = Simulation(scenario, world.game), Simulation(scenario, world.game, Shortcut.NONE)
    for run in range(runs):
        ours, theirs = Recorded(run), Recorded(run)
        # Named, or a failure would be slow to write out both worlds whole.
        with_them, without = as_the_rules_see_it(quick.play(ours).world), as_the_rules_see_it(plain.play(theirs).world)
        assert with_them == without
        assert ours.drawn == theirs.drawn
    return quick


def assert_all_three_agree(campaign, monsters, seed):
    forecast = assert_shortcuts_change_nothing(world_of(campaign), monsters, ambush=True)
    recorded = Recorded(seed)
    expected, dice = as_the_rules_see_it(forecast.play(recorded).world), Replayed(recorded.drawn)
    campaign.run(StartFight(monsters=monsters, ambush=True), dice)
    while not (fight := (now := world_of(campaign)).fight).result and fight.round < MAX_ROUNDS:
        actor, play = turns.current(fight), Interpreter(now, dice)
        foes = fight.monsters_standing
        attacks = actor and not actor.group and "attack" not in actor.cannot and first_harmable(play, actor, foes)
        campaign.run(Attack() if attacks else Next(), dice)
    assert dice.left == []
    assert as_the_rules_see_it(world_of(campaign)) == expected


@pytest.mark.sweep(4)
@pytest.mark.parametrize("rules", BOTH_KINDS)
@pytest.mark.parametrize("monsters", SLIMES, ids=" and ".join)
def test_the_slimes(tmp_path, rules, monsters):
    assert_all_three_agree(fresh_campaign(tmp_path / "a.tenfoot", rules, party=PARTY), monsters, len(monsters[0]))


def assert_a_generated_book_agrees(folder, book, seed):
    house = book(generated_book(random.Random(seed), BOTH_KINDS[seed % 2]))
    campaign = tenfoot.new_campaign(folder / f"{seed}.tenfoot", house, party=PARTY)
    assert_shortcuts_change_nothing(world_of(campaign), ["3 beasts"], runs=10, tactics="wily")
    assert_all_three_agree(campaign, ["3 beasts"], seed)


@pytest.mark.sweep(4)
@pytest.mark.parametrize("seed", range(GENERATED))
def test_a_generated_rulebook(tmp_path, book, seed):
    assert_a_generated_book_agrees(tmp_path, book, seed)


@pytest.mark.parametrize("monsters", [["6 ghouls"], ["3 wights"], ["8 skeletons", "2 ogres"]], ids=" and ".join)
def test_spells_turning_and_morale(bx, monsters):
    world = world_of(bx("splintered-shields").campaign)
    assert_shortcuts_change_nothing(world, monsters, runs=15, then=["4 turns", "5 goblins"])


def forget_what_was_read(monkeypatch):
    monkeypatch.setattr(shortcuts._Watched, "__getitem__", lambda watched, name: watched._subject[name])


def settle_what_can_change(monkeypatch):
    monkeypatch.setattr(shortcuts, "is_settled_by_profiles", lambda footprint, *who: len(who) > 1)


def settle_an_order_that_can_change(monkeypatch):
    highest_first = shortcuts._Remembering.highest_first

    @cache
    def as_if_settled(formula):
        return replace(formula, footprint=NOTHING)

    def hasty(play, formula, creatures):
        return highest_first(play, as_if_settled(formula), creatures)

    monkeypatch.setattr(shortcuts._Remembering, "highest_first", hasty)


def settle_targets_that_can_change(monkeypatch):
    select = shortcuts._Remembering.select
    monkeypatch.setattr(shortcuts._Remembering, "select", lambda *given: select(*given[:-1], by=[]))


def pass_over_every_rule_that_speaks(monkeypatch):
    rest_of_rule = shortcuts._rest_of_rule
    monkeypatch.setattr(shortcuts, "_rest_of_rule", lambda rule, who: not rule.say.text and rest_of_rule(rule, who))


def rule_out_every_tactic(monkeypatch):
    monkeypatch.setattr(Shortcuts, "rest_of", lambda self, test, me: test if self.values is None else False)


def forget_the_rest_of_a_rule_s_test(monkeypatch):
    rest_of = shortcuts._rest_of

    def hasty(test, profiles):
        rest = rest_of(test, profiles)
        return rest if rest is test or "it" not in profiles else bool(rest)

    monkeypatch.setattr(shortcuts, "_rest_of", hasty)


def rule_out_every_trigger(monkeypatch):
    monkeypatch.setattr(Shortcuts, "triggers_heard", lambda self, one: one.triggers if self.values is None else {})


def keep_sheets_whatever_the_hit_points(monkeypatch):
    def from_sheet(play, character, call):
        worked_out = Interpreter.from_sheet(play, character, call)
        return worked_out if play._sheets is None else play._sheets.setdefault((call, character.usual), worked_out)

    monkeypatch.setattr(shortcuts._Remembering, "from_sheet", from_sheet)


def drop_a_lone_change_of_a_field(monkeypatch):
    """With or without its shortcuts, a forecast once passed over a row whose only deed was add(it.x) or set(it.x)."""

    def run(play, rule, *context):
        if not (len(rule.deeds) == 1 and rule.who == "target" and rule.footprint.changes == {ChangeField}):
            Interpreter.run(play, rule, *context)

    monkeypatch.setattr(shortcuts._Remembering, "run", run)


FAULTS = {
    Shortcut.REMEMBER_RESULTS: [forget_what_was_read],
    Shortcut.SETTLE_BY_PROFILE: [
        settle_what_can_change,
        settle_an_order_that_can_change,
        settle_targets_that_can_change,
        pass_over_every_rule_that_speaks,
        rule_out_every_tactic,
        forget_the_rest_of_a_rule_s_test,
        rule_out_every_trigger,
    ],
    Shortcut.REMEMBER_SHEETS: [keep_sheets_whatever_the_hit_points],
    Shortcut.NONE: [drop_a_lone_change_of_a_field],
}


def test_every_shortcut_has_a_fault_to_be_caught():
    assert set(Shortcut) <= FAULTS.keys()


EVERY_FAULT = [each for faults in FAULTS.values() for each in faults]
# The one that is left out shows only after several books.
SOON_CAUGHT = [each.__name__ for each in EVERY_FAULT if each is not forget_the_rest_of_a_rule_s_test]


@pytest.mark.sweep(1, always=SOON_CAUGHT)
@pytest.mark.parametrize("fault", EVERY_FAULT)
def test_the_generated_books_would_catch_a_fault(tmp_path, book, monkeypatch, fault):
    fault(monkeypatch)
    with pytest.raises(AssertionError):
        for seed in range(GENERATED):
            assert_a_generated_book_agrees(tmp_path, book, seed)


def assert_a_bar_to_casting_agrees(bx, book, bar):
    house = book(f'''builds_on = "bx"\ncasting.barred = """if | say\n{bar} | No."""''')
    assert_shortcuts_change_nothing(world_of(bx(house).campaign), ["6 ghouls"], runs=10)


@pytest.mark.parametrize("bar", ["was_hit", "me.hp < me.max_hp", "count(monsters) > 5"])
def test_a_bar_to_casting_that_comes_and_goes(bx, book, bar):
    assert_a_bar_to_casting_agrees(bx, book, bar)


def test_a_bar_to_casting_that_was_wrongly_settled_would_be_caught(bx, book, monkeypatch):
    monkeypatch.setattr(shortcuts, "_bars_are_settled", lambda game, spell: True)
    with pytest.raises(AssertionError):
        assert_a_bar_to_casting_agrees(bx, book, "count(monsters) > 5")


def test_a_forecast_tells_like_monsters_apart(bx, book):
    house = book("""
        builds_on = "bx"
        [monster.Twin]
        ac_ascending = 10
        hp = 30
        attacks = [{ damage = "1d6" }]
        rules = "when | if | who | do\\nmy turn | it != me | monsters | hurt(3)"
    """)
    assert_shortcuts_change_nothing(world_of(bx(house).campaign), ["3 twins"], runs=3)


def test_a_forecast_follows_a_rule_that_reads_hit_points(tmp_path, book):
    """Ann hits only while it has 3 hit points. A cache that did not notice would have her go on to kill it."""
    (tmp_path / "p.toml").write_text('[[character]]\nname = "Ann"\nhp = 1\nSTR = 10\nDEX = 10')
    house = book("""
        check.attack = { like = "attack", succeeds = "foe.hp = 3" }
        fight.damage.weapon = "1"
        monster.Post = { ac_ascending = 10, hp = 3, attacks = [{ damage = "0" }] }
    """)
    assert tenfoot.forecast_fight("post", rules=house, party=tmp_path / "p.toml", fights=3).undecided == 1
