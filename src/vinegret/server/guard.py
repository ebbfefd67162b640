"""Who the client is, and whether his request comes too often or from elsewhere."""

import asyncio
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..host.limits import Limits
from ..host.rate_limit import TokenBucket
from ..host.services import Client
from ..rules.errors import Refusal
from . import errors
from .settings import Settings

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"private, no-cache"),
]
_FORWARDED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
FLOOD_PAUSE = 0.1  # before a refusal, so that a flood slows itself down


class RateLimit:
    """Refuses a client over his rate. A burst within it is spread out, to leave others a turn."""

    def __init__(self, limits: Limits) -> None:
        self._allowed = TokenBucket(limits.rate, limits.burst)
        self._spread = TokenBucket.spreading(limits.rate)

    async def admit(self, address: str) -> None:
        await self._spread.wait(address)
        if not self._allowed.take(address):
            await asyncio.sleep(FLOOD_PAUSE)
            raise Refusal("too_fast")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, rate: RateLimit, release: str) -> None:
        self._app, self._settings, self._rate = app, settings, rate
        self._headers = [*_HEADERS, (b"vinegret-release", release.encode())]
        self._proxies = [ip_network(proxy, strict=False) for proxy in settings.proxies]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers]
            await send(message)

        try:
            scope["state"]["client"] = await self._admit(scope)
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        except Refusal as refusal:
            await errors.as_response(refusal, scope)(scope, receive, send_with_headers)

    async def _admit(self, scope: Scope) -> Client:
        headers = Headers(scope=scope)
        peer, host = scope["client"][0], headers.get("host", "")
        proxied = self._is_proxy(peer)
        if proxied:
            # Only the end of the list was written by proxies that we believe.
            hops = ",".join(headers.getlist("x-forwarded-for")).replace(",", " ").split()
            peer = next((hop for hop in reversed(hops) if not self._is_proxy(hop)), peer)
            host = headers.get("x-forwarded-host", host)
        await self._rate.admit(address := _network_of(peer))
        name = _split(f"//{host}")[0]
        on_loopback = is_loopback(self._settings.host) and is_loopback(scope["server"][0])
        # A stranger's page could otherwise point a name of its own at this machine.
        if on_loopback and not (proxied or is_loopback(name) or name in self._settings.host_names):
            raise Refusal("wrong_host", host=host)
        if "origin" in headers and _split(headers["origin"]) != _split(f"//{host}"):
            raise Refusal("wrong_origin")
        relayed = proxied or any(header in headers for header in _FORWARDED)
        return Client(address, is_loopback(peer) and is_loopback(name) and not relayed)

    def _is_proxy(self, address: str) -> bool:
        found = _ip(address) if self._proxies else None
        return found is not None and any(found in proxy for proxy in self._proxies)


def is_loopback(name: str) -> bool:
    return name == "localhost" or ((address := _ip(name)) is not None and address.is_loopback)


def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _network_of(peer: str) -> str:
    """One household has a whole /64 of IPv6, and counts as one client."""
    address = _ip(peer)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False)) if int(address) >> 64 else peer
    return str(address)


def _split(url: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(url)
        return parts.hostname or "", None if parts.port in (80, 443) else parts.port
    except ValueError:
        return "", -1
