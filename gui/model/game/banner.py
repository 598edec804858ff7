"""The large words on the game screen: the call, where the marker goes and why; or else what to do next."""

from typing import NamedTuple

from controller.calls.wording import call_words, spoken
from game import scoring
from game.action import Do, Evidence, Seen
from game.advice.formation import Advice
from game.clocks import ClockName
from game.engine import timing
from game.play_by_play import tell
from game.row import KICKS, Illegal, PlayResult, PlayType
from game.situation import Next, Outcome
from game.state import GameState, LivePlay, Ruling, Stage
from game.words import marker, yard_line
from gui.model.game.live_game import LiveGame
from gui.model.game.presses import Presses
from vision.sightings import Answer, Gap

_TAKERS = {Do.CATCH: "receiver", Do.SHOVEL: "receiver", Do.INTERCEPT: "interceptor"}


class Banner(NamedTuple):
    heading: str
    spot: str = ""
    reason: str = ""


_TIME_IS_UP = Banner("Time is up", "", "End the period.")


def banner(presses: Presses, advice: list[Advice], handed_in: bool | None) -> Banner:
    rig = presses.live_game.link.state
    heading, spot, reason = _about_the_game(presses, advice)
    if needs_a_winner(presses.live_game):
        heading, reason = "Level", "This game needs a winner. Play overtime."
    elif handed_in is not None and presses.live_game.state.situation.next is Next.FINAL:
        reason += " The host has it." if handed_in else " It goes to the host when that is in reach."
    return Banner(rig.advice or heading, spot, f"{rig.message} {reason}".strip())


def needs_a_winner(live_game: LiveGame) -> bool:
    """It was ended early while level, under rules that allow no tie."""
    now = live_game.state.situation
    return now.next is Next.FINAL and now.score.home == now.score.away and live_game.open_game.rules.overtime


def wants_tap(presses: Presses) -> bool:
    live_game, live = presses.live_game, presses.live_game.state.live
    if presses.pending or presses.fixing_team:
        return True
    if live is None:
        return live_game.state.situation.next is Next.SCRIMMAGE and not live_game.line_up_due
    return live_game.carrier is None and not live.fumble and live.stage not in (Stage.KICKING, Stage.ONSIDE)


def adjusting(state: GameState) -> bool:
    count = state.clocks.count
    return count is not None and count.name in (ClockName.CARRIERS_ADJUST, ClockName.TACKLERS_ADJUST)


def switch_is_next(live_game: LiveGame) -> bool:
    """The likely step is to run the board, and not any of the offers."""
    state = live_game.state
    called = state.live is not None and not state.in_play and state.live.stage is not Stage.KICKING
    called = called and not timing.time_is_up(state, live_game.open_game.rules)
    return (called and live_game.link.connected) or (state.in_play and adjusting(state))


def why(evidence: Evidence) -> str:
    before, _, doubt = evidence.reason.partition("Too close to call: ")
    words = before + doubt[:1].upper() + doubt[1:]
    words = "On video review." if words.startswith("On video review of") else words  # The log names the clip.
    if evidence.gap_mm is not None and "±" not in words:
        words += f" Gap {Gap(evidence.gap_mm, evidence.gap_sigma_mm or 0)}."
    return words


def _about_the_game(presses: Presses, advice: list[Advice]) -> Banner:
    live_game = presses.live_game
    state, rules = live_game.state, live_game.open_game.rules
    now, live = state.situation, state.live
    if presses.fixing_team:
        return Banner("Tap the figure to fix", "", "It moves to the other team.")
    if presses.pending:
        return Banner(f"Tap the {_TAKERS.get(presses.pending.action.do, 'ball carrier')}")
    if state.board_on or live_game.running:
        return _running(live_game, live)
    if live and live_game.lining_up:
        return Banner("Lining up…")
    if state.proposals and live:
        doubt = state.proposals[0]
        heading = f"{spoken(doubt.seen).capitalize()}?" if doubt.certain else "Too close to call"
        heading = "The pass clock ran out" if doubt.seen is Seen.PASS_CLOCK else heading
        return Banner(heading, "" if doubt.spot is None else yard_line(live.team, doubt.spot), why(doubt))
    if live and timing.time_is_up(state, rules):
        return _TIME_IS_UP
    if live:
        return _paused(live_game, live) if live.snapped else _called(presses, live, advice)
    if now.next is Next.FINAL:
        return Banner("Final", "", "The game is saved.")
    if now.toss_due:
        return Banner("The toss", "", "Flip a coin, here or at the table, and say who won it.")
    spot = f"Marker: {marker(now, rules)}" if now.next is Next.SCRIMMAGE else ""
    if state.ruling and not any(row.play is PlayType.END_PERIOD for row in state.ruling.later):
        return _ruled(live_game, state.ruling, spot)
    if timing.time_is_up(state, rules):
        return _TIME_IS_UP
    if now.next is Next.SCRIMMAGE and live_game.link.state.figures and not live_game.line_up_due:
        ring = "The simulated coach has ringed his runner. " if live_game.link.state.simulated else ""
        return Banner("Tap the ball carrier", spot, f"{ring}A tap calls a run. Choose any other play first.")
    return Banner("Choose the play", spot, live_game.open_game.headline)


