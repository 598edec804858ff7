"""The cases of scripts/check-limits, which are too slow for the test suite."""

from tests.limits import footage, rulesets, tables

CASES = tables.CASES | rulesets.CASES | footage.CASES
