"""A lecturer and phones that speak to a room's routes, as the browsers do."""

import json
import secrets
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

LECTURE = (Path(__file__).parent / "classroom" / "lecture.toml").read_text("utf-8")
# Its moments, and the steps of the first two.
LINE, RATE, SUMMARY = range(3)
ASK, VOTE, DISCUSS, REVOTE, REVEAL = range(5)
COMPARE, OVERTAKE = 2, 3


def fetch(url, body=None, headers=()):
    """The status, the headers and the body. With a body it is a POST."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=60)
    try:
        sent = {"Content-Type": "application/json", **dict(headers)}
        connection.request("GET" if body is None else "POST", f"{parts.path}?{parts.query}", body, sent)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def post(url, headers=(), **fields):
    return json.loads(fetch(url, json.dumps(fields), headers)[2])


def secret():
    return secrets.token_hex(16)


@dataclass
class Lecturer:
    server: str
    key: str = field(default_factory=secret)
    code: str = ""

    def open(self, **contents):
        reply = post(f"{self.server}/room/open", key=self.key, **contents or {"source": LECTURE})
        self.code = reply.get("code", "")
        return reply

    def __call__(self, action, **fields):
        return post(f"{self.server}/room/{self.code}/{action}", key=self.key, **fields)

    def move(self, index, step, **changes):
        return self("move", index=index, step=step, changes=changes)

    def phone(self):
        return Phone(self.server, self.code)


@dataclass
class Phone:
    server: str
    code: str
    device: str = field(default_factory=secret)

    def __call__(self, action="state", **fields):
        return post(f"{self.server}/room/{self.code}/{action}", device=self.device, **fields)

    def answer(self, answer):
        return self("answer", ballot=self()["ballot"] or "", answer=answer)

    def film(self, index, query, touched=False):
        asked = {"moment": index, "query": urlencode(query)} | ({"device": self.device} if touched else {})
        return json.loads(fetch(f"{self.server}/room/{self.code}/film?{urlencode(asked)}")[2])
