"""The protocol's types as JSON on the wire, and in the OpenAPI description."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import orjson
from fastapi import Response
from pydantic import TypeAdapter, ValidationError
from starlette.types import Receive, Scope, Send

from ..protocol.schema import Schemas
from ..rules.errors import Refusal
from .sender import wait_for_turn
from .traffic import LARGE

T = TypeVar("T")
SCHEMAS = Schemas()
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def read(command: type[T], text: str | bytes) -> T:
    """Routes call this themselves, after the table and the key are checked."""
    try:
        found: T = _adapter(command).validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"])) or "JSON"
        raise Refusal("malformed", field=f"{field}: {first['msg']}") from None
    return found


class Answer(Response):
    """It becomes bytes when its client's turn comes, and counts against him until he has them."""

    media_type = "application/json"

    def __init__(self, content: object) -> None:
        super().__init__()
        self._content = content

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        traffic, address = (
            scope["state"]["registry"].services.traffic,
            scope["state"]["client"].address,
        )
        await wait_for_turn(traffic, address, receive)
        body = orjson.dumps(self._content)
        traffic.spend(address, len(body))
        self.headers["content-length"] = str(len(body))
        start = {"status": self.status_code, "headers": self.raw_headers}
        with traffic.unread(address, len(body)):
            await send({"type": "http.response.start", **start})
            await send({"type": "http.response.body", "body": body, "more_body": len(body) > LARGE})
            if len(body) > LARGE:  # the last, empty part waits until there is room for it
                await send({"type": "http.response.body", "body": b""})


def answer(content: object) -> Response:
    return Answer(content)


def content(kind: object) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": SCHEMAS.of(kind)}}}


def describe(gives: object, takes: object = None, keyed: bool = False) -> dict[str, Any]:
    """A route's part of the description."""
    extra: dict[str, Any] = {"security": [{"HTTPBearer": []}]} if keyed else {}
    if takes:
        extra["requestBody"] = {"required": True} | content(takes)
    return {"openapi_extra": extra | {"responses": {"200": content(gives)}}}
