"""The rooms' routes. Secrets travel in bodies, which proxies neither strip nor log."""

import asyncio
import json
import time
from dataclasses import replace
from hmac import compare_digest
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from logit_lab.engine.cache import digest
from logit_lab.engine.words import DEFAULT_LANGUAGE
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.document import without_notes
from logit_lab.lecture.faults import BadLecture
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.model import Lecture
from logit_lab.lecture.slides import LONGEST_TEXT
from logit_lab.room import limits, page
from logit_lab.room.films import Films, Order, may_have
from logit_lab.room.guesses import Guesses
from logit_lab.room.limits import Rates, Refusal
from logit_lab.room.live import LiveRoom, LiveRooms
from logit_lab.room.messages import (
    UNCACHED,
    Fields,
    address_of,
    code_in,
    code_of,
    read_fields,
    refuse,
    reply,
    with_true_addresses,
    zipped_reply,
)
from logit_lab.room.model import Position, Vote
from logit_lab.room.results import checked_answer, results_csv, tally
from logit_lab.room.screen import index_of, position_in, screen


class RoomRoutes:
    def __init__(self) -> None:
        self.rooms, self.rates, self.guesses = LiveRooms(), Rates(), Guesses()
        self.films = Films(self.rates.device_films)
        self._page: asyncio.Future[bytes] | None = None

    def routes(self, root: str) -> list[BaseRoute]:
        """`root` is the app's own path, such as "" or "/stats"."""
        lecturers = (self.move, self.reset, self.close, self.delete, self.tally, self.results)
        of_a_room = (self.state, self.answer, *lecturers)
        inside = [
            *(Route(f"/{action.__name__}", action, methods=["POST"]) for action in (self.check, self.open)),
            *(Route(f"/{{code}}/{action.__name__}", action, methods=["POST"]) for action in of_a_room),
            Route("/{code}/film", self.film),
            Route("/{code}/page/{name}", self.page_of_slides),
            Route("/{code}/", lambda incoming: RedirectResponse(f"../{code_in(incoming)}")),
            Route("/scripts", self.scripts),
            Route("/{code}", self.page),
            Route("/", self.page),
        ]
        handlers = {Refusal: refuse, HTTPException: refuse}
        app = with_true_addresses(Starlette(routes=inside, exception_handlers=handlers))
        # A redirect's address is relative, because a proxy may have taken a prefix off the path.
        return [Route(f"{root}/room", lambda incoming: RedirectResponse("room/")), Mount(f"{root}/room", app)]

    async def _zipped_page(self) -> bytes:
        """The first call packs the scripts, which takes seconds."""
        self._page = self._page or asyncio.ensure_future(asyncio.to_thread(page.page))
        return await asyncio.shield(self._page)

    async def _room(self, incoming: Request) -> LiveRoom:
        address, code = address_of(incoming), code_in(incoming)
        self.guesses.allow(address, code)
        live = await self.rooms.find(code)
        self.guesses.hit(address, code)
        return live

    # A student's phone

    async def page(self, incoming: Request) -> Response:
        return zipped_reply(incoming, await self._zipped_page(), "text/html", "no-cache")

    async def scripts(self, incoming: Request) -> Response:
        await self._zipped_page()
        return zipped_reply(incoming, page.picture_scripts(), "text/plain", "max-age=31536000, immutable")

    async def _member(self, incoming: Request) -> tuple[LiveRoom, Fields, str]:
        """A phone joins by asking for anything, so it needs no help to come back to a room that was lost."""
        fields = await read_fields(incoming)
        self.rates.device.spend(device := fields.hashed("device"))
        live = await self._room(incoming)
        await self._admit(live, device)
        return live, fields, device

    async def _admit(self, live: LiveRoom, device: str) -> None:
        if device not in live.devices and not live.room.closed:
            await self.rooms.record(live, device)
            live.devices.add(device)

    async def state(self, incoming: Request) -> Response:
        """Held until the room has moved on from the version `since`."""
        live, fields, device = await self._member(incoming)
        since, hold, language = fields.get("since", int, 0), fields.hold, fields.language
        if since > live.room.version:
            await self.rooms.refresh(live)
        if since == live.room.version:
            await self.rooms.hold(live, live.moved, hold)
        if since == live.room.version:
            return reply({"version": since, "same": True})
        if language not in live.screens:
            shown = screen(live.lecture(language), live.room, live.rounds, language)
            live.screens[language] = json.dumps(shown, ensure_ascii=False, separators=(",", ":")).encode()
        mine = json.dumps([answers.get(device) for answers in live.rounds]).encode()
        return Response(
            b'{"mine":%s,%s' % (mine, live.screens[language][1:]), 200, UNCACHED, "application/json"
        )

    async def answer(self, incoming: Request) -> Response:
        live, fields, device = await self._member(incoming)
        if (ballot := fields.get("ballot", str)) != live.room.ballot:
            await self.rooms.refresh(live)
        if ballot != live.room.ballot:
            raise Refusal("vote_closed")
        moment = live.lecture(DEFAULT_LANGUAGE).moments[live.room.position.index]
        await self.rooms.record(
            live, Vote(device, ballot, checked_answer(moment, fields.given.get("answer")))
        )
        return reply({"counted": True})

    async def film(self, incoming: Request) -> Response:
        """The address holds the whole query, so the response can be kept."""
        if len(incoming.scope["query_string"]) > limits.LARGEST_BODY:
            raise Refusal("too_large")
        live, fields = await self._room(incoming), Fields(dict(incoming.query_params))
        query, student = dict(parse_qsl(fields.get("query", str, ""))), None
        is_preview = "preview" in fields.given
        if "device" in fields.given:
            # A drag must not use up what the phone needs for its release, or its answer.
            (self.rates.previews if is_preview else self.rates.device).spend(
                student := fields.hashed("device")
            )
            await self._admit(live, student)

        def is_allowed() -> bool:
            room = live.room
            is_present = not room.closed and fields.get("moment", str) == str(room.position.index)
            return is_present and may_have(
                live.lecture(DEFAULT_LANGUAGE), room.position, query, bool(student)
            )

        # Another replica may have told the phone of a move that this one has yet to see.
        if not is_allowed():
            await self.rooms.refresh(live)
            if not is_allowed():
                raise Refusal("not_shown")

        async def is_wanted() -> bool:
            return is_allowed() and not await incoming.is_disconnected()

        order = Order(
            live.lecture(fields.language), live.room.position.index, query, fields.language, is_preview
        )
        zipped, lasts = await self.films.get(live.room.code, order, student, is_wanted)
        return zipped_reply(incoming, zipped, "application/json", "max-age=3600" if lasts else "no-store")

    async def page_of_slides(self, incoming: Request) -> Response:
        image = await self.rooms.page(await self._room(incoming), incoming.path_params["name"])
        headers = {"Cache-Control": "max-age=3600, immutable", "X-Content-Type-Options": "nosniff"}
        return Response(image, 200, headers, "image/jpeg")

    # The lecturer's browser

    async def check(self, incoming: Request) -> Response:
        """Shows that a POST gets through, that its body does, and that the store works."""
        fields = await read_fields(incoming)
        self.rates.lecturer.spend(address_of(incoming))
        await self.rooms.database.run(lambda store: store.tally_versions([]))
        await self._zipped_page()
        return reply({"echo": fields.get("echo", str)})

    async def open(self, incoming: Request) -> Response:
        self.rates.openings.spend(address_of(incoming))
        fields = await read_fields(incoming, limits.LARGEST_OPENING)
        key_hash, source = fields.hashed("key"), fields.get("source", str, "").encode()
        name, lecture, source = await asyncio.to_thread(_lecture_in, fields.get("lecture", str, ""), source)
        if fields.get("edition", str) != lecture.edition:
            raise Refusal("other_edition")
        code, position = code_of(key_hash), _position(lecture, fields)
        reserved = limits.LARGEST_PAGE if lecture.slides else 0
        await self.rooms.database.run(
            lambda store: store.open(code, key_hash, name, source, position, reserved)
        )
        self.guesses.hit(address_of(incoming), code)
        # It may have been open already.
        _lecture_of(live := await self.rooms.find(code), fields)
        await self._keep(live)
        return reply({"code": code})

    async def _keep(self, live: LiveRoom) -> None:
        """A room that its lecturer is using has not expired, whatever the clock says."""
        if live.room.expires <= time.time():
            await self.rooms.change(live, lambda store: store.renew(live.room))

    async def _lecturer(
        self, incoming: Request, largest: int = limits.LARGEST_BODY
    ) -> tuple[LiveRoom, Fields]:
        fields = await read_fields(incoming, largest)
        key_hash, live = fields.hashed("key"), await self._room(incoming)
        if not compare_digest(key_hash, live.room.key_hash):
            raise Refusal("wrong_key")
        self.rates.lecturer.spend(key_hash)
        await self._keep(live)
        return live, fields

    async def move(self, incoming: Request) -> Response:
        live, fields = await self._lecturer(incoming, limits.LARGEST_MOVE)
        position = _position(lecture := _lecture_of(live, fields), fields)
        if image := fields.jpeg("page") if lecture.moments[position.index].page else b"":
            text = fields.get("pageText", str, "")[:LONGEST_TEXT]
            position = replace(position, page=digest(image), page_text=text)
        await self.rooms.change(live, lambda store: store.move(live.room, position, image))
        return _tally(live)

    async def reset(self, incoming: Request) -> Response:
        live, fields = await self._lecturer(incoming)
        index = index_of(_lecture_of(live, fields), fields.get("moment", str))
        if (first_round := fields.get("round", int)) not in (0, 1):
            raise Refusal("malformed")
        await self.rooms.change(live, lambda store: store.reset(live.room, index, first_round))
        return _tally(live)

    async def close(self, incoming: Request) -> Response:
        live, fields = await self._lecturer(incoming)
        onward = fields.code("onward")
        await self.rooms.change(live, lambda store: store.close(live.room, onward))
        return _tally(live)

    async def delete(self, incoming: Request) -> Response:
        live, _ = await self._lecturer(incoming)
        await self.rooms.delete(live)
        return reply({"deleted": True})

    async def tally(self, incoming: Request) -> Response:
        live, fields = await self._lecturer(incoming)
        if (since := fields.get("since", int, 0)) == live.room.tally_version and not live.is_stale:
            await self.rooms.hold(live, live.counted, fields.hold)
        if live.is_stale or not 0 < since <= live.room.tally_version:
            await self.rooms.refresh(live)
        return _tally(live)

    async def results(self, incoming: Request) -> Response:
        live, fields = await self._lecturer(incoming)
        self.rates.results.spend(live.room.code)
        answers = await self.rooms.database.run(lambda store: store.answers(live.room.code))
        table = await asyncio.to_thread(results_csv, live.lecture(fields.language), answers)
        return reply({"csv": table.decode()})


def _lecture_in(name: str, source: bytes) -> tuple[str, Lecture, bytes]:
    """Its name in the store, the lecture, and all of it that may be stored."""
    is_built_in = name in NAMES and not source
    try:
        lecture = built_in(name, DEFAULT_LANGUAGE) if is_built_in else read_lecture(source)
        # Written afresh, it must still be within the limits on a file.
        stored = read_lecture(without_notes(lecture.source))
    except BadLecture:
        raise Refusal("malformed") from None
    return name if is_built_in else lecture.edition, lecture, stored.source


def _lecture_of(live: LiveRoom, fields: Fields) -> Lecture:
    """The room's lecture, if it is the one on the projector."""
    if fields.get("edition", str) != live.edition:
        raise Refusal("other_edition")
    return live.lecture(DEFAULT_LANGUAGE)


def _position(lecture: Lecture, fields: Fields) -> Position:
    if len(json.dumps(changes := fields.texts("changes"))) > limits.LARGEST_BODY:
        raise Refusal("too_large")
    return position_in(lecture, fields.get("moment", str), fields.get("step", int, 0), changes)


def _tally(live: LiveRoom) -> Response:
    return reply(tally(live.lecture(DEFAULT_LANGUAGE), live.room, live.rounds))
