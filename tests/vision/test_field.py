import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from common.errors import BadInput
from vision.field import Field, GapReading
from vision.sizes import BaseSize, FieldSize

SAMPLE = Path(__file__).parent / "samples" / "field-1.field"


def test_format_1_still_reads():
    field = Field.load(SAMPLE)
    assert (field.size, field.base) == (FieldSize(762, 406, 76), BaseSize(27, 16, 5))
    assert (field.lens.height_mm, field.empty.shape, field.guessed) == (1050, (360, 640, 3), False)
    assert (field.misfit, field.checked, field.gap_doubt_mm) == (None, (), 0)
    # Just outside the corners lies the white of the sidelines, and just inside the turf.
    paint, turf = (field.to_pixels([[20, y], [740, 406 - y]]).round().astype(int) for y in (-4, 20))
    assert field.empty[paint[:, 1], paint[:, 0]].min() > 180 > field.empty[turf[:, 1], turf[:, 0]].max()


def test_a_field_comes_back_as_it_was_saved(tmp_path):
    field = replace(Field.load(SAMPLE), guessed=True, misfit=0.1).with_check([GapReading(0, 0.9, 0.3)], 0.8)
    field.save(tmp_path / "again")
    again = Field.load(tmp_path / "again")
    assert (again.misfit, again.checked, again.gap_doubt_mm) == (0.1, field.checked, 0.8)
    assert again.guessed and again.error_mm == field.error_mm
    assert (again.lens.packed() == field.lens.packed()).all()
    assert np.abs(again.empty.astype(int) - field.empty).mean() < 1


@pytest.mark.parametrize("height_mm", [0, 5, 33])
def test_pixels_lead_back_to_millimetres(height_mm):
    field, points = Field.load(SAMPLE), np.array([[-76.0, 0], [381, 203], [838, 406]])
    assert field.to_field(field.to_pixels(points, height_mm), height_mm) == pytest.approx(points, abs=1e-3)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer Buzzref"),
        ({"version": None}, "damaged"),
        ({"error_mm": float("nan")}, "damaged"),
        ({"error_mm": 10**400}, "damaged"),
        ({"gap_doubt_mm": -1}, "damaged"),
        ({"checked": [{"true_mm": "a card"}]}, "damaged"),
        ({"lens": {}}, "damaged"),
        ({"size": {"length_mm": 1, "width_mm": 1, "end_zone_mm": 1}}, "damaged"),
    ],
)
def test_a_changed_file_is_refused(tmp_path, change, cause):
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(tmp_path / "odd.field", "w") as new:
        new.writestr("field.json", json.dumps(json.loads(old.read("field.json")) | change))
        new.writestr("empty.jpg", old.read("empty.jpg"))
    with pytest.raises(BadInput, match=f"odd.field.*{cause}"):
        Field.load(tmp_path / "odd.field")


def test_a_picture_too_noisy_to_keep_whole_is_still_read_back(tmp_path, monkeypatch):
    monkeypatch.setattr("vision.field.MOST_BYTES", 1_400_000)
    noise = np.random.default_rng(0).integers(0, 255, (360, 640, 3), np.uint8)
    replace(Field.load(SAMPLE), empty=noise).save(tmp_path / "noisy")
    assert (tmp_path / "noisy").stat().st_size < 400_000
    assert Field.load(tmp_path / "noisy").empty.shape == noise.shape


def test_a_size_in_inches_is_converted_in_the_refusal():
    with pytest.raises(BadInput, match="30 inches are 762"):
        FieldSize(30, 16, 3)
