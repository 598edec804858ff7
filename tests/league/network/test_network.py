import random
import shutil
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.errors import BadInput
from game.action import Action, Do
from game.offers.offer import setting
from game.row import PlayType, Row
from gui.web.scoreboards import scoreboard
from league.network import codes, membership
from league.network.client import BoardClient
from league.network.host_secrets import HostSecrets
from league.network.messages import Delivery, Orders, Report, RoundClock, seal, topic, unseal
from league.played import tickets
from league.played.game_log import GameLog
from league.played.hand_in import hand_in_game
from scripts.measuring.league.boards import until
from scripts.measuring.league.hall import SAMPLES, Hall, body, signed
from scripts.measuring.league.leagues import EIGHT, TODAY, enter, waiting


@pytest.fixture
def hall(league_file, tmp_path):
    hall = Hall(league_file(EIGHT[:4], advance=2), tmp_path)
    for board in hall.boards.values():
        board.open()
    hall.talk()
    yield hall
    hall.close()


def command(hall, run):
    hall.host.set_clocks(run)
    hall.wait(0.5)


def ticking(hall):
    return [
        board.open_game.state.clocks.game.running and not board.open_game.state.clocks.held
        for board in hall.boards.values()
    ]


def results(hall):
    return {score.ticket: (score.home_score, score.away_score) for score in hall.file.read().scores.values()}


def finals(hall):
    return {ticket: (s.home, s.away) for board in hall.boards.values() for ticket, s in board.finals.items()}


@given(st.ip_addresses(v=4), st.sampled_from([0, 1883, codes.PORT, 65535]), st.integers(0, codes.SECRETS - 1))
def test_a_code_reads_back_however_it_is_typed(address, port, secret):
    code = codes.Code(str(address), port, secret)
    assert codes.read_code(str(code).lower().replace("-", " ").replace("0", "o").replace("1", "l")) == code


def test_a_home_network_has_a_short_code_and_a_slip_is_caught():
    assert str(codes.Code("192.168.1.20", codes.PORT, 12345)) == "8000-1G74-0H9D"
    for text in ("", "hello", "8000-1Z74-0H9D", "é" * 12, "9" * 5000):
        with pytest.raises(BadInput, match="not a board's code"):
            codes.read_code(text)


@given(st.binary(max_size=60), st.integers(0, 130))
def test_a_damaged_or_foreign_message_is_dropped(noise, at):
    keys, report = codes.keys(1), Report("ab" * 8, 1.5)
    sealed = seal(report, keys)
    damaged = sealed[:at] + noise + sealed[at + 1 :]
    assert unseal(Report, damaged, keys) == (report if damaged == sealed else None)
    assert unseal(Report, sealed, codes.keys(2)) is unseal(Orders, sealed, keys) is None


def test_version_1_of_the_messages_and_files_still_reads(tmp_path):
    keys = codes.keys(12345)
    assert keys.name == "11fca3178a509547"
    assert unseal(Report, (SAMPLES / "report-1.txt").read_bytes().strip(), keys).delivery.log.final.away == 7
    assert unseal(Orders, (SAMPLES / "orders-1.txt").read_bytes().strip(), keys).game.setup.rules.overtime
    shutil.copy(SAMPLES / "seat-1.json", tmp_path / "seat.json")
    assert membership.load(tmp_path).game.home.name == "Lions"
    shutil.copy(SAMPLES / "host-1.json", HostSecrets(tmp_path, "a").folder / "host.json")
    assert HostSecrets(tmp_path, "a").board_secret(2) == 29986085413
    (tmp_path / "seat.json").write_text('{"format": 2}')
    with pytest.raises(BadInput, match="format 2"):
        membership.load(tmp_path)


def test_a_board_gets_its_teams_and_sends_its_score_clocks_and_log(hall):
    board, game = hall.boards[2], waiting(hall.file.read())[1]
    assert (board.open_game.setup.home.name, board.open_game.setup.away.name) == (game.home, game.away)
    board.play(5)
    hall.talk()
    assert hall.host.heard[2].live.headline == board.open_game.headline
    assert tickets.log_of(hall.file, hall.file.read(), game)[1].events == board.open_game.game().events
    assert board.client.status == "Board 2 of Spring Cup"


def test_clocks_start_and_pause_together_though_one_board_hears_late(hall):
    hall.cables[2].plugged = False
    hall.host.set_clocks(True)
    hall.wait(0.3)
    hall.cables[2].listener(*hall.cables[2].down[-1])
    hall.cables[2].plugged = True
    for _ in range(100):
        hall.wait(0.02)
    command(hall, False)
    hall.wait(60)
    one, two = (board.open_game.state.clocks.game.left_s for board in hall.boards.values())
    assert one == pytest.approx(two, abs=0.021) and 1197 < one < 1198


