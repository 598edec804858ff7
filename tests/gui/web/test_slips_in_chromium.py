"""What hosts do to forms, and what spectators see, in a real browser."""

from playwright.sync_api import expect

from league.network.messages import RoundClock
from scripts.measuring.league.leagues import (
    EIGHT,
    TODAY,
    change_set_up,
    enter,
    first_listed,
    play,
    play_all,
    waiting,
)
from scripts.measuring.league.visitor import PASSWORD
from tests.gui.web.browsing import TV


def twice(tab, form):
    """As a double click on a slow network: both posts arrive, and the browser shows the second's answer."""
    button = form.get_by_role("button").first
    button.evaluate(
        "({form}) => fetch(form.action, {method: 'POST', body: new FormData(form)}).then(() => 0)"
    )
    with tab.page.expect_navigation():
        button.click()
    expect(tab.page.get_by_role("status").last).to_contain_text("counts once")


def test_a_form_that_is_sent_twice_counts_once(hosted):
    site, tab = hosted(preset="baefl", penalties="yes", first_day=TODAY)
    before = len(site.file.log())
    tab.go("/host/season/coaches")
    twice(tab, tab.form("dues", team="Bears", amount=40))
    twice(tab, tab.form("penalty", team="Bears"))
    twice(tab, tab.form("absence", team="Bears", excuse="unexcused", round=2))
    twice(tab, tab.go("/host/results").card(2, 3, 7))
    assert len(site.file.log()) == before + 4
    tab.go("/host/season/coaches").press("Enter", tab.form("dues", team="Bears", amount=40))
    assert site.league.books.paid["Bears"] == 80
    # On a quick network the second click finds the next team's button under it.
    place = tab.press("Paid").page.get_by_role("button", name="Paid").first.bounding_box()
    tab.page.mouse.move(place["x"] + 5, place["y"] + 5)
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    tab.go("/host/log")
    assert site.league.books.paid == {"Bears": 100}


def test_a_score_goes_only_to_the_game_that_its_card_showed(hosted):
    site, tab = hosted()
    tab.go("/host/results").card(1, 3, 7)
    change_set_up(site.file, teams=EIGHT[:5])
    assert "You typed Bears 3, Vikings 7" in tab.press("Save", tab.card(1)).refusal
    assert not site.league.scores and tab.typed_in(1) == ["", ""]

    tab.card(2, 20, 21)
    tab.press("Save", tab.card(1, 3, 7))
    assert tab.typed_in(2) == ["20", "21"]
    enter(site.file, "result", game=5, home_score=1, away_score=0)  # Another game's makes no difference.
    tab.press("Save", tab.card(2))
    tab.page.go_back()
    assert tab.typed_in(3) == tab.typed_in(4) == ["", ""] and len(site.league.scores) == 3


def test_nothing_typed_or_uploaded_is_lost(hosted, tmp_path):
    site, tab = hosted(teams=())
    (tmp_path / "teams.csv").write_text("team\nOwls\nFoxes")
    tab.page.locator("[name=file]").set_input_files(tmp_path / "teams.csv")
    tab.page.locator("[name=advance]").fill("3")
    tab.form("season", dues="25")
    assert "cannot advance" in tab.press("Use baefl").refusal
    tab.page.locator("[name=advance]").fill("2")
    tab.press("Use baefl").agree("Teams (2): Owls, Foxes.")
    settings = site.league.books.settings
    assert (list(site.league.clubs), settings.dues, settings.roster_limit) == (["Owls", "Foxes"], 25, 70)

    tab.page.locator("[name=meetings]").fill("2")
    change_set_up(site.file, dues=30)
    assert "has changed" in tab.press("Save the procedures").refusal
    tab.press("Save the procedures")
    assert (site.league.plan.meetings, site.league.books.settings.dues) == (2, 30)

    (tmp_path / "roster.csv").write_text("number,name,Weight (g)\n7,Ann,4.2")
    form = tab.go("/host/season/rosters").form("roster", team="Owls")
    form.locator("[name=file]").set_input_files(tmp_path / "roster.csv")
    other = tab.another("/host/log").press("Log out")
    tab.press("Enter", form).page.get_by_label("Password").fill(PASSWORD)
    tab.press("Log in").agree("roster.csv")
    expect(tab.page.locator("#heavy")).to_contain_text("#7 Ann")

    tab.go("/host/results").card(1, 3, 7)
    other.go("/host/log").press("Log out").go("/host/log").page.get_by_label("Password").fill(PASSWORD)
    assert other.press("Log in").page.url.endswith("/host/log")
    tab.press("Save", tab.card(1)).agree("Home score: 7")
    assert site.league.scores["1"].home_score == 7


