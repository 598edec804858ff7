from dataclasses import replace

import pytest

from controller.board.agreement import Speed
from controller.board.speed.store import SpeedEntry
from vision.scene import Jersey, Pose


@pytest.fixture
def speed(game, monkeypatch):
    """Figures that run 60 mm a second at half level."""
    pipeline, board, levels = game.pipeline, game.board, []
    start, see = board.start, pipeline.see

    def line_up():
        if not board.running and not (game.rig.loop._heat and game.rig.loop._heat.settling):
            pipeline.poses = [Pose(n, 10, 15 + 30 * n, 0, list(Jersey)[n % 2]) for n in range(6)]

    def moving(frame, motor_on):
        step = 4 * levels[-1] if board.running else 0
        pipeline.poses = [replace(pose, x_mm=pose.x_mm + step) for pose in pipeline.poses]
        return see(frame, motor_on)

    monkeypatch.setattr(board, "start", lambda level, run_s=None: levels.append(level) or start(level, run_s))
    monkeypatch.setattr(pipeline, "see", moving)
    monkeypatch.setattr(pipeline, "find_again", line_up)
    game.levels = levels
    game.press("Menu", "Board speed")
    return game


def run_heats(room):
    while any(label.startswith("Run at") for label in room.buttons()):
        room.press("Run at")
        room.wait(9, until=lambda: not room.application.link.state.in_heat)
        assert not room.console.message.isVisible(), room.words()
    room.finish_work()


def test_a_trial_is_plotted_and_the_speed_that_both_agree_is_played(speed):
    speed.inspect()
    speed.press("Trial")
    run_heats(speed)
    assert speed.levels == [0.2, 0.35, 0.5, 0.65, 0.8] and speed.page.plot.isVisible()
    speed.inspect()
    speed.press("Faster", "Agreed by Hornets")
    assert not speed.state.speed.locked
    speed.press("Agreed by Comets")
    assert (
        speed.application.factories.speed_store.page("simulated").speed
        == speed.state.speed.speed
        == Speed(0.55)
    )
    speed.press("Back", "Back")
    speed.snap(carrier=None)
    assert speed.levels[-1] == 0.55


def test_match_finds_a_speed_from_another_board(speed):
    speed.press("Match")
    assert "No measured speed" in speed.words()
    speed.application.factories.speed_store.add(
        "Club", SpeedEntry("2026-01-01T12:00+00:00", Speed(0.9, 12), "match")
    )
    speed.press("Match")
    run_heats(speed)
    assert speed.page.speed_trials.proposal.level * 120 / 3.2 == pytest.approx(12, rel=0.05)


def test_the_field_is_mapped(speed):
    speed.press("Field map")
    assert "left goal line" in speed.words()
    run_heats(speed)
    assert len(speed.levels) == 4 and speed.page.plot.picture.std() > 10
    speed.inspect()


@pytest.mark.parametrize("how", ["Esc", "Backspace", "frozen"])
def test_a_heat_is_stopped(speed, how):
    speed.press("Time this level", "Run at")
    speed.wait(0.5)
    assert speed.board.running
    for _ in range(25 * (how == "frozen")):
        speed.rig.turn()
    if how != "frozen":
        speed.key(how)
    assert not speed.board.running and not speed.state.in_play


def test_falls_allow_a_slower_board_with_no_agreement(speed):
    speed.press("Agreed by Hornets", "Agreed by Comets", "Back", "Back")
    for _ in range(2):
        speed.wait(1)
        speed.press("More…", "Speed", "A figure fell")
    speed.press("Adjust the speed", "Slower", "Turn it down")
    assert speed.state.speed.speed == Speed(0.45)


def test_the_clocks_wait_while_the_speed_is_settled(tackled):
    tackled.press("Menu", "Board speed")
    left_s = tackled.application.live_game.open_game.state.clocks.game.left_s
    tackled.clock.advance(300)
    tackled.press("Back")
    clocks = tackled.application.live_game.open_game.state.clocks
    assert clocks.ticking and clocks.game.left_s == pytest.approx(left_s, abs=0.1)


def test_a_bases_times_are_kept_under_its_name(speed, monkeypatch):
    line_up = speed.pipeline.find_again

    def alone():
        line_up()
        del speed.pipeline.poses[1:]

    monkeypatch.setattr(speed.pipeline, "find_again", alone)
    for _ in range(2):
        speed.press("Time one base")
        run_heats(speed)
        speed.inspect()
        speed.press("Name him")
        speed.type(speed.page.name, "22's red base")
        speed.check_layout()
        speed.press("Keep")
        words = speed.words()
        speed.press("Back")
    assert "As fast as his run before" in words
    speed.restart()
    speed.press("Menu", "Board speed", "Timed bases")
    assert [speed.page.table.words(0, at) for at in range(3)] == ["22's red base", "18.8", "+0%"]


def test_the_record_its_exports_and_past_games(tackled, tmp_path):
    tackled.application.folder = tmp_path
    tackled.press("Menu")
    tackled.inspect()
    tackled.press("Play-by-play")
    tackled.finish_work()
    table = tackled.page.table
    for tab, cell, words in (
        ("1", (3, 2), "Run for 6½ yd to Hornets 41½"),
        ("2", (0, 0), "Points"),
        ("4", (1, 2), "6½"),
        ("8", (0, 2), "Hornets 35"),
    ):
        tackled.key(tab)
        assert words in table.item(*cell).text()
        tackled.check_layout()
    tackled.inspect()
    for label in ("Save report", "Save sheet", "Save log", "Save game file"):
        tackled.press(label, "Save here")
        tackled.finish_work()
    assert {path.suffix for path in tmp_path.glob("*Hornets*")} == {".html", ".csv", ".json", ".game"}

    tackled.press("Back", "New game", "Record plays", "To the toss")
    (tackled.application.games / "broken.game").write_text("Not a game.")
    tackled.press("Menu", "Past games")
    tackled.finish_work()
    tackled.inspect()
    names = [tackled.page.names.item(at).text() for at in range(3)]
    assert "broken (cannot be read)" in names
    tackled.page.names.setCurrentRow(
        next(at for at, name in enumerate(names) if "Hornets 0, Comets 0" in name)
    )
    tackled.press("Open", "Reopen")
    assert tackled.state.situation.ball_on == 41.4


def test_a_house_rules_number_can_be_typed_straight_at_the_list(room):
    room.press("New game on the simulated rig", "House rules")
    names = room.page.names
    names.setCurrentRow(
        next(at for at in range(names.count()) if "Plays in a period" in names.item(at).text())
    )
    for key in ("1", "2", "Return"):
        room.key(key)
    assert names.currentItem().text() == "✎ Plays in a period: 12"


def test_a_folder_with_no_video_says_so(room, tmp_path):
    room.application.folder = tmp_path
    room.press("Review a video")
    assert "No file of that kind" in room.words()
    room.inspect()
