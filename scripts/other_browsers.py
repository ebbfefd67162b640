"""Plays a whole match in Firefox and in WebKit, and saves a picture of each.

    xvfb-run .venv/bin/python scripts/other_browsers.py [FOLDER]

On Debian it needs the packages firefox-esr, webkit2gtk-driver and xvfb.
"""

import base64
import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
from websockets.sync.client import connect

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from browsing import NEXT_STEP
from serving import Server, free_port, program, until

SETTINGS = """localStorage["vinegret.settings"] = '{"pace": "instant", "language": "ru"}'"""
WATCH = """window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""


def listening(port):
    return any(
        each.laddr.port == port for each in psutil.net_connections() if each.status == "LISTEN"
    )


def click_at(x, y):
    steps = [{"type": "pointerMove", "x": int(x), "y": int(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@contextmanager
def started(command, port):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as process:
        try:
            until(lambda: listening(port))
            yield
        finally:
            process.terminate()


@contextmanager
def firefox():
    """Debian has no geckodriver, so this speaks WebDriver BiDi to the browser itself."""
    port, numbers = free_port(), count()
    options = ["--headless", "--profile", tempfile.mkdtemp(), f"--remote-debugging-port={port}"]
    with (
        started([program("firefox-esr"), *options], port),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as line,
    ):

        def call(method, **params):
            line.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            return json.loads(line.recv())["result"]

        version = call("session.new", capabilities={})["capabilities"]["browserVersion"]
        tab = {"context": call("browsingContext.getTree")["contexts"][0]["context"]}
        call("browsingContext.setViewport", viewport={"width": 390, "height": 750}, **tab)

        def run(code):
            expression = f"JSON.stringify((() => {{ {code} }})() ?? null)"
            answer = call("script.evaluate", expression=expression, target=tab, awaitPromise=False)
            return json.loads(answer["result"]["value"])

        yield SimpleNamespace(
            name=f"Firefox {version}",
            run=run,
            open=lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab),
            click=lambda x, y: call("input.performActions", actions=click_at(x, y), **tab),
            picture=lambda: call("browsingContext.captureScreenshot", **tab)["data"],
        )


@contextmanager
def webkit():
    port = free_port()
    with started([program("WebKitWebDriver"), f"--port={port}"], port):
        driver = httpx.Client(
            base_url=f"http://127.0.0.1:{port}/session", timeout=60, trust_env=False
        )
        session = driver.post(f"http://127.0.0.1:{port}/session", json={"capabilities": {}}).json()[
            "value"
        ]

        def call(route, **body):
            method = "POST" if body else "GET"
            return driver.request(
                method, f"{session['sessionId']}/{route}", json=body or None
            ).json()["value"]

        call("window/rect", width=420, height=800)
        yield SimpleNamespace(
            name=f"WebKitGTK {session['capabilities']['browserVersion']}",
            run=lambda code: call("execute/sync", script=code, args=[]),
            open=lambda url: call("url", url=url),
            click=lambda x, y: call("actions", actions=click_at(x, y)),
            picture=lambda: call("screenshot"),
        )
        driver.delete(session["sessionId"])


def play(browser, url, folder):
    browser.open(url)
    browser.run(SETTINGS)
    browser.open(f"{url}?lang=ru")
    browser.run(WATCH)
    deadline, seen = time.monotonic() + 600, set()
    while (
        step := browser.run(
            f'return document.querySelector(".home") ? "[data-id=play]" : ({NEXT_STEP})()'
        )
    ) != ".ending":
        assert time.monotonic() < deadline, "the match is stuck"
        time.sleep(0.05)
        if step and step not in seen:
            seen.add(step)
            time.sleep(0.5)
            picture = folder / f"{browser.name.split()[0]}-{len(seen)}.png"
            picture.write_bytes(base64.b64decode(browser.picture()))
        find = (
            f"return document.querySelector({json.dumps(step)})?.getBoundingClientRect().toJSON()"
        )
        if step and (box := browser.run(find)):
            browser.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    faults = browser.run("return faults")
    assert not faults, faults
    print(f"{browser.name}: a whole match, with no script error")


if __name__ == "__main__":
    pictures = Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp())
    server = Server(tempfile.mkdtemp())
    try:
        for launch in (firefox, webkit):
            with launch() as each:
                play(each, server.url, pictures)
    finally:
        server.kill()
    print("Pictures are in", pictures)
