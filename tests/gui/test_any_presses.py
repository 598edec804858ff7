"""Whatever is pressed, in whatever order, the console neither fails nor runs the board unasked."""

import random
from dataclasses import replace

import pytest

from controller.calls.call import Kind
from tests.controller.loop.fakes import BLOCKER, DEFENDER, DOUBT, RUNNER, TACKLE

_LEFT_OUT = (
    "Quit",
    "Save",
    "Set up my rig",
    "Host a league",
    "Check my camera",
    "Play on my board",
    "Check my rig",
    "Back up or restore",
    "Review a video",
    "Tournament",
    "Full screen",
    "Read a roster",
    "Highlights",
    "Your",
)
_STARTERS = ("Snap", "Play on", "Tap the board", "Run at")


def press_something(room, dice):
    labels = [label for label in room.buttons() if not label.startswith(_LEFT_OUT)]
    room.press(label := dice.choice(labels))
    return label


@pytest.mark.parametrize("seed", range(4))
def test_random_presses(game, seed):
    dice = random.Random(seed)
    for _ in range(150):
        starts, label, luck = len(game.board.starts), "", dice.random()
        if game.screen == "GamePage" and luck < 0.15:
            game.tap(game.page.field, *dice.choice((RUNNER, BLOCKER, DEFENDER)))
        elif game.screen == "GamePage" and luck < 0.35:
            game.key("Space")
            label = "Snap"
        elif game.board.running and luck < 0.8:
            call = dice.choice((TACKLE, DOUBT))
            call = replace(call, kind=dice.choice(list(Kind)), spot_yd=dice.uniform(-3, 103))
            game.pipeline.show(call)
        elif luck > 0.98:
            game.camera.plugged_in = not game.camera.plugged_in
        else:
            label = press_something(game, dice)
        game.wait(dice.choice((0.04, 0.5)))
        assert not game.console._faults
        assert len(game.board.starts) <= starts + label.startswith(_STARTERS)
    game.key("Esc")
    game.wait(0.1)
    assert not game.board.running and not game.state.board_on
