"""What the camera points out about the figures, from the referee's seat."""

from dataclasses import replace

import pytest

from tests.controller.loop.fakes import BLOCKER, RUNNER
from vision.sightings import Answer


def put(game, player, x_mm, y_mm, **more):
    poses = game.pipeline.poses
    poses[player] = replace(poses[player], x_mm=x_mm, y_mm=y_mm, sigma_mm=0.2, **more)


def stop_the_board(game):
    game.key("Space")
    game.wait(0.5)


def engaged(game):
    return [one.standing and one.standing.engaged for one in game.page.field.marks.figures]


def test_the_engaged_are_marked_as_the_board_stopped_until_it_runs_again(game):
    game.press("Pass")
    game.snap()
    assert engaged(game) == [None] * 3
    put(game, 2, BLOCKER[0] + 20, BLOCKER[1])
    stop_the_board(game)
    put(game, 2, 250, 90)  # A coach who moves him does not free him.
    game.press("Complete")
    game.tap(game.page.field, *BLOCKER)
    game.wait(0.5)
    assert engaged(game) == [Answer.NO, Answer.YES, Answer.YES]
    assert "A dot marks an engaged figure" in game.words()
    game.inspect()
    game.snap(carrier=None)
    assert engaged(game) == [None] * 3


@pytest.mark.parametrize(("y_mm", "said"), [(4, "He was out"), (6.1, "He may have been out"), (9, "")])
def test_a_receiver_is_judged_by_where_the_stop_left_him(game, y_mm, said):
    game.press("Pass")
    game.snap()
    put(game, 1, 140, y_mm)
    stop_the_board(game)
    assert ("marked Out is not eligible" in game.words()) == (y_mm == 4)
    game.inspect()
    game.press("Complete")
    game.tap(game.page.field, 140, y_mm)
    assert game.console.message.words.partition(" of bounds")[0] == said
    assert game.state.live.figure == 1


@pytest.mark.parametrize(
    ("taker", "defender", "said"),
    [
        ((90, 60), (200, 90), ""),
        ((120, 70), (200, 90), "A pitch must not go forward. Undo it if you agree."),
        ((90, 60), (110, 60), "A pitch cannot go to an engaged player. Undo it if you agree."),
    ],
)
def test_a_pitch_that_the_rules_forbid_is_pointed_out(game, taker, defender, said):
    game.snap()
    put(game, 1, *taker)
    put(game, 2, *defender)
    stop_the_board(game)
    game.press("More…", "Pitch")
    game.tap(game.page.field, *taker)
    assert (game.console.message.words, game.state.live.figure) == (said, 1)


def test_moves_count_only_once_both_sides_are_set(tackled):
    def advice():
        tackled.wait(0.5)
        return [one.text for one in tackled.page.presses.adviser.before_the_snap() if one.fault == "moves"]

    tackled.tap(tackled.page.field, *RUNNER)
    tackled.press("Ready")
    put(tackled, 2, 220, 60)
    assert advice() == []
    tackled.press("Ready")
    assert advice() == []
    put(tackled, 2, 220, 60, heading_deg=40)
    assert advice() == ["Away may only match the offense's pivots and motions"]
    put(tackled, 1, *BLOCKER, heading_deg=40)
    assert advice() == []
