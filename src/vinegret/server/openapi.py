"""The OpenAPI description, made from the operations and the protocol's types."""

from inspect import Parameter, getdoc
from typing import Any

from starlette.responses import Response

from .. import __version__
from ..host.operation import Operation, Who
from ..protocol.answers import Health, Refused
from ..protocol.schema import Schemas
from . import errors
from .api import API


def description() -> dict[str, Any]:
    schemas = Schemas()
    health = {"operationId": "health", "responses": _responses(schemas, Health)}
    paths: dict[str, dict[str, object]] = {"/healthz": {"get": health}}
    for operation in API:
        described = _operation(schemas, operation)
        paths.setdefault(f"/api/{operation.path}", {})[operation.method.lower()] = described
    key = {"HTTPBearer": {"type": "http", "scheme": "bearer"}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Vinegret", "version": __version__},
        "paths": paths,
        "components": {"schemas": schemas.named, "securitySchemes": key},
    }


def _operation(schemas: Schemas, operation: Operation) -> dict[str, object]:
    in_path, own = operation.pattern.groupindex, {one.name: one for one in operation.parameters}
    body = own.pop("body", None)
    described: dict[str, object] = {
        "operationId": operation.handler.__name__,
        "description": getdoc(operation.handler) or "",
        "parameters": [
            {
                "name": name,
                "in": "path" if name in in_path else "query",
                "required": name in in_path or own[name].default is Parameter.empty,
                "schema": schemas.of(own[name].annotation if name in own else str),
            }
            for name in {**in_path, **own}
        ],
        "responses": _responses(schemas, operation.gives),
    }
    if body:
        described["requestBody"] = {"required": True} | _content(schemas, body.annotation)
    if operation.who not in (Who.ANYBODY, Who.OWNER):
        described["security"] = [{"HTTPBearer": []}]
    return described


def _responses(schemas: Schemas, gives: object) -> dict[str, object]:
    refusal = {"description": "Refused"} | _content(schemas, Refused)
    refusals = {str(status): refusal for status in sorted({422, *errors.STATUS.values()})}
    return {"200": {"description": "Done"} | _content(schemas, gives), **refusals}


def _content(schemas: Schemas, kind: object) -> dict[str, object]:
    if kind is Response:
        return {"content": {"text/csv": {}}}
    return {"content": {"application/json": {"schema": schemas.of(kind)}}}
