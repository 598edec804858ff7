"""Time in which the play was not measured is weighed by what could have happened in it."""

from dataclasses import replace

import pytest

from controller.calls.call import Kind
from tests.controller.calls.acting import fallen
from tests.controller.calls.played import FIELD, Played, dark, head_on, white
from vision.scene import SIDES


def hiding(player, figures_at, since_s, until_s):
    def poses(t):
        if not since_s < t < until_s:
            return figures_at(t)
        last = {pose.player: pose for pose in figures_at(since_s)}
        return [replace(last[player], seen=False) if one.player == player else one for one in figures_at(t)]

    return poses


def open_field(t):
    return [dark(200 + 70 * t), white(500, 320 - 40 * t, 270)]


def bounce(t):
    """They touch at one second, and are well apart a quarter of a second either side."""
    return [dark(240 + 60 * t), white(300, 221.5 + 70 * abs(t - 1), 270)]


def test_a_mishap_in_open_field_costs_nothing_and_is_still_on_record():
    for played in (Played(open_field, missing=(0.8, 1.25)), Played(hiding(0, open_field, 0.8, 1.25))):
        assert played.said == (Kind.NONE, True)
        assert played.verdict.unseen_s == ((0.8, 1.26),)


@pytest.mark.parametrize("motor_on", [True, None])
@pytest.mark.parametrize(
    ("figures_at", "missing", "words"),
    [
        (bounce, (0.8, 1.25), "frames were missing for 0.5 s, 0.8 s in"),
        (hiding(0, bounce, 0.8, 1.25), (0, 0), "the carrier was hidden"),
        (hiding(11, bounce, 0.8, 1.25), (0, 0), "a defender was hidden"),
        (hiding(11, bounce, 0.8, 9), (0, 0), "a defender was hidden"),
        (hiding(0, open_field, 0.8, 9), (0, 0), "the carrier was hidden"),
    ],
)
def test_one_in_which_he_could_have_been_stopped_is_a_question(figures_at, missing, words, motor_on):
    played = Played(figures_at, missing=missing, motor_on=motor_on)
    assert not played.verdict.certain and words in played.verdict.reason
    assert played.calls[0].doubt_of is Kind.TACKLE


@pytest.mark.parametrize(
    "figures_at",
    [head_on, lambda t: [dark(300, 58.5 - 50 * t)], lambda t: [fallen(dark(300)) if t > 1 else dark(300)]],
    ids=["tackle", "line", "fall"],
)
def test_an_event_in_an_unseen_stretch_is_never_certain(figures_at):
    assert not Played(figures_at, missing=(0.8, 1.25)).verdict.certain


def test_a_stretch_before_a_tackle_or_after_it_leaves_it_certain():
    for missing in ((0.1, 0.4), (1.1, 1.25)):
        assert Played(head_on, missing=missing).said == (Kind.TACKLE, True)


def test_a_carrier_who_could_have_stepped_out_and_back_is_asked_about():
    played = Played(lambda t: [dark(240 + 60 * t, 8 + 30 * abs(t - 1))], missing=(0.8, 1.2))
    assert (played.verdict.certain, played.verdict.doubt_of) == (False, Kind.OUT_OF_BOUNDS)


def test_a_carrier_who_is_found_again_where_a_team_mate_was_heading_is_a_doubt():
    def swapped(t):
        return [dark(200 + 70 * t, 200 + 20 * (t > 1)), dark(200 + 70 * t, 220 - 20 * (t > 1), player=1)]

    assert not Played(swapped, missing=(0.8, 1.2)).verdict.certain


def test_nothing_is_missed_while_the_board_stands():
    def late_snap(t):
        return [dark(300), white(329 + 60 * max(t - 1.3, 0), heading=0)]

    played = Played(late_snap, missing=(0.2, 1), motor_on=None, others_at=lambda t: 60 * max(t - 1.3, 0))
    assert played.said == (Kind.NONE, True)


def test_on_a_guessed_field_a_knock_from_nobody_is_a_question():
    guessed = replace(FIELD, guessed=True)

    def held_up(t):
        return head_on(t)[:1]

    verdict = Played(held_up, field=guessed).verdict
    assert not verdict.certain and "not recognised" in verdict.reason
    board_stops = Played(held_up, field=guessed, others_at=lambda t: 60 * min(t, 1), motor_on=None)
    assert board_stops.said == Played(open_field, field=guessed).said == (Kind.NONE, True)
    assert Played(head_on, field=guessed).said == (Kind.TACKLE, True)


@pytest.mark.parametrize(("mm_s", "certain"), [(0, True), (30, False)])
def test_a_fallen_defender_who_runs_past_the_carrier_may_be_standing(mm_s, certain):
    played = Played(lambda t: [dark(200 + 70 * t), fallen(white(270 + mm_s * (1 - t), 220))])
    assert played.verdict.certain is certain


def test_frames_that_were_cut_out_with_the_times_closed_up_are_missed_too():
    def cut(figures_at):
        return lambda t: figures_at(t + 0.2 * (t > 0.9))

    played = Played(cut(head_on), others_at=cut(lambda t: 60 * t))
    assert not played.verdict.certain and "frames were missing" in played.verdict.reason
    assert Played(cut(open_field), others_at=cut(lambda t: 60 * t)).said == (Kind.NONE, True)


@pytest.mark.parametrize(("leap_mm", "certain"), [(0, True), (25, False)])
def test_a_track_that_leaps_may_have_left_the_carrier_behind(leap_mm, certain):
    played = Played(
        lambda t: [dark(200 + 70 * t + leap_mm * (t > 1)), white(340, 175 - 20 * abs(t - 1.7), 90)]
    )
    assert played.verdict.certain is certain
    assert certain or "the carrier could not be followed for a moment, 1.0 s in" in played.verdict.reason


@pytest.mark.parametrize(("unsteady_s", "certain"), [(0.1, True), (0.6, False)])
def test_a_fall_is_not_timed_by_a_track_that_lingered_on_the_body(unsteady_s, certain):
    def poses(t):
        pose = dark(200 + 70 * min(t, 1.2))
        return [
            fallen(pose)
            if t > 1.2
            else replace(pose, steady=False, flat=0.7)
            if t > 1.2 - unsteady_s
            else pose
        ]

    assert Played(poses).said == (Kind.DOWN, certain)


def test_a_cut_of_two_frames_cannot_pass_for_a_knock():
    def cut(figures_at):
        return lambda t: figures_at(t + 0.04 * (t > 0.97))

    played = Played(cut(head_on), others_at=cut(lambda t: 60 * t))
    assert not played.verdict.certain and "frames were missing" in played.verdict.reason


@pytest.mark.parametrize(("seconds", "certain"), [(0.5, True), (0.85, False)])
def test_a_clip_that_ends_as_a_defender_is_about_to_reach_him_is_a_question(seconds, certain):
    verdict = Played(head_on, seconds=seconds, motor_on=None).verdict
    assert (verdict.kind, verdict.certain) == (Kind.NONE, certain)
    assert certain or "the picture ends, 0.8 s in, when he could have been stopped" in verdict.reason


@pytest.mark.parametrize("player", [0, 11])
@pytest.mark.parametrize(("clear_mm", "certain"), [(5.5, False), (14, True)])
def test_a_base_whose_rim_does_not_show_may_reach_well_beyond_its_outline(player, clear_mm, certain):
    def passing(t):
        poses = dark(240 + 60 * t), white(360 - 60 * t, 216 + clear_mm)
        return [replace(one, clarity=(1.0,) * SIDES) if one.player == player else one for one in poses]

    assert Played(passing).said == (Kind.NONE, certain)
