"""The window: a stack of screens above a bar that always holds Stop. It has no dialogs and no rules."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from common.errors import BadInput
from gui.broadcast.on_air import Broadcast
from gui.broadcast.page import BroadcastPage
from gui.game.game_page import GamePage
from gui.game.plain_page import PlainPage
from gui.keys import BOUNCE_S, KeyRouter
from gui.menus import MenuPage, StartPage, review_page, video_page
from gui.model.application import Application
from gui.model.background import in_background
from gui.model.event_times import EventTimes
from gui.model.game.live_game import Sound
from gui.model.notices import Tone
from gui.model.sound import refusal, tones
from gui.model.sound.speaker import Speaker
from gui.model.switching import Switching
from gui.quit_page import quit_unless_unsaved
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.keyboard_page import KeyboardPage
from gui.widgets.layouts import EntryBox, column, row
from gui.widgets.message import Message, refusal_words
from gui.widgets.page import Page
from gui.widgets.saving_notice import SavingNotice
from gui.widgets.score_strip import ScoreStrip

Result = TypeVar("Result")
_POLL_MS = 33
_PRESENT_S = 0.12
"""With no press and no news, words and buttons are brought up to date this often."""
_FAULT = "Something went wrong. The game is saved. 'Check my rig' says where the log is, to report it."
_BACK_KEY = "F12"
"""It works while a box is being typed in, as Backspace cannot."""


class Console(QWidget):
    """Owns the pages, and is the `Navigator` that each is handed."""

    def __init__(self, application: Application, speaker: Speaker | None = None) -> None:
        super().__init__()
        self.application, self.speaker = application, speaker or Speaker()
        self.pages: list[Page] = []
        self.broadcast = Broadcast(application, self)
        self._jobs: list[tuple[Future[Any], Callable[[Any], object], Callable[[], object]]] = []
        self._type_px, self._board_was_on, self._shows_keys = 0, False, False
        self.closing = False
        self.key_catcher: Callable[[str], object] | None = None
        self._faults: set[str] = set()
        self.setWindowTitle("Buzzref")
        self.setMinimumSize(800, 480)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.back_button = Button(action=self._back_or_menu, size=theme.TINY, quiet=True)
        self.stop_button = Button(
            "STOP", "Esc", self.stop, ground=theme.RED, size=theme.LARGE, repeats=True, acts_on_press=True
        )
        self._screens, self._bars = QStackedLayout(), QStackedLayout()
        self.strip = ScoreStrip()
        whole = column(
            self.strip,
            (self._screens, 1),
            row((self.back_button, 4), (self._bars, 38), (self.stop_button, 8)),
        )
        whole.setSizeConstraint(whole.SizeConstraint.SetNoConstraint)
        self.setLayout(whole)
        self.message = Message(self, application.factories.clock)
        self.saving = SavingNotice(self)
        self._times = EventTimes(application.factories.clock)
        self.switching = Switching(application, lambda: self.pages)
        self.keys = KeyRouter(self, self, self.switching, self._times)
        self._presented: object = None
        self.home()
        self.timer = QTimer(self)
        self.timer.timeout.connect(self.tick)
        self.timer.start(_POLL_MS)

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self._screens.addWidget(page)
        self._bars.addWidget(page.bar)
        for box in page.findChildren(EntryBox):
            box.tapped.connect(partial(self._offer_keyboard, box))
        self._show_top()

    def back(self) -> None:
        self._drop_top()
        if self.pages:
            self._show_top()
        else:
            self.home()

    def swap(self, page: Page) -> None:
        self._drop_top()
        self.open(page)

    def home(self) -> None:
        """The game if there is one, and otherwise the start."""
        while self.pages:
            self._drop_top()
        presses = self.application.presses
        if presses is None:
            self.open(StartPage(self))
        elif presses.live_game.open_game.setup.plain:
            self.open(PlainPage(self, presses))
        else:
            self.open(GamePage(self, presses))

    def stop(self) -> None:
        self.attempt(self.application.stop)
        for page in self.pages:
            page.stop()

    def say(self, words: str, tone: Tone = Tone.INSTRUCTION) -> None:
        if words:
            self._place_message()
            self.message.tell(words, tone)

    @property
    def shows_keys(self) -> bool:
        return self._shows_keys

    def refuse(self, words: str) -> None:
        """Tell somebody whose eyes are on the board why his press started nothing."""
        self.say(words)
        if not self.application.settings.muted and not self.speaker.play(refusal.samples()):
            QApplication.beep()

    def now_s(self) -> float:
        return self.application.factories.clock()

    def touched_s(self, event: QMouseEvent) -> float:
        return self._times.of_touch(event.timestamp())

    def press(self, action: Callable[[], object], made_s: float | None = None) -> None:
        self.message.hide()  # It was about the press before.
        self._presented = None
        with self.switching.press_made_at(made_s):
            self.attempt(action)
        self.attempt(self._follow_switching)
        self._follow_saving()

    def stop_at_second_press(self, apart_s: float) -> None:
        if apart_s >= BOUNCE_S and self.switching.running:
            self.stop()

    def attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except BadInput as refused:
            self.say(refusal_words(refused, self.application.live_game), Tone.PROBLEM)
        except Exception as error:  # The game is on disk, and the board must not outlive a fault.
            if repr(error) not in self._faults:
                self._faults.add(repr(error))
                logging.getLogger(__name__).exception("The console failed")
                self.stop()
            self.say(
                _FAULT,
                Tone.PROBLEM,
            )
        else:
            return True
        return False

    def work(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[], object] = lambda: None,
    ) -> Future[Result]:
        """Runs `job` on another thread, then `done` on this one, unless that is a closed screen's method."""
        future = in_background(job)
        self._jobs.append((future, done, failed))
        return future

    def wait_for_work(self, most_s: float) -> None:
        """At the end: an export should finish, and a thread inside OpenCV would abort Python's exit."""
        wait([future for future, _, _ in self._jobs], most_s)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def refresh(self) -> None:
        """A tick that brings everything on the screen up to date."""
        self._presented = None
        self.tick()

    def tick(self) -> None:
        self._times.window_turned()
        self.keys.pass_on_releases()
        for step in (self._step, self._finish_jobs, self._follow_game, self._present, self._follow_switching):
            self.attempt(step)
        self.broadcast.refresh()
        self._follow_saving()
        self.message.hide_once_read()

    @property
    def on_air(self) -> bool:
        return self.broadcast.on

    def open_broadcast(self) -> None:
        """Starts the broadcast if it is off, and shows its screen."""
        self.broadcast.start()
        self.open(BroadcastPage(self, self.broadcast))

    def play(self, sound: Sound) -> None:
        if not self.speaker.play(tones.samples(sound)):
            QApplication.beep()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (type_px := theme.type_px(self.width(), self.height())) != self._type_px:
            self._type_px = type_px
            self.setStyleSheet(theme.style_sheet(type_px))
        self._follow_saving()
        self._place_message()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Backspace goes back too, wherever nothing is being typed."""
        if event.key() == Qt.Key.Key_Backspace and not event.isAutoRepeat() and self._can_go_back():
            self.back_button.push()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():  # The window's own button.
            quit_unless_unsaved(self)
            event.setAccepted(self.closing)
            return
        self.closing = True
        self.stop()
        self.timer.stop()
        self.keys.close()
        self.speaker.close()
        for page in self.pages:
            page.leave()
        self.broadcast.end()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            path = Path(url.toLocalFile())
            self.attempt(lambda path=path: self.open(video_page(self, path)))  # type: ignore[misc]

    def _step(self) -> None:
        for sound in self.application.step():
            if not self.application.settings.muted:
                self.play(sound)
        self._announce()
        notices, news = self.application.notices, self.application.news
        self.say(" ".join(notices + news), Tone.PROBLEM if notices else Tone.INSTRUCTION)
        notices.clear()
        news.clear()

    def _announce(self) -> None:
        announcer, live_game = self.application.announcer, self.application.live_game
        if announcer is None or live_game is None:
            return
        speech = announcer.listen(live_game)
        if speech.interrupts:
            self.speaker.hush()
        if speech.words and self.application.settings.speaks:
            self.speaker.say(speech.words)
        announcing = announcer.holds_the_countdown(self.speaker.speaking)
        waits = announcing or live_game.awaits_a_speed or self.page.holds_the_countdown
        live_game.open_game.hold_countdown(waits and not live_game.state.board_on)

    def _present(self) -> None:
        live_game, link = self.application.live_game, self.application.link
        moment = self.page, link.heard, link.state.phase, self.now_s() // _PRESENT_S
        if moment == self._presented:
            self.page.refresh_picture()
            return
        self._presented = moment
        self.strip.setVisible(live_game is not None and not self.page.shows_the_score)
        if live_game:
            self.strip.present(live_game.open_game, self.application.settings)
        if self.keys.used != self._shows_keys:
            self._shows_keys = self.keys.used
            self.update()
        self.page.refresh()
        self._place_message()

    def _place_message(self) -> None:
        if self.pages and (place := self.page.message_place):
            for layout in filter(None, (self.layout(), self.page.layout())):
                layout.activate()  # A page that has just opened has yet to be laid out.
            self.message.setGeometry(QRect(place.mapTo(self, QPoint()), place.size()))

    def _offer_keyboard(self, box: EntryBox, by_finger: bool) -> None:
        """Some touch screens pass for a mouse, so a window that has the whole display offers it anyway."""
        if box.wants_keyboard and (by_finger or self.isFullScreen() or self.height() <= 600):
            self.open(KeyboardPage(self, box))

    def _follow_switching(self) -> None:
        if why := self.switching.follow():
            self.refuse(why)

    def _follow_saving(self) -> None:
        self.saving.follow(self.application.saver)
        margin = round(theme.MARGIN_PX * self._type_px / theme.BODY)
        self.setContentsMargins(margin, margin, margin, margin + self.saving.room_px)

    def _finish_jobs(self) -> None:
        for job in [job for job in self._jobs if job[0].done()]:
            self._jobs.remove(job)
            future, done, failed = job
            owner = getattr(done, "__self__", None)
            if isinstance(owner, Page) and owner not in self.pages:
                continue
            if future.exception():
                failed()
            done(future.result())

    def _follow_game(self) -> None:
        """A snap clears the screen for the play, and a challenge for its video."""
        presses, root = self.application.presses, self.pages[0]
        if presses is None:
            return
        state = presses.live_game.state
        if isinstance(root, GamePage) and root.presses is not presses:
            above, self.pages = self.pages[1:], self.pages[:1]  # The game has another rig.
            self.home()
            self.pages += above
            self._show_top()
        if state.board_on and not self._board_was_on and not isinstance(self.page, GamePage | BroadcastPage):
            self.home()
        if state.board_on != self._board_was_on:
            self.message.give_way()
        self._board_was_on = state.board_on
        if state.review and isinstance(self.page, GamePage):
            self.open(review_page(self, presses))

    def _back_or_menu(self) -> None:
        if self._can_go_back():
            self.back()
        else:
            self.open(MenuPage(self))

    def _can_go_back(self) -> bool:
        """A review is left only by its verdict."""
        in_review = (
            self.application.live_game is not None and self.application.live_game.state.review is not None
        )
        return len(self.pages) > 1 + in_review

    def _drop_top(self) -> None:
        page = self.pages.pop()
        page.leave()
        for stack, widget in ((self._screens, page), (self._bars, page.bar)):
            stack.removeWidget(widget)
            widget.hide()
            widget.deleteLater()

    def _show_top(self) -> None:
        self.keys.let_go()
        self._screens.setCurrentWidget(self.page)
        self._bars.setCurrentWidget(self.page.bar)
        label, key, icon = ("Back", _BACK_KEY, "arrow-left") if self._can_go_back() else ("Menu", "M", "menu")
        self.back_button.key = key
        self.back_button.show_as(label)
        self.back_button.decorate(icon)
        (self.page.focusProxy() or self).setFocus()
        self.message.raise_()
        self._present()
