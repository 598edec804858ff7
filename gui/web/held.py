"""What the host's pages hold in memory between requests, so that nothing typed or uploaded is lost."""

import threading
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Generic, TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True)
class Upload:
    """A file that came with a form. Its name is for messages only."""

    data: bytes
    name: str

    @cached_property
    def key(self) -> str:
        return sha256(self.name.encode() + self.data).hexdigest()


@dataclass(frozen=True)
class SentForm:
    """A form as it was posted."""

    path: str
    fields: list[tuple[str, str]]
    uploads: dict[str, Upload]

    @property
    def size(self) -> int:
        texts = sum(len(name) + len(value) + 100 for name, value in self.fields)
        return 1000 + texts + sum(len(upload.data) + 1000 for upload in self.uploads.values())


@dataclass(frozen=True)
class Answer:
    """What a form that took effect was told."""

    said: list[str]
    mark: str | None
    """Of the log's last entry afterwards. None for a form that is not about the league."""


class Held(Generic[Value]):
    """The newest values whose sizes fit within a limit."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._values: dict[str, tuple[Value, int]] = {}

    def put(self, key: str, value: Value, size: int = 1) -> None:
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = (value, size)
            while sum(size for _, size in self._values.values()) > self._most:
                del self._values[next(iter(self._values))]

    def get(self, key: str) -> Value | None:
        with self._lock:
            return self._values[key][0] if key in self._values else None
