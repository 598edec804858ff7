"""A game against Buzzref, with no Qt."""
