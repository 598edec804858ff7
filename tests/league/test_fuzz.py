"""Damaged messages, codes and files are refused in words, and harm nothing else."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from common.errors import BadInput
from game.words import clock_text
from gui.web.spectators import play_by_play
from league import reports
from league.file import LeagueFile
from league.network import codes, membership
from league.network.client import BoardClient
from league.network.host import Host
from league.network.host_secrets import HostSecrets
from league.network.messages import Orders, Report, topic
from league.played import tickets
from league.reports import exports, leaders
from scripts.measuring.league.hall import SAMPLES, Cable, Hall, body, signed
from scripts.measuring.league.leagues import EIGHT, TODAY, enter, first_listed, new_file, play, reverse
from tests.league.mangling import WORDS, fuzz, mangled_bytes, mangled_json, undone

REPORT, ORDERS = (body((SAMPLES / f"{name}-1.txt").read_bytes()) for name in ("report", "orders"))


def show_everything(file):
    league = file.read()
    json.dumps(
        [
            *(reports.standings(league), reports.bracket(league), reports.draft_order(league)),
            *(reports.coaches(league, TODAY), reports.players(league, TODAY), reports.log(file)),
            leaders.season_stats(file, league),
        ],
        allow_nan=False,
    )
    exports.csv_bytes(reports.schedule(league))
    for game in league.fixtures.values():
        if found := tickets.log_of(file, league, game):
            for row in play_by_play(league, *found):
                clock_text(row["clock"] or 0)


@pytest.fixture
def hall(league_file, tmp_path):
    with closing(Hall(league_file(EIGHT[:4]), tmp_path)) as hall:
        yield hall


def report_of(hall, board):
    ticket = hall.host.dealt[board][1].ticket
    return json.dumps(REPORT).replace("0123456789abcdef", ticket).encode()


def send(hall, texts):
    """All in one batch, to a host that has just started."""
    hall.start_host()
    for board, text in texts.items():
        keys = hall.host.host_secrets.board_keys(board)
        hall.host.hear(topic(keys.name, Report), signed(Report, text, keys), lambda *_: None)
    hall.host.work()


def test_one_boards_damaged_report_costs_another_nothing(hall):
    one, two = report_of(hall, 1), report_of(hall, 2)

    def case(dice):
        text = mangled_json(dice, one)
        with undone(hall.file):
            send(hall, {2: two, 1: text})
            scores = {game: (s.home_score, s.away_score) for game, s in hall.file.read().scores.items()}
            assert scores.pop("2") == (0, 7)
            if scores:
                sent = json.loads(text.decode("latin-1"))["delivery"]["log"]["events"][-1]["after"].get(
                    "score", {}
                )
                assert scores == {"1": (sent.get("home", 0), sent.get("away", 0))}
                assert all(0 <= points <= 999 for points in scores["1"])
            show_everything(hall.file)

    fuzz(100, case)


def test_damaged_orders_leave_a_board_working(hall):
    keys, home = hall.host.host_secrets.board_keys(1), hall.folder / "board-1"
    joined = membership.load(home)
    hall.boards[1].open()
    open_game = hall.boards[1].open_game

    def case(dice):
        cable = Cable(hall)
        cable.plugged = False
        client = BoardClient(joined, home, lambda: 1.6, cable.connect)
        client.report()
        orders = ORDERS | {"sitting": body(cable.up[0][1])["sitting"], "league": joined.league}
        cable.listener("", signed(Orders, mangled_json(dice, json.dumps(orders).encode()), keys))
        client.report()
        client.poll(open_game, client.game_path(joined.game))
        assert client.status and clock_text(client.round_clock.left_s if client.round_clock else 0)
        assert not open_game.state.board_on and membership.load(home)
        with suppress(BadInput):
            assert client.next_game is None or client.next_game.setup

    fuzz(100, case)


def test_every_code_reads_back_and_no_text_crashes():
    def case(dice):
        network = dice.choice(("127.0.0.1", "192.168.{}.{}", "10.{}.{}.{}", "172.{}.{}.{}"))
        port = dice.choice((codes.PORT, codes.NO_BROKER, dice.randrange(65536)))
        code = codes.Code(network.format(*dice.randbytes(3)), port, dice.randrange(codes.SECRETS))
        assert codes.read_code(str(code).lower().replace("-", " ").replace("0", "o")) == code
        text = mangled_bytes(dice, str(code).encode()).decode("latin-1") + dice.choice(("", *WORDS))
        with suppress(BadInput):
            read = codes.read_code(text)
            assert codes.read_code(str(read)) == read

    fuzz(1000, case)


def test_a_damaged_seat_file_is_named(tmp_path):
    def case(dice):
        (tmp_path / "seat.json").write_bytes(mangled_json(dice, (SAMPLES / "seat-1.json").read_bytes()))
        try:
            joined = membership.load(tmp_path)
        except BadInput as refusal:
            assert "seat.json" in str(refusal)
            return
        cable = Cable(None)
        cable.plugged = False
        client = BoardClient(joined, tmp_path, connect=cable.connect)
        client.report()
        assert client.status and (
            not client.next_game or tmp_path in client.game_path(client.next_game).parents
        )

    fuzz(100, case)


def test_a_damaged_host_file_is_named(league_file, tmp_path):
    file = league_file(EIGHT[:4])
    path = HostSecrets(tmp_path, file.read().id).folder / "host.json"

    def case(dice):
        path.write_bytes(mangled_json(dice, (SAMPLES / "host-1.json").read_bytes()))
        try:
            host = Host(file, HostSecrets(tmp_path, file.read().id))
        except BadInput as refusal:
            assert "host.json" in str(refusal)
            return
        host.work()
        assert len(host.dealt) == 2 and host.host_secrets.board_secret(2) < codes.SECRETS
        assert clock_text(host.round_clock.left_s if host.round_clock else 0)

    fuzz(100, case)


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    path = tmp_path_factory.mktemp("season") / "whole.league"
    typed = {"preset": "baefl", "advance": 2, "draft_rounds": 2, "penalties": "yes", "trades": "any-time"}
    with new_file(path, EIGHT[:4], first_day=TODAY, rounds_a_day=1, **typed) as file:
        with closing(Hall(file, path.parent)) as hall:
            send(hall, {1: report_of(hall, 1)})
        enter(file, "move", game=6)
        enter(file, "signing", team="Bears", number=7, name="Ann")
        enter(file, "trade", team="Bears", gives=7, partner="Lions", gets="round 2")
        enter(file, "penalty", team="Lions", points=2)
        enter(file, "ruling", order="Lions, Bears")
        enter(file, "withdrawal", team="Vikings")
        reverse(file)
        play(file, first_listed)
    return path


def open_damaged(path):
    before = path.read_bytes()
    try:
        with LeagueFile(path) as file:
            show_everything(file)
    except BadInput as refusal:
        assert path.name in str(refusal)
    assert path.read_bytes() == before


def test_a_league_with_damaged_bytes_is_named_and_left_alone(season, tmp_path):
    path, whole = tmp_path / "cup.league", season.read_bytes()
    filled = [at for at in range(0, len(whole), 64) if any(whole[at : at + 64])]

    def case(dice):
        at = dice.choice(filled)
        part = mangled_bytes(dice, whole[at : at + 64]).ljust(64)[:64]
        path.write_bytes(whole[:at] + (part + whole[at + 64 :]) * (dice.random() < 0.95))
        open_damaged(path)

    fuzz(100, case)


def test_a_league_with_a_damaged_entry_is_named_and_left_alone(season, tmp_path):
    path = tmp_path / "cup.league"

    def case(dice):
        shutil.copy(season, path)
        with closing(sqlite3.connect(path)) as stored:
            stored.executescript("PRAGMA synchronous = OFF; DROP TRIGGER log_is_not_changed")
            number, entry = dice.choice(stored.execute("SELECT number, entry FROM log").fetchall())
            text = mangled_json(dice, entry.encode()).decode("latin-1")
            stored.execute("UPDATE log SET entry = ? WHERE number = ?", (text, number))
            stored.commit()
        open_damaged(path)

    fuzz(100, case)
