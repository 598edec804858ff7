"""What the compiled loops share: the decorator, the view, and reading a pixel."""

import hashlib
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from vision.frames import Image
from vision.lens import Floats

Function = TypeVar("Function", bound=Callable[..., Any])


def _drop_stale_cache() -> None:
    """Numba watches only a function's own file, so after a `git pull` it could keep a stale callee."""
    folder = Path(__file__).parents[1]
    sources = (path.read_bytes() for path in sorted(folder.glob("*/*.py")))
    digest = hashlib.sha256(
        b"".join(source for source in sources if b"@kernel" in source or b"@inline" in source)
    ).hexdigest()
    stamp = folder / "__pycache__" / "kernels.sha256"
    with suppress(OSError):
        if not stamp.exists() or stamp.read_text() != digest:
            for cached in folder.glob("*/__pycache__/*.nb[ic]"):
                cached.unlink()
            stamp.parent.mkdir(exist_ok=True)
            stamp.write_text(digest)


_drop_stale_cache()


def kernel(function: Function) -> Function:
    return _compiled(function)


def inline(function: Function) -> Function:
    """A kernel that makes no arrays. It skips reference counting, which would cost more than its own work."""
    return _compiled(function, _nrt=False, forceinline=True)


def _compiled(function: Function, **options: Any) -> Function:
    options |= {
        "fastmath": {"contract", "reassoc", "arcp", "nsz", "afn"},
        "error_model": "numpy",
        "nogil": True,
        "no_cfunc_wrapper": True,  # Nothing calls these from C, and a wrapper takes time to compile.
    }
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # No folder can be written: compile at each start.
        return cast(Function, numba.njit(**options)(function))


class FrameView(NamedTuple):
    """One frame, and how it relates to the field."""

    image: Image
    empty: Image
    """The empty field at the frame's size, as it lay when the view was locked."""
    lens: Floats
    """Packed; it gives pixels of `empty`."""
    drift: Floats
    """From those pixels to the frame's: two quadratics."""
    light: Floats
    """The frame's brightness over the empty field's: a quadratic for each colour."""
    blur_px: float
    colour_dx: float
    """How far the frame's colour lies from its brightness, in pixels."""
    colour_dy: float


def plain_view(image: Image, empty: Image, lens: Floats) -> FrameView:
    """Of a frame that lies exactly on the empty field, in the same light."""
    light = np.zeros((3, 6))
    light[:, 0] = 1
    return FrameView(image, empty, lens, np.zeros((2, 6)), light, 1.0, 0.0, 0.0)


@inline
def length(x: float, y: float) -> float:
    """`math.hypot` guards against overflow, slowly."""
    return math.sqrt(x * x + y * y)


@inline
def project(lens: Floats, x: float, y: float, z: float) -> tuple[float, float]:
    """As `Lens.to_pixels`."""
    grow = lens[22] / (lens[22] - z)
    x, y = lens[20] + (x - lens[20]) * grow, lens[21] + (y - lens[21]) * grow
    w = 1 / (lens[6] * x + lens[7] * y + lens[8])
    x, y = (lens[0] * x + lens[1] * y + lens[2]) * w, (lens[3] * x + lens[4] * y + lens[5]) * w
    square = x * x + y * y
    swell = 1 + square * (lens[9] + square * lens[10])
    x, y = x * swell, y * swell
    w = 1 / (lens[17] * x + lens[18] * y + lens[19])
    return (lens[11] * x + lens[12] * y + lens[13]) * w, (lens[14] * x + lens[15] * y + lens[16]) * w


@inline
def terms(image: Image, u: float, v: float) -> tuple[float, float, float, float, float, float]:
    x, y = 2 * u / image.shape[1] - 1, 2 * v / image.shape[0] - 1
    return 1.0, x, y, x * x, x * y, y * y


@inline
def quadratic(table: Floats, row: int, t: tuple[float, float, float, float, float, float]) -> float:
    total = 0.0
    for k in range(6):
        total += table[row, k] * t[k]
    return total


