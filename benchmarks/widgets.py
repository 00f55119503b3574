"""What the browser tells the server about its widgets."""

from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Self
from urllib.parse import urlsplit
from uuid import uuid4

from streamlit.proto.Common_pb2 import DoubleArray, StringArray
from streamlit.proto.Slider_pb2 import Slider as SliderProto
from streamlit.proto.WidgetStates_pb2 import WidgetState

XSRF_COOKIE = "_streamlit_xsrf"


@dataclass(frozen=True)
class Slider:
    """Positions are counted in stops from the left end."""

    id: str
    fragment: str
    values: list[str] | list[float]
    stop: int

    @classmethod
    def read(cls, proto: SliderProto, fragment: str, state: WidgetState | None) -> Self:
        if proto.options:
            options = list(proto.options)
            stop = options.index(state.string_array_value.data[0]) if state else int(proto.default[0])
            return cls(proto.id, fragment, options, stop)
        value = state.double_array_value.data[0] if state else proto.default[0]
        last, stop = (round((end - proto.min) / proto.step) for end in (proto.max, value))
        return cls(proto.id, fragment, [round(proto.min + i * proto.step, 9) for i in range(last + 1)], stop)

    @property
    def name(self) -> str:
        """That of its control, out of the key that dashboard/widgets.py gives it."""
        return self.id.partition("-control_")[2].rpartition("-")[0]

    def state_at(self, stop: int) -> WidgetState:
        value = self.values[stop]
        if isinstance(value, str):
            return WidgetState(id=self.id, string_array_value=StringArray(data=[value]))
        return WidgetState(id=self.id, double_array_value=DoubleArray(data=[value]))


def put_file(url: str, path: str, name: str, content: bytes) -> None:
    """A file goes over HTTP, with the token that the health check hands to every browser."""
    boundary = uuid4().hex
    head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request("GET", "/_stcore/health")
        with connection.getresponse() as health:
            token = SimpleCookie(health.headers["Set-Cookie"])[XSRF_COOKIE].value
            health.read()
        headers = {
            "Content-Type": f"multipart/form-data; boundary={boundary}",
            "Cookie": f"{XSRF_COOKIE}={token}",
            "X-Xsrftoken": token,
        }
        connection.request("PUT", path, head.encode() + content + f"\r\n--{boundary}--\r\n".encode(), headers)
        if (status := connection.getresponse().status) >= 300:
            raise OSError(f"the upload was answered with status {status}")
