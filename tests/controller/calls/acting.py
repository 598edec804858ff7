"""Poses that act out a call, for tests with no pixels."""

from dataclasses import replace

from controller.calls.call import Kind

MEET_S = 0.2
"""When the event comes. It is on a frame at 30 and at 50 a second."""
RUNNER_MM_S, DEFENDER_MM_S = 80.0, 60.0


def fallen(pose):
    return replace(pose, upright=False, steady=False, flat=0.0)


def acted(call, carrier, toward, field):
    """A function from the seconds gone to the poses of the carrier, and of the tackler if there is one.

    A certain tackle is a head-on knock that stops both. An uncertain one is the same with a defender whose
    jersey cannot be read.
    """
    size, base, way = field.size, field.base, toward.sign
    front_mm, y_mm = call.spot_yd * size.yard_mm, call.across * size.width_mm
    if call.kind is Kind.TOUCHDOWN:
        front_mm = size.length_mm * (way > 0)
    x_mm, heading = front_mm - way * base.length_mm / 2, 90 - 90 * way

    def poses(time_s):
        early_s, down = max(MEET_S - time_s, 0), time_s > MEET_S + 0.04
        mine = replace(carrier, x_mm=x_mm - way * RUNNER_MM_S * early_s, y_mm=y_mm, heading_deg=heading)
        if call.kind is Kind.TOUCHDOWN:
            return [replace(mine, x_mm=x_mm + way * RUNNER_MM_S * min(time_s - MEET_S, 0.1))]
        if call.kind is Kind.OUT_OF_BOUNDS:
            inside_mm = RUNNER_MM_S * max(MEET_S - time_s, -0.1)
            return [replace(mine, x_mm=x_mm, y_mm=base.width_mm / 2 + inside_mm)]
        if call.kind is Kind.DOWN:
            return [fallen(mine) if time_s > MEET_S else mine]
        ahead_mm = base.length_mm + (call.gap_mm or 0) + DEFENDER_MM_S * early_s
        theirs = replace(
            carrier,
            player=call.tackler,
            x_mm=x_mm + way * ahead_mm,
            y_mm=y_mm,
            heading_deg=180 - heading,
            jersey=carrier.jersey.other,
            jersey_odds=8.0 if call.certain else 1.0,
        )
        return [
            fallen(mine) if down and call.kind is Kind.FUMBLE else mine,
            fallen(theirs) if down and call.kind is Kind.BROKEN_TACKLE else theirs,
        ]

    return poses
