"""A table's latest updates, for pages that have no socket."""

import json
import secrets
from collections import deque

from ..protocol.messages import LeanMessage, Message
from ..table.messages import Update

RECENT = 64  # updates
BACKLOG = 512 * 1024  # bytes of messages that one poll or one socket may be behind


class RecentUpdates:
    def __init__(self) -> None:
        self._updates: deque[Update] = deque(maxlen=RECENT)
        self._count = 0
        self._mark = secrets.token_hex(4)  # a cursor from another process or run means nothing here

    @property
    def cursor(self) -> str:
        return f"{self._mark}.{self._count}"

    def add(self, update: Update) -> None:
        self._updates.append(update)
        self._count += 1

    def since(
        self, cursor: str, key_hash: str | None, lean: bool
    ) -> list[Message | LeanMessage] | None:
        """What a socket would have got after this cursor, or None if that is too much."""
        mark, _, count = cursor.partition(".")
        missed = self._count - int(count) if mark == self._mark and count.isdecimal() else -1
        if not 0 <= missed <= len(self._updates):
            return None
        messages: list[Message | LeanMessage] = []
        size = 0
        for update in list(self._updates)[len(self._updates) - missed :]:
            messages.append(update.lean(key_hash) if lean else update.whole(key_hash))
            if missed > 1 and (size := size + len(json.dumps(messages[-1]))) > BACKLOG:
                return None
        return messages
