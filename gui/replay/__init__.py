"""The screens for a challenge and for a phone's video."""
