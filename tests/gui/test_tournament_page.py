"""The console's place in a tournament, with the test as its host."""

import pytest

from game.teams import Pair, Squad
from league.network import codes
from league.network.client import BoardClient
from league.network.messages import (
    Announcement,
    Assignment,
    ClockCommand,
    Orders,
    Report,
    RoundClock,
    seal,
    unseal,
)

GAME = Assignment("abcdef01" * 2, "Round 1", Squad("Owls"), Squad("Foxes"), {"period_minutes": 5})


class Host:
    refused = False

    def __init__(self, room):
        self.room, self.keys, self.delivery = room, None, None

    def connect(self, topic, listener):
        self.listener = listener
        return self

    def send(self, topic, payload):
        self.report = unseal(Report, payload, self.keys)
        self.delivery = self.report.delivery or self.delivery

    def close(self):
        self.closed = True

    def answer(self, **news):
        client, now_s = self.room.application.client, self.room.clock()
        client.report()
        orders = Orders(
            "0" * 8, self.report.sitting, now_s, now_s, now_s, "1" * 8, "Spring Cup", 2, GAME, **news
        )
        self.listener("", seal(orders, self.keys))
        client.report()
        self.room.wait(0.1)


@pytest.fixture
def host(room, monkeypatch):
    host, make = Host(room), BoardClient.__init__
    monkeypatch.setattr(
        BoardClient, "__init__", lambda client, *given: make(client, *given, room.clock, host.connect)
    )
    code = codes.Code("127.0.0.1", codes.NO_BROKER, 12345)
    host.code, host.keys = str(code), codes.keys(code.secret)
    room.press("Menu", "Tournament")
    return host


def test_a_board_joins_plays_the_hosts_game_and_obeys_its_clock(room, host):
    room.type(room.page.code, "no code")
    room.press("Join")
    assert "no code" in room.console.message.words and room.application.client is None
    room.type(room.page.code, host.code.lower())
    room.press("Join")
    host.answer(round_clock=RoundClock(1800, running=False))
    assert "Board 2 of Spring Cup\nRound clock: 30:00" in room.words()
    room.inspect()
    room.press("Play Round 1: Foxes at Owls", "Owls won: receive")
    host.answer(clocks=ClockCommand(True, room.clock()), announcements=(Announcement("2" * 8, "<b>Lunch"),))
    assert "From the host: <b>Lunch" in room.words() and room.state.clocks.game.running
    room.press("More…", "Correct", "Set Foxes score", "3", "OK")
    host.answer()
    assert (host.report.live.away_score, host.delivery.log.score.away) == (3, 3)
    room.press("Menu", "Tournament", "Leave")
    assert host.closed and room.application.live_game is not None


def test_a_plain_scoreboard_reports_like_any_game(room, host):
    room.type(room.page.code, host.code)
    room.press("Join")
    host.answer()
    room.press("Scoreboard only")
    for key in ("7", "0", "2", "Space"):
        room.key(key)
    host.answer()
    live = host.report.live
    assert (live.home_score, live.away_score, live.running) == (3, 7, True)
    room.press("Correct…", "End the game")
    host.answer()
    host.delivery.log.check()
    assert host.delivery.log.final == Pair(3, 7)
