"""A browser tab without the browser: it speaks Streamlit's WebSocket protocol, and draws nothing."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState, ContextInfo
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

from benchmarks.widgets import Slider, put_file

PATIENCE_SECONDS = 30
# The browser forgets a large message that this many runs have not used.
CACHE_RUNS = 2
STAGE, PREVIEWS = "logit_lab_stage_host", "logit_lab_previews"


class WrongAnswer(Exception):
    pass


@dataclass
class Cached:
    message: ForwardMsg
    last_run: int


class Tab:
    def __init__(self, url: str, socket: ClientConnection, patience: float) -> None:
        self.url, self.socket, self.patience = url, socket, patience
        self.session = self.page = self.query = self.uploader = ""
        self.runs = 0
        # For previews: their component, its fragment, its last reply, and what it says of the sliders.
        self.bridge = self.bridge_fragment = ""
        self.reply: dict[str, Any] = {}
        self.followed: dict[str, Any] = {}
        self.page_hashes: dict[str, str] = {}
        self.cache: dict[str, Cached] = {}
        # What the last run drew: when each kind of element came, the widgets' values and usable sliders.
        self.drawn: dict[str, float] = {}
        self.states: dict[str, WidgetState] = {}
        self.sliders: list[Slider] = []

    async def open(self, path: str) -> None:
        """The first call follows a link from outside, and later ones a link in the app."""
        parts = urlsplit(path)
        self.page, self.query, self.states = parts.path.strip("/"), parts.query, {}
        await self._rerun()

    async def move(self, slider: Slider, stop: int) -> None:
        self.states[slider.id] = slider.state_at(stop)
        await self._rerun(slider.fragment)
        if not any(other.id == slider.id and other.stop == stop for other in self.sliders):
            raise WrongAnswer("the slider did not stay where it was put")

    async def call(self, function: str, **given: object) -> Any:
        """Through the previews' bridge. It may be cancelled, as a release does not wait for it."""
        call = {"id": uuid4().hex, "name": function, "given": given}
        trigger = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self.bridge}__events",
            json_trigger_value=json.dumps([{"event": "call", "value": call}]),
        )
        await self._ask(self.bridge_fragment, trigger)
        while self.reply.get("id") != call["id"]:
            await self._receive_until("delta")
        if "result" not in self.reply:
            raise WrongAnswer(f"the call of {function} failed")
        return self.reply["result"]

    async def upload(self, name: str, content: bytes) -> None:
        request = FileURLsRequest(request_id=name, file_names=[name], session_id=self.session)
        await self.socket.send(BackMsg(file_urls_request=request).SerializeToString())
        urls = (await self._receive_until("file_urls_response")).file_urls_response.file_urls[0]
        await asyncio.to_thread(put_file, self.url, urls.upload_url, name, content)
        state = self.states[self.uploader] = WidgetState(id=self.uploader)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self._rerun()
        del self.states[state.id]

    async def _ask(self, fragment: str, *triggers: WidgetState) -> None:
        request = ClientState(
            query_string=self.query,
            widget_states=WidgetStates(widgets=[*self.states.values(), *triggers]),
            page_name="" if self.page in self.page_hashes else self.page,
            page_script_hash=self.page_hashes.get(self.page, ""),
            fragment_id=fragment,
            cached_message_hashes=self.cache,
            context_info=ContextInfo(url=f"{self.url}/{self.page}", locale="en-GB", color_scheme="light"),
        )
        await self.socket.send(BackMsg(rerun_script=request).SerializeToString())

    async def _rerun(self, fragment: str = "") -> None:
        await self._ask(fragment)
        status = ForwardMsg.FINISHED_EARLY_FOR_RERUN
        # The run of an earlier call may end first.
        while status == ForwardMsg.FINISHED_EARLY_FOR_RERUN or self.drawn.keys() <= {PREVIEWS}:
            self.drawn, self.sliders = {}, []
            status = (await self._receive_until("script_finished")).script_finished
        self.runs += 1
        self.cache = {
            key: cached
            for key, cached in self.cache.items()
            if self.runs - cached.last_run <= CACHE_RUNS
            or fragment not in ("", cached.message.delta.fragment_id)
        }

    async def _receive_until(self, wanted: str) -> ForwardMsg:
        async with asyncio.timeout(self.patience):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv(decode=False))
                self._note(message)
                if message.WhichOneof("type") == wanted:
                    return message

    def _note(self, message: ForwardMsg) -> None:
        match message.WhichOneof("type"):
            case "new_session":
                self.session = message.new_session.initialize.session_id
            case "navigation":
                self.page_hashes = {p.url_pathname: p.page_script_hash for p in message.navigation.app_pages}
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "ref_hash":
                self._note_element(self.cache[message.ref_hash].message)
            case "delta" if message.delta.HasField("new_element"):
                self._note_element(message)

    def _note_element(self, message: ForwardMsg) -> None:
        element, fragment = message.delta.new_element, message.delta.fragment_id
        kind = element.bidi_component.component_name or element.WhichOneof("type") or ""
        self.drawn[kind] = time.perf_counter()
        if message.metadata.cacheable and kind != PREVIEWS:
            self.cache[message.hash] = Cached(message, self.runs)
        if kind == STAGE:
            self.followed = json.loads(element.bidi_component.bytes.partition(b"\n")[0])["sliders"]
        if kind == PREVIEWS:
            self.bridge, self.bridge_fragment = element.bidi_component.id, fragment
            self.reply = json.loads(element.bidi_component.json)["reply"]
        if kind == "exception":
            raise WrongAnswer(f"{element.exception.type}: {element.exception.message}")
        if kind == "file_uploader":
            self.uploader = element.file_uploader.id
        if kind == "slider" and not element.slider.disabled:
            self.sliders.append(Slider.read(element.slider, fragment, self.states.get(element.slider.id)))


@asynccontextmanager
async def new_tab(url: str, patience: float = PATIENCE_SECONDS) -> AsyncIterator[Tab]:
    async with connect(
        f"ws{url.removeprefix('http')}/_stcore/stream",
        origin=Origin(url),
        subprotocols=[Subprotocol("streamlit")],
        open_timeout=PATIENCE_SECONDS,
        ping_interval=None,
        max_size=None,
        proxy=None,
    ) as socket:
        yield Tab(url, socket, patience)
