"""Records in files and streams: one to a file, or one to a line."""

import io
import json
import os
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..rules.errors import VinegretError
from ..rules.match import Match
from .record import BadRecord, from_record, to_record

MAX_MEGABYTES = 16
MAX_SIZE = MAX_MEGABYTES * 2**20
MAX_DEPTH = 32

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")


class Recorded(NamedTuple):
    """One record, as it was written and as it plays out."""

    record: dict[str, Any]
    match: Match
    line: int | None = None  # where it begins, unless it is alone in its file


def read(stream: io.BufferedReader) -> Iterator[Recorded | BadRecord]:
    """Each record as soon as its last line has come. A bad one does not stop the rest."""
    empty, piped = True, not stream.seekable()
    try:
        for first, text, alone in _marked(_texts(_lines(stream), piped), piped):
            empty, line = False, None if alone else first
            try:
                record = _parse(text, first)
                if isinstance(record, list) and any(isinstance(each, dict) for each in record):
                    raise BadRecord("list_of_records")
                yield Recorded(record, from_record(record), line)
            except VinegretError as error:
                yield BadRecord.at(error, line=line) if line else BadRecord.at(error)
    except BadRecord as error:
        yield error
        return
    if empty:
        yield BadRecord("empty_file")


def only(stream: io.BufferedReader) -> Recorded:
    """The record of a file that must hold just one."""
    first, *others = islice(read(stream), 2)
    if isinstance(first, BadRecord):
        raise first
    if others:
        raise others[0] if isinstance(others[0], BadRecord) else BadRecord("many_records")
    return first


def load(path: str | os.PathLike[str]) -> Match:
    """The match saved in this file."""
    with open(path, "rb") as stream:
        return only(stream).match


def load_all(path: str | os.PathLike[str]) -> Iterator[Match]:
    """The matches of a file, one at a time. After a `BadRecord`, `next` goes on to the rest."""

    def entries() -> Iterator[Recorded | BadRecord]:
        with open(path, "rb") as stream:
            yield from read(stream)

    return map(_match_of, entries())  # a generator would end with the first error


def _match_of(entry: Recorded | BadRecord) -> Match:
    if isinstance(entry, BadRecord):
        raise entry
    return entry.match


def save(match: Match, path: str | os.PathLike[str]) -> None:
    """Write the match whole or not at all: a crash leaves the file as it was."""
    write(to_record(match), path)


def as_line(record: dict[str, Any]) -> bytes:
    # A lone surrogate in a name becomes the JSON escape that it was read from.
    return (json.dumps(record, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def write(record: dict[str, Any], path: str | os.PathLike[str]) -> None:
    target = Path(os.path.realpath(path))
    data = as_line(record)
    if target.exists() and not target.is_file():
        target.write_bytes(data)  # a device, such as the null one, must not be replaced
        return
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    with io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4])) as text:
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_SIZE + 1), ""), 1):
                if len(line) > MAX_SIZE:
                    raise _too_large(number)
                yield line.removeprefix("\ufeff")  # files that were joined have a mark each
        except UnicodeError:
            raise BadRecord("not_unicode") from None


def _texts(lines: Iterator[str], piped: bool) -> Iterator[tuple[int, str]]:
    """The text of each record, with the number of its first line."""
    pending: list[str] = []
    first = depth = size = 0
    for number, line in enumerate(lines, 1):
        if not pending and not line.strip():
            continue
        if pending and line.startswith("{") and '"format"' in line:
            yield first, "".join(pending)  # it was cut short, and the next one has begun
            pending = []
        if not pending:
            first, depth, size = number, 0, 0
        pending.append(line)
        if (size := size + len(line)) > MAX_SIZE:
            raise _too_large(first)
        bare = _STRING.sub('""', line).rstrip()
        depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
        # A program on a pipe waits for its answer, so a line that cannot go on ends here.
        cut_short = piped and len(pending) == 1 and not bare.endswith(("{", "[", ",", ":"))
        if depth <= 0 or cut_short:
            yield first, "".join(pending)
            pending = []
    if pending:
        yield first, "".join(pending)


def _marked(texts: Iterator[tuple[int, str]], piped: bool) -> Iterator[tuple[int, str, bool]]:
    """With each text, whether it is alone in its file. A pipe cannot be asked what is to come."""
    if not piped and (first := next(texts, None)):
        try:
            second = next(texts, None)
        except BadRecord:
            yield *first, False
            raise
        yield *first, not second
        texts = chain([second] if second else [], texts)
    for line, text in texts:
        yield line, text, False


def _too_large(line: int) -> BadRecord:
    return BadRecord.at(BadRecord("record_too_large", most=MAX_MEGABYTES), line=line)


def _parse(text: str, line: int) -> Any:
    brackets = _BRACKET.finditer(_STRING.sub("", text))
    if any(depth > MAX_DEPTH for depth in accumulate(1 if b[0] in "[{" else -1 for b in brackets)):
        raise BadRecord("too_deep", most=MAX_DEPTH)
    try:
        return json.loads(
            text.rstrip(), strict=False, parse_float=_number, object_pairs_hook=_without_twins
        )
    except json.JSONDecodeError as error:
        curly = text[error.pos : error.pos + 1] in tuple("“”«»„")
        code = "curly_quotes" if curly else "not_json"
        place = {"line": line + error.lineno - 1, "column": error.colno}
        raise BadRecord.at(BadRecord(code), **place) from None
    except BadRecord:
        raise
    except ValueError:
        raise BadRecord("number_too_long") from None


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields and fields[name] != value:
            raise BadRecord("field_twice", name=name)
        fields[name] = value
    return fields


def _number(text: str) -> float:
    """Some languages write every number as 100.0."""
    return int(number) if (number := float(text)).is_integer() else number
