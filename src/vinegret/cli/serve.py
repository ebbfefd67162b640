import logging
import threading
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_network
from typing import TYPE_CHECKING, Annotated, Any, Literal

from ..host.limits import Limits
from ..rules.errors import NotUnderstood, Refusal, VinegretError, whole_number
from ..server.settings import Settings
from ._shared import Lang, complain, option, say

if TYPE_CHECKING:
    from ..server.listeners import Listeners

_USUAL = Settings()


def _setting(name: str, **more: Any) -> Any:
    return option("serve", name, envvar=f"VINEGRET_{name.upper().replace('-', '_')}", **more)


Data = Annotated[str | None, _setting("data", metavar="DIR|URL")]


def command(
    host: Annotated[str, _setting("host")] = _USUAL.host,
    port: Annotated[int, _setting("port")] = _USUAL.port,
    data: Data = None,
    lan: Annotated[bool, _setting("lan")] = False,
    no_browser: Annotated[bool, _setting("no-browser")] = False,
    proxies: Annotated[list[str] | None, _setting("proxy", metavar="ADDRESS")] = None,
    names: Annotated[list[str] | None, _setting("allow-host", metavar="NAME")] = None,
    limits: Annotated[list[str] | None, _setting("limit", metavar="NAME=N")] = None,
    log: Annotated[Literal["info", "warning", "error"] | None, _setting("log")] = None,
    lang: Lang = None,
) -> None:
    for proxy in proxies or ():
        try:
            ip_network(proxy, strict=False)
        except ValueError:
            raise NotUnderstood("bad_proxy", word=proxy) from None
    settings = Settings(
        host=host,
        port=whole_number("--port", port, 0, 65535),
        data=data,
        proxies=tuple(proxies or ()),
        host_names=tuple(name.lower() for name in names or ()),
        limits=Limits.of(limits or ()),
    )
    # Whoever asks for nothing special just wants to play, and any running table will do.
    to_play = not (no_browser or lan) and settings == _USUAL._replace(port=port, data=data)
    if to_play and not data and (address := _running(port)):
        _open_running(address)
        return
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("vinegret").setLevel((log or ("info" if no_browser else "warning")).upper())

    def ready(listeners: "Listeners") -> None:
        if port not in (0, listeners.port):
            print(say("serve.port_moved", port=port))
        print(say("serve.ready", address=listeners.own_address))
        if lan:
            try:
                listeners.open_to_network()
            except VinegretError as error:
                complain(error)
        for address in listeners.addresses():
            print(say("serve.for_friends", address=address))
        print(say("serve.stop"), flush=True)
        if not no_browser:  # a text browser would not return
            address = listeners.own_address + (f"?lang={lang}" if lang else "")
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    from ..server.run import serve

    try:
        serve(settings, ready)
    except Refusal as error:
        if not (to_play and error.code == "store_in_use"):
            raise
        _open_running(str(error.details["address"]))


def _open_running(address: str) -> None:
    print(say("serve.already", address=address))
    webbrowser.open(address)


def _running(port: int) -> str | None:
    """A Vinegret that already has this port, where the browser remembers its matches."""
    from http.client import HTTPConnection, HTTPException

    with suppress(OSError, HTTPException), closing(HTTPConnection(_USUAL.host, port, 0.5)) as line:
        line.request("GET", "/healthz")
        if line.getresponse().read(11) == b'{"vinegret"':
            return f"http://{_USUAL.host}:{port}/"
    return None
