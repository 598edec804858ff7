"""`buzzref speed`, as its user runs it."""

import io
import json
import shutil
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzref.boards import agreed_level
from buzzref.cli import main
from buzzref.commands.speed import command, running
from buzzref.commands.speed.simulated import lined_up, simulated_table
from buzzref.commands.speed.speed_rig import SpeedRig
from buzzref.rigs import LEVEL, real_rig
from common.errors import BadInput
from controller.board.agreement import Speed
from controller.board.drivers.hand import SWITCH_ON, HandBoard
from controller.board.speed import jobs
from controller.board.speed.store import SpeedStore
from controller.loop.rig import Rig, pipeline_for
from scripts.measuring.board.chip import Chip
from scripts.measuring.board.tables import TrueTable, board_of
from simulator.design import Sensor
from simulator.figures import SimulatedFigure
from simulator.rig import SimulatedRig

SAMPLE = Path(__file__).parent / "samples" / "speeds-v1.json"
AGREE = "agree", "--coaches", "Ann", "Bob"


@pytest.fixture
def speed(capsys):
    def run(*words):
        assert main(["speed", *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def true_table(monkeypatch):
    """The commands, without the cost of filming."""
    table = TrueTable(board_of())
    monkeypatch.setattr(command, "_table", lambda args: nullcontext(table))
    return table


def test_a_speed_is_matched_within_5_percent_on_another_board_through_the_camera(speed, monkeypatch):
    agreed = speed(*AGREE, "--level", "50%", "--board", "simulated")
    weaker = board_of(strength=0.75, seed=3)
    monkeypatch.setattr("simulator.rig.SimulatedRig", lambda: SimulatedRig(weaker))
    found = speed("match", "--board", "simulated", "--name", "Away", "--like", "Simulated")

    def truth(design, level):
        table = TrueTable(design, seed=50)
        return fmean(table.heat(level).yd_s for _ in range(3))

    assert agreed["yd_s"] == pytest.approx(truth(board_of(), 0.5), rel=0.03)
    assert truth(weaker, found["level"]) == pytest.approx(truth(board_of(), 0.5), rel=0.05)
    assert agreed_level("away") == found["level"]
    assert speed("show")["Away"]["log"][0]["yd_s"] == agreed["yd_s"]


class Wired:
    """A camera over a simulated motor that follows something else: the chip's pins, or a coach."""

    def __init__(self, rig, wants_on):
        self.rig, self.wants_on = rig, wants_on

    def read(self):
        self.rig.board.start(0.5) if self.wants_on() else self.rig.board.stop()
        return self.rig.camera.read()


def follows_advice(hand):
    return hand.status().advice == SWITCH_ON or (hand.status().running and not hand.status().advice)


def test_a_heat_through_the_firmware_and_by_hand(tmp_path, capsys):
    rig, chip, hand = SimulatedRig(), Chip(tmp_path / "port"), HandBoard()
    field, truth = simulated_table(rig).field, TrueTable(board_of()).heat(0.5, seconds=1.5).yd_s

    def table(board, wants_on):
        parts = Rig(board, 1.0, Wired(rig, wants_on), lambda: pipeline_for(field))
        return SpeedRig(parts, rig.clock, lambda lineup: rig.put_out(lined_up(rig.design, lineup, 0, 0), 0))

    with closing(chip.driver()) as board:
        wired = table(board, lambda: chip.run(1 / 30) or chip.on)
        assert wired.heat(0.5, seconds=1.5).yd_s == pytest.approx(truth, rel=0.04)
    chip.unplug()
    by_hand = table(hand, lambda: follows_advice(hand))
    assert by_hand.heat(None, seconds=1.5).yd_s == pytest.approx(truth, rel=0.04)
    assert capsys.readouterr().err == "\aSwitch the board on.\n\aSwitch the board off!\n"
    assert not hand.status().running


def test_trial_complaint_map_and_curve_with_their_pictures(speed, true_table, tmp_path):
    name = "--name", r"Bob's $\frac$ <b>"
    trial = speed("trial", "--levels", "50, 10,35%", "--plot", tmp_path / "trial.SVG", *name)
    assert [heat["verdict"] for heat in trial["heats"]] == ["too_slow", "fair", "fair"]
    assert [step["level"] for step in trial["recommended"]] == [0.35, 0.5]
    assert r"Bob's $\frac$ &lt;b&gt;" in (tmp_path / "trial.SVG").read_text()
    agreed = speed(*AGREE, "--level", "12,5", "--board", "simulated", *name)
    heard = speed("complaint", *name)
    assert (heard["level"], heard["agreed_yd_s"]) == (0.125, agreed["yd_s"])
    assert heard["grossly_affected"] == ["dark", "white"]
    assert len(speed("map", "--level", 50, "--plot", tmp_path / "map.png")["shares"]) == 5
    assert speed("curve", "--level", 50, "--plot", tmp_path / "curve.png")["yd_s"] > 2
    assert all((tmp_path / f"{job}.png").read_bytes().startswith(b"\x89PNG") for job in ("map", "curve"))


def test_a_spoilt_heat_keeps_the_trial_so_far(true_table, monkeypatch):
    monkeypatch.setattr(running, "say", lambda _: setattr(true_table.board, "switches", (True, False)))
    facts = running.run(jobs.trial(True, [0.4, 0.5]), true_table).facts
    assert len(facts["heats"]) == 1 and "switch stopped" in facts["cut_short"]


def test_at_a_terminal_a_spoilt_heat_is_run_again(true_table, monkeypatch):
    def let_go(question):
        true_table.board.switches = (False, False)
        return "switch stopped" in question

    true_table.board.switches = (True, False)
    monkeypatch.setattr(running, "attended", lambda: True)
    monkeypatch.setattr(running, "confirm", let_go)
    assert running.run(jobs.time_it(0.5), true_table).speed.yd_s > 2


def test_a_screws_trial_goes_on_until_the_coaches_are_content(speed, true_table, monkeypatch):
    heat = true_table.heat
    true_table.has_levels, true_table.heat = False, lambda *_: heat(0.4)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\nn\n"))
    assert [one["level"] for one in speed("trial")["heats"]] == [None, None]


def test_the_rig_that_was_set_up_in_the_console_is_used(speed, buzzref_home, monkeypatch):
    (buzzref_home / "boards").mkdir(parents=True)
    (field := buzzref_home / "boards/Bob_s.field").touch()
    settings = {"format": 1, "board": "Bob's", "boards": {"Bob's": {"camera": "pi", "driver": "gpio-pwm"}}}
    (buzzref_home / "console.json").write_text(json.dumps(settings))
    opened, table = [], TrueTable(board_of())
    monkeypatch.setattr(
        "buzzref.commands.speed.speed_rig.real_table",
        lambda *parts: opened.append(parts) or nullcontext(table),
    )
    assert speed(*AGREE, "--level", 50)["yd_s"] is None  # From a script, as ever.
    monkeypatch.setattr(command, "attended", lambda: True)
    agreed = speed(*AGREE, "--level", 50)
    assert speed("match")["target_yd_s"] == agreed["yd_s"]
    assert opened == [(field, "pi", "gpio-pwm")] * 2
    assert list(speed("show")) == ["my board", "Bob's"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_book_that_was_saved_in_notepad_is_read(encoding, tmp_path):
    (tmp_path / "speeds.json").write_text(
        SAMPLE.read_text().replace("Club", "Café"), encoding, newline="\r\n"
    )
    assert SpeedStore(tmp_path / "speeds.json").page("cafe\u0301 620").speed.yd_s


def test_damaged_speeds_do_not_keep_the_rig_from_starting(buzzref_home):
    buzzref_home.mkdir()
    (buzzref_home / "speeds.json").write_text("{")
    assert real_rig(None, None, "hand").level == LEVEL


def test_a_screw_is_matched_and_its_way_remembered(speed, true_table, monkeypatch):
    screw, heat = [0.3], true_table.heat

    def turn(words):
        size = next(
            size
            for cue, size in {"half": 8, "quarter": 4, "eighth": 2, "sixteenth": 1, "hair": 0.5}.items()
            if cue in words
        )
        screw[0] += size * (0.02 if "counter-clockwise" in words else -0.02)

    true_table.has_levels, true_table.heat = False, lambda *_: heat(screw[0])
    monkeypatch.setattr(running, "say", turn)
    found = speed("match", "--yd-s", 9)
    assert found["level"] is None and found["yd_s"] == pytest.approx(9, rel=0.05)
    assert speed("show")["my board"]["clockwise_faster"] is False


def test_a_speed_out_of_reach_stores_nothing(speed, true_table, capsys):
    assert main(["speed", "match", "--yd-s", "90"]) == 2
    assert "No level gave 90.0" in capsys.readouterr().err
    assert speed("show") == {}


def test_a_version_1_book_is_read_and_added_to(speed, buzzref_home):
    buzzref_home.mkdir()
    shutil.copy(SAMPLE, buzzref_home / "speeds.json")
    boards = json.loads(SAMPLE.read_bytes())["boards"]
    assert speed("show") == boards
    entry = speed(*AGREE, "--level", 45, "--name", " club  620")
    boards["Club 620"]["log"].append(entry)
    assert speed("show") == boards
    assert SpeedStore(buzzref_home / "speeds.json").page("Club 620").speed == Speed(0.45)


@pytest.mark.parametrize(
    ("old", "new", "words"), [('"version": 1', '"version": 2', "newer"), ("0.54", "54", "damaged")]
)
def test_a_book_that_cannot_be_read_is_left_alone(old, new, words, buzzref_home, capsys):
    buzzref_home.mkdir()
    (buzzref_home / "speeds.json").write_bytes(
        stored := SAMPLE.read_bytes().replace(old.encode(), new.encode())
    )
    assert main(["speed", *AGREE, "--level", "50"]) == 2
    assert words in capsys.readouterr().err
    assert (buzzref_home / "speeds.json").read_bytes() == stored


@given(
    st.integers(0, 600), st.integers(0, 12), st.sampled_from([b"", b"null", b"[]", b'"x"', b"\xff", b"1e999"])
)
def test_a_damaged_book_is_read_or_refused_plainly(tmp_path_factory, at, cut, put):
    path = tmp_path_factory.getbasetemp() / "damaged-speeds.json"
    path.write_bytes(SAMPLE.read_bytes()[:at] + put + SAMPLE.read_bytes()[at + cut :])
    try:
        assert all(str(page.speed) for page in SpeedStore(path).pages().values())
    except BadInput as error:
        assert path.name in str(error)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("trial", "needs --field and --camera"),
        ("trial --levels 0.5", "'0.5' is not a level"),
        ("trial --levels " + ",".join(["5"] * 13), "13 levels"),
        ("trial --board simulated --plot no/where.png", "'no/where.png'"),
        ("trial --board simulated --plot x.doc", "'x.doc'"),
        ("trial --field none.field --camera usb", "none.field"),
        ("agree --level nan --coaches A B", "'nan'"),
        ("agree --level 50 --coaches Ann ann", "named twice"),
        ("agree --coaches A B", "Add --level"),
        ("match --like Nowhere", "'Nowhere'"),
        ("match --yd-s -3", "'-3'"),
    ],
)
def test_bad_input(words, message, capsys):
    assert main(["speed", *words.split()]) == 2
    assert message in capsys.readouterr().err


def test_a_real_table_from_its_field_file_camera_and_board(speed, tmp_path, monkeypatch):
    rig, hand = SimulatedRig(replace(board_of(), sensor=Sensor(fps=56))), HandBoard()
    simulated_table(rig).field.save(tmp_path / "Club 620.field")
    rig.put_out([SimulatedFigure(0, 100, 200, speed_mm_s=10 * rig.design.field.yard_mm)])
    camera = Wired(rig, lambda: follows_advice(hand))
    camera.grab, camera.close = camera.read, lambda: None
    monkeypatch.setattr("buzzref.commands.speed.speed_rig.open_camera", {"pi": camera}.get)
    monkeypatch.setattr("buzzref.commands.speed.speed_rig.open_board", {"hand": hand}.get)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    agreed = speed(*AGREE, "--field", tmp_path / "Club 620.field", "--camera", "pi")
    assert (agreed["level"], agreed["yd_s"]) == (None, pytest.approx(10, rel=0.15))  # The sheet is uneven.
    assert list(speed("show")) == ["Club 620"]
