import io
import re

import pytest

from league.entries import kinds
from scripts.measuring.league.boards import until
from scripts.measuring.league.hall import SAMPLES
from scripts.measuring.league.leagues import EIGHT
from tests.vision.test_video_only import PLACE, TRIMMED, assert_video_only, with_sound_and_place


def file(text, name="table.csv"):
    return io.BytesIO(text if isinstance(text, bytes) else text.encode()), name


@pytest.mark.parametrize(
    "typed",
    [
        {"teams": 'Bears, North\r\n"Lions, Inc", North\r\n\r\n'},
        {"teams": "Bears\tNorth\nLions, Inc\tNorth"},
        {"teams": 'Team,Division\nBears,North\n"Lions, Inc",North'},
        {"file": "Division;Team\nNorth;Bears\nNorth;Lions, Inc"},
    ],
)
def test_teams_are_typed_pasted_or_uploaded(visit, typed):
    host = visit().as_host()
    page = host.send(
        "/host/teams", **{key: file(text) if key == "file" else text for key, text in typed.items()}
    )
    assert host.site.league.groups == {"North": ["Bears", "Lions, Inc"]}
    shown = re.search("<textarea.*?>(.*)</textarea>", page, re.DOTALL)[1]
    assert "Nothing has changed" in host.send("/host/teams", teams=shown)


def test_a_refused_form_keeps_what_was_typed(visit):
    host = visit().as_host()
    page = host.send("/host/teams", 400, teams="Owls\nowls")
    assert "line 2" in page and "Owls\nowls" in page
    page = host.send("/host/enter/result", 400, game="1", home_score="21", away_score="seven")
    assert "not 'seven'" in page and 'value="21"' in page


def test_a_saturdays_host_meets_no_season(visit):
    host = visit().as_host()
    for path in ("/host", "/host/results", "/host/boards", "/host/log"):
        assert not re.search("Season|[Dd]raft|[Rr]oster|[Pp]enalt", host.read(path))
    assert host.client.get("/host/season/coaches").status_code == 404
    assert "is off" in host.send("/host/enter/dues", 400, team="Bears")


def test_results_come_typed_imported_or_handed_in_and_can_be_reversed(visit):
    host = visit(EIGHT[:2], meetings=4, first_day="2027-05-01").as_host()
    host.send("/host/hand-in", file=file((SAMPLES / "bears-lions.csv").read_bytes()))
    assert "Run by #34 Halfback for 80 yd: touchdown, Bears" in host.read("/games/1")
    assert "Halfback" in host.read("/leaders")
    host.send("/host/import", file=file("home,away,home_score,away_score\nBears,Lions,9,2"))
    host.send("/host/enter/result", game="3", home_score="0", away_score="3")
    assert "Bears,3,0,0,1,19,2" in host.read("/standings.csv")
    host.send(f"/host/log/{len(host.site.file.log())}")
    assert "Bears,2,0,0" in host.read("/standings.csv")
    assert host.read("/schedule.ics").count("BEGIN:VEVENT") == 4
    assert "'notes.txt'" in host.send("/host/hand-in", 400, file=file("hello", "notes.txt"))


def test_house_rules_are_uploaded_and_reach_the_boards(visit):
    host = visit().as_host()
    host.send("/host/settings", rules_file=file('name = "Quick"\nperiod_minutes = 5', "quick.toml"))
    assert host.site.league.plan.rules == {"name": "Quick", "period_minutes": 5}
    longer = file('name = "Quick"\nperiod_minutes = 8', "quick.toml")
    assert "Rule period_minutes: from 5" in host.send("/host/settings", rules_file=longer)


def test_every_procedure_has_a_form_and_a_protest_keeps_its_video(visit, tmp_path):
    host = visit(EIGHT[:2]).as_host()
    host.send("/host/settings", preset="tbl", format="round-robin", absences="yes")
    host.send("/host/settings", boards="2")
    own = {"games": "/host/results", "teams": "/host/set-up", "boards": "/host/boards"}
    pages = "".join(host.read(own.get(topic, f"/host/season/{topic}")) for topic in kinds.TOPICS)
    assert set(re.findall('action="/host/enter/(.*?)"', pages)) == set(kinds.TYPED)
    assert "over 4 g" in host.send(
        "/host/enter/roster", team="Bears", file=file("number,name,grams\n7,QB,4.2")
    )
    assert "Passed, 2 to 0" in host.send("/host/enter/vote", proposal="More pizza", yes=["Bears", "Lions"])
    host.send("/host/enter/forfeit", game="1", team="Bears")
    protest = {"game": "1", "team": "Bears", "reason": "We were there"}
    assert "not a video" in host.send("/host/enter/protest", 400, video=file("<html>", "a.mp4"), **protest)
    assert not host.site.league.books.disputes
    filmed = with_sound_and_place(TRIMMED, tmp_path / "phone.mp4").read_bytes()
    page = host.send("/host/enter/protest", video=file(filmed, "../../a.html"), **protest)
    reply = host.client.get(re.search(r"/host/videos/\d+", page)[0])
    assert reply.mimetype == "video/mp4" and PLACE.encode() not in host.site.file.path.read_bytes()
    assert_video_only(reply.data)
    with host.site.file.writing() as stored:  # As an earlier release kept it.
        stored.execute("UPDATE videos SET video = ?", (filmed,))
    assert_video_only(host.client.get(reply.request.path).data)


@pytest.mark.parametrize("path", ["/games/0", "/overlay/9", f"/host/videos/{10**30}", "/host/season/x", "/x"])
def test_a_page_that_is_not_there(visit, path):
    reply = visit().as_host().client.get(path)
    assert reply.status_code == 404 and "no such page" in reply.text


def test_an_import_can_be_told_the_order_of_its_dates(visit):
    host = visit(EIGHT[:2], meetings=2).as_host()
    for first, day in (("month", "2027-03-04"), ("day", "2027-04-03")):
        table = file("home,away,home_score,away_score,date\nBears,Lions,9,2,3/4/2027")
        host.send("/host/import", file=table, first=first)
        assert day in host.read("/schedule.csv")


def test_one_press_saves_the_teams_and_the_format_and_a_refusal_keeps_both(visit):
    host = visit(()).as_host()
    page = host.send("/host/teams", 400, teams="Owls\nFoxes", advance="3")
    assert "cannot advance" in page and "Owls\nFoxes" in page and 'name="advance" value="3"' in page
    page = host.send("/host/teams", teams="Owls\nFoxes", advance="2")
    assert "then playoffs" in page and "Next: give each board" in page
    assert (list(host.site.league.clubs), host.site.league.plan.advance) == (["Owls", "Foxes"], 2)


def test_game_day_shows_a_pause_a_missing_board_and_at_last_the_final(visit):
    host = visit(("Owls", "Foxes"), format="knockout").as_host()
    assert "not connected" in host.read("/host") and "not connected" not in host.read("/")
    assert "You have called a pause. Board 1 is not connected" in host.send("/host/clocks", do="pause")
    assert "You have" not in host.send("/host/clocks", do="start")
    host.send("/host/enter/result", game="P1-1v2", home_score="21", away_score="17")
    until(lambda: not host.site.host.dealt)
    assert "<span>Foxes</span><b>17</b>" in host.read("/")
