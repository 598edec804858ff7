"""Set-up's use of a board and a camera, while no loop has them. Each runs on a thread of its own."""

import threading
from contextlib import closing
from queue import SimpleQueue

from controller.board.drivers.linked import CONNECTING
from controller.board.interface import StartRefused
from controller.loop.bring_up import BringUp, CheckFailed, CheckUnfinished
from controller.loop.motor import HEARTBEAT_S
from gui.model.application import Application
from vision.cameras.still import Still, take_still
from vision.frames import CameraLost, Image


class OffIsOff:
    """The bring-up check. It renews the motor only while the window keeps calling `beat`."""

    def __init__(self, application: Application, driver: str) -> None:
        self._application, self._driver, self._released = application, driver, application.released
        self.words, self.asking = "Connecting to the board.", False
        self.fault = ""
        """What the test found wrong with the board."""
        self._answers: SimpleQueue[bool] = SimpleQueue()
        self._stopped = threading.Event()
        self.beat()

    @property
    def may_run_the_board(self) -> bool:
        return not self.asking and not self._stopped.is_set()

    def beat(self) -> None:
        self._beat_s = self._application.factories.clock()

    def answer(self, yes: bool) -> None:
        if self.asking:
            self.asking = False
            self._answers.put(yes)

    def stop(self) -> None:
        self._stopped.set()
        self._answers.put(False)

    def run(self) -> str:
        """Gives why the board did not pass, if it did not."""
        self._released.exception()
        with closing(self._application.factories.open_board(self._driver)) as board:
            try:
                while CONNECTING in board.status().blockers:
                    self._sleep(0.02)
                if blockers := board.status().blockers:
                    raise StartRefused(list(blockers))
                BringUp(board, self._say, self._confirm, self._sleep).check(self._driver.startswith("serial"))
            except (CheckUnfinished, StartRefused) as failure:
                return str(failure)
            except CheckFailed as failure:
                self.fault = str(failure)
                return self.fault
        return ""

    def _say(self, words: str) -> None:
        self.words = words

    def _confirm(self, question: str) -> bool:
        self.words, self.asking = question, True
        yes = self._answers.get()
        self.words = "Watch the board."
        self._sleep(0)
        return yes

    def _sleep(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise CheckUnfinished("The test was stopped. Run it again.")
        if self._application.factories.clock() - self._beat_s > HEARTBEAT_S:
            raise CheckUnfinished("The test stopped because the window froze. Run it again.")


class Viewfinder:
    """Owns a camera during set-up, and its newest picture."""

    def __init__(self, application: Application, camera: str) -> None:
        self.mains_hz: int | None = None
        """Of the lamps. Until it is chosen, the one that the camera remembers."""
        self._application, self._name = application, camera
        self.picture: Image | None = None
        self.trouble, self.lost = "Connecting to the camera.", False
        self._shutter, self._closed = threading.Event(), threading.Event()

    def shoot(self) -> None:
        self.trouble = "Setting focus and exposure. Keep the field clear for 15 seconds."
        self._shutter.set()

    def close(self) -> None:
        self._closed.set()

    def run(self) -> Still | None:
        """Shows pictures until it is closed, or has photographed the field."""
        factories = self._application.factories
        with closing(factories.open_camera(self._name)) as camera:
            self.mains_hz = camera.mains_hz
            while not self._closed.is_set():
                try:
                    if self._shutter.is_set():
                        self._shutter.clear()
                        # Metered again: the lamps or the aim may have changed since it connected.
                        camera.close()
                        camera.settings, camera.mains_hz = None, self.mains_hz
                        still = take_still(camera)
                        factories.remember_camera(self._name, camera)
                        return still
                    self.picture, self.lost = camera.read().image, False
                    self.trouble = self.trouble if self._shutter.is_set() else ""
                except CameraLost as lost:
                    self.trouble, self.lost = str(lost), True
                    self._closed.wait(1)
        return None
