"""Follows each page from top to bottom in a scratch folder, running its commands and examples.

A command in prose that is only a name, or that has a BLANK to fill in, is checked against the code instead.
"""

import os
import re
import shutil
import subprocess
import sys
from fnmatch import fnmatchcase
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp

import pytest

from simulator import RigDesign
from simulator.__main__ import main as make_footage
from simulator.footage import write_rig
from tests.installer.stand_in import StandIn
from tests.manual import parsers, stand_ins
from tests.manual.pages import PAGES, ROOT

NOT_RUN = {
    "sudo *": "changes this machine",
    "*pip install *": "installs from the network",
    "git pull": "changes this clone",
    "py -3.13 -m venv .venv": "needs Windows",
    ".venv/Scripts/python -P -m buzzref.compiling": "needs Windows",
    ".venv/Scripts/buzzref": "needs Windows",
    "journalctl --user-unit buzzref": "needs a Pi that is set up",
    "scripts/test*": "would run this test",
    "python -m training.*": "a long training",
    "scripts/check-gaps *": "a long measurement",
    "scripts/soak --hours *": "a long measurement",
    "scripts/check-phone-clips *": "a long measurement",
    "scripts/check-throws *": "a long measurement",
}
"""Each is still checked, as far as `check` can."""
BLANK = re.compile(r"(?<![\w/=])[A-Z]+(?![\w=])|…")
WRITES = ("--output", "--picture", "--plot", "--slow-motion", "--poses")


@pytest.fixture(scope="session")
def filmed(tmp_path_factory):
    """What the pages suppose that a user has: a synthetic tackle, and a picture of its empty field."""
    folder = tmp_path_factory.mktemp("filmed")
    (clip,) = write_rig(folder, seed=1, plays=1, design=RigDesign())
    return {"empty.jpg": folder / "empty.jpg", "play.mp4": clip, "rig.json": folder / "rig.json"}


def split(step):
    """The variables that it sets, and the command."""
    words = step.words
    count = next(at for at, word in enumerate(words) if not re.match(r"\w+=", word))
    program, *rest = words[count:]
    return dict(word.split("=", 1) for word in words[:count]), [program, *rest]


def why_not_run(step):
    command = " ".join(split(step)[1])
    return next((pattern for pattern in NOT_RUN if fnmatchcase(command, pattern)), None)


def only_mentioned(step):
    program, *rest = split(step)[1]
    if program in ("buzzref", "scripts/run"):
        rest = parsers.named(rest)[1]
    return step.in_prose and (not rest or any(BLANK.search(word) for word in rest))


def check(words, whole):
    """That what it names exists, and that its arguments parse."""
    match words:
        case ["buzzref" | "scripts/run", *rest]:
            name, left = parsers.named(rest)
            if whole:
                parsers.commands()[()].parse_args(rest)
            assert {word for word in left if word.startswith("--")} <= parsers.flags(name)
            assert name in parsers.leaves() or not left or BLANK.search(left[0]), "no such command"
        case ["python", "-m", module, *rest] | [_, "-P", "-m", module, *rest]:
            _check_source(ROOT / f"{module.replace('.', '/')}.py", rest)
        case ["python", script, *rest] | [script, *rest] if script.startswith("scripts/"):
            assert os.access(ROOT / script, os.X_OK)
            _check_source(ROOT / script, [] if script == "scripts/test" else rest)
            assert all((ROOT / word).exists() for word in rest if word.startswith("tests/"))
        case ["sudo", "apt", "install", *packages]:
            tried = {word for path in ROOT.glob("scripts/packages/*") for word in path.read_text().split()}
            assert set(packages) <= tried
        case ["pip", "install", project] | [_, "-m", "pip", "install", *_, project]:
            extra = re.fullmatch(r"\.(?:\[(\w+)\])?", project)[1]
            assert extra is None or f"\n{extra} = [" in (ROOT / "pyproject.toml").read_text()
        case ["cp", _, folder]:
            assert (ROOT / folder).is_dir()
        case ["sudo" | "git" | "py" | "journalctl" | ".venv/Scripts/buzzref", *_]:
            pass  # It names nothing of Buzzref's that this machine has.
        case _:
            pytest.fail(f"Nothing checks {words}.")


def _check_source(path, words):
    source = path.read_text()
    assert [word for word in words if word.startswith("--") and word not in source] == []


def run(words, capfd, monkeypatch):
    capfd.readouterr()
    match words:
        case ["buzzref" | "scripts/run", *rest]:  # The script only installs first.
            status = stand_ins.run(rest)
        case ["scripts/set-up-pi", *rest]:
            status = StandIn(Path(mkdtemp(dir=Path.cwd())), monkeypatch).set_up(*rest)
        case ["scripts/make-footage", *rest]:
            status = make_footage(rest) or 0
        case ["python", "-m", "hardware"]:
            shutil.copytree(ROOT / "hardware", "hardware")  # It draws beside its own source.
            status = subprocess.run([sys.executable, *words[1:]]).returncode
        case ["openscad", *_]:
            shutil.copy(ROOT / "hardware/camera-mount.scad", ".")
            status = subprocess.run(words).returncode
        case _:
            pytest.fail(f"Nothing runs {words}. Teach `run`, or give NOT_RUN a reason.")
    said = "".join(capfd.readouterr())
    assert status == 0, said
    for flag, path in pairwise(words):
        assert flag not in WRITES or Path(path).stat().st_size


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_following_the_page(page, filmed, tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, path in filmed.items():
        shutil.copy(path, name)
    shutil.copytree(ROOT / "docs/samples", "docs/samples")
    for step in page.steps:
        try:
            if step.saved_as:
                Path(step.saved_as).write_text(step.text, "utf-8")
            elif step.language == "python":
                exec(step.text, {})
            elif only_mentioned(step) or why_not_run(step):
                check(split(step)[1], whole=not only_mentioned(step))
            else:
                variables, words = split(step)
                with monkeypatch.context() as patch:
                    for name, value in variables.items():
                        patch.setenv(name, value)
                    run(words, capfd, patch)
        except BaseException as error:
            error.add_note(f"In {page.name}: {step.text}")
            raise


def test_every_excuse_is_needed():
    commands = [step for page in PAGES for step in page.steps if step.language == "sh"]
    assert {why_not_run(step) for step in commands if not only_mentioned(step)} - {None} == set(NOT_RUN)
