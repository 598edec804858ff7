"""A league that is started from the console, and a day of it with a host's slips, in a real browser."""

from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from game.action import Action, Do
from league.file import LeagueFile
from league.network.client import BoardClient
from scripts.measuring.league.boards import Board, until
from scripts.measuring.league.leagues import first_listed, play, waiting
from tests.common.tables.test_tabs import workbook
from tests.gui.web.browsing import PHONE, TV

TEAMS = [
    ["Team", "Phone"],
    *(["Pool A"], ["Bears", 1], ["Lions", 2], ["Packers", 3], ["Vikings", 4]),
    *(["Pool B"], ["Raiders", 5], ["Chiefs", 6], ["Broncos", 7], ["Chargers", 8]),
]
PAGES = (
    *("/", "/standings", "/bracket", "/schedule", "/teams", "/teams/3-1", "/leaders", "/games/1", "/host"),
    *("/host/results", "/host/boards", "/host/set-up", "/host/log", "/host/season/coaches"),
    "/host/season/rosters",
)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_a_day_that_starts_at_the_console(room, device, stack, tmp_path):
    room.press("Host a league", "New league")
    room.type(room.page.name, "Spring Cup")
    room.type(room.page.boards, "2")
    room.press("Make the league")
    room.until(lambda: "Your pages" in room.buttons())
    room.press("Your pages")
    link = urlsplit(room.page.code.url)
    phone = device(f"http://{link.netloc}", PHONE).choose_password(link.query.removeprefix("key="))
    file = stack.enter_context(LeagueFile(Path(room.application.hosting.hosted.league)))

    upload_the_teams(phone, file, tmp_path)
    give_up_some_typing(phone, file)
    send_forms_from_old_tabs(phone, file)
    upload_files_again(phone, file, tmp_path)

    boards = []
    for number, code in enumerate(phone.go("/host/boards").page.locator(".code").all_inner_texts()):
        (tmp_path / str(number)).mkdir()
        boards.append(
            stack.enter_context(closing(Board(BoardClient.join(code, tmp_path / str(number)), number)))
        )
    until(lambda: all(board.client.next_game for board in boards))
    pause_and_restart(phone, room, boards)
    lose_a_board_that_finishes_late(phone, file, boards)
    change_the_bracket(phone, file)

    for path in PAGES:
        phone.go(path)
        for size in (TV, PHONE):
            phone.page.set_viewport_size(size)
            assert phone.fits, path
    end_the_season(phone, file)


def upload_the_teams(phone, file, folder):
    (folder / "teams.xlsx").write_bytes(workbook(Teams=TEAMS, Waiting_list=[["Team"], ["Owls"]]))
    phone.upload(phone.page, folder / "teams.xlsx").locator("[name=format]").select_option("pools")
    phone.form("season", penalties="yes", trades="any-time", roster_limit=70, most_grams=4)
    phone.press("Save the teams and the format").look("phone-understood")
    assert not file.read().clubs
    phone.shows("Pool B (4): Raiders, Chiefs").shows("not read: 'Phone'").agree("'Waiting list': Owls")
    phone.page.go_back()  # Not the browser's offer to send the form again.
    phone.shows("Save the teams and the format")


def give_up_some_typing(phone, file):
    def type_other_playoffs():
        phone.go("/host/set-up").page.locator("[name=elimination]").select_option("double")

    type_other_playoffs()
    phone.page.go_back()
    type_other_playoffs()
    phone.page.locator("[name=teams]").fill("Bears, A\nLions, A\nOwls, B\nFoxes, B")
    phone.press("Save the procedures").press("No, go back").shows("Nothing was saved").look("phone-declined")
    expect(phone.page.locator(".unsaved")).to_have_count(2)
    phone.go("/host/results").card(1, 3, 7)
    phone.go("/host/set-up").page.get_by_text("Divisions, series, dates").click()
    phone.page.locator("[name=starts_at]").fill("09:30")
    phone.page.locator("[name=first_day]").fill(str(date.today()))
    assert phone.press("Save the teams and the format").said == (
        f"First game day: from none to {date.today()}. First round starts at: from none to 09:30."
    )
    assert file.log()[-1].told == phone.said and phone.go("/host/results").typed_in(1) == ["", ""]


def send_forms_from_old_tabs(phone, file):
    def out_of_use(tab):
        return tab.press("Out of use", tab.page.locator(".board").nth(1)).agree("Board 2")

    for path, send, took_effect in (
        ("/host/results", lambda tab: tab.press("Save", tab.card(1, 3, 7)), lambda now: now.scores),
        (
            "/host/results",
            lambda tab: tab.press("Enter", tab.form("withdrawal", team="Lions")).agree("Lions forfeits"),
            lambda now: now.withdrawn,
        ),
        ("/host/boards", out_of_use, lambda now: now.plan.out),
    ):
        other = phone.another(path)
        for tab in (phone.go(path), other):
            assert "twice" not in send(tab).said and took_effect(file.read())
            tab.go("/host/log").press("Reverse").agree("Reversed")
        other.page.close()


