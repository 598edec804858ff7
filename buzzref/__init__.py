"""The officiating rig for electric football. Only the names in `__all__` are offered to programs."""

from buzzref.cli import main
from buzzref.version import __version__

__all__ = ["__version__", "main"]
