"""Rooms and their answers, in SQLite or PostgreSQL. A method returns only after its commit."""

import json
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import sqlalchemy as sql
from platformdirs import user_data_path

from logit_lab.classroom import limits
from logit_lab.classroom.limits import Refusal

SCHEMA = 1
URL_VARIABLE = "LOGIT_LAB_DATABASE"
# What a device or an answer is counted as, with its index.
ROW_BYTES = 200

# A choice's number, or a line's four ends.
Answer = int | list[float]

_tables = sql.MetaData()
_schema = sql.Table("logit_lab_schema", _tables, sql.Column("version", sql.Integer, primary_key=True))
_rooms = sql.Table(
    "logit_lab_rooms",
    _tables,
    sql.Column("code", sql.Text, primary_key=True),
    sql.Column("key_hash", sql.Text, nullable=False),
    # A built-in lecture's name, or the digest of an own one.
    sql.Column("lecture", sql.Text, nullable=False),
    sql.Column("position", sql.Text, nullable=False),
    sql.Column("furthest", sql.Text, nullable=False),
    sql.Column("resets", sql.Integer, nullable=False),
    sql.Column("closed", sql.Boolean, nullable=False),
    sql.Column("version", sql.BigInteger, nullable=False),
    sql.Column("tally_version", sql.BigInteger, nullable=False),
    sql.Column("joined", sql.Integer, nullable=False),
    sql.Column("size", sql.BigInteger, nullable=False),
    sql.Column("expires", sql.BigInteger, nullable=False),
)


def _of_a_room(name: str, *columns: sql.Column[Any]) -> sql.Table:
    return sql.Table(f"logit_lab_{name}", _tables, sql.Column("code", sql.Text, primary_key=True), *columns)


_sources = _of_a_room("sources", sql.Column("source", sql.LargeBinary, nullable=False))
_devices = _of_a_room("devices", sql.Column("device", sql.Text, primary_key=True))
_answers = _of_a_room(
    "answers",
    sql.Column("moment", sql.Integer, primary_key=True),
    sql.Column("round", sql.Integer, primary_key=True),
    sql.Column("device", sql.Text, primary_key=True),
    sql.Column("answer", sql.Text, nullable=False),
)


@dataclass(frozen=True)
class Position:
    index: int = 0
    step: int = 0
    # What the lecturer has changed in the picture.
    changes: Mapping[str, str] = field(default_factory=dict)
    # The round whose vote is open, from 0.
    round: int | None = None
    # The code of the room to which the lecturer has taken the class.
    onward: str = ""


@dataclass(frozen=True)
class Room:
    code: str
    key_hash: str
    lecture: str
    position: Position
    # The last step that the class has seen of each moment, by its index.
    furthest: Mapping[str, int]
    resets: int
    closed: bool
    # This grows when what the phones show changes, and the next with every change.
    version: int
    tally_version: int
    joined: int
    size: int
    expires: int

    @property
    def ballot(self) -> str | None:
        """Names the open vote. An answer that was on its way during a reset is for another."""
        if self.closed or self.position.round is None:
            return None
        return f"{self.position.index}.{self.position.round}.{self.resets}"


@dataclass(frozen=True)
class Snapshot:
    room: Room
    # For the present moment: each round's answers, by device.
    rounds: tuple[dict[str, Answer], dict[str, Answer]]


@dataclass(frozen=True)
class Vote:
    device: str
    ballot: str
    answer: Answer


def configured_url() -> str | sql.URL:
    if url := os.environ.get(URL_VARIABLE):
        return url
    folder = user_data_path("logit-lab", appauthor=False, ensure_exists=True)
    return sql.URL.create("sqlite", database=str(folder / "rooms.sqlite"))


