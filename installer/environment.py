"""The clone's .venv, with the tracker's loops compiled."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from installer.change import SystemChange
from installer.pi import Pi, Stopped, run, succeeds
from installer.record import InstallRecord


def add(pi: Pi, record: InstallRecord) -> Iterator[SystemChange]:
    folder, set_up = pi.clone / ".venv", pi.clone / "scripts/set-up"

    def install() -> None:
        if not folder.exists():
            record.environments = sorted({*record.environments, str(pi.clone)})
            record.save(pi)
        run(set_up)
        if not succeeds(set_up, "check"):
            raise Stopped(f"Compiling failed: see above. Delete '{folder}', then try again.")

    if not succeeds(set_up, "check"):
        yield SystemChange(
            f"Install Buzzref into {folder} and compile its tracker, which takes minutes", install
        )


def take_back(record: InstallRecord) -> Iterator[SystemChange]:
    for folder in (Path(clone, ".venv") for clone in record.environments):
        if (folder / "pyvenv.cfg").exists():
            yield SystemChange(f"Remove {folder}", partial(shutil.rmtree, folder))
