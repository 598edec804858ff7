"""The video of a protested play. It is kept in the league's file, so that it cannot go astray."""

from common.errors import BadInput
from league.file import LeagueFile, Transaction

MOST_BYTES = 100_000_000


def attach(change: Transaction, entry: int, video: bytes, name: str) -> None:
    """The type is read from the bytes, never from the name."""
    if video[4:8] in (b"ftyp", b"moov", b"mdat", b"wide"):
        kind = "video/quicktime" if video[8:10] == b"qt" else "video/mp4"
    elif video.startswith(b"\x1aE\xdf\xa3"):
        kind = "video/webm" if b"webm" in video[:64] else "video/x-matroska"
    elif video.startswith(b"RIFF") and video[8:12] == b"AVI ":
        kind = "video/x-msvideo"
    else:
        raise BadInput(f"'{name}' is not a video. Attach an MP4, MOV, MKV, WebM or AVI file.")
    change.database.execute("INSERT INTO videos VALUES (?, ?, ?)", (entry, kind, video))


def with_video(file: LeagueFile) -> set[int]:
    with file.reading() as stored:
        return {entry for (entry,) in stored.execute("SELECT entry FROM videos")}


def video_of(file: LeagueFile, entry: int) -> tuple[str, bytes] | None:
    with file.reading() as stored:
        row = stored.execute(
            "SELECT type, video FROM videos WHERE entry = ?", (min(entry, 2**62),)
        ).fetchone()
    return (row[0], row[1]) if row else None