class Store:
    def __init__(self, url: str | sql.URL) -> None:
        self.engine = sql.create_engine(url, pool_pre_ping=True, hide_parameters=True)
        with self.engine.begin() as database:
            if self.engine.name == "sqlite":
                database.exec_driver_sql("PRAGMA journal_mode = WAL")
            else:
                # Replicas that start together would each try to make the tables.
                database.execute(sql.select(sql.func.pg_advisory_xact_lock(SCHEMA)))
            database.execute(sql.schema.CreateTable(_schema, if_not_exists=True))
            found = database.scalar(sql.select(_schema.c.version))
            if found is None:
                database.execute(_schema.insert().values(version=SCHEMA))
                _tables.create_all(database)
            elif found > SCHEMA:
                raise Refusal("store_newer")

    def open(self, code: str, key_hash: str, lecture: str, source: bytes, position: Position) -> None:
        """Opening the same room again changes nothing."""
        self.sweep()
        with self.engine.begin() as database:
            if found := _room(database, code):
                if found.key_hash != key_hash:
                    raise Refusal("code_taken")
                return
            rooms = database.execute(sql.select(sql.func.count()).select_from(_rooms)).scalar_one()
            if rooms >= limits.MOST_ROOMS or len(source) > _free_bytes(database, 0):
                raise Refusal("store_full")
            # From the clock, so that a room that was lost and opened again does not repeat a version.
            version = time.time_ns() // 1000
            room = Room(
                code, key_hash, lecture, position, {}, 0, False, version, version, 0, len(source), _expiry()
            )
            database.execute(_rooms.insert().values(vars(room) | _placed(room, position)))
            database.execute(_sources.insert().values(code=code, source=source))

    def move(self, code: str, position: Position) -> None:
        with self._changing(code) as (database, room):
            if room.closed:
                raise Refusal("closed")
            _update(database, room, version=room.version + 1, expires=_expiry(), **_placed(room, position))

    def reset(self, code: str, index: int, first_round: int) -> None:
        """Forget a moment's answers from this round on."""
        with self._changing(code) as (database, room):
            if room.closed:
                raise Refusal("closed")
            lost = _answers.c.code == code, _answers.c.moment == index, _answers.c.round >= first_round
            size = room.size - ROW_BYTES * database.execute(_answers.delete().where(*lost)).rowcount
            _update(database, room, version=room.version + 1, resets=room.resets + 1, size=size)

    def close(self, code: str, onward: str = "") -> None:
        with self._changing(code) as (database, room):
            last = _placed(room, replace(room.position, onward=onward))
            _update(database, room, version=room.version + 1, closed=True, **last)

    def record(self, code: str, entries: Sequence[str | Vote]) -> list[Refusal | None]:
        """Let devices join and vote, all in one commit. Each entry gets its own outcome."""
        with self._changing(code) as (database, room):
            named = {entry if isinstance(entry, str) else entry.device for entry in entries}
            listed = sql.select(_devices.c.device).where(
                _devices.c.code == code, _devices.c.device.in_(named)
            )
            members, free = set(database.scalars(listed)), _free_bytes(database, room.size) // ROW_BYTES
            joining: set[str] = set()
            votes: dict[str, Answer] = {}

            def take(entry: str | Vote) -> Refusal | None:
                if isinstance(entry, str) and (entry in members or entry in joining):
                    return None
                if len(joining) + len(votes) >= free:
                    return Refusal("store_full")
                if isinstance(entry, str):
                    if room.joined + len(joining) >= limits.MOST_DEVICES:
                        return Refusal("room_full")
                    joining.add(entry)
                elif entry.device not in members:
                    return Refusal("not_joined")
                elif entry.ballot != room.ballot:
                    return Refusal("vote_closed")
                else:
                    votes[entry.device] = entry.answer
                return None

            outcomes = [take(entry) for entry in entries]
            if joining:
                database.execute(_devices.insert(), [{"code": code, "device": device} for device in joining])
            added = len(joining) + _replace_answers(database, room, votes)
            _update(database, room, joined=room.joined + len(joining), size=room.size + ROW_BYTES * added)
        return outcomes

    def snapshot(self, code: str) -> Snapshot | None:
        with self.engine.connect() as database:
            if not (room := _room(database, code)):
                return None
            found = Snapshot(room, ({}, {}))
            asked = sql.select(_answers.c.round, _answers.c.device, _answers.c.answer)
            asked = asked.where(_answers.c.code == code, _answers.c.moment == room.position.index)
            for number, device, answer in database.execute(asked).all():
                found.rounds[number][device] = json.loads(answer)
            return found

    def tally_versions(self, codes: Sequence[str]) -> dict[str, int]:
        asked = sql.select(_rooms.c.code, _rooms.c.tally_version)
        with self.engine.connect() as database:
            rows = database.execute(asked.where(_rooms.c.code.in_(codes), _rooms.c.expires > time.time()))
            return {row.code: row.tally_version for row in rows}

    def source(self, code: str) -> bytes:
        with self.engine.connect() as database:
            return database.scalar(sql.select(_sources.c.source).where(_sources.c.code == code)) or b""

    def answers(self, code: str) -> list[tuple[int, int, str, Answer]]:
        """Each with its moment, round and device."""
        with self.engine.connect() as database:
            rows = database.execute(_answers.select().where(_answers.c.code == code))
            return sorted((row.moment, row.round, row.device, json.loads(row.answer)) for row in rows)

    def delete(self, code: str) -> None:
        with self.engine.begin() as database:
            for table in (_rooms, _answers, _devices, _sources):
                database.execute(table.delete().where(table.c.code == code))

    def sweep(self) -> None:
        """Delete the rooms that have expired."""
        expired = sql.select(_rooms.c.code).where(_rooms.c.expires <= time.time())
        with self.engine.begin() as database:
            for table in (_answers, _devices, _sources, _rooms):
                database.execute(table.delete().where(table.c.code.in_(expired)))

    @contextmanager
    def _changing(self, code: str) -> Iterator[tuple[sql.Connection, Room]]:
        """Writing first locks the room, so no replica can take an answer while another closes the vote."""
        with self.engine.begin() as database:
            counted = _rooms.update().values(tally_version=_rooms.c.tally_version + 1)
            database.execute(counted.where(_rooms.c.code == code))
            if not (room := _room(database, code)):
                raise Refusal("no_room")
            yield database, room


