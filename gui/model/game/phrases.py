"""The game as it is said aloud to coaches who are looking at the board."""

from controller.calls.wording import spoken
from game import words
from game.action import Evidence, Seen
from game.clocks import ClockName
from game.engine import kicking, snap
from game.play_by_play import fumble_of, scorer, tell
from game.records.game import Setup
from game.row import KICKED, PLAYS, RETURNABLE, TRIES, UNRETURNED, PlayResult, PlayType, Tag
from game.situation import Event, Next, Outcome, Situation
from game.state import GameState, LivePlay, Stage
from game.teams import Team

_IN_WORDS = {
    "1st": "First",
    "2nd": "Second",
    "3rd": "Third",
    "4th": "Fourth",
    "and ½": "and a half yard",
    " ½": " a half",
    "½": " and a half",
    " yd/s": " yards a second",
    " yd": " yards",
    "#": "number ",
}
_AFTERMATH = {Outcome.ON_DOWNS: "Turnover on downs.", Outcome.TOUCHBACK: "Touchback."}


def aloud(text: str) -> str:
    for written, said in _IN_WORDS.items():
        text = text.replace(written, said)
    return " ".join(text.split())


def call(event: Event, evidence: Evidence | None, setup: Setup) -> str:
    """'Tackle.' Where the ball is now is for `situation` to say."""
    row, names, team = event.row, setup.names, scorer(event)
    if row.play is PlayType.SET and not team:
        return ""
    if row.play is PlayType.SET:
        return score(event.after, setup)
    if team and event.outcome in (Outcome.TOUCHDOWN, Outcome.SAFETY):
        return f"{event.outcome.capitalize()}, {names[team]}! {score(event.after, setup)}"
    if row.play not in PLAYS or row.play in (*TRIES, PlayType.FIELD_GOAL) or row.result in ("", *UNRETURNED):
        told = tell(event, setup.rules, names=names)
        if row.play is PlayType.KICKOFF and row.roll is not None:
            told = f"Roll {row.roll}. {told}"
        return f"{told}. {score(event.after, setup)}" if team else f"{told}."
    ending = spoken(fumble_of(row) or row.result)
    if row.play is PlayType.ONSIDE:
        ending = "Onside kick"
    elif row.result == PlayResult.TACKLE and evidence and evidence.seen is Seen.DOWN:
        ending = "Down"
    return f"{ending.capitalize()}. {_AFTERMATH.get(event.outcome, '')}"


def score(now: Situation, setup: Setup) -> str:
    return ", ".join(f"{setup.names[team]} {now.score[team]}" for team in Team) + "."


def situation(now: Situation, before: Situation | None, setup: Setup) -> str:
    """'Raiders ball. Raiders 30, middle. 1st and 10.', and after that '2nd and 6 at 34, left hash.'"""
    team = setup.names[now.possession]
    if now.next is Next.FINAL:
        return f"Final score: {score(now, setup)}"
    if now.toss_due:
        return "Toss the coin."
    turned = before is not None and before.home_toward is not now.home_toward
    ends = "Change ends. " if turned else ""
    if now.next is Next.TRY:
        return f"{team}, kick the point or go for two."
    if now.next is not Next.SCRIMMAGE:
        line = words.yard_line(now.possession, now.ball_on, setup.names)
        return f"{ends}{team} {spoken(now.next)}, from the {line}."
    down = words.down_and_distance(now)
    marker = words.marker(now, setup.rules, setup.names)
    if (
        before is None
        or before.toss_due
        or (before.possession, before.next) != (now.possession, now.next)
        or turned
    ):
        return f"{ends}{team} ball. {'The ' if marker.startswith('50,') else ''}{marker}. {down}."
    # Within a drive the coaches know the half and the hash mark, so each is said only when it changes.
    line, _, hash_mark = marker.rpartition(", ")
    old_line, _, old_hash_mark = words.marker(before, setup.rules, setup.names).rpartition(", ")
    if (half := line.rpartition(" ")[0]) == old_line.rpartition(" ")[0]:
        line = line.removeprefix(half).strip()
    return f"{down} at {line}{'' if hash_mark == old_hash_mark else f', {hash_mark}'}."


