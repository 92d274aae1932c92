"""The names that a table of rules can use under `who` and in its formulas, each with its help."""

from typing import NamedTuple

from tenfoot.formula.terms import Term, a_monster, a_rule, meanings
from tenfoot.formula.values import ANYTHING, LIST, NUMBER, NUMBERS, RECORD, TEXT, YES_NO, Kind
from tenfoot.rulebook.effects.trigger_names import (
    AWARD,
    FIELD_CHANGES,
    OF_CONDITIONS,
    OF_MONSTERS,
    OF_THE_STRIKER,
    OF_THE_STRUCK,
    WITH_A_BLOW,
)

_CRITICALS = '\n[check.attack]\nlike = "attack"\noutcomes = """\nwhen      | grade\nroll = 20 | critical\n"""\n'
_HOWLS = """[monster.Howler]
hit_dice = 3
ac_ascending = 12
attacks = [{ name = "bite", damage = "1d6" }]
rules = '''
when           | if     | who  | do
I would attack | 2-in-6 |      | instead("howls", yes)
I would attack |        | area | hurt(1)
'''
"""
_GRIPPED = "ends_with_source = true\n\n"
_GRIPS = a_monster("I hit", 'gain("gripped")', who="target")


def _who(says: str, example: str) -> Term[None]:
    """A name for a creature or a group. Its kind is left out, as that depends on the sheets of the rules in use."""
    return Term(None, says, example)


def _after_a_fight(says: str, name: str) -> Term[None]:
    return _who(says, a_rule("fight ends", say=f"That makes {{count({name})}}.", under="party"))


def _of_a_blow(kind: Kind, says: str, test: str) -> Term[Kind]:
    return Term(kind, says, a_rule("I am hurt", if_=test, say="{me.name} reels."))


def _of_a_spell(kind: Kind, says: str, test: str) -> Term[Kind]:
    return Term(kind, says, a_rule("I cast", "hurt(1)", if_=test, under="sheet"))


def _of_a_change(kind: Kind, says: str, test: str) -> Term[Kind]:
    return Term(kind, says, a_rule(FIELD_CHANGES, if_=test, say="{me.name} gasps."))


def _of_an_award(says: str, test: str) -> Term[Kind]:
    return Term(NUMBER, says, a_rule(AWARD, if_=test, say="Word gets about.", under="party"))


ONE = {
    "me": _who("The creature whose row it is.", a_rule("day ends", "heal(me.level)", under="sheet")),
    "target": _who(
        "Under “I hit”, or another trigger of my attack: whom it was at.", a_monster("I hit", "hurt(1)", who="target")
    ),
    "attacker": _who(
        "Under the other triggers of a blow: who struck it.", a_monster("I am hurt", "hurt(1)", who="attacker")
    ),
    "source": _who(
        "In a condition that ends with its source: who caused it.",
        a_rule("round ends", "heal(1)", who="source", under="condition.gripped", needs=_GRIPPED + _GRIPS),
    ),
}
GROUPS = {
    "party": _who("The characters who stand.", a_rule("day ends", "heal(1)", who="party", under="clock")),
    "monsters": _who("The monsters that stand.", a_rule("every 3 rounds", "heal(1)", who="monsters", under="clock")),
    "attackers": _who(
        "Those who have attacked me in melee this round.", a_monster("round ends", "hurt(1)", who="attackers")
    ),
    "caught": _who(
        "The characters whom the referee names as caught; by default, all.",
        a_monster("I arrive", "hurt(1)", who="caught"),
    ),
}
# Group names that are not reserved, as older rulebooks may already use them for something else.
UNRESERVED_GROUPS = ("area", "victims")
# Rules skip creatures that are out, except when they act on these groups.
EVEN_IF_OUT = {
    "living": _after_a_fight("The characters who are not dead, even if they are out.", "living"),
    "beaten": _after_a_fight("This fight's monsters that are out, helpless or fled.", "beaten"),
    "fallen": _after_a_fight("Those of the beaten that are left lying there.", "fallen"),
    "fallen_kinds": _after_a_fight("One of each kind of the fallen.", "fallen_kinds"),
}
IT = {"it": _who("The one now being acted on.", a_rule("day ends", "heal(it.level)", who="party", under="clock"))}

RESERVED: dict[str, Term[Kind]] = {
    "once": Term(
        YES_NO,
        "Yes the first time that this row reads it in a fight, a turn or a day.",
        a_rule("I fall", if_="once", say="First blood."),
    ),
    "round": Term(NUMBER, "The number of this round.", a_rule("I hit", "hurt(1)", if_="round = 1", who="target")),
}
# These, and those below, give way to a rulebook that has its own use for the name.
UNRESERVED: dict[str, Term[Kind]] = {
    "turn": Term(
        NUMBER,
        "The number of this dungeon turn.",
        a_rule("turn ends", if_="turn = 3", say="A gong sounds.", under="clock"),
    ),
    "day": Term(NUMBER, "The number of this day.", a_rule("day ends", say="That was day {day}.", under="clock")),
    "resting": Term(
        YES_NO, "Whether this time passes in rest.", a_rule("turn ends", "heal(1)", if_="resting", under="sheet")
    ),
    "hp_lost": Term(
        NUMBER,
        "The hit points that I have lost in this fight.",
        a_rule("fight ends", "heal(hp_lost / 2)", under="sheet"),
    ),
    "was_hit": Term(
        YES_NO, "Whether an attack has hit me in this round.", a_monster("round ends", "heal(2)", if_="not was_hit")
    ),
}

