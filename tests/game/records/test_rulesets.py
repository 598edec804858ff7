from dataclasses import fields

import pytest

from common.errors import BadInput
from game import rulesets
from game.records.rosters import read_roster
from game.rules import Rules
from game.rulesets.settings import settings


@pytest.fixture
def save(tmp_path):
    def save(text, name="ours.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


MIGGLE = {
    "periods": 2,
    "period_minutes": 30,
    "running_clock": True,
    "set_up_s": 60,
    "defense_set_up_s": 10,
    "pass_s": 30,
    "late_pass": "incomplete",
    "adjustment_s": 15,
    "covered_receivers": True,
    "behind_passer_yards": 5,
    "turn_receiver": False,
}


def test_every_setting_has_help_text():
    assert list(settings()) == [field.name for field in fields(Rules)]
    assert len({setting.help for setting in settings().values()}) == len(settings())


def test_the_shipped_variants_differ_from_baefl_only_as_they_say(run):
    changes = {name: rulesets.differences(rulesets.load(name)) for name in rulesets.shipped()}
    assert {name: {k: v for k, v in found.items() if k != "name"} for name, found in changes.items()} == {
        "baefl": {},
        "any-contact": {"tackling": "any_contact"},
        "beltsville": {"period_plays": 15, "tackling": "front_only"},
        "miggle": MIGGLE,
        "monster-board": {"passer_set_up_yards": 10},
        "philadelphia": {"tackling": "not_the_back"},
        "playoffs": {"overtime": True},
        "tournament": {"jerseys": "unit"},
    }
    assert all(name in run("rules", "list") for name in changes)


def test_the_first_format_of_ruleset_reads_whole(samples):
    assert rulesets.differences(rulesets.load(samples / "ruleset-1.toml")) == {
        "name": "Café league",
        **MIGGLE,
        "period_minutes": 12.5,
        "overtime": True,
        "scrambles": 3,
        "tackling": "front_only",
        "stop_on_doubt": True,
    }


def test_a_ruleset_can_inherit_from_a_file_beside_it(save):
    save("timeouts = 2\nscrambles = 1", "league.toml")
    rules = rulesets.load(save('inherits = "league.toml"\nscrambles = 4'))
    assert (rules.name, rules.timeouts, rules.scrambles, rules.pass_s) == ("ours", 2, 4, 20)


def test_what_is_shown_can_be_saved_as_a_ruleset(run, save, samples):
    shown = run("rules", "show", samples / "ruleset-1.toml")
    assert "# Timeouts a half.\ntimeouts = 3\n" in shown
    assert rulesets.load(save(shown)) == rulesets.load(samples / "ruleset-1.toml")
    assert run("rules", "show", "Miggle", "--json")["periods"] == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_ruleset_from_a_word_processor(save, encoding):
    rules = rulesets.load(save("Name = “Café”\r\nTackling = “Front only”\r\n", encoding=encoding))
    assert (rules.name, rules.tackling) == ("Café", "front_only")


def test_a_ruleset_typed_with_no_thought_of_toml(save):
    text = (
        "```toml\nName = Sam’s league\nInherits: miggle, monster board\nPeriod minutes = 12,5  # Short.\n"
        "tackling = front only\novertime = Yes\nstop_on_doubt = True\non-tackle: 'ask'\ntimeouts = 02\n"
    )
    assert rulesets.differences(rulesets.load(save(text))) == {
        "name": "Sam's league",
        **MIGGLE,
        "period_minutes": 12.5,
        "overtime": True,
        "timeouts": 2,
        "tackling": "front_only",
        "stop_on_doubt": True,
        "on_tackle": "ask",
        "passer_set_up_yards": 10,
    }


def test_the_ending_that_notepad_added_is_pointed_out(refusal, save):
    path = save("timeouts = 2", "ours.toml.txt")
    assert f"Did you mean '{path}'?" in refusal("rules", "show", path.with_suffix(""))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scrambels = 3", "no setting 'scrambels'. Did you mean 'scrambles'?"),
        ('inherit = "miggle"', "Did you mean 'inherits'?"),
        ('inherits = "migle"', "Did you mean 'miggle'?"),
        ('inherits = "ours.toml"', "inherits from itself"),
        ("inherits = 3", "not '3'"),
        ("periods = 3", "2 or 4, not '3'"),
        ("timeouts = 2.5", "whole number from 0 to 99, not '2.5'"),
        ("timeouts = true", "not 'True'"),
        ("pass_s = nan", "not 'nan'"),
        ('on_tackle = "maybe"', '"accept" or "ask" or "ignore"'),
        ("kickoff_five_to = 70", "must rise"),
        ("[clocks]\npass_s = 3", "no sections"),
        ("pass_s = 9\nOur rules\n", "line 2: 'Our rules' is not a setting"),
        ('name = "Ours\n', "line 1: 'name = \"Ours' is not a setting"),
        ("timeouts =", "line 1"),
        ("timeouts = 2\ntimeouts = 1\n", "line 2: 'timeouts = 1' sets something twice"),
        ("timeouts = 2\nTimeouts = 1", "'Timeouts' twice"),
        ("period_minutes = 12:30", "not '12:30'"),
        ('inherits = "gone.toml"', "'gone.toml', and there is no such file"),
        ('inherits = "."', "no such file"),
        ("{\\rtf1\\ansi timeouts = 2}", "Make Plain Text"),
        pytest.param("a." * 40_000 + "a = 1", "over 2,000 characters", id="a long key"),
        pytest.param("format = [{" + "a." * 990 + "a = 1}]", "not one that a setting", id="a deep value"),
        pytest.param("name = " + "[\n" * 5000, "not a ruleset", id="deep lists"),
        pytest.param("timeouts = 0x" + "f" * 1900, "not one that a setting", id="a huge number"),
        ("format = 2", "Update Buzzref"),
    ],
)
def test_a_wrong_ruleset_gets_a_message_with_the_remedy(refusal, save, text, message):
    assert message in refusal("rules", "show", save(text))


def test_the_first_format_of_roster_reads_whole(samples):
    names = {"0": "Zero", "00": "Double Zéro", "12": "Lefty", "88": "Stretch"}
    assert read_roster(samples / "roster-1.csv") == names


@pytest.mark.parametrize(
    "data",
    [
        "No.,Player,Pos\n#7,José,QB\n".encode(),
        "Jersey #;Player name\r\n7.0;José\r\n".encode("cp1252"),
        "#,Name\r7,José\r".encode("cp1252"),
        "Jersey number\tName\tPlayer\n7\tJosé\tyes\n".encode("utf-16"),
    ],
)
def test_a_roster_as_a_coach_heads_and_saves_it(tmp_path, data):
    (tmp_path / "roster.csv").write_bytes(data)
    assert read_roster(tmp_path / "roster.csv") == {"7": "José"}


@pytest.mark.parametrize(("row", "message"), [("#07,Other", "already 'Lefty'"), ("QB,Other", "not 'QB'")])
def test_a_wrong_roster_names_its_line(save, row, message):
    with pytest.raises(BadInput, match=f"line 3: .*{message}"):
        read_roster(save(f"Number,Name\n7,Lefty\n{row}", "roster.csv"))


def test_a_roster_with_two_columns_that_may_be_the_number_is_not_guessed_at(save):
    with pytest.raises(BadInput, match="no column 'number'"):
        read_roster(save("No.,Jersey,Name\n1,12,Lefty", "roster.csv"))
