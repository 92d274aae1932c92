"""An adventure's own stat blocks, and the monsters in each of its rooms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from tenfoot.adventures.adventure import Monsters, Room, Span
from tenfoot.readers.adventures.holders import holders_of
from tenfoot.readers.adventures.memo import Memo
from tenfoot.readers.adventures.namesakes import filled_in
from tenfoot.readers.creatures.mentions import Mention, as_a_name, mentions, uncounted, usual_number
from tenfoot.readers.creatures.vocabulary import NUMBERS
from tenfoot.readers.outline.prose import Prose
from tenfoot.readers.statblocks.importing import as_monsters
from tenfoot.readers.statblocks.reader import stat_blocks_in
from tenfoot.readers.statblocks.statblock import StatBlock
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.rulebook.monsters.groups import MAX_CREATURES
from tenfoot.rulebook.monsters.room_ties import told_apart
from tenfoot.words import key, singulars

_CONDITION = re.compile(r"\b(?:If|When|Should|Unless) (?:(?!there (?:is|are))[^,.:;\n])*\Z")
_COUNT_IN_WORDS = re.compile(rf"(?:the|{'|'.join(sorted(NUMBERS, key=len, reverse=True))}) ", re.I)

_OPENS_WITH_A_COUNT = re.compile(rf"d?\d|{_COUNT_IN_WORDS.pattern}", re.I)
_THE_SAME = re.compile(r"\b(?:the|these|those|other|remaining|first|last) \Z", re.I)
_MORE = re.compile(r" (?:more|additional|further) ", re.I)


class _Printed(NamedTuple):
    """A stat block, as a monster's `fields`. `name` is blank if it has none."""

    block: StatBlock
    name: str
    fields: Mapping[str, Any]


class KnownMonsters:
    """The monsters that an adventure can name: its own, and those of the rules.

    A room's monsters have the numbers printed in that room, or else in an appendix, or else in the rules. Only one
    that is in none of those takes its numbers from another room.
    """

    def __init__(self, bestiary: Bestiary, memo: Memo) -> None:
        self._bestiary = bestiary
        self._blocks_in = memo.keeping(self._read_blocks, step="stat blocks", depends_on=self._outside)
        self.stat_blocks: dict[str, Mapping[str, Any]] = {}
        self.unread: list[str] = []
        # The names of stat blocks by the key of the monster's own name, for each room's key and for None.
        self._printed: dict[str | None, dict[str, str]] = {None: {}}
        self._first_printed: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._in_rooms: dict[str, list[StatBlock]] = {}
        self.name_of = lru_cache(maxsize=10_000)(self._name_of)

    def learn(self, text: str, room: Room | None = None) -> None:
        """Keeps the stat blocks in a room's text, or in a passage that is in no room."""
        for block, name, fields in self._blocks_in(text, room and room.name):
            if not name:
                self.unread.append(
                    f"A stat block {f'in room {room.key} ' if room else ''}has no name, and is left out."
                )
                continue
            kept_as = self._free_name(name, fields, room)
            self.stat_blocks[kept_as] = fields
            self._names.setdefault(key(name), name)
            self.name_of.cache_clear()
            self._first_printed.setdefault(key(name), kept_as)
            self._printed.setdefault(room.key if room else None, {}).setdefault(key(name), kept_as)
            if room:
                self._in_rooms.setdefault(room.key, []).append(replace(block, name=name))

    def _read_blocks(self, text: str, room_name: str | None) -> list[_Printed]:
        """`room_name` is None for a passage that is in no room."""
        found, rules = [], self._bestiary.rules
        for block in stat_blocks_in(text, rules=rules):
            if not _could_fight(block):
                continue
            if not (written := block.name or room_name):
                found.append(_Printed(block, "", {}))
                continue
            name = as_a_name(_COUNT_IN_WORDS.sub("", written, count=1) if _COUNT_IN_WORDS.match(written) else written)
            # The words around a block in a room are about the room, and its count is of that room alone.
            own = block if room_name is None else replace(block, description="", appearing=None)
            [(name, fields)] = as_monsters([own], rules, name).items()
            namesake = self._bestiary.exactly(name)
            found.append(
                _Printed(block, name, filled_in(fields, self._bestiary.find(namesake)) if namesake else fields)
            )
        return found

    @property
    def _outside(self) -> object:
        return self._bestiary.rules, self._bestiary.imported

    @property
    def knowledge(self) -> object:
        """All that decides which monsters a room's words name."""
        return self._outside, self.stat_blocks, self._printed, self._first_printed, self._names

    def _free_name(self, name: str, fields: Mapping[str, Any], room: Room | None) -> str:
        free, times = name, 0
        while self._bestiary.exactly(free) or self.stat_blocks.get(free, fields) != fields:
            times += 1
            free = told_apart(name, room.key if room else None, times)
        return free

    def _name_of(self, words: str) -> str | None:
        own = (self._names[form] for form in singulars(key(words)) if form in self._names)
        return next(own, None) or self._bestiary.exactly(words)

    def stat_block_of(self, name: str, room: Room | None = None) -> str | None:
        printed = (self._printed.get(place, {}).get(key(name)) for place in (room.key if room else None, None))
        return next(filter(None, printed), None) or self._bestiary.exactly(name) or self._first_printed.get(key(name))

    def matched(self, monsters: Monsters) -> Monsters:
        """Monsters that a generator has listed, with their numbers if those are known."""
        return replace(monsters, stat_block=self.stat_block_of(monsters.name))

    def monsters_in(self, prose: Prose, words: str, room: Room) -> tuple[Monsters, ...]:
        """The monsters in a room. One that is spoken of again is not counted again, unless as "2 more orcs"."""
        printed = list(self._printed_in(room, words))
        on_stat_lines = {(key(each.name), each.count) for each in printed}
        spoken_of = [
            each
            for each in mentions(words, self.name_of)
            if not _is_only_supposed(words, each) and not any(_describes(each, *line) for line in on_stat_lines)
        ]
        counted = [each for each in spoken_of if each.count]
        # The number on a stat line is of them all, where the prose may speak of a few.
        whole_numbers = {(name, count) for name, count in on_stat_lines if count != "1"}
        surest_first = [
            *sorted(counted, key=lambda each: (key(each.name), each.count) not in whole_numbers),
            *printed,
            *(each for each in spoken_of if _stands_alone(words, each)),
            *uncounted(words, self.name_of),
        ]
        found: dict[str, Monsters] = {}
        for each in surest_first:
            stat_block = self.stat_block_of(each.name, room) if each.known else None
            count = each.count or (str(len(each.hp)) if each.hp else self._usual_number(stat_block, words, each))
            span = Span(*prose.written_at(each.start, each.end)) if each.end else None
            # After "5 flesh golems", "a golem" is one of them.
            if not each.known and any(name.endswith(f"-{key(each.name)}") for name in found):
                continue
            monsters = _in_all(Monsters(each.name, count, each.hp, stat_block, span), words, each)
            is_more = each.count and _MORE.search(words[each.start : each.end])
            first = found.setdefault(f"{each.start}-{key(each.name)}" if is_more else key(each.name), monsters)
            if first.count != monsters.count and _may_be_others(words, each):
                found[key(each.name)] = replace(first, doubt=f"the text also speaks of {each.count}")
        return tuple(sorted(found.values(), key=lambda each: each.span or (0, 0)))

    def _usual_number(self, stat_block: str | None, words: str, mention: Mention) -> str:
        """One, for a name in the singular. For "stirges", their number appearing."""
        written = words[mention.start : mention.end]
        if stat_block is None or key(as_a_name(written)) == key(written):
            return "1"
        own = self.stat_blocks.get(stat_block)
        return usual_number(own.get("appearing") if own else self._bestiary.find(stat_block).section.appearing)

    def _printed_in(self, room: Room, words: str) -> Iterator[Mention]:
        """A monster whose stat block is in a room is in that room, whatever the words around it."""
        for block in self._in_rooms.get(room.key, ()):
            name = block.name or ""
            named = re.search(rf"{re.escape(name[:-1])}\w*", words, re.I)
            yield Mention(name, True, usual_number(block.appearing), (), *(named.span() if named else (0, 0)))


