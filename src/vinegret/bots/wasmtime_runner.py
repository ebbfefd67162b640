"""Runs the module on a desktop or a server."""

from collections.abc import Sequence
from typing import Any, cast

import wasmtime

from .files import MODULE

_ALIGNMENT = 64

_config = wasmtime.Config()
_config.parallel_compilation = False  # it is quick as it is, and each thread would keep its memory
_engine = wasmtime.Engine(_config)
_code = wasmtime.Module(_engine, MODULE.read_bytes())


class _Instance:
    """The module with a memory of its own, for one call at a time."""

    def __init__(self) -> None:
        self._store = wasmtime.Store(_engine)
        exports = wasmtime.Instance(self._store, _code, []).exports(self._store)
        self._exports = cast(Any, exports)
        self._start = self._exports["__heap_base"].value(self._store)
        # The memory cannot grow, so it never moves.
        self._memory = memoryview(self._exports["memory"].get_buffer_ptr(self._store)).cast("B")

    def run(self, export: str, blocks: Sequence[memoryview]) -> bytes:
        addresses, end = [], self._start
        for block in blocks:
            start = end + -end % _ALIGNMENT
            end = start + len(block)
            self._memory[start:end] = block
            addresses.append(start)
        if self._exports[export](self._store, *addresses):
            raise RuntimeError(f"{export} failed in {MODULE.name}")
        return bytes(self._memory[addresses[0] : addresses[0] + len(blocks[0])])


_idle: list[_Instance] = []


def run(export: str, blocks: Sequence[memoryview]) -> bytes:
    """Threads that call at once get an instance each, and run side by side."""
    try:
        instance = _idle.pop()
    except IndexError:
        instance = _Instance()
    answer = instance.run(export, blocks)
    _idle.append(instance)
    return answer
