"""Reading and writing still pictures."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from common.errors import BadInput
from common.files import replacing
from vision.clip_file import is_still
from vision.frames import Image

MOST_BYTES = 100_000_000
MOST_PIXELS = 70_000_000
MOST_SIDE_PX = 30_000
"""OpenCV cannot warp a much longer one."""
FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP")
SUFFIXES = (".png", ".jpg", ".jpeg")
"""Those that can be written."""
READABLE = (*SUFFIXES, ".heic", ".heif", ".webp", ".bmp", ".tif", ".tiff")
_HEIF_BRANDS = (b"heic", b"heix", b"mif1")


class NotAPicture(BadInput):
    """It may still be a video."""


def read_picture(path: Path) -> Image:
    """The picture, upright."""
    try:
        with path.open("rb") as file:
            return decode_picture(file.read(MOST_BYTES + 1), f"'{path}'")
    except OSError as error:
        raise BadInput(f"Cannot read '{path}': {error.strerror}. Check the file's name.") from error


def _formats(data: bytes) -> tuple[str, ...]:
    if data[8:12] not in _HEIF_BRANDS:
        return FORMATS
    import pillow_heif  # What an iPhone saves.

    pillow_heif.register_heif_opener()
    return ("HEIF",)


def decode_picture(data: bytes, name: str) -> Image:
    if not data:
        raise BadInput(f"{name} is empty. Copy the picture again.")
    if len(data) > MOST_BYTES:
        kind = BadInput if is_still(data) else NotAPicture  # Half a minute of 4K video is larger.
        raise kind(f"{name} is over {MOST_BYTES // 10**6} MB. Save the picture as a smaller JPEG.")
    # Pillow reads the size from the header alone, and notices a file that is cut short: OpenCV does neither.
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(io.BytesIO(data), formats=_formats(data)) as picture,
        ):
            if picture.width * picture.height > MOST_PIXELS or max(picture.size) > MOST_SIDE_PX:
                raise PIL.Image.DecompressionBombError
            return np.asarray(cv2.cvtColor(np.asarray(_upright(picture)), cv2.COLOR_RGB2BGR), np.uint8)
    except PIL.Image.DecompressionBombError:
        raise BadInput(
            f"{name} has over {MOST_PIXELS // 10**6} million pixels, or {MOST_SIDE_PX:,} on a side. "
            "Save it at a smaller size."
        ) from None
    except PIL.UnidentifiedImageError as error:
        raise NotAPicture(
            f"{name} is not a picture that Buzzref can read. Save it as a JPEG or PNG."
        ) from error
    except Exception as error:  # Each of Pillow's decoders has errors of its own.
        raise BadInput(f"{name} is damaged or has bytes missing. Copy the picture again.") from error


def _upright(picture: PIL.Image.Image) -> PIL.Image.Image:
    """As 8-bit RGB, with no needless copy: one of a phone's largest photos takes 200 MB."""
    PIL.ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def write_picture(path: Path, picture: Image) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"Cannot write a picture to '{path}'. End its name in .png or .jpg.")
    with replacing(path) as scratch:
        scratch.write_bytes(cv2.imencode(path.suffix.lower(), picture)[1].tobytes())
