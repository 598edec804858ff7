"""The whistle and the voice, and the one audio stream that plays both."""
