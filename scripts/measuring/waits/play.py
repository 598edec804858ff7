"""A play that the rig has filmed at 1080p: its challenge, and the highlights."""

from contextlib import closing
from pathlib import Path

import av

from gui.app import load_the_replay
from gui.broadcast.highlights import Highlights
from gui.model.replay.row_clips import row_clips
from scripts.measuring.console import SimulatedConsole
from scripts.measuring.waits.stopwatch import cpu_s, tell, timed

STEPS = 20


def measure() -> None:
    with closing(SimulatedConsole()) as console:
        load_the_replay()  # The console does this as it starts.
        console.window.resize(1920, 1080)
        console.press("Try the simulated rig")
        while not console.live_game.state.situation.score.home:
            console.line_up_at(80)
            console.tap_the_runner()
            console.press("Snap")
            console.wait_until(lambda: not console.live_game.state.live)
            console.wait(1.5)
        console.application.clips.wait()
        _challenge(console)
        _highlights(console)


def step_both_ways(console: SimulatedConsole, what: str) -> None:
    for label in ("Frame back", "Frame on"):
        button = console.button(label)
        with timed(f"**{label}**, {what}", STEPS):
            for _ in range(STEPS):
                button.push()
                console.show()


def _challenge(console: SimulatedConsole) -> None:
    button = console.button("Challenge, Comets")
    with timed("Opening a challenge, and saving its clip"):
        button.push()
        console.show()
        console.wait_until(lambda: not console.window.busy)
        console.application.clips.wait()
    step_both_ways(console, "in a challenge")
    console.application.folder = Path.cwd()
    console.press("Save clip")
    button = console.button("Save here")
    with timed("**Save clip**, in a challenge"):
        button.push()
        console.wait_until(lambda: not console.window.busy)
    console.press("The call stands")


def _highlights(console: SimulatedConsole) -> None:
    application, live_game, path = console.application, console.live_game, Path("highlights.mp4")
    game, started_s = live_game.open_game.game(), cpu_s()
    clips = row_clips(game, application.clips.folder / live_game.path.stem)
    Highlights(game, clips, application.settings).write(path)
    spent_s = cpu_s() - started_s
    with av.open(path) as video:
        tell(f"Highlights of one play, {(video.duration or 0) / av.time_base:.0f} s long", spent_s)