def test_a_play_is_finished_and_a_board_keeps_its_own_stoppages(hall):
    one, two = (board.open_game for board in hall.boards.values())
    command(hall, True)
    one.do(Action(Do.COPY, Row(PlayType.KICKOFF, roll=100)))
    one.do(Action(Do.CALL, play=PlayType.RUN))
    one.board(True)
    two.do(Action(Do.HOLD))
    command(hall, False)
    one.board(False)
    hall.wait(5)
    assert ticking(hall) == [True, False]
    one.do(Action(Do.DOWN, spot=25))
    hall.wait(0.02)
    assert ticking(hall) == [False, False]
    hall.talk()
    command(hall, True)
    assert ticking(hall) == [True, False]
    one.do(Action(Do.ENTER, Row(PlayType.TIMEOUT, "home")))
    command(hall, False)
    command(hall, True)
    assert ticking(hall) == [False, False] and not one.state.clocks.held


def test_a_stale_or_repeated_command_is_not_obeyed(hall):
    hall.cables[2].plugged = False
    command(hall, True)
    started = hall.cables[1].down[-1]
    hall.wait(3)
    hall.cables[2].listener(*hall.cables[2].down[-1])
    hall.cables[2].plugged = True
    hall.talk()
    assert ticking(hall) == [True, False]
    command(hall, False)
    hall.cables[1].listener(*started)
    hall.wait(0.5)
    assert ticking(hall) == [False, False]


def test_the_host_can_do_nothing_to_a_game_but_work_its_clocks(hall):
    dice = random.Random(1)
    for _ in range(20):
        command(hall, dice.random() < 0.5)
        hall.host.announce("board_on")
        hall.talk(1)
    entries = hall.boards[1].open_game.game().entries[1:]
    assert {entry.action.do for entry in entries} == {Do.START_CLOCK, Do.HOLD, Do.RESUME}
    assert not any(entry.state.board_on for entry in entries)


def test_announcements_come_once_and_the_round_clock_outlasts_the_host(hall):
    hall.host.announce("Lunch at one")
    hall.host.set_round_clock(RoundClock(600, True))
    hall.wait(100)
    assert hall.boards[1].client.round_clock.left_s == pytest.approx(500)
    hall.host.set_round_clock(RoundClock(500, False))
    hall.start_host()
    hall.talk()
    assert hall.boards[1].client.round_clock == RoundClock(500, False)
    assert hall.boards[1].announced == ["Lunch at one"]


def test_nothing_is_lost_or_counted_twice_whatever_fails(hall):
    dice = random.Random(0)
    for _ in range(2000):
        if hall.file.read().champion:
            break
        number = dice.choice([1, 2])
        cable, chance = hall.cables[number], dice.random()
        hall.boards[number].carry_on(dice.randint(1, 12))
        if chance < 0.3:
            cable.plugged = not cable.plugged
        elif chance < 0.4:
            hall.start_host()
        elif chance < 0.6:
            hall.host.hear(*dice.choice(cable.up), cable.answer)
            cable.listener(*dice.choice(cable.down))
        hall.talk(1)
    assert results(hall) == finals(hall) and len(results(hall)) == 7
    assert sum(line.entry.kind() == "results" for line in hall.file.log()) == 7


def test_a_game_finished_off_the_network_comes_in_after_both_restart(hall):
    hall.cables[1].plugged = False
    hall.boards[1].play()
    hall.wait(10)
    assert "out of reach" in hall.boards[1].client.status
    played = finals(hall)
    hall.start_host()
    hall.start_board(1)
    hall.talk()
    assert results(hall) == played and hall.boards[1].client.settled


def test_a_game_that_came_as_a_file_is_not_counted_again_from_the_network(hall):
    board = hall.boards[1]
    hall.cables[1].plugged = False
    board.play()
    for plugged in (False, True):
        hall.cables[1].plugged = plugged
        hall.talk()
        with hall.file.changing() as change:
            hand_in_game(change, board.path, "stick.game", TODAY, None)
        assert list(results(hall).values()) == list(finals(hall).values())
    assert not hall.host.notices


def test_no_board_can_write_the_game_of_another(hall):
    hall.boards[1].play()
    (ticket,) = hall.boards[1].finals
    report = Report("ab" * 8, 1e9, delivery=Delivery(ticket, GameLog.of(hall.boards[1].open_game.game())))
    one, two = (hall.host.host_secrets.board_keys(number) for number in (1, 2))
    for posing_as in (one, two):
        hall.host.hear(topic(posing_as.name, Report), seal(report, two), hall.cables[2].answer)
    hall.host.work()
    assert not results(hall)
    assert "did not give" in body(hall.cables[2].down[-1][1])["receipt"]["refused"]


