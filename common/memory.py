"""Gives freed memory back to the system."""

import ctypes
import platform


def release_freed_memory() -> None:
    """glibc keeps a heap for each thread, and by itself holds on to some 50 MB that plays have freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
