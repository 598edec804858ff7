"""What spectators are told, on a phone and on a television."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from league.played.hand_in import hand_in_game
from scripts.measuring.league.hall import SAMPLES
from scripts.measuring.league.leagues import EIGHT, TODAY, enter, first_listed, play, play_all, waiting
from tests.gui.web.browsing import PHONE, TV

NFL = (
    "Kansas City Chiefs",
    "Washington Commanders",
    "Tampa Bay Buccaneers",
    "WWW MMM WWW MMM WWW MMM WWW MMM",
)


def next_game(site, tab, team):
    return tab.go(f"/teams/{site.league.ids[team]}").page.locator("#next").inner_text()


def test_the_next_game_is_the_first_by_date_and_a_team_that_is_out_is_told(hosted):
    today = date.today()
    site, tab = hosted(advance=2, first_day=today - timedelta(6), rounds_a_day=1)
    play(site.file, first_listed, waiting(site.league)[:2])
    flex = next(game for game in site.league.regular if game.round == 3 and "Bears" in game.teams)
    enter(site.file, "move", game=flex.id, on=today)
    assert f"Flex game · {today}" in next_game(site, tab, "Bears")
    enter(site.file, "move", game=flex.id, on=today + timedelta(30))
    enter(site.file, "void", game=1)
    assert "Round 1 · to be played again · Board 1" in next_game(site, tab, "Bears")
    play(site.file, first_listed)
    assert "Out: did not reach the playoffs." in next_game(site, tab, "Vikings")
    play(site.file, first_listed)
    assert "Out: lost to Bears (Final)." in next_game(site, tab, "Lions")


def test_leaders_penalties_and_money(hosted, tmp_path):
    site, tab = hosted(EIGHT[:2], meetings=4, preset="baefl", penalties="yes", dues=12.5, first_day=TODAY)
    named = (SAMPLES / "bears-lions.csv").read_text()
    bare = tmp_path / "bare.csv"
    bare.write_text("\n".join(line for line in named.splitlines() if "Halfback" not in line))
    for sheet in (SAMPLES / "bears-lions.csv", bare):
        with site.file.changing() as change:
            hand_in_game(change, sheet, sheet.name, TODAY, None)
    rushers = tab.go("/leaders").page.locator("section:has(h2:text('Rushing yards')) tr")
    expect(rushers).to_have_text([re.compile(r"#34 Halfback\s*Bears\s*160")])
    enter(site.file, "signing", team="Bears", number=34, name="Walter")
    tab.go("/leaders")
    expect(rushers).to_have_text([re.compile(r"#34 Walter\s*Bears\s*160")])

    enter(site.file, "deduction", team="Bears", wins=1)
    row = tab.go("/standings").page.locator("tr", has=tab.page.get_by_role("link", name="Bears"))
    expect(row).to_have_text(re.compile(r"Wins deducted as a penalty: 1.*0\.500", re.S))
    for game in waiting(site.league):
        enter(site.file, "absence", team="Lions", excuse="unexcused", round=game.round)
    tab.go("/host/season/coaches").shows("suspended next season").shows("Dues owed: 25.00")
    assert "paid 12.50" in tab.press("Paid").said


def test_the_bracket_has_whole_names_and_times_and_stays_where_it_was_scrolled(hosted):
    site, tab = hosted((*NFL, *EIGHT[:4]), TV, format="knockout", first_day=date.today(), starts_at="9:00")
    site.host.work()
    tab.go("/").shows("09:00").go("/bracket").shows("10:30 · Board 2")
    calendar = tab.page.request.get(f"{tab.url}/schedule.ics").text()
    assert f"DTSTART:{date.today():%Y%m%d}T103000" in calendar
    play(site.file, lambda game: game.home)
    tab.go("/bracket").look("tv-bracket")
    assert set(NFL) < set(tab.page.locator(".team").all_text_contents())
    assert tab.page.locator(".team").evaluate_all(
        """names => names.every(name => {
            const score = name.nextElementSibling, box = name.closest(".match").querySelector("rect");
            const [own, its, all] = [name, score, box].map(one => one.getBoundingClientRect());
            return own.right <= (score.textContent ? its.left : all.right);
        })"""
    )
    tab.go("/schedule")
    expect(tab.page.locator("section h2")).to_have_text(["Round 3 now", "Round 1 played", "Round 2 played"])

    tab.page.set_viewport_size(PHONE)
    tab.page.clock.install()
    bracket = tab.go("/bracket").page.locator(".bracket")
    bracket.evaluate("bracket => bracket.scrollTo(300, 0)")
    play_all(site.file, lambda game: game.home)
    tab.page.clock.fast_forward(5000)
    tab.shows("Champion: Kansas City Chiefs")
    assert bracket.evaluate("bracket => bracket.scrollLeft") == 300
