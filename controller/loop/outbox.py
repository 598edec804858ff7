"""The loop's news for the game, in order, and held until the window fetches it."""

from controller.board.speed.pace import Stopwatch
from controller.calls.call import Call, Signal
from controller.loop.messages import News, Paced, Switched
from vision.scene import Scene


class Outbox:
    def __init__(self) -> None:
        self.told = 0
        self.stopwatch: Stopwatch | None = None
        self._news: list[News] = []
        self._held: dict[float | None, Call] = {}

    @property
    def holding(self) -> bool:
        return bool(self._held)

    def tell(self, news: News) -> None:
        self._news.append(news)
        self.told += 1

    def fetch(self) -> tuple[News, ...]:
        news, self._news = tuple(self._news), []
        return news

    def hear(self, signal: Signal, scene: Scene | None) -> None:
        """Calls wait for `release`, as a later frame may turn a tackle into a fumble."""
        self._held.update((call.time_s, call) for call in signal.calls)
        if signal.notices:
            self.tell(Signal(notices=signal.notices))
        if self.stopwatch and scene:
            self.stopwatch.see(scene)

    def release(self) -> None:
        if self._held:
            self.tell(Signal(calls=tuple(self._held.values())))
            self._held = {}

    def stopped(self) -> None:
        self.tell(Switched(on=False))
        if self.stopwatch:
            self.tell(Paced(self.stopwatch.heat().yd_s))
            self.stopwatch = None
