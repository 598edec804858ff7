"""`review` and its evidence, on a synthetic tackle."""

import tracemalloc
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from controller.calls.call import Call, Kind
from controller.calls.play import Toward
from controller.pipeline import Pipeline
from controller.review.case import case_for
from controller.review.clip_review import ClipQuestion, review
from controller.review.picture import CAPTION, HEIGHT, WIDTH, zoomed
from controller.review.plot import plot_gap
from controller.review.record import ClipReel
from scripts.measuring.phones import VARIANTS
from vision.clip import Clip
from vision.events import Line
from vision.field import Field
from vision.scene import Jersey, Pose, Scene


def test_it_tells_the_call_and_writes_evidence(run, footage):
    outputs = ("--picture", "a.png", "--plot", "b.jpg", "--slow-motion", "c: é.mp4", "--poses", "d.csv")
    told = run("review", footage.clip, "--field", footage.field, *footage.said(), *outputs)
    rows = {line[:8].strip(): line[8:] for line in told.splitlines()}
    assert rows["Call"] == "Tackle"
    assert rows["Spot"].startswith(("Own", "Their", "50"))
    assert float(rows["Time"].split()[0]) == pytest.approx(footage.play["truth"]["time_s"], abs=0.1)
    assert "±" in rows["Gap"] and "defender" in rows["Reason"]
    assert cv2.imread("a.png").shape == (HEIGHT, WIDTH, 3)
    assert cv2.imread("b.jpg").std() > 10
    assert len(Path("d.csv").read_text().splitlines()) > 20 * footage.play["frames"]
    with av.open("file:c: é.mp4") as video:
        stream = video.streams.video[0]
        assert (stream.name, stream.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 30)
        assert 5 < stream.frames / 30 < 10
    data = Path("c: é.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("kind", ["mjpeg", "smaller", "hand-held-from-clip"])
def test_the_call_is_the_same_from_a_phone(run, footage, kind):
    variant, field = VARIANTS[kind], footage.field
    variant.write(footage.clip, "phone.mov")
    if variant.from_clip:
        made = run("calibrate", "phone.mov", *footage.sizes, "--output", field := "own.field", "--json")
        assert made["guessed"] and made["ratings"]["fps"]["value"] == 30
    tap = variant.tap(footage.play["carrier_px"], 1920, 1080)
    footage.is_called(run("review", "phone.mov", "--field", field, *footage.said(tap), "--json"))


@pytest.fixture
def recorded(footage, tmp_path):
    """Player 0 passes 2 mm from player 1 at one second, and reaches the top sideline at two."""
    pipeline = Pipeline(Field.load(footage.field))
    with closing(ClipReel(tmp_path)) as reel:
        for frame in range(70):
            time_s = frame / 30
            poses = (
                Pose(0, 300, 213.5 - 100 * time_s, 270, Jersey.DARK),
                Pose(1, 318 + 20 * abs(time_s - 1), 113.5, 270, Jersey.WHITE, seen=frame != 20),
                Pose(2, 283.5, 213.5 - 100 * time_s, 270, Jersey.DARK),
            )
            pipeline.scene = Scene(time_s, poses)
            reel.add_frame(pipeline.scene.time_s)
            reel.keep(pipeline, pipeline.scene.time_s)
        yield pipeline, reel.record(pipeline.field)


def test_any_two_figures_can_be_measured(recorded):
    case = case_for(
        recorded[1], Call(Kind.TACKLE, True, "", 1.0, gap_mm=2, carrier=0, tackler=1), Toward.LEFT
    )
    gaps = case.gaps()
    assert (case.index, gaps[30][1].mm, gaps[20][1]) == (30, pytest.approx(2), None)
    assert [gap.mm for _, gap in replace(case, other=2).gaps()] == pytest.approx([0.5] * 70)


def test_a_line_call_shows_the_frame_whose_gap_it_gives(recorded):
    call = Call(Kind.OUT_OF_BOUNDS, True, "", 2.0, gap_mm=-3.1, gap_sigma_mm=0.3, carrier=0, frame_s=61 / 30)
    case = case_for(recorded[1], call, Toward.LEFT)
    assert (case.index, case.other, case.gap(recorded[1][61]).mm) == (61, Line.SIDELINE, -3.1)


@pytest.mark.parametrize(("gap_mm", "words"), [(0.5, ", but a knock"), (0.2, ": touching")])
def test_the_frame_that_a_tackle_rests_on_shows_the_rulings_gap_and_its_meaning(recorded, gap_mm, words):
    call = Call(
        Kind.TACKLE, True, "", 0.98, gap_mm=gap_mm, gap_sigma_mm=0.3, carrier=0, tackler=1, frame_s=1.0
    )
    case = case_for(recorded[1], call, Toward.LEFT)
    assert case.gap_words(recorded[1][case.index]) == f"{gap_mm} ± 0.3 mm{words}"
    assert case.gap(recorded[1][case.index + 1]).mm == pytest.approx(2.67, abs=0.01)


def test_with_no_event_the_closest_shave_is_shown(recorded):
    case = case_for(recorded[1], Call(Kind.NONE, True, "", carrier=0), Toward.LEFT)
    assert (case.index, case.other) == (69, Line.SIDELINE)


def test_outlines_are_drawn_where_the_bases_are(recorded):
    record = recorded[1]
    case = case_for(record, Call(Kind.TACKLE, True, "", 1.0, gap_mm=2, carrier=0, tackler=1), Toward.LEFT)
    image = np.zeros((1080, 1920, 3), np.uint8)
    cv2.fillPoly(image, [(record[30].outlines_px[1] * 16).astype(np.int32)], (0, 0, 200), shift=4)
    blue, _, red = cv2.split(zoomed(case, 30, image)[: HEIGHT - CAPTION])
    base = ((red > 150) & (zoomed(case, 30, image * 0)[: HEIGHT - CAPTION, :, 2] < 50)).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(base)
    across = np.flatnonzero(blue[top + height // 2, left - 8 :] > 240) - 8
    assert across[0] == pytest.approx(0, abs=8) and across[-1] == pytest.approx(width, abs=8)


def test_evidence_of_a_carrier_who_was_never_seen(recorded):
    case = case_for(recorded[1], Call(Kind.NONE, False, "Not seen. " * 60, carrier=9), Toward.LEFT)
    assert zoomed(case, case.index, recorded[0].field.empty)[:500].mean() > 30
    assert plot_gap(case).ndim == 3


def test_a_long_record_waits_on_disk(footage, tmp_path):
    pipeline, reel, times = Pipeline(Field.load(footage.field)), ClipReel(tmp_path), count()
    poses = tuple(Pose(k, 30.0 * k, 99.0, 0.0, Jersey.DARK, spread=(0.1,) * 9) for k in range(22))

    def add(frames):
        for _ in range(frames):
            pipeline.scene = Scene(next(times) / 30, poses)
            reel.add_frame(pipeline.scene.time_s)
            reel.keep(pipeline, pipeline.scene.time_s)

    add(1000)
    tracemalloc.start()
    add(100)
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert grown < 100_000
    reel.close()
    assert reel.record(pipeline.field)[1099].poses[21] == poses[21]


def test_the_first_frame_under_a_grid_keeps_its_pixels(run, footage):
    assert "--carrier" in run("clip", "frame", footage.clip, "--output", "first.png")
    with Clip(footage.clip) as clip:
        first, shown = next(clip.frames()).image, cv2.imread("first.png")
    assert (shown[501:600, 801:900] == first[501:600, 801:900]).all()
    assert (shown[501:600, 800, 2] > 170).all()
    assert "would be lost" in run("clip", "frame", "first.png", "--output", "first.png", status=2)


def test_a_clip_cut_off_at_the_frame_of_the_call_gives_the_same_frame(footage):
    field, play = Field.load(footage.field), footage.play
    question = ClipQuestion(tuple(play["carrier_px"]), Jersey(play["offense"]), Toward(play["toward"]))
    with Clip(footage.clip) as clip:
        frames = list(clip.frames())
    called_s = review(Pipeline(field), frames, question).call.called_s
    cut = [frame for frame in frames if frame.time_s <= called_s]
    assert review(Pipeline(field), cut, question).call.called_s == called_s == cut[-1].time_s
    assert review(Pipeline(field), cut[:-1], question).call.called_s is None


def test_the_size_of_a_base_may_be_left_out(footage, run):
    sizes = [word for word in footage.sizes if word not in ("--base-mm", "27x16x5")]
    assert "% of their points" in run("calibrate", footage.empty, *footage.corners, *sizes, "--output", "own")
    assert Field.load("own").base == Field.load(footage.field).base
