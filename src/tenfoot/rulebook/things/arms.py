"""What a weapon and its missile add to one attack, beyond what the sheet's fields say."""

from collections.abc import Mapping
from typing import Any

from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.profiles import ARMS, LIVE_MEMBERS, PROFILE, Profile, Someone
from tenfoot.rulebook.things.wardrobe import Slot, Values, Wardrobe
from tenfoot.things.lexicon import in_the_singular
from tenfoot.things.thing import Thing
from tenfoot.words import key, match


@frozen_unique
class Arms:
    """The thing that a character wields, the missile that it needs or "", and the stack of those that they shoot."""

    slot: Slot
    weapon: Thing
    shoots: str
    missile: Thing | None

    @classmethod
    def of(cls, sheet: Values, wardrobe: Wardrobe, shoots: Mapping[str, str]) -> "Arms | None":
        """The weapon is the first worn thing whose field has a bonus that goes with it."""
        slot = next((each for each in wardrobe.slots.values() if each.bonus), None)
        if slot is None or (weapon := wardrobe.in_slots(sheet).get(slot.field.name)) is None:
            return None
        needs = shoots.get(match(weapon.kind or "", shoots) or "", "")
        stacks = [each for each in wardrobe.carried(sheet) if needs and each.kind == needs and each.count]
        return cls(slot, weapon, needs, min(stacks, key=_how_precious, default=None))

    @property
    def vary(self) -> bool:
        """Whether an attack can differ from what the fields say."""
        missile = self.missile
        return bool(self.weapon.against or (missile and (missile.bonus or missile.against or missile.qualities)))


def _how_precious(missile: Thing) -> tuple[bool, ...]:
    """Those that are chosen go first, and then the plainest. Nothing that is hidden from the players counts."""
    seen = missile.as_seen
    return not missile.chosen, bool(missile.looks), seen.is_enchanted, bool(seen.qualities)


def armed(me: Someone, foe: Someone | None) -> Someone:
    """`me`, with the weapon's bonus and qualities as they are for an attack on this foe."""
    if me[ARMS] is None:
        return me
    return _Armed(me, me[PROFILE].memoised(_against, foe[PROFILE] if foe else None))


@frozen_unique
class _Armed:
    creature: Someone
    profile: Profile

    def __getitem__(self, name: str) -> Any:
        return (self.creature if name in LIVE_MEMBERS or name[0] == "#" else self.profile)[name]


def _against(me: Profile, foe: Profile | None) -> Profile:
    arms: Arms = me[ARMS]
    extra, flags = _bonus(arms.weapon, foe) - arms.weapon.bonus, {}
    if missile := arms.missile:
        extra += _bonus(missile, foe)
        flags = {name: True for name, has in arms.slot.flags_for(missile).items() if has}
    assert arms.slot.bonus
    return me.altered({**flags, ARMS: None}, adds={arms.slot.bonus.name: extra})


def _bonus(thing: Thing, foe: Profile | None) -> int:
    return max((amount for kind, amount in thing.against if foe and _is_of_kind(foe, kind)), default=thing.bonus)


def _is_of_kind(foe: Profile, kinds: str) -> bool:
    """Whether "undead", or "giants and trolls", takes in a monster, by its name or by what it `is`."""
    if foe["side"] == "party":
        return False
    names = [f"-{key(in_the_singular(each))}-" for each in (foe["printed"]["name"], *foe["printed"]["is"])]
    wanted = (key(in_the_singular(each)) for each in kinds.replace(" or ", " and ").split(" and "))
    bare = (each.removesuffix("-creature").removesuffix("-monster") for each in wanted)
    return any(f"-{kind}-" in name.replace(",", "") for kind in bare for name in names)
