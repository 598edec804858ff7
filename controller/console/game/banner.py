"""The large words on the game screen: the call, where the marker goes and why; or else what to do next."""

from typing import NamedTuple

from controller.console.game.referee import Referee
from controller.console.game.sitting import Sitting
from controller.game import book
from controller.game.action import Do, Evidence, Seen
from controller.game.advice.formation import Advice
from controller.game.announcing import call_words
from controller.game.clocks import ClockName
from controller.game.engine import timing
from controller.game.row import KICKS, Illegal, PlayType, Result
from controller.game.situation import Next, Outcome
from controller.game.state import Live, Ruling, Stage, State
from controller.game.story import tell
from controller.game.words import marker, spoken, yard_line
from vision.sightings import Answer, Gap

_TAKERS = {Do.CATCH: "receiver", Do.SHOVEL: "receiver", Do.INTERCEPT: "interceptor"}


class Banner(NamedTuple):
    heading: str
    spot: str = ""
    reason: str = ""


_TIME_IS_UP = Banner("Time is up", "", "End the period.")


def banner(referee: Referee, advice: list[Advice], handed_in: bool | None) -> Banner:
    rig = referee.sitting.link.state
    heading, spot, reason = _about_the_game(referee, advice)
    if needs_a_winner(referee.sitting):
        heading, reason = "Level", "This game needs a winner. Play overtime."
    elif handed_in is not None and referee.sitting.state.situation.next is Next.FINAL:
        reason += " The host has it." if handed_in else " It goes to the host when that is in reach."
    return Banner(rig.advice or heading, spot, f"{rig.message} {reason}".strip())


def needs_a_winner(sitting: Sitting) -> bool:
    """It was ended early while level, under rules that allow no tie."""
    now = sitting.state.situation
    return now.next is Next.FINAL and now.score.home == now.score.away and sitting.desk.rules.overtime


def wants_tap(referee: Referee) -> bool:
    sitting, live = referee.sitting, referee.sitting.state.live
    if referee.pending or referee.fixing_team:
        return True
    if live is None:
        return sitting.state.situation.next is Next.SCRIMMAGE and not sitting.line_up_due
    return sitting.carrier is None and not live.fumble and live.stage not in (Stage.KICKING, Stage.ONSIDE)


def adjusting(state: State) -> bool:
    count = state.clocks.count
    return count is not None and count.name in (ClockName.CARRIERS_ADJUST, ClockName.TACKLERS_ADJUST)


def switch_is_next(sitting: Sitting) -> bool:
    """The likely step is to run the board, and not any of the offers."""
    state = sitting.state
    called = state.live is not None and not state.in_play and state.live.stage is not Stage.KICKING
    called = called and not timing.time_is_up(state, sitting.desk.rules)
    return (called and sitting.link.connected) or (state.in_play and adjusting(state))


def why(evidence: Evidence) -> str:
    before, _, doubt = evidence.reason.partition("Too close to call: ")
    words = before + doubt[:1].upper() + doubt[1:]
    words = "On video review." if words.startswith("On video review of") else words  # The log names the clip.
    if evidence.gap_mm is not None and "±" not in words:
        words += f" Gap {Gap(evidence.gap_mm, evidence.gap_sigma_mm or 0)}."
    return words


def _about_the_game(referee: Referee, advice: list[Advice]) -> Banner:
    sitting = referee.sitting
    state, rules = sitting.state, sitting.desk.rules
    now, live = state.situation, state.live
    if referee.fixing_team:
        return Banner("Tap the figure to fix", "", "It moves to the other team.")
    if referee.pending:
        return Banner(f"Tap the {_TAKERS.get(referee.pending.action.do, 'ball carrier')}")
    if state.board_on or sitting.running:
        return _running(sitting, live)
    if live and sitting.lining_up:
        return Banner("Lining up…")
    if state.proposals and live:
        doubt = state.proposals[0]
        heading = f"{spoken(doubt.seen).capitalize()}?" if doubt.certain else "Too close to call"
        heading = "The pass clock ran out" if doubt.seen is Seen.PASS_CLOCK else heading
        return Banner(heading, "" if doubt.spot is None else yard_line(live.team, doubt.spot), why(doubt))
    if live and timing.time_is_up(state, rules):
        return _TIME_IS_UP
    if live:
        return _paused(sitting, live) if live.snapped else _called(referee, live, advice)
    if now.next is Next.FINAL:
        return Banner("Final", "", "The game is saved.")
    if now.toss_due:
        return Banner("The toss", "", "Flip a coin, here or at the table, and say who won it.")
    spot = f"Marker: {marker(now, rules)}" if now.next is Next.SCRIMMAGE else ""
    if state.ruling and not any(row.play is PlayType.END_PERIOD for row in state.ruling.later):
        return _ruled(sitting, state.ruling, spot)
    if timing.time_is_up(state, rules):
        return _TIME_IS_UP
    if now.next is Next.SCRIMMAGE and sitting.link.state.figures and not sitting.line_up_due:
        ring = "The simulated coach has ringed his runner. " * sitting.link.state.simulated
        return Banner("Tap the ball carrier", spot, f"{ring}A tap calls a run. Choose any other play first.")
    return Banner("Choose the play", spot, sitting.desk.headline)


