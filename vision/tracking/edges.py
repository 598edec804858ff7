"""Short searches across a base's outline for the edge of its top.

Each search explains a row of pixels as the top, then the side wall if the camera sees it, then the empty
field or a neighbour, each times an unknown shade. So paint beside a base does not pull on it, and green on
green with no visible edge gives a wide uncertainty instead of a wrong place.
"""

import math

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.tracking.figure import STANDING, Figure, Figures, Model, distance_to, slant_at
from vision.tracking.kernel import FrameView, dimming, drifted, inline, kernel, length, project, shade_at

LONG, SHORT, CORNER = 10, 6, 4
POINTS = 2 * LONG + 2 * SHORT + 4 * CORNER
ALONG, ACROSS, NORMAL_A, NORMAL_B, OFFSET, VARIANCE, WALL_SHADE, WALL_WEIGHT, WALL_SIDE, INSIDE = range(10)
COLUMNS = INSIDE + 3
HALF = 5
"""Samples inside the outline, and beyond the wall."""
MOST = 2 * HALF + 11
TRIES = 11
"""Places tried for the edge, half a sample apart."""
UNSEEN = 1e4
UNTRIED = 1e30


@kernel
def lay_out(base: Model, figure: Figure, edges: Floats) -> None:
    """Spread the points and their normals round the outline, in the base's own frame."""
    front, back, i = figure.shape[1], figure.shape[2], 0
    for side in (-1.0, 1.0):
        for k in range(LONG):
            along = back - base.half_length + (2 * base.half_length - front - back) * (k + 0.5) / LONG
            i = _put(edges, i, along, side * base.half_width, 0.0, side)
        radius = front if side > 0 else back
        for k in range(SHORT):
            i = _put(
                edges,
                i,
                side * base.half_length,
                (base.half_width - radius) * ((2 * k + 1) / SHORT - 1),
                side,
                0.0,
            )
        for k in range(2 * CORNER):
            angle, flank = (k % CORNER + 0.5) / CORNER * math.pi / 2, 1.0 if k < CORNER else -1.0
            cos, sin = math.cos(angle), math.sin(angle)
            along, across = base.half_length - radius * (1 - cos), base.half_width - radius * (1 - sin)
            i = _put(edges, i, side * along, flank * across, side * cos, flank * sin)


@inline
def _put(edges: Floats, i: int, along: float, across: float, normal_a: float, normal_b: float) -> int:
    edges[i, ALONG], edges[i, ACROSS], edges[i, NORMAL_A], edges[i, NORMAL_B] = (
        along,
        across,
        normal_a,
        normal_b,
    )
    return i + 1


@inline
def _beyond(distance: float) -> float:
    """A blurred step, for a distance in standard deviations of the blur."""
    t = min(max(distance / 4.6 + 0.5, 0.0), 1.0)
    return t * t * (3 - 2 * t)


