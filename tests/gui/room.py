"""The real window and the real loop in one thread, on a clock that the test moves."""

import random
import time
from dataclasses import replace
from itertools import combinations

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from buzzref.rigs import factories
from controller.loop.in_process import InProcessLoop
from controller.loop.recorder import Recorder
from gui.console import Console
from gui.model.application import Application
from gui.model.game.live_game import Sound
from gui.model.sound import tones
from gui.widgets.button import Button
from gui.widgets.picture_view import PictureView
from gui.widgets.text import Text
from gui.widgets.theme import GREEN, TEAM_COLOURS

SIZES = ((1920, 1080), (1366, 768), (800, 480))
LEFT = Qt.MouseButton.LeftButton


class Ears:
    """In place of the speaker."""

    stream_trouble = voice_trouble = ""
    speaking = False

    def __init__(self):
        self.sounds, self.sentences = [], []

    def play(self, tone):
        self.sounds += [sound for sound in Sound if tones.samples(sound) is tone]
        return True

    def say(self, words):
        self.sentences.append(words)

    def hush(self):
        pass

    close = hush

    def heard(self):
        """Since it was last asked."""
        words, self.sentences = " ".join(self.sentences), []
        return words


class Room:
    """`make_rig` stands for whichever rig the console asks for."""

    disk_keeps_up = True

    def __init__(self, clock, make_rig, **parts):
        self.clock, self.rig, self.asked_for, self.ears, self.taps = clock, None, [], Ears(), 0
        self.sounds = self.ears.sounds

        def open_loop(asked, reels):
            self.asked_for.append(asked)
            self.rig = InProcessLoop(make_rig(), clock, Recorder(reels))
            return self.rig

        self._factories = replace(
            factories(),
            open_loop=open_loop,
            clock=clock,
            dice=random.Random(1),
            local_address=lambda: "127.0.0.1",
            **parts,
        )
        self.open()

    def open(self):
        self.application = Application(self._factories)
        self.console = Console(self.application, self.ears)
        self.console.timer.stop()
        self.console.resize(*SIZES[-1])
        self.console.show()
        self.console.activateWindow()
        self.settle()

    def close(self):
        self.console.close()
        self.application.close()
        self.console.deleteLater()

    def restart(self):
        self.close()
        self.open()

    @property
    def page(self):
        return self.console.page

    @property
    def state(self):
        return self.application.live_game.state

    @property
    def screen(self):
        return type(self.page).__name__

    def words(self):
        return "\n".join(one.words for one in self.console.findChildren(Text) if one.isVisible())

    def buttons(self):
        shown = (one for one in self.console.findChildren(Button) if one.isVisible() and one.isEnabled())
        return {one.label: one for one in shown if one.label}

    def green(self):
        """The label of the one button that is the likely next."""
        shown = (one for one in self.console.findChildren(Button) if one.isVisible() and one.isEnabled())
        green = [one.label for one in shown if one.face.ground == GREEN]
        assert len(green) <= 1, green
        return green[0] if green else None

    def settle(self):
        self.console.refresh()
        while self.application.link.starting:
            time.sleep(0.005)
            self.console.refresh()
        if self.disk_keeps_up and self.console.saving.isVisible():
            self.application.saver.wait()
            self.console.refresh()
        QApplication.processEvents()

    def until(self, happened):
        """For another thread, with patience enough for any machine."""
        for _ in range(30_000):
            self.settle()
            if happened():
                return
            time.sleep(0.01)  # Qt's own wait would keep the other thread from running.
        raise AssertionError(self.words())

    def finish_work(self):
        self.until(lambda: not self.console.busy)

    def wait(self, seconds, until=lambda: False):
        end_s = self.clock() + seconds
        while self.clock() < end_s and not until():
            before_s = self.clock()
            if self.application.link.connected:
                self.rig.turn()
            if self.clock() == before_s:
                self.clock.advance(1 / 30)
            self.console.tick()
        self.settle()

    def press(self, *labels):
        for label in labels:
            buttons = self.buttons()
            found = buttons.get(label) or next(
                (buttons[one] for one in buttons if one.startswith(label)), None
            )
            assert found, f"No '{label}' among {list(buttons)}: {self.words()}"
            self.wait(1, until=found.steady)
            QTest.mouseClick(found, LEFT)
            self.taps += 1
            self.settle()

    def key(self, name, action=QTest.keyClick):
        for button in self.buttons().values():
            if button.key == name and not button.steady():
                self.wait(1, until=button.steady)
        action(self.console.focusWidget() or self.console, QKeySequence(name)[0].key())
        self.settle()

    def type(self, box, words):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, words) if words.isascii() else box.insert(words)

    def tap(self, view, x_px, y_px):
        QTest.mouseClick(view, LEFT, pos=view.place_of(x_px, y_px).toPoint())
        self.taps += 1
        self.settle()

    def tap_spot(self, from_left_yd, across=0.5):
        self.tap(self.page.field, *self.page.field.pixels(np.array([(from_left_yd, across)]))[0])

    def drag(self, view, from_px, to_px):
        start, end = (view.place_of(*place).toPoint() for place in (from_px, to_px))
        QTest.mousePress(view, LEFT, pos=start)
        QTest.mouseMove(view, end)
        QTest.mouseRelease(view, LEFT, pos=end)
        self.settle()

    def inspect(self):
        """At each size: Stop shows, targets take a finger, and nothing is cut short or covered."""
        for size in SIZES:
            self.console.resize(*size)
            for _ in range(3):
                self.settle()
            self.check_layout()

    def check_layout(self):
        console, places = self.console, []
        assert console.stop_button.isVisible() and console.stop_button.isEnabled()
        assert QApplication.activeModalWidget() is None
        console.grab()
        for kind in (Button, Text, QLineEdit, PictureView):
            for widget in console.findChildren(kind):
                if not widget.isVisible() or widget is console.message:
                    continue
                place, name = QRect(widget.mapTo(console, QPoint()), widget.size()), widget.accessibleName()
                assert console.rect().contains(place), name
                if kind in (Button, QLineEdit):
                    assert min(place.width(), place.height()) >= 44, name
                if kind in (Button, Text) and name:
                    assert widget.fitted().words == (widget.face.words if kind is Button else name), name
                    assert kind is Text or widget.key or len(name) == 1 or name.strip("✓ ") in TEAM_COLOURS, (
                        name
                    )
                if kind is not Text:
                    assert not console.message.geometry().intersects(place), name
                if not isinstance(widget.parent(), PictureView):  # Its picture makes room for its caption.
                    places.append((place, name))
        for (one, name), (other, others_name) in combinations(places, 2):
            assert not one.intersects(other), (name, others_name)
        keys = [button.key for button in self.buttons().values() if button.key]
        assert len(keys) == len(set(keys))
