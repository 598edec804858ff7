"""The release's number, apart from `buzzref` itself so that the commands need not import their caller."""

__version__ = "0.1.0"
