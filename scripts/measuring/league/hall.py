"""A host and its boards in one thread, on a clock that jumps and a network that the test works."""

import hmac
import json
from pathlib import Path

from league.network import codes, membership
from league.network.client import BoardClient
from league.network.host import Host
from league.network.host_secrets import HostSecrets
from league.network.membership import Membership
from scripts.measuring.league.boards import Board
from scripts.measuring.league.leagues import TODAY

SAMPLES = Path(__file__).parents[3] / "tests/league/samples"


class Cable:
    refused, connected = False, True

    def __init__(self, hall):
        self.hall, self.plugged, self.listener = hall, True, None
        self.up, self.down = [], []

    def connect(self, topic, listener):
        self.listener = listener
        return self

    def send(self, topic, payload):
        self.up.append((topic, payload))
        if self.plugged:
            self.hall.host.hear(topic, payload, self.answer)

    def answer(self, topic, payload):
        self.down.append((topic, payload))
        if self.plugged:
            self.listener(topic, payload)

    def close(self):
        self.plugged = False


class Hall:
    def __init__(self, file, folder):
        self.file, self.folder, self.now_s = file, folder, 0.0
        self.boards, self.cables = {}, {}
        self.start_host()
        for number in range(1, file.read().boards + 1):
            self.start_board(number)
        self.talk()

    def start_host(self):
        zero_s, host_secrets = self.now_s - 77, HostSecrets(self.folder, self.file.read().id)
        self.host = Host(self.file, host_secrets, lambda: self.now_s - zero_s, lambda: TODAY)
        self.host.admit([host_secrets.board_keys(number) for number in range(1, self.file.read().boards + 1)])

    def start_board(self, number):
        """Every computer's clock reads differently."""
        if number in self.boards:
            self.boards[number].close()
        home, cable, zero_s = self.folder / f"board-{number}", Cable(self), self.now_s - 1000 * number
        home.mkdir(exist_ok=True)
        code = str(codes.Code("127.0.0.1", codes.PORT, self.host.host_secrets.board_secret(number)))
        joined = membership.load(home) or Membership(code)

        def clock():
            return self.now_s - zero_s

        client = BoardClient(joined, home, clock, cable.connect)
        self.boards[number], self.cables[number] = Board(client, number, clock), cable
        return self.boards[number]

    def wait(self, seconds):
        self.now_s += seconds
        for board in self.boards.values():
            board.poll()

    def talk(self, rounds=4):
        for _ in range(rounds):
            self.wait(0.01)
            for board in self.boards.values():
                board.client.report()
            self.host.work()
        self.wait(0)

    def close(self):
        for board in self.boards.values():
            board.close()


def body(payload):
    return json.loads(payload.partition(b" ")[2])


def signed(kind, text, keys):
    """As a peer with a fault, or of another version, would send it."""
    signature = hmac.digest(keys.signing, kind.__name__.lower().encode() + text, "sha256")
    return b"%b %b" % (signature.hex().encode(), text)
