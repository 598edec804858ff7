"""Writes a simulated rig as a folder of synthetic clips with their truth."""

import csv
import gzip
import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import av
import cv2

from simulator.design import RigDesign
from simulator.figures import SimulatedFigure
from simulator.hand import VISIT_S
from simulator.plays.playbook import stage
from simulator.plays.rehearsal import Scenario, StagedPlay
from simulator.rig import SimulatedRig
from simulator.truth import Truth
from simulator.variety import Trait, traits_of, varied_design
from vision.frames import Frame

STILL_S = 0.25
HAND = "hand"
"""A tackle before which a coach turns a figure."""
_ROTA = (
    *("tackle", "near_miss", "out_of_bounds", "fumble", "blocked_side", "pile", "touchdown", "graze"),
    *("broken_tackle", HAND, "down", "sideline_miss", "blocked_front", "safety", "return"),
)
_HARD = {Trait.TRIPOD, Trait.POOR_LIGHT, Trait.SMALL_PICTURE, Trait.TRANSLUCENT, Trait.BLUR}


def film(rig: SimulatedRig, play: StagedPlay, *, hand: bool = False) -> Iterator[Frame]:
    """Line a play up and yield its frames, from a quarter second before the snap to the end of its run."""
    rig.set_up(play)
    hand = hand or play.turned is not None
    if hand:
        # One figure starts askew, and the hand turns him to where he was rehearsed.
        turned = _figure_to_turn(rig, play) if play.turned is None else rig.table.figure(play.turned)
        rig.table.turn(turned.player, turned.heading_deg + 50)
    yield (frame := rig.camera.read())
    snap_s = frame.time_s + STILL_S
    if hand:
        while frame.time_s < snap_s - 1e-9:
            yield (frame := rig.camera.read())
        rig.turn_by_hand(turned.player, turned.heading_deg)
        snap_s += VISIT_S + 0.1
    while frame.time_s < snap_s - 1e-9:
        yield (frame := rig.camera.read())
    if hand:
        rig.set_up(play)  # Exactly, since a pile magnifies even a rounding error.
    rig.board.start(play.level)
    while rig.table.running_s + 1 / rig.camera.fps <= play.run_s:
        yield rig.camera.read()
        rig.board.renew()
    rig.board.stop()


def write_rig(folder: Path, seed: int, plays: int = 7, design: RigDesign | None = None) -> Iterator[Path]:
    """Write the seed's rig, yielding each clip as it is done. The folder is complete after every clip."""
    traits = frozenset() if design else traits_of(seed)
    design = design or varied_design(seed)
    names = [_ROTA[((seed - 1) * plays + number) % len(_ROTA)] for number in range(plays)]
    staged = (
        (name, stage(design, Scenario.TACKLE if name == HAND else Scenario(name), seed * 1000 + number))
        for number, name in enumerate(names)
    )
    tier = "hard" if traits & _HARD else "standard"
    return write_plays(folder, SimulatedRig(design), staged, {"tier": tier, "traits": sorted(traits)})


def write_plays(
    folder: Path, rig: SimulatedRig, plays: Iterable[tuple[str, StagedPlay]], about: dict[str, object]
) -> Iterator[Path]:
    """Film plays, each given with its situation's name. `about` begins `rig.json`."""
    design = rig.design
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "empty.jpg").write_bytes(cv2.imencode(".jpg", rig.camera.empty_field())[1].tobytes())
    entries: list[dict[str, object]] = []
    sheet = {
        **about,
        "fps": design.sensor.fps,
        "length_mm": design.field.length_mm,
        "width_mm": design.field.width_mm,
        "end_zone_mm": design.field.end_zone_mm,
        "base_mm": [design.base.length_mm, design.base.width_mm, design.base.height_mm],
        "camera_height_mm": design.view.height_mm,
        "corners_px": [[round(u), round(v)] for u, v in rig.camera.corners()],
        "plays": entries,
    }
    for number, (name, play) in enumerate(plays):
        clip = folder / f"{number + 1:02}.mp4"
        entries.append({"clip": clip.name, "situation": name, **_write_play(clip, rig, play, name == HAND)})
        (folder / "rig.json").write_text(json.dumps(sheet, indent=1))
        yield clip


def write_clip(path: Path, frames: Iterable[Frame], fps: float, size_px: tuple[int, int]) -> None:
    """H.264, BT.601."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", Fraction(fps).limit_denominator(1001))
        stream.width, stream.height, stream.pix_fmt = *size_px, "yuv420p"
        stream.options = {"crf": "21", "preset": "superfast", "threads": "1"}
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame.image, format="bgr24")))
        container.mux(stream.encode())


def _write_play(clip: Path, rig: SimulatedRig, play: StagedPlay, hand: bool) -> dict[str, object]:
    times: list[float] = []
    taps: list[int] = []
    with gzip.open(clip.with_suffix(".poses.csv.gz"), "wt", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["frame", "player", "x_mm", "y_mm", "heading_deg", "upright"])

        def noted() -> Iterator[Frame]:
            for number, frame in enumerate(film(rig, play, hand=hand)):
                times.append(frame.time_s)
                if not number:
                    taps.extend(round(part) for part in rig.camera.tap(play.carrier))
                rows.writerows(
                    [
                        number,
                        p.player,
                        f"{p.x_mm:.2f}",
                        f"{p.y_mm:.2f}",
                        f"{p.heading_deg:.1f}",
                        int(p.upright),
                    ]
                    for p in rig.camera.true_poses
                )
                yield frame

        write_clip(clip, noted(), rig.camera.fps, rig.camera.size_px)
    return {
        "start": "restart" if play.restart else "snap",
        "frames": len(times),
        "offense": play.offense,
        "toward": play.toward,
        "carrier_px": taps,
        "truth": truth_entry(rig.truth.timed_from(times[0])),
    }


def truth_entry(truth: Truth) -> dict[str, object]:
    either_s = [[round(start_s - 0.04, 3), round(end_s + 0.1, 3)] for start_s, end_s in truth.either_s]
    close = {"either_s": either_s, "close": bool(truth.doubts)}
    if truth.time_s is None or truth.spot_yd is None:
        return {"call": truth.kind, "closest_mm": round(min(truth.closest_mm, truth.line_mm), 2), **close}
    early_s, late_s = truth.leeway_s
    return {
        "call": truth.kind,
        **({} if truth.tackler is None else {"tackler": truth.tackler}),
        "time_s": round(truth.time_s, 3),
        "window_s": [round(truth.time_s - early_s, 3), round(truth.time_s + late_s, 3)],
        "spot_yd": round(truth.spot_yd, 2),
        **close,
    }


def _figure_to_turn(rig: SimulatedRig, play: StagedPlay) -> SimulatedFigure:
    """Of those with room to turn, the nearest to the middle of the field, so that the arm covers others."""
    table, middle = rig.table, rig.design.field.width_mm / 2

    def fitness(figure: SimulatedFigure) -> tuple[float, float]:
        room = min(table.gap_mm(figure.player, other) for other in table.index if other != figure.player)
        return min(room, 8.0), -abs(figure.y_mm - middle)

    return max((figure for figure in play.figures if figure.player != play.carrier), key=fitness)
