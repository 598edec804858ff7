"""What the rules make of a thrown ball. Away has the ball on its 20, with the board stopped on a pass."""

import pytest

from game import passes
from game.action import Do
from game.advice.formation import TackleBox
from game.advice.lineup import Ruler
from game.from_calls import jersey
from game.receivers import StoppedPlay
from game.state import Stage
from scripts.measuring.game.rules import house
from tests.game.table import TOUCHBACK, Table, ball
from vision.scene import Jersey, Pose
from vision.sightings import Answer, Flight, Standing, Streak, Touch
from vision.sizes import BaseSize, FieldSize

SIZE = FieldSize(1000, 500, 100)
YES, NO, UNSURE = Answer.YES, Answer.NO, Answer.UNSURE
LINEMAN, OTHER = 1, 2


def stopped(**rules):
    return Table(TOUCHBACK, house(**rules)).call("pass").buzz()


def hit(table, player, ours, yards=30, y_mm=250, engaged=NO, in_bounds=YES):
    now = table.situation
    offense = jersey(now, now.possession, table.rules)
    worn = offense if ours else next(one for one in Jersey if one is not offense)
    pose = Pose(player, 10 * now.from_left(now.possession, yards), y_mm, 0, worn)
    streaks = tuple(Streak(k / 60, 0, 0, 20, 6, 0, 5, (0, 0, 1, 1)) for k in range(5))
    flight = Flight(streaks, 0, (0, 0), 2000, 1 / 60, (Touch(player, 0.99, 0.06, (0, 0)),), (), (pose,), None)
    noted = StoppedPlay(
        Ruler(SIZE, BaseSize(27, 16, 5)),
        TackleBox(frozenset({LINEMAN}), 20, 30),
        {player: Standing(engaged, in_bounds)},
    )
    return table.do(Do.PROPOSE, evidence=passes.evidence_of(flight, table.state, table.rules, noted))


def outcome(table):
    live = table.state.live
    if table.state.proposals:
        return f"{table.state.proposals[0].seen}?"
    return table.rows[-1].result if live is None else f"{live.team} runs"


@pytest.mark.parametrize(
    ("player", "ours", "how", "comes_to"),
    [
        (OTHER, True, {}, "away runs"),
        (LINEMAN, True, {}, "incomplete"),
        (OTHER, True, {"in_bounds": NO}, "incomplete"),
        (OTHER, True, {"in_bounds": UNSURE}, "complete?"),
        (OTHER, False, {}, "home runs"),
        (OTHER, False, {"yards": 22, "engaged": YES}, "incomplete"),
        (OTHER, False, {"yards": 22, "engaged": UNSURE}, "interception?"),
        (OTHER, False, {"yards": 22, "engaged": YES, "y_mm": 50}, "home runs"),
        (OTHER, False, {"yards": 22}, "home runs"),
    ],
)
def test_the_rules_decide_what_a_touch_comes_to(player, ours, how, comes_to):
    assert outcome(hit(stopped(), player, ours, **how)) == comes_to


def test_a_catch_gives_that_figure_the_ball_where_he_stands():
    live = hit(stopped(), OTHER, True).state.live
    assert (live.figure, live.caught_at) == (OTHER, pytest.approx(31.35))


def test_a_league_may_have_catches_asked_about_or_ignored():
    asked = hit(stopped(on_complete="ask"), OTHER, True)
    assert outcome(asked) == "complete?" and outcome(asked.wait(2).do(Do.ACCEPT)) == "away runs"
    ignored = hit(stopped(on_complete="ignore"), OTHER, True).state
    assert (ignored.live.stage, ignored.proposals) == (Stage.PASSING, ())


@pytest.mark.parametrize(("left_s", "waiting"), [("0.15", []), ("-0.15", ["pass_clock"])])
def test_the_release_settles_the_horn(left_s, waiting):
    table = stopped().wait(20.2).do(Do.TICK)
    assert [one.seen for one in table.state.proposals] == ["pass_clock"]
    assert [one.seen for one in table.do(Do.RELEASE, value=left_s).state.proposals] == waiting


def test_the_release_stops_the_pass_clock():
    assert stopped().wait(5.3).do(Do.RELEASE, value="15").wait(60).count == ("pass", 15)


@pytest.mark.parametrize("first", ["incomplete", "interception"])
def test_a_challenge_can_change_a_pass_to_complete(first):
    table = stopped()
    if first == "incomplete":
        table.do(Do.INCOMPLETE)
    else:
        table.do(Do.INTERCEPT).buzz().do(Do.DOWN, spot=60)
    table.wait(2).press("Away challenges").wait(2).press("Change to complete")
    assert outcome(table) == "away runs"
    assert ball(table.wait(2).buzz().do(Do.DOWN, spot=35).situation) == ("away", 35, 1, 10)


@pytest.mark.parametrize(
    ("label", "given", "then"),
    [
        ("Change to incomplete", {}, ("away", 20, 2, 10)),
        ("Change to interception", {"spot": 60}, ("home", 60, 1, 10)),
    ],
)
def test_and_a_completion_to_anything_else(label, given, then):
    table = hit(stopped(), OTHER, True).wait(2).buzz().do(Do.DOWN, spot=35)
    assert ball(table.wait(2).press("Home challenges").wait(2).press(label, **given).situation) == then
