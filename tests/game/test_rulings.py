from dataclasses import replace

import pytest

from controller.board.agreement import Speed
from controller.calls.account import PlayNews
from controller.calls.call import Call, Kind, Notice, Remark
from controller.calls.play import Play, Toward
from game import from_calls
from game.history import standing
from game.records.drives import drives
from game.row import Illegal
from game.teams import Team
from scripts.measuring.game.rules import BAEFL, house
from tests.game.table import TOUCHBACK, Table, ball, points


def in_a_run(rules=BAEFL, referee=True):
    return Table(TOUCHBACK, rules, referee).call("run", figure=3).do("board_on").wait(2)


def test_a_league_accepts_asks_or_ignores_each_kind_of_call():
    assert in_a_run().see("tackle", 24).situation.ball_on == 24
    asked = in_a_run(house(on_tackle="ask")).see("tackle", 24).do("board_off")
    assert (asked.situation.ball_on, asked.labels[0]) == (20, "Tackle at Away 24")
    assert asked.do("accept").situation.ball_on == 24
    ignoring = house(on_tackle="ignore")
    assert in_a_run(ignoring).see("tackle", 24).see("out_of_bounds", 27).situation.ball_on == 27
    assert ignoring.call_rules().ignored == {Kind.TACKLE}


def test_the_camera_is_told_which_calls_to_watch_on_past():
    rules = house(on_down="ignore", on_safety="ignore", on_tackle="ask", on_passer_too_deep="ignore")
    assert rules.call_rules().ignored == {Kind.DOWN, Kind.SAFETY}


def test_a_doubtful_contact_is_asked_about_when_the_play_ends():
    def doubted():
        table = in_a_run().see("tackle", 24, certain=False)
        assert table.state.board_on and table.labels[0] == "Down here"
        return table.see("touchdown").do("board_off")

    assert doubted().do("accept").situation.ball_on == 24
    assert points(doubted().do("reject").situation) == (0, 6)


def test_a_referees_ruling_beats_the_rigs_doubt():
    table = in_a_run().see("tackle", 24, certain=False).do("board_off").do("down", spot=31)
    assert (table.situation.ball_on, table.state.proposals) == (31, ())


def test_a_call_that_comes_after_the_ruling_is_ignored():
    assert in_a_run().do("down", spot=23).see("touchdown").situation.ball_on == 23


def test_moving_the_spot_moves_the_down_with_it():
    table = in_a_run().see("tackle", 29.8).enter("timeout", "home").press("Move the spot", spot=30.2)
    assert (ball(table.situation), table.situation.timeouts.home) == (("away", 30.2, 1, 10), 2)
    assert [row.play for row in table.rows] == ["kickoff", "run", "timeout"]


def test_an_overturned_touchdown_takes_score_spot_down_and_clock_with_it():
    table = in_a_run().see("touchdown").wait(9).do("challenge", team=Team.HOME).wait(120)
    table.press("Change to out of bounds", spot=27)
    assert (points(table.situation), ball(table.situation)) == ((0, 0), ("away", 27, 2, 3))
    assert (table.clock, table.ticking) == (1198, True)
    logged = [event.row.result for entry in table.entries for event in entry.state.events]
    assert "touchdown" in logged and "out_of_bounds" in logged


def test_a_review_stops_the_clocks_and_its_ruling_is_final():
    table = in_a_run().see("tackle", 24).do("challenge").wait(100)
    with pytest.raises(Illegal, match="review is open"):
        table.call("run")
    assert table.do("confirm").wait(1).clock == 1197
    with pytest.raises(Illegal, match="final"):
        table.do("challenge")


def test_a_challenge_comes_before_the_next_snap():
    with pytest.raises(Illegal, match="before the next snap"):
        in_a_run().see("tackle", 24).buzz().do("challenge")


def test_with_a_referee_unclear_video_leaves_the_call_standing():
    table = in_a_run().see("tackle", 24).do("challenge").do("unclear")
    assert (table.state.review, table.situation.ball_on) == (None, 24)


@pytest.mark.parametrize(("coin", "in_play"), [("heads", False), ("tails", True)])
def test_with_no_referee_a_dispute_goes_to_video_and_then_the_coin(coin, in_play):
    table = in_a_run(referee=False).see("tackle", 24, certain=False).do("board_off").do("challenge")
    with pytest.raises(Illegal, match="after the video"):
        table.do("coin", value=coin)
    assert table.do("unclear").labels == ["Flip the coin"]
    assert table.do("coin", value=coin).state.in_play is in_play


def test_a_ruling_that_loses_the_coin_must_be_changed():
    table = in_a_run(referee=False).see("tackle", 24).do("challenge").do("unclear").do("coin", value="tails")
    assert "The call stands" not in table.labels
    assert table.press("Play on").state.in_play


