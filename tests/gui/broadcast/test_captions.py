"""What the broadcast writes about a play."""

import pytest

from game.action import Action, Do
from game.row import PlayType, Row
from gui.model.broadcast.story import stories


def entered(studio, row):
    studio.watch(0.1)
    studio.live_game.do(Action(Do.ENTER, row))
    studio.watch(0.2)
    return studio.broadcast.shot


@pytest.mark.parametrize(
    ("row", "headline", "detail"),
    [
        (Row(PlayType.RUN, "tackle", 39.5, carrier="22"), "Gain of 4½", "Run by #22 Swift to Hornets 39½"),
        (Row(PlayType.RUN, "out_of_bounds", 32), "Loss of 3", "Run to Hornets 32, out of bounds"),
        (Row(PlayType.PASS, "tackle", 40), "Complete", "Pass caught for 5 yd to Hornets 40"),
        (Row(PlayType.PASS, "incomplete", passer="22"), "Incomplete", "Pass by #22 Swift"),
        (Row(PlayType.RUN, "touchdown", 100), "Touchdown", "Run for 65 yd"),
    ],
)
def test_a_caption_says_nothing_twice(studio, row, headline, detail):
    assert entered(studio, row).caption[:2] == (headline, detail)


def test_a_field_goals_replay_starts_from_the_score_before_it(studio):
    entered(studio, Row(PlayType.SET, "ball_on", value="80"))
    assert entered(studio, Row(PlayType.FIELD_GOAL, "good")).caption[:2] == (
        "It's good",
        "Field goal from 38 yd",
    )
    *_, (_, story) = stories(studio.live_game.open_game.game())
    assert (story.at_snap.situation.score.home, story.at_end.situation.score.home) == (0, 3)
