"""No form gives a server error, or leaves a league that cannot be shown."""

import io

from league.entries import kinds
from league.questions import questions
from league.schedule.plan import Plan
from league.season.settings import SeasonSettings
from scripts.measuring.league.hall import SAMPLES
from scripts.measuring.league.leagues import EIGHT, TODAY, enter, first_listed, play, play_all
from tests.league.mangling import WORDS, fuzz, mangled_bytes, undone

TEXTS = [word for word in WORDS if word != "\ud800"]
FILES = (
    b"home,away,home_score,away_score,date\nBears,Lions,7,3,2027-04-01\nLions,Bears,7,3,3/4/2027\n",
    b"team,division,conference,coach\nBears,A,B,Ann\nLions,A,B,Bo\n",
    b"number,name,grams\n7,Ann,3.5\n8,Bo,4.5\n",
    b'name = "Ours"\nperiod_minutes = 5\n',
    (SAMPLES / "bears-lions.csv").read_bytes(),
    (SAMPLES / "format-1.league").read_bytes(),
)
PLAIN = {
    "clocks": ("do",),
    "round-clock": ("do", "minutes"),
    "round": ("round",),
    "announce": ("text",),
    "teams": ("teams",),
    "import": ("first",),
    "hand-in": ("game",),
    "settings": ("rules", "preset"),
    **{f"log/{number}": () for number in (0, 2, 3, 5, 2**70)},
}
PAGES = (
    *("/", "/standings", "/bracket", "/schedule", "/leaders", "/games/1", "/overlay/1", "/schedule.csv"),
    *("/schedule.ics", "/host", "/host/results", "/host/set-up", "/host/log", "/host/boards"),
    *(f"/host/season/{topic}" for topic in kinds.TOPICS),
)


def likely(dice, question):
    if question.choices:
        return dice.choice(question.choices)
    if question.ask.among == "teams" or question.is_list:
        return dice.choice(EIGHT[:4])
    if question.type in (int, float):
        return str(dice.choice((question.ask.low, question.ask.low + 1, question.ask.high)))
    if question.type.__name__ == "date":
        return dice.choice(("2027-04-01", "1900-01-01", "2999-12-31"))
    return dice.choice(("1", "7", "6", "round 1"))


def filled_in(dice):
    if dice.random() < 0.3:
        path, names = dice.choice(list(PLAIN.items()))
        fields = {name: dice.choice((*TEXTS, "set", "", "")) for name in names}
    else:
        kind = dice.choice((*kinds.TYPED.values(), Plan, Plan, Plan, SeasonSettings))
        path = "settings" if kind in (Plan, SeasonSettings) else f"enter/{kind.kind()}"
        asked = [one for one in questions(kind) if one.required or dice.random() < 0.3]
        fields = {one.name: likely(dice, one) if dice.random() < 0.9 else dice.choice(TEXTS) for one in asked}
    if path in ("teams", "import", "hand-in", "enter/roster") or dice.random() < 0.05:
        name = "rules_file" if path == "settings" else "video" if "protest" in path else "file"
        fields[name] = (io.BytesIO(mangled_bytes(dice, dice.choice(FILES))), dice.choice(("a.csv", "é/..")))
    return f"/host/{path}", fields


def test_any_form_at_any_time_of_the_season(visit):
    on = {"draft_rounds": 2, "trades": "any-time", "report_by": 20}
    on |= dict.fromkeys(("penalties", "protests", "votes", "monthly_moves"), "yes")
    host = visit(EIGHT[:4], preset="baefl", advance=2, first_day=TODAY, rounds_a_day=1, **on).as_host()
    host.app.testing, file = True, host.site.file
    host.site.host_server.close()  # The pages are on trial here, and the boards would only wait for the file.
    enter(file, "signing", team="Bears", number=7, name="Ann")

    def case(dice):
        with undone(file):
            dice.choice((lambda *_: None, play, play_all))(file, first_listed)
            for _ in range(4):
                path, fields = filled_in(dice)
                before, reply = len(file.log()), host.post(path, **fields)
                assert reply.status_code == 303 or len(file.log()) == before
            for page in dice.sample(PAGES, 3):
                assert host.client.get(page).status_code in (200, 404) or page == "/schedule.ics", page

    fuzz(40, case)
