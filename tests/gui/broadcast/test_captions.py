"""What the broadcast writes about a play."""

import pytest

from game.action import Action, Do, Evidence, Seen
from game.row import PlayType, Row
from gui.model.broadcast.director import CAPTION_S
from gui.model.broadcast.shot import Card, Filmed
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
        (Row(PlayType.PASS, "incomplete"), "Incomplete", ""),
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


def test_half_time_and_the_end_show_the_score_until_a_kick_is_called(studio):
    scenes = []
    entered(studio, Row(PlayType.RUN, "tackle", 36))
    for _ in range(2):
        entered(studio, Row(PlayType.END_PERIOD))
        scenes.append(studio.watch(CAPTION_S)[-1][1].scene)
    assert isinstance(scenes[0], Filmed) and scenes[1] == Card("Half-time", with_scores=True)
    studio.live_game.do(Action(Do.CALL, play=PlayType.KICKOFF, roll=40))
    assert isinstance(studio.watch(0.2)[-1][1].scene, Filmed)
    studio.live_game.undo()
    entered(studio, Row(PlayType.SET, "next", value="final"))
    assert studio.watch(0.2)[-1][1].scene == Card("Final", with_scores=True)


def test_a_doubtful_catch_is_replayed_though_the_tackle_after_it_is_clear(studio):
    game = studio.live_game
    studio.watch(0.5)
    game.do(Action(Do.CALL, play=PlayType.PASS, figure=0))
    game.start()
    studio.watch(0.5)
    game.stop()
    studio.watch(0.5)
    game.open_game.report(
        Action(Do.PROPOSE, evidence=Evidence(Seen.COMPLETE, False, "Too few frames.", 38, 0))
    )
    assert studio.watch(0.2)[-1][1].caption.headline == "Too close to call"
    game.do(Action(Do.ACCEPT))
    game.do(Action(Do.DOWN, spot=39))
    studio.watch(3, until=studio.replaying)
    assert studio.replaying()
