"""Whatever is done to a workbook, a ruleset or a saved game, it is read or refused in plain words."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from buzzref.commands.game.text import box_score_text
from common.errors import BadInput
from common.tables import parse_table
from game import rulesets
from game.records import exports, sheet, store
from game.records.report import report_text
from game.row import PlayResult, PlayType, Tag
from game.rules import Rules
from game.rulesets.settings import settings
from scripts.measuring.spoiling import members, spoilt_bytes, spoilt_json, understated, zipped

SAMPLES = Path(__file__).with_name("samples")
SHEET = (SAMPLES / "sheet-1.csv").read_bytes()
PAGE = "xl/worksheets/sheet1.xml"


def _workbook():
    book = openpyxl.Workbook()
    for line in SHEET.decode("utf-8-sig").splitlines():
        book.active.append(line.split(","))
    book.save(data := io.BytesIO())
    return members(data)


WORKBOOK = _workbook()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("spoilt")


def tell_all(game):
    assert "Total yards" in box_score_text(game)
    assert "<html" in report_text(game)
    assert json.loads(exports.log_text(game))["entries"]
    assert exports.sheet_text(game).startswith("play,")


def played(data):
    return sheet.play_sheet(parse_table(data, "sheet", ["play"], sheet.COLUMNS[1:]))


@given(spoilt_bytes(SHEET) | spoilt_bytes(zipped(WORKBOOK, zipfile.ZIP_DEFLATED)))
@example(SHEET)
def test_a_sheet_with_bytes_changed(data):
    try:
        game = played(data)
    except BadInput as refusal:
        assert "'sheet'" in str(refusal)
    else:
        tell_all(game)


@given(st.sampled_from(sorted(WORKBOOK)), st.data())
def test_a_workbook_with_one_part_changed(part, data):
    try:
        game = played(zipped(WORKBOOK | {part: data.draw(spoilt_bytes(WORKBOOK[part]))}))
    except BadInput as refusal:
        assert "'sheet'" in str(refusal)
    else:
        assert game.entries


def test_the_rows_that_a_workbook_leaves_out_are_not_walked_for_ever():
    page = WORKBOOK[PAGE].replace(b"</sheetData>", b'<row r="999999999999"/></sheetData>')
    assert played(zipped(WORKBOOK | {PAGE: page})).state == played(SHEET).state


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: zipped(WORKBOOK, zipfile.ZIP_BZIP2), "not a workbook"),
        (lambda: understated(zipped(WORKBOOK, zipfile.ZIP_DEFLATED), PAGE), "not a workbook"),
        (lambda: zipped(WORKBOOK | {"xl/more.xml": b"<sheet />" * 100}), "more than 100 sheets"),
        (lambda: zipped(WORKBOOK | {"xl/styles.xml": b"<xf/>" * 600_000}), "too many styles"),
        (lambda: b"\n" * 3_000_000, "millions of lines"),
        (lambda: zipped({"Index/Document.iwa": b""}), "a Numbers file"),
    ],
)
def test_a_table_that_would_cost_too_much_to_read(data, message):
    with pytest.raises(BadInput, match=message):
        played(data())


_KEYS = st.sampled_from([*settings(), "inherits", "format", "[a]", "a.b", "Period minutes"])
_VALUES = st.text("01.,-e \"'[]{}=#:“”\\ux\n", max_size=8) | st.sampled_from(
    [
        "yes",
        "true",
        "inf",
        "12",
        "0.5",
        "1979-05-27",
        "07:32:00",
        "miggle",
        '"ours.toml"',
        "[1]",
        '"\\u0000/"',
    ]
)
_LINES = st.lists(st.builds("{} {} {}".format, _KEYS, st.sampled_from("==:"), _VALUES), max_size=3)


@given(_LINES.map("\n".join).map(str.encode) | spoilt_bytes((SAMPLES / "ruleset-1.toml").read_bytes()))
def test_any_ruleset(folder, data):
    (folder / "ours.toml").write_bytes(data)
    try:
        rules = rulesets.load(folder / "ours.toml")
    except BadInput as refusal:
        assert "ruleset" in str(refusal) or "ours.toml" in str(refusal)
    else:
        assert isinstance(rules, Rules) and rules.period_minutes > 0


def changed_game(folder, change, entry=None):
    """The sample game, after `change` to the JSON of one entry or of its set-up."""
    path = Path(shutil.copy(SAMPLES / "game-1.game", folder / "changed.game"))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("PRAGMA synchronous = OFF; DROP TRIGGER log_is_not_changed")
        table, column, where = "game", "setup", ""
        if entry is not None:
            table, column = "log", "entry"
            where = f"WHERE number = (SELECT max(number) - {entry} % count(*) FROM log)"
        (text,) = database.execute(f"SELECT {column} FROM {table} {where}").fetchone()
        database.execute(f"UPDATE {table} SET {column} = ? {where}", [json.dumps(change(json.loads(text)))])
    return path


@given(st.none() | st.just(0) | st.integers(0, 99), st.data())
def test_a_saved_game_with_values_changed(folder, entry, data):
    words = [str(word) for word in (*PlayType, *PlayResult, *Tag, "home", "final", "scrimmage")]
    path = changed_game(folder, lambda good: data.draw(spoilt_json(good, words)), entry)
    with suppress(BadInput):
        tell_all(store.read(path))


@pytest.mark.parametrize("change", [{"down": 5}, {"period": 0}, {"period": 10**9}, {"ball_on": -1e308}])
def test_a_saved_game_that_no_play_could_have_led_to(folder, change):
    def changed(entry):
        entry["state"]["situation"] |= change
        return entry

    with pytest.raises(BadInput, match="damaged"):
        store.read(changed_game(folder, changed, entry=0))


@pytest.mark.parametrize("follows", [0, -1])
def test_a_log_whose_trail_never_reaches_the_start(folder, follows):
    first = len(store.read(SAMPLES / "game-1.game").entries) - 1
    with pytest.raises(BadInput, match="damaged"):
        store.read(changed_game(folder, lambda entry: entry | {"follows": follows}, entry=first))
