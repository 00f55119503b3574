"""Rooms and their answers, in SQLite or PostgreSQL. A method returns only after its commit.

Each statement is a round trip, and the database may be far away.
"""

import json
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite

from logit_lab.room import limits
from logit_lab.room.batch import Batch
from logit_lab.room.limits import Refusal
from logit_lab.room.model import Answer, Position, Room, Rounds, Snapshot, Vote

SCHEMA = 2

# Versions start from the time, so that those of a room that was lost and opened again go on growing.
# The clock is read only once, since it may be set back.
_EPOCH_NS = time.time_ns() - time.monotonic_ns()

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
# Only the page of the slides that was shown last, so a room holds none that the class may not have.
_pages = _of_a_room("pages", sql.Column("image", sql.LargeBinary, nullable=False))
_devices = _of_a_room("devices", sql.Column("device", sql.Text, primary_key=True))
_answers = _of_a_room(
    "answers",
    sql.Column("moment", sql.Integer, primary_key=True),
    sql.Column("round", sql.Integer, primary_key=True),
    sql.Column("device", sql.Text, primary_key=True),
    sql.Column("answer", sql.Text, nullable=False),
)


class Store:
    """A room is there until it is deleted. Only `sweep` asks whether its time is up."""

    def __init__(self, engine: sql.Engine) -> None:
        self._engine, self._is_a_file = engine, engine.name == "sqlite"
        self._without_transaction = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._insert = sqlite.insert if self._is_a_file else postgresql.insert
        with engine.begin() as database:
            if self._is_a_file:
                database.exec_driver_sql("PRAGMA journal_mode = WAL")
            else:
                # Replicas that start together would each try to make the tables.
                database.execute(sql.select(sql.func.pg_advisory_xact_lock(1)))
            database.execute(sql.schema.CreateTable(_schema, if_not_exists=True))
            found = database.scalar(sql.select(_schema.c.version))
            if found is None or found < SCHEMA:
                # Schema 1 lacks only the table of pages.
                database.execute(_schema.delete())
                database.execute(_schema.insert().values(version=SCHEMA))
                for table in (_rooms, _sources, _pages, _devices, _answers):
                    database.execute(sql.schema.CreateTable(table, if_not_exists=True))
            elif found > SCHEMA:
                raise Refusal("store_newer")

    def open(
        self, code: str, key_hash: str, lecture: str, source: bytes, position: Position, reserved: int = 0
    ) -> None:
        """Opening the same room again changes nothing. `reserved` is the bytes that a page may take."""
        size = len(source) + reserved
        with self._engine.begin() as database:
            if found := _room(database, code):
                if found.key_hash != key_hash:
                    raise Refusal("code_taken")
                return
            rooms, stored = database.execute(sql.select(sql.func.count(), sql.func.sum(_rooms.c.size))).one()
            free = min(limits.MOST_ROOM_BYTES, limits.MOST_STORED_BYTES - (stored or 0))
            if rooms >= limits.MOST_ROOMS or size > free:
                raise Refusal("store_full")
            version = (_EPOCH_NS + time.monotonic_ns()) // 1000
            room = Room(code, key_hash, lecture, position, {}, 0, False, version, version, 0, size, _expiry())
            for table, row in ((_rooms, _row(_moved(room, position))), (_sources, {"source": source})):
                # Two tabs may open it at once.
                database.execute(self._insert(table).values(row | {"code": code}).on_conflict_do_nothing())

    def move(self, known: Room, position: Position, image: bytes = b"") -> Snapshot:
        with self._changing(known, only_if_open=True) as (database, room):
            if image and position.page != room.position.page:
                insert = self._insert(_pages).values(code=room.code, image=image)
                database.execute(
                    insert.on_conflict_do_update(
                        index_elements=["code"], set_={"image": insert.excluded.image}
                    )
                )
            return _show(database, replace(_moved(room, position), expires=_expiry()))

    def reset(self, known: Room, index: int, first_round: int) -> Snapshot:
        """Forget a moment's answers from this round on."""
        with self._changing(known, only_if_open=True) as (database, room):
            lost = _answers.c.code == room.code, _answers.c.moment == index, _answers.c.round >= first_round
            size = room.size - limits.ROW_BYTES * database.execute(_answers.delete().where(*lost)).rowcount
            return _show(database, replace(room, resets=room.resets + 1, size=size))

    def close(self, known: Room, onward: str = "") -> Snapshot:
        with self._changing(known) as (database, room):
            last = replace(room.position, onward=onward)
            return _show(database, replace(room, position=last, closed=True))

    def renew(self, known: Room) -> Snapshot:
        with self._changing(known) as (database, room):
            return _show(database, replace(room, expires=_expiry()))

    def record(self, known: Room, entries: Sequence[str | Vote]) -> tuple[Snapshot, list[Refusal | None]]:
        """Let devices join and vote, all in one commit. Each entry gets its own outcome."""
        with self._changing(known) as (database, room):
            named = {entry if isinstance(entry, str) else entry.device for entry in entries}
            rounds, members = _rounds_and_members(database, room, named)
            batch = Batch(room, rounds[room.position.round or 0], members)
            outcomes = [batch.take(entry) for entry in entries]
            if batch.joining:
                database.execute(_devices.insert(), [{"code": room.code, "device": d} for d in batch.joining])
            if batch.votes:
                self._save_answers(database, room, batch.votes)
            if batch.added:
                size = room.size + limits.ROW_BYTES * batch.added
                _save(database, room := replace(room, joined=room.joined + len(batch.joining), size=size))
            return Snapshot(room, rounds), outcomes

    def _save_answers(self, database: sql.Connection, room: Room, votes: Mapping[str, Answer]) -> None:
        ballot = {"code": room.code, "moment": room.position.index, "round": room.position.round}
        rows = [ballot | {"device": device, "answer": json.dumps(answer)} for device, answer in votes.items()]
        insert = self._insert(_answers)
        changed = {"answer": insert.excluded.answer}
        database.execute(
            insert.on_conflict_do_update(index_elements=_answers.primary_key, set_=changed), rows
        )

    def snapshot(self, code: str) -> Snapshot:
        with self._without_transaction.connect() as database:
            if not (room := _room(database, code)):
                raise Refusal("no_room")
            return Snapshot(room, _rounds_and_members(database, room)[0])

    def tally_versions(self, codes: Sequence[str]) -> dict[str, int]:
        asked = sql.select(_rooms.c.code, _rooms.c.tally_version).where(_rooms.c.code.in_(codes))
        with self._without_transaction.connect() as database:
            return {row.code: row.tally_version for row in database.execute(asked)}

    def source(self, code: str) -> bytes:
        with self._without_transaction.connect() as database:
            if not (source := database.scalar(sql.select(_sources.c.source).where(_sources.c.code == code))):
                raise Refusal("no_room")
            return source

    def page(self, code: str) -> bytes:
        with self._without_transaction.connect() as database:
            return database.scalar(sql.select(_pages.c.image).where(_pages.c.code == code)) or b""

    def answers(self, code: str) -> list[tuple[int, int, str, Answer]]:
        """Each with its moment, round and device."""
        with self._without_transaction.connect() as database:
            rows = database.execute(_answers.select().where(_answers.c.code == code))
            return sorted((row.moment, row.round, row.device, json.loads(row.answer)) for row in rows)

    def follow_clock(self, jump: int) -> None:
        """The clock has been set by so many seconds. No room loses life by it, or has more than a new one."""
        later, latest = _rooms.c.expires + max(jump, 0), _expiry()
        with self._engine.begin() as database:
            database.execute(_rooms.update().values(expires=sql.case((later < latest, later), else_=latest)))

    def delete(self, code: str) -> None:
        self._erase(_rooms.c.code == code)

    def sweep(self, now: float) -> None:
        self._erase(_rooms.c.expires <= int(now))

    def _erase(self, which: sql.ColumnElement[bool]) -> None:
        with self._engine.begin() as database:
            # The rooms go first, so that no change can add to them meanwhile.
            codes = database.scalars(_rooms.delete().where(which).returning(_rooms.c.code)).all()
            for table in (_answers, _devices, _sources, _pages) if codes else ():
                database.execute(table.delete().where(table.c.code.in_(codes)))
        if codes and self._is_a_file:
            with self._without_transaction.connect() as database:
                # The log still holds the rows as they were written.
                database.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _changing(self, known: Room, only_if_open: bool = False) -> Iterator[tuple[sql.Connection, Room]]:
        """Writing first locks the room, so no replica can take an answer while another closes the vote."""
        counted = _rooms.update().values(tally_version=_rooms.c.tally_version + 1).returning(_rooms)
        with self._engine.begin() as database:
            room = _room_in(database.execute(counted.where(_rooms.c.code == known.code)).first())
            if not room or not room.is_same(known):
                raise Refusal("no_room")
            if only_if_open and room.closed:
                raise Refusal("closed")
            yield database, room


