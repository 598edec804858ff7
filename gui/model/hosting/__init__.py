"""Hosting a league from the console."""