def _room(database: sql.Connection, code: str) -> Room | None:
    row = database.execute(
        _rooms.select().where(_rooms.c.code == code, _rooms.c.expires > time.time())
    ).first()
    if row is None:
        return None
    parsed = {"position": Position(**json.loads(row.position)), "furthest": json.loads(row.furthest)}
    return Room(**row._asdict() | parsed)


def _update(database: sql.Connection, room: Room, **values: object) -> None:
    database.execute(_rooms.update().where(_rooms.c.code == room.code).values(values))


def _placed(room: Room, position: Position) -> dict[str, str]:
    reached = {str(position.index): max(position.step, room.furthest.get(str(position.index), 0))}
    return {"position": json.dumps(asdict(position)), "furthest": json.dumps({**room.furthest, **reached})}


def _replace_answers(database: sql.Connection, room: Room, votes: Mapping[str, Answer]) -> int:
    """Returns how many of them are new."""
    if not votes:
        return 0
    ballot = {"code": room.code, "moment": room.position.index, "round": room.position.round}
    replaced = database.execute(
        _answers.delete().filter_by(**ballot).where(_answers.c.device.in_(votes))
    ).rowcount
    rows = [ballot | {"device": device, "answer": json.dumps(answer)} for device, answer in votes.items()]
    database.execute(_answers.insert(), rows)
    return len(votes) - replaced


def _free_bytes(database: sql.Connection, room_size: int) -> int:
    stored = int(database.scalar(sql.select(sql.func.sum(_rooms.c.size))) or 0)
    return min(limits.MOST_ROOM_BYTES - room_size, limits.MOST_STORED_BYTES - stored)


def _expiry() -> int:
    return int(time.time()) + limits.LIFE_SECONDS
