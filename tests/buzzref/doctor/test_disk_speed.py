import os

import pytest

from buzzref.doctor.disk_speed import saving


@pytest.mark.parametrize(
    ("sync_s", "mb_s", "verdict", "said"),
    [
        (0.02, 20, "ok", "20 MB a second"),
        (0.9, 20, "warning", "900 ms"),
        (0.02, 2, "warning", "2 MB a second"),
    ],
)
def test_a_card_that_stalls_or_crawls_is_named(tmp_path, monkeypatch, sync_s, mb_s, verdict, said):
    now = [0.0]

    def sync(handle):
        now[0] += max(sync_s, os.fstat(handle).st_size / 1e6 / mb_s)

    monkeypatch.setattr(os, "fsync", sync)
    (finding,) = saving(tmp_path, lambda: now[0])
    assert finding.verdict == verdict and said in finding.words
    assert not list(tmp_path.iterdir())


def test_a_folder_that_takes_no_file_is_not_timed(tmp_path):
    assert [finding.verdict for finding in saving(tmp_path / "none")] == ["skipped"]
