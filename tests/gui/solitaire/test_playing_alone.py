"""Games against Buzzref in the real window."""

from dataclasses import replace

import pytest

from game import rulesets
from game.action import Action, Do
from game.records.game import Setup
from game.row import PlayType, Row
from game.solitaire import playbook
from game.solitaire.book_call import Coaching
from game.solitaire.placing import Placed
from game.state import Stage
from game.teams import Squad
from simulator import SimulatedFigure

ONE_PLAY = "Built-in plays: no\n"


def begin(room, coaching=Coaching.AWAY, rig="simulated", receives="away", only=None, rows=(), **settings):
    """At a first down on the receivers' 20. `only` leaves Buzzref's offense a single play."""
    if only:
        path = room.application.factories.home / playbook.FILE_NAME
        path.write_text(ONE_PLAY)
        playbook.add(path, next(play for play in playbook.built_in() if play.name == only))
    rules = rulesets.with_settings(rulesets.load(), settings, "a test").without_countdowns()
    room.application.new_game(Setup(rules, Squad("Hornets"), Squad("Comets"), solitaire=coaching))
    room.application.use_rig(rig)
    room.console.home()
    room.settle()
    touchback = (
        Row(PlayType.KICKOFF, "touchback") if rules.kicks == "spot" else Row(PlayType.KICKOFF, roll=100)
    )
    for row in (Row(PlayType.TOSS, receives), touchback, *rows):
        room.application.live_game.do(Action(Do.ENTER, row))
    room.wait(1)
    room.ears.heard()


def setting(what, value):
    return Row(PlayType.SET, what, value=str(value))


def outlines(room):
    return room.application.solitaire.lineup.outlines()


def rows(room):
    return [event.row for event in room.application.live_game.open_game.game().events]


def test_from_the_start_screen_to_a_run_that_needs_no_tap(posed):
    posed.press("Play alone")
    posed.inspect()
    posed.press("The offense", "The simulated rig", "Choose the teams", "To the toss")
    setup = posed.application.live_game.open_game.setup
    assert setup.solitaire is Coaching.OFFENSE
    assert (setup.rules.set_up_s, setup.rules.pass_s, setup.rules.adjustment_s) == (0, 0, 0)

    begin(posed, only="Off tackle right")
    assert (posed.green(), outlines(posed), posed.state.book_calls) == ("I am set", [], ())
    assert "Set your defense" in posed.words() and "Off tackle" not in posed.words()
    posed.taps = 0
    posed.press("I am set")
    posed.wait(1)
    [call] = posed.state.book_calls
    side = "left" if call.mirrored else "right"
    assert (
        posed.ears.heard()
        == f"Comets: Pro set, Off tackle {side} (roll {call.roll}). Run. The fullback carries."
    )
    assert [one.placed for one in outlines(posed)] == [Placed.RIGHT] * 11
    posed.inspect()
    posed.press("Snap")
    posed.wait(0.2)
    assert (posed.state.live.figure, outlines(posed)) == (0, [])
    posed.table.topple(0)
    posed.wait(3, until=lambda: posed.state.live is None)
    assert (posed.state.ruling.evidence.seen, posed.taps) == ("down", 2)
    assert "No carrier" not in posed.ears.heard()


@pytest.mark.parametrize("rig", ["simulated", "clocks"])
def test_no_pedal_snaps_before_it_has_called_its_play(posed, rig):
    begin(posed, rig=rig, only="Off tackle right")
    posed.key("PgDown")
    posed.wait(0.2)
    assert not posed.state.in_play and "Press 'I am set' first." in posed.words()
    posed.press("I am set")
    posed.wait(1)
    posed.key("PgDown")
    posed.wait(0.2)
    assert posed.state.board_on


def test_outlines_light_up_as_the_figures_are_put_on_them(by_hand):
    begin(by_hand, receives="home")
    by_hand.press("I am set")
    wanted = [one.pose for one in outlines(by_hand)]
    figures = [
        SimulatedFigure(one.player, one.x_mm + 3, one.y_mm, one.heading_deg, one.jersey) for one in wanted
    ]
    by_hand.simulator.put_out([*figures[:4], replace(figures[4], heading_deg=90)])
    by_hand.wait(1)
    lit = [Placed.RIGHT] * 4 + [Placed.FACING_WRONG] + [Placed.NOT_YET] * 6
    assert [one.placed for one in outlines(by_hand)] == lit
    assert "4 of 11 are on their outlines" in by_hand.words()
    view = by_hand.page.field
    picture = view.grab().toImage()
    places = (view.place_of(*view.field.to_pixels((one.x_mm, one.y_mm))).toPoint() for one in wanted)
    colours = [picture.pixelColor(place) for place in places]
    assert [colour.green() > 200 and colour.red() < 100 for colour in colours] == [True] * 4 + [False] * 7


def test_a_slow_window_still_names_the_figure_who_stood_on_the_carriers_spot(posed):
    begin(posed, only="Quarterback sneak")
    posed.press("I am set")
    posed.wait(1)
    posed.application.live_game.start()
    for _ in range(30):
        posed.rig.turn()
    posed.settle()
    assert posed.state.live.figure == 0


def test_it_goes_for_two_and_defends_against_the_coachs_try(posed):
    scored = [setting("period", 4), setting("home_score", 8), Row(PlayType.RUN, "touchdown")]
    begin(posed, rows=scored)
    assert "Comets will go for two" in posed.words()
    posed.press("I am set")
    posed.wait(1)
    assert posed.application.solitaire.lineup.offense.formation == "Double wing" and posed.green() == "Snap"

    begin(posed, receives="home", rows=scored)
    assert posed.application.solitaire.next_step() is None
    posed.press("Two points: run", "I am set")
    posed.wait(1)
    assert "Goal line, " in posed.words()


