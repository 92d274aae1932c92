"""What is found in a room's words, and what is not."""

import pytest
from keys import BESTIARY, read, room_saying, words_of

import tenfoot
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.views.rooms import room_view
from tenfoot.engine.table_rolls.monsters_named import monsters_in
from tenfoot.export.renderers.markdown import as_markdown
from tenfoot.export.results.adventures import treasure_in_words
from tenfoot.export.results.rooms import room_section


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("4 goblins squabble.", ["4 Goblin"]),
        ("Beyond are 2d4 hungry kobolds and an ogre.", ["2d4 Kobold", "1 Ogre"]),
        ("A crab spider clings to the roof.", ["1 Spider, Crab"]),
        ("**Monsters:** Ghoul (3)", ["3 Ghoul"]),
        ("A pair of **stirges** roost above.", ["2 Stirge"]),
        ("An orc captain counts his toes.", ["1 Orc"]),
        ("Goblin tracks lead past a statue of a dragon.", []),
        ("3 dead orcs, 2 goblin spears and 4 barrels.", []),
        ("The lock is shaped like a troll.", []),
        ("Noise brings the 6 orcs from room 4.", []),
    ],
)
def test_monsters_in_a_room_or_a_row(text, monsters):
    wanted = [(count, BESTIARY.exactly(name)) for count, name in (each.split(" ", 1) for each in monsters)]
    assert [(each.count, each.name) for each in room_saying(text).monsters] == wanted
    assert [(each.count, each.name) for each in monsters_in(text, BESTIARY)] == wanted


@pytest.mark.parametrize(
    ("text", "name"),
    [("2 ice trolls wait.", "Ice Troll"), ("3 snarks (hp 4 each).", "Snark"), ("A grue lurks in the dark.", "Grue")],
)
def test_an_unknown_monster_is_listed(text, name):
    assert [(each.name, each.known) for each in room_saying(text).monsters] == [(name, False)]


@pytest.mark.parametrize(
    ("text", "hp"),
    [("three orcs (hp 6, 5, 3)", (6, 5, 3)), ("2 orcs (4 hp each)", (4, 4)), ("2 orcs and a troll (hp 30)", ())],
)
def test_printed_hit_points(text, hp):
    assert room_saying(text).monsters[0].hp == hp


def test_a_room_s_stat_block_changes_no_other_room_and_no_monster_of_the_rules():
    adventure = read(
        "## 1.\n2 goblins (AC 2, HD 3, Att 1 × maul (1d10)).\n## 2.\n3 goblins and 2 silt eels.\n"
        "## Appendix\n### Silt Eels\nAC 7, HD 1, Att 1 × bite (1d4)"
    )
    assert [each.stat_block for room in adventure.rooms for each in room.monsters] == [
        "Goblin (room 1)",
        "Goblin",
        "Silt Eel",
    ]
    assert sorted(adventure.stat_blocks) == ["Goblin (room 1)", "Silt Eel"]


def test_what_a_room_s_table_may_bring_is_not_in_the_room():
    adventure = read(
        "## 1.\nRoll 1d2 for the urn:\n\n1. 2 ghouls\n2. Roll on Dregs\n\n## 2.\n## Dregs (d2)\n1. ash\n2. tar"
    )
    assert adventure.rooms[0].monsters == ()
    assert sorted(row.cells[0] for table in adventure.tables for row in table.ways[0].rows)[:2] == [
        "2 ghouls",
        "[[Dregs (d2)]]",
    ]


@pytest.mark.parametrize(
    ("text", "exits"),
    [
        ("Tunnels run north (3) and south-west (4).", ["3 north", "4 south-west"]),
        ("A locked door leads east to 4, and an unlocked one west to room 5.", ["4 east locked", "5 west"]),
        ("The door to 2 is stuck.", ["2 stuck"]),
        ("A door opens on [[3. Well]]. It is barred.", ["3 locked"]),
        ("A secret hatch drops to the [well](#3-well).", ["3 secret"]),
        ("Exits:\n- N: 2\n- E: 3", ["2 north", "3 east"]),
        ("Passages lead to 2, 3 and 4.", ["2", "3", "4"]),
        ("The door admits up to 4 people, and rats (3) gnaw it.", []),
        ("The door's key is in room 5.", []),
        ("Stairs go down to 99.", []),
    ],
)
def test_exits(text, exits):
    found = [
        [each.to, each.direction, *(state for state in ("secret", "locked", "stuck") if getattr(each, state))]
        for each in room_saying(text).exits
    ]
    assert [" ".join(filter(None, each)) for each in found] == exits


@pytest.mark.parametrize(
    ("text", "traps"),
    [
        ("Bad air: save vs. poison or take 1d6 damage.", [("poison", "1d6", False, False)]),
        ("A pit opens. The fall does 2d6 damage.", [(None, "2d6", False, False)]),
        ("Fire jets deal 3d6 fire damage (save versus breath for half).", [("breath", "3d6", False, True)]),
        ("The lid is trapped.\nSave vs death or die.", [("death", None, True, False)]),
        ("The chest is not trapped, nor is the trap door.", []),
        ("An asp (AC 7, HD 1, Att bite (1d4, save vs poison or die)) basks.", []),
    ],
)
def test_traps(text, traps):
    assert [(each.save, each.damage, each.deadly, each.save_halves) for each in room_saying(text).traps] == traps


