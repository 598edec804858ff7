"""From poses to the whistle and the call."""

from dataclasses import replace

import pytest

from controller.calls.call import Kind
from controller.calls.play import Play, Tackling, Toward
from tests.controller.calls.acting import fallen
from tests.controller.calls.played import RUN, Played, dark, head_on, white
from vision.scene import SIDES, Jersey


def felling(player, figures_at=head_on, at_s=1.05):
    return lambda t: [fallen(one) if one.player == player and t > at_s else one for one in figures_at(t)]


@pytest.mark.parametrize("fps", [30, 60])
@pytest.mark.parametrize("seed", range(3))
def test_a_tackle_is_marked_at_the_contact_and_stops_the_board_after_the_run_on(seed, fps):
    played = Played(head_on, seed=seed, fps=fps, motor_on=None)
    call = played.verdict
    assert (*played.said, call.tackler) == (Kind.TACKLE, True, 11)
    assert call.time_s == pytest.approx(1.0, abs=0.012) and call.called_s <= 1.1
    assert call.spot_yd == pytest.approx(313.5 / 7.62, abs=0.08)
    assert played.stops == [pytest.approx(1.32, abs=0.025)]
    assert played.calls == [call]


def test_the_spot_is_the_most_forward_point_whichever_way_he_runs():
    assert Played(head_on, Play(0, Toward.LEFT)).verdict.spot_yd == pytest.approx(286.5 / 7.62, abs=0.08)


@pytest.mark.parametrize("seed", range(3))
def test_a_graze_is_no_whistle_and_a_near_miss_is_nothing(seed):
    def passing(clear_mm):
        return Played(lambda t: [dark(240 + 60 * t), white(360 - 60 * t, 216 + clear_mm)], seed=seed)

    graze, miss = passing(0.2), passing(1.5)
    assert (graze.stops, graze.findings[0].events.approaches != ()) == ([], True)
    assert graze.said != (Kind.TACKLE, True)
    assert miss.said == (Kind.NONE, True) and "came to 1." in miss.verdict.reason


def test_a_board_that_stops_is_no_knock():
    played = Played(lambda t: head_on(t, short_mm=0.3), motor_on=None, others_at=lambda t: 60 * min(t, 1))
    assert played.stops == [] and played.said != (Kind.TACKLE, True)


def test_a_defender_stopped_just_short_by_a_blocker_is_no_whistle():
    def blocked(t):
        return [dark(300), white(327.45 + 60 * max(1 - t, 0), 208), dark(300.45, 217, player=1)]

    assert Played(blocked).stops == []


def into_a_block(t):
    """The carrier runs into the side of a defender who is stalled on a blocker."""
    return [dark(300 - 70 * max(1 - t, 0)), white(321.5, heading=90), dark(323, 226.95, 270, player=1)]


@pytest.mark.parametrize(
    ("tackling", "kind"), [(Tackling.BAEFL, Kind.NONE), (Tackling.NOT_THE_BACK, Kind.TACKLE)]
)
def test_the_side_of_an_engaged_defender_tackles_only_where_the_league_says_so(tackling, kind):
    def clear_of_the_blocker(t):
        carrier, *block = into_a_block(t)
        return [replace(carrier, y_mm=197), *block]

    assert Played(clear_of_the_blocker, tackling=tackling).said == (kind, True)


def test_team_mates_make_no_contact():
    played = Played(lambda t: [replace(pose, jersey=Jersey.DARK) for pose in head_on(t)])
    assert (played.said, played.stops) == ((Kind.NONE, True), [])


def test_a_defender_is_not_engaged_by_his_own_team_mate_where_no_jersey_is_quite_sure():
    """The carrier runs into his side. One of each team is close by, but only his own touches him."""

    def figures(t):
        ahead_mm = 50 * min(t - 1, 0)
        beside = white(321.5, 227, 90, player=12), dark(321.5, 170, 90, player=1)
        poses = dark(300 + ahead_mm), white(321.5, heading=90), *beside
        return [replace(pose, jersey_odds=5.5) for pose in poses]

    assert Played(figures).said == (Kind.TACKLE, True)


