"""Downloads every file of a page's Export menu from a real server."""

import asyncio
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.tab import Tab, WrongAnswer


class ExportingTab(Tab):
    menu = menu_fragment = model_box = ""
    models: tuple[str, ...] = ()
    # Each button's label, and the id that asks for its file.
    buttons: dict[str, str]

    async def export_everything(self) -> dict[str, float]:
        """The seconds from the click to the last byte, for each file and for the menu itself."""
        started, self.models = time.perf_counter(), tuple[str, ...]()
        await self._set(WidgetState(id=self.menu, bool_value=True))
        seconds, first = {"Opening the menu": time.perf_counter() - started}, list(self.buttons)
        if not first:
            raise WrongAnswer("the Export menu has no files")
        for label in first:
            seconds[label] = await self._download(label)
        for model in self.models[1:]:
            await self._set(WidgetState(id=self.model_box, string_value=model))
            for label in self._model_buttons():
                seconds[f"{label} ({model})"] = await self._download(label)
        await self._set(WidgetState(id=self.menu, bool_value=False))
        return seconds

    def _model_buttons(self) -> Iterator[str]:
        return (label for label in self.buttons if label.startswith(("Predictions", "Training h", "Python")))

    async def _set(self, state: WidgetState) -> None:
        self.states[state.id], self.buttons = state, {}
        await self._rerun(self.menu_fragment)

    async def _download(self, label: str) -> float:
        started, click = time.perf_counter(), BackMsg()
        request = click.backend_operation_request
        request.request_id, request.session_id = label, self.session
        request.deferred_file.file_id = self.buttons[label]
        await self.socket.send(click.SerializeToString())
        answer = (await self._receive_until("backend_operation_response")).backend_operation_response
        if answer.error_msg or not await asyncio.to_thread(self._fetch, answer.deferred_file.url):
            raise WrongAnswer(f"{label}: {answer.error_msg or 'the file is empty'}")
        return time.perf_counter() - started

    def _fetch(self, path: str) -> bool:
        connection = HTTPConnection(urlsplit(self.url).netloc)
        connection.request("GET", path)
        with connection.getresponse() as response:
            return response.status == 200 and bool(response.read())

    def _note(self, message: ForwardMsg) -> None:
        super()._note(message)
        element, popover = message.delta.new_element, message.delta.add_block.popover
        if popover.id.endswith("export_menu"):
            self.menu, self.menu_fragment = popover.id, message.delta.fragment_id
        elif element.selectbox.label == "Model":
            self.model_box, self.models = element.selectbox.id, tuple(element.selectbox.options)
        elif "export_" in element.download_button.id:
            self.buttons[element.download_button.label] = element.download_button.deferred_file_id
