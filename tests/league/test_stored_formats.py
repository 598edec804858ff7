"""Leagues that earlier releases wrote. Each .json is what its release printed, less what ages."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from league.entries import kinds

SAMPLES = Path(__file__).parent / "samples"


def like(old, new):
    """`new`, less the keys that `old` lacks."""
    if isinstance(old, dict):
        return {key: like(value, new[key]) for key, value in old.items()}
    if isinstance(old, list) and len(old) == len(new):
        return [like(*pair) for pair in zip(old, new, strict=True)]
    return new


def version(path):
    with closing(sqlite3.connect(path)) as stored:
        return stored.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("name", ["four-seasons-1", "knockout-1"])
def test_format_1_reads_as_it_did_before_and_after_its_first_change(league, name):
    path, printed = (
        Path(shutil.copy(SAMPLES / f"{name}.league", "old")),
        json.loads((SAMPLES / f"{name}.json").read_text()),
    )

    def reports():
        return {report: league(report, "old", "--json") for report in printed}

    assert like(printed, reports()) == printed
    league("enter", "old", "rename", "--team", "Nobody", "--name", "Owls", status=2)
    assert path.read_bytes() == (SAMPLES / f"{name}.league").read_bytes()
    first = league("stats", "old", "--season", 2026, "--json")
    assert any(team["games"] for team in first["teams"])
    league("enter", "old", "rename", "--team", "Bears", "--name", "Bruins")
    del printed["log"]
    assert like(printed, reports()) == json.loads(json.dumps(printed).replace("Bears", "Bruins"))
    assert league("stats", "old", "--season", 2026, "--json") == first and version(path) == 3


def test_format_2_still_reads(league):
    shutil.copy(SAMPLES / "format-2.league", "old")
    logged = {line["kind"] for line in league("log", "old", "--json")}
    assert {"rename", "late-team", "board", "absence", "standing"} <= logged & set(kinds.TYPED)
    assert league("bracket", "old", "--season", 2027, "--json")["champion"] == "Bruins"
    assert league("stats", "old", "--season", 2027, "--json")["leaders"]["rush_yards"][0]["team"] == "Bruins"
    assert len(league("schedule", "old", "--json")) == 10


@pytest.mark.parametrize("name", ["changed-2", "changed-3"])
def test_moves_lost_boards_deductions_and_seasons_replay_as_they_were_entered(league, name):
    """Format 2's were entered under its rules, which would not make the same schedule today."""
    shutil.copy(SAMPLES / f"{name}.league", "old")
    printed = json.loads((SAMPLES / f"{name}.json").read_text())

    def reports():
        return {words: league(words.split()[0], "old", *words.split()[1:], "--json") for words in printed}

    assert like(printed, reports()) == printed
    league("enter", "old", "name", "--name", "Older")
    assert like(printed, reports()) == printed and version("old") == 3