def test_after_a_wrong_stop_the_play_goes_on_or_the_down_is_replayed():
    assert in_a_run().see("tackle", 24).do("play_on").do("board_on").see("tackle", 35).situation.ball_on == 35
    table = in_a_run().see("tackle", 24).do("replay_down")
    assert (ball(table.situation), table.clock) == (("away", 20, 1, 10), 1200)


def test_the_spot_of_the_contact_and_the_resting_spot_are_both_kept():
    ruling = in_a_run().see("tackle", 24).do("rest", spot=24.8).state.ruling
    assert (ruling.row.spot, ruling.rest_spot, ruling.evidence.reason) == (24, 24.8, "A test saw it.")


def test_the_camera_is_told_of_the_play_and_heard_in_its_own_terms():
    table = in_a_run()
    told = Play(3, Toward.LEFT, scrimmage_yd=80, to_gain_yd=70, since_snap=True)
    assert from_calls.play_to_watch(table.state, BAEFL) == told
    signal = PlayNews(
        (Call(Kind.TACKLE, True, "Touch.", time_s=2.0, spot_yd=65.5, across=0.1),),
        notices=(Notice(Remark.TEN_YARDS, 1.0, 3, "Ten yards."),),
    )
    for action in from_calls.reports(signal, table.state):
        table.act(action)
    assert (table.situation.ball_on, table.situation.across) == (34.5, 0.44)
    assert from_calls.play_to_watch(table.state, BAEFL) is None


def test_the_camera_is_silent_in_hang_time():
    table = Table().call("kickoff", roll=10, figure=2).do("board_on")
    assert from_calls.play_to_watch(table.state, BAEFL) is None
    assert from_calls.play_to_watch(table.do("board_off").state, BAEFL) == Play(2, Toward.LEFT, 100)


def test_undo_says_what_it_undoes_and_leaves_the_board_off():
    table = in_a_run().see("tackle", 24).do("board_off").wait(40).do("tick")
    assert table.undo().entries[-1].label == "Run for 4 yd to Away 24"
    assert (table.state.in_play, table.state.board_on, table.clock) == (True, False, 1198)
    assert [table.undo().entries[-1].label for _ in range(2)] == ["Snap", "Call: run"]
    assert table.redo().redo().redo().situation.ball_on == 24
    assert table.clock == 1158


def test_a_new_action_ends_redo():
    table = Table(TOUCHBACK).enter("timeout", "home").undo().enter("timeout", "away")
    with pytest.raises(Illegal, match="nothing to redo"):
        table.redo()
    with pytest.raises(Illegal, match="nothing to undo"):
        table.undo().undo().undo()


def test_undo_keeps_a_pause_unless_it_undoes_the_pause():
    table = in_a_run().see("tackle", 24).do("hold")
    assert table.undo().ticking
    assert not table.do("reopen").undo().ticking


def test_the_board_speed_is_locked_once_both_coaches_agree():
    table = Table().do("agree_speed", team=Team.HOME, speed=Speed(0.5))
    assert not table.state.speed.locked
    table.do("agree_speed", team=Team.AWAY, speed=Speed(0.5))
    assert table.rows[-1].value == "Board speed level 50%, agreed by both coaches"
    with pytest.raises(Illegal, match="locked"):
        table.do("change_speed", value="falls", speed=Speed(0.4))


def test_two_contact_free_falls_in_a_half_allow_a_slower_board():
    table = Table().do("agree_speed", speed=Speed(0.5)).do("fell").enter("end_period").enter("end_period")
    assert "Turn the board down" not in table.do("fell").labels
    assert table.do("fell").press("Turn the board down", speed=Speed(0.4)).state.speed.speed == Speed(0.4)


def test_an_upheld_complaint_allows_a_faster_board():
    table = Table().do("agree_speed", speed=Speed(0.5)).press("Complaint of low speed upheld")
    assert table.press("Turn the board up", speed=Speed(0.6)).state.speed.speed == Speed(0.6)


def test_a_ruleset_gives_the_camera_its_rules():
    assert BAEFL.call_rules() == type(BAEFL.call_rules())()
    assert house(tackling="front_only").call_rules() == replace(BAEFL.call_rules(), tackling="front_only")


def test_a_game_can_be_ended_early_but_only_once():
    table = Table(TOUCHBACK)
    assert "End the game" in table.labels
    ended = table.enter("run", "tackle", spot=23.0).press("End the game")
    assert drives(standing(ended.entries))[-1].result == "end_of_game"
    assert ended.entries[-1].label == "The game is ended early"
    assert "End the game" not in Table(f"{TOUCHBACK}; end_period; end_period; end_period; end_period").labels
