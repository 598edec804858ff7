"""Compiling is done once, and again when a compiled loop's file changes."""

import os

import numba
import pytest

from buzzref import compiling


@pytest.fixture
def clone(tmp_path, monkeypatch):
    (tmp_path / "vision").mkdir()
    (tmp_path / "vision/edges.py").write_text("@kernel\ndef fit(): ...\n")
    (tmp_path / "vision/clip.py").write_text("def read(): ...\n")
    monkeypatch.setattr(compiling, "_ROOT", tmp_path)
    monkeypatch.setattr(compiling, "_STAMP", tmp_path / "vision/__pycache__/compiled")
    return tmp_path


def test_it_is_due_only_after_a_loops_file_has_changed(clone, monkeypatch, capsys):
    runs = []
    monkeypatch.setattr(compiling, "run_every_loop", lambda: runs.append(numba.njit(lambda: 1)()))
    assert [compiling.main(words) for words in (["--check"], [], ["--check"], [])] == [1, 0, 0, 0]
    assert len(runs) == 1 and capsys.readouterr().err.count("Compiling") == 1
    os.utime(clone / "vision/clip.py", (0, 0))
    assert compiling.main(["--check"]) == 0
    os.utime(clone / "vision/edges.py", (0, 0))
    assert compiling.main(["--check"]) == 1


def test_a_run_that_is_cut_short_is_done_again(clone, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr(compiling, "run_every_loop", interrupted)
    with pytest.raises(KeyboardInterrupt):
        compiling.main([])
    assert compiling.main(["--check"]) == 1
