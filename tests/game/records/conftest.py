import json
from pathlib import Path

import pytest

import buzzref


@pytest.fixture
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture
def run(capsys):
    """Run a command that must succeed, and give its output: parsed, if it was asked for JSON."""

    def run(*words):
        status = buzzref.main([str(word) for word in words])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in words else out

    return run


@pytest.fixture
def refusal(capsys):
    """Run a command that must be refused, and give its message."""

    def refusal(*words):
        status = buzzref.main([str(word) for word in words])
        out, err = capsys.readouterr()
        assert (status, out) == (2, "")
        return err

    return refusal
