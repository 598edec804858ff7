"""The board's speed at the console: running a job's heats, and the coaches' agreement."""

from functools import partial

import numpy as np

from common.errors import BadInput
from controller.board.agreement import Agreement, Cause, Speed
from controller.board.speed import jobs
from controller.board.speed.jobs import Job, JobResult, Wanted
from controller.board.speed.match import which_way
from controller.board.speed.runs import Runs
from controller.board.speed.store import MATCH, SIMULATED, SpeedEntry
from controller.board.switch import Coach
from controller.loop.messages import LineUp, Request, RunHeat
from game.action import Action, Do
from game.teams import Team
from gui.model.application import Application
from gui.model.game.live_game import LiveGame
from vision.frames import Image
from vision.sizes import FieldSize

LEVEL_STEP = 0.05


class SpeedTrials:
    """Owns the speed job that is running, and its result."""

    def __init__(self, application: Application) -> None:
        self._application, self._book = application, application.factories.speed_store
        if application.live_game is None:
            application.use_rig("own")
        self._page = self._book.page(application.board_name)
        self._agreement = Agreement()
        self._job: Job | None = None
        self._timing_the_agreed: Job | None = None
        self.wanted: Wanted | None = None
        self.result, self._aim = JobResult(), ""
        self._proposal = self.agreed or Speed(0.5)
        application.heats.clear()
        self._line_up: tuple[Image, float] | None = None
        """The camera's picture as the heat began, and its scale."""
        self._runs: Runs | None = None
        self._held: LiveGame | None = None
        if (live_game := application.live_game) and live_game.state.clocks.ticking and not live_game.running:
            live_game.do(Action(Do.HOLD))
            self._held = live_game

    def take_runs(self) -> Runs | None:
        """The bases that the rig has just timed, once."""
        runs, self._runs = self._runs, None
        return runs

    def which_way(self, yd_s: float) -> str:
        """How to bring a board that was filmed at this speed to the agreed one. Empty with none agreed."""
        agreed_yd_s = self.agreed.yd_s if self.agreed else None
        return which_way(yd_s, agreed_yd_s, self._page.clockwise_faster) if agreed_yd_s else ""

    def propose(self, yd_s: float) -> None:
        """Puts a speed that a phone filmed to the coaches."""
        self.finish()
        speed = Speed(self.proposal.level, max(round(yd_s, 2), 0.01))
        self._found(JobResult(f"Filmed at {speed}. It is stored once both coaches agree it.", speed=speed))

    def release_the_clocks(self) -> None:
        """They are held while the speed is settled, which is no part of the game's time."""
        live_game, self._held = self._held, None
        if live_game and live_game is self._application.live_game and not live_game.state.review:
            live_game.do(Action(Do.RESUME))

    @property
    def has_rig(self) -> bool:
        return self._application.kind != "clocks"

    @property
    def has_levels(self) -> bool:
        return self._application.link.connected and self._application.link.state.has_levels

    @property
    def agreement(self) -> Agreement:
        return self._application.live_game.state.speed if self._application.live_game else self._agreement

    @property
    def agreed(self) -> Speed | None:
        """With its yards a second, where those were timed just after the agreement."""
        agreed, stored = self.agreement.speed, self._page.speed
        timed_since = agreed and stored and agreed.yd_s is None and agreed.level == stored.level
        return stored if timed_since else agreed or stored

    @property
    def proposal(self) -> Speed:
        level = (self._proposal.level or 0.5) if self.has_levels else None
        return Speed(level, self._proposal.yd_s)

    @property
    def words(self) -> str:
        """What the job has found, and what the coaches might do next."""
        if self.wanted:
            hint = "To try another setting, turn the screw." if self.wanted.optional else ""
            return " ".join(filter(None, [self._aim, self.result.words, hint]))
        if self.result.matched and self._application.live_game and self.agreement.speed != self.proposal:
            return f"{self.result.words} Now both coaches agree it."
        return self.result.words

    @property
    def field_size(self) -> FieldSize:
        if self._application.link.field is None:
            raise BadInput("Timing needs the camera and a calibrated field. Wait for the rig, or set it up.")
        return self._application.link.field.size

    def nudge(self, steps: int) -> None:
        if self._job is not None and self._job is self._timing_the_agreed:
            self.finish()
        self._proposal = Speed(
            round(min(max((self.proposal.level or 0.5) + steps * LEVEL_STEP, LEVEL_STEP), 1), 2)
        )

    def begin(self, job: Job, aim: str = "") -> None:
        self.field_size  # noqa: B018 (it refuses before anyone lines up 22 figures)
        if self._application.live_game and self._application.live_game.state.in_play:
            raise BadInput("The board is timed only between plays. Finish this one first.")
        self._job, self._aim = job, aim
        self._want(next(job))

    def match(self) -> None:
        target, whose = self._target()
        aim = f"Looking for {target:.1f} yd/s, {whose}."
        if self.has_levels:
            self.begin(jobs.match_level(target, self.proposal.level or 0.5), aim)
        else:
            self.begin(jobs.match_screw(target, self._page.clockwise_faster), aim)

    def _target(self) -> tuple[float, str]:
        """This board's speed or, failing that, the one last timed on any real board."""
        if self.agreed and self.agreed.yd_s:
            return self.agreed.yd_s, "as agreed"
        timed = [
            (entry.at, place, entry.speed.yd_s, name)
            for name, page in self._book.pages().items()
            if name != SIMULATED or self._application.kind == "simulated"
            for place, entry in enumerate(page.entries)
            if entry.speed.yd_s
        ]
        if not timed:
            raise BadInput("No measured speed is stored yet. Run the trial, and agree one.")
        at, _, yd_s, name = max([one for one in timed if one[3] == self._application.board_name] or timed)
        return yd_s, f"as on '{name}' on {at[:10]}"

    def run_heat(self) -> None:
        link = self._application.link
        if self.wanted:
            # A copy, as the loop draws the next frame over it.
            self._line_up = None if link.picture is None else (np.array(link.picture[..., :3]), link.scale)
            link.send(RunHeat(self.wanted.level, self.wanted.seconds))

    def finish(self) -> None:
        self._job = self.wanted = None
        if self._application.link.state.in_heat:
            self._application.link.send(Request.STOP)

    def step(self) -> None:
        if not self._application.heats:
            return
        heat, job, wanted = self._application.heats.pop(0), self._job, self.wanted
        if job is None or wanted is None:
            return
        if isinstance(heat, str):
            self._want(wanted)
            raise BadInput(heat)
        self.wanted, self.result = None, JobResult()
        try:
            self._want(job.send(heat))
        except StopIteration as end:
            self._found(end.value)
            if job is self._timing_the_agreed:
                self._store(Cause.BOTH_COACHES)

    def agree(self, coach: Coach) -> None:
        live_game, changes = self._application.live_game, len(self.agreement.changes)
        if live_game:
            live_game.do(Action(Do.AGREE_SPEED, team=Team(coach), speed=self.proposal))
        else:
            self._agreement = self._agreement.agree(coach, self.proposal)
        if len(self.agreement.changes) > changes:
            self._store(Cause.BOTH_COACHES)
            self._time_the_agreed()

    def _time_the_agreed(self) -> None:
        live_game = self._application.live_game
        if self.proposal.yd_s or not self._application.link.field or (live_game and live_game.state.in_play):
            return
        self._timing_the_agreed = jobs.time_it(self.proposal.level)
        self.begin(self._timing_the_agreed, "Agreed. One more heat times it, to be matched on another day.")

    def has_agreed(self, coach: Coach) -> bool:
        agreement = self.agreement
        proposed = agreement.proposal == self.proposal and coach in agreement.agreed_by
        return proposed or (agreement.speed is not None and self.agreed == self.proposal)

    def change(self, cause: Cause) -> None:
        """For a cause that the rulebook allows with no agreement."""
        if live_game := self._application.live_game:
            live_game.do(Action(Do.CHANGE_SPEED, value=cause.value, speed=self.proposal))
            self._store(cause)

    def _want(self, wanted: Wanted) -> None:
        self.wanted = wanted
        self._found(wanted.so_far)
        if self._application.link.state.simulated:
            self._application.link.send(LineUp(wanted.lineup))

    def _found(self, result: JobResult) -> None:
        self.result, self._proposal = result, result.speed or self._proposal
        if result.bases and (field := self._application.link.field):
            picture, scale = self._line_up or (field.empty, 1.0)
            self._runs = Runs.of(
                result.bases, picture, lambda path_mm: scale * field.to_pixels(path_mm, field.base.height_mm)
            )
        if result.matched:
            self._store(MATCH)

    def _store(self, cause: str) -> None:
        live_game, name, speed = self._application.live_game, self._application.board_name, self.proposal
        names = tuple(
            live_game.open_game.setup.squad(team).name if live_game else team.label for team in Team
        )
        entry = SpeedEntry.now(speed, cause, names if cause == Cause.BOTH_COACHES else ())
        turn = self.result.clockwise_faster
        self._application.saver.ask((name, entry), partial(self._book.add, name, entry, turn))
        self._page.entries.append(entry)
        if turn is not None:
            self._page.clockwise_faster = turn
        if live_game:
            live_game.usual_level = speed.level
