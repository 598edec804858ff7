"""Every base's place in every frame, as CSV."""

from collections.abc import Iterable
from pathlib import Path

from common.files import replacing
from vision.scene import Pose


def write_pose_sheet(path: Path, frames: Iterable[Iterable[Pose]]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="ascii", newline="") as sheet:
        sheet.write("frame,player,x_mm,y_mm,heading_deg,upright\n")
        sheet.writelines(
            f"{frame},{pose.player},{pose.x_mm:.2f},{pose.y_mm:.2f},{pose.heading_deg:.1f},{pose.upright:d}\n"
            for frame, poses in enumerate(frames)
            for pose in poses
        )
