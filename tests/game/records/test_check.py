import csv
import io
from datetime import time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzref import main
from common import tables
from common.errors import BadInput
from common.text import decode, to_number
from game.records import sheet
from game.row import PlayResult, PlayType, Tag

CLEAN = """play,result,spot,roll
kickoff,tackle,24.5,30
run,out_of_bounds,36.25,
timeout,home,,
scramble,fumble_kept,39.5,
end_period,,,
"""
STANDS = {
    "period": 2,
    "score": {"home": 0, "away": 0},
    "timeouts": {"home": 2, "away": 3},
    "scrambles": {"home": 2, "away": 1},
    "trick_plays": {"home": 1, "away": 1},
    "next": "scrimmage",
    "possession": "away",
    "ball_on": 39.5,
    "down": 2,
    "to_go": 6.75,
}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def workbook(rows, cover=False):
    book = openpyxl.Workbook()
    if cover:
        book.active.append(["Spring league"])
    page = book.create_sheet() if cover else book.active
    for row in rows:
        page.append([to_number(cell) or cell or None if isinstance(cell, str) else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "semicolons and decimal commas": EUROPEAN.encode(),
    "Excel's sep line": f"sep=;\n{EUROPEAN}".encode(),
    "quoted decimal commas": CLEAN.replace("24.5", '"24,5"').encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows code page": f"Montréal – game 1\r\n{CLEAN}".replace("24.5", "24½").encode("cp1252"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "upper case": CLEAN.upper().encode(),
    "stray spaces": CLEAN.replace(",", " ,\xa0 ").encode(),
    "spaces for underscores": CLEAN.replace("_", " ").title().encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "a title": f'Week 3, "Moose" at Owls; play by play\nPlay\n\n{EUROPEAN}'.encode(),
    "shorthand": CLEAN.replace("kickoff,tackle", "K.O.,Tackled")
    .replace("run,out_of_bounds,", "Rush,OOB,Own ")
    .replace("end_period", "End of quarter")
    .encode(),
    "Excel's thousands of empty columns": CLEAN.replace("\n", "," * 16_380 + "\r\n").encode(),
    "short rows": CLEAN.replace(",,,", "").replace(",\n", "\n").encode(),
    "other columns": "".join(f"n,{line},note\n" for line in CLEAN.splitlines()).encode(),
    "units in the header": CLEAN.replace("spot", "Spot (yd)").encode(),
    "in a code fence": f"Here it is:\n```csv\n{CLEAN}```\n".encode(),
    "a Markdown table": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in CLEAN.replace("\n", "\n---,:---,---:,---\n", 1).split()
    ).encode(),
    "a totals row": f"{EUROPEAN}\nTotal:;;100,25;30\n".encode(),
    "xlsx with totals": workbook([*csv.reader(CLEAN.splitlines()), ["", "TOTALS", "100.25"]]),
    "xlsx": workbook(csv.reader(CLEAN.splitlines())),
    "xlsx with a cover and a title": workbook([["Week 3"], [], *csv.reader(CLEAN.splitlines())], cover=True),
}


