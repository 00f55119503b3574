"""A cache of bounded size, safe to share between visitors' threads."""

from collections import OrderedDict
from hashlib import blake2b
from threading import Lock


class ByteCache:
    """Keeps the most recently used entries, up to a number of bytes."""

    def __init__(self, capacity: int) -> None:
        self.room = capacity
        self.entries: OrderedDict[str, bytes] = OrderedDict()
        self.lock = Lock()

    def get(self, identity: str) -> bytes | None:
        with self.lock:
            if identity in self.entries:
                self.entries.move_to_end(identity)
            return self.entries.get(identity)

    def put(self, identity: str, entry: bytes) -> None:
        with self.lock:
            self.room += len(self.entries.pop(identity, b"")) - len(entry)
            self.entries[identity] = entry
            while self.room < 0:
                self.room += len(self.entries.popitem(last=False)[1])


def digest(*parts: object) -> str:
    """Arrays must be given as bytes: their repr leaves entries out."""
    hashed = blake2b(digest_size=16)
    for part in parts:
        hashed.update(part if isinstance(part, bytes | memoryview) else repr(part).encode())
    return hashed.hexdigest()
