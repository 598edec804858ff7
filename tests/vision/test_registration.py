"""Fitting a camera to part of a field, against the simulator's own projection."""

import cv2
import numpy as np
import pytest

from simulator import RigDesign, SimulatedRig, nth_play
from simulator.mishaps import Mishap, spoilt
from simulator.phone import from_the_side
from vision.frames import Frame
from vision.lens import transform
from vision.registration.advice import Unmeasurable
from vision.registration.filmed_field import filmed_field
from vision.registration.fit import fit_to_lines
from vision.registration.following import shot_round


def side_view(seed):
    design = RigDesign()
    return SimulatedRig(from_the_side(design, nth_play(design, 0, seed), seed))


def fitted(picture):
    return fit_to_lines([(picture, np.eye(3))]).squared(np.array(picture.shape[1::-1]) / 2)


@pytest.fixture(scope="module")
def rig():
    return side_view(0)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_paint_alone_gives_the_camera(seed):
    rig = side_view(seed)
    phone = fitted(rig.camera.empty_field()).phone
    middle = np.add(rig.design.view.aim_mm, (381, 203))
    true_mm = middle + np.array([(0, 0), (70, 0), (0, 50), (-60, -40)])
    found_mm = phone.to_field([rig.camera.pixel(*point) for point in true_mm])
    off_mm = found_mm - true_mm
    assert (off_mm[:, 0] + 19) % 38.1 - 19 == pytest.approx(0, abs=0.6)
    assert off_mm[:, 1] == pytest.approx(off_mm[0, 1], abs=4)


def test_a_picture_of_something_else_is_refused_with_advice():
    noise = cv2.resize(np.random.default_rng(0).integers(0, 255, (30, 50, 3), np.uint8), (960, 540))
    stripes = np.zeros((540, 960, 3), np.uint8)
    stripes[:, ::80] = stripes[:, 1::80] = 255
    for picture in (noise, stripes, np.zeros_like(noise)):
        with pytest.raises(Unmeasurable, match="Film "):
            fitted(picture)


