"""Kill a program that is playing a game, at a random moment, and check what is left.

Run as a module, this is the program. Its clock is its own, so a busy machine cannot change the result.
"""

import itertools
import random
import subprocess
import sys
import time
from pathlib import Path

from game.action import Do
from game.open_game import OpenGame
from game.records import store
from game.records.game import Setup
from scripts.measuring.game.random_games import random_action
from scripts.measuring.game.rules import BAEFL

TICK_S = 0.25


def play_until_killed(path, seed):
    """Print what a screen would show after each step: the entry and the game's own time."""
    dice, now = random.Random(seed), [0.0]
    open_game = OpenGame(path, lambda: now[0])
    while True:
        if open_game.last.undoes and (dice.random() < 0.02 or open_game.state.situation.next == "final"):
            open_game.undo()
        elif dice.random() < 0.2:
            open_game.do(random_action(dice, open_game.last.state, open_game.rules, open_game.now_s))
        now[0] += TICK_S
        open_game.tick()
        print(open_game.last.number, open_game.now_s, flush=True)


def kill_once(path, seed):
    """Returns the seconds of clock that were lost, and whether the kill came in the middle of a write."""
    dice = random.Random(seed)
    if not path.exists():
        OpenGame.new(path, Setup(BAEFL)).close()
    command = [sys.executable, "-m", __name__, str(path), str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[3]) as child:
        shown = list(itertools.islice(child.stdout, dice.randint(1, 150)))
        time.sleep(dice.uniform(0, 0.01))
        assert child.poll() is None, "The game crashed by itself."
        child.kill()
        shown += child.stdout.readlines()
    torn = path.with_name(f"{path.name}-journal").exists()
    number, shown_s = next(line for line in reversed(shown) if line.endswith("\n")).split()
    entries = store.read(path).entries
    assert len(entries) > int(number), "An entry that the screen confirmed is gone."
    before = entries[-1].state
    with OpenGame(path, lambda: 0.0) as open_game:
        state = open_game.state
        assert state.situation == before.situation and state.in_play == before.in_play
        assert not state.board_on and not state.clocks.ticking
        assert open_game.last.number == len(entries) - 1 or open_game.last.action.do is Do.REOPEN
        shown_left_s = before.clocks.at(float(shown_s)).game.left_s
        lost_s = max(0.0, state.clocks.game.left_s - shown_left_s)
    assert lost_s <= 2
    return lost_s, torn


if __name__ == "__main__":
    play_until_killed(Path(sys.argv[1]), int(sys.argv[2]))
