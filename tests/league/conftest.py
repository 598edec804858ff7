import json

import pytest

from buzzref import main
from scripts.measuring.league.leagues import EIGHT, new_file


@pytest.fixture
def league_file(tmp_path):
    """Makes a league's file, and closes it afterwards."""
    made = []

    def make(teams=EIGHT, **typed):
        made.append(new_file(tmp_path / f"{len(made)}.league", teams, **typed))
        return made[-1]

    yield make
    for file in made:
        file.close()


@pytest.fixture
def league(tmp_path, monkeypatch, capsys):
    """Runs `buzzref league` in a scratch folder. Gives what it printed, or its refusal."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(["league", *map(str, words)]) == status
        out, error = capsys.readouterr()
        return error if status else json.loads(out) if "--json" in words else out

    return run
