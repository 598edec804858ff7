import json
from functools import partial

import pytest

from buzzref import main
from buzzref.doctor import disk_speed, timing


class Report:
    def __init__(self, status, facts):
        self.status, self.findings = status, facts["findings"]
        assert facts["ready"] == (status == 0)
        assert all(one["remedy"] for one in self.findings if one["verdict"] in ("problem", "warning"))

    def verdicts(self, check):
        return [one["verdict"] for one in self.findings if one["check"] == check]

    def __getitem__(self, check):
        found = (one for one in self.findings if one["check"] == check)
        return " ".join(f"{one['verdict']}: {one['words']} {one['remedy']}".strip() for one in found)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only programs on the path are those that a test writes."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def write(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return write


@pytest.fixture
def doctor(capsys, monkeypatch, programs):
    """On a computer that follows 100 frames a second, and whose disk takes no time."""
    monkeypatch.setattr(disk_speed, "saving", partial(disk_speed.saving, clock=lambda: 0.0))
    monkeypatch.setattr(disk_speed, "_CLIP_MB", 1)
    monkeypatch.setattr(timing, "_most_fps", lambda *_: 100)

    def run(*words):
        status = main(["doctor", *map(str, words), "--json"])
        return Report(status, json.loads(capsys.readouterr().out))

    return run
