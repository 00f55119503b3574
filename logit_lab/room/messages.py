"""Reads a request within the limits, and writes the responses. Nothing else has checked a route's input."""

import asyncio
import gzip
import json
import os
import re
from base64 import b64decode
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from logit_lab.engine.words import DEFAULT_LANGUAGE, Words, languages
from logit_lab.room import limits
from logit_lab.room.limits import Refusal

Value = TypeVar("Value")

CODE_DIGITS = 8
UNCACHED = {"Cache-Control": "no-store"}
_MAPPED = "::ffff:"
_SECRET = re.compile(r"[0-9a-f]{32}")
_CODE = re.compile(rf"[0-9]{{{CODE_DIGITS}}}")


@dataclass(frozen=True)
class Fields:
    given: dict[str, Any]

    def get(self, name: str, kind: type[Value], default: Value | None = None) -> Value:
        """Without a default it is required."""
        value = self.given.get(name, default)
        if type(value) is not kind:
            raise Refusal("malformed")
        return value

    def hashed(self, name: str) -> str:
        """A lecturer's key or a phone's name for itself. Only the hash is ever kept."""
        if not _SECRET.fullmatch(secret := self.get(name, str)):
            raise Refusal("malformed")
        return sha256(secret.encode()).hexdigest()[:32]

    def code(self, name: str) -> str:
        """A room's code, or "" if none is given."""
        if (code := self.get(name, str, "")) and not _CODE.fullmatch(code):
            raise Refusal("malformed")
        return code

    def jpeg(self, name: str) -> bytes:
        """Empty if none is given."""
        try:
            image = b64decode(self.get(name, str, ""), validate=True)
        except ValueError:
            raise Refusal("malformed") from None
        if image and not image.startswith(b"\xff\xd8\xff"):
            raise Refusal("malformed")
        if len(image) > limits.LARGEST_PAGE:
            raise Refusal("too_large")
        return image

    def texts(self, name: str) -> dict[str, str]:
        texts = self.get(name, dict, {})
        if not all(type(text) is str for text in texts.values()):
            raise Refusal("malformed")
        return texts

    @property
    def language(self) -> str:
        asked = self.get("lang", str, DEFAULT_LANGUAGE)
        return asked if asked in languages() else DEFAULT_LANGUAGE

    @property
    def hold(self) -> int:
        """The seconds for which the browser will wait for news."""
        return max(0, min(self.get("hold", int, 0), limits.LONGEST_HOLD_SECONDS))


def code_of(key_hash: str) -> str:
    """The key decides the code, so a room that was lost opens again under the same one."""
    return f"{int(key_hash, 16) % 10**CODE_DIGITS:0{CODE_DIGITS}}"


def code_in(incoming: Request) -> str:
    if not _CODE.fullmatch(code := incoming.path_params["code"]):
        raise Refusal("no_room")
    return code


def with_true_addresses(app: Any) -> ASGIApp:
    """On `::`, a proxy at 127.0.0.1 is seen as ::ffff:127.0.0.1, which uvicorn does not know to trust."""
    forwarded: Any = ProxyHeadersMiddleware(app, os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1"))

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        host, port = scope.get("client") or ("", 0)
        if host.startswith(_MAPPED):
            await forwarded({**scope, "client": (host.removeprefix(_MAPPED), port)}, receive, send)
        else:
            await app(scope, receive, send)

    return serve


def address_of(incoming: Request) -> str:
    return incoming.client.host if incoming.client else ""


async def read_fields(incoming: Request, largest: int = limits.LARGEST_BODY) -> Fields:
    # Another site's page cannot send this type unless we allow it, and we do not.
    if not incoming.headers.get("content-type", "").startswith("application/json"):
        raise Refusal("malformed")
    body = bytearray()
    try:
        if int(incoming.headers.get("content-length", 0)) > largest:
            raise Refusal("too_large")
        async with asyncio.timeout(limits.LONGEST_UPLOAD_SECONDS):
            async for part in incoming.stream():
                body += part
                if len(body) > largest:
                    raise Refusal("too_large")
        given = json.loads(body.decode())
        # JSON can spell half a character, which nothing else can hold.
        json.dumps(given, ensure_ascii=False).encode()
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal("malformed") from None
    except TimeoutError:
        raise Refusal("too_slow") from None
    if type(given) is not dict:
        raise Refusal("malformed")
    return Fields(given)


def reply(contents: dict[str, Any], status: int = 200) -> Response:
    return JSONResponse(contents, status, UNCACHED)


async def refuse(incoming: Request, error: Exception) -> Response:
    """Also for a path or a method that has no route."""
    refusal = error if isinstance(error, Refusal) else Refusal("malformed")
    message = Words(DEFAULT_LANGUAGE, ("room",)).plain(f"refused.{refusal.reason}")
    return reply(
        {"refused": refusal.reason, "message": message}, getattr(error, "status_code", refusal.status)
    )


def zipped_reply(incoming: Request, zipped: bytes, media_type: str, caching: str) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" not in incoming.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(zipped), 200, headers, media_type)
    return Response(zipped, 200, headers | {"Content-Encoding": "gzip"}, media_type)
