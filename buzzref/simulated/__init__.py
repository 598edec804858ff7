"""The simulator joined to the real parts: a rig for the console, the demo's plays, and whole games."""
