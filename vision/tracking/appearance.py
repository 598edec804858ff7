"""Following a figure by a template of its colours. This gives its motion; the edges give its place."""

import math

import numpy as np

from vision.lens import Floats
from vision.tracking.figure import TEMPLATE_POINTS, Figure, Model, slant_at
from vision.tracking.kernel import FrameView, cell, dimming, inline, kernel, locate, shade_at, solve, split

BODY_MM = 14.0
"""How far above the base a point that is not of the base's colour is taken to be."""
NOISE = 14.0
"""Differences of shade beyond this count as something in the way."""


@inline
def _frame(
    view: FrameView, base: Model, x: float, y: float, heading: float
) -> tuple[float, float, float, float, float, float]:
    """The pixel of the base's centre, and pixels per millimetre along and across it."""
    cos, sin = math.cos(heading), math.sin(heading)
    u, v = locate(view, x, y, base.height)
    au, av = locate(view, x + cos, y + sin, base.height)
    bu, bv = locate(view, x - sin, y + cos, base.height)
    return u, v, au - u, av - v, bu - u, bv - v


@inline
def _slant(view: FrameView, base: Model, x: float, y: float, heading: float) -> tuple[float, float]:
    sx, sy = slant_at(view.lens, x, y, base.height)
    return sx * math.cos(heading) + sy * math.sin(heading), sy * math.cos(heading) - sx * math.sin(heading)


@kernel
def learn_template(view: FrameView, base: Model, figure: Figure, rate: float) -> None:
    u, v, au, av, bu, bv = _frame(view, base, figure.x, figure.y, figure.heading)
    dim, image, points, template = dimming(view, u, v), view.image, base.template_points, figure.template
    for i in range(TEMPLATE_POINTS):
        a, b = points[i, 0], points[i, 1]
        shade = shade_at(image, u + a * au + b * bu, v + a * av + b * bv, dim)
        for c in range(3):
            template[i, c] += rate * (shade[c] - template[i, c])
    slant = _slant(view, base, figure.x, figure.y, figure.heading)
    for k in range(2):
        figure.slant[k] += rate * (slant[k] - figure.slant[k])


