import subprocess
import sys
from pathlib import Path

import pytest

SHEET = Path(__file__).parents[1] / "game/records/samples/sheet-1.csv"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [["game", "check", SHEET, "--json"], ["rules", "--help"]])
def test_output_to_a_full_disk_is_explained(words, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "buzzref", *words]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    said = "buzzref: Cannot write the output: No space left on device. Free some space.\n"
    assert (done.returncode, done.stderr) == (2, said)
