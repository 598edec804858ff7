"""The real pipeline without pixels: it is told where the figures stand. A pixel is a millimetre."""

from dataclasses import replace

import numpy as np

from vision.field import Field
from vision.scene import Scene

PICTURE = np.full((180, 320, 3), (60, 130, 50), np.uint8)


class FlatField(Field):
    def to_pixels(self, points_mm, height_mm=0.0):
        return np.asarray(points_mm, float)

    to_field = to_pixels


class PosedTracker:
    lens = view = steadier = None
    """There are no pixels in which to look for a ball, or to measure again."""

    def __init__(self, poses):
        self.poses, self.focus, self.sparing = poses, None, False
        self.searches, self.motor_on, self._jerseys = 0, None, {}

    def see(self, frame, motor_on=None):
        self.motor_on, self.time_s = motor_on, frame.time_s
        poses = (replace(pose, jersey=self._jerseys.get(pose.player, pose.jersey)) for pose in self.poses())
        return Scene(frame.time_s, tuple(poses))

    def find_again(self):
        self.searches += 1

    def set_jersey(self, player, jersey):
        self._jerseys[player] = jersey

    def to_pixels(self, points_mm, height_mm=0.0):
        return np.asarray(points_mm, float)
