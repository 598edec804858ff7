"""The console's work on the rig itself: testing, aiming, timing and checking it."""
