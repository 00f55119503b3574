"""Simulated phones and a lecturer, which make the requests that the browsers make."""

import asyncio
import gzip
import json
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode, urlsplit

# Uvicorn closes a connection that has been idle for five.
IDLE_SECONDS = 4
PATIENCE_SECONDS = 60


class Connection:
    """Just enough HTTP/1.1. A full client would take more of the processor than the server does."""

    def __init__(self, server: str) -> None:
        self.address, self.used = urlsplit(server), 0.0
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def fetch(self, path: str, body: bytes = b"") -> bytes:
        if not self.streams or time.monotonic() > self.used + IDLE_SECONDS:
            self.close()
            self.streams = await asyncio.open_connection(self.address.hostname, self.address.port)
        reader, writer = self.streams
        writer.write(
            f"{'POST' if body else 'GET'} /room/{path} HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
            "Accept-Encoding: gzip\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        async with asyncio.timeout(PATIENCE_SECONDS):
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            content = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        self.used = time.monotonic()
        if (status := head.split()[1]) != b"200":
            raise ConnectionError(f"status {status.decode()} for {path.rpartition('/')[2].partition('?')[0]}")
        return content

    async def post(self, path: str, **fields: object) -> Any:
        content = await self.fetch(path, json.dumps(fields).encode())
        return json.loads(content if content.startswith(b"{") else gzip.decompress(content))

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()


@dataclass
class Audience:
    """The phones of one room."""

    server: str
    code: str
    phones: list["Phone"] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)

    async def grow(self, count: int, seconds: float) -> list[float]:
        """How long each newcomer waited for its page, its first state, its scripts and its film."""

        async def arrive(after: float) -> float:
            await asyncio.sleep(after)
            started, phone = time.monotonic(), Phone(self)
            self.phones.append(phone)
            await phone.is_current.wait()
            return phone.shown_at - started

        return await asyncio.gather(*(arrive(seconds * i / count) for i in range(count)))

    def expect_a_move(self) -> None:
        for phone in self.phones:
            if not phone.following.done():
                phone.is_current.clear()

    async def last_to_show(self) -> float:
        for phone in self.phones:
            await phone.is_current.wait()
        return max(phone.shown_at for phone in self.phones)

    async def answer(self, answers: list[Any], seconds: float) -> float:
        """Gives the time at which the last was sent."""

        async def tap(i: int) -> float:
            await asyncio.sleep(seconds * i / len(answers))
            sent = time.monotonic()
            await self.phones[i].answer(answers[i])
            return sent

        return max(await asyncio.gather(*map(tap, range(len(answers)))))

    def leave(self) -> None:
        for phone in self.phones:
            phone.following.cancel()
            phone.held.close()
            phone.spare.close()


class Phone:
    def __init__(self, audience: Audience) -> None:
        self.audience, self.device = audience, secrets.token_hex(16)
        self.held, self.spare = Connection(audience.server), Connection(audience.server)
        self.screen: dict[str, Any] = {"version": 0}
        self.is_current, self.shown_at = asyncio.Event(), 0.0
        self.following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        code, kept = self.audience.code, set[str]()
        try:
            await self.held.fetch(code)
            while True:
                since = self.screen["version"]
                screen = await self.held.post(f"{code}/state", device=self.device, since=since, hold=20)
                if screen["version"] == since:
                    continue
                self.screen = screen
                for path in {"scripts", picture_path(code, screen)} - kept:
                    await self.held.fetch(path)
                    kept.add(path)
                self.shown_at = time.monotonic()
                self.is_current.set()
        except (OSError, EOFError) as error:
            self.audience.errors[repr(error)] += 1
            self.shown_at = time.monotonic()
            self.is_current.set()

    async def answer(self, answer: object) -> None:
        try:
            path = f"{self.audience.code}/answer"
            await self.spare.post(path, device=self.device, ballot=self.screen["ballot"], answer=answer)
        except (OSError, EOFError) as error:
            self.audience.errors[repr(error)] += 1


def picture_path(code: str, screen: dict[str, Any]) -> str:
    if "page" in screen:
        return screen["page"]["url"]
    rules, query = screen["picture"]["rules"], screen["picture"]["query"]
    needed = {key: text for key, text in query.items() if key in rules and not rules[key]["live"]}
    return f"{code}/film?{urlencode({'moment': screen['index'], 'query': urlencode(needed)})}"
