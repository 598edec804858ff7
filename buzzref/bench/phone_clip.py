"""What a ruling on a phone's clip costs, with no field, in a process of its own."""

import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from buzzref.bench.phone_ruling import cost_of
from controller.review.clip_review import ClipQuestion
from simulator import RigDesign, SimulatedRig, nth_play
from simulator.footage import STILL_S, write_clip
from simulator.phone import HandHeld, from_the_side


def measure(seconds: float, decode_ms: float) -> dict[str, float | None]:
    play = replace(nth_play(design := RigDesign(), 0, 0), run_s=seconds - STILL_S)
    rig = SimulatedRig(from_the_side(design, play, 0))
    phone = HandHeld(rig, 0)
    with tempfile.TemporaryDirectory(prefix="buzzref-") as folder:
        write_clip(clip := Path(folder, "phone.mp4"), phone.film(play), rig.camera.fps, phone.size_px)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            spent_s, peak = apart.submit(
                cost_of, clip, ClipQuestion(phone.tap_px, None, play.toward)
            ).result()
    return {"seconds": seconds, "decodes": round(1000 * spent_s / decode_ms), "peak_mb": peak}
