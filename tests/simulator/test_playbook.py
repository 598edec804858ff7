import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.calls.call import STICK_KINDS, Kind
from simulator import RigDesign, Scenario, Vibration, nth_play, stage, varied_design
from simulator.plays import playbook
from simulator.plays.playbook import situation_of
from simulator.plays.rehearsal import rehearse, set_table
from simulator.variety import Trait, traits_of

DESIGN = RigDesign()


@given(st.integers(), st.integers(0, 10_000))
def test_any_twenty_plays_in_a_row_hold_every_ending(seed, first):
    endings = {"tackle", "out_of_bounds", "touchdown", "fumble", "down", "broken_tackle", "safety"}
    assert {situation_of(seed, number) for number in range(first, first + 20)} >= endings


def test_a_series_of_plays_ends_in_every_way_beyond_doubt():
    plays = [nth_play(DESIGN, -7, number) for number in range(10)]
    assert {play.truth.kind for play in plays} == set(Kind) - STICK_KINDS - {Kind.NONE}
    assert all(len(play.figures) == 22 and 1 < play.run_s < 3.2 and not play.truth.doubts for play in plays)
    assert nth_play(DESIGN, -7, 3) == plays[3]


@pytest.mark.parametrize(
    ("situation", "low", "high"),
    [(Scenario.NEAR_MISS, 1.5, 3.5), (Scenario.GRAZE, 0.05, 1.0), (Scenario.BLOCKED_SIDE, -0.1, 0.05)],
)
def test_plays_with_no_event_pass_as_close_as_they_say(situation, low, high):
    design = varied_design(5)
    play = stage(design, situation, 1)
    table, least = set_table(design, play.figures, play.seed), 99.0
    while table.running_s < play.run_s:
        table.advance(1 / 120, play.level)
        least = min(least, *(table.gap_mm(0, defender) for defender in range(11, 22)))
    assert play.truth.kind is Kind.NONE
    assert low <= least <= high


def test_a_miss_is_over_before_the_play_is_cut_off():
    design = varied_design(1)
    play = stage(design, Scenario.NEAR_MISS, 1001)
    assert rehearse(design, play, play.run_s - 0.1)[0].truth.closest_mm == play.truth.closest_mm


def test_an_engaged_defender_can_be_made_to_tackle_even_on_round_bases():
    truth = stage(varied_design(13), Scenario.BLOCKED_FRONT, 13).truth
    assert (truth.kind, truth.engaged) == (Kind.TACKLE, True)


def test_a_sideline_miss_stays_just_in_bounds():
    truth = stage(DESIGN, Scenario.SIDELINE_MISS).truth
    assert truth.kind is Kind.NONE
    assert 1.5 <= truth.line_mm <= 3.5


def test_a_board_too_weak_to_play_on_is_named(monkeypatch):
    monkeypatch.setattr(playbook, "_ATTEMPTS", 2)
    with pytest.raises(ValueError, match="touchdown"):
        stage(RigDesign(vibration=Vibration(strength=0.05)), Scenario.TOUCHDOWN)


@given(st.integers(1, 10_000))
def test_any_ten_rigs_in_a_row_hold_every_trait(first):
    assert set().union(*(traits_of(seed) for seed in range(first, first + 10))) == set(Trait)
    assert varied_design(first) == varied_design(first) != varied_design(first + 1)
