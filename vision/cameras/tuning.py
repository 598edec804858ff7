"""libcamera's tuning of a Pi camera, less what makes one frame depend on others. No option turns that off."""

import json
from pathlib import Path

from vision.cameras.rpicam_output import Mode

FOLDER = Path("/usr/share/libcamera/ipa/rpi")


def steady_tuning(mode: Mode) -> str:
    """Spatial denoise stays. Raises as reading and walking JSON does."""
    path = FOLDER / ("pisp" if mode.on_pi_5 else "vc4") / f"{mode.sensor}.json"
    tuning = json.loads(path.read_bytes(), object_hook=_without_temporal_denoise)
    for algorithm in tuning["algorithms"]:
        if "rpi.contrast" in algorithm:
            algorithm["rpi.contrast"]["ce_enable"] = 0
    return json.dumps(tuning, indent=1)


def _without_temporal_denoise(section: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in section.items() if name != "tdn"}