def _running(sitting: Sitting, live: Live | None) -> Banner:
    rig = sitting.link.state
    if live is None or not sitting.state.board_on:
        return Banner("Running", "", "This run is no part of the game.")
    if live.stage is Stage.HANGING:
        return Banner("The kick is in the air")
    if not rig.figures:
        return Banner("Running", "", "Stop when the play ends. The call is yours.")
    if sitting.carrier is None:
        return Banner("Running", "", "With no carrier, the camera makes no call. Tap him.")
    return Banner("Running", "", f"{call_words(rig.call)}." if rig.call else "")


def _paused(sitting: Sitting, live: Live) -> Banner:
    if live.fumble:
        return Banner(
            "Fumble", yard_line(live.team, live.fumble.spot), "Heads or an even die keeps the ball."
        )
    if live.play is None:
        return Banner("Which play was that?", "", "Choose it, or No play if the board only buzzed.")
    standings = [one.standing for one in sitting.link.state.figures if one.standing]
    if live.stage is Stage.PASSING:
        out = any(one.in_bounds is Answer.NO for one in standings)
        eligible = "A receiver marked Out is not eligible. " * out
        return Banner("Throw the pass", "", f"{eligible}Then say how it ended. Or run the board on.")
    if sitting.carrier is None and sitting.link.state.figures and live.stage is Stage.RUNNING:
        return Banner(f"Tap the {'returner' if live.play in KICKS else 'ball carrier'}", "", "Then play on.")
    if adjusting(sitting.state):
        engaged = any(one.engaged is not Answer.NO for one in standings)
        held = "A dot marks an engaged figure, who stays as he is; a ring, one too close to tell. " * engaged
        return Banner("Turn the figures", "", f"{held}Then play on.")
    return Banner("Paused", "", "Play on, or say how the play ended.")


def _called(referee: Referee, live: Live, advice: list[Advice]) -> Banner:
    sitting, play = referee.sitting, spoken(live.play or "").capitalize()
    notes = " ".join(f"{one.text}." for one in advice[:2])
    if live.stage is Stage.KICKING:
        return Banner("Kick the field goal", "", "Then say whether it was good.")
    play += f", roll {live.roll}" if live.roll is not None else ""
    if wants_tap(referee) and sitting.link.state.figures:
        who = (
            "returner" if live.play in KICKS else "ball carrier" if live.stage is Stage.RUNNING else "passer"
        )
        return Banner(f"Tap the {who}", play, notes or "Or snap with none, and make the call yourself.")
    hang_s = sitting.desk.timed_run_s
    return Banner("Ready to snap", play, notes or (f"The board runs for {hang_s:g} s." if hang_s else ""))


def _ruled(sitting: Sitting, ruling: Ruling, spot: str) -> Banner:
    desk, row, evidence = sitting.desk, ruling.row, ruling.evidence
    try:
        event = book.enter(ruling.situation, row, desk.rules)
    except Illegal:  # Ruled by an earlier release, whose rules differed.
        return Banner(spoken(row.result or row.play).capitalize(), spot)
    heading: str = row.result if row.result in list(Result) else row.play
    if event.outcome in (Outcome.TOUCHDOWN, Outcome.SAFETY, Outcome.TOUCHBACK):
        heading = event.outcome
    elif heading == Result.TACKLE and evidence and evidence.seen is Seen.DOWN:
        heading = Seen.DOWN
    told = tell(event, desk.rules, desk.setup.player).rstrip(".")
    return Banner(spoken(heading).capitalize(), spot, f"{told}. {why(evidence) if evidence else ''}".strip())
