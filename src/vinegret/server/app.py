"""The application: the guard, the routes and the page."""

import mimetypes
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse

from .. import __version__
from ..rules.errors import VinegretError
from ..store.database import Database
from ..table.table import Refusal
from . import errors, sockets, tables, tools
from .allowance import Allowance, Turnstile
from .doors import Doors
from .guard import Guard
from .hall import HOUR, open_hall
from .settings import Settings

WEB = Path(__file__).parent.parent / "web"


class Cause(BaseModel):
    code: str
    message: str


class Error(BaseModel):
    error: Cause


def application(settings: Settings, database: Database, doors: Doors) -> FastAPI:
    limits = settings.limits
    rate = Turnstile(limits.rate, limits.burst)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        async with open_hall(database, limits) as hall:
            yield {
                "hall": hall,
                "doors": doors,
                "rate": rate,
                "new_tables": Allowance(limits.tables / HOUR, limits.tables),
                "reactions": Allowance(0.5, 5),
                "sockets": Counter(),
            }

    app = FastAPI(
        title="Vinegret",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # these two pages would load scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        responses={status: {"model": Error} for status in {422, *errors.STATUS.values()}},
    )
    for module in (sockets, tables, tools):
        app.include_router(module.routes)
    app.add_api_route("/healthz", health)
    app.add_api_route("/healthz", health, methods=["HEAD"], include_in_schema=False)
    app.add_api_route("/", page, methods=["GET", "HEAD"], include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows may say otherwise
    app.mount("/web", StaticFiles(directory=WEB))
    for kind in (VinegretError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=1500, compresslevel=5)
    app.add_middleware(Guard, settings=settings, rate=rate)
    return app


async def health() -> Response:
    return tables.answer({"vinegret": __version__})


async def page() -> Response:
    return FileResponse(WEB / "index.html")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, VinegretError):
        return errors.as_response(error, request.scope)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        refusal = Refusal("malformed", field=f"{first['loc'][-1]}: {first['msg']}")
        return errors.as_response(refusal, request.scope)
    assert isinstance(error, HTTPException)
    code = "wrong_method" if error.status_code == 405 else "no_route"
    response = errors.as_response(Refusal(code), request.scope)
    response.headers.update(error.headers or {})
    return response
