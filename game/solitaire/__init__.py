"""Buzzref as the other coach: its playbook, how it picks a play, and its other decisions."""
