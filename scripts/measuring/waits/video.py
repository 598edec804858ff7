"""A phone's video at the console, and through the commands."""

from contextlib import closing
from pathlib import Path

from gui.app import load_the_replay
from gui.replay.review_pages import VideoPage
from scripts.measuring.console import SimulatedConsole
from scripts.measuring.waits.inputs import video
from scripts.measuring.waits.play import STEPS, step_both_ways
from scripts.measuring.waits.stopwatch import command, timed

SIZES = {"5 s of 1080p": (1080, 30, 5), "5 s of 4K at 60": (2160, 60, 5), "5 minutes of 4K": (2160, 30, 300)}


def measure() -> None:
    with closing(SimulatedConsole()) as console:
        load_the_replay()  # The console does this as it starts.
        console.window.resize(1920, 1080)
        for name, size in SIZES.items():
            path = video(Path(f"{name}.mp4"), *size)
            command(f"`clip info`, {name}", "clip", "info", path)
            _open(console, path, name)


def _open(console: SimulatedConsole, path: Path, name: str) -> None:
    window = console.window
    with timed(f"Until it is read and searched for a throw, {name}"):
        with timed(f"A video's first picture, {name}"):
            window.open(page := VideoPage(window, path))
            console.wait_until(lambda: page.view.picture is not None)
        console.wait_until(lambda: not window.busy)
    page.show_frame(STEPS)
    step_both_ways(console, name)
    window.back()
