"""The files in `files/`, and where each belongs."""

import difflib
import shlex
from collections.abc import Iterator
from pathlib import Path

from installer.change import SystemChange
from installer.pi import Pi, Stopped, read, succeeds

FILES = Path(__file__).parent / "files"
UNIT = "buzzref.service"
RULES = "70-buzzref.rules"
_MARK = "Written by Buzzref's scripts/set-up-pi"
_AUTOSTART = ".config/autostart/buzzref.desktop"


def add(pi: Pi, autostart: bool) -> Iterator[SystemChange]:
    for path, name in _places(pi).items():
        if path == pi.home / _AUTOSTART and not autostart:
            yield from _remove(pi, path)
            continue
        text = read(FILES / name).replace("@PYTHON@", shlex.quote(str(pi.clone / ".venv/bin/python")))
        if (old := read(path)) == text:
            continue
        if path.exists() and _MARK not in old:
            raise Stopped(f"'{path}' is in the way, and is not this set-up's. Rename it, then try again.")

        def write(path: Path = path, text: str = text) -> None:
            pi.write(path, text, "755" if text.startswith("#!") else "644")
            _reload(path)

        lines = list(difflib.unified_diff(old.splitlines(), text.splitlines(), n=0, lineterm=""))[2:]
        detail = "\n".join(line for line in lines if not line.startswith("@@"))
        yield SystemChange(f"{'Update' if old else 'Write'} {path}", write, detail)


def take_back(pi: Pi) -> Iterator[SystemChange]:
    for path in reversed(_places(pi)):
        yield from _remove(pi, path)


def _places(pi: Pi) -> dict[Path, str]:
    return {
        pi.root / "etc/udev/rules.d" / RULES: RULES,
        pi.root / "usr/local/bin/buzzref": "buzzref",
        pi.home / ".config/systemd/user" / UNIT: UNIT,
        pi.home / ".local/share/applications/buzzref.desktop": "buzzref.desktop",
        pi.home / _AUTOSTART: "buzzref.desktop",
    }


def _remove(pi: Pi, path: Path) -> Iterator[SystemChange]:
    def remove() -> None:
        if path.name == UNIT:
            succeeds("systemctl", "--user", "stop", UNIT)
        pi.remove(path)
        _reload(path)

    if _MARK in read(path):
        yield SystemChange(
            f"Close the console, and remove {path}" if path.name == UNIT else f"Remove {path}", remove
        )


def _reload(path: Path) -> None:
    """Where this fails, the next boot does it."""
    if path.name == UNIT:
        succeeds("systemctl", "--user", "daemon-reload")
    elif path.name == RULES:
        succeeds("sudo", "udevadm", "control", "--reload")
