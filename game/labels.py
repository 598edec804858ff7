"""What each entry of the log is called, for the undo button."""

from controller.calls.wording import spoken
from game.action import Action, Do
from game.clocks import BOTH_ADJUST, ClockName
from game.play_by_play import tell
from game.row import PLAYS
from game.rules import Rules
from game.state import GameState
from game.words import down_and_distance

NAMES = {
    Do.CARRIER: "Ball carrier",
    Do.BOARD_ON: "Board on",
    Do.BOARD_OFF: "Board off",
    Do.HAND_OVER: "Run: hand over the switch",
    Do.SHOVEL: "Shovel pass",
    Do.CATCH: "Complete",
    Do.INTERCEPT: "Intercepted",
    Do.STICK_PASS: "Pass by stick",
    Do.TARGET: "The target",
    Do.LAND: "Where it came down",
    Do.TOUCH_KICK: "Touched the kick",
    Do.ADJUST: "Defense adjusts",
    Do.DOWN: "Down here",
    Do.UNTOUCHED: "Nobody touched it",
    Do.ACCEPT: "The camera's call",
    Do.REJECT: "Not so: play on",
    Do.CONFIRM: "The call stands",
    Do.UNCLEAR: "The video is unclear",
    Do.COIN: "Flip the coin",
    Do.REPLAY_DOWN: "Replay the down",
    Do.HOLD: "Pause the clocks",
    Do.RESUME: "Resume the clocks",
    Do.START_CLOCK: "Start the game clock",
    Do.STOP_CLOCK: "Stop the game clock",
    Do.SET_COUNT: "Set the countdown",
    Do.TAP_CLOCK: "Tap on a clock",
    Do.REOPEN: "Game reopened",
    Do.AGREE_SPEED: "Agree a board speed",
    Do.REVISE: "The camera changed its call",
    Do.RELEASE: "The ball was thrown",
    Do.FELL: "A figure fell untouched",
    Do.PACE: "Speed in play",
    Do.REST: "Resting spot",
}
_CLOCKS = {
    ClockName.GAME: "the period",
    ClockName.OFFENSE_SET_UP: "the offense's set-up",
    ClockName.DEFENSE_SET_UP: "the defense's set-up",
    **dict.fromkeys((*BOTH_ADJUST, ClockName.KICKERS_AIM, ClockName.RECEIVERS_AIM), "turning figures"),
}


def name(do: Do) -> str:
    return NAMES.get(do) or spoken(do).capitalize()


def label(before: GameState, action: Action, after: GameState, rules: Rules) -> str:
    if action.do in (Do.PLAY_ON, Do.CHANGE_TO_COMPLETE, Do.REPLAY_DOWN):
        return name(action.do)
    if action.do is Do.CREDIT:
        return f"Tackle by #{action.tackler}" if action.tackler else f"Credit #{action.carrier}"
    if action.do is Do.SHOW_DOWN:
        return down_and_distance(after.situation)
    if after.events:
        event = next((event for event in after.events if event.row.play in PLAYS), after.events[0])
        return ("Overruled: " if action.do is Do.OVERRULE else "") + tell(event, rules)
    if action.do is Do.CALL:
        return f"Call: {spoken(action.play or '')}"
    if action.do is Do.BOARD_ON and after.in_play and not before.in_play:
        return "Snap"
    if action.do is Do.PROPOSE and action.evidence:
        return f"Camera: {spoken(action.evidence.seen)}"
    if action.do is Do.TICK and after.horns:
        return f"Time ran out: {', '.join(_CLOCKS.get(horn) or spoken(horn) for horn in after.horns)}"
    return name(action.do)
