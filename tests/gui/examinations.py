"""Stand-ins for the doctor, in a module that a new process imports quickly."""

import os
import time

from controller.console.set_up.checkup import Finding, Verdict


def two_findings(given):
    yield Finding("disk", Verdict.OK, "Roomy.")
    yield Finding("camera", Verdict.PROBLEM, "<b>Gone</b>.", "Plug it in.")


def endless(held, given):
    held.touch()
    try:
        yield Finding("disk", Verdict.OK, "Roomy.")
        time.sleep(600)
    finally:
        held.unlink()


def crashing(given):
    os._exit(3)
