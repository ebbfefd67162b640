"""Where compiled code is kept. This module loads no Numba, so a server can ask at once."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

VARIABLE = "VINEGRET_CACHE"


@cache
def folder() -> Path | None:
    """The user's cache, else a temporary folder; None where nothing can be written."""
    with suppress(OSError):
        return _writable(Path(os.environ.get(VARIABLE) or user_cache_path("vinegret")))
    with suppress(OSError):
        spare = tempfile.mkdtemp(prefix="vinegret-")
        atexit.register(shutil.rmtree, spare, ignore_errors=True)
        os.environ[VARIABLE] = spare  # so that child processes share it
        return _writable(Path(spare))
    return None


def _writable(root: Path) -> Path:
    path = root / f"kernel-{fingerprint(Path(__file__).parent)}"
    path.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=path).close()
    return path


def fingerprint(sources: Path) -> str:
    """Numba checks only the file that a function is in, and misses edits to those it calls."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {sources}".encode(errors="replace"))
    for source in sorted(sources.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
