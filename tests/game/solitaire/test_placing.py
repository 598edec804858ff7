import random
from dataclasses import replace

import pytest

from common.errors import BadInput
from game.solitaire import capture, placing, playbook_text
from game.solitaire.placing import Placed
from game.solitaire.playbook import Playbook
from game.solitaire.plays import PlayKind
from game.teams import Team
from scripts.measuring.game.rules import BAEFL
from tests.game.solitaire.boards import TUDOR, down
from vision.scene import Scene

OFFENSE, DEFENSE = Playbook().side(True), Playbook().side(False)


def outlines(play, team=Team.HOME):
    return placing.outlines(play, down(possession=team).situation, BAEFL, TUDOR)


def by_hand(wanted, dice, first=100):
    return [
        replace(
            one.pose,
            player=first + one.pose.player,
            x_mm=one.pose.x_mm + dice.uniform(-1, 1),
            y_mm=one.pose.y_mm + dice.uniform(-1, 1),
            heading_deg=one.pose.heading_deg + dice.uniform(-3, 3),
        )
        for one in wanted
    ]


def test_an_outline_lights_only_for_an_upright_figure_of_its_team_that_faces_its_way():
    wanted = outlines(OFFENSE[0])
    poses = by_hand(wanted, random.Random(1))
    poses[0] = replace(poses[0], jersey=poses[0].jersey.other)
    poses[1] = replace(poses[1], upright=False)
    poses[2] = replace(poses[2], heading_deg=180)
    poses[3] = replace(poses[3], heading_deg=180, front_sure=False)
    poses[10] = replace(poses[10], y_mm=poses[10].y_mm + 15)
    found = placing.matched(wanted, Scene(0.0, tuple(reversed(poses))), TUDOR)
    lit = [Placed.NOT_YET, Placed.NOT_YET, Placed.FACING_WRONG, *[Placed.RIGHT] * 7, Placed.NOT_YET]
    assert [one.placed for one in found] == lit
    assert [one.player for one in found] == [None, None, *range(102, 111)]


def test_a_figure_stays_lit_under_a_hand_but_not_once_he_is_lost():
    wanted = outlines(OFFENSE[0])[:1]
    unseen = (replace(wanted[0].pose, seen=False),)
    lit = [placing.matched(wanted, Scene(0.0, unseen, hands), TUDOR)[0].placed for hands in (True, False)]
    assert lit == [Placed.RIGHT, Placed.NOT_YET]


@pytest.mark.parametrize("team", Team)
def test_a_saved_formation_puts_the_figures_back_where_they_stood(team):
    dice = random.Random(2)
    for play in OFFENSE + DEFENSE:
        poses = by_hand(outlines(play, team), dice)
        opponents = by_hand(outlines((DEFENSE if play.offense else OFFENSE)[0], team), dice, first=200)
        tapped = [100 + play.spots.index(spot) for spot in (play.carrier or play.spots[0], *play.targets)]
        saved = capture.captured(Scene(0.0, (*poses, *opponents)), TUDOR, "Mine", play.kind, tapped)
        [read] = playbook_text.parse(playbook_text.written(saved), "book").plays
        again = placing.matched(outlines(read.play, team), Scene(0.0, tuple(poses)), TUDOR)
        assert {one.placed for one in again} == {Placed.RIGHT}, play.name
        player_of = {one.spot: one.player for one in again}
        if play.offense:
            assert [player_of[spot] for spot in (saved.carrier, *saved.targets)] == tapped


def test_what_cannot_be_saved_says_why():
    poses = tuple(by_hand(outlines(OFFENSE[0]), random.Random(3)))
    spare, fallen = replace(poses[0], player=1, x_mm=20), replace(poses[0], upright=False)
    for scene, kind, tapped, cause in (
        (Scene(0.0, poses), PlayKind.RUN, [], "Tap the ball carrier"),
        (Scene(0.0, poses), PlayKind.PASS, [105], "and then his receivers"),
        (Scene(0.0, poses), PlayKind.PASS, [105, 7], "Tap again"),
        (Scene(0.0, poses, hands=True), PlayKind.RUN, [105], "hands off"),
        (Scene(0.0, (*poses, spare)), PlayKind.RUN, [105], "sees 12 figures"),
        (Scene(0.0, (fallen, *poses[1:])), PlayKind.RUN, [105], "has fallen"),
    ):
        with pytest.raises(BadInput, match=cause):
            capture.captured(scene, TUDOR, "Mine", kind, tapped)
