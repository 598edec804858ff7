"""A small ray caster for capsules and bases, seen along parallel slanted rays.

The picture is that of the plane z = 0: a point (x, y, z) appears at (x, y) + z * slant.
"""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
SKY = 400.0


@njit(cache=True, fastmath=True)
def cast_capsules(capsules: Floats, slant: Floats, hits: Floats) -> None:
    """Capsule rows are two ends, radius, colour, stripe colour and stripe pitch (0 for none).

    `hits` holds height, normal and colour per pixel, and keeps the highest.
    """
    size = hits.shape[0]
    norm = math.sqrt(1 + slant[0] ** 2 + slant[1] ** 2)
    dx, dy, dz = slant[0] / norm, slant[1] / norm, -1 / norm
    for c in capsules:
        u0, v0 = c[0] + c[2] * slant[0], c[1] + c[2] * slant[1]
        u1, v1 = c[3] + c[5] * slant[0], c[4] + c[5] * slant[1]
        reach = c[6] * norm + 1
        ax, ay, az = c[3] - c[0], c[4] - c[1], c[5] - c[2]
        aa, ad = ax * ax + ay * ay + az * az + 1e-9, ax * dx + ay * dy + az * dz
        for v in range(max(0, int(min(v0, v1) - reach)), min(size, int(max(v0, v1) + reach) + 1)):
            for u in range(max(0, int(min(u0, u1) - reach)), min(size, int(max(u0, u1) + reach) + 1)):
                ox, oy, oz = u - SKY * slant[0] - c[0], v - SKY * slant[1] - c[1], SKY - c[2]
                ao, od = ax * ox + ay * oy + az * oz, ox * dx + oy * dy + oz * dz
                a, b = aa - ad * ad + 1e-9, aa * od - ao * ad
                root = b * b - a * (aa * (ox * ox + oy * oy + oz * oz - c[6] ** 2) - ao * ao)
                if root < 0:
                    continue
                t = (-b - math.sqrt(root)) / a
                along = (ao + t * ad) / aa
                if not 0 < along < 1:
                    along = 0.0 if along <= 0 else 1.0
                    ex, ey, ez = ox - along * ax, oy - along * ay, oz - along * az
                    b = ex * dx + ey * dy + ez * dz
                    root = b * b - (ex * ex + ey * ey + ez * ez - c[6] ** 2)
                    if root < 0:
                        continue
                    t = -b - math.sqrt(root)
                hit = hits[v, u]
                if SKY + t * dz <= hit[0]:
                    continue
                hit[0] = SKY + t * dz
                hit[1] = (ox + t * dx - along * ax) / c[6]
                hit[2] = (oy + t * dy - along * ay) / c[6]
                hit[3] = (oz + t * dz - along * az) / c[6]
                across = (hit[1] * ay - hit[2] * ax) / math.sqrt(ax * ax + ay * ay + 1e-6)
                striped = c[13] > 0 and abs(across) < 0.5 and along > 0.3 and math.cos(across * c[13]) < -0.2
                for k in range(3):
                    hit[4 + k] = c[10 + k] if striped else c[7 + k]


@njit(cache=True, fastmath=True, inline="always")
def _outside(s: Floats, x: float, y: float, z: float) -> tuple[float, float, float, float, float]:
    """How far a point lies outside a slab, that face's normal, and how far it is inside the outline."""
    radius = s[15] if x > 0 else s[16]
    qx, qy = abs(x) - s[12] + radius, abs(y) - s[13] + radius
    if qx > 0 and qy > 0:
        out = math.sqrt(qx * qx + qy * qy)
        nx, ny = qx / out, qy / out
    elif qx > qy:
        out, nx, ny = qx, 1.0, 0.0
    else:
        out, nx, ny = qy, 0.0, 1.0
    out, nx, ny = out - radius, math.copysign(nx, x), math.copysign(ny, y)
    slope = math.sqrt(s[21] ** 2 + s[22] ** 2)
    bevel = ((out + s[21]) * s[22] + z * s[21]) / slope
    furthest = max(out, z, -z - s[14], bevel)
    if furthest == z:
        return z, 0.0, 0.0, 1.0, -out
    if furthest == out:
        return out, nx, ny, 0.0, -out
    if furthest == bevel:
        return bevel, nx * s[22] / slope, ny * s[22] / slope, s[21] / slope, -out
    return furthest, 0.0, 0.0, -1.0, -out


