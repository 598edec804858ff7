"""Buzzref as the other coach in one open game."""

import random
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path
from typing import NamedTuple

from game.advice.formation import Advice
from game.offers.offer import Need
from game.open_game import throw
from game.row import CARRIES, PlayType
from game.situation import Next
from game.solitaire import calling, decisions
from game.solitaire.decisions import Decision
from game.solitaire.plays import BookPlay, PlayKind
from game.state import Stage
from game.teams import Team
from gui.model import starts
from gui.model.game.banner import Banner
from gui.model.game.presses import Presses
from gui.model.notices import Tone
from gui.model.solitaire.lineup import Lineup, ruler_of
from gui.model.solitaire.quarterback import Quarterback

STEADY_S = 0.6
"""A finger that lands sooner than this after the button has changed was on its way to the old one."""


class Step(NamedTuple):
    """What the game screen's largest button does, in place of the snap."""

    label: str
    action: Callable[[], None]


class Prompt(NamedTuple):
    """What the coach should do next."""

    heading: str
    reason: str = ""
    step: Step | None = None


_KICKS_AND_KNEE = {
    Decision.PUNT: ("punt", "punt", "Punt"),
    Decision.FIELD_GOAL: ("field_goal", "try a field goal", "Field goal"),
    Decision.KNEEL: ("take_a_knee", "take a knee", "Take a knee"),
    Decision.ONSIDE: ("onside_kick", "try an onside kick", "Onside kick"),
    Decision.KICK_OFF: ("kickoff", "kick off", "Kick off"),
}
"""Each one's offer, what the team is said to do, and its button."""


