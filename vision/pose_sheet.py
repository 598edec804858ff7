"""Every base's place in every frame, as CSV."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from common.files import replacing
from vision.scene import Scene


@contextmanager
def pose_sheet(path: Path) -> Iterator[Callable[[Scene], None]]:
    """Yields a function that takes each frame's scene in turn."""
    frames = count()
    with replacing(path) as scratch, scratch.open("w", encoding="ascii", newline="") as sheet:
        sheet.write("frame,player,x_mm,y_mm,heading_deg,upright\n")

        def write(scene: Scene) -> None:
            frame = next(frames)
            sheet.writelines(
                f"{frame},{pose.player},{pose.x_mm:.2f},{pose.y_mm:.2f},{pose.heading_deg:.1f},{pose.upright:d}\n"
                for pose in (() if scene.trouble else scene.poses)
            )

        yield write
