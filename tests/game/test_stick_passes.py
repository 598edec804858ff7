"""Passes by stick, and covered receivers. Away has the ball on its 20, and a yard is 10 mm."""

import random
from dataclasses import replace

import pytest

from game import receivers, sticks
from game.advice.formation import TackleBox
from game.advice.lineup import Ruler
from game.offers.answers import answers
from game.play_by_play import tell
from game.row import Illegal
from scripts.measuring.game.rules import BAEFL, house
from tests.game.table import TOUCHBACK, Table, ball
from vision.scene import Jersey, Pose, Scene
from vision.sightings import Answer, Standing
from vision.sizes import USUAL_BASE, FieldSize
from vision.spotting import measure
from vision.tracking.outline import footprint, gap_between

STICKS = house(passing="sticks")
COVERED = house(covered_receivers=True, behind_passer_yards=5, players=4)
SIZE = FieldSize(1000, 500, 100)
PASSER, LINEMAN, END, BACK = range(4)


def stopped(rules=STICKS):
    return Table(TOUCHBACK, rules).call("pass", figure=PASSER, carrier="12").buzz()


def at(player, yards, y_mm=250, jersey=Jersey.WHITE):
    return Pose(player, 1000 - 10 * yards, y_mm, 180, jersey)


@pytest.mark.parametrize(("inches", "stick"), [(5.9, 1.5), (6.1, 3), (11.9, 3), (12.1, 6)])
def test_the_stick_goes_by_the_gap_between_the_two_bases(inches, stick):
    passer, receiver = Pose(0, 0, 0, 0, Jersey.DARK), Pose(1, 27 + 25.4 * inches, 0, 0, Jersey.DARK)
    assert sticks.stick_for(passer, receiver, USUAL_BASE, BAEFL) == stick


def test_the_ring_lies_a_stick_from_the_base_as_the_camera_measures_gaps():
    dice = random.Random(1)
    for _ in range(20):
        pose = Pose(0, dice.uniform(0, 700), dice.uniform(0, 400), dice.uniform(-180, 180), Jersey.DARK)
        for x, y in sticks.ring(pose, USUAL_BASE, 3)[::5]:
            dot = footprint(replace(pose, x_mm=x, y_mm=y, size_mm=(0.01, 0.01)), USUAL_BASE)
            assert gap_between(footprint(pose, USUAL_BASE), dot)[0] == pytest.approx(76.2, abs=0.1)
    pose = Pose(0, 0, 0, 0, Jersey.DARK)
    assert sticks.too_near_mm(pose, USUAL_BASE, 3, (13.5 + 73, 0)) == 0
    assert sticks.too_near_mm(pose, USUAL_BASE, 3, (13.5 + 50, 0)) == pytest.approx(26.2)


def test_naming_the_receiver_ends_the_pass_clock_and_the_catch_gives_him_the_ball():
    table = stopped().do("stick_pass", figure=BACK, value="3").do("stick_pass", figure=END, value="6")
    assert (table.count, table.switch) == (("carriers_adjust", 20), "away")
    assert table.labels[:3] == ["Complete", "Incomplete", "Intercepted"]
    table.do("target", target_mm=(500, 100)).do("board_on").see("tackle", 12)
    assert table.state.board_on and table.state.live.stick.passer == PASSER
    assert table.do("board_off").count is None
    table.press("Complete")
    assert (table.state.live.figure, table.switch) == (END, "home")
    table.do("board_on").see("tackle", 52)
    assert (
        tell(table.state.events[-1], STICKS)
        == "Pass by #12 caught for 32 yd to Home 48 (by stick): first down"
    )


def test_with_no_camera_starting_the_board_again_is_the_pass():
    table = stopped().buzz().wait(60).do("tick")
    assert (table.state.live.stage, table.state.proposals) == ("stick", ())
    assert ball(table.press("Incomplete").situation) == ("away", 20, 2, 10)
    assert stopped(house(passing="either")).buzz().state.live.stage == "passing"


def test_each_table_takes_only_its_own_kind_of_pass():
    with pytest.raises(Illegal, match="Passes are thrown"):
        stopped(BAEFL).do("stick_pass")
    assert stopped().see("incomplete").state.live.stage == "passing"
    assert stopped(house(passing="either")).see("incomplete").state.live is None


def test_a_graze_is_referred_with_every_outcome():
    table = stopped().do("stick_pass", figure=END).buzz().see("complete", 40, certain=False)
    assert [offer.label for offer in answers(table.state, STICKS)] == [
        "Complete at Away 40",
        "Incomplete",
        "Intercepted",
        "Not there yet: play on",
    ]


def looked_at(table, *others):
    poses = [at(PASSER, 12), at(LINEMAN, 20), *others]
    standings = measure.standings(Scene(0, tuple(poses)), USUAL_BASE, SIZE, 0.1)
    noted = receivers.StoppedPlay(Ruler(SIZE, USUAL_BASE), TackleBox(frozenset({LINEMAN}), 20, 30), standings)
    return table.state, table.rules, poses, noted


COVER = at(9, 42.7, 100, Jersey.DARK)


def test_a_receiver_who_touches_a_defender_is_covered_only_where_the_rules_say_so():
    figures = at(END, 40, 100), COVER, at(BACK, 15, 400)
    found = receivers.receivers(*looked_at(stopped(COVERED), *figures))
    assert (found[END], found[BACK].barred, len(found)) == ((Answer.YES, "he is covered"), Answer.NO, 2)
    assert receivers.coverage_sack(*looked_at(stopped(COVERED), *figures)) is None
    assert receivers.receivers(*looked_at(stopped(BAEFL), *figures))[END].barred is Answer.NO
    ruler, state = Ruler(SIZE, USUAL_BASE), stopped().state
    assert [receivers.place_of(figures[n], state, ruler) for n in (0, 2)] == ["deep right", "backfield left"]


@pytest.mark.parametrize("back", [at(BACK, 3, 400), at(BACK, 30, 498)], ids=["too far back", "out of bounds"])
def test_with_nobody_open_the_sack_is_proposed_where_the_passer_stands(back):
    table = stopped(COVERED)
    sack = receivers.coverage_sack(*looked_at(table, at(END, 40, 100), COVER, back))
    assert sack.certain and table.do("propose", evidence=sack).state.live
    table.press("Coverage sack at Away 13½")
    assert tell(table.state.events[-1], COVERED) == "Sack of #12 for -6½ yd (no receiver was open)"


def test_a_receiver_who_is_not_seen_or_barely_touched_leaves_the_sack_in_doubt():
    state, rules, poses, noted = looked_at(stopped(COVERED), at(END, 40, 100), COVER)
    assert "does not see all" in receivers.coverage_sack(state, rules, poses, noted).reason
    noted = replace(noted, standings={END: Standing(Answer.UNSURE, Answer.YES)})
    sack = receivers.coverage_sack(state, rules, poses, noted)
    assert not sack.certain and "may be open" in sack.reason
    assert not stopped(COVERED).do("propose", evidence=sack).do("scramble").state.proposals
