"""Writing files so that a failure leaves the old ones whole, and a slip replaces nothing of value."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from common.errors import BadInput
from common.file_kinds import FileKind, kind_of

_NEVER_REPLACED = (FileKind.GAME_OR_LEAGUE, FileKind.BACKUP)
_REPLACE_THEIR_OWN_KIND = (FileKind.FIELD, FileKind.PICTURE, FileKind.POSES)
_PART = re.compile(r"\.buzzref-part-([0-9]{1,9})-.*|\.([0-9]{1,9})-buzzref-.*\.zip", re.DOTALL)
"""A scratch file or folder, with its writer's process number. The second form is an older backup's."""


@contextmanager
def output(path: Path, *, force: bool = False) -> Iterator[Path]:
    """Write a file that the user named. Yields a new path to write to, which then takes the place of `path`.

    A game, a league or a backup is never replaced. A field, a picture or a sheet of poses may replace a file
    of its own kind. Any other file that is there and differs is refused, unless `force` is given.
    """
    check_output(path)
    with replacing(path) as scratch:
        if scratch == path:
            yield path
            return
        scratch.unlink()  # Some writers insist on making their file.
        try:
            yield scratch
        except BadInput as error:  # The user does not know the scratch file by its name.
            raise BadInput(str(error).replace(str(scratch), str(path))) from error
        if _has_content(path) and not filecmp.cmp(scratch, path, shallow=False):
            check_replacement(path, kind_of(scratch), force)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of `path` if the block succeeds.

    It replaces whatever is there, so it is for files that Buzzref names. Those that users name use `output`.
    """
    if path.is_dir():
        raise BadInput(f"Cannot write '{path}': it is a folder. Give a file's name.")
    # A pipe or a device such as /dev/null must be written to, never replaced.
    special = path.exists() and not path.is_file()
    target = path if special else _real(path)
    scratch = path if special else target.with_name(part_prefix() + target.name[-100:])
    try:
        if special:
            yield path
            return
        clear_dead_parts(target.parent)
        scratch.touch()
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    except OSError as error:
        raise BadInput(
            f"Cannot write '{path}': {error.strerror or error}. Choose a folder that exists and has room."
        ) from error
    finally:
        if not special:
            with suppress(OSError):
                scratch.unlink()


def part_prefix() -> str:
    """For the name of scratch work. If this process is killed, the next to write in that folder clears it."""
    return f".buzzref-part-{os.getpid()}-"


def sync_folder(folder: Path) -> None:
    """Until then a new file's name may not survive a power cut, or a stick being pulled out."""
    with suppress(OSError):  # Windows opens no folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def check_output(path: Path | None, *suffixes: str) -> None:
    """Refuse a name that no output may have before the long work, so that a slip costs no wait."""
    if path is None:
        return
    if os.path.isdir(path):  # noqa: PTH112  (Path's own test raises on a name that is too long.)
        raise BadInput(f"Cannot write '{path}': it is a folder. Give a file's name.")
    if suffixes and path.suffix.lower() not in suffixes:
        raise BadInput(f"Cannot write '{path}' in that format. End its name in {' or '.join(suffixes)}.")
    if len(os.fsencode(path.name)) > 255:
        raise BadInput(f"Cannot write '{path}': the name is too long. Choose a shorter one.")
    special = os.access(path, os.W_OK) and not path.is_file()
    if not (special or os.access(f"{path.parent}{os.sep}", os.W_OK | os.X_OK)):
        raise BadInput(f"Cannot write '{path}'. Choose a folder that exists and that you may write to.")
    check_replacement(path, None, force=True)


def check_replacement(path: Path | None, new: FileKind | None, force: bool) -> None:
    """The rule of `output`, for a new file of that kind that differs from whatever is there."""
    if path is None or not _has_content(path):
        return
    old = kind_of(path)
    if old in _NEVER_REPLACED:
        raise BadInput(f"'{path}' is {old.value}, which is never overwritten. Choose another name.")
    if not (force or (old is new and new in _REPLACE_THEIR_OWN_KIND)):
        what = f"is {old.value} that" if old else "what it holds"
        raise BadInput(
            f"'{path}' already exists, and {what} would be lost. "
            "Choose another name, or add --force to replace it."
        )


def keep_apart(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """Refuse to write over a file that the same command reads or writes."""
    taken = {_real(path) for path in inputs if path}
    for path in filter(None, outputs):
        if _real(path) in taken:
            raise BadInput(
                f"'{path}' is already in use in this command, and would be lost. Choose another name."
            )
        taken.add(_real(path))


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113  (as in `check_output`)


def clear_dead_parts(folder: Path) -> None:
    """Delete the scratch work of processes that were killed."""
    for path in folder.glob(".*buzzref-*"):
        if (part := _PART.fullmatch(path.name)) and not psutil.pid_exists(int(part[1] or part[2])):
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                path.unlink()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path's own raises on links that go round in a circle.
