"""Setting a creature's numbers by hand."""

from tenfoot.engine import wounds as effects
from tenfoot.engine.world import Creature, Fight
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.groups import Group
from tenfoot.words import key, match


def override_monster(fight: Fight, monster: Creature, name: str, value: str) -> None:
    """Sets one of a monster's counts or numbers, for this creature alone."""
    assert monster.group
    kind = monster.group.monster
    if count := match(name, kind.keeps):
        monster.values[count] = Field.of_kind(count, kind.kinds[count]).read(value)
        return
    given = {word: text for word, text in monster.group.given.items() if key(word) != key(name)} | {name: value}
    monster.group = Group.of(kind.name, given, fight.combat.bestiary)
    monster.rolled = {each: was for each, was in (monster.rolled or {}).items() if key(each) != key(name)}
    monster.profile = monster.group.profile(monster.rolled)
    monster.values |= {each: now for each, now in monster.group.inputs.items() if key(each) == key(name)}


def set_hit_points(fight: Fight, target: Creature, hp: int) -> None:
    target.hp, target.max_hp = hp, max(hp, target.max_hp)
    if hp == 0 and not target.out:
        effects.put_out(fight, target, "dead")
    elif hp:
        effects.revive(fight, target)
