"""Streamlit sends its scripts and styles uncompressed. This zips each of them once, and keeps it."""

import asyncio
import gzip
import re

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

KEPT_HEADERS = ("content-type", "cache-control")


class ZipStaticFiles:
    """ASGI middleware. It keeps only files that exist, so Streamlit's own folder bounds its memory."""

    def __init__(self, app: ASGIApp, root: str) -> None:
        self.app = app
        self.pattern = re.compile(rf"{re.escape(root)}/static/(js|css)/[\w.-]+\.\1")
        self.files: dict[str, asyncio.Task[tuple[bytes, dict[str, str]] | None]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted = scope.get("method") == "GET" and self.pattern.fullmatch(scope["path"])
        if wanted and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            path = scope["path"]
            if path not in self.files:
                self.files[path] = asyncio.create_task(self._zipped(scope))
            if found := await asyncio.shield(self.files[path]):
                return await Response(found[0], headers=found[1])(scope, receive, send)
            self.files.pop(path, None)
        await self.app(scope, receive, send)

    async def _zipped(self, scope: Scope) -> tuple[bytes, dict[str, str]] | None:
        sent = asyncio.Queue[Message]()
        # None of the visitor's headers go in, so nothing of theirs is in what everyone is then sent.
        await self.app({**scope, "headers": []}, asyncio.Queue[Message]().get, sent.put)
        messages = [sent.get_nowait() for _ in range(sent.qsize())]
        headers = Headers(raw=messages[0]["headers"])
        # A file that does not exist is answered with the app's page.
        if messages[0]["status"] != 200 or "html" in headers["content-type"]:
            return None
        body = await asyncio.to_thread(gzip.compress, b"".join(m.get("body", b"") for m in messages), 6)
        kept = {name: headers[name] for name in KEPT_HEADERS if name in headers}
        return body, kept | {"content-encoding": "gzip", "vary": "Accept-Encoding"}
