"""The loop's news for the game, in order, and held until the window fetches it."""

from controller.board.speed.pace import Stopwatch
from controller.calls.account import Account, PlayNews
from controller.loop.messages import News, Paced, Switched


class Outbox:
    """Owns the news that waits, and knows how much of the play's account the game has been told."""

    def __init__(self) -> None:
        self.told = 0
        self.stopwatch: Stopwatch | None = None
        self._news: list[News] = []
        self._account = Account()

    def tell(self, news: News) -> None:
        self._news.append(news)
        self.told += 1

    def fetch(self) -> tuple[News, ...]:
        news, self._news = tuple(self._news), []
        return news

    def tell_account(self, account: Account) -> None:
        if (news := account.since(self._account)) != PlayNews():
            self.tell(news)
        self._account = account

    def new_account(self) -> None:
        """What was told of the last one stands."""
        self._account = Account()

    def stopped(self) -> None:
        self.tell(Switched(on=False))
        if self.stopwatch:
            self.tell(Paced(self.stopwatch.heat().yd_s))
            self.stopwatch = None
