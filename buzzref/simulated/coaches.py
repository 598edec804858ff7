"""The hands at the console's simulated table: they line up whatever the game or a speed trial asks for."""

import math
from dataclasses import replace
from itertools import count

from buzzref.simulated.placing import as_placed
from controller.calls.call import Kind
from controller.loop.messages import LetRun, LetThrow, LineUp, SetPiece
from controller.loop.rig import LinedUp
from simulator import Formation, Scenario, SimulatedFigure, SimulatedRig, StagedPlay
from simulator.plays import set_pieces
from simulator.plays.rehearsal import rehearse
from simulator.plays.set_pieces import CARRIER, PASSER
from simulator.plays.sideline import Sideline

_TRIES = 12
_LONGEST_RUN_S = 4.0
_STOPPED_EVERY = 5
"""The defense may stop one run in so many at the line or behind it."""
_AIMING_S = 1.5


class Coaches:
    """Owns the next play on the simulated table, and sets its figures out."""

    def __init__(self, simulator: SimulatedRig) -> None:
        self._simulator, self._seeds = simulator, count()
        self._runs = count(1)
        self._sideline = Sideline(simulator, 0)

    def line_up(self, order: LineUp) -> LinedUp:
        simulator, plan = self._simulator, order.plan
        if isinstance(plan, SetPiece):
            simulator.put_out(*self._set_piece(plan))
            carrier, passer = map(simulator.camera.tap, (CARRIER, PASSER))
            return LinedUp(simulator.clock() + 1e-6, carrier, passer)
        from buzzref.commands.speed.simulated import lined_up  # It loads the tracker.

        seed = next(self._seeds)
        simulator.put_out(lined_up(simulator.design, plan, 0, seed) if plan else [], seed)
        return LinedUp(simulator.clock() + 1e-6, None)

    def let_run(self, order: LetRun | LetThrow) -> None:
        if isinstance(order, LetThrow):
            self._throw(order)
            return
        if order.catcher:
            stands, toward = order.catcher
            self._sideline.aim(self._player_at(stands), toward)
            return
        table, player = self._simulator.table, PASSER if order.passer else CARRIER
        if player in table.index and player not in table.falls:
            table.place(replace(table.figure(player), stationary=False))

    def _throw(self, order: LetThrow) -> None:
        if PASSER not in self._simulator.table.index:
            return
        if order.kick:
            self._sideline.kick_toward(order.kick)
        elif order.by_stick:
            stands, target = order.by_stick
            lay_target(self._simulator, self._player_at(stands), target)
        elif order.at_mm:
            self._sideline.throw_at(self._player_at(order.at_mm), wait_s=_AIMING_S)
        else:
            self._sideline.throw(wait_s=_AIMING_S)

    def _player_at(self, place: tuple[float, float]) -> int:
        return min(self._simulator.table.standing(), key=lambda one: math.dist(_place(one), place)).player

    def _set_piece(self, plan: SetPiece) -> tuple[list[SimulatedFigure], int]:
        """Runs are rehearsed, so that most gain yards, and few end in a stalemate or a graze."""
        design, line_yd, toward, jersey = self._simulator.design, plan.line_yd, plan.toward, plan.jersey
        if plan.caught_yd is not None:
            seed = next(self._seeds)
            return set_pieces.kickoff(design, line_yd, plan.caught_yd, toward, jersey, seed), seed
        formation = Formation(scrimmage_yd=line_yd, toward=toward, jersey=jersey)
        must_gain = next(self._runs) % _STOPPED_EVERY != 0
        clear = None
        for _ in range(_TRIES):
            seed = next(self._seeds)
            figures = set_pieces.scrimmage(design, line_yd, plan.across, toward, jersey, plan.passing, seed)
            figures = as_placed(figures, plan)
            if plan.passing or any(place.job == "passer" for place in plan.placed):
                break
            play = StagedPlay(Scenario.TACKLE, formation, tuple(figures), seed)
            truth = rehearse(design, play, _LONGEST_RUN_S)[0].truth
            if truth.spot_yd is None or truth.kind is Kind.BROKEN_TACKLE or truth.doubts:
                continue
            clear = figures, seed
            if not must_gain or toward.sign * (truth.spot_yd - line_yd) >= 1:
                break
        return clear or (figures, seed)


def lay_target(simulator: SimulatedRig, receiver: int, target: tuple[float, float]) -> None:
    """Lay a stick pass's target. Hands turn the receiver toward it, and the defender who is nearest."""
    simulator.camera.target_mm = target
    table = simulator.table
    offense = table.figure(receiver).offense
    defenders = [one for one in table.standing() if one.offense != offense and one.player not in table.falls]
    nearest = sorted(defenders, key=lambda one: math.dist(_place(one), target))[:1]
    for figure in (table.figure(receiver), *nearest):
        heading = math.atan2(target[1] - figure.y_mm, target[0] - figure.x_mm)
        simulator.turn_by_hand(figure.player, math.degrees(heading))


def _place(figure: SimulatedFigure) -> tuple[float, float]:
    return figure.x_mm, figure.y_mm
