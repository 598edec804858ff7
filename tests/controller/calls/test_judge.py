from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.calls.call import Kind
from controller.calls.play import Play, Tackling, Toward
from tests.controller.calls.sighted import BACK, FRONT, SIDE, Told, base, fall, touch
from vision.sightings import Answer, Face, Gap


def said(told):
    return told.verdict.kind, told.verdict.certain


def test_a_tackle_is_marked_at_the_contact_and_stops_the_board_after_the_run_on():
    told = Told(touch(1.0))
    call = told.verdict
    assert said(told) == (Kind.TACKLE, True)
    assert (call.time_s, call.called_s, call.tackler, call.gap_mm) == (1.0, 1.04, 11, 0.1)
    assert call.spot_yd == pytest.approx(300 / 7.62)
    assert told.stops == [1.3]
    assert told.calls == [call]


def test_the_spot_is_the_most_forward_point_whichever_way_he_runs():
    assert Told(touch(1.0), play=Play(0, Toward.LEFT)).verdict.spot_yd == pytest.approx(273 / 7.62)


@pytest.mark.parametrize(
    ("style", "engaged", "tackling_faces"),
    [
        (Tackling.BAEFL, Answer.NO, [FRONT, SIDE, BACK]),
        (Tackling.BAEFL, Answer.YES, [FRONT]),
        (Tackling.FRONT_ONLY, Answer.NO, [FRONT]),
        (Tackling.NOT_THE_BACK, Answer.YES, [FRONT, SIDE]),
        (Tackling.ANY_CONTACT, Answer.YES, [FRONT, SIDE, BACK]),
    ],
)
def test_which_part_of_a_defender_tackles(style, engaged, tackling_faces):
    for face in FRONT, SIDE, BACK:
        told = Told(touch(1.0, face=face, engaged=engaged), tackling=style)
        assert said(told) == (Kind.TACKLE if face in tackling_faces else Kind.NONE, True)


@pytest.mark.parametrize(
    "unclear",
    [
        {"sure": False},
        {"opponent": Answer.UNSURE},
        {"engaged": Answer.UNSURE, "face": SIDE},
        {"engaged": Answer.YES, "face": Face(1, 4, 27)},
        {"engaged": Answer.YES, "face": replace(BACK, front_sure=False)},
    ],
)
def test_a_doubtful_contact_is_bookmarked_and_does_not_stop_the_board(unclear):
    told = Told(touch(1.0, **unclear))
    assert not told.verdict.certain
    assert told.verdict.called_s is None
    assert "Too close to call" in told.verdict.reason
    assert (told.stops, [call.certain for call in told.calls]) == ([], [False])


def test_a_setting_stops_the_board_at_a_doubt_for_tapping():
    assert len(Told(touch(1.0, sure=False), stop_on_doubt=True).stops) == 1


def test_an_earlier_doubt_makes_a_later_call_a_question():
    told = Told(touch(0.5, 12, sure=False), touch(1.0))
    assert said(told) == (Kind.TACKLE, False)
    assert told.stops == [1.3]


def test_closing_in_on_a_sure_touch_is_no_doubt():
    closing = [touch(1 - k / 50, sure=False, gap=Gap(0.1 + 0.1 * k, 0.3)) for k in range(8)]
    assert said(Told(*closing, touch(1.0))) == (Kind.TACKLE, True)


def test_a_fallen_defender_tackles_with_any_part_unless_engaged():
    assert said(Told(touch(1.0, upright=False, face=SIDE))) == (Kind.TACKLE, True)
    assert said(Told(touch(1.0, upright=False, engaged=Answer.YES))) == (Kind.NONE, True)


def test_play_goes_on_after_a_broken_tackle():
    told = Told(touch(0.5), fall(0.6, 11), touch(1.2, 12))
    assert said(told) == (Kind.BROKEN_TACKLE, True)
    assert [(call.kind, call.time_s) for call in told.calls] == [
        (Kind.BROKEN_TACKLE, 0.5),
        (Kind.TACKLE, 1.2),
    ]
    assert told.stops == [1.5]


def test_a_broken_tackler_cannot_tackle_until_they_part():
    lying_on_him = [touch(0.6 + k / 10, upright=False) for k in range(5)]
    assert Told(touch(0.5), fall(0.55, 11), *lying_on_him).stops == []
    assert Told(touch(0.5), fall(0.55, 11), touch(1.5, upright=False)).stops == [1.8]


def test_a_fumble_is_timed_at_the_contact():
    told = Told(touch(1.0, carrier_face=SIDE), fall(1.05, 0))
    assert (*said(told), told.verdict.time_s) == (Kind.FUMBLE, True, 1.0)
    assert [call.kind for call in told.calls] == [Kind.FUMBLE]


@pytest.mark.parametrize("blow", [{"carrier_face": BACK}, {"face": SIDE}])
def test_no_fumble_from_behind_or_without_the_defenders_front(blow):
    assert said(Told(touch(1.0, **blow), fall(1.05, 0))) == (Kind.TACKLE, True)


def test_a_carrier_who_falls_untouched_is_down_where_he_stood():
    told = Told(fall(1.0, 0, touched=False, extent=base(381)))
    assert (*said(told), told.verdict.time_s, told.verdict.spot_yd) == (Kind.DOWN, True, 1.0, 50)


def test_a_fall_beside_a_doubtful_contact_may_be_a_fumble():
    assert said(Told(fall(1.0, 0), touch(1.02, sure=False))) == (Kind.DOWN, False)


