import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import map_coordinates

from simulator import (
    Base,
    FieldArt,
    Kit,
    Lamp,
    RigDesign,
    Scenario,
    Sensor,
    SimulatedFigure,
    SimulatedRig,
    Vibration,
    Viewpoint,
    crowd_design,
    scatter,
    stage,
)
from simulator.footage import film
from simulator.picture.lens import SimulatedLens
from vision.frames import CameraLost

SMALL = Viewpoint(size_px=(960, 540))
BLACK = (0, 0, 0)
# A black figure on a bare field in flat light, so that an edge's place is not in doubt.
PLAIN = RigDesign(
    dark=Kit(BLACK, BLACK, BLACK, (BLACK,)),
    art=FieldArt(stripes=0, logo_mm=0, yard_line_mm=0, goal_line_mm=6),
    lamp=Lamp(shadow=0, gradient=0, glare=0, flicker=0),
    sensor=Sensor(noise=0),
    vibration=Vibration(unevenness=0),
    shake_mm=0,
)


def edge_error_px(image, start, end, outward, reach=3.0):
    """How far the picture's edge lies from the line between two pixels' worth of true points."""
    steps = np.linspace(-reach, reach, 61)
    points = np.linspace(start, end, 15)[:, None] + steps[:, None] * outward / np.linalg.norm(outward)
    profile = map_coordinates(image[..., 1].astype(float), [points[..., 1], points[..., 0]], order=1).mean(
        axis=0
    )
    return np.trapezoid((profile - profile[-1]) / (profile[0] - profile[-1]), steps) - reach


def centre_of_change(image, empty):
    rows, columns = np.nonzero(np.abs(image.astype(int) - empty).max(axis=2) > 40)
    return np.array([columns.mean(), rows.mean()])


def test_a_pixel_leads_back_to_its_point():
    lens = SimulatedLens(Viewpoint(offset_mm=(-40, 600), barrel=0.08), PLAIN.field)
    for point in ((0, 0), (762, 406), (-76, 300), (400, 100)):
        assert lens.ground(*lens.pixel(*point)) == pytest.approx(point, abs=1e-6)


@pytest.fixture(
    scope="module", params=[Viewpoint(), Viewpoint(offset_mm=(30, 550), barrel=0.07, roll_deg=-2)]
)
def plain_rig(request):
    rig = SimulatedRig(replace(PLAIN, view=request.param))
    rig.camera.creep_mm_s = (3.7, -2.1)  # So that the picture is also moved by part of a pixel.
    rig.board.start(0.5)
    for _ in range(3):
        rig.camera.read()
    rig.board.stop()
    return rig


def test_the_inner_edges_of_the_lines_are_where_the_sizes_say(plain_rig):
    camera = plain_rig.camera
    image = camera.empty_field()
    edges = [((x, y), (x + 20, y), (0, 1)) for x in (10, 400, 730) for y in (0, 406)]
    edges += [((x, y), (x, y + 20), (1, 0)) for x in (0, 762) for y in (20, 200, 370)]
    for start, end, outward in edges:
        a, b, out = (np.array(camera.pixel(*at)) for at in (start, end, np.add(start, outward)))
        assert abs(edge_error_px(image, a, b, out - a)) < 0.1


@pytest.mark.parametrize("at", [(60, 140, 20), (700, 265, 115), (420, 200, 200), (150, 260, 290)])
def test_the_edges_of_a_base_are_true_to_a_tenth_of_a_pixel(plain_rig, at):
    # A wide base, so that the body hides no edge, and clear of the painted numbers.
    plain_rig.put_out([SimulatedFigure(0, *at, base=Base(70, 70, 5))])
    image, camera = plain_rig.camera.read().image, plain_rig.camera
    for quarter in range(4):
        way = math.radians(at[2] + 90 * quarter)
        out, along = np.array([math.cos(way), math.sin(way)]), np.array([-math.sin(way), math.cos(way)])
        rims = np.array(
            [[camera.pixel(*(at[:2] + 35 * out + s * along), z) for s in (-8, 8)] for z in (0, 5)]
        )
        du, dv = rims[0, 1] - rims[0, 0]
        outward = np.array([dv, -du])
        # The outline is the foot of a wall that faces the camera, and the top of one that does not.
        outline = max(rims, key=lambda rim: rim[0] @ outward)
        assert abs(edge_error_px(image, *outline, outward)) < 0.1


