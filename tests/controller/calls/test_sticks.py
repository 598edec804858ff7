"""A pass by stick, from poses to the call. With no pixels, the target is taken to lie at the tap."""

from dataclasses import replace

import pytest

from controller.calls.call import Kind
from controller.calls.play import Play, Toward
from tests.controller.calls.played import Played, dark, head_on, white

STICK = Play(0, Toward.RIGHT, stick_mm=76.0, target_mm=(400.0, 200.0))


def receiver(t, y=200.0):
    """On a line through the target, he reaches it after a second."""
    return dark(303.5 + 80 * t, y)


def defender(t, at_s):
    return white(400, 216.5 + 80 * (at_s - t), 270)


def test_a_receiver_who_reaches_the_target_first_catches_and_the_board_stops():
    played = Played(lambda t: [receiver(t), defender(t, 1.3)], STICK)
    assert (*played.said, played.verdict.carrier) == (Kind.COMPLETE, True, 0)
    assert played.verdict.time_s == pytest.approx(1.0, abs=0.01) and played.stops[0] < 1.1


def test_a_defender_who_does_intercepts_at_his_own_forward_point():
    played = Played(lambda t: [receiver(t), defender(t, 0.7)], STICK)
    assert (*played.said, played.verdict.carrier) == (Kind.INTERCEPTION, True, 11)
    assert played.verdict.spot_yd == pytest.approx(392 / 7.62, abs=0.05)


def test_it_is_incomplete_once_he_is_five_yards_further_off_than_he_has_been():
    assert Played(lambda t: [receiver(t, 230)], STICK, seconds=1.8).said == (Kind.NONE, True)
    played = Played(lambda t: [receiver(t, 230)], STICK, seconds=2.6)
    assert played.said == (Kind.INCOMPLETE, True) and len(played.stops) == 1


@pytest.mark.parametrize(
    "figures_at",
    [
        lambda t: [receiver(t), defender(t, 1.01)],
        lambda t: [receiver(t, 211)],
        lambda t: [receiver(t), replace(defender(t, 0.7), jersey=receiver(t).jersey)],
    ],
    ids=["dead heat", "graze", "team-mate"],
)
def test_what_the_picture_cannot_settle_is_referred(figures_at):
    assert not Played(figures_at, STICK, seconds=2.6).verdict.certain


def test_frames_that_are_missing_at_the_target_are_a_question():
    played = Played(lambda t: [receiver(t)], STICK, missing=(0.8, 1.3))
    assert not played.verdict.certain and "reached the target" in played.verdict.reason


@pytest.mark.parametrize("target_mm", [None, STICK.target_mm])
def test_a_receiver_cannot_be_tackled_before_the_catch(target_mm):
    played = Played(head_on, replace(STICK, target_mm=target_mm))
    assert (played.stops, played.calls) == ([], [])
