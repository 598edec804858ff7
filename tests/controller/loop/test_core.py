from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.board.drivers.hand import SWITCH_OFF, SWITCH_ON, HandBoard
from controller.board.gate import REST_S
from controller.board.switch import Coach, SwitchButton
from controller.board.tapping import PULSE_S
from controller.calls.call import Kind
from controller.calls.play import CallRules, Play, Toward
from controller.calls.wording import spot_words
from controller.loop.messages import Brief, LineUp, Pedal, Phase, Request, RunHeat, SwapTeam
from controller.loop.rig import LinedUp
from tests.controller.calls.acting import acted, fallen
from tests.controller.loop.fakes import BLOCKER, BROKEN, DOUBT, FIELD, RUNNER, TACKLE, Table
from vision.scene import Jersey


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def play(table):
    table.brief(0)
    table.do(Request.SNAP)
    table.wait(1)
    assert (table.board.running, table.pipeline.tracker.motor_on) == (True, True)
    return table


def test_a_tackle_stops_the_board_and_ends_the_play(play):
    assert play.pipeline.play == Play(0, Toward.RIGHT)
    state = play.show(TACKLE)
    assert (play.board.running, state.phase, state.looking_again) == (False, Phase.OVER, True)
    assert play.told() == [(Kind.TACKLE, True)]
    assert (play.loop.follower.carrier, play.pipeline.play) == (None, None)


def test_a_fall_just_after_the_whistle_is_still_weighed(play):
    play.show(TACKLE)
    carrier, tackler = play.pipeline.pose(0), play.pipeline.pose(2)
    play.pipeline.move(lambda _: [fallen(carrier), tackler])
    assert play.told() in ([(Kind.FUMBLE, False)], [(Kind.TACKLE, False)])


def test_a_tap_after_the_stop_gets_the_ruling_from_the_kept_frames(table):
    table.do(Request.SNAP)
    table.pipeline.move(acted(TACKLE, table.pipeline.pose(0), Toward.RIGHT, FIELD))
    assert table.wait(2).phase is Phase.RUNNING
    table.do(Request.STOP)
    assert table.told() == []
    table.do(Brief(table.loop.outbox.told, Play(0, Toward.RIGHT, since_snap=True), in_play=True))
    assert table.told() == [(Kind.TACKLE, True)]


def test_a_press_meant_to_stop_the_board_does_not_start_the_next_play(play):
    play.show(TACKLE)
    state = play.do(Request.SNAP, Request.CLICK, Pedal(SwitchButton.AWAY, True))
    assert (play.board.running, state.phase) == (False, Phase.OVER)
    play.wait(1)
    assert play.do(Request.SNAP).phase is Phase.RUNNING


def test_a_missing_tap_never_blocks_a_snap_and_a_late_one_counts(table):
    assert table.do(Request.SNAP).phase is Phase.RUNNING
    assert (table.board.running, table.pipeline.play) == (True, None)
    table.brief(0)
    assert table.pipeline.play.carrier == 0


def test_a_stop_pauses_and_the_play_can_go_on_or_end(play):
    assert play.do(Request.STOP).phase is Phase.PAUSED
    play.wait(1)
    play.do(Request.SNAP)
    assert (play.pipeline.play.carrier, play.board.running) == (0, True)
    play.do(Request.STOP)
    play.wait(0.5)
    state = play.brief()
    assert (state.phase, state.account.verdict.kind, state.account.verdict.spot_yd) == (
        Phase.READY,
        Kind.NONE,
        34.375,
    )


def test_a_contact_is_called_even_when_the_coach_stopped_first(play):
    play.wait(play.pipeline.show(TACKLE) - 0.4)
    play.do(Request.STOP)
    assert play.wait(0.3).phase is Phase.OVER
    assert play.told() == [(Kind.TACKLE, True)]


def test_play_goes_on_after_a_broken_tackle(play):
    assert play.show(BROKEN).phase is Phase.RUNNING
    play.wait(0.5)
    assert play.show(TACKLE).phase is Phase.OVER
    assert play.told() == [(Kind.BROKEN_TACKLE, True), (Kind.TACKLE, True)]


def test_a_stop_for_a_doubt_only_pauses(table):
    table.brief(0, rules=CallRules(stop_on_doubt=True))
    table.do(Request.SNAP)
    assert (table.show(DOUBT).phase, table.board.running) == (Phase.PAUSED, False)
    assert table.told() == [(Kind.TACKLE, False)]
    table.wait(1)
    table.do(Request.SNAP)
    assert table.wait(0.5).phase is Phase.RUNNING
    table.show(TACKLE)
    assert table.told() == [(Kind.TACKLE, True)]


