"""What the host of a server may set."""

from typing import NamedTuple

from ..host.limits import Limits


class Settings(NamedTuple):
    host: str = "127.0.0.1"
    port: int = 8765
    data: str | None = None
    proxies: tuple[str, ...] = ()  # addresses or networks whose forwarded headers are believed
    host_names: tuple[str, ...] = ()  # answered on loopback, besides localhost
    limits: Limits = Limits()
