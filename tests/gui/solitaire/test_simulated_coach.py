"""The simulated rig's own coach, who lines the figures up and throws."""

import statistics

import pytest

from buzzref.simulated.coaches import Coaches
from buzzref.simulated.console_coach import CHOOSING_S
from controller.calls.play import Toward
from controller.loop.messages import LineUp, SetPiece
from game.state import Stage
from simulator import NORMAL_LEVEL, SimulatedRig
from simulator.plays.set_pieces import CARRIER, RECEIVERS
from simulator.plays.sideline import Sideline
from simulator.truth import Witness
from tests.gui.solitaire.conftest import PosedRig
from tests.gui.solitaire.test_playing_alone import begin
from vision.scene import Jersey


@pytest.mark.parametrize(("toward", "line_yd"), [(Toward.RIGHT, 35), (Toward.LEFT, 80)])
def test_most_practice_runs_gain_as_in_football(toward, line_yd):
    rig = PosedRig()
    rig.camera.table, coaches, gains = rig.table, Coaches(rig), []
    for _ in range(10):
        coaches.line_up(LineUp(SetPiece(line_yd, 0.5, toward, Jersey.DARK, None)))
        witness = Witness(rig.table, CARRIER, toward)
        while not witness.settled and rig.table.running_s < 5:
            rig.table.advance(0.05, NORMAL_LEVEL)
        gains.append(toward.sign * (witness.truth.spot_yd - line_yd))
    assert sum(gain > 0 for gain in gains) >= 7 and 3 <= statistics.median(gains) <= 12, gains


@pytest.mark.parametrize("by_stick", [False, True])
def test_where_both_passes_are_allowed_he_throws_unless_a_receiver_is_tapped(posed, by_stick):
    begin(posed, coaching=None, passing="either")
    posed.press("Pass")
    posed.wait(1)
    posed.press("Snap")
    posed.wait(0.5)
    posed.press("Switch off")
    posed.wait(CHOOSING_S - 1)
    assert posed.simulator.camera.ball is None
    if by_stick:
        posed.tap(posed.page.field, *posed.simulator.camera.tap(RECEIVERS[2]))
        assert posed.state.live.stage is Stage.STICK
    posed.wait(2)
    assert (posed.simulator.camera.ball is None) == by_stick


def test_lining_up_takes_a_challenged_play_off_the_headline(posed):
    begin(posed, coaching=None)
    posed.tap(posed.page.field, *posed.simulator.camera.tap(CARRIER))
    posed.press("Snap")
    posed.wait(8, until=lambda: posed.state.live is None)
    posed.press("Challenge", "The call stands", "Line up")
    posed.wait(1)
    assert posed.page.headline.heading.words == "Tap the ball carrier"


@pytest.mark.parametrize("seed", range(3))
def test_his_field_goal_clears_his_own_line(seed):
    rig = SimulatedRig()
    Coaches(rig).line_up(LineUp(SetPiece(70, 0.5, Toward.RIGHT, Jersey.DARK, passing=True)))
    assert Sideline(rig, seed).kick_toward(Toward.RIGHT).touched is None
