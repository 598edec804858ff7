"""The same commit calibrates and reviews the same synthetic clips on both processors."""

import json
import os
import shutil
import subprocess
import sys

from scripts.measuring.arm64.system import PROJECT

CLIPS = 3
TOLERANCES = {"call": None, "certain": None, "time_s": 0.02, "called_s": 0.04, "spot_yd": 0.05}
"""The processors round differently. `called_s` may move by one frame."""


def compare(work, emulated):
    shutil.rmtree(work, ignore_errors=True)
    source, footage = work / "source", work / "footage/rig01"
    source.mkdir(parents=True)
    commit = subprocess.check_output(["git", "archive", "HEAD"], cwd=PROJECT)
    subprocess.run(["tar", "-x", "-C", source], input=commit, check=True)

    def run(python, *words):
        """Each processor has its own data and its own compiled loops."""
        own = work / ("arm64" if python == emulated else "native")
        own.mkdir(exist_ok=True)
        settings = {"BUZZREF_HOME": own / "home", "NUMBA_CACHE_DIR": own / "numba", "PYTHONPATH": source}
        command = [python, "-m", *(str(word).replace("OWN/", f"{own}/") for word in words)]
        return subprocess.check_output(command, cwd=source, env=os.environ | settings, text=True)

    run(sys.executable, "simulator", footage.parent, "--seeds", 1, "--plays", CLIPS)
    rig, pythons = json.loads((footage / "rig.json").read_text()), (sys.executable, emulated)
    for python in pythons:
        run(python, "buzzref", "calibrate", footage / "empty.jpg", *_sizes(rig), "--output", "OWN/rig.field")
    alike = True
    for play in rig["plays"]:
        words = ["review", footage / play["clip"], "--field", "OWN/rig.field", "--json"]
        words += ["--carrier", "{},{}".format(*play["carrier_px"])]
        words += ["--offense", play["offense"], "--toward", play["toward"]]
        here, there = (json.loads(run(python, "buzzref", *words)) for python in pythons)
        differing = [key for key, most in TOLERANCES.items() if not _near(here[key], there[key], most)]
        alike = alike and not differing
        print(f"{play['clip']}: {'DIFFERENT ' + ', '.join(differing) if differing else 'the same'}")
        for name, answer in (("here", here), ("arm64", there)):
            print(f"  {name:6}", {key: answer[key] for key in TOLERANCES}, flush=True)
    print(run(emulated, "scripts.measuring.arm64.window", work / "console.png"), end="")
    return alike


def _sizes(rig):
    words = ["--corners", *("{},{}".format(*corner) for corner in rig["corners_px"])]
    for key in ("length_mm", "width_mm", "end_zone_mm", "camera_height_mm"):
        words += [f"--{key.replace('_', '-')}", rig[key]]
    return [*words, "--base-mm", "x".join(map(str, rig["base_mm"]))]


def _near(one, other, most):
    if most is None or one is None or other is None:
        return one == other
    return abs(one - other) <= most
