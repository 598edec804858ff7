"""The cases of scripts/check-limits, which are too slow for the test suite."""

from scripts.measuring.limits import backup, footage, league, rulesets, tables

CASES = backup.CASES | tables.CASES | rulesets.CASES | footage.CASES | league.CASES
