"""What finding and calling a throw costs, over two seconds of a stopped board at 60 frames a second."""

import time
from collections.abc import Callable

from controller.calls.passes import call_pass
from controller.calls.play import Toward
from simulator import RigDesign, Sensor, SimulatedRig
from simulator.plays import set_pieces
from simulator.plays.sideline import Sideline
from vision.field import Field
from vision.scene import Jersey
from vision.throws.finder import ThrowFinder


def measure(
    field: Field, seconds: float, decode_ms: float, on_frame: Callable[[], object]
) -> dict[str, float]:
    """The hand's whole visit is in it. Decoding is left out, as it is for a frame of a play."""
    rig = SimulatedRig(RigDesign(sensor=Sensor(fps=60)))
    rig.put_out(set_pieces.scrimmage(rig.design, 40, 0.5, Toward.RIGHT, Jersey.DARK, True, 0))
    ball = Sideline(rig, 0).throw_at(set_pieces.RECEIVERS[-1], wait_s=0.5)
    finder, calls, spent_s = ThrowFinder(field.lens, field.size, rig.camera.size_px), [], 0.0
    rig.clock.advance(max(ball.release_s + 0.4 - seconds, 0))
    for _ in range(round(60 * seconds)):
        frame, started_s = rig.camera.read(), time.process_time()
        if flight := finder.see(frame.time_s, frame.image, rig.camera.true_poses):
            calls.append(call_pass(flight, Jersey.DARK, None))
        spent_s += time.process_time() - started_s
        on_frame()
    return {"seconds": seconds, "decodes": round(1000 * spent_s / decode_ms), "found": len(calls)}
