"""The usual rules, and house rules made from them."""

from game import rulesets

BAEFL = rulesets.load()


def house(**settings):
    return rulesets.with_settings(BAEFL, settings, "a test")
