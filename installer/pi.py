"""The Pi that is being set up: what it is, and its files and commands."""

import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

RELEASES = ("bookworm", "trixie")
BOOT_CONFIG = "boot/firmware/config.txt"
_ELSEWHERE = "scripts/run needs no such set-up: see docs/installing.md."
_IMAGER = "Write 'Raspberry Pi OS (64-bit)' to a card with Raspberry Pi Imager."


class Stopped(Exception):
    """The message gives cause and remedy."""


@dataclass(frozen=True)
class Pi:
    """Owns the paths of the system that is being set up."""

    root: Path
    home: Path
    clone: Path

    def check(self) -> None:
        if "Raspberry Pi" not in read(self.root / "sys/firmware/devicetree/base/model"):
            raise Stopped(f"This computer is not a Raspberry Pi. {_ELSEWHERE}")
        lines = (line.partition("=") for line in read(self.root / "etc/os-release").splitlines())
        release = {key: value.strip('"') for key, _, value in lines}
        if release.get("VERSION_CODENAME") not in RELEASES or not (self.root / "etc/rpi-issue").exists():
            raise Stopped(
                f"This Pi runs '{release.get('PRETTY_NAME', 'an unknown system')}', which is not "
                f"Raspberry Pi OS Bookworm or Trixie. {_IMAGER}"
            )
        # Not uname: the 32-bit system boots a 64-bit kernel too.
        if (kind := ask("dpkg", "--print-architecture").strip()) != "arm64":
            raise Stopped(f"This system is 32-bit ('{kind}'), and Buzzref needs 64. {_IMAGER}")
        if not (self.root / BOOT_CONFIG).is_file():
            raise Stopped(f"There is no '{self.root / BOOT_CONFIG}'. Restart the Pi, then try again.")

    def write(self, path: Path, text: str, mode: str | None) -> None:
        """Whole or not at all: a Pi does not boot from half a config.txt. Its disk has no modes."""
        sudo, scratch = self._sudo(path), path.with_name(f".{path.name}.new")
        run(*sudo, "mkdir", "-p", path.parent)
        try:
            ask(*sudo, "tee", scratch, given=text)
            if mode:
                run(*sudo, "chmod", mode, scratch)
            run(*sudo, "sync", scratch)
            run(*sudo, "mv", "-f", scratch, path)
        except BaseException:
            self.remove(scratch)
            raise

    def remove(self, path: Path) -> None:
        run(*self._sudo(path), "rm", "-f", path)

    def _sudo(self, path: Path) -> list[str]:
        return [] if path.is_relative_to(self.home) else ["sudo"]


def read(path: Path) -> str:
    """Empty for a missing file. Written back, it gives the same bytes."""
    try:
        return path.read_bytes().decode(errors="surrogateescape")
    except FileNotFoundError:
        return ""


def run(*words: str | Path) -> None:
    _require(words, subprocess.run(words).returncode)


def ask(*words: str | Path, given: str = "") -> str:
    done = subprocess.run(words, input=given.encode(errors="surrogateescape"), stdout=subprocess.PIPE)
    _require(words, done.returncode)
    return done.stdout.decode(errors="replace")


def succeeds(*words: str | Path) -> bool:
    return subprocess.run(words, capture_output=True).returncode == 0


def _require(words: tuple[str | Path, ...], status: int) -> None:
    if status:
        raise Stopped(
            f"'{shlex.join(map(str, words))}' failed: see above. Check the network and the free disk space, "
            "then run the same command again. It goes on from here."
        )
