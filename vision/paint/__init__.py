"""A small network that labels the paint of a field, for a rig and for a phone alike."""
