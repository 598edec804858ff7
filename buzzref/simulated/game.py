"""Two simulated coaches who play a whole game, pressing only the buttons that the game offers."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from buzzref.simulated.coaches import lay_target
from buzzref.simulated.table import SimulatedTable
from controller.board.agreement import Speed
from game import from_calls, sticks
from game.action import Action, Do
from game.engine import snap
from game.open_game import OpenGame, throw
from game.records.game import Setup
from game.situation import Event, Next
from game.teams import Team
from simulator import NORMAL_LEVEL, SimulatedRig
from simulator.plays import set_pieces
from simulator.plays.set_pieces import CARRIER, PASSER, RECEIVERS
from simulator.plays.sideline import Sideline
from vision.scene import Jersey

_LONGEST_RUN_S = 9.0
_NUMBERS = ("32", "52", "63", "66", "71", "78", "85", "88", "12", "44", "81")
_DEFENDERS = ("90", "92", "95", "99", "54", "55", "58", "21", "24", "27", "42")


class SimulatedGame:
    """Owns one game and the loop that calls it, from the toss to the final whistle."""

    def __init__(self, path: Path, setup: Setup, seed: int) -> None:
        self._rig = SimulatedRig()
        self._dice, self._sideline = random.Random(seed), Sideline(self._rig, seed)
        self.open_game = OpenGame.new(path, setup, self._rig.clock)
        self.table = SimulatedTable(self._rig, self.open_game)

    def play(self) -> Iterator[Event]:
        """Yields each row as it is entered."""
        self._press("both_coaches_agree_a_board_speed", speed=Speed(NORMAL_LEVEL))
        told = 0
        while self.open_game.situation.next is not Next.FINAL:
            self._next()
            events = self.open_game.game().events
            yield from events[told:]
            told = len(events)

    def _next(self) -> None:
        now, dice = self.open_game.situation, self._dice
        if now.next is not Next.TRY:
            self.table.wait(dice.uniform(60, 100))  # Both coaches set up, and are often late.
        likely = self.open_game.offers()[0].id
        if now.toss_due:
            self._press(f"{dice.choice(list(Team))}_won_the_toss_takes_the_ball")
        elif likely in ("end_the_period", "take_a_knee"):
            self._press(likely)
        elif now.next in (Next.KICKOFF, Next.FREE_KICK) or likely == "punt":
            self._kick(likely)
        elif now.next is Next.TRY:
            self.table.wait(10)
            self._press(f"extra_point_is_{'good' if self._sideline.kick(20) else 'no_good'}")
        elif likely == "field_goal":
            self._press(likely)
            self._press(f"field_goal_is_{'good' if self._sideline.kick(118 - now.ball_on) else 'no_good'}")
        else:
            self._scrimmage(passing=likely == "pass" or dice.random() < 0.5)

    def _kick(self, kick: str) -> None:
        now, receivers = self.open_game.situation, self.open_game.situation.possession.other
        self._press(kick)
        if self.open_game.rules.kicks == "spot":
            length_yd = self._dice.uniform(30, 45) if kick == "punt" else self._dice.uniform(55, 72)
            self._press("where_it_came_down", spot=round(100 - now.ball_on - length_yd))
        flight = snap.landing(self.open_game.state, self.open_game.rules)
        if flight and kick == "punt" and self._dice.random() < 0.3:
            self._press("fair_catch")
            return
        if not flight:
            return
        line_yd, caught_yd = (
            now.from_left(now.possession, now.ball_on),
            now.from_left(receivers, flight.caught_at),
        )
        seed = self._dice.getrandbits(32)
        toward, jersey = now.toward(receivers), self._jersey(receivers)
        self.table.line_up(
            set_pieces.kickoff(self._rig.design, line_yd, caught_yd, toward, jersey, seed), seed
        )
        self._advise()
        if flight.hang_s:
            self.table.run(CARRIER, _LONGEST_RUN_S + 2)
        self._sideline.release(CARRIER)
        self._turn_and_run(CARRIER)

    def _scrimmage(self, passing: bool) -> None:
        now, team, seed = (
            self.open_game.situation,
            self.open_game.situation.possession,
            self._dice.getrandbits(32),
        )
        line_yd, toward = now.from_left(team, now.ball_on), now.toward(team)
        figures = set_pieces.scrimmage(
            self._rig.design, line_yd, now.across, toward, self._jersey(team), passing, seed
        )
        self.table.line_up(figures, seed)
        self._press("pass" if passing else "run", **self._tapped(PASSER if passing else CARRIER))
        self._advise()
        if not passing:
            self._run(CARRIER)
            return
        self.table.run(PASSER, self._dice.uniform(1.0, 1.8))
        passes = self.open_game.rules.passing
        if self._going() and (passes == "sticks" or (passes == "either" and self._dice.random() < 0.5)):
            self._pass_by_stick()
        elif self._going():
            self._throw()
        self._flip()

    def _throw(self) -> None:
        self.table.wait(self._dice.uniform(6, 14))
        if (thrown := self._sideline.throw()) is None:
            self._press("incomplete")
            return
        hit = thrown.ball.touched
        caught = hit if hit in RECEIVERS or (hit is not None and hit >= len(_NUMBERS)) else None
        if not self.table.film_throw(thrown.ball, caught):
            self._rule_on_the_pass(caught)
        if self._going():
            self._turn_and_run(thrown.target if hit is None else hit)

    def _pass_by_stick(self) -> None:
        """To the receiver who has the most room, with the target laid straight down the field."""
        now, rules, design = self.open_game.situation, self.open_game.rules, self._rig.design
        poses = {pose.player: pose for pose in self._rig.table.poses() if pose.upright}
        margin_mm = design.base.length_mm
        free = [
            n
            for n in RECEIVERS
            if n in poses and margin_mm < poses[n].y_mm < design.field.width_mm - margin_mm
        ]
        if not free or PASSER not in poses:
            self._press("incomplete")
            return
        defenders = [player for player in poses if player >= len(_NUMBERS)]
        receiver = max(free, key=lambda n: min(self._rig.table.gap_mm(n, other) for other in defenders))
        inches = sticks.stick_for(poses[PASSER], poses[receiver], design.base, rules)
        ahead = now.toward(now.possession).sign
        target = max(sticks.ring(poses[receiver], design.base, inches), key=lambda point: ahead * point[0])
        self._press("pass_by_stick", figure=self.table.tap(receiver), value=f"{inches:g}")
        self.open_game.do(Action(Do.TARGET, target_mm=target))
        lay_target(self._rig, receiver, target)
        self.table.film_hands()
        caught, called = self.table.run_for_target(receiver, target, _LONGEST_RUN_S)
        if not called:
            self._rule_on_the_pass(caught)
        if self._going():
            self._turn_and_run(receiver if caught is None else caught)

    def _rule_on_the_pass(self, caught: int | None) -> None:
        if caught is None:
            self._press("incomplete")
            return
        stolen = caught >= len(_NUMBERS)
        spot = self.table.spot(caught, interception=stolen)
        self._press("intercepted" if stolen else "complete", spot=spot, **self._tapped(caught))

    def _turn_and_run(self, carrier: int) -> None:
        self.table.film_hands()
        self._adjust(carrier, aim=True)
        self._run(carrier)

    def _adjust(self, carrier: int, aim: bool) -> None:
        state = self.open_game.state
        assert state.live is not None
        toward = state.situation.toward(state.live.team)
        if aim:
            self._sideline.aim(carrier, toward)
        self._sideline.chase(carrier, toward)
        self.table.film_hands()
        self._press("ball_carrier", **self._tapped(carrier))

    def _run(self, carrier: int) -> None:
        self.table.run(carrier, _LONGEST_RUN_S)
        if self._going() and self.table.chimed():
            self._press("defense_adjusts")
            self._adjust(carrier, aim=False)
            self.table.run(carrier, _LONGEST_RUN_S)
        if self._going():
            self.table.tally.stalled += 1
            self._press("down_here", spot=self.table.spot(carrier))
        self._flip()

    def _flip(self) -> None:
        if self.open_game.state.live:
            self._press("flip_for_the_fumble")

    def _advise(self) -> None:
        for advice in self.table.advice():
            self._press("add_a_note", value=f"Advice: {advice.text}")

    def _going(self) -> bool:
        live = self.open_game.state.live
        return live is not None and live.fumble is None

    def _jersey(self, team: Team) -> Jersey:
        return from_calls.jersey(self.open_game.situation, team, self.open_game.rules) or Jersey.DARK

    def _tapped(self, player: int) -> dict[str, Any]:
        return {"figure": self.table.tap(player), "carrier": (_NUMBERS + _DEFENDERS)[player]}

    def _press(self, offer_id: str, **given: Any) -> None:
        offer = next(offer for offer in self.open_game.offers() if offer.id == offer_id)
        for need in offer.needs:
            given |= throw(need, self._dice)
        self.open_game.do(offer.filled(**given))
        self._rig.clock.advance(0.5)
