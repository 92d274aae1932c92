"""Each slime's ability, with entered dice, under both kinds of fight."""

import pytest
from arena import BOTH_KINDS, Arena
from playing import play, seen_by_players

from tenfoot import TenfootError
from tenfoot.campaign.commands.companions import Bond
from tenfoot.campaign.commands.fight_actions import Cue, Flee, Pass
from tenfoot.campaign.commands.uses import Cast
from tenfoot.campaign.commands.wounds import Hurt
from tenfoot.rulebook.loading import load_game
from tenfoot.text.monsters import describe

PAIR = ("Edda", "Finn")


@pytest.fixture(params=BOTH_KINDS)
def arena(request, tmp_path):
    return Arena(tmp_path, request.param)


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("Face Sucker Ooze", "5|grasp +4 (no damage)|10|1d8|50 ft, climb 30 ft|4||fire cold"),
        ("Gelatinous Polyhedral", "X|pseudopod +X (1dX)|10 + X|1dX|5+1dX ft, climb 5+1dX ft|||"),
        ("Mint Jelly", "5|pseudopod +4 (1d8)|12|2d8|15 ft, climb 15 ft|5||cold"),
        ("Silver Slime", "6|pseudopod +6 (2d6)|16|4d8|50 ft, climb 30 ft||cold|fire bashing"),
        ("Night Slime", "5|bite +2 (1d4)|10|1d4|60 ft, climb 40 ft|6||fire light"),
        ("Mile Slime", "6|arms × pseudopod +6 (1d8)|14|6d8|30 ft, climb 30 ft|||fire cold lightning"),
        ("Stuffing Slime", "5|grasp +4 (no damage)|10|1d8|50 ft, climb 30 ft|4||fire cold"),
        ("Over Ooze", "0|pseudopod +4 (1d4)|10|1d8|15 ft, climb 15 ft|5||fire cold"),
        ("Smile Slime", "0|pseudopod +1 (1d4)|10|1d6|30 ft, climb 30 ft|||fire cold charm"),
        ("Blink Ooze", "0|digestive acid +8 (1d8)|12|8d8|5 ft|||fire"),
    ],
)
def test_every_number(name, numbers):
    bestiary = load_game("d6").bestiary
    slime, described = bestiary.find(name).section, describe(bestiary, name)
    printed = [
        slime.initiative,
        described.attacks,
        slime.ac_ascending,
        slime.hit_dice,
        slime.movement,
        slime.stealth or "",
    ]
    assert "|".join([*printed, " ".join(slime.resists[2:]), " ".join(slime.vulnerable)]) == numbers
    assert (slime.resists[:2], slime.alignment, "morale" in described.numbers) == (
        ["slashing", "piercing"],
        "Neutral",
        False,
    )
    assert described.about and described.ability


def grasped(arena, slime):
    """Edda has the slime on her face, and has failed both checks once."""
    arena.start([slime], [8], party_first=False)
    arena.next(arena.struck, arena.failed, arena.failed, *([2] if "sucker" in slime else []))


@pytest.mark.parametrize(("slime", "damage"), [("face sucker ooze", [2]), ("stuffing slime", [])])
def test_a_slime_on_the_face_stops_attacking_and_kills_on_the_third_failure(arena, slime, damage):
    grasped(arena, slime)
    assert (arena["Edda"].hp, arena.status.turn) == (20 - sum(damage), "Edda")
    for checks in ([arena.failed, arena.saved], [arena.failed, arena.failed, *damage]):
        arena.do(Pass())
        arena.next_round(party_first=False)
        assert "does not attack" in arena.next(*checks)
    assert "failures 2" in arena["Edda"].conditions[0]
    arena.do(Pass())
    arena.next_round(then=[arena.failed, arena.failed, *damage])
    assert (arena["Edda"].out, arena.sheet("Edda")["hp"], arena.status.result) == ("dead", 0, "loss")


@pytest.mark.parametrize("slime", ["face sucker ooze", "stuffing slime"])
def test_pulling_it_off_starts_the_count_over_and_its_death_frees(arena, slime):
    grasped(arena, slime)
    arena.do(Pass())
    arena.next_round(then=[arena.saved])
    assert arena["Edda"].conditions == []
    arena.do(Pass())
    arena.next(arena.struck)
    assert "failures 0" in arena["Edda"].conditions[0]
    arena.do(Hurt(who=slime, amount="8"))
    assert arena["Edda"].conditions == []


