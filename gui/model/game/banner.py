"""The large words on the game screen: the call, where the marker goes and why; or else what to do next."""

from typing import NamedTuple

from controller.calls.wording import spoken
from game.action import Do, Evidence, Seen
from game.advice.formation import Advice
from game.clocks import ClockName
from game.engine import entering, timing
from game.play_by_play import tell
from game.row import KICK_ENDS, PlayResult, PlayType, Tag
from game.situation import Next, Outcome
from game.state import LivePlay, Ruling, Stage
from game.teams import Team
from game.words import marker, yard_line
from gui.model.game import phrases, readings
from gui.model.game.crediting import Role, vacancy
from gui.model.game.live_game import LiveGame
from gui.model.game.presses import Presses
from gui.model.notices import Tone
from vision.sightings import Answer, Gap


class Banner(NamedTuple):
    """The words above the field."""

    heading: str
    spot: str = ""
    reason: str = ""
    tone: Tone = Tone.INSTRUCTION


_TIME_IS_UP = Banner("Time is up", "", "End the period.")
_GOOD_NEWS = (Outcome.TOUCHDOWN, Outcome.SAFETY, Outcome.FIRST_DOWN)


def banner(presses: Presses, advice: list[Advice], handed_in: bool | None) -> Banner:
    link = presses.live_game.link
    heading, spot, reason, tone = _about_the_game(presses, advice)
    if needs_a_winner(presses.live_game):
        heading, reason, tone = "Level", "This game needs a winner. Play overtime.", Tone.INSTRUCTION
    elif handed_in is not None and presses.live_game.state.situation.next is Next.FINAL:
        reason += " The host has it." if handed_in else " It goes to the host when that is in reach."
    if trouble := readings.trouble(link):
        reason, tone = trouble, Tone.NEWS if link.starting or link.state.warming_up else Tone.PROBLEM
    if link.state.board_trouble:
        heading, spot = "The board cannot run", ""
    if link.state.advice:
        heading, tone = link.state.advice, Tone.PROBLEM
    said = "" if link.state.message in reason else link.state.message
    return Banner(heading, spot, f"{said} {reason}".strip(), tone)


def needs_a_winner(live_game: LiveGame) -> bool:
    """It was ended early while level, under rules that allow no tie."""
    now = live_game.state.situation
    return now.next is Next.FINAL and now.score.home == now.score.away and live_game.open_game.rules.overtime


def just_scored(live_game: LiveGame) -> Team | None:
    """Whose touchdown the last play was, until the next is called."""
    state = live_game.state
    now, ruling = state.situation, state.ruling
    if ruling is None or state.live or state.review or now.next not in (Next.TRY, Next.FINAL):
        return None
    return next((team for team in Team if now.score[team] - ruling.situation.score[team] == 6), None)


def wants_tap(presses: Presses) -> bool:
    live_game, live = presses.live_game, presses.live_game.state.live
    if presses.pending or presses.fixing_team:
        return True
    if live is None:
        return live_game.state.situation.next is Next.SCRIMMAGE and not live_game.line_up_due
    if live_game.likely_carrier is not None or presses.marking.landing_due:
        return False
    return live_game.carrier is None and not live.fumble and live.stage not in (Stage.KICKING, Stage.ONSIDE)


def why(evidence: Evidence) -> str:
    before, _, doubt = evidence.reason.partition("Too close to call: ")
    words = before + doubt[:1].upper() + doubt[1:]
    words = "On video review." if words.startswith("On video review of") else words  # The log names the clip.
    first, more, _ = words.partition(". ")
    if evidence.certain and more:  # The replay has room for the rest, and for the gap that it explains.
        return f"{first}."
    if evidence.gap_mm is not None and "±" not in words:
        words += f" Gap {Gap(evidence.gap_mm, evidence.gap_sigma_mm or 0)}."
    return words