def test_a_tackler_whose_track_later_jumps_to_the_other_team_is_not_passed_over():
    def figures(t):
        carrier, defender = head_on(t)
        return [carrier, replace(defender, jersey=Jersey.WHITE if t < 1.1 else Jersey.DARK, jersey_odds=8.0)]

    verdict = Played(figures).verdict
    assert not verdict.certain and "jerseys" in verdict.reason


def unread_jersey(t):
    carrier, defender = head_on(t)
    return [carrier, replace(defender, jersey_odds=1.0)]


def test_a_doubt_stops_the_board_only_where_a_setting_asks_for_that():
    played = Played(unread_jersey)
    assert (played.stops, played.verdict.called_s, played.verdict.certain) == ([], None, False)
    assert "jerseys" in played.verdict.reason
    assert len(Played(unread_jersey, stop_on_doubt=True).stops) == 1


def test_play_goes_on_after_a_broken_tackle_whose_tackler_lies_against_him():
    def twice(t):
        return [
            *felling(11, lambda t: head_on(t, 0.5), 0.55)(t),
            white(300, 221.5 + 60 * max(1.5 - t, 0), 270, 12),
        ]

    played = Played(twice, seconds=2.5)
    assert [(call.kind, call.certain) for call in played.calls] == [
        (Kind.BROKEN_TACKLE, True),
        (Kind.TACKLE, True),
    ]
    assert [call.time_s for call in played.calls] == pytest.approx([0.5, 1.5], abs=0.02)
    assert played.stops == [pytest.approx(1.8, abs=0.03)]


def test_a_tackler_who_fell_against_the_carrier_before_a_stop_cannot_tackle_as_the_board_restarts():
    assert Played(lambda t: [dark(300), fallen(white(327))]).said == (Kind.NONE, True)


def test_a_fumble_is_timed_at_the_contact_and_stops_the_board_at_once():
    played = Played(felling(0))
    assert (*played.said, played.verdict.time_s) == (Kind.FUMBLE, True, pytest.approx(1.0, abs=0.012))
    assert played.stops[0] < 1.15


def test_there_is_no_fumble_from_behind():
    def from_behind(t):
        return [dark(300), white(273 - 90 * max(1 - t, 0), heading=0)]

    assert Played(felling(0, from_behind)).said == (Kind.TACKLE, True)


def test_a_fall_is_dated_from_the_first_sway_with_the_base_where_it_stood():
    def falling(t):  # A topple gathers speed.
        pose = dark(300 + 600 * max(min(t, 0.75) - 0.5, 0) ** 2)
        return [replace(pose, steady=t < 0.54, flat=float(t < 0.6), upright=t < 0.7)]

    call = Played(falling).verdict
    assert (call.kind, call.certain, call.reason) == (Kind.DOWN, True, "The carrier fell untouched.")
    assert (call.time_s, call.spot_yd) == (pytest.approx(0.5, abs=0.04), pytest.approx(313.5 / 7.62, abs=0.1))


def test_a_tackler_who_is_not_seen_again_leaves_a_doubt():
    def hidden(t):
        carrier, defender = head_on(t)
        return [carrier, replace(defender, seen=t < 1.1)]

    assert Played(hidden).said == (Kind.TACKLE, False)


def test_a_clip_that_ends_in_the_run_on_cannot_rule_out_a_fumble():
    played = Played(head_on, seconds=1.15)
    assert played.said == (Kind.TACKLE, False) and "picture ends" in played.verdict.reason
    assert played.verdict.called_s == Played(head_on).verdict.called_s


@pytest.mark.parametrize(
    ("carrier_at", "kind"),
    [
        (lambda t: dark(300, 58.5 - 50 * t), Kind.OUT_OF_BOUNDS),
        (lambda t: dark(300, 347.5 + 50 * t), Kind.OUT_OF_BOUNDS),
        (lambda t: dark(698 + 50 * t), Kind.TOUCHDOWN),
        (lambda t: dark(-12 - 50 * t), Kind.SAFETY),
        (lambda t: dark(-25, 58.5 - 50 * t), Kind.SAFETY),
    ],
)
def test_a_line_is_timed_between_frames_and_stops_the_board_at_once(carrier_at, kind):
    played = Played(lambda t: [carrier_at(t)])
    assert (*played.said, played.verdict.time_s) == (kind, True, pytest.approx(1.01, abs=0.003))
    assert played.stops == [pytest.approx(1.03, abs=0.011)]


