"""A synthetic heat, filmed by a hand-held phone."""

from dataclasses import replace

import cv2

from simulator import RigDesign, Sensor, SimulatedRig
from simulator.footage import write_clip
from simulator.phone import HandHeld, from_the_side
from simulator.plays.formations import Formation, scatter
from simulator.plays.rehearsal import StagedPlay

SPEEDS_MM_S, CURVES_DEG_S = (90, 70, 80), (-25, 0, 25)
"""From the top of the picture down."""


def write_heat(path, slowed=1):
    """Gives the figures' true speeds in yards a second."""
    design = RigDesign(sensor=Sensor(fps=20))
    figures = [
        replace(figure.at(200, y_mm, 0), speed_mm_s=mm_s, curve_deg_s=deg_s, drift_deg=0)
        for figure, y_mm, mm_s, deg_s in zip(
            scatter(design, 3), (150, 200, 250), SPEEDS_MM_S, CURVES_DEG_S, strict=True
        )
    ]
    play = StagedPlay(None, Formation(), tuple(figures), 0, carrier=figures[1].player, run_s=1.5)
    rig = SimulatedRig(from_the_side(design, play, 1, elevation_deg=60))
    phone, places = HandHeld(rig, 1), []

    def frames():
        for frame in phone.film(play):
            places.append([complex((now := rig.table.figure(one.player)).x_mm, now.y_mm) for one in figures])
            yield replace(frame, image=cv2.resize(frame.image, (1280, 720), interpolation=cv2.INTER_AREA))

    write_clip(path, frames(), 20 / slowed, (1280, 720))
    return [
        sum(abs(places[at][k] - places[at - 5][k]) for at in (-1, -6, -11, -16)) / design.field.yard_mm
        for k in range(3)
    ]
