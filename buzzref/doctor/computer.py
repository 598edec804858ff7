"""Permissions, disk, sound and past crashes."""

import getpass
import os
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from common import logs
from common.errors import BadInput
from controller.board.drivers.serial_link import arduino_ports
from gui.model.factories import Parts
from gui.model.set_up.checkup import Finding, Severity
from gui.model.sound.mixer import Mixer
from gui.model.sound.speaker import BLOCK, audio_stream
from gui.model.sound.voice import synthesize
from vision.reel import SPARE_BYTES

DEVICES = Path("/dev")
_FOR_A_GAME_BYTES = 10**9
_RECENT_S = 7 * 24 * 3600
_READ_WRITE = os.R_OK | os.W_OK


def permissions(home: Path, parts: Parts) -> Iterator[Finding]:
    closed = [_data_closed(home), *(_device_closed(devices) for devices in _devices(parts))]
    yield from filter(None, closed)
    if not any(closed):
        yield Finding(
            "permissions", Severity.OK, f"You may use '{home}' and the devices that are plugged in."
        )


def _data_closed(home: Path) -> Finding | None:
    # With no log in it, it may be a system's folder, which nobody should be told to take over.
    if not os.path.isdir(home) or not (os.access(home, _READ_WRITE) or os.access(home / "logs", os.F_OK)):  # noqa: PTH112
        remedy = "Set BUZZREF_HOME to a folder that you can write to."
        return Finding("permissions", Severity.PROBLEM, f"The data folder '{home}' cannot be used.", remedy)
    inside = (Path(folder, name) for folder, folders, files in os.walk(home) for name in folders + files)
    for path in (home, *inside):
        if not os.access(path, _READ_WRITE) and os.access(path, os.F_OK):
            words, folder = f"You may not change '{path}'.", shlex.quote(str(home))
            remedy = (
                "Give yourself full control of it, in its Properties."
                if sys.platform == "win32"
                else f"Run: sudo chown -R $USER {folder} && chmod -R u+rwX {folder} "
                "(never start Buzzref with sudo)."
            )
            return Finding("permissions", Severity.PROBLEM, words, remedy)
    return None


def _devices(parts: Parts) -> Iterator[list[Path]]:
    """For each part, the device files of which it needs one."""
    if sys.platform != "linux":
        return
    kind, _, port = parts.board.strip().partition(":")
    if kind.lower() == "serial":
        yield [Path(name) for name in ([port] if port else arduino_ports())]
    elif kind.lower().startswith("gpio"):
        yield sorted(DEVICES.glob("gpiochip*"))
    if parts.camera:
        yield sorted(DEVICES.glob("media*" if parts.camera == "pi" else "video*"))


def _device_closed(devices: list[Path]) -> Finding | None:
    if sys.platform == "win32":
        return None
    present = [device for device in devices if os.access(device, os.F_OK)]
    if not present or any(os.access(device, _READ_WRITE) for device in present):
        return None
    import grp

    remedy = "On a Pi, run scripts/set-up-pi and restart. Elsewhere, ask whoever runs this computer."
    with suppress(KeyError, OSError):
        group = grp.getgrgid(present[0].stat().st_gid)
        if getpass.getuser() in group.gr_mem and group.gr_gid not in os.getgroups():
            remedy = f"You have joined the group '{group.gr_name}'. Restart the computer to make it count."
        elif group.gr_gid:
            remedy = f"Run 'sudo usermod -aG {group.gr_name} $USER', then restart the computer."
    return Finding("permissions", Severity.PROBLEM, f"You may not use '{present[0]}'.", remedy)


def disk(home: Path, clips_gb: float) -> Iterator[Finding]:
    free = shutil.disk_usage(next(place for place in (home, *home.absolute().parents) if place.exists())).free
    clips = 0
    with suppress(OSError):
        clips = sum(clip.stat().st_size for clip in home.glob("clips/*/*.mov"))
    words = f"{free / 1e9:.1f} GB is free."
    remedy = f"Delete files that you can spare, such as old games' videos in '{home / 'clips'}'."
    if free < SPARE_BYTES:
        yield Finding("disk", Severity.PROBLEM, f"{words} No play can be recorded for replay.", remedy)
    elif free < _FOR_A_GAME_BYTES:
        yield Finding("disk", Severity.WARNING, f"{words} Clips may not be saved.", remedy)
    elif free < _FOR_A_GAME_BYTES + clips_gb * 1e9 - clips:
        remedy = "Choose less room for them under 'Sound, pedals and clips', or free some space."
        yield Finding("disk", Severity.WARNING, f"{words} {clips_gb:g} GB of clips would fill it.", remedy)
    else:
        yield Finding("disk", Severity.OK, words)


def sound(muted: bool) -> Iterator[Finding]:
    if muted:
        remedy = "Under 'Sound, pedals and clips' in the console, press 'Whistle is off'."
        yield Finding("sound", Severity.WARNING, "The console is muted.", remedy)
        return
    try:
        with audio_stream() as write:
            write(Mixer().block(BLOCK))
        synthesize("Ready.")
    except BadInput as refusal:
        remedy = (
            "On Linux, run 'sudo apt install libportaudio2 espeak-ng'. Plug in a speaker, and choose it in "
            "the desktop's volume control. A Pi 5 has no sound jack."
        )
        yield Finding("sound", Severity.WARNING, str(refusal), remedy)
    else:
        words = "It played a moment of silence, and has a voice. Only your ears can check the speaker."
        yield Finding("sound", Severity.OK, words)


def crashes(folder: Path) -> Iterator[Finding]:
    times_s = []
    with suppress(OSError):
        if (faults := (folder / logs.FAULTS).stat()).st_size:
            times_s.append(faults.st_mtime)
    if failed := logs.last_failure(folder):
        times_s.append(failed.timestamp())
    if times_s and time.time() - max(times_s) < _RECENT_S:
        words = f"A part of Buzzref crashed on {datetime.fromtimestamp(max(times_s)):%Y-%m-%d at %H:%M}."
        yield Finding("log", Severity.WARNING, words, f"Please report it, with the files in '{folder}'.")
    else:
        yield Finding("log", Severity.OK, f"No crash in the last week. The log is in '{folder}'.")