def _room(database: sql.Connection, code: str) -> Room | None:
    return _room_in(database.execute(_rooms.select().where(_rooms.c.code == code)).first())


def _room_in(row: sql.Row[Any] | None) -> Room | None:
    if row is None:
        return None
    parsed = {"position": Position(**json.loads(row.position)), "furthest": json.loads(row.furthest)}
    return Room(**row._asdict() | parsed)


def _row(room: Room) -> dict[str, Any]:
    return vars(room) | {"position": json.dumps(asdict(room.position)), "furthest": json.dumps(room.furthest)}


def _save(database: sql.Connection, room: Room) -> None:
    database.execute(_rooms.update().where(_rooms.c.code == room.code).values(_row(room)))


def _show(database: sql.Connection, room: Room) -> Snapshot:
    """Save a change that the phones must see."""
    _save(database, room := replace(room, version=room.version + 1))
    return Snapshot(room, _rounds_and_members(database, room)[0])


def _moved(room: Room, position: Position) -> Room:
    reached = {str(position.index): max(position.step, room.furthest.get(str(position.index), 0))}
    return replace(room, position=position, furthest={**room.furthest, **reached})


def _rounds_and_members(
    database: sql.Connection, room: Room, devices: Collection[str] = ()
) -> tuple[Rounds, set[str]]:
    """The present moment's answers, and which of these devices have joined."""
    answered = sql.select(_answers.c.device, _answers.c.round, _answers.c.answer)
    answered = answered.where(_answers.c.code == room.code, _answers.c.moment == room.position.index)
    joined = sql.select(_devices.c.device, sql.null(), sql.null())
    joined = joined.where(_devices.c.code == room.code, _devices.c.device.in_(devices))
    rounds: Rounds = ({}, {})
    members = set()
    for device, number, answer in database.execute(answered.union_all(joined)).all():
        members.add(device)
        if answer:
            rounds[number][device] = json.loads(answer)
    return rounds, members


def _expiry() -> int:
    return int(time.time()) + limits.LIFE_SECONDS