def test_running_along_a_line_within_the_error_is_referred():
    assert Played(lambda t: [dark(300, 8.2 + 9 * abs(t - 1))]).said == (Kind.NONE, False)
    assert Played(lambda t: [dark(300, 9.5 + 9 * abs(t - 1))]).said == (Kind.NONE, True)


def test_a_carrier_who_starts_over_a_line_is_not_called():
    played = Played(lambda _: [dark(790)])
    assert (played.verdict.certain, played.stops) == (False, [])


@pytest.mark.parametrize(("front_mm", "certain"), [(-5, True), (-0.2, False)])
def test_a_tackle_in_his_own_end_zone_is_a_safety(front_mm, certain):
    assert Played(lambda t: head_on(t + 0.5, x=front_mm - 13.5)).said == (Kind.SAFETY, certain)


def test_after_an_interception_the_other_goal_line_scores():
    played = Played(lambda t: [dark(300), white(80 - 50 * t)], hand_off=(0.5, Play(11, Toward.LEFT)))
    assert [(call.kind, call.carrier) for call in played.calls] == [(Kind.TOUCHDOWN, 11)]


@pytest.mark.parametrize("named_s", [0.5, 1.9])
def test_a_carrier_who_is_named_late_gets_the_same_ruling(named_s):
    def parting(t):
        carrier, defender = head_on(t)
        return [carrier, replace(defender, x_mm=defender.x_mm + 40 * max(t - 1.3, 0))]

    late = Played(parting, None, hand_off=(named_s, replace(RUN, since_snap=True)))
    on_time = Played(parting).verdict
    assert (*late.said, late.verdict.time_s, late.verdict.spot_yd) == (
        Kind.TACKLE,
        True,
        on_time.time_s,
        on_time.spot_yd,
    )
    assert len(late.stops) == 1
    assert Played(parting, None, hand_off=(1.9, RUN)).said == (Kind.NONE, True)


def test_an_outline_far_smaller_than_every_other_is_no_proof_of_a_miss():
    def figures_at(t):
        """The bases meet. The carrier's outline is his plate's, and lacks the front of his base."""
        mine, theirs = head_on(t)
        return [replace(mine, x_mm=mine.x_mm - 1.6, size_mm=(23.8, 16.0)), theirs]

    assert Played(figures_at).said != (Kind.NONE, True)


def test_a_knock_after_which_he_is_lost_is_sure_before_his_fall_has_been_seen():
    def figures_at(t):
        mine, theirs = head_on(min(t, 1.0), short_mm=0.5)
        return [fallen(mine) if t > 1.2 else replace(mine, seen=t < 1.01), theirs]

    assert Played(figures_at).verdict.called_s < 1.1


@pytest.mark.parametrize(("clarity", "certain"), [(50.0, True), (3.0, False)])
def test_narrow_outlines_vouch_for_each_other_only_if_their_rims_show(clarity, certain):
    def figures_at(t):
        narrow = [white(300, 216.5, 0), white(500, 300, player=12), white(560, 300, player=13)]
        rim = {"size_mm": (27.0, 13.0), "clarity": (clarity,) * SIDES}
        return [dark(230 + 70 * t), *(replace(one, **rim) for one in narrow)]

    assert Played(figures_at).said == (Kind.NONE, certain)


def test_a_carrier_who_is_stopped_near_a_fallen_defender_may_have_touched_him():
    def figures_at(t):
        return [dark(300 - 50 * max(1.5 - t, 0)), fallen(white(333.5))]

    assert not Played(figures_at).verdict.certain


@pytest.mark.parametrize(("others_steady", "stops"), [(True, 1), (False, 0)])
def test_a_fall_that_begins_in_a_picture_which_unsettles_everybody_blows_no_whistle(others_steady, stops):
    def figures_at(t):
        steady = others_steady or not 0.9 < t < 1.1
        others = [replace(dark(450 + 60 * t, 20 + 22 * k, player=k), steady=steady) for k in range(1, 15)]
        return [fallen(dark(300)) if t > 1 else dark(240 + 60 * t), *others]

    assert len(Played(figures_at).stops) == stops
