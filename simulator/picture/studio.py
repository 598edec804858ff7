"""Turns a table's figures into a picture, before the sensor adds its faults."""

from collections.abc import Sequence

import numpy as np

from simulator.design import RigDesign
from simulator.figures import Floats, SimulatedFigure, toppled
from simulator.picture import models
from simulator.picture.lens import SimulatedLens
from simulator.picture.painter import Painter
from simulator.picture.raster import shifted
from simulator.picture.turf import Sheet, empty_field, light_at
from simulator.table import Tabletop
from vision.frames import Image

NO_RODS: Floats = np.empty((0, 10))


class Studio:
    """Owns the lens, the printed field and the figures' models."""

    sheet_type = Sheet

    def __init__(self, design: RigDesign) -> None:
        self.design = design
        self.lens = SimulatedLens(design.view, design.field)
        self._sheet = self.sheet_type(design, self.lens.px_per_mm)
        self._painter = Painter(design, self.lens)
        self._dressed: Sequence[SimulatedFigure] | None = None
        self._empty: Image | None = None

    def rearrange(self, design: RigDesign) -> None:
        """Take another lamp or viewpoint, keeping the lens's zoom."""
        self.design, self._empty = design, None
        self.lens = SimulatedLens(design.view, design.field, self.lens.focal_px)
        self._painter = Painter(design, self.lens)

    def background(self, shift_px: tuple[float, float]) -> Image:
        """A new picture of the empty field. What is painted next is moved by the same amount."""
        if self._empty is None:
            self.lens.shift_px = (0.0, 0.0)
            self._empty = empty_field(self.design, self._sheet, self.lens)
        self.lens.shift_px = shift_px
        if not any(shift_px):
            return self._empty.copy()
        image = np.empty_like(self._empty)
        shifted(self._empty, image, *shift_px)
        return image

    def paint(self, image: Image, table: Tabletop, state: Floats, props: Floats = NO_RODS) -> None:
        """Paint the table's figures at `state`, and any other rods."""
        if self._dressed is not table.figures:
            self._dress(table.figures)
        motions = self._motions(table, state)
        turn, move = motions[:, :, :3].transpose(0, 2, 1), motions[:, None, :, 3]
        rims = (self._rims @ turn + move).reshape(len(state), 2, 4 * models.ARC_POINTS, 3)
        rods = self._bodies.copy()
        for end in (slice(0, 3), slice(3, 6)):
            rods[..., end] = rods[..., end] @ turn + move
        rods = np.concatenate([rods.reshape(-1, 10), props])
        lamp, field = self.design.lamp, self.design.field
        rods[:, 7:] *= light_at(lamp, field, rods[:, :1], rods[:, 1:2]) * lamp.tint
        paints = self._paints.copy()
        paints[:, :6] *= light_at(lamp, field, state[:, :1], state[:, 1:2]) * np.tile(lamp.tint, 2)
        self._painter.paint(image, rims, paints, rods)

    def chest(self, table: Tabletop, player: int) -> Floats:
        """The point of a figure that a finger goes for."""
        index = table.index[player]
        point: Floats = self._motions(table, table.state())[index] @ (
            0.5,
            0,
            self.design.base.height_mm + 10,
            1,
        )
        return point

    def _motions(self, table: Tabletop, state: Floats) -> Floats:
        motions = np.zeros((len(state), 3, 4))
        cos, sin = np.cos(state[:, 2]), np.sin(state[:, 2])
        motions[:, 0, 0], motions[:, 0, 1], motions[:, 1, 0], motions[:, 1, 1] = cos, -sin, sin, cos
        motions[:, 2, 2] = 1
        for player, fall in table.falls.items():
            index = table.index[player]
            tipped = toppled(table.figures[index].base, fall.side, state[index, 3])
            motions[index] = motions[index, :, :3] @ tipped
        motions[:, :2, 3] += state[:, :2]
        return motions

    def _dress(self, figures: Sequence[SimulatedFigure]) -> None:
        self._dressed = figures
        self._rims = np.zeros((len(figures), 8 * models.ARC_POINTS, 3))
        self._bodies, self._paints = np.empty((len(figures), models.RODS, 10)), np.empty((len(figures), 7))
        for i, figure in enumerate(figures):
            kit, height = self.design.kit(figure.jersey), figure.base.height_mm
            self._rims[i, :, :2] = np.tile(models.outline(figure.base), (2, 1))
            self._rims[i, 4 * models.ARC_POINTS :, 2] = height
            self._bodies[i] = models.body(
                figure.stance, kit, models.SKINS[figure.player * 7 % 11 % 3], height
            )
            colour = kit.bases[figure.player % len(kit.bases)]
            self._paints[i] = *colour, *(kit.plate or colour), kit.base_opacity
