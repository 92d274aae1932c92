"""What a forecast takes for granted, and what it leaves out."""

from collections.abc import Iterable
from textwrap import shorten

from tenfoot.engine.world import Creature
from tenfoot.forecast.expeditions import Wait
from tenfoot.forecast.simulation import MAX_ROUNDS, Simulation
from tenfoot.formula.values import shown
from tenfoot.readers.abilities.left_out import is_harmless, left_out_of
from tenfoot.rulebook.monsters.monster import Monster, NaturalAttack
from tenfoot.rulebook.source.books import games_brought
from tenfoot.words import key, listed, spoken


def left_out(monsters: Iterable[Monster]) -> dict[str, bool]:
    """Each ability that could change the answer, and whether it would help the monsters."""
    left = {}
    for monster in monsters:
        for ability in left_out_of(monster):
            if ability.attack is None or any(each.weapon.number in ability.attacks for each in monster.routine):
                whose = f"{monster.name}'s {ability.attack}" if ability.attack else monster.name
                left[f"{whose}: {shorten(ability.text, 200, placeholder=' …')}"] = ability.helps
        for attack in monster.attacks:
            if attack not in monster.routine and _is_special(attack, monster):
                left[f"{monster.name}'s other attack: {attack}"] = True
    return left


def _is_special(attack: NaturalAttack, monster: Monster) -> bool:
    """Whether there is more to it than damage."""
    has_trait = any(attack.weapon.number in each.attacks for each in monster.traits)
    return (
        has_trait
        or any(attack.weapon.number in each.attacks for each in left_out_of(monster))
        or not (attack.written.damage or is_harmless(attack.written.name, monster.rules))
    )


def rules_in_words(simulation: Simulation) -> str:
    rules = simulation.game.rules
    settings = [f"{spoken(name)} set to {shown(value) or 'nothing'}" for name, value in rules.chosen.items()]
    return listed(book.title for book in rules.named_books) + (f" ({', '.join(settings)})" if settings else "")


def rules_as_typed(simulation: Simulation) -> str:
    rules = simulation.game.rules
    return " ".join(
        [
            ",".join(book.name for book in rules.named_books),
            *(f"{name}={shown(value)}" for name, value in rules.chosen.items()),
        ]
    )


def _as_it_starts(character: Creature) -> str:
    lasting = [held.condition.name for held in character.conditions if held.left is not None]
    return f"{character.name} ({', '.join([f'{character.hp} hp', *lasting])})"


def assumptions(simulation: Simulation, party: str) -> list[str]:
    scenario = simulation.scenario
    standing = listed(map(_as_it_starts, simulation.party))
    target = "a standing character picked at random" if scenario.targets == "random" else "the first standing character"
    tactics = simulation.tactics
    opening = (
        "It opens as the encounter was rolled" if scenario.met else f"It is {'an' if scenario.ambush else 'no'} ambush"
    )
    assumed = [
        *games_brought(simulation.game.rules.books),
        f"The party is {party}: {standing}.",
        tactics.about or f"The tactics are {tactics.name}.",
        f"Each monster attack goes to {target}. {opening}.",
        f"The last round counts as a round. After {MAX_ROUNDS} the fight is undecided.",
    ]
    for book in simulation.game.rules.named_books:
        if book.contents.sheet and book.contents.sheet.roll and not book.contents.foundation:
            assumed.append(f"{book.title} changes how characters are rolled. That is not played here.")
    if len(simulation.stages) > 1:
        assumed.append("Between fights, wounds and spent spells carry over, the helpless recover and the doomed die.")
    if len(simulation.stages) > 1 and simulation.game.rules.calendar.fight_ends_turn:
        assumed.append("Each fight takes a turn. Monsters wander by only during a wait.")
    if any(isinstance(each, Wait) for each in simulation.stages):
        assumed.append(tactics.about_waits or "While it waits, the party fights whatever comes.")
    if any(isinstance(each, Wait) and each.ways is not None for each in simulation.stages):
        assumed.append("Days of travel are waits too. Getting lost adds no days, and nobody tries to evade.")
    if scenario.turn_back:
        assumed.append(f"It turns back once it has {scenario.turn_back}% of its hit points, or less.")
    if choices := [each for each in simulation.game.choices if key(each) not in tactics.choices]:
        assumed.append(f"Characters choose to {listed(choices)} when it matters, or by their standing orders.")
    for group in simulation.groups:
        monster = group.monster
        settled = [f"{name}={shown(group.inputs[name])}" for name in monster.in_forecast]
        if settled:
            assumed.append(f"{monster.name} starts with {listed(settled)}.")
        if monster.routine != monster.attacks:
            assumed.append(
                f"{monster.name} always attacks with {listed(each.written.name for each in monster.routine)}."
            )
        if played := [each for each in monster.traits if not each.why_not]:
            assumed.append(f"{monster.name}: {' '.join(dict.fromkeys(map(str, played)))}")
    return list(dict.fromkeys(assumed))
