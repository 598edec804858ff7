"""The second look's findings, told as chances, before the real judge."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.calls.call import Kind
from controller.calls.confidence import CERTAIN
from controller.calls.play import CallRules, Play, Toward
from controller.calls.weighing import Weighing
from tests.controller.calls.sighted import BACK, RUN, SIDE, SIZE, base, fall, touch
from vision.sightings import Brush, Mystery, PossibleFall, Retrospect, Sightings

SURE = 0.9999


def brush(time_s, touched=SURE, player=11, opponent=1.0, engaged=0.0, front_right=1.0, **changes):
    contact = touch(time_s, player, sure=False, **changes)
    return (Brush(time_s, contact, time_s, base(), touched, opponent, engaged, front_right),)


def account(*found, plays=((-math.inf, RUN),), spent=(), **rules):
    seen = Retrospect(
        tuple(Sightings(frame / 30, base()) for frame in range(60)),
        *(tuple(one for one in found if isinstance(one, kind)) for kind in (tuple, PossibleFall, Mystery)),
    )
    return Weighing(seen, plays, CallRules(**rules), SIZE, spent).account()


def said(*found, **more):
    call = account(*found, **more).verdict
    return call.kind, call.certain


@pytest.mark.parametrize(
    ("found", "kind", "certain", "words"),
    [
        ([], Kind.NONE, True, "No tackle"),
        ([brush(1.0)], Kind.TACKLE, True, "touched"),
        ([brush(1.0, 0.002)], Kind.NONE, True, "No tackle"),
        ([brush(1.0, 0.7)], Kind.TACKLE, False, "no clear knock"),
        ([brush(1.0, 0.3)], Kind.NONE, False, "no clear knock"),
        ([brush(1.0, opponent=0.3)], Kind.NONE, False, "jerseys"),
        ([brush(1.0, engaged=SURE, face=SIDE)], Kind.NONE, True, "engaged"),
        ([brush(1.0, engaged=0.6, face=SIDE)], Kind.NONE, False, "may have been engaged"),
        ([brush(1.0, engaged=0.6)], Kind.TACKLE, True, "front"),
        ([brush(1.0, engaged=SURE, face=BACK, front_right=0.7)], Kind.NONE, False, "which part"),
        ([brush(1.0), PossibleFall(fall(1.05, 11), SURE)], Kind.BROKEN_TACKLE, True, "fell"),
        ([brush(1.0), PossibleFall(fall(1.05, 11), 0.3)], Kind.TACKLE, False, "tackler may have fallen"),
        ([brush(1.0), PossibleFall(fall(1.4, 11), SURE)], Kind.TACKLE, False, "tackler may have fallen"),
        ([brush(1.0), PossibleFall(fall(1.05, 12), 0.5)], Kind.TACKLE, True, "touched"),
        ([brush(1.0, 0.3), PossibleFall(fall(1.05, 0), SURE)], Kind.DOWN, False, "no clear knock"),
        ([Mystery(0.5, "the carrier was hidden", 0.3)], Kind.NONE, False, "hidden"),
        ([Mystery(0.5, "the carrier was hidden", 0.3), brush(1.0)], Kind.TACKLE, False, "hidden"),
        ([brush(1.0), Mystery(1.2, "the carrier was hidden", 0.3)], Kind.TACKLE, True, "touched"),
    ],
)
def test_a_call_is_certain_only_if_nothing_likely_would_change_it(found, kind, certain, words):
    call = account(*found).verdict
    assert (call.kind, call.certain) == (kind, certain)
    assert words in call.reason


def test_a_likely_touch_is_the_guess_and_the_game_is_asked_about_it_before_a_later_tackle():
    told = account(brush(0.5, 0.8, 12), brush(1.0))
    assert [(call.time_s, call.doubt_of, call.certain) for call in told.calls] == [
        (0.5, Kind.TACKLE, False),
        (1.0, None, True),
    ]
    assert (told.verdict.time_s, told.verdict.kind) == (0.5, Kind.TACKLE)


def test_two_likely_touches_in_one_instant_are_surer_than_either_but_two_weak_ones_are_not_certain():
    one, both = (
        account(*found).verdict for found in ([brush(1.0, 0.7)], [brush(1.0, 0.7), brush(1.02, 0.7, 12)])
    )
    assert one.confidence < both.confidence < CERTAIN


def test_a_tackler_who_fell_against_the_carrier_before_a_stop_cannot_tackle_as_the_board_restarts():
    assert said(brush(0.1), spent={11}) == (Kind.NONE, True)
    assert said(brush(1.0), spent={11}) == (Kind.TACKLE, True)


def test_a_hand_off_and_a_leagues_rules_hold_with_hindsight():
    plays = ((-math.inf, RUN), (0.5, Play(3, Toward.LEFT)))
    assert account(brush(1.0), plays=plays).verdict.carrier == 3
    assert said(brush(1.0, 0.6), ignored=frozenset({Kind.TACKLE})) == (Kind.NONE, True)


times, chances = st.integers(3, 45).map(lambda frame: frame / 30), st.floats(0.002, SURE)
findings = st.one_of(
    st.builds(brush, times, chances, st.sampled_from([11, 12])),
    st.builds(PossibleFall, st.builds(fall, times, st.sampled_from([0, 11, 12])), chances),
    st.builds(Mystery, times, st.just("it was hidden"), st.floats(0.01, 0.4)),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(findings, max_size=5))
def test_certain_is_one_threshold_on_the_confidence_and_a_referral_says_why(found):
    told = account(*found)
    for call in (told.verdict, *told.calls):
        assert call.certain == (call.confidence >= CERTAIN)
        assert call.certain or "Too close to call: " in call.reason
    assert len({call.key for call in told.calls}) == len(told.calls)