@kernel
def find_edges(
    view: FrameView,
    base: Model,
    figures: Figures,
    index: int,
    near: NDArray[np.int64],
    edges: Floats,
    skip: int,
) -> None:
    """Fill in each point's offset to its edge, in millimetres outward, and the variance of that.

    With `skip` 0 or 1 the even or the odd points are left out, for half the cost.
    """
    figure, image, empty, lens = figures[index], view.image, view.empty, view.lens
    lay_out(base, figure, edges)
    cos, sin, own = math.cos(figure.heading), math.sin(figure.heading), figure.colour
    u0, v0 = project(lens, figure.x, figure.y, base.height)
    ux, vx = project(lens, figure.x + 1, figure.y, base.height)
    uy, vy = project(lens, figure.x, figure.y + 1, base.height)
    ux, vx, uy, vy = ux - u0, vx - v0, uy - u0, vy - v0
    dim, (sx, sy) = dimming(view, u0, v0), slant_at(lens, figure.x, figure.y, base.height)
    pitch = 0.8 * view.blur_px
    seen, behind, sums = np.empty((MOST + 4, 3)), np.empty((MOST, 3)), np.empty((7, MOST))
    tops, grounds = np.empty(2 * MOST + TRIES), np.empty(2 * MOST + TRIES)
    for k in range(len(tops)):
        tops[k] = 1 - _beyond((k - 2 * HALF - TRIES // 2) * 0.4)
    headings = np.empty((len(near), 2))
    for k in range(len(near)):
        headings[k, 0], headings[k, 1] = (
            math.cos(figures[near[k]].heading),
            math.sin(figures[near[k]].heading),
        )
    for i in range(POINTS):
        edge = edges[i]
        edge[VARIANCE], edge[OFFSET], edge[WALL_WEIGHT] = UNSEEN, 0.0, 0.0
        if i % 2 == skip:
            continue
        nx, ny = edge[NORMAL_A] * cos - edge[NORMAL_B] * sin, edge[NORMAL_A] * sin + edge[NORMAL_B] * cos
        x, y = (
            figure.x + edge[ALONG] * cos - edge[ACROSS] * sin,
            figure.y + edge[ALONG] * sin + edge[ACROSS] * cos,
        )
        mm = pitch * length(ny * ux - nx * uy, ny * vx - nx * vy) / abs(ux * vy - uy * vx)
        du, dv = mm * (nx * ux + ny * uy), mm * (nx * vx + ny * vy)
        eu, ev = project(lens, x, y, base.height)
        u, v = drifted(view, eu, ev)
        facing = -base.height * (sx * nx + sy * ny) / mm
        wall = min(max(facing, 0.0), 10.0)
        count = 2 * HALF + 1 + int(wall + 0.5)
        if not (5 < u < image.shape[1] - 6 and 5 < v < image.shape[0] - 6):
            continue
        for k in range(count + 2):
            seen[k, 0], seen[k, 1], seen[k, 2] = shade_at(
                image, u + (k - HALF - 1) * du, v + (k - HALF - 1) * dv, dim
            )
        late = min(max((view.colour_dx * du + view.colour_dy * dv) / (du * du + dv * dv), -1.0), 1.0)
        for k in range(count):  # In place: each row reads only itself and later rows.
            other = k + 2 if late > 0 else k
            seen[k, 0] = seen[k + 1, 0]
            seen[k, 1] = seen[k + 1, 1] + abs(late) * (seen[other, 1] - seen[k + 1, 1])
            seen[k, 2] = seen[k + 1, 2] + abs(late) * (seen[other, 2] - seen[k + 1, 2])
            behind[k, 0], behind[k, 1], behind[k, 2] = shade_at(
                empty, eu + (k - HALF) * du, ev + (k - HALF) * dv, (1.0, 1.0, 1.0)
            )
        reach = (count - HALF) * mm
        for j in range(len(near)):
            neighbour, its_cos, its_sin = figures[near[j]], headings[j, 0], headings[j, 1]
            far = distance_to(neighbour, its_cos, its_sin, base, x + nx * reach, y + ny * reach)
            if neighbour.state != STANDING or far > 2 + base.height * length(sx, sy):
                continue
            close = distance_to(neighbour, its_cos, its_sin, base, x, y)
            for k in range(count):
                # Its wall faces the camera where ours does not.
                apart = (close + (far - close) * (k - HALF) * mm / reach) / mm
                top, either = 1 - _beyond(apart * 0.8), 1 - _beyond((apart + min(facing, 0.0)) * 0.8)
                for c in range(3):
                    behind[k, c] += (top + 0.7 * (either - top)) * neighbour.colour[c] - either * behind[k, c]
        for k in range(2 * count + TRIES):
            grounds[k] = _beyond((k - 2 * HALF - TRIES // 2 - 2 * wall) * 0.4)
        side = int((math.atan2(ny, nx) / (2 * math.pi) + 1) * 8 + 0.5) % 8
        edge[WALL_SIDE] = side
        _place(own, seen, behind, count, tops, grounds, base.walls[side, 0] / base.walls[side, 1], sums, edge)
        edge[OFFSET] *= mm
        edge[VARIANCE] *= mm * mm
        for c in range(3):
            edge[INSIDE + c] = (seen[1, c] + seen[2, c]) / 2


@inline
def _next_try(costs: Floats, best: int, turn: int) -> int:
    """Blur makes the cost smooth, so every third place is tried, and then downhill. -1 at the bottom."""
    if 3 * turn + 2 < TRIES:
        return 3 * turn + 2
    if best > 0 and costs[best - 1] == UNTRIED:
        return best - 1
    return best + 1 if best < TRIES - 1 and costs[best + 1] == UNTRIED else -1


@inline
def _place(
    own: Floats,
    seen: Floats,
    behind: Floats,
    count: int,
    tops: Floats,
    grounds: Floats,
    wall: float,
    sums: Floats,
    edge: Floats,
) -> None:
    """Try places for the edge, solving for the three shades, and keep the best, in samples."""
    cc = own[0] ** 2 + own[1] ** 2 + own[2] ** 2 + 1
    total = 0.0
    for k in range(count):
        weight = min(1.0, (min(k, count - 1 - k) + 0.6) / 3)
        cs = cb = bs = bb = 0.0
        for c in range(3):
            cs, cb = cs + weight * own[c] * seen[k, c], cb + weight * own[c] * behind[k, c]
            bs, bb = bs + weight * behind[k, c] * seen[k, c], bb + weight * behind[k, c] ** 2
            total += weight * seen[k, c] ** 2
        sums[0, k], sums[1, k], sums[2, k], sums[3, k], sums[4, k] = weight * cc, cs, cb, bs, bb
    # How firmly each shade is held to the usual one.
    top_trust, wall_trust, ground_trust, ground_shade = 0.1 * cc + 200, 0.1 * cc + 200, 200.0, 0.85
    total += top_trust + ground_shade**2 * ground_trust
    costs, shades, best, wall_weight = sums[5], sums[6], 0, 0.0
    for j in range(TRIES):
        costs[j] = UNTRIED
    for turn in range(TRIES):
        j = _next_try(costs, best, turn)
        if j < 0:
            break
        # Try j puts the edge at TRIES // 2 - j half samples. Least squares for the top, wall and ground.
        tt, tw, tg, ww, wg, gg = top_trust, 0.0, 0.0, wall_trust, 0.0, ground_trust
        rt, rw, rg = top_trust, 0.0, ground_shade * ground_trust
        for k in range(count):
            at = np.uint64(2 * k + j)
            ground = grounds[at]
            side = 1 - tops[at] - ground
            solid = tops[at] + wall * side
            tt, tw, tg = (
                tt + sums[0, k] * solid * solid,
                tw + sums[0, k] * solid * side,
                tg + sums[2, k] * solid * ground,
            )
            ww, wg, gg = (
                ww + sums[0, k] * side * side,
                wg + sums[2, k] * side * ground,
                gg + sums[4, k] * ground * ground,
            )
            rt, rw, rg = rt + sums[1, k] * solid, rw + sums[1, k] * side, rg + sums[3, k] * ground
        wall_seen = 1 - wall_trust / ww
        ww, wg, rw = ww - tw * tw / tt, wg - tw * tg / tt, rw - tw * rt / tt
        gg, rg = gg - tg * tg / tt - wg * wg / ww, rg - tg * rt / tt - wg * rw / ww
        costs[j], shades[j] = total - rt * rt / tt - rw * rw / ww - rg * rg / gg, (rw - wg * rg / gg) / ww
        if costs[j] <= costs[best]:
            best, wall_weight = j, wall_seen
    if best == 0 or best == TRIES - 1:
        return
    bend = costs[best - 1] + costs[best + 1] - 2 * costs[best] + 1e-6
    edge[OFFSET] = (TRIES // 2 - best - (costs[best - 1] - costs[best + 1]) / (2 * bend)) / 2
    # What the model leaves unexplained is one blotch, not independent noise in each sample.
    edge[VARIANCE] = (0.5 * max(costs[best], 0.0) + 25) / (2 * bend)
    edge[WALL_SHADE], edge[WALL_WEIGHT] = wall + shades[best], wall_weight