@pytest.fixture
def save(tmp_path):
    def save(data):
        (tmp_path / "sheet.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / "sheet.csv"

    return save


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(run, save, how):
    assert run("game", "check", save(SAVED[how]), "--json") == STANDS


@pytest.mark.parametrize(
    ("rows", "teams"),
    [
        ("Owls\nTotal,1", ["Owls"]),
        ("Owls\nTotal teams: 1", ["Owls"]),
        ("Owls\nTotal,1,1\n```", ["Owls"]),
        ("Owls\nTotal", ["Owls", "Total"]),
        ("Owls\nTotal,East", ["Owls", "Total"]),
        ("Owls\nTotal Chaos,1", ["Owls", "Total Chaos"]),
        ("Total,1\nOwls,2", ["Total", "Owls"]),
    ],
)
def test_a_totals_row_is_skipped_but_a_team_of_that_name_is_not(rows, teams):
    lines = tables.parse_table(f"team,division\n{rows}".encode(), "teams", ["team"], ["division"])
    assert [line.text("team") for line in lines] == teams


@pytest.mark.parametrize(
    ("table", "teams"),
    [
        ("Teams\nteam\nOwls", ["Owls"]),
        ("Teams (2027)\nBy Ann\nTeam\nOwls", ["Owls"]),
        ("Teams\nTeam Name\nOwls", ["Owls"]),
        ("Team,\nClub,Div\nOwls,East", ["Owls"]),
        ("Teams\nOwls", ["Owls"]),
        ("team\nClub\nOwls", ["Club", "Owls"]),
        ("team,notes\nOwls,\nClub,Div\nRams,", ["Owls", "Club", "Rams"]),
    ],
)
def test_a_title_or_a_team_that_reads_like_a_heading_is_not_the_header(table, teams):
    lines = tables.parse_table(table.encode(), "teams", ["team"], ["division"])
    assert [line.text("team") for line in lines] == teams


def test_a_totals_row_of_formulas_with_no_values_is_skipped():
    data = workbook([["home", "home_score"], ["Owls", "7"], ["Total", "=SUM(B2:B2)"]])
    lines = tables.parse_table(data, "results", ["home", "home_score"])
    assert [line.text("home") for line in lines] == ["Owls"]


def test_a_game_as_a_scorer_writes_it_on_paper(save):
    written = (
        "Play type,Result,Spot,Dice,Value\nteam,away,,,Oakland Owls\nKO,,,77\nOption,Complete,Opp 44½\n"
        "Time out,Oakland Owls\nPunt,,,2-1\nPass,INT,opp. 10\nRush,TD\nPAT,Missed\n"
    )
    proper = (
        "play,result,spot,roll,tags\nkickoff,,,77\noption,tackle,55.5,,caught\ntimeout,away\npunt,,,21\n"
        "pass,interception,90\nrun,touchdown\nextra_point,no_good\n"
    )
    assert sheet.read_sheet(save(written)).events == sheet.read_sheet(save(proper)).events


def test_only_a_scrimmage_has_a_down(run, save):
    printed = run("game", "check", save("play,result,spot,roll\n"), "--json")
    assert (printed["period"], printed["next"]) == (1, "kickoff")
    assert not {"possession", "ball_on", "down", "to_go"} & printed.keys()


def test_it_says_in_words_how_the_game_stands(run, save):
    assert "2nd quarter: Away ball, 2nd and 7 at Away 39½, middle" in run("game", "check", save(CLEAN))


def test_a_message_counts_the_lines_of_the_file(refusal, save):
    text = f'A title\n\n{CLEAN.replace("roll", "roll,note")}\nrun,tackle,40,,"two\nlines"\nkickoff,,,70\n'
    assert "line 12: 'kickoff' is not allowed" in refusal("game", "check", save(text), "--json")
    assert "line 4:" in refusal("game", "check", save(workbook([["T"], [], ["play"], ["run"]])))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no table"),
        ("team,coach\nOwls,Sam\n", "no column 'play'"),
        ("play,spot,spot\n", "'spot' is there twice"),
        (CLEAN + "rnu,tackle,40,\n", "line 7: there is no play 'rnu'. Did you mean 'run'?"),
        (CLEAN + "run,takle,40,\n", "'takle'. Did you mean 'tackle'?"),
        (CLEAN + ",tackle,40,\n", "the play is missing"),
        (CLEAN + "run,tackle,forty,\n", "'forty'"),
        (CLEAN + "run,tackle,nan,\n", "'nan'"),
        (CLEAN + "run,tackle,1e999,\n", "'1e999'"),
        (CLEAN + "punt,,,5.3\n", "'5.3'"),
        (CLEAN + "run,tackle,40,,5\n", "'5' lies beyond the last column"),
        (CLEAN + 'run,tackle,"40,\nend_period,,,\n', "line 7: a cell never ends"),
        (CLEAN + "team,home,,\n", "must come before"),
        ("play,value\nformat,2\n", "format 1, not '2'"),
        ("play,result\nruleset,../other.toml\n", "no ruleset '../other.toml'"),
        ("play,result,value\nrule,scrambels,3\n", "line 2: rule: there is no setting 'scrambels'"),
        ("play,roll,clock\nkickoff,70,soon\n", "'soon'"),
        (CLEAN + "run,tackle,Opp 70,\n", "'Opp 70'"),
        (CLEAN + "run,complete,44,\n", "no result 'complete'"),
        (CLEAN + "run,safety,,\n", "with a spot of 0"),
        ("play,result,roll\nkickoff,Touchback,70\n", "Leave the result empty"),
        ("play,result\nteam,home\n", "the column 'value'"),
        (b"%PDF-1.7 play", "is a PDF"),
        (bytes(range(256)), "not a text file"),
        (b"PK\x03\x04 and no more", "not a workbook"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_input_names_its_cause(refusal, save, data, message):
    assert message in refusal("game", "check", save(data), "--json")


def test_a_missing_file_a_folder_and_input_past_the_limits_are_refused(refusal, save, tmp_path):
    assert "nowhere.csv" in refusal("game", "check", tmp_path / "nowhere.csv")
    assert "Cannot read" in refusal("game", "check", tmp_path)
    assert "larger than 10 MB" in refusal("game", "check", save(b"x" * (tables.MOST_BYTES + 1)))
    assert "20000 rows" in refusal("game", "check", save("play\n" + "note\n" * (sheet.MOST_ROWS + 1)))


@pytest.mark.parametrize(
    ("early", "late"),
    [("1:05", "0:45"), ("01:05:00", "00:45:00"), ("0:01:05", "0:00:45"), (time(1, 5), time(0, 45))],
)
def test_the_clock_survives_a_spreadsheet(save, early, late):
    rows = [["play", "roll", "clock"], ["kickoff", "70", early], ["punt", "53", late]]
    events = sheet.read_sheet(save(workbook(rows))).events
    assert [event.row.clock for event in events] == [65, 45]


def test_a_name_that_no_file_can_have_is_refused_in_words(samples, tmp_path, capsys):
    (circle := tmp_path / "circle").symlink_to("circle")
    long = tmp_path / f"{'x' * 300}.csv"
    assert main(["game", "export", str(samples / "sheet-1.csv"), "--output", str(long)]) == 2
    assert main(["league", "standings", str(long)]) == 2
    assert capsys.readouterr().err.count("too long") == 2
    assert main(["clip", "frame", str(circle), "--output", str(tmp_path / "first.png")]) == 2


def test_a_ruleset_can_be_given_for_a_sheet_that_names_none(run, save):
    halves = save("play\nend_period\nend_period\n")
    assert run("game", "check", halves, "--rules", "miggle", "--json")["next"] == "final"


def test_the_first_format_of_sheet_reads_whole(run, samples):
    printed = run("game", "check", samples / "sheet-1.csv", "--json")
    assert printed["score"] == {"home": 3, "away": 8}
    assert [printed[key] for key in ("period", "ball_on", "down", "to_go")] == [2, 14.5, 2, 7.5]


_WORDS = [*PlayType, *PlayResult, *Tag, *sheet.HEADINGS, "home", "clock", "ball_on", "next"]
_CELLS = st.sampled_from([*map(str, _WORDS), "", "", "0", "-1", "53", "100", "1:00"]) | st.text(max_size=5)


@given(st.lists(st.lists(_CELLS, max_size=12), max_size=4), st.binary(max_size=6))
def test_any_sheet_is_played_or_refused_in_plain_words(rows, tail):
    text = "\n".join([",".join(sheet.COLUMNS), "kickoff,,,70", *map(",".join, rows)])
    try:
        game = sheet.play_sheet(
            tables.parse_table(text.encode() + tail, "sheet", ["play"], sheet.COLUMNS[1:])
        )
    except BadInput as refusal:
        assert "'sheet'" in str(refusal)
    else:
        assert game.events[0].after.ball_on == 20


@given(st.lists(st.text("ab1 '\"=+-@,;é\t", min_size=1).filter(str.strip), min_size=1, max_size=5))
def test_text_comes_back_from_a_table_and_is_never_a_formula(names):
    text = tables.table_text([["name", "n"], *([name, -1.5] for name in names)])
    for name, number in list(csv.reader(io.StringIO(text)))[1:]:
        assert name[0] not in "=+-@\t" and number == "-1.5"
    lines = tables.parse_table(text.encode("utf-8-sig"), "table", ["name", "n"])
    assert [line.text("name") for line in lines] == [" ".join(name.split()) for name in names]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_one_accent_in_a_short_table_is_read_in_each_encoding_that_the_manual_names(encoding):
    for name in ("José", "Zürich", "Søren", "Björn", "João", "O’Brien", "“Bears”", "24½", "Straße", "Émile"):
        for rest in ("", ",Bears,7,3"):
            text = f"home,away,home_score,away_score\r\n{name}{rest}\r\n"
            assert decode(text.encode(encoding)) == text
