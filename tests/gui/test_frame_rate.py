from controller.loop.messages import ShowAt
from gui.model.settings import Profile, saved_settings
from tests.controller.loop.fakes import PICTURE
from vision.frames import Frame


def test_a_rate_that_the_loop_has_lowered_is_announced_once(game):
    game.rig.loop.frame_rate.words = "It now follows 30 frames a second."
    game.wait(0.1)
    assert "30 frames a second" in game.words()
    game.wait(10)
    assert "30 frames a second" not in game.words()


def test_a_chosen_rate_starts_the_rig_again_with_it_but_not_during_a_play(game):
    application = game.application
    application.settings.boards["Den"], application.settings.board = Profile(camera="usb"), "Den"
    application.use_rig("own")
    game.press("Menu", "Sound, pedals", "30 a second")
    assert game.asked_for[-1].most_fps == saved_settings(application.factories.home).most_fps == 30
    game.inspect()
    game.console.home()
    game.snap()
    game.key("Esc")
    game.press("Menu", "Sound, pedals", "20 a second")
    assert application.settings.most_fps == 30 and "Finish the play" in game.words()


def test_the_loop_is_asked_for_the_picture_that_is_shown_and_for_all_of_it_on_the_air(game, monkeypatch):
    asked, link = [], game.application.link
    monkeypatch.setattr(link, "send", lambda sent: isinstance(sent, ShowAt) and asked.append(sent.scale))
    monkeypatch.setattr(type(game.page.field), "wanted_scale", 0.3)
    game.wait(0.5)
    game.press("Broadcast")
    game.wait(0.5)
    assert asked == [0.3125, 1.0]


def test_the_picture_moves_on_between_two_refreshes_of_the_words(game):
    game.snap()
    field, shown = game.page.field, []
    for _ in range(8):
        game.rig.turn(Frame(game.camera.read().time_s, picture := PICTURE.copy()))
        game.console.tick()
        shown.append(field.picture is picture and field.marks.figures is game.application.link.state.figures)
    assert all(shown)
