from dataclasses import replace

import pytest

from game import rulesets
from game.advice import audibles
from game.advice.formation import advise
from game.advice.lineup import Ruler
from scripts.measuring.game.rules import BAEFL
from tests.game.table import AWAY_SCORES, Table
from vision.scene import Jersey, Pose, Scene
from vision.sizes import BaseSize, FieldSize

RULER = Ruler(FieldSize(1000, 500, 100), BaseSize(30, 20, 5))
"""A yard is 10 mm, and a base 3 yards by 2."""
CENTER, PASSER, BACK, WIDE, NOSE, BACKER, SAFETY = 0, 7, 8, 10, 11, 15, 21

# Each figure's yards from the line to its nearer edge, and from the middle of the field.
OFFENSE = [
    (0, 0),
    (0, -2.5),
    (0, 2.5),
    (0, -5),
    (0, 5),
    (0, 7.5),
    (0, -18),
    (3.2, 0),
    (7, -2.5),
    (7, 2.5),
    (2, 18),
]
DEFENSE = [(0.5, y) for y in (0, -4, 4, 8)] + [(7, y) for y in (0, -6, 6, -18, 18)] + [(15, -8), (15, 8)]
KICKERS = [(0, y) for y in range(-20, 21, 4)]
RECEIVERS = [(20, y) for y in range(-16, 17, 8)] + [(30, y) for y in range(-16, 17, 8)] + [(60, 0)]


def scene(table, offense=OFFENSE, defense=DEFENSE, moved=None, jerseys=(Jersey.WHITE, Jersey.DARK)):
    now, poses = table.situation, []
    forward = 0 if now.toward(now.possession) == "right" else 180
    for player, spot in enumerate([*offense, *defense]):
        theirs = player >= len(offense)
        depth, wide, turn = (*(moved or {}).get(player, spot), 0)[:3]
        along = now.ball_on + (depth + 1.5) * (1 if theirs else -1)
        x = 10 * now.from_left(now.possession, along)
        poses.append(Pose(player, x, 250 + 10 * wide, forward + 180 * theirs + turn, jerseys[theirs]))
    return Scene(0.0, tuple(poses))


def faults(table, picture):
    found = advise(table.state, table.rules, picture, RULER)
    return [(advice.fault, advice.team, advice.players) for advice in found]


@pytest.fixture(params=["", "end_period"])
def table(request):
    """Away has the ball on its 40, going left and then right."""
    return Table(f"kickoff,,,1; {request.param}")


def test_a_legal_formation_gets_no_advice(table):
    assert faults(table, scene(table)) == []


def test_eleven_a_side(table):
    assert faults(table, scene(table, defense=[*DEFENSE, (25, 0)])) == [("count", "home", ())]
    assert faults(table, scene(table, defense=[*DEFENSE, (25, 28)])) == []  # Off the field.


def test_all_upright(table):
    poses = [replace(pose, upright=pose.player != WIDE) for pose in scene(table).poses]
    assert faults(table, Scene(0.0, tuple(poses))) == [("fallen", "away", (WIDE,))]


def test_offside(table):
    assert faults(table, scene(table, moved={WIDE: (-0.3, 18)})) == [("offside", "away", (WIDE,))]
    assert faults(table, scene(table, moved={NOSE: (-0.3, 0)})) == [("offside", "home", (NOSE,))]
    assert faults(table, scene(table, moved={WIDE: (0, 18, 30)})) == [("offside", "away", (WIDE,))]


def test_pop_space(table):
    assert faults(table, scene(table, moved={NOSE: (0.1, 0)})) == [("pop_space", "home", (NOSE,))]


def test_the_passers_depth(table):
    def shotgun(depth):
        return scene(table, moved={PASSER: (depth, 0), BACK: (depth, -2.5), BACK + 1: (depth, 2.5)})

    assert faults(table, shotgun(15)) == []
    assert faults(table, shotgun(15.5)) == [("passer_depth", "away", (PASSER,))]
    table.rules = rulesets.load("monster-board")
    assert faults(table, shotgun(11)) == [("passer_depth", "away", (PASSER,))]


@pytest.mark.parametrize(
    ("moved", "said"),
    [
        ({BACK: (5.4, -2.5)}, ["not behind the quarterback", "less than a base behind the line"]),
        ({PASSER: (9, 0), BACK: (9, -2.5)}, ["ahead of the quarterback"]),
        ({BACK: (7, -5.8)}, ["partly outside the tackle box"]),
    ],
)
def test_offensive_stacking(table, moved, said):
    found = advise(table.state, BAEFL, scene(table, moved=moved), RULER)
    assert [advice.text for advice in found] == [
        f"Away has a figure in the backfield {what}" for what in said
    ]


