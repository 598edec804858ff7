"""Ways to break the product on purpose, one or more for each observer, to show that the soak can fail."""

import os
import threading
from pathlib import Path

NAME = "BUZZREF_SOAK_BREAK"
_hoard = []


def _after(owner, method, deed):
    real = getattr(owner, method)

    def both(self, *given, **named):
        result = real(self, *given, **named)
        deed(self)
        return result

    setattr(owner, method, both)


def restart_on_reconnection():
    from controller.board.gate import Expect, Gate, Start
    from controller.loop.core import Loop
    from controller.loop.messages import Request

    def resume(loop):
        was_down, loop.down = getattr(loop, "down", False), loop.motor.status.blockers and loop.follower.scene
        if was_down and not loop.motor.status.blockers:
            loop.motor.gate = Gate(Expect(frozenset(Start)))
            loop.handle(Request.SNAP)

    _after(Loop, "tick", resume)


def run_on_blind():
    from controller.loop.core import Loop

    Loop.lose_camera = lambda loop, why: None


def save_late():
    from game.records.store import GameFile

    real = GameFile._write

    def pretend(record, advice):
        if record._saved_rows:
            record._saved_rows = len(record._log)
        else:
            real(record, advice)

    GameFile._write = pretend


def keep_the_final():
    from league.network.undelivered import UndeliveredGames

    real = UndeliveredGames.next
    UndeliveredGames.next = lambda outbox: None if (sent := real(outbox)) and sent.log.final else sent


def _at_each_snap(make):
    from controller.loop.recorder import Recorder

    _after(Recorder, "snap", lambda _: _hoard.append(make()))


def _a_thread():
    threading.Thread(target=threading.Event().wait, daemon=True).start()


def never_prune():
    from gui.model.replay.clip_room import ClipRoom

    ClipRoom.step = lambda *_, **__: []


def fail_at_the_horn():
    from gui.model.sound.speaker import Speaker

    Speaker.play = lambda speaker, sound: 1 / 0


# The process that is broken, the observer that must complain, and how.
BREAKS = {
    "restart": ("loop", "motor", restart_on_reconnection),
    "blind": ("loop", "motor", run_on_blind),
    "unsaved": ("console", "rulings", save_late),
    "unsent": ("console", "league", keep_the_final),
    "memory": ("loop", "memory", lambda: _at_each_snap(lambda: b"x" * 8_000_000)),
    "threads": ("loop", "threads", lambda: _at_each_snap(_a_thread)),
    "files": ("loop", "open files", lambda: _at_each_snap(Path(__file__).open)),
    "clips": ("console", "disk", never_prune),
    "crash": ("console", "errors", fail_at_the_horn),
}


def break_the(process):
    for name in filter(None, os.environ[NAME].split(",")):
        if BREAKS[name][0] == process:
            BREAKS[name][2]()
