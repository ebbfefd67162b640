"""The one way into module.wasm, the bots' compiled half. docs/bots.md describes the calls.

A call keeps nothing from the last, so a runner needs only to copy bytes.
"""

from collections.abc import Callable, Sequence

from ..kernel.layout import S, Struct

# Copies the blocks into the module, calls the export with their addresses, and returns the first.
Runner = Callable[[str, Sequence[memoryview]], bytes]


def _in_wasmtime(export: str, blocks: Sequence[memoryview]) -> bytes:
    from .wasmtime_runner import run

    return run(export, blocks)


runner: Runner = _in_wasmtime  # a host with WebAssembly of its own, such as a browser, sets this


def call(export: str, question: S, *given: Struct) -> S:
    """A copy of the question, with its answer filled in. No argument is changed."""
    blocks = [question.data, *(each.data for each in given)]
    return type(question).from_buffer_copy(runner(export, blocks))
