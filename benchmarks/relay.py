"""The peer for `load.py`: a bare Starlette relay that stores each message, then passes it on.

It knows no rules, and sends every socket the same few bytes. Like Vinegret, it commits the messages
of many tables together, to SQLite with full syncs, and pauses as long to gather them.
"""

import asyncio
import json
import sqlite3
import sys
from collections import defaultdict
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocketDisconnect

from vinegret.store.writer import gather_after

store = sqlite3.connect(sys.argv[2], check_same_thread=False)
store.executescript("""
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE log (name TEXT, revision INTEGER, message TEXT, PRIMARY KEY (name, revision));
""")
rooms = defaultdict(list)
waiting = []
writing = asyncio.Lock()


def commit(rows):
    with store:
        store.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)


async def write(row):
    waiting.append((row, stored := asyncio.get_running_loop().create_future()))
    if not writing.locked():
        await writing.acquire()
        app.state.writer = asyncio.create_task(drain())
    await stored


async def drain():
    while batch := waiting[:]:
        waiting.clear()
        await asyncio.to_thread(commit, [row for row, _ in batch])
        for _, stored in batch:
            stored.set_result(None)
        await gather_after(len(batch))
    writing.release()


async def relay(socket):
    name = socket.path_params["name"]
    await socket.accept()
    await socket.receive_text()
    rooms[name].append(socket)
    await socket.send_text('{"revision":0,"move":null}')
    with suppress(WebSocketDisconnect, RuntimeError):
        async for text in socket.iter_text():
            message = json.loads(text)
            await write((name, message["revision"], text))
            answer = f'{{"revision":{message["revision"] + 1},"move":"{message["move"]}"}}'
            for other in rooms[name]:
                await other.send_text(answer)


app = Starlette(routes=[WebSocketRoute("/api/tables/{name}/socket", relay)])

if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), log_level="critical", ws_per_message_deflate=False)
