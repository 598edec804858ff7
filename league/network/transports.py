"""Two ways to carry messages: a broker, or a folder when the host and its one board share a computer."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from league.network.codes import BoardKeys

Listener = Callable[[str, bytes], None]
"""Takes a topic and a payload, on the wire's own thread."""


class Transport(Protocol):
    """Carries messages between a host and boards."""

    refused: bool
    """The broker has turned down the password."""

    @property
    def connected(self) -> bool: ...

    def send(self, topic: str, payload: bytes) -> None:
        """Never waits. With no connection the message is dropped: the next one says it all again."""

    def close(self) -> None: ...


class BrokerTransport:
    """Owns one connection to an MQTT broker."""

    def __init__(self, address: str, port: int, keys: BoardKeys, topic: str, listener: Listener) -> None:
        self.refused, self._topic = False, topic
        # A clean session, so that the broker saves up no old commands for a board that is away.
        self._client = client = Client(CallbackAPIVersion.VERSION2, clean_session=True)
        client.username_pw_set(keys.name, keys.password)
        client.reconnect_delay_set(1, 2)
        client.on_connect = self._connected
        client.on_message = lambda _client, _data, message: listener(message.topic, bytes(message.payload))
        client.connect_async(address, port, keepalive=10)
        client.loop_start()

    def _connected(self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _more: Any) -> None:
        self.refused = reason.is_failure
        if not self.refused:
            client.subscribe(self._topic)

    @property
    def connected(self) -> bool:
        return self._client.is_connected()

    def send(self, topic: str, payload: bytes) -> None:
        if self.connected:
            self._client.publish(topic, payload)

    def close(self) -> None:
        self._client.disconnect()
        # Stopping waits for a connection attempt to time out, which a window must not.
        threading.Thread(target=self._client.loop_stop, daemon=True).start()


class FolderTransport:
    """Each topic is a file that holds its latest message."""

    refused, connected = False, True

    def __init__(self, folder: Path, topic: str, listener: Listener) -> None:
        self._folder, self._closed = folder, threading.Event()
        threading.Thread(target=self._watch, args=(topic, listener), daemon=True).start()

    def _file(self, topic: str) -> Path:
        return self._folder / topic.replace("/", "-")

    def _watch(self, topic: str, listener: Listener) -> None:
        last = b""
        while not self._closed.wait(0.05):
            with suppress(OSError):
                if (payload := self._file(topic).read_bytes()) != last:
                    listener(topic, last := payload)

    def send(self, topic: str, payload: bytes) -> None:
        scratch = self._file(topic).with_suffix(f".{threading.get_ident()}")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            scratch.write_bytes(payload)
            scratch.replace(self._file(topic))

    def close(self) -> None:
        self._closed.set()
