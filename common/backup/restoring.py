"""Putting an unpacked backup in place. What it replaces is moved aside, and nothing is deleted."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from common import locks
from common.backup import leagues, manifest
from common.backup.manifest import Item
from common.backup.unpacking import Unpacked
from common.database import is_database
from common.errors import BadInput
from common.file_names import unused
from common.text import counted, quoted

_DATABASE_HEADER = 100  # It counts changes, so it differs between a file and its copy.


def restore(unpacked: Unpacked, home: Path) -> str:
    """The caller holds the console's lock, and has no game open. Gives what to tell the user."""
    mover = _Mover(home)
    try:
        with locks.without_hosts(home):
            placed = mover.place_all(unpacked)
    finally:
        unpacked.discard()
    same = len(unpacked.files) - len(placed)
    lines = [f"Restored {manifest.amount(len(placed), sum(item.size for item in placed))}."] if placed else []
    lines += [f"Already as in the backup: {counted(same, 'file')}."] if same else []
    if mover.replaced:
        lines.append(f"The files that they replaced are in '{mover.aside}'.")
    for item in unpacked.facts.files:
        if item.origin and item in placed:
            lines.append(f"The copy of {quoted(item.origin)} is now '{home / item.name}'.")
        if item.origin and item.name.startswith("leagues/") and is_database(Path(item.origin)):
            leagues.note(home, Path(item.origin))
    return "\n".join(lines)


class _Mover:
    def __init__(self, home: Path) -> None:
        self._home = home
        self.aside = unused(home / "replaced", f"{datetime.now():%Y-%m-%d %H-%M-%S}", "")
        self.replaced = False
        self._moves: list[tuple[Path, Path]] = []

    def place_all(self, unpacked: Unpacked) -> list[Item]:
        """All or none."""
        try:
            return [item for item, new in unpacked.files if self._place(item, new)]
        except BaseException as error:
            for source, target in reversed(self._moves):
                with suppress(OSError):
                    if not os.path.lexists(source):
                        shutil.move(target, source)
            if not isinstance(error, OSError):
                raise
            raise BadInput(
                f"Cannot restore '{error.filename or self._home}': {error.strerror or error}. Your data is "
                "as it was. 'buzzref doctor' checks the folder's permissions and its room."
            ) from error

    def _place(self, item: Item, new: Path) -> bool:
        target = self._home / item.name
        # Nothing is written outside the data folder, wherever an archive says that a file came from.
        if _same(new, target) or (item.origin and _same(new, Path(item.origin))):
            return False
        # A journal left by a crash belongs to the old file, and SQLite would play it into the new one.
        for name in (item.name, f"{item.name}-journal"):
            if os.path.lexists(self._home / name):
                self._move(self._home / name, self.aside / name)
                self.replaced = True
        self._move(new, target)
        return True

    def _move(self, source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(target):
            raise FileExistsError(0, "it is in the way", str(target))
        try:
            shutil.move(source, target)
        except BaseException:
            with suppress(OSError):  # Half a copy, on the way to another disk.
                if os.path.lexists(source):
                    target.unlink()
            raise
        self._moves.append((source, target))


def _same(new: Path, old: Path) -> bool:
    with suppress(OSError, ValueError):
        if old.is_file() and old.stat().st_size == new.stat().st_size and not Path(f"{old}-journal").exists():
            start = _DATABASE_HEADER if is_database(new) and is_database(old) else 0
            with new.open("rb") as one, old.open("rb") as other:
                one.seek(start), other.seek(start)
                while (chunk := one.read(1 << 20)) == other.read(1 << 20):
                    if not chunk:
                        return True
    return False