def _could_fight(block: StatBlock) -> bool:
    """A note of two numbers, such as "def 12, atk 14", is no monster."""
    return bool(block.hit_dice or block.hp or any(each.damage or each.name for each in block.attacks))


def _describes(mention: Mention, name: str, count: str | None) -> bool:
    """Whether an unknown name is other words for monsters with a stat line, as "3 lean dogs" is for "3 War Dogs"."""
    if mention.known:
        return False
    own, theirs = re.findall(r"\w+", key(mention.name)), re.findall(r"\w+", name)
    return (mention.count == count and own[-1:] == theirs[-1:]) or set(own) <= set(theirs)


def _in_all(monsters: Monsters, words: str, mention: Mention) -> Monsters:
    """All that there are, if each of some things has these monsters."""
    if not (holders := holders_of(words, mention.start, mention.end, directly=True) if mention.end else None):
        return monsters
    # For "skeletons lie in each", a number appearing is no guide to how many that is.
    count = holders.times(monsters.count) if mention.count or monsters.count == "1" else None
    if count is None or (count.isdecimal() and not 0 < int(count) <= MAX_CREATURES):
        return replace(monsters, doubt=holders.doubt)
    if count.isdecimal() and monsters.hp and int(count) % len(monsters.hp) == 0:
        return replace(monsters, count=count, hp=monsters.hp * (int(count) // len(monsters.hp)))
    return replace(monsters, count=count)


def _may_be_others(words: str, mention: Mention) -> bool:
    """Whether "2 orcs" could be others than those counted before, which "the 2 orcs" and "an orc" seldom are."""
    is_numbered = mention.count != "1" and _OPENS_WITH_A_COUNT.match(words, mention.start)
    return bool(is_numbered) and not _THE_SAME.search(words[max(0, mention.start - 20) : mention.start])


def _is_only_supposed(words: str, mention: Mention) -> bool:
    """Whether it is in a condition: "If they wake a dragon, ...", but not "If they knock, 2 orcs come"."""
    return bool(_CONDITION.search(words[max(0, mention.start - 80) : mention.start]))


def _stands_alone(words: str, mention: Mention) -> bool:
    """Whether a name with no count is an entry in a list, as in "Monster: Ghoul", and not part of a sentence."""
    before, after = words[max(0, mention.start - 2) : mention.start], words[mention.end : mention.end + 2]
    return bool(re.search(r"\A\Z|\n\Z|[:.] \Z", before) and re.match(r" ?(?:[\n(:.]|$)", after))
