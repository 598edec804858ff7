"""Sets up Raspberry Pi OS for Buzzref. It runs before anything is installed: standard library only."""