def catch_of_the_kick(state: GameState, live: LivePlay, setup: Setup) -> str:
    """Where the returner stands, and for how long the kick hangs."""
    flight = snap.landing(state, setup.rules)
    if flight is None:
        return ""
    line = words.yard_line(live.team, flight.caught_at, setup.names)
    where = f"in the {line}" if flight.caught_at <= 0 else f"at the {line}"
    runs = f" The board runs for {flight.hang_s:g} seconds." if flight.hang_s else ""
    return f"The returner stands {where}.{runs}"


def play(state: GameState, live: LivePlay, setup: Setup) -> str:
    """What has just become of the ball."""
    if live.play is None:
        return ""
    if live.fumble:
        return f"Fumble at {words.yard_line(live.team, live.fumble.spot, setup.names)}. Flip for it."
    roll = "" if live.roll is None else f"Roll {live.roll}. "
    if kicking.landing_due(state, setup.rules):
        return f"{spoken(live.play).capitalize()}."
    if live.stage is Stage.HANGING or (live.play in RETURNABLE and not live.snapped):
        return roll + catch_of_the_kick(state, live, setup)
    if live.play is PlayType.ONSIDE:
        return f"{setup.names[live.team]} ball." if live.stage is Stage.RUNNING else f"Onside kick. {roll}"
    if live.play in KICKED:
        return ""
    if live.team is not state.situation.possession:
        return f"Intercepted by {setup.names[live.team]}."
    if Tag.CAUGHT in live.tags:
        return "Complete."
    if live.stage is Stage.STICK:
        return f"{live.stick.inches:g} inch stick." if live.stick and live.stick.inches else ""
    if live.play is PlayType.SCRAMBLE and live.stage is Stage.PASSING:
        return f"Scramble. {setup.names[live.team.other]}, turn your figures."
    if live.stage is Stage.RUNNING:
        return "Run."
    return f"{spoken(live.play).capitalize()}."


def doubt(evidence: Evidence, live: LivePlay, setup: Setup) -> str:
    if evidence.seen is Seen.PASS_CLOCK:
        return "Time. It is a sack, unless the ball was thrown."
    if evidence.seen is Seen.COVERAGE_SACK and evidence.certain:
        return "Nobody is open. Coverage sack?"
    team = evidence.measured_by(live.team)
    where = "" if evidence.spot is None else f" at {words.yard_line(team, evidence.spot, setup.names)}"
    question = f"{spoken(evidence.seen).capitalize()}{where}?"
    return question if evidence.certain else f"Too close to call. {question}"


def whose_clock(name: ClockName, state: GameState) -> Team | None:
    offense = state.situation.possession
    carrying = state.live.team if state.live else offense
    return {
        ClockName.OFFENSE_SET_UP: offense,
        ClockName.DEFENSE_SET_UP: offense.other,
        ClockName.CARRIERS_ADJUST: carrying,
        ClockName.TACKLERS_ADJUST: carrying.other,
        ClockName.KICKERS_AIM: offense,
        ClockName.RECEIVERS_AIM: offense.other,
    }.get(name)


def turn(state: GameState, setup: Setup) -> str:
    """Whose turn the running countdown is, and for what."""
    count = state.clocks.count
    if count is None:
        return ""
    if count.name is ClockName.PASS:
        how = "throw" if setup.rules.passing == "thrown" else "pass"
        return f"{words.whole_seconds(count.left_s)} seconds to {how}."
    if (team := whose_clock(count.name, state)) is None:
        return ""
    if setup.plain:
        return "Defense." if count.name is ClockName.DEFENSE_SET_UP else ""
    if count.name in (ClockName.OFFENSE_SET_UP, ClockName.DEFENSE_SET_UP):
        return f"{setup.names[team]}, set up."
    return f"{setup.names[team]}, turn your figures."
