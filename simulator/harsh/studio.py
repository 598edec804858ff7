"""Paints the figures of a harsh rig, on the whole picture or on any part of it."""

from collections.abc import Sequence

import numpy as np

from simulator.design import RigDesign
from simulator.figures import Floats
from simulator.harsh.brushes import paint_tiers
from simulator.harsh.design import harsh
from simulator.harsh.models import FigureModel, in_light, model_of
from simulator.harsh.printing import BusySheet
from simulator.harsh.table import tilting
from simulator.picture.brushes import darken, paint_in_order
from simulator.picture.lens import SimulatedLens
from simulator.picture.painter import Painter
from simulator.picture.raster import Boxes
from simulator.picture.studio import NO_RODS, Studio
from simulator.picture.turf import light_at
from simulator.table import Tabletop
from vision.frames import Image


class StackedModels:
    """The models of everyone on a table, stacked so that all are moved at once."""

    def __init__(self, models: Sequence[FigureModel]) -> None:
        self.rings = np.array([model.rings.reshape(-1, 3) for model in models])
        self.paints = np.array([model.paint for model in models])
        self.rods = np.array([model.rods for model in models])
        self.fittings = np.concatenate([model.fittings for model in models])
        self.fitting_colours = np.concatenate([model.fitting_colours for model in models])
        self.fitted_to = np.repeat(np.arange(len(models)), [len(model.fittings) for model in models])


class HarshStudio(Studio):
    """Its pictures hold amounts of light. To paint a part, shift the lens by that part's corner."""

    sheet_type = BusySheet

    def paint(self, image: Image, table: Tabletop, state: Floats, props: Floats = NO_RODS) -> None:
        if not table.figures:
            return
        if self._dressed is not table.figures:
            self._dressed = table.figures
            self._squad = StackedModels([model_of(harsh(self.design), figure) for figure in table.figures])
        SquadPainter(self.design, self.lens).paint_squad(
            image, self._squad, self._motions(table, state), props
        )

    def _motions(self, table: Tabletop, state: Floats) -> Floats:
        motions = np.zeros((len(state), 3, 4))
        cos, sin = np.cos(state[:, 2]), np.sin(state[:, 2])
        motions[:, 0, 0], motions[:, 0, 1], motions[:, 1, 0], motions[:, 1, 1] = cos, -sin, sin, cos
        motions[:, 2, 2] = 1
        motions = tilting(state[:, 5:8]) @ motions
        motions[:, :, 3] = state[:, [0, 1, 4]]
        return np.asarray(motions)


class SquadPainter(Painter):
    """Paints one picture's shadows, tiered bases, fittings and rods."""

    def __init__(self, design: RigDesign, lens: SimulatedLens) -> None:
        super().__init__(design, lens)
        self._design = harsh(design)

    def paint_squad(self, image: Image, squad: StackedModels, motions: Floats, props: Floats) -> None:
        self._shade = shade = np.zeros(image.shape[:2], np.float32)
        turn, move = motions[:, :, :3].transpose(0, 2, 1), motions[:, None, :, 3]
        rings, rods = squad.rings @ turn + move, self._rods(squad, turn, move, props)
        count, depth = rings.shape[1] // 3, self._lamp.shadow
        # Every other point of a ring is enough for a soft shadow.
        solids = np.concatenate([rings[:, :count:2], rings[:, 2 * count :: 2]], axis=1)
        feet = solids[rings[:, :count, 2].max(axis=1) < 0.5, : count // 2]
        boxes = [
            self._shade_hulls(solids, self._lamp.softness * solids[..., 2].max(axis=1), 1.0),
            self._shade_hulls(feet, np.full(len(feet), 1.2), 0.6),
            self._shade_rods(rods, 0.0),
        ]
        darken(image, shade, np.concatenate(boxes), depth)
        self._shade_rods(rods, self._base_mm)

        up, middles = motions[:, :, 2], rings.mean(axis=1)
        top_seen = (up * (self._lens.position - rings[:, -1])).sum(axis=1) > 0
        face_light = np.where(top_seen, 0.55 + 0.45 * np.maximum(up @ self._sun / self._sun[2], 0), 0.4)
        light = self._light(middles)
        paints, pixels = squad.paints.copy(), self._lens.pixels(rings)
        paints[:, :9] *= np.tile(light, 3)
        on = squad.fitted_to
        colours = squad.fitting_colours * light[on]
        fittings = (
            self._lens.pixels(squad.fittings @ turn[on] + move[on]),
            np.column_stack([colours, colours, np.ones(len(on)), face_light[on], np.ones(len(on))]),
        )
        rod_paints = self._lens.pixels(rods[:, :6].reshape(-1, 2, 3)), np.ascontiguousarray(rods[:, 6:])
        lamp = np.array([*self._sun, depth])

        def paint_parts(order: Boxes) -> None:
            paint_in_order(image, shade, order, fittings, rod_paints, lamp, self._soft_px)

        # Every ray runs downhill, so paint from the lowest up. Of two level bases the nearer comes last.
        away = np.linalg.norm(middles[:, :2] - self._lens.position[:2], axis=1)
        heights = np.where(up[:, 2] > 0.99, 2.0, middles[:, 2]) - 1e-4 * away
        rod_heights = (rods[:, 2] + rods[:, 5]) / 2 + 0.3 * rods[:, 6]
        rod_order, done = np.argsort(rod_heights), 0
        for index in np.argsort(heights).tolist():
            below = int((rod_heights < heights[index]).sum())
            paint_parts(rod_order[done:below] + len(on))
            done, tiers, paint = below, pixels[index], paints[index]
            if not top_seen[index]:
                tiers, paint = (
                    tiers[::-1].copy(),
                    np.array([*paint[3:6], *paint[:3], *paint[:3], paint[9], 0]),
                )
            paint_tiers(image, shade, tiers, paint, face_light[index], lamp, self._soft_px)
            paint_parts(np.flatnonzero((on == index) & top_seen[index]))
        paint_parts(rod_order[done:] + len(on))

    def _rods(self, squad: StackedModels, turn: Floats, move: Floats, props: Floats) -> Floats:
        rods, props = squad.rods.copy(), props.copy()
        for end in (slice(0, 3), slice(3, 6)):
            rods[..., end] = rods[..., end] @ turn + move
        props[:, 7:] = in_light(props[:, 7:], self._design.processing.gamma)
        rods = np.concatenate([rods.reshape(-1, 10), props])
        rods[:, 7:] *= self._light(rods)
        return rods

    def _light(self, points: Floats) -> Floats:
        return light_at(self._lamp, self._design.field, points[:, :1], points[:, 1:2]) * self._lamp.tint