def test_a_tap_lands_on_the_body_which_leans_away_from_the_camera():
    rig = SimulatedRig(replace(PLAIN, dark=Kit(*[(0, 0, 255)] * 3, (BLACK,))))
    rig.put_out([SimulatedFigure(0, 20, 20)])
    image = rig.camera.read().image
    u, v = rig.camera.tap(0)
    assert image[round(v), round(u), 2] > 100 > image[round(v), round(u), 1]
    assert u < rig.camera.pixel(20, 20)[0] - 5


def test_a_filmed_play_ends_as_rehearsed_on_the_frames_clock():
    rig = SimulatedRig(RigDesign(view=SMALL, sensor=Sensor(fps=25), props=True))
    rig.clock.advance(7.013)
    play = stage(rig.design, Scenario.TACKLE, 3)
    times = [frame.time_s for frame in film(rig, play)]
    assert np.diff(times) == pytest.approx(0.04)
    assert (rig.truth.kind, rig.truth.spot_yd) == (play.truth.kind, play.truth.spot_yd)
    assert rig.truth.time_s == pytest.approx(rig.board.started_s + play.truth.time_s)


def runner_picture(y_mm, **sensor):
    rig = SimulatedRig(replace(PLAIN, view=SMALL, sensor=Sensor(noise=0, **sensor)))
    rig.put_out([SimulatedFigure(0, 300, y_mm, speed_mm_s=300)])
    rig.board.start(0.5)
    image = [rig.camera.read().image for _ in range(5)][-1]
    pose = rig.camera.true_poses[0]
    rig.put_out([SimulatedFigure(0, pose.x_mm, pose.y_mm, pose.heading_deg)])
    return image, rig.camera.read().image, rig.camera.empty_field()


@pytest.mark.parametrize(("y_mm", "lead_px"), [(30, -2.7), (376, 2.7)])
def test_a_rolling_shutter_sees_the_top_early_and_the_bottom_late(y_mm, lead_px):
    moving, still, empty = runner_picture(y_mm, readout_s=0.03)
    assert centre_of_change(moving, empty)[0] - centre_of_change(still, empty)[0] == pytest.approx(
        lead_px, abs=0.6
    )


def test_a_long_exposure_smears_a_runner_about_his_true_place():
    moving, still, empty = runner_picture(200, exposure_s=0.02)
    assert centre_of_change(moving, empty) == pytest.approx(centre_of_change(still, empty), abs=0.4)
    assert (moving != empty).sum() > 1.08 * (still != empty).sum()


@pytest.fixture
def rig():
    rig = SimulatedRig(RigDesign(view=SMALL))
    rig.put_out([SimulatedFigure(0, 300, 200), SimulatedFigure(1, 500, 100)])
    return rig


def test_a_hand_covers_a_figure_takes_it_and_leaves(rig):
    hand = rig.reach_in(0, lambda: rig.table.remove(0))
    empty, covered = rig.camera.empty_field().astype(int), []
    while rig.clock() < hand.end_s:
        rig.clock.advance(0.1)
        covered.append((np.abs(rig.camera.read().image - empty).max(axis=2) > 40).sum())
    assert covered[-1] < 1000 < 10_000 < max(covered)
    assert [pose.player for pose in rig.camera.true_poses] == [1]


def test_a_bump_moves_the_picture_and_a_lamp_brightens_it(rig):
    before, middle = rig.camera.read().image, rig.camera.pixel(381, 203)
    rig.camera.bump(10, 0)
    assert rig.camera.pixel(391, 203) == pytest.approx(middle, abs=0.1)
    assert np.abs(rig.camera.read().image.astype(int) - before).mean() > 6
    rig.camera.relight(Lamp(brightness=1.3))
    assert rig.camera.read().image.mean() > 1.2 * before.mean()


def test_time_passes_while_the_camera_is_unplugged_and_late_frames_are_dropped(rig):
    assert rig.camera.read().time_s == 0
    rig.camera.plugged_in = False
    with pytest.raises(CameraLost, match="unplugged"):
        rig.camera.read()
    rig.camera.plugged_in = True
    rig.clock.advance(0.05)
    assert rig.camera.read().time_s == pytest.approx(0.1)


def test_220_figures_fit_in_one_picture():
    rig = SimulatedRig(replace(crowd_design(220), view=replace(crowd_design(220).view, size_px=(960, 540))))
    rig.put_out(scatter(rig.design, 220))
    change = np.abs(rig.camera.read().image.astype(int) - rig.camera.empty_field()).max(axis=2)
    taps = np.rint([rig.camera.tap(player) for player in range(220)]).astype(int)
    assert all(change[v - 3 : v + 4, u - 3 : u + 4].max() > 40 for u, v in taps)