def test_defensive_stacking_and_where_it_is_allowed(table):
    stacked = {BACKER: (4.5, 0)}
    shotgun = stacked | {PASSER: (7, 0)}
    assert faults(table, scene(table, moved=shotgun)) == [("defensive_stacking", "home", (BACKER,))]
    assert faults(table, scene(table, moved=stacked)) == []
    table.enter("run", "tackle", spot=95)
    assert faults(table, scene(table, moved=shotgun | {SAFETY: (9, 12), SAFETY - 1: (9, -12)})) == []


def test_two_stationary_defenders(table):
    waiting = [(63, y, 180) for y in (-5, 0, 5)]
    assert faults(table, scene(table, defense=DEFENSE + waiting[:2])) == []
    assert faults(table, scene(table, defense=DEFENSE + waiting)) == [("stationary", "home", (22, 23, 24))]


def test_defenders_in_their_end_zone_are_of_the_eleven_unless_there_are_more(table):
    table.enter("run", "tackle", spot=92)
    assert faults(table, scene(table, moved={SAFETY: (15, 8, 180)})) == []


def test_a_figure_whose_jersey_is_unclear_counts_for_the_side_that_it_stands_on(table):
    poses = [
        replace(p, jersey=Jersey.DARK, jersey_sure=False) if p.player == WIDE else p
        for p in scene(table).poses
    ]
    assert faults(table, Scene(0.0, tuple(poses))) == []


def test_jerseys_by_unit():
    table = Table("kickoff,,,1", rulesets.load("tournament"))
    assert faults(table, scene(table, jerseys=(Jersey.DARK, Jersey.WHITE))) == []


def test_kickoff_lines_go_by_place_and_not_by_jersey():
    table = Table()

    def kick(moved):
        return faults(table, scene(table, KICKERS, RECEIVERS, moved, (Jersey.DARK, Jersey.DARK)))

    assert kick({}) == []
    assert kick({0: (4, -20)}) == [("kick_line", "home", (0,))]
    assert kick({11: (19, -16)}) == [("offside", "away", (11,))]
    assert kick({16: (28, -16)}) == [("kick_line", "away", (16,))]
    assert kick({16: (20, -20)}) == [("kick_line", "away", (11, 12, 13, 14, 15, 16))]


def test_all_eleven_receive_an_onside_kick_on_their_line():
    table = Table(f"{AWAY_SCORES}; kickoff,,,80; run,tackle,70; field_goal,good").call("onside")
    assert faults(table, scene(table, KICKERS, [(20, y) for _, y in KICKERS])) == []
    assert faults(table, scene(table, KICKERS, RECEIVERS))[0][:2] == ("kick_line", "away")


def test_a_hand_over_the_field_silences_advice_and_advice_never_blocks_a_snap(table):
    picture = scene(table, moved={WIDE: (-3, 18)})
    assert faults(table, replace(picture, hands=True)) == []
    assert table.do("board_on").state.in_play


@pytest.mark.parametrize(
    ("moved", "teams"),
    [
        ({WIDE: (2, 12), BACK: (7, -2.5, 40), NOSE: (0.5, 0, 20), SAFETY: (15, 14)}, []),
        ({WIDE: (2, 12), BACK: (7, -2.5, 40), PASSER: (3.2, 0, 180)}, ["away"]),
        ({NOSE: (0.5, 0, 20)}, ["home"]),
        ({BACK: (7, -2.5, 40), SAFETY: (15, 14)}, ["home"]),
    ],
)
def test_two_pivots_or_motions_which_the_defense_may_only_match(table, moved, teams):
    found = audibles.moves(table.state, BAEFL, scene(table), scene(table, moved=moved), RULER)
    assert [advice.team for advice in found] == teams


@pytest.mark.parametrize(
    ("spot", "shovel", "said"),
    [
        ((9, -9), False, []),
        ((2, -9), False, ["A pitch must not go forward"]),
        ((9, -14), False, ["A pitch reaches 10 yards"]),
        ((6, -4), True, []),
        ((12, -4), True, ["A shovel pass must go forward"]),
        ((6, -10), True, ["A shovel pass reaches 2 base lengths"]),
        ((6, 5.5), True, ["A shovel pass needs a clear path"]),
    ],
)
def test_pitches_and_shovel_passes(table, spot, shovel, said):
    picture = scene(table, moved={PASSER: (8, 0), BACK: spot})
    found = audibles.exchange(table.call("option", figure=PASSER).state, BAEFL, picture, RULER, BACK, shovel)
    assert found == said
