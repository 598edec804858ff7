"""Compiling the tracker's and the simulator's loops at installation, so that no clip or play waits for that.

`python -m buzzref.compiling` does it if it is due. With `--check`, the exit status only says whether it is.
"""

import compileall
import hashlib
import re
import sys
from collections.abc import Callable
from importlib.metadata import version
from itertools import islice
from pathlib import Path

_ROOT = Path(__file__).parents[1]
_STAMP = _ROOT / "vision/__pycache__/compiled"
_LOOP = re.compile(rb"^@(?:kernel|inline|njit)\b", re.MULTILINE)


def main(words: list[str]) -> int:
    loops = _loops_by_file()
    # Numba judges its cache by the same things.
    state = (sys.version, version("numba"), [(str(path), path.stat().st_mtime_ns) for path in loops])
    stamp = hashlib.sha256(repr(state).encode()).hexdigest()
    if _STAMP.exists() and _STAMP.read_text() == stamp:
        return 0
    if words == ["--check"]:
        return 1
    _compile_with_progress(sum(loops.values()))
    # As pip does for other packages. An install that users cannot write to would do it at every start.
    for package in ("buzzref", "common", "controller", "game", "gui", "league", "simulator", "vision"):
        compileall.compile_dir(_ROOT / package, quiet=2)
    _STAMP.parent.mkdir(exist_ok=True)
    _STAMP.write_text(stamp)
    return 0


def run_every_loop() -> None:
    """By filming and tracking the start of one simulated play."""
    from buzzref.simulated.rig import calibration_of, live_simulated_rig
    from controller.pipeline import Pipeline
    from simulator import SimulatedRig, nth_play
    from simulator.footage import film

    live_simulated_rig()
    rig = SimulatedRig()
    pipeline = Pipeline(calibration_of(rig)())
    pipeline.warm_up()
    for frame in islice(film(rig, nth_play(rig.design, 0, 0)), 15):
        pipeline.see(frame)


def _loops_by_file() -> dict[Path, int]:
    paths = sorted(path for package in ("vision", "simulator") for path in (_ROOT / package).rglob("*.py"))
    return {path: count for path in paths if (count := len(_LOOP.findall(path.read_bytes())))}


def _compile_with_progress(count: int) -> None:
    from numba.core import event
    from tqdm import tqdm

    compiled: set[Callable[..., object]] = set()

    class Progress(event.Listener):
        def on_start(self, _: event.Event) -> None:
            pass

        def on_end(self, ended: event.Event) -> None:
            loop = ended.data["dispatcher"].py_func
            if loop.__module__.startswith(("vision.", "simulator.")) and loop not in compiled:
                compiled.add(loop)
                bar.update()

    print("Compiling Buzzref's tracker for this computer. This is done once.", file=sys.stderr)
    with (
        tqdm(total=count, bar_format="{l_bar}{bar}| {elapsed}", leave=False, disable=None) as bar,
        event.install_listener("numba:compile", Progress()),
    ):
        run_every_loop()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
