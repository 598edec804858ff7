"""One disputed play in one file: the clip, its field, the taps, the rig's call and the referee's ruling."""

import io
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from common import archives
from common.errors import BadInput
from common.files import replacing
from controller.calls.call import Call, Kind
from controller.calls.play import CallRules, Tackling, Toward
from controller.review.clip_review import ClipQuestion
from vision.field import MOST_BYTES, Field
from vision.scene import Jersey
from vision.video_only import copy_video

VERSION = 1
MOST_NOTE = 10_000
_MEASURES = ("time_s", "called_s", "spot_yd", "gap_mm", "gap_sigma_mm", "confidence")


@dataclass(frozen=True, slots=True)
class PlayReport:
    """All that a report holds besides its clip."""

    field: Field
    question: ClipQuestion
    rules: CallRules
    call: Call
    """The rig's, at the time."""
    ruling: Kind
    """The referee's."""
    note: str
    made_by: str
    """The version of Buzzref."""

    def save(self, clip: Path, path: Path) -> None:
        """A report goes to strangers, so it takes the clip without its sound and location."""
        check_note(self.note)
        call = asdict(self.call)
        facts = {
            "format": "buzzref report",
            "version": VERSION,
            "made_by": self.made_by,
            "taps": asdict(self.question),
            "rules": asdict(self.rules) | {"ignored": sorted(self.rules.ignored)},
            "rig": {"call": call["kind"], **{key: call[key] for key in ("certain", "reason", *_MEASURES)}},
            "ruling": self.ruling,
            "note": self.note,
        }
        self.field.write(field := io.BytesIO())
        with replacing(path) as scratch, tempfile.TemporaryFile() as video:
            copy_video(clip, video)
            video.seek(0)
            with scratch.open("wb") as file, zipfile.ZipFile(file, "w") as archive:
                archive.writestr(zipfile.ZipInfo("report.json"), json.dumps(facts, indent=1))
                archive.writestr(zipfile.ZipInfo("field"), field.getvalue())
                with archive.open("clip", "w", force_zip64=True) as member:
                    shutil.copyfileobj(video, member)


def check_note(note: str) -> None:
    if len(note) > MOST_NOTE:
        raise BadInput(f"The note '{note[:20]}…' is over {MOST_NOTE:,} characters long. Shorten it.")


def is_archive(path: Path) -> bool:
    """No video starts as a report does. Whatever cannot be read is left to the clip reader to explain."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) == b"PK\3\4"
    except (OSError, ValueError):
        return False


@contextmanager
def opened(path: Path) -> Iterator[tuple[PlayReport, Path]]:
    """The report, and its clip as a file that lasts until the block ends."""
    with tempfile.TemporaryDirectory(prefix="buzzref-") as folder:
        clip = Path(folder, "clip")
        try:
            report = _unpack(path, clip)
        except archives.DAMAGE as error:
            raise BadInput(
                f"'{path}' is not a video or a Buzzref report, or is damaged. Copy it again."
            ) from error
        try:
            yield report, clip
        except BadInput as error:  # Nobody knows the unpacked clip by its name.
            raise BadInput(str(error).replace(str(clip), str(path))) from error


def _unpack(path: Path, clip: Path) -> PlayReport:
    with archives.opened(path) as archive:
        facts = archives.facts_in(archive, "report", VERSION, f"'{path}'")
        clip_bytes = archive.getinfo("clip").file_size
        # Video does not compress, so a clip much larger than its report is no clip.
        if clip_bytes > 20 * path.stat().st_size:
            raise ValueError("too large")
        field = io.BytesIO(archives.member(archive, "field", MOST_BYTES))
        report = _report(facts, Field.read(field, f"The field in '{path}'"))
        if clip_bytes > shutil.disk_usage(clip.parent).free:
            raise BadInput(f"There is no room in '{tempfile.gettempdir()}' to unpack '{path}'. Make some.")
        with archive.open("clip") as member, clip.open("wb") as video:
            shutil.copyfileobj(member, video)
        return report


def _report(facts: Any, field: Field) -> PlayReport:
    taps, stored = facts["taps"], facts["rules"]
    rig: dict[str, Any] = {"confidence": None, **facts["rig"]}
    x, y = map(_number, taps["carrier_px"])
    # A setting that came after the report was made keeps its default.
    readers: dict[object, Any] = {float: _number, bool: bool, Tackling: Tackling}
    readers[frozenset[Kind]] = lambda kinds: frozenset(map(Kind, kinds))
    rules = {one.name: readers[one.type](stored[one.name]) for one in fields(CallRules) if one.name in stored}
    measures: dict[str, Any] = {key: None if rig[key] is None else _number(rig[key]) for key in _MEASURES}
    return PlayReport(
        field,
        ClipQuestion((x, y), Jersey(taps["offense"]), Toward(taps["toward"])),
        CallRules(**rules),
        Call(Kind(rig["call"]), bool(rig["certain"]), str(rig["reason"]), **measures),
        Kind(facts["ruling"]),
        str(facts["note"]),
        str(facts["made_by"]),
    )


def _number(value: Any) -> float:
    if not abs(number := float(value)) < 1e9:
        raise ValueError("not a number")
    return number
