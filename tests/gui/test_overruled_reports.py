"""A report from a game holds the calibration of that day, and times that fit its clip."""

from dataclasses import replace
from pathlib import Path

import pytest

from controller.calls.play import CallRules
from controller.review import play_report
from game.records.tally import tally
from gui.model.replay.overruled import pack
from tests.controller.loop import fakes
from vision.field import Field


def test_a_report_has_its_plays_own_field_and_times(game, tmp_path):
    application = game.application
    game.wait(3)
    game.snap()
    game.call(fakes.TACKLE, spot_yd=41.4)
    game.wait(2, until=lambda: game.state.ruling and not game.state.in_play)
    live_game = application.live_game
    started_s = live_game.footage.take(game.state).reel.refresh().times_s[0]
    called_s = game.state.ruling.evidence.time_s
    then = application.clips.field = Field.load(Path(__file__).parents[1] / "vision/samples/field-1.field")
    live_game.footage.save_due()
    calibrated_since = replace(then, error_mm=then.error_mm + 1)
    plays = [replace(play, ruling=fakes.TACKLE.kind) for play in tally(live_game.open_game.game())]
    pack(plays, live_game.path, CallRules(), calibrated_since, application.clips, tmp_path)
    with play_report.opened(next(tmp_path.glob("*.report"))) as (report, _):
        assert report.field.error_mm == then.error_mm and "present one" not in report.note
        assert started_s > 2 and report.call.time_s == pytest.approx(called_s - started_s, abs=1e-3)
