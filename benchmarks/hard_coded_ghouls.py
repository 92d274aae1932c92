"""The characters of tests/data/seven.toml against six ghouls, under B/X with full tactics, written out by hand."""

import random
from collections.abc import Callable

# hp, AC, attack bonus, damage die and bonus, and the save against paralysis, which the elf need not make
PARTY = [
    (16, 15, 2, 8, 2, 14),
    (10, 15, 0, 6, 0, 14),
    (4, 11, -1, 4, -1, 13),
    (7, 13, 1, 6, 1, 14),
    (9, 16, 2, 6, 0, None),
    (24, 16, 4, 4, 2, 8),
    (34, 17, 5, 8, 3, 12),
]
CLERIC, ELF = 1, 4
GHOUL_AC, GHOUL_ATTACK, GHOUL_MORALE, TO_TURN = 13, 1, 9, 9


class Fight:
    def __init__(self, roll: Callable[[int, int], int]) -> None:
        self.roll, self.hp, self.ghouls = roll, [each[0] for each in PARTY], [roll(2, 8) for _ in range(6)]
        self.paralysed: set[int] = set()
        self.hit: set[int] = set()
        self.has_turned, self.cures, self.missiles, self.tests = False, 1, 2, 0

    def standing(self) -> list[int]:
        return [who for who, hp in enumerate(self.hp) if hp > 0 and who not in self.paralysed]

    def hits(self, bonus: int, ac: int) -> bool:
        return (face := self.roll(1, 20)) == 20 or (face != 1 and face + bonus >= ac)

    def wound(self, damage: int) -> None:
        self.ghouls[0] -= max(1, damage)
        if self.ghouls[0] <= 0:
            del self.ghouls[0]

    def cures_someone(self) -> bool:
        if held := [who for who in sorted(self.paralysed) if self.hp[who] > 0]:
            self.paralysed.remove(held[0])
        elif hurt := [who for who in self.standing() if self.hp[who] * 2 <= PARTY[who][0]]:
            who = min(hurt, key=self.hp.__getitem__)
            self.hp[who] = min(PARTY[who][0], self.hp[who] + self.roll(1, 6) + 1)
        else:
            return False
        self.cures -= 1
        return True

    def party_s_turn(self, acting: list[int]) -> None:
        for who in acting:
            if not self.ghouls or self.hp[who] <= 0 or who in self.paralysed:
                continue
            can_cast = who not in self.hit
            if who == CLERIC and not self.has_turned:
                self.has_turned = True
                if self.roll(2, 6) >= TO_TURN:
                    del self.ghouls[: max(1, self.roll(2, 6) // 2)]
            elif who == CLERIC and self.cures and can_cast and self.cures_someone():
                pass
            elif who == ELF and self.missiles and can_cast:
                self.missiles -= 1
                self.wound(self.roll(1, 6) + 1)
            elif self.hits(PARTY[who][2], GHOUL_AC):
                self.wound(self.roll(1, PARTY[who][3]) + PARTY[who][4])

    def ghouls_turn(self) -> None:
        while self.ghouls and self.tests < (len(self.ghouls) <= 5) + (len(self.ghouls) <= 3):
            self.tests += 1
            if self.roll(2, 6) > GHOUL_MORALE:
                self.ghouls = []
        for _ in range(3 * len(self.ghouls)):
            if not (standing := self.standing()):
                return
            if self.hits(GHOUL_ATTACK, PARTY[who := random.choice(standing)][1]):
                self.hit.add(who)
                self.hp[who] -= self.roll(1, 3)
                if self.hp[who] > 0 and (save := PARTY[who][5]) and self.roll(1, 20) < save:
                    self.roll(2, 4)
                    self.paralysed.add(who)


def ghouls(roll: Callable[[int, int], int]) -> bool:
    fight = Fight(roll)
    while fight.ghouls and (acting := fight.standing()):
        while (ours := roll(1, 6)) == (theirs := roll(1, 6)):
            pass
        fight.hit.clear()
        if ours < theirs:
            fight.ghouls_turn()
        fight.party_s_turn(acting)
        if ours > theirs:
            fight.ghouls_turn()
    return not fight.ghouls
