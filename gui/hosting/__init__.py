"""The console's screens for hosting a league."""
