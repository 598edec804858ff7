"""What a user measures with a ruler."""

from dataclasses import dataclass

from common.errors import BadInput


def check_mm(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        inches = f" {value:g} inches are {25.4 * value:.0f}." if least <= 25.4 * value <= most else ""
        remedy = f"Give it in millimetres, {least:g} to {most:g}.{inches}"
        raise BadInput(f"The {name} of '{value:g}' cannot be right. {remedy}")


def check_camera_height(height_mm: float | None) -> None:
    """None is a height that nobody measured."""
    if height_mm is not None:
        check_mm("camera height", height_mm, 200, 5000)


@dataclass(frozen=True, slots=True)
class FieldSize:
    """Between the inner edges of the goal lines and sidelines."""

    length_mm: float
    width_mm: float
    end_zone_mm: float

    def __post_init__(self) -> None:
        check_mm("field length", self.length_mm, 250, 3000)
        check_mm("field width", self.width_mm, 120, self.length_mm)
        check_mm("end zone depth", self.end_zone_mm, 15, round(self.length_mm / 3))

    @property
    def yard_mm(self) -> float:
        return self.length_mm / 100


@dataclass(frozen=True, slots=True)
class BaseSize:
    """The length, width and height of a base."""

    length_mm: float
    width_mm: float
    height_mm: float

    def __post_init__(self) -> None:
        check_mm("base length", self.length_mm, 10, 60)
        check_mm("base width", self.width_mm, round(self.length_mm / 3), self.length_mm)
        check_mm("base height", self.height_mm, 1, 15)


USUAL_BASE = BaseSize(27.0, 16.0, 5.0)
"""The first guess, where nobody has measured."""
