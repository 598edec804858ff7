"""The video of a protested play. It is kept in the league's file, so that it cannot go astray."""

from common.errors import BadInput
from league.file import LeagueFile, Transaction

MOST_BYTES = 100_000_000


def attach(change: Transaction, entry: int, video: bytes, name: str) -> None:
    """It is kept without its sound and its location. The type is read from the bytes, never from the name."""
    video = _video_only(video, name)
    change.database.execute("INSERT INTO videos VALUES (?, ?, ?)", (entry, _type_of(video, name), video))


def _video_only(video: bytes, name: str) -> bytes:
    from vision.video_only import video_only  # PyAV is slow to import, and most leagues have no video.

    return video_only(video, name)


def _type_of(video: bytes, name: str) -> str:
    if video[4:8] in (b"ftyp", b"moov", b"mdat", b"wide"):
        return "video/quicktime" if video[8:10] == b"qt" else "video/mp4"
    if video.startswith(b"\x1aE\xdf\xa3"):
        return "video/webm" if b"webm" in video[:64] else "video/x-matroska"
    if video.startswith(b"RIFF") and video[8:12] == b"AVI ":
        return "video/x-msvideo"
    raise BadInput(f"'{name}' is not a video. Attach an MP4, MOV, MKV, WebM or AVI file.")


def with_video(file: LeagueFile) -> set[int]:
    with file.reading() as stored:
        return {entry for (entry,) in stored.execute("SELECT entry FROM videos")}


def video_of(file: LeagueFile, entry: int) -> tuple[str, bytes] | None:
    """Its type and its bytes. One that format 2 kept whole leaves without its sound and location."""
    with file.reading() as stored:
        row = stored.execute("SELECT video FROM videos WHERE entry = ?", (min(entry, 2**62),)).fetchone()
    if row is None:
        return None
    name = f"the video of entry {entry}"
    video = _video_only(row[0], name)
    return _type_of(video, name), video
