"""The room's baseline: the same requests, answered from memory with about as many bytes."""

import asyncio
import os
from base64 import b64decode
from contextlib import suppress
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

FILES = {"0": os.urandom(10_000), "scripts": os.urandom(330_000), "film": os.urandom(30_000)}
screen: dict[str, Any] = {"version": 1, "index": 0, "ballot": "", "picture": {"rules": {}, "query": {}}}
tally: dict[str, Any] = {"version": 1, "code": "0", "rounds": [[0]]}
news = {"state": asyncio.Event(), "tally": asyncio.Event()}


def announce(name: str, changed: dict[str, Any]) -> None:
    changed["version"] += 1
    news[name].set()
    news[name] = asyncio.Event()


async def respond(request: Request) -> Response:
    name = request.url.path.rpartition("/")[2]
    if request.method == "GET":
        return Response(FILES[name], headers={"Content-Encoding": "gzip"})
    fields, shown = await request.json(), screen if name == "state" else tally
    if name == "move":
        screen.pop("page", None)
        if "page" in fields:
            FILES[fields["moment"]] = b64decode(fields["page"])
            screen["page"] = {"url": f"0/page/{fields['moment']}"}
        screen["index"], tally["rounds"] = fields["moment"], [[0]]
        announce("state", screen)
    elif name == "answer":
        tally["rounds"][0][0] += 1
        announce("tally", tally)
    elif fields.get("since") == shown["version"]:
        with suppress(TimeoutError):
            await asyncio.wait_for(news[name].wait(), fields["hold"])
    return JSONResponse(shown)


app = Starlette(routes=[Route("/{path:path}", respond, methods=["GET", "POST"])])