def test_a_finding_is_tied_to_its_words_through_marks_and_wrapping():
    room = room_saying("> Dust &amp; *ash*.\n\nHere are **six\norcs**; a door leads to\n[the hall](#2-hall).")
    assert words_of(room, room.monsters[0]) == "six\norcs"
    assert "a door leads to\n[the hall" in words_of(room, room.exits[0])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Six coffins line the walls. Each coffin contains a skeleton.", ["6 Skeleton"]),
        ("Six stone coffins stand here. Each holds 2 zombies and a ghoul.", ["12 Zombie", "6 Ghoul"]),
        ("Each of the four cells holds 1d4+1 kobolds.", ["4d4+4 Kobold"]),
        ("Three sarcophagi. Inside each sarcophagus is a mummy.", ["3 Mummy"]),
        ("There are 1d6 cages, each containing a wolf.", ["1d6 Wolf"]),
        ("A ghoul lurks in each of the 3 alcoves.", ["3 Ghoul"]),
        ("The five niches each hide a zombie (hp 9).", ["5 Zombie"]),
        ("Four goblins, each riding a wolf, and an ogre.", ["4 Goblin", "4 Wolf", "1 Ogre"]),
        ("3 orcs dice. 2 more orcs sleep.", ["3 Orc", "2 Orc"]),
        ("3 orcs dice. 4 orcs sleep.", ["3 Orc 4"]),
        ("6 orcs dice. An orc cheats, and the 2 biggest orcs know it. All 6 orcs are drunk.", ["6 Orc"]),
        ("Six skeletons, one in each coffin.", ["6 Skeleton"]),
        ("Two doors. A ghoul attacks each intruder, and an ogre comes in each round.", ["1 Ghoul", "1 Ogre"]),
        ("2 orcs guard six chests. Each chest holds 100 gp.", ["2 Orc", "600 gp"]),
        ("2 orcs guard six chests holding 1d6 gp each.", ["2 Orc", "6d6 gp"]),
        ("Three urns. Each holds a zombie wearing a ring worth 20 gp.", ["3 Zombie", "3 × ring (20 gp each)"]),
        ("3 orcs. Each orc has 5 sp, and the table has 9 gp.", ["3 Orc", "15 sp", "9 gp"]),
        ("Coffins line the walls. Each coffin contains a skeleton.", ["1 Skeleton coffin"]),
        ("Two rows of six coffins. Each coffin contains a skeleton.", ["1 Skeleton coffin"]),
        ("Six coffins stand between two pillars. Each holds a skeleton.", ["1 Skeleton one"]),
        ("Six urns, of which one is empty. Each other urn holds a ghoul.", ["1 Ghoul urn"]),
        ("Six urns. Each urn that is touched lets out a ghoul.", ["1 Ghoul one"]),
        ("4 orcs, each armed with a spear and 5 sp, guard a chest with 100 gp.", ["4 Orc", "20 sp", "100 gp"]),
        ("2d4 orcs squat here. Each carries 5 sp.", ["2d4 Orc", "5 sp orc"]),
        ("2 orcs and a troll, with 5 sp each.", ["2 Orc", "1 Troll", "5 sp monster"]),
    ],
)
def test_what_each_of_several_has_is_counted_or_said_to_be_uncounted(text, found):
    room, lexicon = room_saying(text), BESTIARY.rules.sheets.wardrobe.lexicon
    listed = [(f"{each.count} {each.name}", each.doubt) for each in room.monsters]
    listed += [(treasure_in_words(each, lexicon), each.doubt) for each in room.treasure]
    # A doubt is shown by its last word.
    assert [" ".join([what, *doubt.split()[-1:]]) for what, doubt in listed] == found
    assert all(len(each.hp) == int(each.count) for each in room.monsters if each.hp)


@pytest.mark.parametrize(
    ("text", "traps"),
    [
        ("**Trap**\n\nThe lid is trapped.\n\nSave vs poison or die.", [("Trap", "poison")]),
        ("The lid is trapped.\n\nA needle: save vs poison or die.\n\nThe trap resets.", [("Needle", "poison")]),
        (
            "The door is trapped.\n\nThe chest is trapped: save vs spells.",
            [("Door trap", None), ("Chest trap", "spells")],
        ),
        ("Touch it, and save vs spells. Drink, and save vs poison.", [("Trap 1", "spells"), ("Trap 2", "poison")]),
    ],
)
def test_a_trap_is_listed_once_and_two_are_told_apart(text, traps):
    assert [(each.name, each.save) for each in room_saying(text).traps] == traps


def test_a_number_that_the_text_leaves_open_is_pointed_out_until_it_is_corrected(bx):
    game, caution = bx(), "Room 1 is listed with 1 × Skeleton, but the text gives that for each coffin"
    text = "## 1. Crypt\n\nEach coffin contains a skeleton.\n\n## 2. Hall\n\n3 orcs (hp 1, 2, 3). 2 more orcs sleep."
    assert caution in str(tenfoot.give(game.campaign, "import-adventure", files=[{"text": text}]).notices)

    def crypt():
        with game.campaign.look() as state:
            adventure = StoredAdventure.of(state)
            return as_markdown([room_section(room_view(adventure, adventure.room("1")))])

    assert caution in crypt()
    game("write-room", room="1", monsters=[{"name": "Skeleton", "count": "8"}])
    assert "cannot tell" not in crypt()
    assert "3 Orcs (hit points 1, 2 and 3) and 2 Orcs" in game("go", room="2", seed=1)
