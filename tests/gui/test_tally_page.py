import json
from pathlib import Path

import buzzref
from buzzref.rigs import pipeline_for
from buzzref.simulated.coaches import Coaches
from controller.loop.rig import Rig
from controller.review import play_report
from gui.model.replay.first_frame import FirstFrame, Tap
from simulator import NORMAL_LEVEL, SimulatedRig
from tests.controller.loop import fakes
from tests.gui.room import Room


def counts(room):
    room.finish_work()
    return {fate: int(count.words) for fate, count in room.page.counts.items()}


def pack(room, folder):
    room.application.folder = folder
    room.press("Pack the overruled", "Save here")
    room.finish_work()


def test_an_overruled_play_is_packed_as_a_report_that_review_calls_again(
    open_room, simulated_field, tmp_path, capsys
):
    table = SimulatedRig()
    coaches = Coaches(table)
    parts = (table.board, NORMAL_LEVEL, table.camera, lambda: pipeline_for(simulated_field))
    room = open_room(Room, table.clock, lambda: Rig(*parts, coaches.line_up, coaches.let_run))
    room.press("Try the simulated rig")
    room.wait(2, until=lambda: len(room.application.link.state.figures) == 22)
    room.wait(0.2)
    room.tap(room.page.field, *room.application.link.state.hint_px)
    room.clock.advance(1)
    room.key("Space")
    room.wait(5, until=lambda: room.state.ruling and room.state.ruling.evidence)
    called = room.state.ruling.evidence
    room.press("Change the call…", "Change to fumble lost", "Menu", "The camera's calls")
    assert counts(room) == {"stood": 0, "referred": 0, "overruled": 1, "uncalled": 0}
    room.inspect()
    (folder := tmp_path / "stick").mkdir()
    pack(room, folder)
    assert "Saved 1 report in" in room.words()
    (path,) = folder.iterdir()
    with play_report.opened(path) as (report, _):
        assert (report.call.kind, report.ruling) == (called.seen, "fumble")
    assert buzzref.main(["review", str(path), "--json"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert again["call"] == called.seen and abs(again["spot_yd"] - report.call.spot_yd) < 0.5


def test_the_end_of_a_game_offers_the_tally(tackled):
    tackled.snap()
    tackled.call(fakes.DOUBT)
    tackled.press("Tackle at", "More…", "Penalties", "End the game", "The camera's calls")
    assert counts(tackled) == {"stood": 1, "referred": 1, "overruled": 0, "uncalled": 0}
    assert not any(label.startswith("Pack") for label in tackled.buttons())


def test_a_play_whose_clip_was_not_kept_says_so(game, tmp_path):
    game.application.clips.budget_bytes = 0
    game.snap()
    game.call(fakes.TACKLE)
    game.press("Not down: play on", "Menu", "The camera's calls")
    assert counts(game)["overruled"] == 1
    pack(game, tmp_path)
    assert "no clips" in game.words() and not list(tmp_path.glob("*.report"))


def test_format_1_of_a_first_frame_still_reads():
    first = FirstFrame.read(Path(__file__).parent / "samples" / "first-frame-1.json")
    assert first.figures[14] == Tap(1020, 391, "white")
