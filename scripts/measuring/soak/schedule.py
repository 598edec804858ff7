"""When the faults strike. They are dealt from a shuffled pack, so that each kind has its turn."""

from collections import Counter
from functools import partial

from scripts.measuring.soak.faults import FAULTS

_NEEDS = dict.fromkeys(("loop killed", "loop frozen", "loop hung", "console killed"), "loop")
_NEEDS["guard killed"] = "guard"
_FOR_THE_CONSOLE = ("console killed", "console frozen", "wall clock jumped")


class Schedule:
    def __init__(self, day, every_s):
        self._day, self._every_s = day, every_s
        self.struck, self.in_a_run, self.under_way = Counter(), Counter(), {}
        self._kinds, self._pack = [], []
        self._due_s, self._strike_s, self._runs = every_s, None, 0

    def deal(self, kinds):
        self._kinds, self._pack = kinds, []

    def poll(self):
        day, dice = self._day, self._day.dice
        for name in [name for name, (_, until_s) in self.under_way.items() if day.now_s >= until_s]:
            self._advance(name, self.under_way.pop(name)[0])
        started, self._runs = day.motor.runs > self._runs, day.motor.runs
        if started and self._strike_s is None and day.game_s >= self._due_s:
            # Most strike in the run, and the rest about the whistle or after it.
            self._strike_s = day.now_s + (dice.uniform(0, 0.8) if dice.random() < 0.7 else dice.uniform(1, 5))
        if self._strike_s is not None and day.now_s >= self._strike_s and (name := self._draw()):
            self._strike(name)
            self._strike_s, self._due_s = None, self._due_s + self._every_s
            if dice.random() < 0.25:  # Troubles come in pairs.
                self._strike_s = day.now_s + dice.uniform(0.7, 2)

    def _draw(self):
        self._pack = self._pack or self._day.dice.sample(self._kinds, len(self._kinds))
        name = next(filter(self._can_strike, self._pack), None)
        if name:
            self._pack.remove(name)
        return name

    def _can_strike(self, name):
        day = self._day
        if name in self.under_way or (name in _NEEDS and (day.frozen or _NEEDS[name] not in day.pids())):
            return False
        return name not in _FOR_THE_CONSOLE or not self.under_way.keys() & _FOR_THE_CONSOLE

    def _strike(self, name):
        day = self._day
        day.note(f"FAULT {name}, motor {'on' if day.motor.on else 'off'}")
        self.struck[name] += 1
        self.in_a_run[name] += day.motor.on
        self._advance(name, FAULTS[name](day, partial(day.motor.must_stop, name, day.now_s)))

    def _advance(self, name, fault):
        if (seconds := next(fault, None)) is None:
            self._day.note(f"MENDED {name}")
        else:
            self.under_way[name] = (fault, self._day.now_s + seconds)