class Solitaire:
    """Owns Buzzref's side of a game. But for a timeout and a throw, it acts only when the coach moves on."""

    def __init__(self, presses: Presses, home: Path, dice: random.Random) -> None:
        self._presses, self._live_game, self._dice = presses, presses.live_game, dice
        self._setup = presses.live_game.open_game.setup
        self.link = self._live_game.link
        self.lineup = Lineup(self._live_game, home)
        self.quarterback = Quarterback(presses, self.lineup)
        self._number = self._live_game.open_game.last.number
        self._decided: tuple[int, Decision] | None = None
        self._said = ""
        self._button = "", -inf
        """The prompt's label, and since when it has been that."""
        self._live_game.named_carrier = self.carrier
        self._live_game.named_receiver = self.quarterback.target_figure
        self._live_game.placements = self.lineup.placements
        self._live_game.step_due = lambda: step.label if (step := self.next_step()) else ""

    @property
    def teams(self) -> tuple[Team, ...]:
        """Those that Buzzref coaches on this play."""
        assert self._setup.solitaire
        return self._setup.solitaire.teams(self._live_game.state.situation)

    def step(self) -> str:
        """Call after each step of the game. Gives what Buzzref has to say."""
        last = self._live_game.open_game.last
        # After an undo it waits, or it would do again at once what was just taken back.
        undone = last.redoes is not None
        if last.number != self._number and not undone:
            self._call_a_timeout()
        self._number = self._live_game.open_game.last.number
        self.lineup.look()
        self.quarterback.step(undone)
        prompt = self.prompt()
        if (label := prompt.step.label if prompt and prompt.step else "") != self._button[0]:
            self._button = label, self._live_game.open_game.now_s
        said, self._said = self._said, self._news(prompt) if prompt else ""
        return "" if self._said == said else self._said

    def carrier(self) -> int | None:
        """Whom Buzzref gives the ball at the snap: its runner, its passer or its returner."""
        state = self._live_game.state
        live, scene = state.live, self.link.state.scene
        if live and scene and live.stage is Stage.HANGING and live.team in self.teams:
            forward = state.situation.toward(live.team).sign
            deepest = min(scene.poses, key=lambda pose: forward * pose.x_mm, default=None)
            return deepest.player if deepest else None
        return next((player for spot, player in self.lineup.players().items() if spot.has_ball), None)

    def prompt(self) -> Prompt | None:
        """None where the game screen's own words and buttons do."""
        live_game, state = self._live_game, self._live_game.state
        now, live = state.situation, state.live
        if live_game.running or now.toss_due or starts.why_not(state, self._setup.rules):
            return None
        if state.in_play:
            return self._throw_prompt()
        decision = self._decision()
        if decision is Decision.EXTRA_POINT:
            return Prompt(
                self._will("kick the extra point"), "Kick it for them, and say whether it was good."
            )
        if decision in _KICKS_AND_KNEE:
            offer, doing, label = _KICKS_AND_KNEE[decision]
            if now.next is Next.FREE_KICK:
                offer, doing, label = "free_kick", "take the free kick", "Free kick"
            return Prompt(self._will(doing), "", Step(label, partial(self._choose, offer)))
        if live is None and decision is None and now.next is not Next.SCRIMMAGE:
            return None  # The coach's own kick or try.
        if live and live.play not in CARRIES - {PlayType.FAKE_FIELD_GOAL}:
            return None
        return self._set_up_prompt() if self._yet_to_call() else self._placing_prompt()

    def next_step(self) -> Step | None:
        prompt = self.prompt()
        return prompt.step if prompt else None

    def banner(self, usual: Banner, advice: list[Advice]) -> Banner:
        """The game screen's words, with the prompt in them. The last play's call stays until he moves on."""
        prompt, state = self.prompt(), self._live_game.state
        if state.board_on and self.quarterback.play and self.quarterback.will_stop_the_board:
            return usual._replace(reason="Buzzref stops the board to pass.")
        if prompt is None or usual.tone is Tone.PROBLEM or self._live_game.coaches.lining_up:
            return usual
        if usual.tone in (Tone.NEWS, Tone.SUCCESS) and state.live is None and not self.lineup.plays:
            return usual._replace(reason=f"{prompt.heading}. {usual.reason}")
        # Buzzref's figures are at fault only until they are on their outlines.
        faults = [f"{one.text}." for one in advice if one.team not in self.teams][:1]
        return Banner(prompt.heading, "", " ".join([*map(self._setup.names.put_in, faults), prompt.reason]))

    def steady(self) -> bool:
        """False just after its button has changed, when a press was meant for the one before."""
        return self._live_game.running or self._live_game.open_game.now_s - self._button[1] >= STEADY_S

    def _decision(self) -> Decision | None:
        """Made once for each entry of the log, so that it does not change under the coach's finger."""
        open_game, state = self._live_game.open_game, self._live_game.state
        if state.live or state.situation.possession not in self.teams:
            return None
        if self._decided is None or self._decided[0] != open_game.last.number:
            self._decided = open_game.last.number, decisions.decide(open_game.state, open_game.rules)
        return self._decided[1]

    def _yet_to_call(self) -> list[Team]:
        """A play that the coach has chosen for Buzzref's offense is left to him."""
        state = self._live_game.state
        chosen = state.situation.possession if state.live else None
        return [team for team in self.teams if team not in self.lineup.plays and team is not chosen]

    def _will(self, doing: str) -> str:
        return f"{self._setup.names[self._live_game.state.situation.possession]} will {doing}"

    def _goes_for_it(self) -> str:
        now = self._live_game.state.situation
        if self._decision() is not Decision.PLAY or (now.next is Next.SCRIMMAGE and now.down < 4):
            return ""
        return self._will("go for two" if now.next is Next.TRY else "go for it")

    def _set_up_prompt(self) -> Prompt:
        teams, offense = self.teams, self._live_game.state.situation.possession
        if len(teams) == 2:
            return Prompt(
                self._goes_for_it() or "Call the next play", "", Step("Call the plays", self._reveal)
            )
        mine, theirs = ("defense", "play") if offense in teams else ("offense", "defense")
        reason = f"Then Buzzref shows the {self._setup.names[teams[0]]} {theirs}."
        if decided := self._goes_for_it():
            return Prompt(decided, f"Set your {mine}. {reason}", Step("I am set", self._reveal))
        return Prompt(f"Set your {mine}", reason, Step("I am set", self._reveal))

    def _placing_prompt(self) -> Prompt | None:
        lineup, live_game = self.lineup, self._live_game
        if not lineup.plays:
            return None
        heading = " against ".join(play.name for play in lineup.plays.values())
        if len(lineup.plays) == 1:
            heading = calling.title(*lineup.plays.values())
        wanted = len(lineup.outlines())
        if not (self.link.field and self.link.state.live):
            doing = "Set the figures as drawn, and snap."
        elif lineup.in_place < wanted:
            doing = f"{lineup.in_place} of {wanted} are on their outlines."
        elif lineup.offense or live_game.state.live:
            doing = "All are in place."
        else:
            doing = "All are in place. Tap your ball carrier, or choose a pass."
        return Prompt(heading, lineup.trouble or f"{_who_has_the_ball(lineup.offense)} {doing}".strip())

    def _throw_prompt(self) -> Prompt | None:
        quarterback, play, live = self.quarterback, self.quarterback.play, self._live_game.state.live
        if live and live.stick and live.stick.target_mm is None and live.turning:
            receiver, measuring = quarterback.spot_of(live.figure), self._presses.marking.prompt
            if receiver and measuring:
                return Prompt(f"To the {receiver.name.lower()}", ". ".join(measuring))
        if play is None:
            return None
        if not quarterback.sees:
            first, *others = (spot.name.lower() for spot in play.targets)
            covered = f"If he is covered: the {', then the '.join(others)}." if others else ""
            return Prompt(f"Pass to the {first}", covered)
        if not quarterback.has_chosen:
            return None
        if quarterback.target is None:
            throw_away = Step("Throw it away", partial(self._choose, "incomplete"))
            return Prompt("Nobody to pass to", "", throw_away)
        return Prompt(f"Pass to the {quarterback.target.name.lower()}", "He is ringed.")

    def _news(self, prompt: Prompt) -> str:
        """What is worth saying of the present moment. The log's own notes say the plays and their rolls."""
        state = self._live_game.state
        if (
            state.in_play
            or self._goes_for_it()
            or self._decision() not in (None, Decision.PLAY, Decision.KICK_OFF)
        ):
            return f"{prompt.heading}."
        return _who_has_the_ball(self.lineup.offense)

    def _reveal(self) -> None:
        live_game, lineup = self._live_game, self.lineup
        lineup.read_the_playbook()
        if teams := self._yet_to_call():
            state, ruler = live_game.open_game.state, ruler_of(self.link)
            live_game.do(calling.reveal(teams, state, self._setup, lineup.book, ruler, self._dice))
        if live_game.line_up_due:
            live_game.coaches.line_up()

    def _choose(self, offer_id: str) -> None:
        """As if its button were pressed, with Buzzref rolling any dice."""
        offer = self._presses.offers().get(offer_id)
        if offer is None:  # The game moved on between the prompt and the press.
            return
        thrown = {name: value for need in offer.needs for name, value in throw(need, self._dice).items()}
        if Need.TWO_DICE in offer.needs:
            thrown["roll"] = decisions.punt_roll(thrown["roll"], self._live_game.state.situation)
        self._presses.answer(offer, **thrown)

    def _call_a_timeout(self) -> None:
        open_game, state = self._live_game.open_game, self._live_game.state
        if state.live or state.review or state.ruling is None or state.ruling.later:
            return
        wanting = (
            team for team in self.teams if decisions.wants_timeout(open_game.state, open_game.rules, team)
        )
        if team := next(wanting, None):
            self._choose(f"timeout_{team}")


def _who_has_the_ball(play: BookPlay | None) -> str:
    if play is None or play.carrier is None:
        return ""
    return f"The {play.carrier.name.lower()} {'carries' if play.kind is PlayKind.RUN else 'stands to throw'}."