def test_a_tackler_who_is_not_seen_on_his_feet_again_leaves_a_doubt():
    def hide(seen):
        return replace(seen, standing=seen.standing - {11}) if seen.time_s > 1.05 else seen

    assert said(Told(touch(1.0), change=hide)) == (Kind.TACKLE, False)


def test_a_clip_that_ends_in_the_run_on_cannot_rule_out_a_fumble():
    told = Told(touch(1.0), seconds=1.1)
    assert (*said(told), told.verdict.called_s) == (Kind.TACKLE, False, 1.04)


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        (lambda t: base(top=50.5 - 50 * t), Kind.OUT_OF_BOUNDS),
        (lambda t: base(top=339.5 + 50 * t), Kind.OUT_OF_BOUNDS),
        (lambda t: base(right=711.5 + 50 * t), Kind.TOUCHDOWN),
        (lambda t: base(right=1.5 - 50 * t), Kind.SAFETY),
        (lambda t: base(right=-10, top=50.5 - 50 * t), Kind.SAFETY),
    ],
)
def test_a_line_is_timed_between_frames_and_stops_the_board_at_once(path, kind):
    told = Told(path=path)
    assert said(told) == (kind, True)
    assert told.verdict.time_s == pytest.approx(1.01)
    assert told.stops == [1.04]


def test_running_along_a_line_within_the_error_is_referred():
    assert said(Told(path=lambda t: base(top=0.2 + 9 * abs(t - 1)))) == (Kind.NONE, False)
    assert said(Told(path=lambda t: base(top=1.5 + 9 * abs(t - 1)))) == (Kind.NONE, True)


def test_a_carrier_who_starts_over_a_line_is_not_called():
    told = Told(path=lambda _: base(right=800))
    assert (told.verdict.certain, told.stops) == (False, [])


@pytest.mark.parametrize(("right", "certain"), [(-5, True), (-0.2, False)])
def test_a_tackle_in_his_own_end_zone_is_a_safety(right, certain):
    assert said(Told(touch(1.0, carrier=base(right)))) == (Kind.SAFETY, certain)


@pytest.mark.parametrize(
    ("contact_s", "expected"),
    [(0.95, (Kind.TACKLE, True)), (1.005, (Kind.TACKLE, False)), (1.08, (Kind.TOUCHDOWN, True))],
)
def test_a_tackle_and_the_goal_line_are_taken_in_their_order(contact_s, expected):
    assert said(Told(touch(contact_s), path=lambda t: base(right=711.5 + 50 * t))) == expected


@pytest.mark.parametrize(
    ("until_s", "running", "certain"), [(0.56, True, True), (0.9, True, False), (0.9, False, True)]
)
def test_being_blind_while_the_board_runs_is_a_doubt(until_s, running, certain):
    def blind(seen):
        return replace(seen, blind="a hand", running=running) if 0.5 < seen.time_s < until_s else seen

    assert said(Told(touch(1.2), change=blind)) == (Kind.TACKLE, certain)


def test_after_an_interception_the_other_goal_line_scores():
    judge = Told(seconds=0.1).judge
    judge.hand_off(15, Toward.LEFT)
    Told(path=lambda t: base(right=77 - 50 * t), change=lambda seen: judge.see(seen) and seen)
    assert [(call.kind, call.carrier) for call in judge.account.calls] == [(Kind.TOUCHDOWN, 15)]


moments = st.integers(5, 80).map(lambda frame: frame / 50)
faces, answers = st.sampled_from([FRONT, SIDE, BACK]), st.sampled_from(Answer)
touches = st.builds(touch, moments, st.integers(11, 13), sure=st.booleans(), face=faces, engaged=answers)
happenings = st.lists(
    touches | st.builds(fall, moments, st.sampled_from([0, 11, 12])), max_size=5, unique=True
)


@given(happenings)
def test_the_board_stops_once_at_most_and_never_for_doubts_alone(story):
    told = Told(*story, seconds=2.4)
    sure = [one for one in story if getattr(one, "sure", one.player == 0)]
    assert len(told.stops) <= 1
    assert sure or not told.stops
    if told.verdict.certain and told.verdict.kind is not Kind.NONE:
        assert told.verdict.time_s in [one.time_s for one in sure]
        assert told.verdict.called_s > told.verdict.time_s


def test_a_defender_who_falls_from_a_doubtful_touch_in_the_same_instant_is_asked_about():
    brushed = touch(1.0, 12, sure=False, gap=Gap(0.4, 0.3))
    assert Told(brushed, touch(1.0)).verdict.certain
    verdict = Told(brushed, touch(1.0), fall(1.04, 12)).verdict
    assert (verdict.kind, verdict.certain) == (Kind.TACKLE, False) and "knocked over" in verdict.reason


def test_a_doubtful_touch_that_fells_the_defender_is_the_best_guess():
    later = touch(1.4, 12, sure=False, gap=Gap(0.0, 0.3), upright=False)
    verdict = Told(touch(1.0, 12, sure=False, gap=Gap(0.4, 0.3)), fall(1.04, 12), later).verdict
    assert (verdict.kind, verdict.certain, verdict.time_s) == (Kind.BROKEN_TACKLE, False, 1.0)


def test_a_sure_touch_is_referred_for_its_own_reason_and_not_for_a_later_gap():
    corner = touch(1.0, engaged=Answer.UNSURE, face=Face(2.4, 2.4, 27), gap=Gap(0.3, 0.3))
    verdict = Told(corner, touch(1.1, sure=False, gap=Gap(-0.2, 0.3))).verdict
    assert (verdict.certain, verdict.time_s) == (False, 1.0) and "the bases touched" in verdict.reason
