"""`buzzref demo` and `buzzref console`, with the real tracker on the simulated rig."""

import json
import os
from functools import partial
from itertools import pairwise

import pytest

from buzzref import main
from buzzref.boards import speed_store
from buzzref.commands import console
from buzzref.rigs import real_rig
from buzzref.simulated.demo import Demo
from controller.board.agreement import Speed
from controller.board.speed.store import SpeedEntry, board_name
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Brief, Phase, Request
from controller.pipeline import Pipeline


@pytest.fixture
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def work_takes_no_time(monkeypatch):
    """A frame that a busy machine held up would be time that the camera did not see."""
    monkeypatch.setattr("buzzref.simulated.demo.Demo", partial(Demo, work_s=lambda: 0.0))


def test_the_demo_prints_one_json_list(capsys):
    assert main(["demo", "--plays", "1", "--seed", "3", "--json"]) == 0
    (play,) = json.loads(capsys.readouterr().out)
    assert play.pop("stop_ms") > 250
    assert play == {"call": "tackle", "certain": True, "true_call": "tackle"}


def test_the_time_to_stop_includes_the_processing(monkeypatch):
    seen_s, see = [], Pipeline.see

    def counted(pipeline, frame, motor_on):
        seen_s.append(frame.time_s)
        return see(pipeline, frame, motor_on)

    monkeypatch.setattr(Pipeline, "see", counted)
    demo = Demo(0, work_s=lambda: 0.05 * len(seen_s))
    outcome = list(demo.plays(2))[-1]
    stopped_s = demo.simulator.truth.time_s + outcome.stop_ms / 1000
    assert outcome.right
    assert stopped_s - max(time_s for time_s in seen_s if time_s < stopped_s) == pytest.approx(0.05)
    assert min(later - sooner for sooner, later in pairwise(seen_s)) > 0.05  # Late frames were skipped.


def test_with_no_display_the_console_prints_plays(no_display, monkeypatch, capsys):
    monkeypatch.setattr(console, "_PRINTED_PLAYS", 1)
    assert main([]) == 0
    out = capsys.readouterr().out
    assert "no display" in out
    assert "Play 1: Tackle." in out


def test_a_display_that_qt_cannot_use_is_a_message(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "no-such-plugin")
    assert main(["console", "--board", "hand"]) == 2
    assert "no-such-plugin" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["demo", "--plays", "0"], "'0' plays"),
        (["demo", "--plays", "1001"], "1 to 1000"),
        (["console", "--field", "a.field"], "needs a camera"),
        (["console", "--field", os.devnull, "--camera", "usb"], "not a Buzzref field"),
        (["console", "--camera", "phone"], "'phone'"),
        (["console", "--board", "toaster"], "'toaster'"),
        (["console", "--board", "hand"], "no display"),
    ],
)
def test_bad_input_is_named(no_display, capsys, words, cause):
    assert main(words) == 2
    assert cause in capsys.readouterr().err


def test_a_real_rig_runs_at_the_agreed_level():
    speed_store().add(board_name(None), SpeedEntry("2026-01-01T12:00+00:00", Speed(0.37), "both_coaches"))
    assert real_rig(None, None, "hand").level == 0.37


def test_a_rig_with_no_camera_still_snaps():
    runner = InProcessLoop(real_rig(None, None, "hand"), lambda: 0.0)
    runner.brief(Brief())
    runner.send(Request.SNAP)
    loop = runner.loop
    assert loop.state().phase is Phase.RUNNING
    assert "no camera" in loop.state().camera_trouble
