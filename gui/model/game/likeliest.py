"""The one button that is most likely to be pressed next."""

from game.engine import timing
from game.situation import Next
from game.state import Stage
from gui.model import starts
from gui.model.game import banner, place
from gui.model.game.place import EMPTY, Place
from gui.model.game.presses import Presses


def likeliest(presses: Presses) -> Place:
    """`EMPTY` where the next thing is a tap on the field, or an outcome that only the referee knows."""
    live_game = presses.live_game
    state, rules = live_game.state, live_game.open_game.rules
    now, live = state.situation, state.live
    if live_game.running:
        return place.SWITCH
    if live_game.link.state.latched:
        return place.CLEAR_FAULT
    if live and live_game.link.state.looking_again:
        return EMPTY
    if state.proposals:
        return place.ACCEPT
    if now.next is Next.FINAL:
        return place.OVERTIME if banner.needs_a_winner(live_game) else place.BOX_SCORE
    if timing.time_is_up(state, rules):
        return place.END_PERIOD
    if state.clocks.held:
        return place.RESUME
    if live is None:
        return _between_plays(presses)
    if live.fumble:
        return place.FLIP_FOR_FUMBLE
    if live.stage is Stage.ONSIDE and live.roll is None and not live.snapped:
        return place.ROLL_ONSIDE
    if live.ten_yards and place.ADJUST.id in presses.offers():
        return place.ADJUST
    if live.snapped and not live.turning and (presses.tap_is_a_spot or live.stage is not Stage.RUNNING):
        return EMPTY
    return _switch_unless_a_tap_is_due(presses)


def _between_plays(presses: Presses) -> Place:
    live_game = presses.live_game
    now = live_game.state.situation
    if now.toss_due:
        return place.TOSS if presses.toss_winner is None else place.RECEIVES[presses.toss_winner]
    if live_game.awaits_a_speed:
        return place.SPEED
    if now.next is Next.SCRIMMAGE:
        return _switch_unless_a_tap_is_due(presses)
    return {Next.KICKOFF: place.KICKOFF, Next.FREE_KICK: place.FREE_KICK}.get(now.next, EMPTY)


def _switch_unless_a_tap_is_due(presses: Presses) -> Place:
    live_game = presses.live_game
    tap_is_due = presses.marking.wants_tap or (
        bool(live_game.link.state.figures) and banner.wants_tap(presses)
    )
    refused = starts.why_not(live_game.state, live_game.open_game.rules)
    return EMPTY if tap_is_due or refused or live_game.coaches.lining_up else place.SWITCH
