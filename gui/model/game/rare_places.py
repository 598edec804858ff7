"""The tabs of the screen that holds the rarer actions, in rows of six."""

from controller.calls.wording import spoken
from game.row import FOULS
from game.teams import Team
from gui.model.game import place
from gui.model.game.place import EMPTY, Place
from gui.model.game.places import Places

PLAY_TAB, OVERRULE_TAB = "Play", "Overrule"


def _each_team(count: str) -> Places:
    return tuple(Place(f"set_{team}_{count}", f"Set {team.label} {spoken(count)}") for team in Team)


def _penalties(team: Team) -> Places:
    fouls = (*FOULS, "other_penalty")
    return tuple(Place(f"{foul}_{team}", f"{spoken(foul).capitalize()}, {team.label}") for foul in fouls)


def _changes(*ends: str) -> Places:
    return tuple(Place(f"change_to_{end}", f"Change to {spoken(end)}") for end in ends)


_TRICKS = ("halfback_option", "flea_flicker")
_NOTE = Place("add_a_note", "Add a note")
_SET_PERIOD = Place("set_the_period", "Set the period")
_SET_CLOCKS = (
    Place("set_the_game_clock", "Set the game clock"),
    Place("set_the_countdown", "Set the countdown"),
)

TABS: dict[str, Places] = {
    PLAY_TAB: (
        *(Place(trick, spoken(trick).capitalize()) for trick in _TRICKS),
        *(Place(f"two_points_{trick}", f"Two points: {spoken(trick)}") for trick in _TRICKS),
        Place("fake_field_goal", "Fake field goal"),
        Place("pitch", "Pitch"),
        Place("shovel_pass", "Shovel pass"),
        Place("broken_tackle", "Broken tackle"),
        *(place.COMPLETE, place.INCOMPLETE, place.INTERCEPTED, place.SACK),
        *(place.DOWN, place.OUT_OF_BOUNDS, place.TOUCHDOWN, place.FUMBLE),
        *(place.SCRAMBLE, place.HAND_OVER, place.ADJUST, Place("sack_too_deep", "Sack: too deep")),
        Place("coverage_sack", "Coverage sack"),
        place.NO_PLAY,
    ),
    OVERRULE_TAB: (
        *(place.MOVE_SPOT, place.PLAY_ON, place.REPLAY_DOWN),
        *_changes("tackle", "out_of_bounds", "touchdown", "fumble_kept", "fumble_lost"),
        *_changes("incomplete", "interception", "sack", "complete", "good", "no_good"),
        *(Place(f"change_to_{team}_ball", f"Change to {team.label} ball") for team in Team),
        *place.CHALLENGES,
    ),
    "Penalties, period": (
        *(*_penalties(Team.HOME), EMPTY, EMPTY),
        *(*_penalties(Team.AWAY), EMPTY, EMPTY),
        *(place.END_PERIOD_EARLY, place.END_GAME, _NOTE),
    ),
    "Clocks": (
        Place("start_the_game_clock", "Start the game clock"),
        Place("stop_the_game_clock", "Stop the game clock"),
        *_SET_CLOCKS,
    ),
    "Correct": (
        *(one for count in ("score", "timeouts", "scrambles", "trick_plays") for one in _each_team(count)),
        Place("set_the_spot", "Set the spot"),
        Place("set_the_down", "Set the down"),
        Place("set_the_yards_to_go", "Set the yards to go"),
        _SET_PERIOD,
        *(
            Place(f"next_play_{play}", f"Next play: {spoken(play)}")
            for play in ("kickoff", "free_kick", "scrimmage", "try")
        ),
        Place("change_possession", "Change possession"),
        place.SWAP_ENDS,
    ),
    "Speed": (
        Place("both_coaches_agree_a_board_speed", "Both coaches agree a board speed"),
        Place("turn_the_board_down", "Turn the board down"),
        Place("turn_the_board_up", "Turn the board up"),
        *(EMPTY, EMPTY, EMPTY),
        Place("complaint_of_low_speed_upheld", "Complaint of low speed upheld"),
        Place("complaint_of_low_speed_denied", "Complaint of low speed denied"),
        Place("a_figure_fell_untouched", "A figure fell untouched"),
    ),
}
PLAIN_TABS: dict[str, Places] = {
    "Correct": (
        *(*_each_team("score"), *_each_team("timeouts")),
        *(*_SET_CLOCKS, _SET_PERIOD, _NOTE),
        *(place.END_PERIOD_EARLY, place.END_GAME, place.OVERTIME),
    )
}
