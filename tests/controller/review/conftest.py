import json
from dataclasses import dataclass
from pathlib import Path

import pytest

import buzzref
from simulator import RigDesign
from simulator.footage import write_rig

SIZES = ("--length-mm", 762, "--width-mm", 406, "--end-zone-mm", 76, "--base-mm", "27x16x5")


@dataclass
class Footage:
    empty: Path
    clip: Path
    field: Path
    corners: list[str]
    play: dict
    sizes = (*SIZES, "--camera-height-mm", 1050)

    def said(self, tap=None):
        x, y = self.play["carrier_px"] if tap is None else tap
        return ["--carrier", f"{x},{y}", "--offense", self.play["offense"], "--toward", self.play["toward"]]

    def is_called(self, answer):
        truth = self.play["truth"]
        assert (answer["call"], answer["certain"]) == (truth["call"], True), answer["reason"]
        assert truth["window_s"][0] <= answer["time_s"] <= truth["window_s"][1]
        assert answer["spot_yd"] == pytest.approx(truth["spot_yd"], abs=0.5)


@pytest.fixture(scope="session")
def footage(tmp_path_factory):
    """A synthetic tackle, and its field."""
    folder = tmp_path_factory.mktemp("footage")
    (clip,) = write_rig(folder, seed=1, plays=1, design=RigDesign())
    rig = json.loads((folder / "rig.json").read_text())
    corners = ["--corners", *(f"{x},{y}" for x, y in rig["corners_px"])]
    made = Footage(folder / "empty.jpg", clip, folder / "club.field", corners, rig["plays"][0])
    words = ["calibrate", made.empty, *corners, *made.sizes, "--output", made.field]
    assert buzzref.main([str(word) for word in words]) == 0
    return made


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder. Gives its output, or with `status=2` its complaint."""
    monkeypatch.chdir(tmp_path)

    def command(*words, status=0):
        capsys.readouterr()
        ended = buzzref.main([str(word) for word in words])
        out, err = capsys.readouterr()
        assert ended == status, err
        if status:
            assert not out
            return err
        return json.loads(out) if "--json" in words else out

    return command
