"""Whatever is done to a field, a report or a picture, it is used or refused in plain words."""

import io
import json
import zipfile
from itertools import islice
from pathlib import Path

import numpy as np
import PIL.Image
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import BadInput
from controller.pipeline import Pipeline
from controller.review import play_report
from controller.review.clip_review import review
from scripts.measuring.spoiling import members, spoilt_bytes, spoilt_json, understated, zipped
from vision import pictures
from vision.clip import Clip
from vision.field import Field

SAMPLE = Path(__file__).parent / "samples" / "play-1.report"
REPORT = members(SAMPLE)
FIELD = members(io.BytesIO(REPORT["field"]))
FIELD_FACTS = json.loads(FIELD["field.json"])
FEWER = settings(max_examples=settings().max_examples // 3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("spoilt")


@pytest.fixture(scope="module")
def sample():
    with play_report.opened(SAMPLE) as (report, video), Clip(video) as clip:
        return report, list(islice(clip.frames(), 3))


def field_from(data):
    return Field.read(io.BytesIO(data), "'odd'")


@FEWER
@given(spoilt_json(FIELD_FACTS))
def test_a_field_that_loads_can_be_reviewed_with(sample, facts):
    report, frames = sample
    try:
        field = field_from(zipped(FIELD | {"field.json": json.dumps(facts)}))
        finding = review(Pipeline(field, report.rules), frames, report.question)
    except BadInput as refusal:
        assert "Calibrate" in str(refusal) or "'" in str(refusal)
    else:
        assert finding.frames == 3


@given(spoilt_bytes(REPORT["field"]))
def test_a_field_with_bytes_changed_is_the_same_field_or_refused(sample, data):
    try:
        field = field_from(data)
    except BadInput as refusal:
        assert "'odd'" in str(refusal)
    else:
        assert (field.lens.packed() == sample[0].field.lens.packed()).all()


@pytest.mark.parametrize(
    "lens",
    [
        {"sensor": (np.eye(3) * [1e-9, 1e-9, 1]).tolist()},
        {"sensor": (np.eye(3) * [1e7, 1e7, 1]).tolist()},
        {"ground": np.zeros((3, 3)).tolist()},
        {"bend": [1e30, 0]},
        {"below_mm": [1e8, 0]},
    ],
)
def test_a_lens_that_no_camera_has(lens):
    facts = FIELD_FACTS | {"lens": FIELD_FACTS["lens"] | lens}
    with pytest.raises(BadInput, match="damaged"):
        field_from(zipped(FIELD | {"field.json": json.dumps(facts)}))


@pytest.mark.parametrize(
    "data",
    [
        lambda: zipped(FIELD, zipfile.ZIP_LZMA),
        lambda: understated(zipped(FIELD, zipfile.ZIP_DEFLATED), "empty.jpg"),
        lambda: zipped(FIELD | {"field.json": "[" * 100_000}),
        lambda: zipped(FIELD | {"empty.jpg": saved(PIL.Image.new("RGB", (1, 1)), "JPEG")}),
    ],
)
def test_an_archive_that_is_no_field(data):
    with pytest.raises(BadInput, match="damaged"):
        field_from(data())


@FEWER
@given(spoilt_json(json.loads(REPORT["report.json"]), ["tackle", "front_only", "left", "white"]))
def test_a_report_that_opens_can_be_reviewed(folder, sample, facts):
    (folder / "odd.report").write_bytes(zipped(REPORT | {"report.json": json.dumps(facts)}))
    try:
        with play_report.opened(folder / "odd.report") as (report, _):
            finding = review(Pipeline(report.field, report.rules), sample[1], report.question)
    except BadInput as refusal:
        assert "'" in str(refusal)
    else:
        assert finding.frames == 3


def saved(picture, kind, **options):
    pillow_heif.register_heif_opener()
    picture.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def photo():
    """Green, with a red top left corner."""
    picture = PIL.Image.new("RGB", (96, 64), (30, 140, 50))
    picture.paste((220, 20, 20), (0, 0, 32, 32))
    return picture


def held_upright():
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    return exif.tobytes()


PHOTOS = {
    "JPEG": lambda: saved(photo(), "JPEG"),
    "progressive": lambda: saved(photo(), "JPEG", progressive=True),
    "turned": lambda: saved(photo().rotate(90, expand=True), "JPEG", exif=held_upright()),
    "a motion photo": lambda: saved(photo(), "JPEG") + REPORT["clip"][:3000],
    "with a gain map": lambda: saved(photo(), "MPO", save_all=True, append_images=[photo().convert("L")]),
    "CMYK": lambda: saved(photo().convert("CMYK"), "JPEG"),
    "HEIC": lambda: saved(photo(), "HEIF"),
    "HEIC, turned": lambda: saved(photo().rotate(90, expand=True), "HEIF", exif=held_upright()),
    "a screenshot": lambda: saved(photo().convert("RGBA"), "PNG"),
    "a palette": lambda: saved(photo().quantize(), "PNG"),
    "WebP": lambda: saved(photo(), "WEBP"),
    "TIFF, turned": lambda: saved(photo().rotate(90, expand=True), "TIFF", exif=held_upright()),
    "BMP": lambda: saved(photo(), "BMP"),
}


@pytest.mark.parametrize("how", PHOTOS)
def test_a_photo_is_the_same_however_it_was_saved(how):
    picture = pictures.decode_picture(PHOTOS[how](), "'photo'")
    assert picture.shape == (64, 96, 3)
    assert np.abs(picture[[10, 50], [10, 80]] - [[20, 20, 220], [50, 140, 30]]).max() < 12


@given(st.sampled_from(sorted(PHOTOS)), st.data())
def test_a_photo_with_bytes_changed(how, data):
    try:
        picture = pictures.decode_picture(data.draw(spoilt_bytes(PHOTOS[how]())), "'photo'")
    except BadInput as refusal:
        assert "'photo'" in str(refusal)
    else:
        assert picture.shape[2] == 3 and picture.dtype == np.uint8


def test_a_video_may_be_larger_than_a_picture_may(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 100)
    with pytest.raises(pictures.NotAPicture):
        pictures.decode_picture(REPORT["clip"], "'clip'")
    with pytest.raises(BadInput, match="smaller JPEG") as refusal:
        pictures.decode_picture(PHOTOS["JPEG"](), "'photo'")
    assert refusal.type is BadInput


def test_a_picture_too_long_to_scale():
    assert (
        pictures.decode_picture(saved(PIL.Image.new("1", (30_000, 1)), "PNG"), "'strip'").shape[1] == 30_000
    )
    with pytest.raises(BadInput, match="30,000 on a side"):
        pictures.decode_picture(saved(PIL.Image.new("1", (30_001, 1)), "PNG"), "'strip'")