@inline
def drifted(view: FrameView, u: float, v: float) -> tuple[float, float]:
    t = terms(view.image, u, v)
    return u + quadratic(view.drift, 0, t), v + quadratic(view.drift, 1, t)


@inline
def locate(view: FrameView, x: float, y: float, z: float) -> tuple[float, float]:
    """The frame's pixel for a point above the field."""
    u, v = project(view.lens, x, y, z)
    return drifted(view, u, v)


@kernel
def locate_all(view: FrameView, points: Floats) -> Floats:
    pixels = np.empty((len(points), 2))
    for k in range(len(points)):
        pixels[k, 0], pixels[k, 1] = locate(view, points[k, 0], points[k, 1], points[k, 2])
    return pixels


@inline
def dimming(view: FrameView, u: float, v: float) -> tuple[float, float, float]:
    """What to multiply the frame's colours by to see them in the empty field's light."""
    t = terms(view.image, u, v)
    blue, green, red = quadratic(view.light, 0, t), quadratic(view.light, 1, t), quadratic(view.light, 2, t)
    return 1 / max(blue, 0.1), 1 / max(green, 0.1), 1 / max(red, 0.1)


@inline
def cell(image: Image, u: float, v: float) -> tuple[Any, Any, float, float]:
    """The pixel above and left of a point, kept inside the picture, and the point's offset from it.

    The indices are unsigned, which spares Numba a test for negative ones.
    """
    column = numba.uint64(min(max(int(u), 0), image.shape[1] - 2))
    row = numba.uint64(min(max(int(v), 0), image.shape[0] - 2))
    return row, column, min(max(u - column, 0.0), 1.0), min(max(v - row, 0.0), 1.0)


@inline
def colour_at(image: Image, u: float, v: float) -> tuple[float, float, float]:
    i, j, a, b = cell(image, u, v)
    k, m = i + numba.uint64(1), j + numba.uint64(1)
    p, q, r, s = (1 - a) * (1 - b), a * (1 - b), (1 - a) * b, a * b
    return (
        p * image[i, j, 0] + q * image[i, m, 0] + r * image[k, j, 0] + s * image[k, m, 0],
        p * image[i, j, 1] + q * image[i, m, 1] + r * image[k, j, 1] + s * image[k, m, 1],
        p * image[i, j, 2] + q * image[i, m, 2] + r * image[k, j, 2] + s * image[k, m, 2],
    )


COLOUR_WEIGHT = 0.7
"""Video keeps colour at half resolution, so it counts for less than brightness."""


@inline
def split(blue: float, green: float, red: float) -> tuple[float, float, float]:
    """Brightness and two colour differences."""
    grey = 0.114 * blue + 0.587 * green + 0.299 * red
    return grey, COLOUR_WEIGHT * 0.564 * (blue - grey), COLOUR_WEIGHT * 0.713 * (red - grey)


@inline
def shade_at(image: Image, u: float, v: float, dim: tuple[float, float, float]) -> tuple[float, float, float]:
    blue, green, red = colour_at(image, u, v)
    return split(blue * dim[0], green * dim[1], red * dim[2])


@kernel
def solve(matrix: Floats, vector: Floats) -> Floats:
    """For a small positive definite matrix. LAPACK would cost more to call, and to compile, than this."""
    count = len(vector)
    a, x = matrix.copy(), vector.copy()
    for i in range(count):
        for j in range(i + 1, count):
            ratio = a[j, i] / a[i, i]
            x[j] -= ratio * x[i]
            for k in range(i, count):
                a[j, k] -= ratio * a[i, k]
    for i in range(count - 1, -1, -1):
        for k in range(i + 1, count):
            x[i] -= a[i, k] * x[k]
        x[i] /= a[i, i]
    return x


@kernel
def invert(matrix: Floats) -> Floats:
    count = len(matrix)
    a = matrix.copy()
    for i in range(count):
        pivot = 1 / a[i, i]
        a[i, i] = 1.0
        for k in range(count):
            a[i, k] *= pivot
        for j in range(count):
            if j != i:
                ratio = a[j, i]
                a[j, i] = 0.0
                for k in range(count):
                    a[j, k] -= ratio * a[i, k]
    return a
