"""Everything that can stand under `when`, with its help and whose rules can wait for it."""

from enum import Flag, auto

from tenfoot.formula.terms import Term, a_monster, a_rule


class Whose(Flag):
    CLOCK = auto()
    PARTY = auto()
    SHEET_OR_FIGHT = auto()
    MONSTER = auto()
    CONDITION = auto()
    CREATURE = SHEET_OR_FIGHT | MONSTER | CONDITION
    ANYONE = CLOCK | PARTY | CREATURE


AWARD = "an award is made"
# It stands for one such trigger for each field.
FIELD_CHANGES = "my hp changes"
_CANDLE = 'lasts = "2 turns"\n\n[item.candle]\ndo = \'gain("candlelight")\'\n'

TRIGGERS: dict[str, Term[Whose]] = {
    "round ends": Term(
        Whose.ANYONE,
        "A round of a fight has passed. None pass outside one. Or write “every 2 rounds”.",
        a_rule("round ends", "heal(1)", if_='me.class = "fighter"', under="sheet"),
    ),
    "turn ends": Term(
        Whose.ANYONE,
        "A dungeon turn has passed. Or write “every 6 turns”.",
        a_rule("turn ends", if_="1-in-6", say="Water drips.", under="clock"),
    ),
    "day ends": Term(
        Whose.ANYONE, "A day has passed. Or write “every 7 days”.", a_rule("day ends", "heal(1)", under="sheet")
    ),
    "fight starts": Term(
        Whose.ANYONE,
        "The fight opens, after any surprise.",
        a_rule("fight starts", if_="1-in-6", say="The noise carries.", under="clock"),
    ),
    "fight ends": Term(Whose.ANYONE, "The fight is ended.", a_rule("fight ends", "heal(1d3)", under="sheet")),
    "I would hit": Term(
        Whose.CREATURE,
        "My attack has hit, and deal can still change its damage.",
        a_rule("I would hit", "deal(blow.amount * 2)", if_="blow.roll = 20"),
    ),
    "I miss": Term(
        Whose.CREATURE,
        "My attack has missed.",
        a_rule("I miss", "hurt(1)", if_="blow.roll = 1", say="{me.name} slips."),
    ),
    "I hit": Term(
        Whose.CREATURE,
        "My attack has hit, and dealt its damage. Write target under who to act on the one hit.",
        a_rule("I hit", "hurt(1)", if_='me.class = "fighter"', who="target", under="sheet"),
    ),
    "I am attacked": Term(
        Whose.CREATURE,
        "An attack on me is over, hit or miss.",
        a_monster("I am attacked", "hurt(1)", if_="not blow.ranged", who="attacker"),
    ),
    "I would be hurt": Term(
        Whose.CREATURE,
        "Damage is about to land on me, and can still be lessened.",
        a_rule("I would be hurt", "lessen(1)", if_="blow.amount > 1", under="sheet"),
    ),
    "I am hurt": Term(
        Whose.CREATURE,
        "I have taken damage, and still stand.",
        a_rule("I am hurt", if_="me.hp <= 2", say="{me.name} staggers."),
    ),
    "I fall": Term(
        Whose.CREATURE,
        "I die, unless the row heals me or puts me out in another way.",
        a_rule("I fall", 'out("knocked out")', if_="2-in-6", under="sheet"),
    ),
    "I would flee": Term(
        Whose.CREATURE,
        "I am about to leave the fight by choice. I stay if the row leaves me unable to flee.",
        a_rule("I would flee", "hurt(1)", say="{me.name} is cut as they turn."),
    ),
    "I arrive": Term(
        Whose.CREATURE,
        "A monster joins the fight.",
        a_monster("I arrive", "hurt(1)", if_='fails("spells")', who="party"),
    ),
    "my turn": Term(Whose.CREATURE, "My turn starts, unless I cannot act.", a_monster("my turn", "heal(2)")),
    "a spell is cast": Term(Whose.CREATURE, "Anyone casts a spell.", a_monster("a spell is cast", "heal(1d6)")),
    "I attack": Term(
        Whose.CREATURE,
        "An attack of mine is over, hit or miss.",
        a_rule("I attack", "hurt(1)", if_="1-in-20", say="{me.name} pulls a muscle."),
    ),
    "I cast": Term(
        Whose.CREATURE,
        "I cast a spell, which has yet to take effect.",
        a_rule("I cast", "hurt(spell.level)", under="sheet"),
    ),
    "I use": Term(
        Whose.CREATURE,
        "I have used an item.",
        a_rule("I use", say="{me.name} has used a {used}.", under="sheet", needs='\n[item.tonic]\ndo = "heal(1)"\n'),
    ),
    "I rest a turn": Term(Whose.CREATURE, "A turn passes in rest.", a_rule("I rest a turn", "heal(1)", under="sheet")),
    "I rest a day": Term(
        Whose.CREATURE, "A day passes in rest.", a_rule("I rest a day", "heal(me.level)", under="sheet")
    ),
    "I gain a level": Term(
        Whose.CREATURE,
        "I have gone up a level.",
        a_rule("I gain a level", "add(me.max_hp, 1)", if_="3-in-6", under="sheet"),
    ),
    "I lose a level": Term(
        Whose.CREATURE, "A rule has taken a level from me.", a_rule("I lose a level", "hurt(1)", under="sheet")
    ),
    FIELD_CHANGES: Term(
        Whose.CREATURE,
        "A field of my sheet has changed. Any field can stand in the place of hp.",
        a_rule(FIELD_CHANGES, if_="change.by < 0 and change.now = 1", say="{me.name} is at death's door."),
    ),
    "I am rolled up": Term(
        Whose.CREATURE,
        "I am a new character, and have just been rolled.",
        a_rule("I am rolled up", "add(me.max_hp, 2), heal(2)", under="sheet"),
    ),
    "I would attack": Term(
        Whose.MONSTER,
        "A monster is about to attack, and can do something else instead.",
        a_monster("I would attack", 'instead("howls")', if_="2-in-6"),
    ),
    "it is gained": Term(
        Whose.CONDITION,
        "A condition has begun, or has gained a level.",
        a_rule("it is gained", say="The candle is lit.", under="condition.candlelight", needs=_CANDLE),
    ),
    "it is running out": Term(
        Whose.CONDITION,
        "A condition has come to its last turn.",
        a_rule("it is running out", say="The candle gutters.", under="condition.candlelight", needs=_CANDLE),
    ),
    "it runs out": Term(
        Whose.CONDITION,
        "A condition's time is up.",
        a_rule("it runs out", say="The candle goes out.", under="condition.candlelight", needs=_CANDLE),
    ),
    AWARD: Term(
        Whose.PARTY,
        "The referee awards experience or gold.",
        a_rule(AWARD, "heal(1)", if_="award.xp > 0", who="party", under="party"),
    ),
}


def triggers_of(whose: Whose) -> tuple[str, ...]:
    return tuple(name for name, term in TRIGGERS.items() if whose in term.meaning)


OF_THE_CLOCK, OF_THE_PARTY = triggers_of(Whose.CLOCK), triggers_of(Whose.PARTY)
OF_CREATURES = triggers_of(Whose.SHEET_OR_FIGHT)
OF_MONSTERS, OF_CONDITIONS = triggers_of(Whose.MONSTER), triggers_of(Whose.CONDITION)
OF_THE_STRIKER = ("I would hit", "I hit", "I miss", "I attack")
OF_THE_STRUCK = ("I am attacked", "I would be hurt", "I am hurt", "I fall")
WITH_A_BLOW = (*OF_THE_STRIKER, *OF_THE_STRUCK)
OF_ONE_ATTACK = ("I would hit", "I hit", "I miss", "I would attack")