def test_big_changes_are_shown_first_and_can_be_declined(hosted, tmp_path):
    site, tab = hosted(advance=2, dues=100, draft_rounds=1)
    tab.go("/host").press("Open round 2 now")
    assert site.host.round == 1
    tab.agree("has no result yet")
    assert site.host.round == 2
    tab.press("Take back round 2")
    assert site.host.round == 1

    play(site.file, first_listed, waiting(site.league)[:1])
    (tmp_path / "r.csv").write_text("home,away,home_score,away_score\nVikings,Bears,0,50")
    tab.go("/host/results").form("import").locator("[name=file]").set_input_files(tmp_path / "r.csv")
    tab.press("Import").press("No, go back")
    assert site.league.scores["1"].away_score == 14
    tab.press("Import")
    enter(site.file, "result", game=1, home_score=8, away_score=9)
    tab.agree("was Bears 14, Vikings 7").agree("was Bears 9, Vikings 8")
    assert site.league.scores["1"].away_score == 50

    play_all(site.file, first_listed)
    clock = tab.go("/host/season/draft").page.locator("#on-the-clock")
    team = clock.locator(".side").inner_text()
    clock.get_by_label("Player").fill("Rookie")
    tab.press("Pick").press("Pass")
    assert site.league.books.rosters[team]["1"].name == "Rookie"
    tab.go("/host/season/coaches").press("Paid")
    tab.go("/host/results").press("Enter", tab.form("next-season"))
    expect(tab.page.locator(".question")).to_contain_text("2 picks will never be made")
    assert not site.league.past
    tab.agree("written off: Lions 100.00, Packers 100.00, Vikings 100.00")
    assert site.league.past


def test_sixteen_teams_in_double_elimination_fit_a_television(hosted):
    teams = [f"Wolverhampton Wanderers {number}" for number in range(16)]
    site, tv = hosted(teams, TV, format="knockout", elimination="double", starts_at="9:00", boards=8)
    enter(site.file, "result", game="W1-1v16", home_score=7, away_score=0)
    tv.go("/teams").page.get_by_role("link", name=teams[0], exact=True).click()
    expect(tv.page.locator("#next")).to_contain_text("Winner of Winners' round 1, match 2 at")
    expect(tv.page.locator("#next")).to_contain_text("Round 2 · 10:30 · Board")
    with site.file.writing():
        while games := waiting(site.league):  # The challenger wins the first final, so there is a second.
            enter(site.file, "result", game=games[0].id, home_score=10, away_score=13)
    tv.go("/bracket").look("tv-bracket")
    assert tv.page.evaluate("document.documentElement.scrollHeight") == TV["height"]
    expect(tv.page.locator(".half")).to_have_text(["Winners’ half", "Losers’ half"])
    expect(tv.page.locator(".match")).to_have_count(31)
    expect(tv.page.locator(".bracket path")).to_have_count(29)
    parts = tv.page.locator(".match rect, .match .score")
    boxes = parts.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    for box, *scores in zip(boxes[::3], boxes[1::3], boxes[2::3], strict=True):
        assert all(box["left"] < one["left"] < one["right"] < box["right"] for one in scores)
        assert all(one["height"] >= 18 for one in scores)
        others = (one for one in boxes[::3] if one is not box and one["left"] == box["left"])
        assert all(one["bottom"] <= box["top"] or one["top"] >= box["bottom"] for one in others)


def test_spectators_follow_a_pause_the_round_clock_and_a_changed_bracket(hosted):
    site, tv = hosted(size=TV, format="knockout")
    tv.go("/")
    site.host.set_clocks(False)
    site.host.set_round_clock(RoundClock(0.2, True))
    expect(tv.page.locator("main")).to_contain_text("has called a pause")
    expect(tv.page.locator("h1")).to_contain_text("time is up")
    enter(site.file, "forfeit", game="P1-2v3", team="Packers")
    enter(site.file, "result", game="P1-1v4", home_score=7, away_score=0)
    expect(tv.go("/schedule").page.locator("#now")).to_contain_text("Lions at Bears")
    expect(tv.page.locator("main")).to_contain_text("Packers forfeited")
    tv.go("/games/P2-1v2")
    enter(site.file, "result", game="P1-1v4", home_score=0, away_score=7)
    expect(tv.page.locator("main")).to_contain_text("the bracket has changed")
    expect(tv.page.locator("#lost")).to_be_hidden()
