"""The page's files. A visitor asks for some ninety, so each is read and compressed only once."""

import gzip
import mimetypes
import zlib
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from .. import __version__
from ..rules.errors import Refusal

WEB = Path(__file__).parent.parent / "web"
# The registry of Windows may say otherwise, so it is not asked.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("application/manifest+json", ".webmanifest")


@cache
def _files() -> dict[str, bytes]:
    found = sorted(file for file in WEB.rglob("*") if file.is_file())
    return {file.relative_to(WEB).as_posix(): file.read_bytes() for file in found}


@cache
def release() -> str:
    """It changes with the page, so that a tab which is open through an upgrade can tell."""
    return f"{__version__}-{zlib.crc32(b''.join(_files().values())):08x}"


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], 6)


async def file(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    if name not in _files():
        raise Refusal("no_route")
    headers = {"ETag": f'W/"{release()}"', "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    content = _files()[name]
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = _compressed(name), "gzip"
    return Response(content, headers=headers, media_type=_TYPES.guess_type(name)[0])
