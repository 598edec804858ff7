"""What is wrong with a video file. FFmpeg guesses at missing bytes, and no call may rest on a guess."""

import stat
from pathlib import Path
from typing import BinaryIO

from common.errors import BadInput

_MATROSKA = b"\x1a\x45\xdf\xa3"
_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_STILL_STARTS = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*", b"BM")
_STILL_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"WEBP")


def check(path: Path) -> None:
    """Refuse anything but a whole local file."""
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            what = "a folder" if stat.S_ISDIR(facts.st_mode) else "a device or a pipe"
            raise BadInput(f"'{path}' is {what}. Choose a video file.")
        if not facts.st_size:
            raise BadInput(f"'{path}' is empty. Copy it from the phone or camera again.")
        with path.open("rb") as file:
            head = file.read(600)
            boxed = head[4:8] in _FIRST_BOXES
            if is_still(head):
                raise BadInput(f"'{path}' is a still picture, not a video. Choose a recording of the play.")
            promised = _end_of_boxes(file, facts.st_size) if boxed else _promised_size(head, facts.st_size)
    except FileNotFoundError:
        raise BadInput(f"There is no file '{path}'. Give the name of a video on this computer.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"Cannot read '{path}': {cause}. Choose a video that you can open.") from error
    if promised > facts.st_size:
        raise damaged(path, f"it is cut short, with {promised - facts.st_size:,} or more bytes missing")


def is_still(head: bytes) -> bool:
    return head[8:12] in _STILL_BRANDS or (head.startswith(_STILL_STARTS) and head[4:8] not in _FIRST_BOXES)


def damaged(path: Path, symptom: str) -> BadInput:
    return BadInput(f"'{path}' is damaged or incomplete: {symptom}. Copy it from the phone or camera again.")


def unreadable(path: Path) -> BadInput:
    """The error for a file that FFmpeg would not open."""
    with path.open("rb") as file:
        head = file.read(12)
    if head[4:8] in _FIRST_BOXES or head.startswith(_MATROSKA) or head[8:] == b"AVI ":
        return damaged(path, "bytes are missing from its index of frames")
    return BadInput(
        f"'{path}' is not a video that Buzzref can read. Choose an MP4, MOV, MKV, WebM or AVI file."
    )


def has_hole(packet: bytes, codec: str) -> bool:
    """Whether a frame's bytes show a loss that its decoder would paint over."""
    if codec in ("h264", "hevc"):
        # These escape every run of zeros, except for padding at the end.
        body = packet.rstrip(b"\0")
        return not body or bytes(32) in body
    return codec == "mjpeg" and b"\xff\xd9" not in packet


def _end_of_boxes(file: BinaryIO, size: int) -> int:
    at = 0
    while at + 8 <= size:
        file.seek(at)
        header = file.read(16)
        length = int.from_bytes(header[:4])
        if length == 1:
            length = int.from_bytes(header[8:])
        # Phones append notes of their own, which are not boxes and promise nothing.
        if length < 8 or (at + length > size and header[4:8] not in (b"mdat", b"moov", b"moof")):
            break
        at += length
    return at


def _promised_size(head: bytes, size: int) -> int:
    if head[:4] == b"RIFF" and head[8:12] == b"AVI ":
        length = int.from_bytes(head[4:8], "little")
        return 0 if length == 0xFFFFFFFF else 8 + length
    if head.startswith(_MATROSKA) and (at := head.find(b"\x18\x53\x80\x67") + 4) > 3 and at < len(head):
        width = max(9 - head[at].bit_length(), 1)
        unknown = (1 << 7 * width) - 1
        length = int.from_bytes(head[at : at + width]) & unknown
        return 0 if length == unknown else at + width + length
    for start, step in ((0, 188), (4, 192)):
        if head[start::step][:3] == b"GGG":  # A transport stream is whole packets, each opening with a G.
            return size + -size % step
    return 0