def test_a_double_press_snaps_nothing_and_undo_hides_the_play(posed):
    begin(posed)
    posed.key("Space")
    posed.wait(0.3)
    posed.page.switch.push()
    posed.wait(0.2)
    assert posed.state.book_calls and not posed.state.in_play
    posed.press("Undo")
    assert (posed.state.live, outlines(posed), posed.green()) == (None, [], "I am set")


def test_a_resumed_game_shows_the_same_plays(room):
    begin(room, Coaching.BOTH, "clocks")
    room.press("Call the plays")
    drawn = outlines(room)
    assert len(drawn) == 22 and "Set the figures as drawn" in room.words()
    room.inspect()
    room.restart()
    room.press("Resume the game")
    assert outlines(room) == drawn


@pytest.mark.parametrize("passing", ["thrown", "sticks"])
def test_it_stops_the_board_and_names_its_receiver(posed, passing):
    begin(posed, only="Four verticals", passing=passing)
    posed.press("I am set")
    posed.wait(1)
    targets = {one.player: one.spot for one in outlines(posed) if one.spot.target}
    posed.press("Snap")
    posed.wait(0.2)
    assert "Buzzref stops the board" in posed.words()
    posed.ears.heard()
    posed.wait(6, until=lambda: not posed.state.board_on)
    posed.wait(1)
    quarterback, live = posed.application.solitaire.quarterback, posed.state.live
    [receiver] = [player for player, spot in targets.items() if spot == quarterback.target]
    assert f"o the {quarterback.target.name.lower()}." in posed.ears.heard()
    posed.inspect()
    if passing == "sticks":
        assert (live.stage, live.figure) == (Stage.STICK, receiver) and live.stick.inches
        other = next(player for player in targets if player != receiver)
        posed.tap(posed.page.field, *posed.simulator.camera.tap(other))
        assert f"To the {targets[other].name.lower()}" in posed.words()
        posed.press("Undo")
        posed.wait(1)
        posed.press("Undo")
        posed.wait(1)
        assert posed.state.live.stage is Stage.PASSING  # It is now the coach's to choose.
    else:
        assert (live.stage, quarterback.target_figure()) == (Stage.PASSING, receiver)
        assert posed.simulator.camera.ball is not None


def test_with_no_camera_it_lists_its_receivers(room):
    begin(room, rig="clocks", only="Slants")
    room.press("I am set", "Snap", "Switch off")
    assert "Pass to the split end" in room.words() and "the flanker, then the halfback" in room.words()


def test_it_punts_goes_for_it_and_can_be_overruled(room):
    begin(room, rig="clocks", rows=[setting("down", 4)])
    assert (room.green(), room.page.switch.label) == ("Punt", "Punt") and "Comets will punt" in room.words()
    room.key("Space")
    assert rows(room)[-1].play is PlayType.PUNT and room.state.situation.possession == "home"
    room.press("Undo", "Run")
    assert (room.state.live.play, room.green()) == (PlayType.RUN, "Snap")

    begin(room, rig="clocks", rows=[setting("ball_on", 52), setting("down", 4), setting("to_go", 1)])
    assert "Comets will go for it" in room.words() and room.green() == "I am set"


def test_it_calls_a_timeout_once_and_not_again_after_undo(room):
    late = [setting("period", 4), setting("home_score", 3), Row(PlayType.SET, "clock", clock=120)]
    begin(room, rig="clocks", receives="home", rows=late)
    room.press("I am set", "Snap")
    room.tap_spot(24)
    room.wait(2)
    assert room.state.situation.timeouts.away == 2 and "Timeout, Comets" in room.ears.heard()
    room.press("Undo")
    room.wait(2)
    assert (room.state.situation.timeouts.away, room.state.situation.down) == (3, 2)


def test_a_mistake_in_the_playbook_does_not_stop_the_game(room):
    begin(room, rig="clocks")
    (room.application.factories.home / playbook.FILE_NAME).write_text("Format: 1\nOffense Pistol\n")
    room.press("I am set")
    assert len(outlines(room)) == 11 and "line 2: 'Offense Pistol' has no colon" in room.words()


@pytest.mark.parametrize(("coaching", "kicks"), list(zip(Coaching, ["spot", "dice"] * 2, strict=True)))
def test_a_whole_game_never_waits_for_another_coach(room, coaching, kicks):
    begin(room, coaching, "clocks", period_plays=4, kicks=kicks)
    dice, presses = room.application.factories.dice, room.application.presses
    for _ in range(200):
        now, live, step = room.state.situation, room.state.live, room.application.solitaire.next_step()
        if now.next == "final":
            break
        ends = [
            one
            for one in ("end_the_period", "extra_point_is_good", "field_goal_is_good", "touchback")
            if one in presses.offers()
        ]
        if step:
            step.action()
        elif ends or (live and live.stage is Stage.ONSIDE):
            presses.choose(presses.offers()[ends[0] if ends else "nobody_touched_it"])
        elif live is None and now.next != "scrimmage":
            offer = presses.offers()[now.next]
            presses.answer(offer, **{"roll": 100} if offer.needs else {})
        elif live and live.stage is Stage.HANGING:
            presses.live_game.start()
            presses.live_game.stop()
        else:
            presses.live_game.start()
            start = now.ball_on if live is None or live.team is now.possession else 20
            presses.end_play_at(now.from_left(room.state.live.team, start + dice.choice([1, 2, 3, 45])), 0.5)
        room.clock.advance(1)
        room.settle()
    assert room.state.situation.next == "final"
    assert sum("(roll " in row.value for row in rows(room)) >= 8