@njit(cache=True, fastmath=True)
def cast_slabs(slabs: Floats, slant: Floats, hits: Floats) -> None:
    """Rows are as `figures.slab` makes them."""
    size = hits.shape[0]
    for s in slabs:
        turn = s[3:12].copy().reshape(3, 3)
        cu, cv = s[0] + s[2] * slant[0], s[1] + s[2] * slant[1]
        reach = math.hypot(s[12], s[13]) * (1.0 if turn[2, 2] > 0.999 else 1.25) + s[14] * 1.3
        dx = turn[0, 0] * slant[0] + turn[1, 0] * slant[1] - turn[2, 0] + 1e-7
        dy = turn[0, 1] * slant[0] + turn[1, 1] * slant[1] - turn[2, 1] + 1e-7
        dz = turn[0, 2] * slant[0] + turn[1, 2] * slant[1] - turn[2, 2] + 1e-7
        for v in range(max(0, int(cv - reach)), min(size, int(cv + reach) + 1)):
            for u in range(max(0, int(cu - reach)), min(size, int(cu + reach) + 1)):
                wx, wy, wz = u - SKY * slant[0] - s[0], v - SKY * slant[1] - s[1], SKY - s[2]
                ox = turn[0, 0] * wx + turn[1, 0] * wy + turn[2, 0] * wz
                oy = turn[0, 1] * wx + turn[1, 1] * wy + turn[2, 1] * wz
                oz = turn[0, 2] * wx + turn[1, 2] * wy + turn[2, 2] * wz
                lid = -(oz + s[14] / 2) / dz - s[14] / 2 / abs(dz)
                t = max(-ox / dx - s[12] / abs(dx), -oy / dy - s[13] / abs(dy), lid) - 0.01
                leave = min(-ox / dx + s[12] / abs(dx), -oy / dy + s[13] / abs(dy), lid + s[14] / abs(dz))
                # The slab is convex, so Newton's steps reach it from outside or pass it by.
                for _ in range(8):
                    if t >= leave or SKY - t <= hits[v, u, 0]:
                        break
                    away, nx, ny, nz, inset = _outside(s, ox + t * dx, oy + t * dy, oz + t * dz)
                    closing = -(nx * dx + ny * dy + nz * dz)
                    if closing <= 0:
                        break
                    t += away / closing
                    if away < 0.02:
                        hit = hits[v, u]
                        hit[0] = SKY - t
                        paint = 27 if nz == 0 else 24 if inset < s[23] else 17
                        opacity = s[20] if inset > s[30] else math.sqrt(s[20])
                        for k in range(3):
                            hit[1 + k] = turn[k, 0] * nx + turn[k, 1] * ny + turn[k, 2] * nz
                            hit[4 + k] += opacity * (s[paint + k] - hit[4 + k])
                        break


@njit(cache=True, fastmath=True)
def lamplight(
    hits: Floats, slant: Floats, lit: Floats, lamp: Floats, soft: float, shine: float, floor: float
) -> Floats:
    """One lamp's light and gloss on each pixel. `lit` is the heights as that lamp sees them."""
    size = hits.shape[0]
    light = np.zeros((size, size, 2))
    norm = math.sqrt(1 + lamp[0] ** 2 + lamp[1] ** 2)
    hx, hy, hz = -lamp[0] / norm - slant[0], -lamp[1] / norm - slant[1], 1 / norm + 1
    half = math.sqrt(hx * hx + hy * hy + hz * hz)
    for v in range(size):
        for u in range(size):
            hit = hits[v, u]
            x, y = u + hit[0] * (lamp[0] - slant[0]), v + hit[0] * (lamp[1] - slant[1])
            seen = 0.0
            for across, down in ((0.0, 0.0), (0.5, 0.2), (-0.2, 0.5), (-0.5, -0.2), (0.2, -0.5)):
                i = min(max(int(y + 0.5 + soft * down), 0), size - 1)
                j = min(max(int(x + 0.5 + soft * across), 0), size - 1)
                seen += 0.2 * (lit[i, j] < hit[0] + 3.5)
            light[v, u, 0] = seen * max(0.0, hit[3] - hit[1] * lamp[0] - hit[2] * lamp[1])
            if hit[0] > floor + 1:
                light[v, u, 1] = (
                    seen * shine * max(0.0, (hit[1] * hx + hit[2] * hy + hit[3] * hz) / half) ** 24
                )
    return light
