"""The clone's .venv, with the tracker's loops compiled."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from installer.change import SystemChange
from installer.pi import Pi, Stopped, ask, read, run, succeeds
from installer.record import InstallRecord


def add(pi: Pi, record: InstallRecord) -> Iterator[SystemChange]:
    folder, set_up = pi.clone / ".venv", pi.clone / "scripts/set-up"
    stamp = folder / "compiled"

    def install() -> None:
        if not folder.exists():
            record.environments = sorted({*record.environments, str(pi.clone)})
            record.save(pi)
        stamp.unlink(missing_ok=True)
        run(set_up)

    def compile_loops() -> None:
        with tempfile.TemporaryDirectory(prefix="buzzref-") as scratch:
            buzzref = ("env", f"BUZZREF_HOME={scratch}", folder / "bin/python", "-P", "-m", "buzzref")
            try:
                ask(*buzzref, "demo", "--plays", "1", "--json")
            except Stopped as error:
                raise Stopped(f"The play failed: see above. Delete '{folder}', then try again.") from error
        stamp.write_text(_sources(pi.clone))

    if stale := not succeeds(set_up, "check"):
        yield SystemChange(f"Install Buzzref and its libraries into {folder}", install)
    if stale or read(stamp) != _sources(pi.clone):
        yield SystemChange(
            "Compile the tracker by calling one simulated play, which takes minutes", compile_loops
        )


def take_back(record: InstallRecord) -> Iterator[SystemChange]:
    for folder in (Path(clone, ".venv") for clone in record.environments):
        if (folder / "pyvenv.cfg").exists():
            yield SystemChange(f"Remove {folder}", partial(shutil.rmtree, folder))


def _sources(clone: Path) -> str:
    """By the files' times, as Numba judges its cache."""
    paths = sorted(path for package in ("vision", "simulator") for path in (clone / package).rglob("*.py"))
    return hashlib.sha256(repr([(path, path.stat().st_mtime_ns) for path in paths]).encode()).hexdigest()
