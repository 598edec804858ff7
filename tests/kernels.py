"""Compiles and caches every kernel, by filming and tracking the start of one play."""

from itertools import islice

from buzzref.simulated.rig import calibration_of
from controller.pipeline import Pipeline
from simulator import SimulatedRig, nth_play
from simulator.footage import film

if __name__ == "__main__":
    rig = SimulatedRig()
    pipeline = Pipeline(calibration_of(rig)())
    pipeline.warm_up()
    for frame in islice(film(rig, nth_play(rig.design, 0, 0)), 15):
        pipeline.see(frame)
