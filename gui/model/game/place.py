"""Each button that stands for an action of the game: its identifier, its words and its icon."""

from typing import NamedTuple

from game.teams import Team


class Place(NamedTuple):
    """Its words may change freely, because what it does hangs on `id` alone."""

    id: str
    """That of an offer, or of something that the console does itself."""
    label: str = ""
    """With Home and Away in it. With none, the offer's own is shown."""
    icon: str = ""
    caption: str | None = None
    """Shown for the label where the icon and the place say the rest."""


EMPTY = Place("")

RUN = Place("run", "Run", "run-fast")
PASS = Place("pass", "Pass", "football")
OPTION = Place("option", "Option")
KNEE = Place("take_a_knee", "Take a knee")
PUNT = Place("punt", "Punt")
FIELD_GOAL = Place("field_goal", "Field goal")
KICKOFF = Place("kickoff", "Kickoff", "football")
FREE_KICK = Place("free_kick", "Free kick", "football")
ONSIDE = Place("onside_kick", "Onside kick", "arrow-decision")
EXTRA_POINT = (
    Place("extra_point_is_good", "Extra point is good", "check-bold"),
    Place("extra_point_is_no_good", "Extra point is no good", "close-thick"),
)
TWO_POINTS = tuple(Place(f"two_points_{play}", f"Two points: {play}") for play in ("run", "pass", "option"))
FIELD_GOAL_ENDS = (
    Place("field_goal_is_good", "Field goal is good", "check-bold"),
    Place("field_goal_is_no_good", "Field goal is no good", "close-thick"),
)
END_PERIOD = Place("end_the_period", "End the period", "flag-checkered")
END_PERIOD_EARLY = Place("end_the_period_early", "End the period early")
END_GAME = Place("end_the_game", "End the game")
OVERTIME = Place("play_overtime", "Play overtime")
SWAP_ENDS = Place("swap_ends", "Swap ends")
RECEIVES = {team: Place(f"{team}_won_the_toss_takes_the_ball", f"{team.label} won: receive") for team in Team}
KICKS = tuple(Place(f"{team}_won_the_toss_gives_it_up", f"{team.label} won: kick") for team in Team)

COMPLETE = Place("complete", "Complete", "check-bold")
INCOMPLETE = Place("incomplete", "Incomplete", "close-thick")
INTERCEPTED = Place("intercepted", "Intercepted")
SACK = Place("sack", "Sack")
SCRAMBLE = Place("scramble", "Scramble")
HAND_OVER = Place("run_hand_over_the_switch", "He runs: hand over")
DOWN = Place("down_here", "Down here", "map-marker-down")
OUT_OF_BOUNDS = Place("out_of_bounds", "Out of bounds", "arrow-expand-up")
TOUCHDOWN = Place("touchdown", "Touchdown")
FUMBLE = Place("fumble", "Fumble")
ADJUST = Place("defense_adjusts", "Defense adjusts")
FLIP_FOR_FUMBLE = Place("flip_for_the_fumble", "Flip for the fumble", "circle-multiple-outline")
ROLL_FOR_FUMBLE = Place("roll_for_the_fumble", "Roll for the fumble", "dice-5")
DOWN_INSTEAD = Place("no_fumble_down")
ROLL_ONSIDE = Place("roll_for_the_balls_place", "Roll for the ball's place", "dice-multiple")
TOUCHED = tuple(Place(f"{team}_touched_it", f"{team.label} touched it") for team in Team)
UNTOUCHED = Place("nobody_touched_it", "Nobody touched it")
STICK = Place("pass_by_stick", "Pass by stick")
NO_RETURN = (
    Place("fair_catch", "Fair catch", "hand-back-right"),
    Place("touchback", "Touchback", "arrow-u-left-top"),
    Place("downed", "Downed"),
    Place("kicked_out", "Kicked out of bounds"),
    Place("blocked", "Blocked"),
    Place("where_it_came_down", "Where it came down"),
)
NO_PLAY = Place("no_play", "No play", "cancel")

ACCEPT = Place("accept", icon="whistle")
NOT_SO = Place("not_so_play_on", icon="run-fast")
NO_THROW = Place("no_throw_yet")
COIN = Place("flip_a_coin", "Flip a coin")
PLAY_ON = Place("play_on", "Not down: play on", "run-fast", "Not down")
CHALLENGES = tuple(
    Place(f"{team}_challenges", f"Challenge, {team.label}", "flag-variant", team.label) for team in Team
)
STANDS = Place("the_call_stands", "The call stands", "whistle")
UNCLEAR = Place("the_video_is_unclear", "The video is unclear")
REVIEW_COIN = Place("flip_the_coin", "Flip the coin")
MOVE_SPOT = Place("move_the_spot", "Move the spot")
REPLAY_DOWN = Place("replay_the_down", "Replay the down")
TIMEOUTS = {
    team: Place(f"timeout_{team}", f"Timeout, {team.label}", "timer-outline", "Timeout") for team in Team
}
READY = Place("ready", "Ready", "skip-next")
RESUME = Place("resume_the_clocks", "Resume", "play")

# What the console does itself.
CHANGE = Place("change_the_call", "Change the call…", "pencil", "Change")
WITHDRAW = Place("withdraw", "Take it back", "undo")
TOSS = Place("toss", "Toss the coin", "circle-multiple-outline")
SPEED = Place("agree_the_speed", "Agree the speed")
ADJUST_SPEED = Place("adjust_the_speed", "Adjust the speed")
TAP_BOARD = Place("tap_the_board", "Tap the board")
BOX_SCORE = Place("box_score", "Box score", "chart-box-outline")
NEXT_GAME = Place("next_game", "Next game", "football")
TALLY = Place("tally", "The camera's calls")
CLEAR_FAULT = Place("clear_the_fault", "Clear the fault", "restart")
SWITCH = Place("switch")
"""Snap, Play on, Line up or Switch off."""
