"""Stand-ins for the doctor, in a module that a new process imports quickly."""

import os
import time

from gui.model.set_up.checkup import Finding, Severity


def two_findings(given):
    yield Finding("disk", Severity.OK, "Roomy.")
    yield Finding("camera", Severity.PROBLEM, "<b>Gone</b>.", "Plug it in.")


def endless(held, given):
    held.touch()
    try:
        yield Finding("disk", Severity.OK, "Roomy.")
        time.sleep(600)
    finally:
        held.unlink()


def crashing(given):
    os._exit(3)
