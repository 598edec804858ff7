"""Decodes a clip on one core while another works on its frames."""

from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor

from vision.frames import Frame


def read_ahead(frames: Iterable[Frame]) -> Generator[Frame, None, None]:
    """Another thread makes the next frame while the caller has this one. Close it to end that thread."""
    rest = iter(frames)
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, rest, None)
        while (frame := coming.result()) is not None:
            coming = pool.submit(next, rest, None)
            yield frame
