"""The league's limits, through its commands and through a running host."""

import io
import json
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from gui.web.app import make_app
from gui.web.site import Site
from league.network import messages
from league.network.server import HostServer, Where
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.hall import SAMPLES, Hall, body, signed
from scripts.measuring.league.leagues import EIGHT, TODAY, enter, new_file, play
from scripts.measuring.league.visitor import Visitor
from scripts.measuring.limits.case import Case, buzzref, saved

PAGES = ("/", "/standings", "/bracket", "/schedule", "/leaders", "/schedule.csv")
HOSTS_PAGES = ("/host", "/host/results", "/host/boards", "/host/set-up", "/host/log")


def names(count):
    return [f"Team {number}" for number in range(count)]


def new(teams, *flags):
    table = saved("teams.csv", "\n".join(("team", *names(teams))))
    return buzzref("league", "new", "cup", "--teams", table, *flags)


def all_results():
    with new_file(Path("cup"), names(374)) as file:
        rows = [f"{game.home},{game.away},7,{game.round % 14}" for game in file.read().regular]
    table = saved("results.csv", "\n".join(("home,away,home_score,away_score", *rows)))
    return buzzref("league", "import", "cup", table)


def played(report, *flags):
    with new_file(Path("cup"), names(374), first_day=TODAY, advance=256) as file:
        play(file, lambda game: game.home)
    return buzzref("league", report, "cup", *flags)


def clip(size):
    """A real clip, filled up by a box that players pass over."""
    video = (Path(__file__).parents[3] / "docs/samples/phone-clip.mp4").read_bytes()
    return (video + (size - len(video)).to_bytes(4) + b"free").ljust(size, b"\0")


def protest(size):
    with new_file(Path("cup"), EIGHT[:2], protests="yes") as file:
        enter(file, "result", game=1, home_score=7, away_score=0)
    blanks = ("--game", 1, "--team", "Bears", "--reason", "Offside", "--day", TODAY)
    return buzzref("league", "enter", "cup", "protest", *blanks, "--video", saved("play.mp4", clip(size)))


def running(function, *given):
    return lambda: ["-c", f"from {__name__} import {function.__name__} as run; run(*{given!r})"]


def refused(words):
    print(words, file=sys.stderr)
    sys.exit(2)


@contextmanager
def hosted(teams, **typed):
    with (
        new_file(Path("cup"), teams, **typed) as file,
        HostServer(file, Path(), Where(port=free_port())) as host_server,
    ):
        assert not host_server.trouble
        site = Site(host_server, "http://127.0.0.1/")
        yield Visitor(site, make_app(site)).as_host()


def every_page(teams, typed):
    with hosted(names(teams), **typed) as host:
        game = next(iter(host.site.league.fixtures))
        host.send("/host/enter/result", game=game, home_score="7", away_score="0")
        for page in (*PAGES, *HOSTS_PAGES):
            host.read(page)


def upload(size):
    with hosted(EIGHT[:2], protests="yes") as host:
        host.send("/host/enter/result", game="1", home_score="7", away_score="0")
        video = (io.BytesIO(clip(size)), "play.mp4")
        reply = host.post("/host/enter/protest", game="1", team="Bears", reason="Offside", video=video)
        if reply.status_code != 303:
            refused(next(line for line in reply.text.splitlines() if "alert" in line))


def long_log(size):
    """A game of as many rows as fit."""
    with new_file(Path("cup"), EIGHT[:2]) as file, closing(Hall(file, Path())) as hall:
        report, keys = body((SAMPLES / "report-1.txt").read_bytes()), hall.host.host_secrets.board_keys(1)
        report["delivery"]["ticket"], events = (
            hall.host.dealt[1][1].ticket,
            report["delivery"]["log"]["events"],
        )
        events[:0] = events[:1] * (size // len(json.dumps(events[0])) - 20)
        text = json.dumps(report).ljust(size - 65).encode()
        hall.host.hear(messages.topic(keys.name, messages.Report), signed(messages.Report, text, keys), print)
        hall.host.work()
        if not file.read().scores:
            refused("The host passed over it.")


CASES = {
    "League of 1,280 teams on 640 boards": Case(lambda: new(1280, "--format", "knockout", "--boards", 640)),
    "League of 1,281 teams": Case(lambda: new(1281, "--format", "knockout"), "may have 1280 teams"),
    "League on 641 boards": Case(lambda: new(4, "--boards", 641), "from 0 to 640"),
    "League of 69,751 games": Case(lambda: new(374)),
    "League of 69,751 games on one board": Case(lambda: new(374, "--boards", 1)),
    "League of 70,125 games": Case(lambda: new(375), "the limit is 70000"),
    "League of 163 million games": Case(lambda: new(1280, "--meetings", 200), "the limit is 70000"),
    "League import of 69,751 results": Case(all_results),
    "League standings after 69,751 games": Case(lambda: played("standings")),
    "League calendar of 69,751 games": Case(lambda: played("schedule", "--output", "cup.ics")),
    "League protest with a video of 100 MB": Case(lambda: protest(10**8)),
    "League protest with a video over 100 MB": Case(lambda: protest(10**8 + 1), "larger than 100 MB"),
    "League host's pages, 1,280 teams in double elimination": Case(
        running(every_page, 1280, {"format": "knockout", "elimination": "double"})
    ),
    "League host's pages, 69,751 games": Case(running(every_page, 374, {})),
    "League host's upload of 100 MB": Case(running(upload, 10**8)),
    "League host's upload of 101 MB": Case(running(upload, 101 * 10**6), "too large"),
    "League board's message of 2 MB": Case(running(long_log, messages.MOST_BYTES)),
    "League board's message over 2 MB": Case(running(long_log, messages.MOST_BYTES + 1), "passed over"),
}