def test_a_notice_reaches_the_referee(play):
    assert play.wait(2.1).message == "The carrier has not advanced for 3 seconds."
    play.do(Pedal(SwitchButton.SHARED, True))
    assert (bool(play.brief().message), play.brief(called=True).message) == (True, "")


def test_the_ball_changes_hands_while_the_board_runs(play):
    play.brief(2, Toward.LEFT, in_play=True)
    assert play.pipeline.play == Play(2, Toward.LEFT)


def test_a_team_is_corrected_by_a_tap(table):
    assert "Nobody stands there" in table.do(SwapTeam(20, 20)).message
    assert table.do(SwapTeam(*RUNNER)).figures[0].jersey is Jersey.WHITE


def test_a_carrier_who_is_taken_off_is_forgotten(table):
    table.brief(0)
    del table.pipeline.poses[0]
    table.wait(0.1)
    table.do(Request.SNAP)
    assert table.pipeline.play is None


def test_the_motor_stops_at_30_seconds(play):
    assert play.wait(28.8).phase is Phase.RUNNING
    assert "30 seconds" in play.wait(0.3).message
    assert not play.board.running


def test_a_frozen_loop_loses_the_lease_and_does_not_take_it_up_again(play):
    play.now_s += 0.3
    assert "fell behind" in play.wait(0.1).message
    assert (play.board.running, len(play.board.starts)) == (False, 1)


@pytest.mark.parametrize("start", [Request.SNAP, Pedal(SwitchButton.SHARED, True), Request.CLICK])
def test_a_run_from_the_window_needs_its_heartbeat(table, start):
    table.do(start)
    assert table.wait(0.5, window=False).phase is Phase.RUNNING
    assert "window froze" in table.wait(0.2, window=False).message
    assert not table.board.running


def test_a_snap_that_waited_in_a_queue_starts_nothing(table):
    for command in (Request.SNAP, Request.CLICK, Request.TAP_BOARD):
        table.loop.handle(command, made_s=table.now_s - 2)
    assert table.board.starts == []


def test_a_hand_switch_needs_no_window_and_cannot_restart_after_a_whistle(table):
    table.brief(0, holder=Coach.AWAY)
    table.board.switches = (True, False)
    assert table.wait(0.1).phase is Phase.READY
    table.board.switches = (False, True)
    assert table.wait(2, window=False).phase is Phase.RUNNING
    table.show(TACKLE)
    table.wait(2)
    assert len(table.board.starts) == 1


def test_either_coach_can_stop_a_snap(play):
    play.brief(0, holder=Coach.AWAY)
    play.board.switches = (True, False)
    assert (play.wait(0.02).phase, play.board.running) == (Phase.PAUSED, False)


@pytest.mark.parametrize("silent", [True, False])
def test_a_lost_camera_stops_the_board_and_play_goes_on_without_it(play, silent):
    if not silent:
        play.loop.lose_camera("The camera is unplugged.")
    state = play.wait(0.6 if silent else 0.02, camera=False)
    assert (play.board.running, state.figures) == (False, ())
    assert "camera was lost" in state.message
    play.wait(1, camera=False)
    play.loop.handle(Request.SNAP)
    play.loop.lose_camera("The camera is still unplugged.")
    assert play.wait(3, camera=False).phase is Phase.RUNNING
    state = play.do(Request.STOP)
    assert (state.phase, state.account.verdict, state.camera_trouble, play.pipeline.tracker.searches) == (
        Phase.PAUSED,
        None,
        "",
        1,
    )


def test_a_long_search_is_not_a_lost_camera(table, monkeypatch):
    see = table.pipeline.see

    def slowly(*given):
        table.now_s += 2
        return see(*given)

    monkeypatch.setattr(table.pipeline, "see", slowly)
    assert table.wait(0.02).camera_trouble == ""


