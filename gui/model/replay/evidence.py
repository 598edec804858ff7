"""What a review leaves behind: an entry in the log, a picture or a clip."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common.errors import BadInput
from controller.calls import lines
from controller.calls.play import Toward
from controller.review.flight_picture import as_evidence
from controller.review.picture import zoomed
from controller.review.record import Moment, moment_of
from controller.review.slow_motion import write_slow_motion, write_video
from game.action import Do, Evidence, Seen
from game.offers.offer import Need, Offer
from game.row import PlayResult
from game.state import GameState
from gui.model.game import picking
from gui.model.game.presses import moves_spot
from gui.model.replay.replaying import Replaying, ShownFlight
from vision.frames import Image
from vision.pictures import write_picture
from vision.replay import save_clip
from vision.spotting import measure

_AROUND_S = 3.0
_STEP_S, _HOLD_S = 0.25, 3.0


def shown(replay: Replaying, index: int, offer: Offer, state: GameState) -> dict[str, Any]:
    """What the frame on the screen adds to a verdict: the clip, the measurement and perhaps the spot."""
    given: dict[str, Any] = {}
    if offer.action.do in (Do.COIN, Do.CHALLENGE) or not len(replay.reel):
        return given
    moment, case = moment_of(replay.reel, index), replay.case(index)
    gap, clip = case.gap(moment) if case else None, f"{replay.name}.mov"
    called = state.proposals[0] if state.proposals else state.ruling.evidence if state.ruling else None
    given["evidence"] = Evidence(
        called.seen if called else Seen.TACKLE,
        True,
        f"On video review of '{clip}'.",
        time_s=round(moment.time_s, 4),
        gap_mm=round(float(gap.mm), 4) if gap else None,
        gap_sigma_mm=round(float(gap.sigma_mm), 4) if gap else None,
    )
    if replay.from_a_phone:
        return given | (_phone_spot(replay, moment) if Need.SPOT in offer.needs else {})
    live = state.live if state.in_play else state.ruling.live if state.ruling else None
    row, one = offer.action.row, replay.pair[0]
    # A pass that changes hands or was never caught has no carrier yet: the first figure picked is he.
    new_carrier = (
        row is not None
        and state.ruling is not None
        and (
            row.result == PlayResult.INTERCEPTION
            or state.ruling.row.result in (PlayResult.INCOMPLETE, PlayResult.INTERCEPTION)
        )
    )
    named = live.figure if live else None
    carrier = (one if one != named else None) if new_carrier and not moves_spot(offer) else named
    if Need.SPOT in offer.needs and carrier in moment.poses and replay.field:
        given |= picking.spot_of(moment.poses[carrier], replay.field, state, offer.action)
    return given


def _phone_spot(replay: Replaying, moment: Moment) -> dict[str, Any]:
    """The tapped runner's, from his own goal line, where the clip shows which line is which."""
    carrier, field = replay.call.carrier, replay.field
    if field is None or replay.shift_yd is None or carrier not in moment.poses:
        return {}
    forward_mm = lines.forward_mm(measure.extent(moment.poses[carrier], field.base, 0), replay.toward)
    from_left_yd = forward_mm / field.size.yard_mm + replay.shift_yd
    return {"spot": round(from_left_yd if replay.toward is Toward.RIGHT else 100 - from_left_yd, 2)}


def export_picture(replay: Replaying, index: int, path: Path) -> None:
    if (shown := replay.flight) and shown.index == index:
        write_picture(path, as_evidence(shown.flight, shown.picture, shown.call))
        return
    frame, case = replay.reel.packed(index).unpack(), replay.case(index)
    if frame is None:
        raise BadInput("That frame arrived broken. Step to the next one.")
    write_picture(path, zoomed(case, index, frame.image) if case else frame.image)


def clip_suffix(replay: Replaying) -> str:
    return ".mp4" if replay.field else ".mov"


def export_clip(replay: Replaying, index: int, path: Path) -> None:
    """Slowed and annotated around a frame, where the field is known; otherwise as it was filmed."""
    reel = replay.reel
    if (shown := replay.flight) and shown.index == index:
        write_video(_flight_pictures(replay, shown), path)
    elif case := replay.case(index):
        write_slow_motion(case, reel.frames(), path)
    else:
        first, last = (reel.index_at(reel.times_s[index] + way * _AROUND_S) for way in (-1, 1))
        save_clip(map(reel.packed, range(first, last + 1)), path)


def _flight_pictures(replay: Replaying, shown: ShownFlight) -> Iterator[tuple[Image, float]]:
    """Frame by frame, and then all in one."""
    first = replay.reel.index_at(shown.flight.release_s - 0.1)
    for index in range(first, shown.index + 1):
        if (picture := replay.picture(index)) is not None:
            until_s = (index - first + 1) * _STEP_S + _HOLD_S * (index == shown.index)
            yield as_evidence(shown.flight, picture, shown.call), until_s
