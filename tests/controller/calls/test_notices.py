from dataclasses import replace

from controller.calls.call import Kind, Remark
from controller.calls.play import Play, Toward
from tests.controller.calls.sighted import Told, base, fall

RUN = Play(0, Toward.RIGHT, scrimmage_yd=50)
PASS = replace(RUN, passing=True)


def remarks(told):
    return [(notice.remark, round(notice.time_s, 2)) for notice in told.notices]


def test_ten_yards_past_the_line_chimes_once():
    assert remarks(Told(play=RUN, path=lambda t: base(381 + 77 * t))) == [(Remark.TEN_YARDS, 1.0)]


def test_a_runner_who_does_not_advance_is_pointed_out_but_a_passer_is_not():
    assert [remark for remark, _ in remarks(Told(play=RUN, seconds=4))] == [Remark.NO_ADVANCE]
    assert remarks(Told(play=RUN, seconds=4, change=lambda seen: replace(seen, running=False))) == []
    assert remarks(Told(play=PASS, seconds=4)) == []


def test_a_passer_is_too_deep_when_his_whole_base_is_past_twenty_yards():
    assert remarks(Told(play=PASS, path=lambda t: base(327 - 100 * t))) == [(Remark.PASSER_TOO_DEEP, 1.0)]


def test_a_fallen_passer_plays_on_until_he_is_reached():
    def reach(seen):
        return replace(seen, on_fallen_carrier=(12,)) if seen.time_s >= 1.5 else seen

    told = Told(fall(0.5, 0), play=PASS, change=reach)
    assert (told.verdict.kind, told.stops) == (Kind.NONE, [])
    assert remarks(told) == [(Remark.FALLEN_PASSER_TOUCHED, 1.5)]


def test_only_falls_with_no_contact_count_against_the_board_speed():
    told = Told(fall(0.5, 5, touched=False), fall(0.7, 6))
    assert [(notice.remark, notice.player) for notice in told.notices] == [(Remark.FELL_UNTOUCHED, 5)]
