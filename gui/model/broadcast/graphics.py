"""The game as the score bug and the captions tell it."""

from collections.abc import Mapping

from controller.calls.wording import spoken, yards_text
from game.play_by_play import (
    fumble_of,
    is_from_scrimmage,
    returned_yards,
    scorer,
    tell,
    told_yards,
    was_throw,
)
from game.records.game import Setup
from game.row import PLAYS, RETURNABLE, TRIES, PlayResult, PlayType
from game.rules import Rules
from game.situation import Event, Next, Outcome
from game.state import GameState
from game.teams import Team
from gui.model.broadcast.shot import Bug, Caption, Card, Side
from gui.model.game import readings
from gui.model.game.readings import Reading

Colours = Mapping[Team, str]
SLIDE_S = 0.3
_OUTCOMES = {
    Outcome.TOUCHDOWN: "Touchdown",
    Outcome.SAFETY: "Safety",
    Outcome.ON_DOWNS: "Turnover on downs",
    Outcome.BLOCKED: "Blocked",
    Outcome.TOUCHBACK: "Touchback",
}


def bug(state: GameState, holder: Team | None, setup: Setup, colours: Colours) -> Bug:
    """`holder` has the ball."""
    now = state.situation
    home, away = (
        Side(
            setup.names[team],
            setup.squad(team).name,
            colours[team],
            now.score[team],
            now.timeouts[team],
            max(setup.rules.timeouts, now.timeouts[team]),
            team is holder,
        )
        for team in Team
    )
    countdown = plain(readings.countdown(state, setup)) if state.clocks.count else None
    return Bug((home, away), readings.game_clock(state, setup), readings.down_of(state, setup), countdown)


def plain(reading: Reading) -> Reading:
    """Only what is drawn of a clock, so that it is drawn again only once a second."""
    return Reading(reading.caption, reading.value, reading.urgency)


def caption(event: Event, setup: Setup, colours: Colours) -> Caption:
    told = tell(event, setup.rules, setup.player, setup.names).rstrip(".")
    if event.row.play in PLAYS:
        headline, said = _headline(event)
        detail = "".join(told.rpartition(said)[::2]) if said else told
        if team := scorer(event):
            detail = detail.removesuffix(f", {setup.names[team]}")  # The colour says whose it is.
        return Caption(headline, detail, colours[team or _better_off(event)])
    if event.row.play is PlayType.PENALTY:
        return Caption("Flag", told, "")
    return Caption(told, "", "")


def after_review(ruled: Caption) -> Caption:
    return Caption("After review", ". ".join(filter(None, (ruled.headline, ruled.detail))), ruled.colour)


def interval(state: GameState, last: Event | None, rules: Rules) -> Card | None:
    """The score fills the picture from the end of a half until the next kick is called."""
    now = state.situation
    if now.next is Next.FINAL:
        return Card("Final", with_scores=True)
    if state.live or last is None or last.row.play is not PlayType.END_PERIOD:
        return None
    return Card("Half-time", with_scores=True) if 2 * last.before.period == rules.periods else None


def slid_in(age_s: float, lasts_s: float) -> float:
    """How much shows of a caption: it slides in, and out again at the end."""
    return min(max(min(age_s, lasts_s - age_s) / SLIDE_S, 0), 1)


def _better_off(event: Event) -> Team:
    if event.row.result == PlayResult.NO_GOOD or (is_from_scrimmage(event.row) and event.yards <= 0):
        return event.before.possession.other
    return event.after.possession if event.after.next is Next.SCRIMMAGE else event.before.possession


def _headline(event: Event) -> tuple[str, str]:
    """With it, the words of the play-by-play that it makes needless."""
    row = event.row
    if event.outcome in _OUTCOMES:
        return _OUTCOMES[event.outcome], f": {_OUTCOMES[event.outcome].lower()}"
    if row.play in (*TRIES, PlayType.FIELD_GOAL):
        return "It's good" if row.result == PlayResult.GOOD else "No good", f" {spoken(row.result)}"
    if fumble_of(row):
        return "Fumble", ""
    if event.outcome is Outcome.FIRST_DOWN:
        return "First down", ": first down"
    if row.play in RETURNABLE and returned_yards(event) is not None:
        return "Return", ""
    if row.result == PlayResult.INCOMPLETE:
        return "Incomplete", " incomplete" if row.passer else "Pass incomplete"
    if row.result in (PlayResult.TACKLE, PlayResult.OUT_OF_BOUNDS) and is_from_scrimmage(row):
        if was_throw(row):
            return "Complete", ""
        gain = told_yards(event)
        headline = f"{'Gain' if gain > 0 else 'Loss'} of {yards_text(abs(gain))}" if gain else "No gain"
        return headline, f" for {yards_text(gain)} yd"
    by_name = row.play in RETURNABLE or row.result not in list(PlayResult)
    return spoken(row.play if by_name else row.result).capitalize(), ""
