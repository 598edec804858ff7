from contextlib import closing

import pytest

from scripts.measuring.board.chip import Chip


@pytest.fixture
def chip(tmp_path):
    chip = Chip(tmp_path / "ttyUSB0")
    chip.run(0.05)
    yield chip
    chip.unplug()


@pytest.fixture
def board(chip):
    with closing(chip.driver()) as board:
        yield board