@kernel
def align_template(view: FrameView, base: Model, figure: Figure, pose: Floats) -> float:
    """Move `pose` to where the template fits best close by. Gives the misfit, 0 to 1."""
    image, points, template, own = view.image, base.template_points, figure.template, figure.colour
    normal, pull, misfit = np.empty((3, 3)), np.empty(3), 1.0
    for _ in range(6):
        u, v, au, av, bu, bv = _frame(view, base, pose[0], pose[1], pose[2])
        sa, sb = _slant(view, base, pose[0], pose[1], pose[2])
        dim = dimming(view, u, v)
        aa = ab = at = bb = bt = tt = pa = pb = pt = misfit = 0.0
        for i in range(TEMPLATE_POINTS):
            unlike = (
                (template[i, 0] - own[0]) ** 2
                + (template[i, 1] - own[1]) ** 2
                + (template[i, 2] - own[2]) ** 2
            )
            height = BODY_MM * min(1.0, unlike / 900)
            a, b = (
                points[i, 0] + height * (sa - figure.slant[0]),
                points[i, 1] + height * (sb - figure.slant[1]),
            )
            r, c, fu, fv = cell(image, u + a * au + b * bu, v + a * av + b * bv)
            s, d = r + np.uint64(1), c + np.uint64(1)
            p00 = split(image[r, c, 0] * dim[0], image[r, c, 1] * dim[1], image[r, c, 2] * dim[2])
            p01 = split(image[r, d, 0] * dim[0], image[r, d, 1] * dim[1], image[r, d, 2] * dim[2])
            p10 = split(image[s, c, 0] * dim[0], image[s, c, 1] * dim[1], image[s, c, 2] * dim[2])
            p11 = split(image[s, d, 0] * dim[0], image[s, d, 1] * dim[1], image[s, d, 2] * dim[2])
            off = guu = guv = gvv = eu = ev = 0.0
            for k in range(3):
                top, bottom = p00[k] + fu * (p01[k] - p00[k]), p10[k] + fu * (p11[k] - p10[k])
                error, gv = template[i, k] - top - fv * (bottom - top), bottom - top
                gu = (1 - fv) * (p01[k] - p00[k]) + fv * (p11[k] - p10[k])
                off, eu, ev = off + error * error, eu + gu * error, ev + gv * error
                guu, guv, gvv = guu + gu * gu, guv + gu * gv, gvv + gv * gv
            # Steep places differ more for the same small slip.
            allowed = NOISE**2 + 0.15 * (guu + gvv)
            weight = 1 / (allowed + off)
            misfit += off * weight / TEMPLATE_POINTS
            gaa = weight * (guu * au * au + 2 * guv * au * av + gvv * av * av)
            gab = weight * (guu * au * bu + guv * (au * bv + av * bu) + gvv * av * bv)
            gbb = weight * (guu * bu * bu + 2 * guv * bu * bv + gvv * bv * bv)
            ea, eb = weight * (eu * au + ev * av), weight * (eu * bu + ev * bv)
            ta, tb = height * sb - b, a - height * sa
            aa, ab, bb, pa, pb = aa + gaa, ab + gab, bb + gbb, pa + ea, pb + eb
            at, bt = at + gaa * ta + gab * tb, bt + gab * ta + gbb * tb
            tt, pt = tt + gaa * ta * ta + 2 * gab * ta * tb + gbb * tb * tb, pt + ea * ta + eb * tb
        normal[0, 0], normal[1, 1], normal[2, 2] = aa + 1, bb + 1, tt + 100
        normal[0, 1], normal[0, 2], normal[1, 2] = ab, at, bt
        normal[1, 0], normal[2, 0], normal[2, 1] = ab, at, bt
        pull[0], pull[1], pull[2] = pa, pb, pt
        step = solve(normal, pull)
        cos, sin = math.cos(pose[2]), math.sin(pose[2])
        pose[0] += 1.2 * (step[0] * cos - step[1] * sin)
        pose[1] += 1.2 * (step[0] * sin + step[1] * cos)
        pose[2] += 1.2 * step[2]
        if abs(step[0]) + abs(step[1]) + 8 * abs(step[2]) < 0.08:
            break
    return misfit


@kernel
def search_template(
    view: FrameView, base: Model, figure: Figure, pose: Floats, reach_mm: float, turn: float
) -> None:
    """Move `pose` to the best fit on a coarse grid: a snap or a collision outruns `align_template`."""
    image, points, template = view.image, base.template_points, figure.template
    pitch = max(1.0, reach_mm / 9)
    steps, best, x, y, heading = int(reach_mm / pitch + 0.5), 1e18, pose[0], pose[1], pose[2]
    for tried in (heading, heading - turn, heading + turn):
        u, v, au, av, bu, bv = _frame(view, base, x, y, tried)
        dim = dimming(view, u, v)
        for i in range(2 * steps + 1):
            for j in range(2 * steps + 1):
                # From the middle outwards, so that a good fit is found early and cuts the rest short.
                da, db = (
                    pitch * ((i + 1) // 2) * (1 - 2 * (i % 2)),
                    pitch * ((j + 1) // 2) * (1 - 2 * (j % 2)),
                )
                cost = 3 * (da * da + db * db) / pitch**2
                for k in range(TEMPLATE_POINTS // 2):
                    a, b = points[k, 0] + da, points[k, 1] + db
                    r, c, _, _ = cell(image, u + a * au + b * bu + 0.5, v + a * av + b * bv + 0.5)
                    shade = split(image[r, c, 0] * dim[0], image[r, c, 1] * dim[1], image[r, c, 2] * dim[2])
                    off = (
                        abs(shade[0] - template[k, 0])
                        + abs(shade[1] - template[k, 1])
                        + abs(shade[2] - template[k, 2])
                    )
                    cost += min(off, 60.0)
                    if cost > best or (k == 15 and cost > 0.4 * best):
                        cost = 1e18
                        break
                if cost < best:
                    cos, sin = math.cos(tried), math.sin(tried)
                    best, pose[0], pose[1], pose[2] = (
                        cost,
                        x + da * cos - db * sin,
                        y + da * sin + db * cos,
                        tried,
                    )