def test_a_shot_follows_a_pan_and_holds_only_the_run_that_was_tapped(rig):
    field = cv2.resize(rig.camera.empty_field(), None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    read = []

    def frames():
        """Something moves from 1 to 2 s, and again from 4 to 5."""
        for number in range(100):
            time_s, picture = number / 10, field.copy()
            x = 150 + round(80 * (np.clip(time_s - 1, 0, 1) + np.clip(time_s - 4, 0, 1)))
            picture[200:240, x : x + 40] = 255
            read.append(time_s)
            yield Frame(time_s, picture[:400, number : number + 420])

    take = shot_round(frames(), 4.5)
    assert take.times_s[0] == pytest.approx(3.8, abs=0.11) and take.times_s[take.tapped] == 4.5
    assert take.moved and read[-1] == pytest.approx(5.9, abs=0.11)
    assert transform(take.moves[take.tapped + 10], np.array([200.0, 200.0])) == pytest.approx(
        (190, 200), abs=0.5
    )


@pytest.mark.parametrize(
    "kind", ["jolt", "flash", "blackout", "flicker", "defocus", "sleeve", "torn", "jump"]
)
def test_the_view_is_kept_through_a_mishap(rig, kind):
    field = cv2.resize(rig.camera.empty_field(), None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)

    def view(number):
        """A pan. In a jump the phone is also turned, zoomed and moved by several yard lines at once."""
        jumped = kind == "jump" and number >= 8
        move = cv2.getRotationMatrix2D((200, 200), 8 * jumped, 1 + 0.25 * jumped)
        return np.vstack([move - [[0, 0, number + 45 * jumped], [0, 0, 0]], [0, 0, 1]])

    frames = (Frame(k / 30, cv2.warpPerspective(field, view(k), (420, 400))) for k in range(20))
    shot = shot_round(spoilt(frames, Mishap(kind, 0.2, 0.2)), 0)
    assert shot.times_s[-1] == 19 / 30 and not shot.cut_short
    middle = np.array([200.0, 200.0])
    assert transform(shot.moves[-1], middle) == pytest.approx(transform(view(19), middle), abs=0.5)


def test_a_cut_to_something_else_ends_the_shot_and_says_so(rig):
    field = cv2.resize(rig.camera.empty_field(), (480, 270), interpolation=cv2.INTER_AREA)
    other = cv2.resize(np.random.default_rng(0).integers(0, 255, (27, 48, 3), np.uint8), (480, 270))
    shot = shot_round((Frame(k / 30, field if k < 5 else other) for k in range(9)), 0)
    assert (len(shot.times_s), shot.cut_short) == (5, "the view was lost")


def filmed(picture, tap_px):
    return filmed_field(shot_round([Frame(0.0, picture)], 0), np.array(tap_px, float), lambda: None)


@pytest.fixture(scope="module")
def from_above():
    rig = SimulatedRig(RigDesign())
    return rig.camera, rig.camera.empty_field()


def test_both_goal_lines_and_both_sidelines_are_found_from_above(from_above):
    camera, picture = from_above
    found = filmed(picture, camera.pixel(300, 200))
    known = found.known
    assert found.numbered and all(edge.painted for edge in (known.left, known.right, known.far, known.near))
    in_view = transform(np.linalg.inv(found.to_frame(0.0)), np.array([camera.pixel(300, 200)]))
    assert found.field.to_field(in_view)[0, 0] / found.field.size.yard_mm == pytest.approx(39.37, abs=0.4)


def test_bare_turf_beyond_a_yard_line_is_no_end_zone(from_above):
    """All the paint short of the 20 is lost, as in glare."""
    camera, picture = from_above
    worn, turf = picture.copy(), np.median(picture[400:700, 600:800], (0, 1))
    worn[:, : round(camera.pixel(149, 200)[0])] = turf
    found = filmed(worn, camera.pixel(200, 200))
    assert found.numbered and not found.known.left.painted
    assert found.known.left.mm / found.field.size.yard_mm > 19.5


def test_an_arm_over_a_filmed_field_is_a_hand_though_it_never_reaches_the_edge_of_the_view(from_above):
    camera, picture = from_above
    found = filmed(picture, camera.pixel(300, 200))
    tracker, reaching = found.tracker(), picture.copy()
    ends = (tuple(map(round, camera.pixel(*place))) for place in ((300, 170), (360, 260)))
    cv2.line(reaching, *ends, (120, 150, 210), 130)
    scenes = [
        tracker.see(Frame(k / 2, found.laid(Frame(0.0, one)))) for k, one in enumerate((picture, reaching))
    ]
    assert [scene.hands for scene in scenes] == [False, True]


@pytest.mark.parametrize("after", [((1010, 560), 25, 1.15), ((1010, 540), 0, 1.0)])
def test_a_view_that_comes_back_elsewhere_is_fitted_again_from_its_paint(from_above, after):
    """The phone is covered, then aimed twenty yards along, where the lines and hash marks look the same."""
    _, field = from_above

    def view(number):
        middle, turn, zoom = ((720, 540), 0, 1.0) if number < 8 else after
        move = cv2.getRotationMatrix2D(middle, turn, zoom)
        return np.vstack([move - [[0, 0, middle[0] - 480], [0, 0, middle[1] - 400]], [0, 0, 1]])

    pictures = (cv2.warpPerspective(field * (k not in (5, 6, 7)), view(k), (960, 800)) for k in range(14))
    shot = shot_round((Frame(k / 10, picture) for k, picture in enumerate(pictures)), 0)
    assert shot.times_s[-1] == 1.3 and not shot.cut_short
    on_field = np.array([900.0, 500.0])
    found = transform(shot.moves[-1] @ view(0), on_field)
    assert found == pytest.approx(transform(view(13), on_field), abs=1)
