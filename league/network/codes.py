"""A board's short code: where the broker is, and the secret from which the board's keys follow."""

import hashlib
import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network

from common.errors import BadInput
from common.text import quoted

PORT = 21883
"""Not MQTT's own 1883, which the system's Mosquitto takes as soon as it is installed."""
NO_BROKER = 0
"""As a port: the board and the host share a computer."""

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_SECRET_BITS, _CHECK_BITS = 35, 6
SECRETS: int = 2**_SECRET_BITS
# The commonest networks cost the fewest letters.
_NETWORKS = tuple(map(IPv4Network, ("127.0.0.1/32", "192.168.0.0/16", "10.0.0.0/8", "0.0.0.0/0")))


@dataclass(frozen=True, slots=True)
class BoardKeys:
    """A board's login at the broker, and the key that signs its messages."""

    name: str
    """The user name at the broker, which is also in the board's topics."""
    password: str
    signing: bytes


@lru_cache(maxsize=2048)
def keys(secret: int) -> BoardKeys:
    # Slow on purpose: a secret that is short enough to type is short enough to guess at.
    stretched = hashlib.pbkdf2_hmac("sha512", str(secret).encode(), b"buzzref/1", 10_000)
    return BoardKeys(stretched[:8].hex(), stretched[8:32].hex(), stretched[32:])


@dataclass(frozen=True, slots=True)
class Code:
    """What a typed code holds."""

    address: str
    port: int
    secret: int

    def __str__(self) -> str:
        address = IPv4Address(self.address)
        kind = next(index for index, network in enumerate(_NETWORKS) if address in network)
        network, own_port = _NETWORKS[kind], self.port != PORT
        fields = [(kind, 2), (own_port, 1), (self.secret, _SECRET_BITS)]
        fields += [(int(address) & int(network.hostmask), 32 - network.prefixlen), (self.port, 16 * own_port)]
        bits = "".join(f"{value:0{width}b}" for value, width in fields if width)
        bits += "0" * (-(len(bits) + _CHECK_BITS) % 5)
        bits += f"{zlib.crc32(bits.encode()) % 2**_CHECK_BITS:0{_CHECK_BITS}b}"
        letters = "".join(_LETTERS[int(bits[at : at + 5], 2)] for at in range(0, len(bits), 5))
        return "-".join(letters[at : at + 4] for at in range(0, len(letters), 4))


def read_code(text: str) -> Code:
    """In either case, with or without dashes, and with O for 0 or I for 1."""
    letters = re.sub(r"[\W_]", "", text[:100].upper()).translate(str.maketrans("OIL", "011"))
    if 9 <= len(letters) <= 19 and set(letters) <= set(_LETTERS):
        bits = "".join(f"{_LETTERS.index(letter):05b}" for letter in letters).ljust(100, "0")
        network, start = _NETWORKS[int(bits[:2], 2)], 3 + _SECRET_BITS
        end = start + 32 - network.prefixlen
        code = Code(
            str(network[int(bits[start:end] or "0", 2)]),
            int(bits[end : end + 16], 2) if bits[2] == "1" else PORT,
            int(bits[3:start], 2),
        )
        if str(code).replace("-", "") == letters:
            return code
    raise BadInput(f"{quoted(text)} is not a board's code. Copy it again from the host's Boards page.")
