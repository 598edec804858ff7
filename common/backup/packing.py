"""Making a backup. The console and a host may go on running."""

# ruff: noqa: PTH112, PTH113  (pathlib raises where a name is too long or a folder is closed)

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec

from common.backup import leagues, manifest
from common.backup.manifest import Item, Manifest
from common.database import is_database
from common.errors import BadInput
from common.file_names import file_name, unused
from common.files import output, part_prefix, sync_folder

_CLIPS = "clips"
_PATIENCE_S = 20


def back_up(home: Path, place: Path, clips: bool = True, also: Sequence[Path] = ()) -> str:
    """`place` is a new file, or a folder for one. Gives what to tell the user."""
    if os.path.isdir(place):
        place = unused(place, f"buzzref-{date.today()}", ".zip")
    if os.path.lexists(place):  # Someone who meant 'restore' would lose his only copy.
        raise BadInput(f"'{place}' already exists, and a backup replaces nothing. Choose another name.")
    packer = _Packer(home)
    packer.gather(clips, also)
    try:
        with output(place) as scratch:
            items = packer.pack(scratch)
    except OSError as error:
        raise BadInput(f"Cannot write '{place}': {error.strerror}. Choose another name.") from error
    sync_folder(place.parent)
    saved = f"Saved {manifest.amount(len(items), sum(item.size for item in items))} in '{place}'."
    outside = [f"With '{item.origin}'." for item in items if item.origin]
    return "\n".join([saved, *outside, *packer.notes])


class _Packer:
    def __init__(self, home: Path) -> None:
        self._home = home.absolute()
        self._sources: dict[str, Path] = {}
        self.notes: list[str] = []

    def gather(self, clips: bool, also: Sequence[Path]) -> None:
        for path in also:
            if not os.path.isfile(path):
                raise BadInput(f"'{path}' is not a file. Check its name and folder.")
        self._walk(self._home, clips)
        try:
            known = leagues.known(self._home)
        except BadInput as refusal:
            known = []
            self.notes.append(f"Leagues kept in other folders are left out. {refusal}")
        for league in known:
            if os.path.isfile(league):
                self._add_outside("leagues", league)
            else:
                self.notes.append(f"Left out: the league '{league}' is no longer there.")
        for path in also:
            self._add_outside("extras", path)
        if not self._sources:
            raise BadInput(f"There is nothing to back up in '{self._home}'. Is BUZZREF_HOME set as usual?")
        size = 0
        for path in self._sources.values():
            with suppress(OSError):
                size += path.stat().st_size
        if len(self._sources) > manifest.MOST_FILES or size > manifest.MOST_BYTES:
            found = manifest.amount(len(self._sources), size)
            raise BadInput(f"There are {found}. {manifest.limits()} Leave out the clips.")

    def pack(self, scratch: Path) -> list[Item]:
        scratch.touch(0o600)  # It holds a host's secrets.
        try:
            with ZipFile(scratch, "w", ZIP_DEFLATED) as archive:
                items = [item for name in self._sources if (item := self._pack(archive, name, scratch))]
                made = datetime.now().astimezone().isoformat(timespec="seconds")
                facts = Manifest(manifest.FORMAT, manifest.VERSION, made, _text(self._home), items)
                listed = msgspec.json.format(msgspec.json.encode(facts), indent=1)
                if len(listed) > manifest.MOST_LIST_BYTES:
                    raise BadInput("There are too many files to list in one backup. Leave out the clips.")
                archive.writestr(manifest.MANIFEST, listed)
        except OSError as error:
            if error.errno == errno.EFBIG:
                raise BadInput("That drive takes no file this large. Leave out the clips.") from error
            raise
        return items

    def _walk(self, folder: Path, clips: bool) -> None:
        try:
            inside = sorted(folder.iterdir())
        except OSError as error:
            raise _unreadable(folder, error) from error
        for path in inside:
            name = path.relative_to(self._home).as_posix()
            if not manifest.is_data(name) or (name == _CLIPS and not clips):
                continue
            if not manifest.is_safe(name):
                self.notes.append(f"Left out: {name!r} has a name that some systems do not take.")
            elif os.path.isfile(path):
                self._sources[name] = path
            # People link 'clips' to a larger disk. A link further down might go round in a circle.
            elif os.path.isdir(path) and (folder == self._home or not path.is_symlink()):
                self._walk(path, clips)
            else:
                self.notes.append(f"Left out: '{path}' is not a plain file or folder.")

    def _add_outside(self, folder: str, path: Path) -> None:
        path = path.resolve()
        if path in (source.resolve() for source in self._sources.values() if source.name == path.name):
            return
        stem, suffix = file_name(path.stem), (f".{file_name(path.suffix[1:])}" if path.suffix else "")
        name, number = f"{folder}/{stem}{suffix}", 1
        while name in self._sources or not manifest.is_data(name):
            number += 1
            name = f"{folder}/{stem} ({number}){suffix.removesuffix('-journal')}"
        self._sources[name] = path

    def _pack(self, archive: ZipFile, name: str, scratch: Path) -> Item | None:
        path = self._sources[name]
        try:
            status = path.stat()
            if not is_database(path):  # The console may hold a lock on one, which closing would drop.
                path.open("rb").close()
        except FileNotFoundError:  # The console has just dropped an old clip.
            return None
        except OSError as error:
            raise _unreadable(path, error) from error
        member = ZipInfo(manifest.DATA + name, max(datetime.now(), datetime(1980, 1, 1)).timetuple()[:6])
        member.compress_type = ZIP_STORED if path.suffix in (".mov", ".field") else ZIP_DEFLATED
        with (
            self._steady(path, scratch.parent) as steady,
            steady.open("rb") as source,
            archive.open(member, "w", force_zip64=status.st_size > 2**30) as packed,
        ):
            shutil.copyfileobj(source, packed)
        origin = None if path == self._home / name else _text(path)
        modified_s = min(max(int(status.st_mtime), 0), 2**33)
        return Item(name, member.file_size, modified_s, not status.st_mode & 0o077, origin)

    @contextmanager
    def _steady(self, path: Path, spare: Path) -> Iterator[Path]:
        """A game or a league as it stood between two changes. Every other file is only ever replaced."""
        if not is_database(path):
            yield path
            return
        # Beside the backup, as the data's own disk may be full.
        with tempfile.TemporaryDirectory(prefix=part_prefix(), dir=spare) as folder:
            copy = Path(folder, "copy")
            try:
                _copy_database(path, copy)
            except sqlite3.Error as error:
                if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                    raise BadInput(
                        f"Cannot copy '{path}': {error}. Close other programs that have it open, and check "
                        f"that '{spare}' has room."
                    ) from error
                self.notes.append(f"'{path}' is damaged. It was saved as it is.")
                copy = path
            yield copy


def _copy_database(path: Path, copy: Path) -> None:
    with (
        closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", _PATIENCE_S, uri=True)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        target.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")  # The game is waiting.
        # Locked first, because `backup` would wait for ever for a busy file.
        source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        source.backup(target)


def _unreadable(path: Path, error: OSError) -> BadInput:
    return BadInput(f"Cannot read '{path}': {error.strerror}. 'buzzref doctor' says how to put that right.")


def _text(path: Path) -> str:
    return str(path).encode(errors="replace").decode()
