"""Findings from other parts' messages."""

import re

from gui.model.set_up.checkup import Finding, Severity

SET_UP = "In the console, choose 'Set up my rig'."


def told(check: str, verdict: Severity, message: object, remedy: str) -> Finding:
    """From a message that gives the cause and then the remedy. `remedy` is for one that gives none."""
    cause, *rest = re.split(r"(?<=\.) (?=[A-Z'])", str(message), maxsplit=1)
    return Finding(check, verdict, cause, rest[0] if rest else remedy)
