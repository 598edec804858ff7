"""Trains the tracker's networks, and fits and checks the calls' confidence. It is not installed."""
