"""A player installs none of the frameworks, so their absence must explain itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..locale import Words, system_language


@contextmanager
def needs(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        message = Words(system_language())("error.needs_extra", extra=extra)
        raise ModuleNotFoundError(message, name=error.name) from error