def _about_the_game(presses: Presses, advice: list[Advice]) -> Banner:
    live_game = presses.live_game
    state, rules = live_game.state, live_game.open_game.rules
    now, live, names = state.situation, state.live, live_game.open_game.setup.names
    if presses.fixing_team:
        return Banner("Tap the figure to fix", "", "It moves to the other team.")
    if presses.pending:
        taker = "receiver" if presses.pending.action.do is Do.SHOVEL else "ball carrier"
        return Banner(f"Tap the {taker}", "", "Or play on without, and make the call yourself.")
    waits = state.clocks.held or live_game.coaches.lining_up or timing.time_is_up(state, rules)
    if (prompt := presses.marking.prompt) and not waits:
        return Banner(prompt.heading, "", prompt.detail)
    if state.board_on or live_game.running:
        return _running(live_game, live)
    if live and live_game.coaches.lining_up:
        return Banner("Lining up…", tone=Tone.NEWS)
    if live and live.stage is Stage.RUNNING and live_game.link.state.looking_again:
        return Banner("Taking a second look…", tone=Tone.NEWS)
    if state.proposals and live:
        doubt = state.proposals[0]
        heading = f"{spoken(doubt.seen).capitalize()}?" if doubt.certain else "Too close to call"
        heading = "The pass clock ran out" if doubt.seen is Seen.PASS_CLOCK else heading
        spot = "" if doubt.spot is None else yard_line(doubt.measured_by(live.team), doubt.spot, names)
        return Banner(heading, spot, why(doubt), Tone.QUESTION)
    if state.clocks.held and now.next is not Next.FINAL:
        return Banner("Paused", "", "Every clock waits. Press Resume to go on.")
    if live and timing.time_is_up(state, rules):
        return _TIME_IS_UP
    if live:
        return _paused(live_game, live) if live.snapped else _called(presses, live, advice)
    if now.next is Next.FINAL:
        return Banner("Final", _result(live_game), "The game is saved.", Tone.SUCCESS)
    if now.toss_due and (winner := presses.toss_winner):
        return Banner(f"{names[winner]} won the toss", "", "Do they receive, or kick?", Tone.SUCCESS)
    if now.toss_due:
        return Banner(
            "The toss", "", f"Heads: {names.home}. Tails: {names.away}. Say who won, and their choice."
        )
    spot = marker(now, rules, names) if now.next is Next.SCRIMMAGE else ""
    news = _ruled(live_game, state.ruling, spot) if state.ruling else None
    if timing.time_is_up(state, rules):
        return Banner("Time is up", spot, f"{news.reason} End the period.") if news else _TIME_IS_UP
    if news and now.next is Next.TRY:
        return news._replace(reason=f"{news.reason} Kick the point, or go for two.")
    if news and _still_news(live_game):
        taps = live_game.link.state.figures and wants_tap(presses)
        return news._replace(
            reason=news.reason or ("Tap the ball carrier, or choose a play." if taps else "")
        )
    last = news.reason if news else ""
    if now.next in (Next.KICKOFF, Next.FREE_KICK):
        ends = last or "Each end zone names the team that defends it."
        if live_game.awaits_a_speed:
            return Banner("Agree the board's speed", "", f"Then {names[now.possession]} kick off. {ends}")
        return Banner(f"{names[now.possession]} to kick", "", ends)
    if now.next is Next.SCRIMMAGE and live_game.link.state.figures and not live_game.line_up_due:
        ring = "The simulated coach has ringed his runner. " if live_game.link.state.simulated else ""
        unseen = state.ruling is not None and state.ruling.live is None and not state.ruling.later
        how = "A tap calls a run. Choose any other play first."
        return Banner("Tap the ball carrier", spot, f"{last} {how}" if unseen else ring + how)
    if now.next is Next.SCRIMMAGE and presses.tap_is_a_spot:
        return Banner("Choose the play", spot, "For a run, just snap, and tap the field where it ends.")
    return Banner("Choose the play", spot, last)


def _result(live_game: LiveGame) -> str:
    score, names = live_game.state.situation.score, live_game.open_game.setup.names
    winner = max(Team, key=score.lead)
    points = f"{score[winner]}–{score[winner.other]}"
    return f"{names[winner]} win, {points}" if score.lead(winner) else f"A tie, {points}"


def _still_news(live_game: LiveGame) -> bool:
    """The last play has the headline until the offense has lined up for the next."""
    state = live_game.open_game.state
    if state.situation.next is not Next.SCRIMMAGE:
        return True
    if live_game.link.state.simulated:
        since = state.ruling.later if state.ruling else ()
        return live_game.line_up_due or any(row.play is not PlayType.NOTE for row in since)
    count = state.clocks.count
    return count is None or count.name is not ClockName.DEFENSE_SET_UP


def _running(live_game: LiveGame, live: LivePlay | None) -> Banner:
    if live is None or not live_game.state.board_on:
        return Banner("Running", "", "This run is no part of the game.", Tone.NEWS)
    if live.stage is Stage.HANGING:
        return Banner("The kick is in the air", tone=Tone.NEWS)
    if live.stage in (Stage.PASSING, Stage.RUSH):
        return Banner("Running", "", "Switch off to pass.", Tone.NEWS)
    if not live_game.link.state.figures:
        return Banner("Running", "", "Tap the field where the play ends.", Tone.NEWS)
    if live_game.lacks_a_carrier:
        return Banner("No carrier", "", "Tap him, now or once the board has stopped.", Tone.QUESTION)
    return Banner("Running", "", f"{_broken(live)}The board stops by itself at the call.", Tone.NEWS)


def _broken(live: LivePlay) -> str:
    return "Broken tackle. " if Tag.BROKEN_TACKLE in live.tags else ""


