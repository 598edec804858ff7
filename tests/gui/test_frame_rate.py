from gui.model.settings import Profile, saved_settings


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
