"""The link through a real Mosquitto, on loopback."""

import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import pytest

from buzzref import main
from league.network import broker, codes, membership
from league.network.client import BoardClient
from league.network.messages import Orders, Report, topic
from league.network.server import HostServer, Where
from league.network.transports import BrokerTransport
from scripts.measuring.league.boards import Board, free_port, until
from scripts.measuring.league.leagues import EIGHT


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def joined(host_server, number, folder, stack):
    (folder / str(number)).mkdir()
    client = BoardClient.join(str(host_server.code(number)), folder / str(number))
    return stack.enter_context(closing(Board(client, number)))


def test_eight_teams_on_four_boards_reach_a_champion_through_a_broker_restart(league_file, tmp_path, stack):
    file = league_file(format="pools", boards=4)
    host_server = stack.enter_context(HostServer(file, tmp_path, Where(port=free_port())))
    boards = [joined(host_server, number, tmp_path, stack) for number in (1, 2, 3, 4)]

    def play():
        for board in boards:
            board.carry_on(3)

    until(lambda: len(file.read().scores) >= 5, play)
    host_server.broker.stop()
    until(lambda: file.read().champion, play)
    scores = {score.ticket: (score.home_score, score.away_score) for score in file.read().scores.values()}
    assert scores == {ticket: (s.home, s.away) for board in boards for ticket, s in board.finals.items()}
    assert len(scores) == sum(line.entry.kind() == "results" for line in file.log()) == 15


def test_the_broker_keeps_each_board_to_its_own_topics(tmp_path, stack):
    port, (host, one, two) = free_port(), map(codes.keys, (0, 1, 2))
    mosquitto = broker.Broker(tmp_path, "127.0.0.1", port)
    stack.callback(mosquitto.stop)
    mosquitto.start(host, [one, two])

    def transport(keys, subject):
        heard = []
        made = BrokerTransport("127.0.0.1", port, keys, subject, lambda _, payload: heard.append(payload))
        return stack.enter_context(closing(made)), heard

    (hosts, host_heard), (ones, one_heard) = (
        transport(host, topic("+", Report)),
        transport(one, topic("+", Orders)),
    )
    stranger, _ = transport(codes.BoardKeys(two.name, "wrong", b""), "#")

    def send():
        ones.send(topic(two.name, Report), b"another's")
        ones.send(topic(one.name, Orders), b"as the host")
        ones.send(topic(one.name, Report), b"own")
        hosts.send(topic(two.name, Orders), b"another's")
        hosts.send(topic(one.name, Orders), b"own")

    until(lambda: min(len(host_heard), len(one_heard)) > 3 and stranger.refused, send)
    assert set(host_heard + one_heard) == {b"own"}


def test_join_remembers_a_good_code_and_a_new_code_ends_it(
    league_file, tmp_path, stack, capsys, buzzref_home
):
    host_server = stack.enter_context(HostServer(league_file(), tmp_path, Where(port=free_port())))
    code = str(host_server.code(3))
    assert main(["join", code.lower()]) == 0
    assert capsys.readouterr().out.startswith("Board 3 of Spring Cup\nRound 1: ")
    with closing(BoardClient.resume(buzzref_home)) as client:
        assert client.next_game.title == "Round 1"
        host_server.host.host_secrets.renew(3)
        until(lambda: client.refused)
    assert main(["join", code]) == 2
    assert "does not know the code" in capsys.readouterr().err
    assert main(["join", "--leave"]) == 0 and BoardClient.resume(buzzref_home) is None


def test_a_broker_that_exists_already(league_file, tmp_path, stack):
    port, settings = free_port(), tmp_path / "theirs.conf"
    settings.write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\n")
    host_server = stack.enter_context(HostServer(league_file(), tmp_path, Where(port=port, theirs=True)))
    assert "Waiting for the broker" in host_server.trouble
    theirs = stack.enter_context(
        subprocess.Popen([broker.find_program(), "-c", settings], stderr=subprocess.DEVNULL)
    )
    stack.callback(theirs.terminate)
    board = joined(host_server, 1, tmp_path, stack)
    until(lambda: host_server.host.file.read().scores, lambda: board.carry_on(20))
    assert not host_server.broker.running and not host_server.trouble


def test_one_board_needs_no_broker_and_no_code(league_file, tmp_path, stack, monkeypatch):
    monkeypatch.setattr(broker, "find_program", lambda name="": None)
    file = league_file(EIGHT[:3], boards=1, format="knockout")
    host_server = stack.enter_context(HostServer(file, tmp_path, Where(port=free_port())))
    board = stack.enter_context(closing(Board(BoardClient.resume(tmp_path))))
    until(lambda: file.read().champion, lambda: board.carry_on(20))
    assert len(board.finals) == 2 and not host_server.trouble


def test_without_mosquitto_the_host_says_what_to_install(league_file, tmp_path, stack, monkeypatch):
    monkeypatch.setattr(broker, "find_program", lambda name="": None)
    host_server = stack.enter_context(HostServer(league_file(), tmp_path, Where(port=free_port())))
    assert "apt install mosquitto" in host_server.trouble


def test_the_broker_ends_with_a_host_that_is_killed(league_file, stack):
    port, path = free_port(), league_file().path
    command = [sys.executable, "-m", "buzzref", "host", path, "--port", free_port(), "--broker-port", port]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as host:
        try:
            assert b"Hosting Spring Cup" in host.stdout.readline()
            socket.create_connection(("127.0.0.1", port)).close()
        finally:
            host.kill()

    def gone():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return False
        return True

    until(gone)


def test_a_damaged_seat_file_stops_neither_a_join_nor_a_host(league_file, tmp_path, stack, buzzref_home):
    buzzref_home.mkdir(exist_ok=True)
    for home in (tmp_path, buzzref_home):
        (home / "seat.json").write_bytes(bytes(200))
    alone = stack.enter_context(HostServer(league_file(boards=1), tmp_path, Where(port=free_port())))
    assert not alone.trouble and membership.load(tmp_path).code == str(alone.code(1))
    host_server = stack.enter_context(HostServer(league_file(), tmp_path, Where(port=free_port())))
    assert main(["join", *str(host_server.code(2)).split("-")]) == 0
    assert membership.load(buzzref_home).board == 2