def _paused(live_game: LiveGame, live: LivePlay) -> Banner:
    state, names = live_game.state, live_game.open_game.setup.names
    seen, count = bool(live_game.link.state.figures), state.clocks.count
    if live.fumble:
        spot = yard_line(live.team, live.fumble.spot, names)
        keeps = f"Heads or an even die, and {names[live.team]} keep the ball."
        return Banner("Fumble", spot, keeps, Tone.QUESTION)
    if live.play is None and not seen and state.situation.next in (Next.SCRIMMAGE, Next.TRY):
        return Banner("Tap where the run ended", "", "Or choose another play, or No play.")
    if live.play is None and state.situation.next is Next.SCRIMMAGE:
        return Banner(
            "Tap the ball carrier", "", "The camera then rules. Or choose another play, or No play."
        )
    if live.play is None:
        return Banner(
            "Which play was that?", "", "Choose it, or No play if the board only buzzed.", Tone.QUESTION
        )
    standings = [one.standing for one in live_game.link.state.figures if one.standing]
    if live.stage is Stage.PASSING and count and count.left_s == 0:
        late = live_game.open_game.rules.late_pass
        return Banner(
            "The pass clock ran out", "", f"Unless the ball was thrown in time: {late}.", Tone.QUESTION
        )
    if live.play is PlayType.SCRAMBLE and live.stage is Stage.PASSING and count and not count.running:
        return Banner("Scramble", "", f"{names[live.team.other]} turn their figures. Then play on.")
    if live.stage is Stage.PASSING:
        out = any(one.in_bounds is Answer.NO for one in standings)
        eligible = "A receiver marked Out is not eligible. " if out else ""
        how = (
            "If the camera misses it, tap the catcher or say how it ended."
            if seen
            else "Then say how it ended."
        )
        return Banner("Throw the pass", "", eligible + how)
    if live_game.lacks_a_carrier:
        wanted = vacancy(state)
        who = wanted.role if wanted and wanted.role is not Role.RUNNER else "ball carrier"
        return Banner(f"Tap the {who}", "", "Then play on." if live.turning else "The camera then rules.")
    if timing.adjusting(state) and (count is None or count.left_s > 0):
        engaged = any(one.engaged is not Answer.NO for one in standings)
        held = (
            "A dot marks an engaged figure, who stays as he is; a ring, one too close to tell. "
            if engaged
            else ""
        )
        team = phrases.whose_clock(count.name, state) if count else None
        heading = f"{names[team]}: turn your figures" if team else "Turn your figures"
        return Banner(heading, "", f"{held}Then play on.")
    if not seen:
        return Banner("Tap where the play ended", "", "Beyond a sideline is out of bounds. Or play on.")
    return Banner("The board is off", "", f"{_broken(live)}Play on, or say how the play ended.")


def _called(presses: Presses, live: LivePlay, advice: list[Advice]) -> Banner:
    live_game, play = presses.live_game, spoken(live.play or "").capitalize()
    setup = live_game.open_game.setup
    notes = setup.names.put_in(" ".join(f"{one.text}." for one in advice[:2]))
    if live.stage is Stage.KICKING:
        return Banner("Kick the field goal", "", "Then say whether it was good.")
    play += f", roll {live.roll}" if live.roll is not None else ""
    if live.stage is Stage.HANGING:
        notes = f"{phrases.catch_of_the_kick(live_game.state, live, setup)} {notes}".strip()
    elif run_s := live_game.open_game.timed_run_s:
        notes = f"The board runs for {run_s:g} seconds. {notes}".strip()
    if wants_tap(presses) and live_game.link.state.figures:
        who = {Stage.HANGING: "returner", Stage.RUNNING: "ball carrier"}.get(live.stage, "passer")
        return Banner(f"Tap the {who}", play, notes or "Or snap with none, and make the call yourself.")
    if live_game.likely_carrier is not None:
        notes = notes or "The figure with the ball is lit. If it is another, tap him."
    return Banner("Ready to snap", play, notes)


def _ruled(live_game: LiveGame, ruling: Ruling, spot: str) -> Banner:
    """About the latest thing that happened, which may have come after the play."""
    setup, evidence = live_game.open_game.setup, ruling.evidence
    events = entering.ruled_events(ruling, setup.rules)
    if not events:
        return Banner(spoken(ruling.row.result or ruling.row.play).capitalize(), spot, tone=Tone.NEWS)
    event = next(one for one in reversed(events) if one.row.play not in (PlayType.NOTE, PlayType.SET))
    row, told = event.row, tell(event, setup.rules, setup.player, setup.names).rstrip(".")
    if event is not events[0]:
        heading = told if row.play is not PlayType.PENALTY else "Penalty"
        return Banner(heading, spot, f"{told}." if row.play is PlayType.PENALTY else "", Tone.NEWS)
    heading = row.result if row.result in list(PlayResult) else row.play
    if event.outcome in (Outcome.TOUCHDOWN, Outcome.SAFETY, Outcome.TOUCHBACK):
        heading = event.outcome
    elif heading == PlayResult.TACKLE and evidence and evidence.seen is Seen.DOWN:
        heading = Seen.DOWN
    if row.roll is not None and row.play is PlayType.KICKOFF:
        told = f"Roll {row.roll}. {told}"
    reason = f"{told}. {why(evidence) if evidence else ''}".strip()
    good = event.outcome in _GOOD_NEWS or row.result == PlayResult.GOOD
    if row.result in KICK_ENDS:
        heading = f"{row.play} is {row.result}"
    return Banner(spoken(heading).capitalize(), spot, reason, Tone.SUCCESS if good else Tone.NEWS)
