"""The product's processes and the broker: starting them, and ending them."""

import json
import os
import socket
import subprocess
import sys
from multiprocessing import Pipe
from pathlib import Path

from league.file import LeagueFile
from league.network import broker
from league.network.codes import Code
from league.network.host_secrets import HostSecrets
from scripts.measuring.soak import sabotage
from scripts.measuring.soak.wiring import FOLDER, PATIENCE_S, Stuck

LOOPBACK = "127.0.0.1"
CLIPS_GB = 0.05
_ROOT = Path(__file__).parents[3]


def _free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


class Programs:
    def __init__(self, folder, disk, broken, period_minutes):
        self._folder, self._disk, self.running, self.line = folder, disk, {}, None
        self.league, self._ports = disk / "host" / "day.league", (_free_port(), _free_port())
        shim, source = folder / "preloaded.so", Path(__file__).with_name("preloaded.c")
        subprocess.run(["gcc", "-shared", "-fPIC", source, "-o", shim], check=True)
        self._settings = os.environ | {
            FOLDER: str(folder),
            sabotage.NAME: broken,
            "LD_PRELOAD": str(shim),
            "TMPDIR": str(disk / "tmp"),
            "PYTHONPATH": str(_ROOT),
            "QT_QPA_PLATFORM": "offscreen",
            "OPENBLAS_NUM_THREADS": "1",
            "OPENCV_FOR_THREADS_NUM": "1",
        }
        for name in ("console", "host", "tmp"):
            (disk / name).mkdir()
        (disk / "console" / "console.json").write_text(json.dumps({"format": 1, "clips_gb": CLIPS_GB}))
        (folder / "teams.csv").write_text("team\nOwls\nFoxes\nHares\nWrens\nOtters\nVoles\n")
        (folder / "rules.toml").write_text(f"period_minutes = {period_minutes}\n")
        (folder / "broker.conf").write_text(
            f"listener {self._ports[0]} {LOOPBACK}\nallow_anonymous true\nuser root\n"
        )
        made = ("--teams", folder / "teams.csv", "--rules", folder / "rules.toml", "--boards", 1)
        self._start("host", sys.executable, "-m", "buzzref", "league", "new", self.league, *made).wait()
        with LeagueFile(self.league) as file:
            secret = HostSecrets(disk / "host", file.read().id).board_secret(1)
        self.code = str(Code(LOOPBACK, self._ports[0], secret))

    def start_broker(self):
        self._start("broker", broker.find_program(), "-c", self._folder / "broker.conf")

    def start_host(self):
        where = ("--broker", f"{LOOPBACK}:{self._ports[0]}", "--port", self._ports[1])
        self._start("host", sys.executable, "-m", "buzzref", "host", self.league, *where)

    def start_console(self, board, seed):
        self.line, far = Pipe()
        with far:
            words = (sys.executable, "-m", "scripts.measuring.soak.window", far.fileno(), board, seed)
            self._start("console", *words, pass_fds=[far.fileno()])

    def answer(self):
        try:
            if self.line.poll(PATIENCE_S):
                return self.line.recv()
        except (EOFError, OSError):
            raise Stuck("The console ended by itself.") from None
        raise Stuck("The console hangs.")

    def quit_console(self):
        self.line.close()
        self.line = None
        self.running.pop("console").wait(PATIENCE_S)

    def kill(self, name):
        program = self.running.pop(name)
        program.kill()
        program.wait()
        if name == "console":
            self.line = None

    def host_scores(self):
        with LeagueFile(self.league) as file:
            return {one.ticket: (one.home_score, one.away_score) for one in file.read().scores.values()}

    def tracebacks(self):
        logs = [*self._folder.glob("*.log"), *self._disk.glob("*/logs/*")]
        return sum(log.read_text(errors="replace").count("Traceback (most") for log in logs)

    def close(self):
        for name in list(self.running):
            self.kill(name)

    def _start(self, name, *words, **options):
        settings = self._settings | {"BUZZREF_HOME": str(self._disk / name)}
        with (self._folder / f"{name}.log").open("ab") as log:
            self.running[name] = subprocess.Popen(
                list(map(str, words)), stdout=log, stderr=log, env=settings, cwd=self._folder, **options
            )
        return self.running[name]
