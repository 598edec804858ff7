"""The ruling, from events that are given with their chances."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.calls.call import Kind
from controller.calls.candidates import Findings
from controller.calls.confidence import CERTAIN
from controller.calls.doubts import Risk
from controller.calls.play import CallRules, Tackling
from controller.calls.ruling import rule
from controller.calls.whistle import Mark
from tests.controller.calls.played import RUN, SIZE, Played, head_on
from vision.events import (
    BACK,
    FRONT,
    SIDE,
    Approach,
    CarrierPath,
    Crossing,
    Events,
    Fall,
    Line,
    Reach,
    Unseen,
)
from vision.sightings import Gap

SURE = 0.9999


def touch(time_s, chance=SURE, player=11, engaged=0.0, part=FRONT, gap_mm=0.1, upright=True, opponent=1.0):
    chances = np.zeros((1, 2, 3))
    chances[0, :, part] = chance * (1 - engaged), chance * engaged
    times_s, gaps = np.array([time_s]), (np.array([gap_mm]), np.array([0.3]))
    return Approach(player, times_s, times_s, chances, *gaps, np.zeros(1), upright, opponent)


def fall(time_s, player, chance=SURE):
    return Fall(player, chance, time_s, time_s, True)


def goal(time_s):
    return Crossing(Line.GOAL, Reach(SURE, time_s, 0.005, Gap(-1, 0.25), time_s, True))


def hidden(time_s, chance=0.3):
    return Unseen(time_s, time_s + 0.2, "the carrier was hidden", chance, time_s + 0.1)


def findings(*found, mm_s=80, play=RUN, **rules):
    times_s = np.arange(60) / 30
    path = CarrierPath(times_s, np.add([273, 300, 192, 208, 0.25], np.outer(mm_s * times_s, [1, 1, 0, 0, 0])))
    kinds = (
        tuple(one for one in found if isinstance(one, kind)) for kind in (Approach, Fall, Crossing, Unseen)
    )
    return Findings(play, Events(path, *kinds, end_s=2.0), CallRules(**rules), SIZE)


def account(*found, **more):
    return rule([findings(*found, **more)])


def said(*found, **more):
    call = account(*found, **more).verdict
    return call.kind, call.certain


@pytest.mark.parametrize(
    ("found", "kind", "certain", "words"),
    [
        ([], Kind.NONE, True, "No tackle"),
        ([touch(1.0)], Kind.TACKLE, True, "touched"),
        ([touch(1.0, 0.002)], Kind.NONE, True, "No tackle"),
        ([touch(1.0, 0.7)], Kind.TACKLE, False, "no clear knock"),
        ([touch(1.0, 0.3)], Kind.NONE, False, "no clear knock"),
        ([touch(1.0, opponent=0.3)], Kind.NONE, False, "jerseys"),
        ([touch(1.0, engaged=SURE, part=SIDE)], Kind.NONE, True, "engaged"),
        ([touch(1.0, engaged=0.6, part=SIDE)], Kind.NONE, False, "may have been engaged"),
        ([touch(1.0, engaged=0.6)], Kind.TACKLE, True, "front"),
        ([touch(1.0, upright=False, part=SIDE)], Kind.TACKLE, True, "fallen"),
        ([touch(1.0, upright=False, engaged=SURE)], Kind.NONE, True, "engaged"),
        ([touch(1.0), fall(1.05, 11)], Kind.BROKEN_TACKLE, True, "fell"),
        ([touch(1.0), fall(1.05, 11, 0.3)], Kind.TACKLE, False, "tackler may have fallen"),
        ([touch(1.0), fall(1.4, 11)], Kind.TACKLE, False, "tackler may have fallen"),
        ([touch(1.0), fall(1.05, 12, 0.5)], Kind.TACKLE, True, "touched"),
        ([touch(1.0), fall(0.95, 0)], Kind.FUMBLE, True, "knocked"),
        ([touch(1.0, part=SIDE), fall(1.05, 0)], Kind.TACKLE, True, "a fumble takes"),
        ([touch(1.0, 0.3), fall(1.05, 0)], Kind.DOWN, False, "no clear knock"),
        ([touch(1.0, 0.4, 12), touch(1.0), fall(1.04, 12)], Kind.TACKLE, False, "may have fallen"),
        ([touch(1.0, 0.4, 12), touch(1.0)], Kind.TACKLE, True, "touched"),
        ([touch(0.95), goal(1.01)], Kind.TACKLE, True, "touched"),
        ([touch(1.005), goal(1.01)], Kind.TACKLE, False, "in the same instant"),
        ([touch(1.08), goal(1.01)], Kind.TOUCHDOWN, True, "goal line"),
        ([hidden(0.5)], Kind.NONE, False, "hidden"),
        ([hidden(0.5), touch(1.0)], Kind.TACKLE, False, "hidden"),
        ([touch(1.0), hidden(1.2)], Kind.TACKLE, True, "touched"),
    ],
)
def test_a_call_is_certain_only_if_nothing_likely_would_change_it(found, kind, certain, words):
    call = account(*found).verdict
    assert (call.kind, call.certain) == (kind, certain)
    assert words in call.reason


@pytest.mark.parametrize(
    ("tackling", "engaged", "tackling_parts"),
    [
        (Tackling.BAEFL, 0, [FRONT, SIDE, BACK]),
        (Tackling.BAEFL, 1, [FRONT]),
        (Tackling.FRONT_ONLY, 0, [FRONT]),
        (Tackling.NOT_THE_BACK, 1, [FRONT, SIDE]),
        (Tackling.ANY_CONTACT, 1, [FRONT, SIDE, BACK]),
    ],
)
def test_which_part_of_a_defender_tackles(tackling, engaged, tackling_parts):
    for part in FRONT, SIDE, BACK:
        kind = Kind.TACKLE if part in tackling_parts else Kind.NONE
        assert said(touch(1.0, part=part, engaged=engaged), tackling=tackling) == (kind, True)


def test_a_likely_touch_is_the_guess_and_the_game_is_asked_about_it_before_a_later_tackle():
    told = account(touch(0.5, 0.8, 12), touch(1.0))
    assert [(call.time_s, call.doubt_of, call.certain) for call in told.calls] == [
        (0.5, Kind.TACKLE, False),
        (1.0, None, True),
    ]
    assert (told.verdict.time_s, told.verdict.kind) == (0.5, Kind.TACKLE)


@pytest.mark.parametrize(
    ("mm_s", "to_gain_mm", "certain"), [(5, None, True), (5, 320, True), (5, 304, False), (15, None, False)]
)
def test_a_doubt_about_when_is_asked_only_if_it_changes_the_result(mm_s, to_gain_mm, certain):
    play = replace(RUN, to_gain_yd=to_gain_mm and to_gain_mm / SIZE.yard_mm)
    assert said(touch(0.6, 0.4, 12), touch(1.0), mm_s=mm_s, play=play) == (Kind.TACKLE, certain)


def test_a_likely_touch_does_not_borrow_the_sureness_of_a_later_one_in_the_same_approach():
    first, later = touch(0.5, 0.75), touch(1.5)
    parts = ("times_s", "began_s", "chances", "gaps_mm", "sigmas_mm", "from_behind")
    one = replace(
        first, **{name: np.concatenate([getattr(first, name), getattr(later, name)]) for name in parts}
    )
    assert said(one) == (Kind.TACKLE, False)


@pytest.mark.parametrize(("gap_mm", "on_the_knock"), [(0.5, True), (0.2, False)])
def test_a_tackle_whose_gap_looks_open_says_that_it_rests_on_the_knock(gap_mm, on_the_knock):
    call = account(touch(1.0, gap_mm=gap_mm)).verdict
    assert (call.gap_mm, call.frame_s, "rests on the knock" in call.reason) == (gap_mm, 1.0, on_the_knock)


def test_a_league_can_leave_a_call_to_people():
    assert said(touch(1.0, 0.6), ignored=frozenset({Kind.TACKLE})) == (Kind.NONE, True)


def test_a_risk_lowers_the_confidence_of_the_calls_from_its_time_on():
    def certain(since_s):
        return rule([findings(touch(1.0))], risks=[Risk("it was dark", since_s)]).verdict.certain

    assert (certain(0.9), certain(1.1)) == (False, True)


def test_a_whistle_that_the_second_look_does_not_bear_out_goes_to_the_referee():
    mark = Mark(account(touch(1.0)).verdict, 1.05, stopped=True)
    (call,) = rule([findings()], [mark]).calls
    assert (call.certain, call.doubt_of, call.time_s) == (False, Kind.TACKLE, 1.0)
    assert "does not bear it out" in call.reason


times, chances = st.integers(3, 45).map(lambda frame: frame / 30), st.floats(0.002, SURE)
events = st.one_of(
    st.builds(touch, times, chances, st.sampled_from([11, 12])),
    st.builds(fall, times, st.sampled_from([0, 11, 12]), chances),
    st.builds(hidden, times, st.floats(0.01, 0.6)),
    st.builds(goal, times),
)


@settings(max_examples=150)
@given(st.lists(events, max_size=6), st.sampled_from([2, 80]))
def test_certain_is_one_threshold_on_the_confidence_and_a_referral_says_why(found, mm_s):
    told = account(*found, mm_s=mm_s)
    for call in (told.verdict, *told.calls):
        assert call.certain == (call.confidence >= CERTAIN)
        assert call.certain or "Too close to call: " in call.reason
    assert len({call.key for call in told.calls}) == len(told.calls)
    assert not any(call.ends_the_play for call in told.calls[:-1])
    assert told.verdict.certain or not all(call.certain for call in told.calls)


def test_a_whistle_late_in_a_long_rub_is_that_tackles_own():
    played = Played(head_on)
    call = played.verdict
    late = replace(call, time_s=call.time_s + 0.5)
    assert rule(played.findings, [Mark(late, 1.6, True)]).verdict.called_s == 1.6
    assert rule(played.findings, [Mark(replace(late, tackler=12), 1.6, True)]).verdict.called_s is None
