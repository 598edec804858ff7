"""Witnesses that believe nothing the product says: they read the motor's pin, the files and /proc."""

import json
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from statistics import median

ANSWER_S = 0.8
"""A key that has not started the motor by now never may."""
LONGEST_RUN_S = 30.2
GROWTH = {"memory, MB": 30, "threads": 2, "open files": 4}


class MotorWatch:
    """Each press allows one start. The run must end in time once anything has happened that should end it."""

    def __init__(self, complain):
        self._complain, self.on, self.runs = complain, False, 0
        self.ran_on_s = defaultdict(list)
        self._asked_until_s, self._causes = -inf, {}

    @property
    def stopping(self):
        return any(self._causes)

    def asked(self, now_s, held=False):
        self._asked_until_s = inf if held else now_s + ANSWER_S

    def let_go(self, now_s):
        self._asked_until_s = min(self._asked_until_s, now_s + 0.1)

    def must_stop(self, cause, now_s, within_s):
        if self.on:
            self._causes.setdefault(cause, (now_s, within_s))

    def see(self, now_s, on):
        if on and not self.on:
            if now_s > self._asked_until_s:
                self._complain("motor", "It started unasked.")
            self.runs, self._asked_until_s, self._causes = self.runs + 1, -inf, {"": (now_s, LONGEST_RUN_S)}
        self.on = on
        for cause, (since_s, within_s) in list(self._causes.items()):
            late = now_s - since_s > within_s + 1e-6
            if on and late:
                self._complain("motor", f"It still ran {within_s:.2f} s after '{cause or 'the snap'}'.")
            if late or not on:
                self.ran_on_s[cause].append(now_s - since_s)
                del self._causes[cause]


class Ledger:
    """Every entry that the screen has shown must be in the game's file, and every final at the host."""

    def __init__(self, complain):
        self._complain, self.shown, self.latest = complain, {}, {}

    def see(self, shown):
        if self.shown.setdefault((shown.game, shown.number), shown) != shown:
            self._complain("rulings", f"Entry {shown.number} of {shown.game.name} was written over.")
        self.latest[shown.game] = shown

    def audit(self):
        for game in self.latest:
            with closing(sqlite3.connect(game)) as file:
                kept = {n: json.loads(entry) for n, entry in file.execute("SELECT number, entry FROM log")}
                if file.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                    self._complain("rulings", f"{game.name} is damaged.")
            for one in (one for one in self.shown.values() if one.game == game):
                entry = kept.get(one.number)
                if not entry or (entry["label"], entry["state"]["situation"]) != (one.label, one.situation):
                    self._complain("rulings", f"'{one.label}', entry {one.number} of {game.name}, is lost.")

    def finals(self):
        over = (one for one in self.latest.values() if one.situation["next"] == "final")
        return {
            one.game.stem: tuple(one.situation["score"][team] for team in ("home", "away")) for one in over
        }


class Gauges:
    """Growth is from the second quarter of a process's life to the last, by their medians."""

    def __init__(self, complain, disk, most_disk_mb):
        self._complain, self._disk, self.most_disk_mb = complain, disk, most_disk_mb
        self.lives, self.disk_mb, self.kept_mb = defaultdict(list), [], 0.0

    def read(self, pids, game_s):
        for name, pid in pids.items():
            with suppress(OSError, KeyError):
                lines = Path(f"/proc/{pid}/status").read_text().splitlines()
                status = {key: value for key, _, value in (line.partition(":") for line in lines)}
                files = len(list(Path(f"/proc/{pid}/fd").iterdir()))
                readings = (int(status["VmRSS"].split()[0]) / 1024, int(status["Threads"]), files)
                self.lives[name, pid].append({"at_s": game_s, **dict(zip(GROWTH, readings, strict=True))})
        self.kept_mb = _megabytes(self._kept_clips())
        # The disk's own count also has the files that were deleted but are still open.
        disk = self._disk
        used_mb = shutil.disk_usage(disk).used / 1e6 if disk.is_mount() else _megabytes(disk.rglob("*"))
        self.disk_mb.append(used_mb - self.kept_mb)

    def judge(self):
        for (name, _), life in self.lives.items():
            for gauge, most in GROWTH.items():
                early, late = quarters(life, gauge)
                if len(life) >= 12 and late - early > most:
                    self._complain(
                        gauge.partition(",")[0], f"The {name}'s grew from {early:.0f} to {late:.0f}."
                    )
        if max(self.disk_mb, default=0) > self.most_disk_mb:
            self._complain("disk", f"{max(self.disk_mb):.0f} MB were in use.")

    def _kept_clips(self):
        """Challenged ones, the open game's, and the last game's, which go only once there is a new clip."""
        games = sorted(self._disk.glob("console/clips/*/"), key=_last_clip_ns)
        return {*self._disk.rglob("play * challenged.*"), *(p for game in games[-2:] for p in game.iterdir())}


def _last_clip_ns(game):
    """Shrinking a clip keeps its date, and changes its folder's."""
    dates = [0]
    for clip in game.glob("play *.mov"):
        with suppress(OSError):
            dates.append(clip.stat().st_mtime_ns)
    return max(dates)


def _megabytes(paths):
    total = 0
    for path in paths:
        with suppress(OSError):
            total += path.stat().st_size
    return total / 1e6


def quarters(life, gauge):
    values, quarter = [reading[gauge] for reading in life], max(len(life) // 4, 1)
    return median(values[quarter : 2 * quarter] or values), median(values[-quarter:])
