"""Checking a backup and unpacking it to one side. Nothing that is in use is touched."""

# ruff: noqa: PTH113  (pathlib raises where a name is too long or a folder is closed)

import io
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import BadZipFile, ZipFile

from common import archives
from common.backup import manifest
from common.backup.manifest import Item, Manifest
from common.errors import BadInput
from common.text import quoted, read_text
from common.versioned import JsonFormat

_STORED = JsonFormat(manifest.VERSION, "Nothing was changed. Try another copy.", manifest.FORMAT)
_SCRATCH = ".restoring-"


@dataclass(frozen=True)
class Unpacked:
    """Owns the folder in which a checked backup waits to be restored."""

    folder: Path
    facts: Manifest

    @property
    def files(self) -> list[tuple[Item, Path]]:
        """Numbered, so that no name from the archive is used until all of it has been checked."""
        return [(item, self.folder / str(number)) for number, item in enumerate(self.facts.files)]

    @property
    def words(self) -> str:
        amount = manifest.amount(len(self.facts.files), sum(item.size for item in self.facts.files))
        return f"The backup of {quoted(self.facts.made[:16].replace('T', ' '))[1:-1]} holds {amount}."

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def unpack(backup: Path, home: Path, wanted: Callable[[], bool] = lambda: True) -> Unpacked:
    """The caller holds the console's lock. `wanted` is asked before each file."""
    if not os.path.isfile(backup):
        raise BadInput(f"There is no file '{backup}'. Give one that 'buzzref backup' made.")
    for stale in home.glob(f"{_SCRATCH}*"):
        shutil.rmtree(stale, ignore_errors=True)
    try:
        with _Sipping(io.FileIO(backup)) as file, archives.opened(file) as archive:
            facts = _checked(archive, backup)
            size = sum(item.size for item in facts.files)
            if size > shutil.disk_usage(home).free:
                amount = manifest.amount(len(facts.files), size)
                raise BadInput(f"The disk under '{home}' has no room for {amount}. Free some space.")
            unpacked = Unpacked(Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=home)), facts)
            try:
                for item, path in unpacked.files:
                    if not wanted():
                        raise BadInput("The restore was called off. Nothing was changed.")
                    _extract(archive, item, path)
                    if item.name == "console.json":
                        _rehome(path, facts, home.absolute())
                if sys.platform != "win32":
                    os.sync()  # Once for all: a sync of each of thousands of files takes minutes.
            except BaseException:
                unpacked.discard()
                raise
            return unpacked
    except OSError as error:
        raise BadInput(
            f"Cannot unpack '{backup}' in '{home}': {error.strerror or error}. Nothing was changed. "
            "Check that the file is whole and can be read, and that the folder has room."
        ) from error
    except archives.DAMAGE as error:
        raise BadInput(
            f"'{backup}' is damaged, or is not a Buzzref backup. Nothing was changed. Try another copy."
        ) from error


class _Sipping(io.BufferedReader):
    """`zipfile` reads an archive's list of names in one gulp, however long that claims to be."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > manifest.MOST_LIST_BYTES:
            raise BadInput(f"'{self.name}' lists too many files. {manifest.limits()}")
        return super().read(size)


def _checked(archive: ZipFile, backup: Path) -> Manifest:
    members = {member.filename: member for member in archive.infolist() if not member.is_dir()}
    if manifest.MANIFEST not in members:
        raise BadInput(f"'{backup}' is not a Buzzref backup. Give a file that 'buzzref backup' made.")
    text = archives.member(archive, manifest.MANIFEST, manifest.MOST_LIST_BYTES)
    facts = _STORED.parse(text, Manifest, f"'{backup}'")
    if len(facts.files) > manifest.MOST_FILES or sum(item.size for item in facts.files) > manifest.MOST_BYTES:
        raise BadInput(f"'{backup}' is too large. {manifest.limits()}")
    names = {item.name for item in facts.files}
    for item in facts.files:
        safe = manifest.is_safe(item.name) and manifest.is_data(item.name)
        if not safe or names.intersection(map(str, PurePosixPath(item.name).parents)):
            raise BadInput(
                f"'{backup}' holds {quoted(item.name)}, which is no place for Buzzref's data. "
                "Nothing was changed. Use a backup that you made yourself."
            )
    sizes = {name: member.file_size for name, member in members.items() if name != manifest.MANIFEST}
    if len(names) < len(facts.files) or sizes != {manifest.DATA + one.name: one.size for one in facts.files}:
        raise BadZipFile
    return facts


def _extract(archive: ZipFile, item: Item, path: Path) -> None:
    path.touch(0o600 if item.private else 0o666)
    with archive.open(manifest.DATA + item.name) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)  # At its end, `zipfile` checks the checksum.
        if file.tell() != item.size:
            raise BadZipFile
        if sys.platform == "win32":
            file.flush()
            os.fsync(file.fileno())
    os.utime(path, (item.modified_s, item.modified_s))  # The oldest clips are dropped first.


def _rehome(settings: Path, facts: Manifest, home: Path) -> None:
    """The console remembers an unfinished game, and a league's own ruleset, by their whole paths."""
    with suppress(BadInput, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        text = read_text(settings, 1_000_000)
        stored = json.loads(text)
        if stored.get("unfinished"):
            stored["unfinished"]["path"] = _moved(stored["unfinished"]["path"], facts, home)
        if "ruleset" in stored:
            stored["ruleset"] = _moved(stored["ruleset"], facts, home)
        if stored != json.loads(text):
            settings.write_text(json.dumps(stored, indent=1) + "\n")


def _moved(path: str, facts: Manifest, home: Path) -> str:
    """Where a file will be once the backup is restored."""
    old = PureWindowsPath(path)  # It takes either kind of slash.
    if old.is_relative_to(facts.home):
        return path if facts.home == str(home) else str(home.joinpath(*old.relative_to(facts.home).parts))
    copies = (home / item.name for item in facts.files if item.origin == path)
    return path if os.path.isfile(path) else str(next(copies, path))
