import subprocess
import sys

from common.files import replacing

KILLED = """
import os, pathlib, sys, tempfile
from common.files import part_prefix, replacing
with replacing(pathlib.Path(sys.argv[1], "buzzref-2026-03-07.zip")):
    tempfile.mkdtemp(prefix=part_prefix(), dir=sys.argv[1])
    pathlib.Path(sys.argv[1], f".{os.getpid()}-buzzref-2026-01-01.zip").touch()
    os._exit(9)
"""


def test_the_next_writer_clears_what_a_killed_one_left_and_nothing_else(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path])
    assert len(list(tmp_path.iterdir())) == 3
    (tmp_path / ".99999999-notes").touch()
    with replacing(tmp_path / "slow.zip") as alive, replacing(tmp_path / "next.zip"):
        assert alive.exists()
    assert {path.name for path in tmp_path.iterdir()} == {".99999999-notes", "slow.zip", "next.zip"}
