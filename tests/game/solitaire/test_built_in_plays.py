from dataclasses import replace
from itertools import combinations

import cv2
import pytest

from controller.calls.play import Toward
from game import rulesets
from game.advice.formation import advise, tackle_box
from game.solitaire import choosing, placing
from game.solitaire.playbook import Playbook
from game.solitaire.plays import PlayKind, When
from game.teams import Team
from scripts.measuring.game.rules import BAEFL, house
from tests.game.solitaire.boards import RULERS, TUDOR, down
from vision.scene import Scene

OFFENSE, DEFENSE = Playbook().side(True), Playbook().side(False)


def lined_up(plays, state, ruler, rules=BAEFL):
    outlines = [one for play in plays for one in placing.outlines(play, state.situation, rules, ruler)]
    return Scene(0.0, tuple(replace(one.pose, player=n) for n, one in enumerate(outlines)))


def faults(plays, state, ruler, rules=BAEFL):
    scene = lined_up(plays, state, ruler, rules)
    found = [advice.text for advice in advise(state, rules, scene, ruler)]
    size = (ruler.base.length_mm, ruler.base.width_mm)
    if size[0] == size[1]:  # A round base is the same however it is turned.
        scene = replace(scene, poses=tuple(replace(pose, heading_deg=0) for pose in scene.poses))
    bases = [((pose.x_mm, pose.y_mm), size, pose.heading_deg) for pose in scene.poses]
    found += [pair for pair in combinations(bases, 2) if cv2.rotatedRectangleIntersection(*pair)[0]]
    return found + [
        base for base in bases if not all(0 < y < ruler.field.width_mm for _, y in cv2.boxPoints(base))
    ]


def test_each_side_has_a_dozen_plays_for_every_situation():
    assert min(len(OFFENSE), len(DEFENSE)) >= 12
    assert all(len(play.spots) == 11 for play in OFFENSE + DEFENSE)
    for when in When:
        assert {play.kind for play in OFFENSE + DEFENSE if when in play.when} == set(PlayKind), when


def test_every_play_is_legal_against_every_other():
    for offense in OFFENSE:
        for defense in DEFENSE:
            assert not faults([offense, defense.mirrored()], down(), TUDOR), (offense.name, defense.name)


@pytest.mark.parametrize("ruler", RULERS, ids=lambda ruler: f"{ruler.field.length_mm}-{ruler.base.length_mm}")
def test_every_play_is_legal_on_every_board_from_either_hash(ruler):
    shotgun = next(play for play in OFFENSE if play.formation == "Shotgun")  # It allows no stacking.
    rules = rulesets.load("monster-board") if ruler.field.length_mm > 1200 else BAEFL
    # Nine abreast do not fit between a hash and the sideline of a field that is this narrow.
    narrow = ruler.field.width_mm < 16 * ruler.base.width_mm
    fitting = [play for play in OFFENSE + DEFENSE if not (narrow and When.GOAL_LINE in play.when)]
    for across, toward, team in ((0.44, Toward.RIGHT, Team.HOME), (0.56, Toward.RIGHT, Team.AWAY)):
        state = down(50, across=across, home_toward=toward, possession=team)
        for play in fitting:
            pair = [play, DEFENSE[0]] if play.offense else [shotgun, play]
            for plays in (pair, [one.mirrored() for one in pair]):
                assert not faults(plays, state, ruler, rules), play.name


def test_no_target_is_a_lineman():
    for play in OFFENSE:
        box = tackle_box(down(), BAEFL, lined_up([play], down(), TUDOR), TUDOR)
        assert not {play.spots.index(spot) for spot in play.targets} & box.linemen, play.name


@pytest.mark.parametrize("ball_on", [0.5, 3, 7, 88, 93, 99.5])
def test_near_a_goal_line_only_plays_that_fit_are_picked(ball_on):
    state = down(ball_on)
    for roll in range(1, 101, 3):
        for side in (OFFENSE, DEFENSE):
            play = choosing.pick(side, state, BAEFL, TUDOR, roll)
            assert placing.overhang_mm(play, state.situation, BAEFL, TUDOR) <= 1, play.name


def test_a_game_of_eight_keeps_the_ball_and_a_receiver():
    rules = house(players=8)
    for play in OFFENSE:
        eight = play.with_players(8)
        assert not faults([eight, DEFENSE[0].with_players(8)], down(), TUDOR, rules), play.name
        assert (eight.carrier, eight.targets[:1]) == (play.carrier, play.targets[:1])


def test_a_mirrored_play_says_the_other_side():
    sweep = next(play for play in OFFENSE if play.name == "Sweep left")
    assert (sweep.mirrored().name, sweep.mirrored().carrier.turn_deg) == ("Sweep right", 20)
    assert sweep.mirrored().mirrored() == sweep
    # Going right, a coach's left is the top of the picture.
    runner = placing.outlines(sweep, down().situation, BAEFL, TUDOR)[sweep.spots.index(sweep.carrier)].pose
    assert runner.y_mm < TUDOR.field.width_mm / 2 and runner.heading_deg == 340