PARTS: dict[str, dict[str, Term[Kind]]] = {
    "blow": {
        "amount": _of_a_blow(NUMBER, "The damage.", "blow.amount >= 4"),
        "kind": _of_a_blow(
            TEXT,
            "The kind of damage. Most monsters' attacks have none, though a club, mace or hammer is bashing.",
            'blow.kind = "slashing"',
        ),
        "attack": _of_a_blow(TEXT, "The name of the attack.", 'blow.attack != "bite"'),
        "by_attack": _of_a_blow(YES_NO, "Whether an attack dealt it.", "blow.by_attack"),
        "critical": Term(
            YES_NO,
            "Whether it was a critical hit. None is, unless the attack's check has that grade.",
            a_rule(
                "I hit",
                if_="blow.critical",
                say="A mighty blow!",
                needs=_CRITICALS,
            ),
        ),
        "left_over": Term(
            NUMBER,
            "How far the damage goes past 0 hit points.",
            a_rule("I fall", 'out("knocked out")', if_="has(blow) and blow.left_over < 2", under="sheet"),
        ),
        "ranged": _of_a_blow(YES_NO, "Whether it came from afar.", "not blow.ranged"),
        "roll": _of_a_blow(NUMBER, "The attacker's die, as it fell. It is 0 if they rolled none.", "blow.roll = 20"),
        "weapon": _of_a_blow(TEXT, "A character's weapon, or the name of a monster's attack.", 'blow.weapon = "sword"'),
        "most": _of_a_blow(NUMBER, "The most damage that the attack could have rolled.", "blow.amount >= blow.most"),
        "bonus": Term(
            NUMBER,
            "All that is added to the attack's damage dice, as for strength or magic. Add it to other dice.",
            a_rule("I would hit", "deal(max(1, 2d8kh1 + blow.bonus))", if_="not blow.ranged", under="sheet"),
        ),
        "hit": Term(
            YES_NO, "Whether the attack hit.", a_rule("I am attacked", if_="not blow.hit", say="A near thing.")
        ),
        "fatal": Term(YES_NO, "Under “I hit”: whether it killed.", a_rule("I hit", "attack()", if_="blow.fatal")),
        "hardest_yet": Term(
            NUMBER,
            "Under “I would hit”: the most that an earlier attack has rolled against the target in this round.",
            a_rule("I would hit", "deal(blow.amount + 1)", if_="blow.hardest_yet > 0"),
        ),
    },
    "change": {
        "was": _of_a_change(ANYTHING, "What the field was.", "change.was = me.max_hp"),
        "now": _of_a_change(ANYTHING, "What it is.", "change.now < 3"),
        "by": _of_a_change(NUMBER, "How far a number has risen, or with a minus, fallen.", "change.by <= -4"),
    },
    "spell": {
        "name": _of_a_spell(TEXT, "The spell's name.", 'spell.name != "wish"'),
        "level": _of_a_spell(NUMBER, "The spell's level.", "spell.level >= 1"),
        "left": _of_a_spell(NUMBER, "How often the caster could still cast it.", "spell.left <= 1"),
        "known": _of_a_spell(YES_NO, "Whether it is among those that the caster can cast.", "spell.known"),
        "slots": _of_a_spell(NUMBERS, "A list with the level of each of the caster's slots.", "count(spell.slots) < 9"),
    },
    "award": {
        "xp": _of_an_award("The experience that the referee gave.", "award.xp >= 100"),
        "gold": _of_an_award("The gold that the referee gave.", "award.gold >= 100"),
    },
}
BLOW, _CHANGE, SPELL, _AWARD = (
    Kind(RECORD.name, members=meanings(PARTS[name])) for name in ("blow", "change", "spell", "award")
)


class Supplied(NamedTuple):
    """A value that only some `triggers` supply."""

    kind: Kind
    triggers: tuple[str, ...]


OF_SOME_TRIGGERS: dict[str, Term[Supplied]] = {
    "blow": Term(Supplied(BLOW, WITH_A_BLOW), "The damage that set this row off.", PARTS["blow"]["amount"].example),
    "spell": Term(Supplied(SPELL, ("I cast",)), "Under “I cast”: the spell.", PARTS["spell"]["level"].example),
    "award": Term(Supplied(_AWARD, (AWARD,)), "What the referee has awarded.", PARTS["award"]["xp"].example),
    "change": Term(Supplied(_CHANGE, (FIELD_CHANGES,)), "How the field changed.", PARTS["change"]["by"].example),
    "used": Term(
        Supplied(TEXT, ("I use",)),
        "Under “I use”: the name of the item.",
        a_rule("I use", "heal(1)", if_='used = "tonic"', under="sheet", needs='\n[item.tonic]\nabout = "Bitter."\n'),
    ),
    "hits": Term(
        Supplied(NUMBER, ("I hit",)),
        "How often this attack has hit that target in this turn.",
        a_monster("I hit", "hurt(1d6)", if_="hits = 2", who="target"),
    ),
    "chosen": Term(
        Supplied(YES_NO, ("I would attack",)),
        "Whether the referee has asked for this ability.",
        a_monster("I would attack", 'instead("howls")', if_="chosen or 2-in-6"),
    ),
    "area": Term(
        Supplied(LIST, ("I would attack",)),
        "Those whom something done instead of an attack would reach.",
        _HOWLS,
    ),
    "victims": Term(
        Supplied(LIST, (*OF_MONSTERS, *OF_CONDITIONS)),
        "Those who have a condition that is tied to me.",
        a_rule("my turn", "hurt(1d4)", who="victims", needs=f"\n[condition.gripped]\n{_GRIPPED}{_GRIPS}"),
    ),
}
ONLY_WHEN = {"target": OF_THE_STRIKER, "attacker": OF_THE_STRUCK}

NAMES: dict[str, Term[object]] = {**ONE, **IT, **GROUPS, **EVEN_IF_OUT, **OF_SOME_TRIGGERS, **RESERVED, **UNRESERVED}
