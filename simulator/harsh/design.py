"""What a harsh rig adds to a design: makes of base, printed art and the camera's own processing."""

from dataclasses import dataclass, replace

import numpy as np

from simulator.design import WHITE, Colour, RigDesign
from simulator.figures import Base
from simulator.harsh.table import TumblingTabletop
from simulator.table import Tabletop
from vision.scene import Jersey


@dataclass(frozen=True, slots=True)
class Fitting:
    """A plate, dial, clip or label on top of a base. Its place and size are shares of that top."""

    colour: Colour
    ahead: float
    length: float
    width: float
    height_mm: float
    rounded: bool = False


@dataclass(frozen=True, slots=True)
class Make:
    """One model of base. Its outline is that of the skirt, which is the part that touches."""

    shape: Base
    skirt: Colour
    top: Colour
    shoulder: Colour
    """The colour between the skirt and the top."""
    bevel_mm: float = 0.0
    """How far the top is set in from the outline."""
    skirt_share: float = 0.5
    """Of the base's height."""
    opacity: float = 1.0
    fittings: tuple[Fitting, ...] = ()


@dataclass(frozen=True, slots=True)
class Printing:
    """The grass, art and wear that are printed on a field."""

    grass: float = 0.0
    """Standard deviation of the printed grass, as a share of the turf's brightness."""
    blade_mm: float = 1.0
    logo_share: float = 0.0
    """Half the length of the art at midfield, as a share of the field's."""
    photograph: bool = False
    wear: float = 0.0
    """The share of the paint that has rubbed off."""


@dataclass(frozen=True, slots=True)
class Processing:
    """What the camera does to a picture before anyone sees it."""

    gamma: float = 1.0
    """Light mixes in values raised to this power, so above 1 a bright edge spreads over a dark one."""
    sharpening: float = 0.0
    sharpening_px: float = 1.2
    jpeg_quality: int = 85
    h264_qp: int | None = None
    """H.264 with this quantiser, in place of JPEG."""


_PLAIN = (Make(Base(), WHITE, WHITE, WHITE),)


@dataclass(frozen=True, slots=True)
class HarshDesign(RigDesign):
    """`base` is only what its owner would type: each figure stands on one of his team's makes."""

    dark_makes: tuple[Make, ...] = _PLAIN
    white_makes: tuple[Make, ...] = _PLAIN
    bulk: float = 1.0
    """Multiplies the thickness of bodies and limbs."""
    spares: int = 0
    """Figures that stand beside the board during plays."""
    printing: Printing = Printing()
    processing: Processing = Processing()

    def new_table(self) -> Tabletop:
        return TumblingTabletop(self.field, self.vibration)

    def make_for(self, player: int, jersey: Jersey) -> Make:
        makes = self.dark_makes if jersey is Jersey.DARK else self.white_makes
        return makes[int(np.random.default_rng([self.seed, player, 30]).integers(len(makes)))]

    def base_for(self, player: int, jersey: Jersey) -> Base:
        shape = self.make_for(player, jersey).shape
        longer, wider = np.random.default_rng([self.seed, player, 31]).uniform(0, 0.2, 2).tolist()
        if shape.length_mm == shape.width_mm:
            return shape
        return replace(shape, length_mm=shape.length_mm + longer, width_mm=shape.width_mm + wider)


def harsh(design: RigDesign) -> HarshDesign:
    if not isinstance(design, HarshDesign):
        raise TypeError("A harsh rig needs a HarshDesign. Make one with harsh_design(seed).")
    return design
