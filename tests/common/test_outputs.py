"""The rule for what an output may replace."""

import os
from pathlib import Path

import pytest

from common.errors import BadInput
from common.files import output

TESTS = Path(__file__).parents[1]
FILES = {
    "game": (TESTS / "game/records/samples/game-1.game").read_bytes(),
    "league": (TESTS / "league/samples/format-2.league").read_bytes(),
    "torn league": (TESTS / "league/samples/format-2.league").read_bytes()[:700],
    "backup": (TESTS / "common/backup/samples/backup-1.zip").read_bytes(),
    "field": (TESTS / "vision/samples/field-1.field").read_bytes(),
    "report": (TESTS / "controller/review/samples/play-1.report").read_bytes(),
    "picture": b"\x89PNG\r\n\x1a\n",
    "poses": b"frame,player,x_mm,y_mm,heading_deg,upright\n",
    "scores": b"home,away,home_score,away_score\nBears,Lions,21,7\n",
}
NEVER_REPLACED = ("game", "league", "torn league", "backup")


def write(path, data, force=False):
    with output(path, force=force) as scratch:
        scratch.write_bytes(data)


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("old", FILES)
def test_what_each_kind_of_file_may_be_replaced_by(old, force, tmp_path):
    path = tmp_path / "any name"
    for new, data in FILES.items():
        path.write_bytes(FILES[old])
        if old not in NEVER_REPLACED and (force or (old == new and old in ("field", "picture", "poses"))):
            write(path, data + b"\n", force)
            assert path.read_bytes() == data + b"\n"
        else:
            with pytest.raises(BadInput, match="any name") as refusal:
                write(path, data + b"\n", force)
            assert ("--force" in str(refusal.value)) == (old not in NEVER_REPLACED)
            assert path.read_bytes() == FILES[old]
        assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("old", [b"", FILES["scores"]])
def test_an_empty_file_or_the_same_one_is_no_loss(old, tmp_path):
    (path := tmp_path / "schedule.csv").write_bytes(old)
    write(path, FILES["scores"])
    assert path.read_bytes() == FILES["scores"]


def test_a_link_is_judged_by_what_it_leads_to(tmp_path):
    (tmp_path / "cup.league").write_bytes(FILES["league"])
    (tmp_path / "link").symlink_to("cup.league")
    with pytest.raises(BadInput, match="never overwritten"):
        write(tmp_path / "link", b"words", force=True)


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    path = tmp_path / "week3.game"
    with pytest.raises(BadInput, match="never overwritten"), output(path) as scratch:
        scratch.write_bytes(FILES["poses"])
        path.write_bytes(FILES["game"])
    assert path.read_bytes() == FILES["game"]


def test_a_device_is_written_to():
    write(Path(os.devnull), b"words")
    assert not Path(os.devnull).is_file()