def test_a_fault_in_tracking_stops_the_board_but_not_the_game(play, monkeypatch, caplog):
    monkeypatch.setattr(play.pipeline, "see", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in play.wait(1).camera_trouble
    assert (play.board.running, caplog.text.count("Traceback")) == (False, 1)
    assert play.do(Request.SNAP).phase is Phase.RUNNING


def test_an_emergency_stop_blocks_until_cleared(play):
    play.board.blockers = ("Release the stop.", "Clear the fault.")
    assert "emergency stop" in play.wait(1).message
    state = play.do(Request.SNAP)
    assert (state.phase, state.board_trouble) == (Phase.PAUSED, "Release the stop. Clear the fault.")
    assert (play.do(Request.CLEAR_FAULT).latched, play.board.running) == (False, False)
    assert play.do(Request.SNAP).phase is Phase.RUNNING


def test_tapping_gives_one_pulse_a_press_and_the_gap_after_each(play):
    play.do(Request.STOP)
    play.pipeline.poses[2] = replace(play.pipeline.poses[2], x_mm=122)
    play.wait(REST_S)
    play.do(Request.TAP_BOARD, Request.TAP_BOARD)
    assert play.wait(1).message.startswith("Gap 2.0 ± ")
    play.pipeline.poses[2] = replace(play.pipeline.poses[2], x_mm=121)
    play.do(Request.TAP_BOARD)
    state = play.wait(0.4)
    assert (state.phase, play.board.starts) == (Phase.PAUSED, [None, PULSE_S, PULSE_S])
    assert state.message.endswith("closing.")


def test_tapping_before_the_snap_gives_no_gap_for_the_last_carrier(table):
    table.brief(0)
    table.do(Request.TAP_BOARD)
    assert "no gap" in table.wait(0.4).message


def test_a_board_switched_by_hand_is_watched_and_advised():
    table = Table(HandBoard())

    def buzz(seconds):
        for _ in range(round(seconds / 0.02)):
            table.pipeline.poses = [replace(pose, x_mm=pose.x_mm + 0.3) for pose in table.pipeline.poses]
            state = table.wait(0.02)
        return state

    assert buzz(0.3).phase is Phase.READY
    table.wait(0.5)
    table.brief(0)
    assert (buzz(1).phase, table.pipeline.tracker.motor_on) == (Phase.RUNNING, None)
    table.show(TACKLE)
    assert buzz(1).advice == SWITCH_OFF
    state = table.wait(0.5)
    assert (state.advice, state.account.verdict.kind) == ("", Kind.TACKLE)
    assert table.do(Request.SNAP).advice == SWITCH_ON


def test_frames_of_the_last_play_are_not_searched_after_a_line_up():
    table = Table(line_up=lambda _: LinedUp(table.now_s + 0.1, RUNNER))
    table.brief(1)
    state = table.do(LineUp())
    assert (state.figures, table.loop.follower.carrier, state.hint_px) == ((), None, RUNNER)
    assert table.wait(0.2).figures


COMMANDS = [
    *(one for one in Request if one is not Request.CHECK),
    SwapTeam(*BLOCKER),
    Brief(999),
    Brief(999, holder=Coach.HOME),
]
COMMANDS += [Brief(999, Play(0, Toward.RIGHT)), Brief(999, Play(2, Toward.LEFT), in_play=True)]
COMMANDS += [
    LineUp(),
    Pedal(SwitchButton.AWAY, True),
    Pedal(SwitchButton.AWAY, False),
]
STARTERS = [Request.SNAP, Request.TAP_BOARD, Request.CLICK, Pedal(SwitchButton.AWAY, True)]


@given(st.lists(st.sampled_from([*COMMANDS, "whistle", "wait", "unplug"]), max_size=30))
def test_only_a_fresh_press_starts_the_motor_and_the_window_is_told_the_truth(steps):
    table = Table(line_up=lambda _: LinedUp(0, RUNNER))
    for step in steps:
        starts = len(table.board.starts)
        if step == "whistle":
            state = table.show(TACKLE)
        elif isinstance(step, str):
            state = table.wait(1, camera=step == "wait")
        else:
            state = table.do(step)
        assert len(table.board.starts) <= starts + (step in STARTERS)
        pulsing = table.board.running and table.board.starts[-1] == PULSE_S
        assert (table.board.running and not pulsing) == (state.phase is Phase.RUNNING)
        assert not (step is Request.STOP and table.board.running)


@pytest.mark.parametrize(
    ("spot_yd", "across", "toward", "words"),
    [
        (34.4, 0.2, Toward.RIGHT, "Own 34½, left hash"),
        (34.4, 0.2, Toward.LEFT, "Their 34½, right hash"),
        (50.1, 0.5, Toward.LEFT, "50, middle"),
        (99.9, 0.9, Toward.RIGHT, "Their ½, right hash"),
        (-2, 0.9, Toward.RIGHT, "Own end zone"),
    ],
)
def test_the_spot_is_said_as_the_carriers_team_sees_it(spot_yd, across, toward, words):
    assert spot_words(replace(TACKLE, spot_yd=spot_yd, across=across), toward) == words


def test_a_heat_that_was_asked_for_too_long_ago_does_not_start_and_says_so():
    table = Table()
    table.loop.handle(RunHeat(0.5, 2), made_s=table.clock() - 5)
    table.wait(0.5)
    assert table.board.starts == []
    assert table.loop.outbox.fetch()[-1].result.endswith("Press again.")
