"""Seeded close plays: about a second of running, with the close moment in the middle."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from simulator.design import RigDesign
from simulator.footage import truth_entry, write_clip, write_plays
from simulator.harsh.camera import HarshRig
from simulator.harsh.coach import CloseCoach
from simulator.harsh.scenarios import CloseScenario
from simulator.harsh.variety import harsh_design
from simulator.phone import HandHeld, from_the_side
from simulator.plays.rehearsal import StagedPlay

_ATTEMPTS = 300
_SERIES = (
    *(situation for situation in CloseScenario if situation is not CloseScenario.LEAN),
    *(CloseScenario.TACKLE, CloseScenario.SOFT_TACKLE, CloseScenario.NEAR_MISS, CloseScenario.PILE),
)


def stage_close(
    design: RigDesign, situation: CloseScenario, seed: int = 0, *, figures: int = 10, clear: bool = True
) -> StagedPlay:
    """A play of up to `figures` figures that ends as asked.

    Grazes and soft touches always come through. `clear` refuses any other doubt that a perfect referee would
    have, such as a late fall or two events at once. A lean is never clear.
    """
    rng = np.random.default_rng([design.seed, seed % (1 << 64), list(CloseScenario).index(situation), 37])
    clear = clear and situation is not CloseScenario.LEAN
    for _ in range(_ATTEMPTS):
        play = CloseCoach(design, rng, situation, figures).attempt()
        if play and not (clear and any(not doubt.startswith("a graze") for doubt in play.truth.doubts)):
            return play
    raise ValueError(f"No line-up on this board ends in '{situation}'. Use a livelier board or another size.")


def write_harsh_rig(folder: Path, seed: int, plays: int) -> Iterator[Path]:
    """Write the seed's rig as `write_rig` does. Consecutive seeds go on through one series of plays."""
    rig = HarshRig(harsh_design(seed))
    staged = (nth_close_play(rig.design, (seed - 1) * plays + number) for number in range(plays))
    return write_plays(folder, rig, staged, {"tier": "harsh"})


def write_phone_rig(folder: Path, seed: int, plays: int) -> Iterator[Path]:
    """The same plays as `write_harsh_rig`, each filmed by hand from another place at the side."""
    design, entries = harsh_design(seed), []
    folder.mkdir(parents=True, exist_ok=True)
    for number in range((seed - 1) * plays, seed * plays):
        situation, play = nth_close_play(design, number)
        rig, clip = HarshRig(from_the_side(design, play, number)), folder / f"{number % plays + 1:02}.mp4"
        phone = HandHeld(rig, number)
        write_clip(clip, phone.film(play), rig.camera.fps, phone.size_px)
        truth = rig.truth.timed_from(phone.first_s)
        said = {
            "offense": play.offense,
            "toward": play.toward,
            "carrier_px": [round(px) for px in phone.tap_px],
        }
        entries.append({"clip": clip.name, "situation": situation, **said, "truth": truth_entry(truth)})
        sheet = {"tier": "sideline", "fps": design.sensor.fps, "plays": entries}
        (folder / "rig.json").write_text(json.dumps(sheet, indent=1))
        yield clip


def nth_close_play(
    design: RigDesign, number: int, *, figures: int = 10, clear: bool = True
) -> tuple[CloseScenario, StagedPlay]:
    """Play `number` of an endless series. Each 25 from the start hold every situation but a lean."""
    series, place = divmod(number, len(_SERIES))
    situation = _SERIES[int(np.random.default_rng([series, 38]).permutation(len(_SERIES))[place])]
    return situation, stage_close(design, situation, number, figures=figures, clear=clear)
