"""Everything that differs from one table to the next. Colours are blue, green and red."""

from dataclasses import dataclass

import numpy as np

from simulator.figures import Base
from simulator.picture.lens import Viewpoint
from simulator.table import Tabletop
from simulator.vibration import Vibration
from vision.scene import Jersey
from vision.sizes import BaseSize, FieldSize

Colour = tuple[int, int, int]
WHITE: Colour = (232, 235, 235)
CLUB_FIELD = FieldSize(762.0, 406.0, 76.0)
CLUB_BASE = BaseSize(27.0, 16.0, 5.0)
OVERHEAD = Viewpoint()
WELL_TUNED = Vibration()


@dataclass(frozen=True, slots=True)
class Kit:
    """One team's colours."""

    jersey: Colour
    helmet: Colour
    trousers: Colour
    bases: tuple[Colour, ...]
    """Dealt out in turn."""
    plate: Colour | None = None
    """The figure's own plate, clipped on top of the base."""
    base_opacity: float = 1.0


@dataclass(frozen=True, slots=True)
class FieldArt:
    """The paint of a field."""

    turf: Colour = (62, 132, 52)
    stripes: float = 0.03
    """Contrast of the mowing stripes."""
    sideline_mm: float = 9.0
    goal_line_mm: float = 2.6
    yard_line_mm: float = 1.4
    end_zones: tuple[Colour, Colour] = ((110, 45, 22), (34, 28, 150))
    names: tuple[str, str] = ("HORNETS", "COMETS")
    logo_points: int = 5
    """A star with this many points on a disc; 0 leaves plain rings."""
    logo_mm: float = 46.0
    apron: Colour = (56, 116, 46)
    rim: Colour = (170, 165, 160)
    table: Colour = (62, 92, 128)


@dataclass(frozen=True, slots=True)
class Lamp:
    """The light on a table."""

    bearing_deg: float = 50.0
    """The heading along which shadows fall."""
    elevation_deg: float = 62.0
    softness: float = 0.14
    """Millimetres of half shadow for each millimetre of height."""
    shadow: float = 0.34
    """The share of the light that a shadow takes away."""
    brightness: float = 1.0
    gradient: float = 0.1
    """The fall in brightness over a field's length, away from the lamp."""
    glare: float = 10.0
    """Grey levels added where the field mirrors the lamp."""
    flicker: float = 0.004
    tint: tuple[float, float, float] = (0.98, 1.0, 1.0)


@dataclass(frozen=True, slots=True)
class Sensor:
    """A camera's timing, noise and blur."""

    fps: float = 30.0
    noise: float = 2.0
    """Standard deviation in grey levels."""
    blur_px: float = 0.55
    exposure_s: float = 0.0
    """Above 0, moving figures smear."""
    readout_s: float = 0.0
    """From the top row to the bottom one. Above 0, the shutter rolls."""


@dataclass(frozen=True, slots=True)
class RigDesign:
    """The defaults are a club table in good light, filmed from above."""

    seed: int = 0
    field: FieldSize = CLUB_FIELD
    base: BaseSize = CLUB_BASE
    """Bases that are as wide as they are long are round."""
    dark: Kit = Kit((112, 44, 24), (40, 170, 215), (170, 170, 172), ((44, 42, 42),))
    white: Kit = Kit(WHITE, (38, 32, 180), (205, 208, 210), ((214, 220, 222),))
    art: FieldArt = FieldArt()
    lamp: Lamp = Lamp()
    view: Viewpoint = OVERHEAD
    sensor: Sensor = Sensor()
    vibration: Vibration = WELL_TUNED
    shake_mm: float = 0.05
    """How far the field swings while the motor runs at the normal level."""
    props: bool = False
    """Put out the chain, markers and felt ball with each play."""

    def new_table(self) -> Tabletop:
        return Tabletop(self.field, self.vibration)

    def kit(self, jersey: Jersey) -> Kit:
        return self.dark if jersey is Jersey.DARK else self.white

    def base_for(self, player: int, jersey: Jersey) -> Base:
        """No two bases are quite alike."""
        rng = np.random.default_rng([self.seed, player, jersey is Jersey.DARK])
        length, width = (
            size + rng.uniform(-0.15, 0.15) for size in (self.base.length_mm, self.base.width_mm)
        )
        if self.base.length_mm == self.base.width_mm:
            return Base(length, length, self.base.height_mm, length / 2, length / 2)
        front, back = rng.uniform(1, min(6, width / 2 - 0.5), 2).tolist()
        return Base(length, width, self.base.height_mm, front, back)
