"""Seeded damage for fuzzing. `BUZZREF_FUZZ=50` in the environment runs fifty times as many cases."""

import json
import os
import random
import traceback
from contextlib import contextmanager, suppress
from pathlib import Path

NUMBERS = (0, -1, 1, 7, 1000, 10_000, 2**31, 2**63, -(2**63) - 1, 10**30, 0.5, -1e308, 1e308, 1e-320)
WORDS = (
    "", " ", "\0", "\ud800", "\u202e", "é" * 400, "../..", "<b>", "'", '"', "a\nb", "%s", "{{7}}", "x:y$z$0",
    "²", "٣", "nan", "inf", "1e99", "9" * 5000, "-0", "0", "1", "2", "7", "P1-1v2", "yes", "home", "final",
    "2027-02-30", "2027-04-02", "1900-01-01", "2999-12-31", "0001-01-01", "9999-12-31", "3/4/2027",
    "Bears", "Lions", "Bears, Lions", "round 2", "2028 bonus of Lions", "7 as 7", "timeout", "onside", "set",
)  # fmt: skip
_ODD = (*NUMBERS, *WORDS, None, True, [], {}, [[]], {"": ""})


def mangled_bytes(dice, data):
    data = bytearray(data)
    for _ in range(dice.choice((1, 1, 2, 8))):
        at, size = dice.randrange(len(data) + 1), dice.choice((1, 1, 1, 4, 200))
        match dice.randrange(8):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + size]
            case 2:
                data[at : at + size] = bytes(size)
            case _:
                data[at : at + size] = dice.randbytes(size)
    return bytes(data)


def _places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from _places(inner)


def mangled_json(dice, text):
    """Mostly well formed, and with values of the right type, so that it gets past the decoder."""
    if dice.random() < 0.1:
        return mangled_bytes(dice, text)
    value = json.loads(text)
    for _ in range(dice.choice((1, 1, 2, 3))):
        by_name = {}
        for holder, key in _places(value):
            by_name.setdefault(key, []).append((holder, key))
        if not by_name:
            break
        like = dice.choice(list(by_name.values()))
        holder, key = dice.choice((like[-1], dice.choice(like)))
        same_type = {int: NUMBERS, float: NUMBERS, str: WORDS}.get(type(holder[key]), _ODD)
        if dice.random() < 0.1:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(dice.choice(same_type if dice.random() < 0.9 else _ODD)))
    return json.dumps(value).encode()


class _Undone(Exception):
    pass


@contextmanager
def undone(file):
    """Takes a case's changes to a league back."""
    with suppress(_Undone), file.writing():
        yield
        raise _Undone


def fuzz(count, case):
    """Runs `case(dice)`, and reports each distinct fault once, with its seed."""
    faults = {}
    for seed in range(count * int(os.environ.get("BUZZREF_FUZZ", "1"))):
        try:
            case(random.Random(seed))
        except Exception as fault:
            last = traceback.extract_tb(fault.__traceback__)[-3:]
            where = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in last)
            faults.setdefault((type(fault), where), f"seed {seed}, {where}: {ascii(fault)[:300]}")
    assert not faults, "\n".join(faults.values())
