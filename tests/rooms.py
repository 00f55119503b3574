"""A lecturer and phones that speak to a room's routes, as the browsers do."""

import csv
import io
import json
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import sqlalchemy as sql

from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.faults import BadLecture
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.model import Lecture

LECTURE = (Path(__file__).parent / "room" / "lecture.toml").read_text("utf-8")
# Its moments, and the steps of the first two.
LINE, RATE, SUMMARY = range(3)
ASK, VOTE, DISCUSS, REVOTE, REVEAL = range(5)
COMPARE, OVERTAKE = 2, 3
KINDS = """format = 3
[[moment]]
question = "How sure are you?"
choices = ["Very", "Not at all"]
[[moment]]
question = "How many of them pass?"
number = { answer = 37.25, low = 0, high = 100, unit = "%" }
[[moment]]
question = "Where does the line end?"
view = "binary/train"
play = true
"""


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


def stored(database):
    """Every row that is about a room, by table."""
    tables = sql.MetaData()
    with sql.create_engine(database, poolclass=sql.NullPool).connect() as connection:
        tables.reflect(connection, only=lambda name, _: name != "logit_lab_schema")
        rows = {name: connection.execute(table.select()).all() for name, table in tables.tables.items()}
    return {name.removeprefix("logit_lab_"): found for name, found in rows.items() if found}


def execute(database, statement):
    with sql.create_engine(database, poolclass=sql.NullPool).begin() as connection:
        connection.exec_driver_sql(statement)


def eventually(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def secret():
    return secrets.token_hex(16)


@dataclass
class Lecturer:
    server: str
    key: str = field(default_factory=secret)
    code: str = ""
    # What is on the projector.
    shown: Lecture = field(default_factory=lambda: read_lecture(LECTURE.encode()))

    def open(self, **contents):
        """With a `source`, or the name of a built-in `lecture`. By default, what it has."""
        if contents.get("lecture") in NAMES:
            self.shown = built_in(contents["lecture"], "en")
        elif "source" in contents:
            with suppress(BadLecture):
                self.shown = read_lecture(contents["source"].encode())
        elif "lecture" not in contents:
            contents["source"] = self.shown.source.decode()
        reply = post(f"{self.server}/room/open", key=self.key, **self.at(0) | contents)
        self.code = reply.get("code", self.code)
        return reply

    def __call__(self, action, **fields):
        return post(f"{self.server}/room/{self.code}/{action}", key=self.key, **fields)

    def at(self, index):
        return {"edition": self.shown.edition, "moment": self.shown.moments[index].id}

    def move(self, index, step, **changes):
        return self("move", **self.at(index), step=step, changes=changes)

    def reset(self, index, first_round):
        return self("reset", **self.at(index), round=first_round)

    def results(self):
        return list(csv.DictReader(io.StringIO(self("results")["csv"].removeprefix("\ufeff"))))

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