def _running(live_game: LiveGame, live: LivePlay | None) -> Banner:
    rig = live_game.link.state
    if live is None or not live_game.state.board_on:
        return Banner("Running", "", "This run is no part of the game.")
    if live.stage is Stage.HANGING:
        return Banner("The kick is in the air")
    if not rig.figures:
        return Banner("Running", "", "Stop when the play ends. The call is yours.")
    if live_game.carrier is None:
        return Banner("Running", "", "With no carrier, the camera makes no call. Tap him.")
    return Banner("Running", "", f"{call_words(rig.account.calls[-1])}." if rig.account.calls else "")


def _paused(live_game: LiveGame, live: LivePlay) -> Banner:
    if live.fumble:
        return Banner(
            "Fumble", yard_line(live.team, live.fumble.spot), "Heads or an even die keeps the ball."
        )
    if live.play is None:
        return Banner("Which play was that?", "", "Choose it, or No play if the board only buzzed.")
    standings = [one.standing for one in live_game.link.state.figures if one.standing]
    if live.stage is Stage.PASSING:
        out = any(one.in_bounds is Answer.NO for one in standings)
        eligible = "A receiver marked Out is not eligible. " if out else ""
        return Banner("Throw the pass", "", f"{eligible}Then say how it ended. Or run the board on.")
    if live_game.carrier is None and live_game.link.state.figures and live.stage is Stage.RUNNING:
        return Banner(f"Tap the {'returner' if live.play in KICKS else 'ball carrier'}", "", "Then play on.")
    if adjusting(live_game.state):
        engaged = any(one.engaged is not Answer.NO for one in standings)
        held = (
            "A dot marks an engaged figure, who stays as he is; a ring, one too close to tell. "
            if engaged
            else ""
        )
        return Banner("Turn the figures", "", f"{held}Then play on.")
    return Banner("Paused", "", "Play on, or say how the play ended.")


def _called(presses: Presses, live: LivePlay, advice: list[Advice]) -> Banner:
    live_game, play = presses.live_game, spoken(live.play or "").capitalize()
    notes = " ".join(f"{one.text}." for one in advice[:2])
    if live.stage is Stage.KICKING:
        return Banner("Kick the field goal", "", "Then say whether it was good.")
    play += f", roll {live.roll}" if live.roll is not None else ""
    if wants_tap(presses) and live_game.link.state.figures:
        who = (
            "returner" if live.play in KICKS else "ball carrier" if live.stage is Stage.RUNNING else "passer"
        )
        return Banner(f"Tap the {who}", play, notes or "Or snap with none, and make the call yourself.")
    hang_s = live_game.open_game.timed_run_s
    return Banner("Ready to snap", play, notes or (f"The board runs for {hang_s:g} s." if hang_s else ""))


def _ruled(live_game: LiveGame, ruling: Ruling, spot: str) -> Banner:
    open_game, row, evidence = live_game.open_game, ruling.row, ruling.evidence
    try:
        event = scoring.enter(ruling.situation, row, open_game.rules)
    except Illegal:  # Ruled by an earlier release, whose rules differed.
        return Banner(spoken(row.result or row.play).capitalize(), spot)
    heading: str = row.result if row.result in list(PlayResult) else row.play
    if event.outcome in (Outcome.TOUCHDOWN, Outcome.SAFETY, Outcome.TOUCHBACK):
        heading = event.outcome
    elif heading == PlayResult.TACKLE and evidence and evidence.seen is Seen.DOWN:
        heading = Seen.DOWN
    told = tell(event, open_game.rules, open_game.setup.player).rstrip(".")
    return Banner(spoken(heading).capitalize(), spot, f"{told}. {why(evidence) if evidence else ''}".strip())
