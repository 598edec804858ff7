"""Where a base is along the field, as its carrier's team sees it."""

from controller.calls.play import Toward
from vision.sightings import Extent
from vision.sizes import FieldSize


def forward_mm(extent: Extent, toward: Toward) -> float:
    return extent.right if toward is Toward.RIGHT else extent.left


def gained_mm(x_mm: float, toward: Toward, size: FieldSize) -> float:
    """From the carrier's own goal line."""
    return x_mm if toward is Toward.RIGHT else size.length_mm - x_mm
