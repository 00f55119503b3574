"""A browser tab without the browser: it speaks Streamlit's WebSocket protocol, and draws nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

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


class WrongAnswer(Exception):
    pass


@dataclass
class Cached:
    kind: str
    fragment: str
    last_run: int


class Tab:
    def __init__(self, url: str, socket: ClientConnection, patience: float) -> None:
        self.url, self.socket, self.patience = url, socket, patience
        self.session = self.page = self.query = self.uploader = ""
        self.runs = 0
        self.page_hashes: dict[str, str] = {}
        self.cache: dict[str, Cached] = {}
        # What the last run drew: the kinds of element, the widgets' values and the sliders that can move.
        self.drawn: set[str] = set()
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

    async def _rerun(self, fragment: str = "") -> None:
        request = ClientState(
            query_string=self.query,
            widget_states=WidgetStates(widgets=self.states.values()),
            page_name="" if self.page in self.page_hashes else self.page,
            page_script_hash=self.page_hashes.get(self.page, ""),
            fragment_id=fragment,
            cached_message_hashes=self.cache,
            context_info=ContextInfo(url=f"{self.url}/{self.page}", locale="en-GB", color_scheme="light"),
        )
        await self.socket.send(BackMsg(rerun_script=request).SerializeToString())
        status = ForwardMsg.FINISHED_EARLY_FOR_RERUN
        while status == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            self.drawn, self.sliders = set(), []
            status = (await self._receive_until("script_finished")).script_finished
        self.runs += 1
        self.cache = {
            key: cached
            for key, cached in self.cache.items()
            if self.runs - cached.last_run <= CACHE_RUNS or fragment not in ("", cached.fragment)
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
                self.cache[message.ref_hash].last_run = self.runs
                self.drawn.add(self.cache[message.ref_hash].kind)
            case "delta" if message.delta.HasField("new_element"):
                self._note_element(message)

    def _note_element(self, message: ForwardMsg) -> None:
        element, fragment = message.delta.new_element, message.delta.fragment_id
        kind = element.bidi_component.component_name or element.WhichOneof("type") or ""
        self.drawn.add(kind)
        if message.metadata.cacheable:
            self.cache[message.hash] = Cached(kind, fragment, self.runs)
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
