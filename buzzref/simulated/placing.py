"""Setting the simulated figures out as Buzzref's playbook says."""

from collections.abc import Sequence
from dataclasses import replace

from controller.loop.messages import Placement, SetPiece
from simulator import SimulatedFigure
from simulator.plays.set_pieces import CARRIER, PASSER, RECEIVERS

_STRAIGHTENS = 0.25
"""The share of its turn by which a runner's base curves back up the field each second."""


def as_placed(figures: Sequence[SimulatedFigure], plan: SetPiece) -> list[SimulatedFigure]:
    """A side that the plan does not place stays as it is."""
    moved = []
    for offense in (True, False):
        side = [figure for figure in figures if figure.offense is offense]
        places = [place for place in plan.placed if place.offense is offense]
        moved += _side(side, places, plan) if places else side
    return sorted(moved, key=lambda figure: figure.player)


def _side(figures: list[SimulatedFigure], places: list[Placement], plan: SetPiece) -> list[SimulatedFigure]:
    """The table knows its carrier, passer and receivers by their numbers, so those are given out first."""
    free, placed = {figure.player: figure for figure in figures}, []
    numbers = {"carrier": (CARRIER,), "passer": (PASSER,), "receiver": RECEIVERS, "other": ()}
    for place in sorted(places, key=lambda place: place.job == "other"):
        player = next((player for player in numbers[place.job] if player in free), None)
        if player is None:
            player = min(
                free, key=lambda one: abs(free[one].x_mm - place.x_mm) + abs(free[one].y_mm - place.y_mm)
            )
        figure = free.pop(player).at(place.x_mm, place.y_mm, place.heading_deg)
        if player == CARRIER:
            turn_deg = (place.heading_deg - (90 - 90 * plan.toward.sign) + 180) % 360 - 180
            figure = replace(figure, curve_deg_s=-_STRAIGHTENS * turn_deg)
        placed.append(replace(figure, stationary=place.job == "passer"))
    return placed
