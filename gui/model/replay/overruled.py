"""Packing a game's overruled calls as reports, each with its clip."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from common.errors import BadInput
from common.file_names import unused
from controller.calls.play import CallRules
from controller.review.clip_review import ClipQuestion
from controller.review.play_report import PlayReport
from game.from_calls import call_of
from game.records.tally import TalliedPlay
from gui.model.replay.clips import ClipStore, clip_name
from gui.model.replay.first_frame import FirstFrame, Tap
from vision.field import Field
from vision.scene import Jersey

_NO_TAP = "The carrier's place in the first frame is not known: give --carrier and --offense."


def pack(
    plays: Sequence[TalliedPlay], game: Path, rules: CallRules, field: Field, clips: ClipStore, folder: Path
) -> str:
    """One file for each play that still has its clip. Gives what to tell the referee."""
    clips.wait()
    saved = 0
    for play in plays:
        name = clip_name(game, play.snap.number)
        if (clip := clips.clip(name)) is None:
            continue
        report = _report(play, rules, field, clips.first_frame_path(name))
        report.save(clip, unused(folder, f"{game.stem} play {play.snap.number}", ".report"))
        saved += 1
    if not saved:
        raise BadInput(
            "These plays have no clips. Give clips more room under Menu > Sound, pedals and clips."
        )
    words = f"Saved {saved} report{'' if saved == 1 else 's'} in '{folder}'."
    return words if saved == len(plays) else f"{words} {len(plays) - saved} had no clip any more."


def _report(play: TalliedPlay, rules: CallRules, field: Field, first_frame: Path) -> PlayReport:
    """`field` is the board's present one, for a clip that was saved without its own."""
    assert play.call
    first, call, notes = FirstFrame({}), call_of(play.call, play.toward), [f"The referee: {play.ruled_as}"]
    with suppress(BadInput):
        first = FirstFrame.read(first_frame)
    try:
        field = Field.load(first_frame.parent / Path(first.field).name)
    except BadInput:
        notes.append("The field is the board's present one, which may have been made since.")
    if first.start_s is None:
        notes.append("The call is timed by the camera's clock, not the clip's.")
    else:
        call = replace(
            call, time_s=_since(first.start_s, call.time_s), called_s=_since(first.start_s, call.called_s)
        )
    if (tap := first.figures.get(-1 if call.carrier is None else call.carrier)) is None:
        tap = Tap(0, 0, Jersey.DARK)
        notes.append(_NO_TAP)
    question = ClipQuestion((tap.x_px, tap.y_px), tap.jersey, play.toward)
    return PlayReport(field, question, rules, call, play.ruling, "\n".join(notes), version("buzzref"))


def _since(start_s: float, time_s: float | None) -> float | None:
    return None if time_s is None else round(time_s - start_s, 4)
