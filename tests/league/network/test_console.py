"""The real console, as one of two boards, through a real Mosquitto."""

from contextlib import closing

from league.network.server import HostServer, Where
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.leagues import EIGHT, enter
from simulator import SimulatedClock
from tests.gui.room import Room


def test_a_console_joins_by_its_code_and_its_score_makes_a_champion(qtbot, league_file, tmp_path):
    file = league_file(EIGHT[:4], format="knockout")
    with (
        HostServer(file, tmp_path, Where(port=free_port())) as host_server,
        closing(Room(SimulatedClock(100.0), None)) as room,
    ):
        assert host_server.broker.running

        def play(title, points):
            room.until(lambda: any(label.startswith(f"Play {title}") for label in room.buttons()))
            room.press(f"Play {title}", f"{title.split()[-1]} won: receive")
            room.press("More…", "Correct", "Set Vikings score", points, "OK")
            room.press("More…", "Penalties, period", "End the game")

        room.press("Menu", "Tournament")
        room.type(room.page.code, str(host_server.code(1)).lower())
        room.press("Join")
        play("Semi-final 1: Vikings at Bears", "3")
        host_server.host.announce("Pizza")
        room.until(lambda: file.read().scores and "From the host: Pizza" in room.words())
        room.until(lambda: "The host has it." in room.words())

        # The board remembers its code, and the host's own broker comes back by itself.
        room.restart()
        host_server.broker.stop()
        enter(file, "result", game="P1-2v3", home_score=7, away_score=0)
        room.press("Menu", "Tournament")
        play("Final: Vikings at Lions", "6")
        room.until(lambda: file.read().champion)
        scores = [str(score) for score in file.read().scores.values()]
        assert scores == ["Vikings 3, Bears 0", "Packers 0, Lions 7", "Vikings 6, Lions 0"]
        assert not room.console._faults and not host_server.trouble
