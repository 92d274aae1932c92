"""Commands at random, and a campaign to give them to."""

from campaigns import fresh_campaign
from conftest import PARTY

from tenfoot.campaign.commands import (
    characters,
    clock,
    conditions,
    fight_actions,
    fight_overrides,
    fight_turns,
    notes,
    random_tables,
    rolls,
    uses,
    wounds,
)
from tenfoot.campaign.commands import rulebooks as house_rules
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.obstacles import ResetObstacle

NAMES = ["Edda", "Finn", "Søren", "Ann"]
SLIMES = ["face sucker ooze", "gelatinous polyhedral", "2 mint jellies", "silver slime", "night slime colony=yes"]
SLIMES += ["mile slime", "stuffing slime", "over ooze", "smile slime", "blink ooze"]
MARSH = "# Marsh\nd3 | Meet | do\n1 | [[Slimes]]\n2 | fog\n3 | a pit | hurt(1)\n# Slimes\n- 1d2 mint jellies\n- none"


def any_command(luck):
    who, on, pick = luck.choice(NAMES), luck.choice(["gate", "chest", None]), luck.choice
    skill = pick(["pick-locks", "pick-locks", "sneak", "hear-noise", "task"])
    return pick(
        [
            *[MakeCheck(check=skill, who=[who], on=on, secret=pick([True, None]))] * 5,
            MakeCheck(check=skill, party=True, on=on),
            rolls.Roll(notation="2d6!", secret=pick([True, False])),
            clock.PassTurns(),
            pick(
                [random_tables.ImportTables(text=MARSH, replace=True)] * 3 + [random_tables.RemoveTable(name="slimes")]
            ),
            random_tables.RollTable(table="marsh", who=pick([[], [who]]), draw=pick([True, False])),
            pick([fight_turns.StartFight(), random_tables.ResetTable(name="marsh")]),
            notes.Note(text="Hm.", open=pick([True, False])),
            ResetObstacle(on=on or "well", who=pick([[], [who]])),
            characters.AddCharacter(fields={"name": "Ann", "skills": "sneak,climbing,pickpocket"}, roll=True),
            characters.LevelUp(who=who, hp="d6"),
            characters.SetCharacter(
                who=who, fields=pick([{"armour": "leather"}, {"hp": 0}, {"hp": 9}, {"weapon": "torch"}])
            ),
            characters.Retire(who=who, back=pick([True, False])),
            house_rules.ChangeSettings(settings=pick([{"untrained": "level-1"}, {"initiative": "individual"}])),
            *[
                fight_turns.StartFight(
                    monsters=luck.sample(SLIMES, 2), ambush=pick([True, False]), hidden=luck.random() < 0.2
                )
            ]
            * 2,
            *[fight_turns.Next()] * 6,
            *[fight_actions.Attack(who=pick([None, None, who]))] * 6,
            uses.Cast(who=who, anyway=True),
            fight_actions.Morale(),
            fight_actions.Flee(who=who),
            fight_overrides.ShowMonsters(hide=luck.random() < 0.3),
            fight_overrides.Reinforce(creatures=[pick([*SLIMES, who])], hidden=pick([True, False])),
            wounds.Hurt(who=pick([who, "slime", "ooze"]), amount="d6", kind="fire"),
            wounds.Heal(who=who, amount="2d6"),
            conditions.SetCondition(who=who, condition=pick(["prone", "entangled"]), remove=pick([True, False])),
            pick([fight_turns.EndFight(), clock.PassTurns()]),
        ]
    )


def new(folder, name, seed):
    return fresh_campaign(folder / name, f"{['over-under', 'classic'][seed % 2]},dungeoneering,d6", party=PARTY)