def test_a_board_corrects_its_own_result_but_not_the_hosts(hall):
    board = hall.boards[1]
    board.play()
    hall.talk()
    board.open_game.undo()
    hall.talk()
    assert not results(hall)
    board.open_game.redo()
    board.open_game.do(setting("home_score", 88))
    hall.talk()
    assert hall.file.read().scores["1"].home_score == 88
    enter(hall.file, "result", game=1, home_score=1, away_score=0)
    board.open_game.do(setting("home_score", 99))
    hall.talk()
    assert hall.file.read().scores["1"].home_score == 1 and "host's own entry" in hall.host.notices[-1]


@pytest.mark.parametrize("heard_meanwhile", [True, False])
def test_a_playoff_game_that_ended_level_counts_once_it_has_a_winner(league_file, tmp_path, heard_meanwhile):
    with closing(Hall(league_file(EIGHT[:4], format="knockout"), tmp_path)) as hall:
        board = hall.boards[1]
        board.open()
        board.open_game.do(setting("next", "final"))
        hall.talk()
        assert not results(hall) and "needs a winner" in scoreboard(hall.host, 1).headline
        board.open_game.undo()
        hall.talk(4 * heard_meanwhile)
        board.open_game.do(setting("home_score", 7))
        board.open_game.do(setting("next", "final"))
        hall.talk()
        assert [(score.home_score, score.away_score) for score in hall.file.read().scores.values()] == [
            (7, 0)
        ]
        (notice,) = hall.host.notices
        assert "needs a winner" in notice


def test_a_voided_game_is_dealt_afresh(hall):
    hall.boards[1].play()
    hall.talk()
    assert hall.boards[1].client.next_game is None
    enter(hall.file, "void", game=1)
    hall.talk()
    hall.boards[1].open()
    assert hall.boards[1].open_game.last.number == 0 and not results(hall)


def test_an_early_round_goes_only_to_teams_that_are_free(league_file, tmp_path):
    hall = Hall(league_file(), tmp_path)
    slow = hall.host.dealt[4][0]
    for number in (1, 2, 3):
        enter(hall.file, "result", game=hall.host.dealt[number][0].id, home_score=7, away_score=0)
    hall.talk()
    assert list(hall.host.dealt) == [4]
    hall.host.open_round(2)
    hall.talk()
    playing = [team for game, _ in hall.host.dealt.values() for team in game.teams]
    assert hall.host.dealt[4][0] == slow and len(playing) == len(set(playing)) > 2
    hall.close()


def test_a_log_too_long_to_send_is_named_and_the_board_stays_in_touch(hall, monkeypatch):
    monkeypatch.setattr("league.network.client.MOST_BYTES", 3000)
    board = hall.boards[1]
    board.play()
    hall.talk()
    assert f"Hand in '{board.path}' as a file" in board.client.status and board.client.settled
    assert max(len(payload) for _, payload in hall.cables[1].up) <= 3000


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (b'"revision":8', b'"revision":9223372036854775808'),
        (b'"away":7', b'"away":-7'),
        (b'"away":7', b'"away":1000'),
        (b'"play":"kickoff"', b'"play":"timeout"'),
    ],
)
def test_an_impossible_log_is_refused_and_another_boards_result_stands(hall, good, bad):
    sample = (SAMPLES / "report-1.txt").read_bytes().partition(b" ")[2]
    replies = []
    for board, text in ((2, sample), (1, sample.replace(good, bad))):
        keys, ticket = hall.host.host_secrets.board_keys(board), hall.host.dealt[board][1].ticket
        payload = signed(Report, text.replace(b"0123456789abcdef", ticket.encode()), keys)
        hall.host.hear(topic(keys.name, Report), payload, lambda _, reply: replies.append(body(reply)))
    hall.host.work()
    assert list(hall.file.read().scores) == ["2"]
    assert [bool(reply["receipt"]["refused"]) for reply in replies] == [False, True]


def test_the_courier_outlives_a_fault(tmp_path, monkeypatch):
    tries = []

    def report(client):
        tries.append(client)
        raise RuntimeError("A fault that nobody foresaw")

    monkeypatch.setattr(BoardClient, "report", report)
    with closing(BoardClient.join(str(codes.Code("127.0.0.1", codes.NO_BROKER, 1)), tmp_path)) as client:
        until(lambda: tries.count(client) > 1)
