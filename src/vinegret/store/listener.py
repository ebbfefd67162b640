"""Hears the other servers' notices, through PostgreSQL."""

import logging
import threading
from collections.abc import Callable

from .database import CHANNEL, Database

logger = logging.getLogger("vinegret")


def listen(
    database: Database,
    heard: Callable[[str], object],
    resumed: Callable[[], object],
    stop: threading.Event,
) -> None:
    """Run in a thread until `stop`. Notices are lost while it is cut off, hence `resumed`."""
    import psycopg

    url = database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        try:
            with psycopg.connect(url, autocommit=True, keepalives_idle=5) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                resumed()
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        heard(notice.payload)
        except psycopg.Error:
            logger.warning("Lost the database's notices; trying again.")
            stop.wait(1)
