import logging
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from common import logs

log = logging.getLogger("controller.test")


def written(folder):
    return "".join(path.read_text() for path in logs.files(folder))


def process(folder, body):
    script = (
        "import logging, os, sys, threading, time, pathlib\nfrom common import logs\n"
        "log = logging.getLogger('controller.test')\n"
        f"with logs.kept('loop', pathlib.Path(sys.argv[1])):\n    {body}"
    )
    return subprocess.Popen(
        [sys.executable, "-c", script, folder], cwd=Path(__file__).parents[2], stderr=subprocess.PIPE
    )


def test_an_entry_names_its_process_and_a_line_break_cannot_start_another(tmp_path):
    # In a process of its own: pytest's workers cannot pass on a captured line that is not UTF-8.
    writer = process(tmp_path, r"log.info('%s scored', 'Bears\n2026 fake \udcff')")
    writer.communicate()
    first, second = written(tmp_path).splitlines()
    assert first.endswith(f" loop[{writer.pid}] INFO Bears")
    assert second == "    2026 fake \\udcff scored"


def test_everything_is_put_back_afterwards(tmp_path):
    def state():
        return sys.excepthook, threading.excepthook, logging.root.handlers[:], dict(os.environ)

    before = state()
    with logs.kept("console", tmp_path):
        assert state() != before
    assert state() == before


def test_processes_share_files_that_rotate_and_only_the_oldest_entries_go(tmp_path):
    body = "logs.FILE_BYTES = 10_000; [log.info('%d %s', n, 'x' * 200) for n in range(400)]"
    writers = [process(tmp_path, body) for _ in range(3)]
    assert [writer.communicate()[1] for writer in writers] == [b""] * 3
    assert len(logs.files(tmp_path)) <= logs.FILES + 1
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 65_000
    numbers = {}
    for line in written(tmp_path).splitlines():
        _, _, who, _, number, rest = line.split()
        assert rest == "x" * 200
        numbers.setdefault(who, []).append(int(number))
    assert numbers
    assert all(max(own) == 399 and len(own) == len(set(own)) for own in numbers.values())


def test_a_child_joins_its_parents_log(tmp_path):
    child = "from common import logs\nwith logs.kept('guard'): 1 / 0"
    with logs.kept("console", tmp_path):
        done = subprocess.run([sys.executable, "-c", child], cwd=Path(__file__).parents[2], stderr=-1)
    assert done.returncode == 1
    assert done.stderr.count(b"ZeroDivisionError") == 1
    assert "guard[" in written(tmp_path) and "ZeroDivisionError" in written(tmp_path)


def test_a_threads_exception_and_a_crash_in_compiled_code_are_recorded(tmp_path):
    process(tmp_path, "t = threading.Thread(target=lambda: [][1], name='feed'); t.start(); t.join()").wait()
    assert "The thread 'feed' failed" in written(tmp_path) and "IndexError" in written(tmp_path)
    (tmp_path / logs.FAULTS).write_bytes(b"old\n" * logs.FILE_BYTES)
    assert process(tmp_path, "import faulthandler; faulthandler._sigsegv()").wait() != 0
    faults = (tmp_path / logs.FAULTS).read_text()
    assert "Segmentation fault" in faults and len(faults) < logs.FILE_BYTES


def test_a_fault_on_every_frame_is_written_once_with_a_count(tmp_path):
    with logs.kept("loop", tmp_path):
        for _ in range(100):
            log.warning("No picture")
    assert written(tmp_path).count("No picture") == 1
    assert "before: 99" in written(tmp_path)


def test_a_stalled_disk_holds_nobody_up_and_the_loss_is_owned_up_to(tmp_path, monkeypatch):
    stalled, append = threading.Event(), logs._append
    monkeypatch.setattr(logs, "_append", lambda *given: stalled.wait() and append(*given))
    with logs.kept("loop", tmp_path):
        for number in range(2000):
            log.info("entry %d", number)
        stalled.set()
    kept = written(tmp_path).count("entry ")
    assert kept < 600
    # In two parts, if the writer woke while entries were being dropped.
    assert sum(map(int, re.findall(r"lost to a full or slow disk: (\d+)", written(tmp_path)))) == 2000 - kept


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")
def test_the_log_goes_on_after_a_full_disk(tmp_path, monkeypatch):
    file, append, tried = tmp_path / "buzzref-000001.log", logs._append, threading.Event()

    def append_and_tell(*given):
        try:
            append(*given)
        finally:
            tried.set()

    monkeypatch.setattr(logs, "_append", append_and_tell)
    file.symlink_to("/dev/full")
    with logs.kept("loop", tmp_path):
        log.info("first")
        assert tried.wait(30)
        file.unlink()
        log.info("second")
    assert "disk: 1" in written(tmp_path) and "second" in written(tmp_path)


def test_a_folder_that_cannot_be_made_stops_nothing(tmp_path, capsys):
    (tmp_path / "file").touch()
    with logs.kept("console", tmp_path / "file" / "logs"):
        log.error("Tracking failed")
    assert capsys.readouterr().err == "Tracking failed\n"