@pytest.mark.parametrize(("slime", "failures"), [("face sucker ooze", 0), ("stuffing slime", 1)])
def test_the_con_check_is_dc_10_for_one_and_dc_15_for_the_other(arena, slime, failures):
    arena.start([slime], [8], party_first=False)
    just_short_of_15, meets_10 = (5, 5) if arena.players_roll else (13, 10)
    arena.next(arena.struck, just_short_of_15, meets_10)
    assert f"failures {failures}" in arena["Edda"].conditions[0]


def test_a_face_has_room_for_one_slime(arena):
    arena.start(["face sucker ooze", "stuffing slime"], [8, 8], party_first=False)
    arena.next(arena.struck, arena.struck, arena.failed, arena.saved)
    assert arena["Edda"].conditions == ["smothered (from Face Sucker Ooze, failures 0)"]


def test_each_polyhedral_has_its_own_shape_unless_the_referee_picks(arena):
    arena.start(["2 gelatinous polyhedrals", "gelatinous polyhedral X=8"], [1, 4, 6, 17, 8], party_first=False)
    shapes = [
        (each.numbers["X"], int(each.numbers["AC"]), each.hp)
        for each in arena.status.creatures
        if each.side == "monsters"
    ]
    base = 0 if arena.players_roll else 10
    assert shapes == [("4", base + 4, 4), ("20", base + 20, 17), ("8", base + 8, 8)]
    arena.next(arena.missed, arena.struck, 19, arena.missed)
    assert arena["Edda"].hp == 1


def test_mint_jellies_call_for_one_save_and_the_surprised_lose_a_round_but_defend(arena):
    arena.start(["2 mint jellies"], [8] * 4 + [arena.failed, arena.saved], who=PAIR, rolling=1)
    assert (arena["Edda"].conditions, arena.status.turn) == (["surprised"], "Finn")
    arena.do(Pass())
    arena.next(arena.missed, arena.missed)
    assert arena.status.due == "round"
    arena.next_round()
    assert (arena["Edda"].conditions, arena.status.turn) == ([], "Edda")


def test_the_referee_says_who_is_near_the_mint_jelly(arena):
    arena.start(["mint jelly"], [8, 8, arena.failed], who=PAIR, caught=["Finn"], rolling=1)
    assert [arena[name].conditions for name in PAIR] == [[], ["surprised"]]


def test_silver_spines_answer_two_melee_attackers_hit_or_miss(arena):
    arena.start(["silver slime"], [8] * 4, who=(*PAIR, "Søren"))
    for _ in range(3):
        arena.attack(arena.miss)
    arena.next(arena.missed)
    arena.next_round(before=[arena.failed, 10, arena.saved])
    assert [arena[name].hp for name in (*PAIR, "Søren")] == [10, 12, 8]
    arena.attack(arena.miss)
    arena.do(Pass())
    arena.attack(arena.miss)
    arena.next(arena.missed)
    assert "Silver Slime" not in arena.next_round()


def test_a_lone_night_slime_calls_nobody(arena):
    arena.start(["night slime"], [1])
    arena.attack(arena.hit, 8)
    assert arena.status.result == "win"


def test_a_colony_comes_once_at_the_end_of_the_round_even_after_a_fatal_blow(arena):
    arena.start(["night slime colony=yes"], [1])
    arena.attack(arena.hit, 8, 1, 1, 2)
    assert (arena["Night Slime"].out, arena.status.result, len(arena.status.creatures)) == ("dead", None, 2)
    arena.next_round(before=[4, 4, 4])
    arena.attack(arena.miss)
    assert [each.name for each in arena.status.creatures if not each.out] == [
        "Edda",
        *(f"Night Slime {n}" for n in (2, 3, 4)),
    ]
    assert arena.status.reminders == []


