"""Where each action has its button. An action never moves: where it is not legal it is dimmed.

A place holds the label of an offer, with Home and Away in it, or one of the console's own names below.
"""

from game.engine import timing
from game.offers.other_offers import NUMBERS
from game.row import PlayType
from game.rules import Rules
from game.situation import Next
from game.state import GameState, ReviewStage, Stage

ACCEPT = "Accept the camera's call"
CHANGE = "Change the call…"
TOSS = "Toss the coin"
COIN = "Flip a coin"
SPEED = "Agree the speed"
ADJUST_SPEED = "Adjust the speed"
TAP_BOARD = "Tap the board"
REPLAY = "Replay"
CLEAR_FAULT = "Clear the fault"
BOX_SCORE = "Box score"
NEXT_GAME = "Next game"
TALLY = "The camera's calls"

Places = tuple[str, ...]
_CHALLENGES = ("Home challenges", "Away challenges")
_REVIEW = (CHANGE, "Play on", *_CHALLENGES)
_ENDS = ("Down here", "Out of bounds", "Touchdown", "Fumble")
_THROWS = ("Complete", "Incomplete", "Intercepted", "Sack")
_HAND_OVER = "Run: hand over the switch"

PLAY_TAB, OVERRULE_TAB = "Play", "Overrule"
TABS: dict[str, Places] = {
    PLAY_TAB: (
        *("Halfback option", "Flea flicker", "Two points: halfback option", "Two points: flea flicker"),
        *("Fake field goal", "Pitch", "Shovel pass", "Broken tackle"),
        *_THROWS,
        *_ENDS,
        *("Scramble", _HAND_OVER, "Defense adjusts", "Sack: too deep"),
        "No play",
    ),
    OVERRULE_TAB: (
        *("Move the spot", "Play on", "Replay the down", "Change to tackle"),
        *(f"Change to {end}" for end in ("out of bounds", "touchdown", "fumble kept", "fumble lost")),
        *(f"Change to {end}" for end in ("incomplete", "interception", "sack", "complete")),
        *(f"Change to {end}" for end in ("good", "no good", "Home ball", "Away ball")),
        *_CHALLENGES,
    ),
    "Penalties, period": (
        *(
            f"{foul}, {team}"
            for team in ("Home", "Away")
            for foul in ("Offside", "Delay of game", "Illegal procedure", "Other penalty")
        ),
        *("End the period early", "End the game", "Add a note"),
    ),
    "Clocks": ("Start the game clock", "Stop the game clock", "Set the game clock", "Set the countdown"),
    "Correct": (
        *NUMBERS.values(),
        *(f"Next play: {play}" for play in ("kickoff", "free kick", "scrimmage", "try")),
        *("Change possession", "Swap ends"),
    ),
    "Speed": (
        *("Both coaches agree a board speed", "Turn the board down", "Turn the board up", ""),
        *("Complaint of low speed upheld", "Complaint of low speed denied", "A figure fell untouched"),
    ),
}
PLAIN_TABS: dict[str, Places] = {
    "Correct": (
        *("Set Home score", "Set Away score", "Set Home timeouts", "Set Away timeouts"),
        *("Set the game clock", "Set the countdown", "Set the period", "Add a note"),
        *("End the period early", "End the game", "Play overtime"),
    )
}
LIKELY = {ACCEPT, "End the period", "Kickoff", "Free kick", "Flip for the fumble", BOX_SCORE, CLEAR_FAULT}


def next_steps(state: GameState, rules: Rules, has_rig: bool, may_kneel: bool = False) -> Places:
    """The ten places beside the field, in rows of two."""
    now, live, speed = state.situation, state.live, SPEED if has_rig else ""
    if state.proposals and not state.board_on:
        return (ACCEPT, "Not so: play on", "", COIN, TAP_BOARD, "", *_ENDS[:2], *_CHALLENGES)
    if now.next is Next.FINAL:
        return (BOX_SCORE, NEXT_GAME, "Play overtime", TALLY if has_rig else "", "", "", *_REVIEW)
    if timing.time_is_up(state, rules):
        return ("End the period", "Pass", "Option", "Take a knee", "Punt", "Field goal", *_REVIEW)
    if now.toss_due and not (live and live.play) and not state.in_play:
        takes, kicks = (
            (f"Home won the toss: {choice}", f"Away won the toss: {choice}")
            for choice in ("takes the ball", "gives it up")
        )
        return (*takes, *kicks, TOSS, speed)
    # With a rig the next step after a call is the snap, so the ways to end the play can wait.
    if live and live.play and (live.snapped or not has_rig or live.stage in (Stage.KICKING, Stage.ONSIDE)):
        return _in_play(state)
    last = ("No play",) if state.in_play else _REVIEW
    if now.next is Next.TRY:
        carries = (f"Two points: {play}" for play in ("run", "pass", "option"))
        return (*carries, "", "Extra point is good", "Extra point is no good", *last)
    if now.next is Next.SCRIMMAGE:
        fourth = ADJUST_SPEED if state.speed.offers and not may_kneel else "Take a knee"
        return ("Run", "Pass", "Option", fourth, "Punt", "Field goal", *last)
    kick = "Kickoff" if now.next is Next.KICKOFF else "Free kick"
    # The camera measures from the goal that a team defends, so the ends must be right from the start.
    ends = "Swap ends" if state.ruling is None else ""
    return (kick, "Onside kick", "", "", ends, speed, *last)


def _in_play(state: GameState) -> Places:
    live = state.live
    assert live
    if live.fumble:
        return ("Flip for the fumble", "Roll for the fumble", "", "", "", "", "No fumble: down")
    if live.stage is Stage.KICKING:
        return ("Field goal is good", "Field goal is no good")
    if live.stage is Stage.ONSIDE:
        return ("Roll for the ball's place", "", "Home touched it", "Away touched it", "Nobody touched it")
    if live.stage in (Stage.PASSING, Stage.RUSH):
        return (*_THROWS, "Scramble" if live.play is PlayType.PASS else _HAND_OVER, "Defense adjusts", *_ENDS)
    return (*_THROWS, TAP_BOARD, "Defense adjusts", *_ENDS)


def side_steps(latched: bool) -> Places:
    """The four places under those."""
    return ("Timeout, Home", "Timeout, Away", "Ready", CLEAR_FAULT if latched else REPLAY)


def verdicts(state: GameState) -> Places:
    """The six places beside the replay."""
    if state.review is None:
        answers = (ACCEPT, "Not so: play on") if state.proposals else ("", "")
        return (*answers, "", "", *_CHALLENGES)
    unclear = "Flip the coin" if state.review.stage is ReviewStage.COIN else "The video is unclear"
    wrong = "Not so: play on" if state.proposals else "Play on"
    return ("The call stands", wrong, unclear, "Move the spot", CHANGE, "Replay the down")
