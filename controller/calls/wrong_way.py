"""Whether a carrier's run bears out the goal that somebody typed for him. A game knows its directions."""

from controller.calls.candidates import Findings
from controller.calls.doubts import Risk
from controller.calls.notices import ADVANCE_YD
from controller.calls.play import Toward

SOON_S = 0.1
"""A call this long before he reached the end zone is in doubt too."""


def wrong_way(findings: Findings) -> list[Risk]:
    """A risk if he only ever ran away from that goal, and reached the other."""
    path, toward, size = findings.events.path, findings.play.toward, findings.size
    behind_mm = path.edges_mm[:, 0] if toward is Toward.RIGHT else size.length_mm - path.edges_mm[:, 1]
    if findings.play.stick_mm is not None or not len(behind_mm) or behind_mm[0] <= 0:
        return []
    gained_yd = (behind_mm - behind_mm[0]) / size.yard_mm
    reached = (behind_mm <= 0) & (gained_yd < -ADVANCE_YD)
    if not reached.any() or gained_yd[: reached.argmax()].max() > ADVANCE_YD:
        return []
    why = (
        f"the carrier only ever ran {toward.other}, into that end zone, though he is said to attack the "
        f"{toward} goal. If he attacks the {toward.other} one, it is a touchdown"
    )
    return [Risk(why, float(path.times_s[reached.argmax()]) - SOON_S)]
