import pytest

from common.errors import BadInput
from controller.board.agreement import Agreement, Cause, Speed
from controller.board.switch import Coach

SLOW, AGREED, FAST = Speed(0.4, 6.0), Speed(0.5, 8.0), Speed(0.6, 10.0)
LOCKED = Agreement().agree_both(AGREED)


def test_both_coaches_must_name_the_same_speed():
    one = Agreement().agree(Coach.HOME, AGREED).agree(Coach.HOME, AGREED)
    assert not one.locked
    assert not one.agree(Coach.AWAY, FAST).locked
    assert one.agree(Coach.AWAY, AGREED).speed == AGREED


def test_one_coach_cannot_change_a_locked_speed():
    assert LOCKED.agree(Coach.HOME, FAST).speed == AGREED
    for cause, speed in (Cause.FALLS, SLOW), (Cause.LOW_SPEED, FAST):
        with pytest.raises(BadInput, match=r"locked at level 50%, 8\.0 yd/s"):
            LOCKED.change(speed, cause)


def test_two_falls_in_a_half_allow_one_slower_speed():
    assert not LOCKED.fell_untouched().offers
    assert not LOCKED.fell_untouched().next_half().fell_untouched().offers
    fallen = LOCKED.next_half().fell_untouched().fell_untouched()
    assert [offer.cause for offer in fallen.offers] == [Cause.FALLS]
    with pytest.raises(BadInput, match="only a slower"):
        fallen.change(FAST, Cause.FALLS)
    slower = fallen.change(SLOW, Cause.FALLS)
    assert [(change.speed, change.cause, change.half) for change in slower.changes] == [
        (AGREED, Cause.BOTH_COACHES, 1),
        (SLOW, Cause.FALLS, 2),
    ]
    assert slower.causes == (Cause.BOTH_COACHES,)


def test_an_upheld_complaint_allows_only_a_faster_board():
    upheld = LOCKED.rule_on_low_speed(True)
    assert upheld.change(FAST, Cause.LOW_SPEED).speed == FAST
    with pytest.raises(BadInput, match="only a faster"):
        upheld.change(SLOW, Cause.LOW_SPEED)


@pytest.mark.parametrize(
    ("later", "words"),
    [([6] * 5, "25% slower"), ([10] * 5, "25% faster"), ([6] * 4, None), ([6, 6, 8, 6, 6], None)],
)
def test_only_a_lasting_drift_offers_an_adjustment(later, words):
    agreement = LOCKED
    for yd_s in [8, 7, 9, 8, 8, *later]:
        agreement = agreement.played(yd_s)
    assert [words in offer.reason for offer in agreement.offers] == ([True] if words else [])
    assert agreement.causes == (Cause.BOTH_COACHES,)


@pytest.mark.parametrize("level", [0, -1, 1.01, float("nan")])
def test_an_impossible_level_is_refused(level):
    with pytest.raises(BadInput, match="out of range"):
        Speed(level)
