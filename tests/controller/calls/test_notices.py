from dataclasses import replace

import pytest

from controller.calls.call import Kind, Remark
from controller.calls.play import Play, Toward
from tests.controller.calls.acting import fallen
from tests.controller.calls.played import Played, dark, white

RUN = Play(0, Toward.RIGHT, scrimmage_yd=50)
PASS = replace(RUN, passing=True)


def remarks(played):
    return [(notice.remark, round(notice.time_s, 2)) for notice in played.notices]


def test_ten_yards_past_the_line_chimes_once():
    assert remarks(Played(lambda t: [dark(367.5 + 77 * t)], RUN)) == [(Remark.TEN_YARDS, 1.0)]


def test_a_runner_who_does_not_advance_is_pointed_out_but_a_passer_is_not():
    def standing(play, **more):
        return [remark for remark, _ in remarks(Played(lambda _: [dark(300)], play, seconds=4, **more))]

    assert (standing(RUN), standing(RUN, motor_on=False), standing(PASS)) == ([Remark.NO_ADVANCE], [], [])


def test_a_passer_is_too_deep_when_his_whole_base_is_past_twenty_yards():
    assert remarks(Played(lambda t: [dark(313.5 - 100 * t)], PASS)) == [(Remark.PASSER_TOO_DEEP, 1.0)]


def test_a_fallen_passer_plays_on_until_his_body_is_reached():
    def rushed(t):
        passer = dark(300, heading=90)
        return [fallen(passer) if t > 0.5 else passer, white(325, 217.5 + 50 * max(1.5 - t, 0), 270)]

    played = Played(rushed, PASS)
    assert (played.verdict.kind, played.stops) == (Kind.NONE, [])
    assert remarks(played)[-1] == (Remark.FALLEN_PASSER_TOUCHED, pytest.approx(1.5, abs=0.03))


def test_only_falls_with_no_contact_count_against_the_board_speed():
    def falling(t):
        down = fallen if t > 0.5 else replace
        return [dark(300), down(dark(500, player=5)), down(dark(600, player=6)), white(627)]

    notices = Played(falling, RUN).notices
    assert [(notice.remark, notice.player) for notice in notices] == [(Remark.FELL_UNTOUCHED, 5)]
