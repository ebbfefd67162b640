"""Who the client is, and whether his request comes too often, too big or from elsewhere."""

import asyncio
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..rules.errors import Refusal
from . import errors
from .rate_limit import RateLimit
from .sender import wait_for_turn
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
BODY_SECONDS = 30


class Client(NamedTuple):
    address: str
    local: bool  # he sits at the server's own machine


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, rate: RateLimit, release: str) -> None:
        self._app, self._settings, self._rate = app, settings, rate
        self._headers = [*_HEADERS, (b"vinegret-release", release.encode())]
        self._proxies = [ip_network(proxy, strict=False) for proxy in settings.proxies]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            scope["state"]["guard"] = self  # sockets come to it by another way
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers]
            await send(message)

        try:
            client = scope["state"]["client"] = await self.admit(scope)
            traffic, length = scope["state"]["registry"].services.traffic, self._length(scope)
            with traffic.unanswered(client.address, length):
                again = await self._read_body(receive, length)
                await wait_for_turn(traffic, client.address, receive)
                return await self._app(scope, again, send_with_headers)
        except Refusal as refusal:
            return await errors.as_response(refusal, scope)(scope, receive, send_with_headers)

    async def admit(self, scope: Scope) -> Client:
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

    def _length(self, scope: Scope) -> int:
        """The most that this request's body may come to."""
        limits, headers = self._settings.limits, Headers(scope=scope)
        most = limits.record if scope["path"].startswith("/api/records") else limits.body
        length = most if "transfer-encoding" in headers else int(headers.get("content-length", 0))
        if length > most:
            raise Refusal("too_large", most=most)
        return length

    async def _read_body(self, receive: Receive, most: int) -> Receive:
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while more:
                    message = await receive()
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
                    if len(body) > most:
                        raise Refusal("too_large", most=most)
        except TimeoutError:
            raise Refusal("malformed", field="body") from None
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        return again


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
