"""The cameras that set-up offers, each with the name that a profile stores."""

import shutil

from vision.cameras.listing import attached


def camera_choices(chosen: str | None) -> dict[str | None, str]:
    """Labels by stored name. The chosen one is among them, also while it is unplugged."""
    choices: dict[str | None, str] = {None: "No camera"}
    choices |= {f"usb:{camera.name}": camera.name for camera in attached()} or {"usb": "USB camera"}
    if shutil.which("rpicam-vid") or chosen == "pi":
        choices["pi"] = "Pi camera"
    if chosen and chosen not in choices:
        name = chosen.partition(":")[2]
        choices[chosen] = f"USB camera {name}".strip() if name.isdigit() or not name else name
    return choices