def upload_files_again(phone, file, folder):
    head = ("number", "name", "grams")
    rosters = workbook(Bears=[head, (7, "Ann", 3.9), (8, "Bo", 3.9)], Lions=[head, (1, "Cy", 3.9)])
    (folder / "rosters.xlsx").write_bytes(rosters)

    def upload_rosters():
        phone.go("/host/season/rosters")
        return phone.press("Enter", phone.upload(phone.form("roster"), folder / "rosters.xlsx"))

    upload_rosters().shows("No roster yet: Packers, Vikings", "#no-roster")
    phone.press("Enter", phone.form("weigh-in", team="Bears", number=7, grams=4.3))
    phone.go("/host/season/trades").press(
        "Enter", phone.form("trade", team="Bears", gives=8, partner="Lions", gets=1)
    )
    assert "#8 Bo was traded, and stays off Bears" in upload_rosters().shows("4.3 g", "#heavy").said
    assert list(file.read().books.rosters["Lions"]) == ["8"]

    game = file.read().regular[-1]
    (folder / "r.csv").write_text(f"home,away,home_score,away_score\n{game.home},{game.away},7,3")

    def import_results():
        return phone.go("/host/results").press("Import", phone.upload(phone.form("import"), folder / "r.csv"))

    import_results().go(f"/host/results?game={game.id}")
    phone.press("Correct", phone.card(game.id, 9, 7)).agree("Corrected: from")
    assert "That stands" in import_results().said and file.read().scores[game.id].away_score == 9


def pause_and_restart(phone, room, boards):
    for board in boards:
        board.open()
        board.play(3)
        board.open_game.do(Action(Do.RESUME))
        board.poll()
    phone.go("/host").page.get_by_label("Minutes").fill("45")
    phone.press("Start").press("Pause all")
    until(lambda: boards[0].open_game.state.clocks.held, boards[0].poll)  # Nobody is at board 2's console.
    boards[0].poll()
    phone.shows("You have called a pause. Board 2 is still playing.")
    room.restart()
    room.until(lambda: room.application.hosting.view)
    until(lambda: boards[1].open_game.state.clocks.held, boards[1].poll)
    boards[1].poll()
    phone.go("/host").shows("You have paused every game.").shows("Round clock", "h1")
    until(lambda: all(board.client.connected for board in boards))
    phone.press("Start all")
    until(
        lambda: not any(board.open_game.state.clocks.held for board in boards),
        lambda: [b.poll() for b in boards],
    )


def lose_a_board_that_finishes_late(phone, file, boards):
    rounds = max(game.round for game in file.read().regular)
    phone.go("/host/boards").press("Out of use", phone.page.locator(".board").nth(1)).agree("starts again")
    phone.press("Bring back").agree("Board 2 is in use")
    assert max(game.round for game in file.read().regular) == rounds
    phone.press("Out of use", phone.page.locator(".board").nth(1)).agree("starts again")
    boards[0].play()
    until(lambda: boards[0].client.next_game, boards[0].poll)
    boards[0].open()
    boards[0].play(3)
    phone.go("/games/2").shows("Board 1").shows("quarter", ".board")
    until(lambda: boards[0].client.settled, boards[0].poll)
    boards[1].play()
    phone.go("/host").shows("game 2 is being played again on board 1")
    assert "Round clock" not in phone.page.locator("h1").inner_text()
    boards[0].play()
    until(lambda: "2" in file.read().scores, boards[0].poll)
    assert file.read().scores["2"].ticket in boards[0].finals


def change_the_bracket(phone, file):
    phone.go("/host/season/coaches").press("Enter", phone.form("penalty", team="Bears"))
    play(file, first_listed)
    first, second = waiting(file.read())
    phone.go("/host/boards").press("Bring back")
    assert file.read().fixtures[first.id] == first and file.read().first_waiting_round == first.round
    phone.go("/host/results").press("Enter", phone.form("move", game=second.id, round=first.round + 3))
    phone.agree(f"Final goes from round {first.round + 1} to round {first.round + 4}")


def end_the_season(phone, file):
    play(file, first_listed)
    (final,) = waiting(file.read())
    phone.go("/host/results").press("Enter", phone.form("withdrawal", team=final.home))
    phone.agree(f"This makes {final.away} the champion")
    year = file.read().year
    phone.press("Enter", phone.form("next-season")).shows("You gave no first game day").press("No, go back")
    phone.press("Enter", phone.form("next-season", first_day=f"{year}-12-31")).agree(
        f"season of {year}-2 starts"
    )
    penalty = phone.go("/host/log").page.locator("tr", has_text="Penalty points to Bears")
    expect(penalty).to_have_count(1)
    expect(penalty.get_by_role("button")).to_have_count(0)