def test_a_mile_slime_gains_arms_and_retreats(arena):
    arena.start(["mile slime"], [1] * 6 + [2], party_first=False)
    for arms, timer in [(1, []), (1, [1]), (2, [6])]:
        arena.next(*[arena.missed] * arms)
        arena.do(Pass())
        arena.next_round(party_first=False, before=timer)
    assert arena["Mile Slime"].numbers["arms"] == "3"
    assert "Mile Slime has retreated" in arena.do(Hurt(who="mile slime", amount="3", kind="lightning"))
    assert (arena["Mile Slime"].out, arena.status.result) == ("retreated", "win")


def test_an_over_ooze_entangles_until_a_check_that_a_blade_helps(arena):
    # Edda (STR 16, a blade) makes each of these only by its +2.
    with_blade = 18 if arena.players_roll else 12
    arena.start(["over ooze"], [8], who=PAIR, then=[with_blade])
    arena.attack(arena.hit, 3, 14 if arena.players_roll else 13)
    assert (arena["Over Ooze"].hp, arena["Edda"].conditions, arena["Finn"].conditions) == (
        6,
        [],
        ["entangled (from Over Ooze)"],
    )
    with pytest.raises(TenfootError, match="Finn is entangled, and cannot damage"):
        arena.attack()
    assert "cannot damage" in arena.attack(arena.hit, anyway=True)
    arena.do(Hurt(who="over ooze", amount="6"))
    assert arena["Finn"].conditions == []


def test_an_over_ooze_does_not_drop_on_one(arena):
    arena.start(["over ooze"], [8])
    assert arena["Edda"].conditions == []


def test_each_smile_slime_fights_only_once_attacked(arena):
    arena.start(["2 smile slimes"], [6, 6], party_first=False)
    arena.next()
    arena.attack(arena.miss, target="smile slime 2")
    arena.next_round(party_first=False)
    assert "Smile Slime 2 attacks" in arena.next(arena.missed)


def test_damage_from_a_spell_counts_as_an_attack(arena):
    arena.start(["smile slime", "night slime colony=yes"], [6, 1])
    arena.do(Hurt(who="smile slime", amount="1"))
    arena.do(Hurt(who="night slime", amount="1"), 1, 1, 1)
    assert (arena["Smile Slime"].conditions, arena.status.reminders) == (
        [],
        ["2 more Night Slimes at the end of the round."],
    )


def test_a_campaign_records_a_smile_slimes_master(arena):
    bond = play(arena.campaign, Bond(monster="smile slime", master="finn", name="Grin"), 3).facts
    assert bond == {"name": "Grin", "master": "Finn", "rolled": {"weeks_to_communicate": 3}}


def test_a_companion_is_on_its_master_s_sheet_alone(evening):
    game = evening()
    game("bond", 3, monster="smile slime", master="finn", name="Grin")
    assert (game["Finn"]["companions"], game["Edda"]["companions"]) == (["Grin, weeks to communicate 3"], [])


def test_a_master_who_loses_a_companion_to_another_is_told(arena):
    assert play(arena.campaign, Bond(monster="smile slime", master="finn"), 3).notices == []
    reply = play(arena.campaign, Bond(monster="smile slime", master="edda"), 2)
    assert reply.events[0].public == "Smile Slime no longer serves Finn."
    assert reply.notices == ["If this is another Smile Slime, undo, and give it a name of its own."]


def test_a_spell_springs_a_blink_ooze_and_the_next_sends_it_away(arena):
    arena.start(["blink ooze"], [4] * 8, who=("Edda", "Søren"), party_first=None)
    assert "Blink" not in str(seen_by_players(arena.campaign))
    with pytest.raises(TenfootError, match="cannot be hit"):
        arena.attack(who="Edda", target="blink ooze")
    arena.do(Cast(who="Søren", spell="light"), *arena.initiative(party_first=True))
    assert (arena["Blink Ooze"].hidden, arena["Søren"].conditions) == (False, ["engulfed (from Blink Ooze)"])
    for forbidden in (Cast(who="Søren"), Flee(who="Edda")):
        with pytest.raises(TenfootError, match="engulfed"):
            arena.do(forbidden)
    arena.do(Cue())
    assert (arena["Blink Ooze"].hidden, arena["Søren"].conditions) == (True, [])
    arena.do(Pass())
    arena.do(Pass())
    assert arena.status.due == "round"
