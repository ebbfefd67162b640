"""One file with all that a device keeps. docs/site.md describes the format."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Literal, TypedDict

from ..aids import pad
from ..dealer import sha256
from ..host.log import Taken, rows
from ..host.rooms import TABLE_ID, replayed
from ..host.services import Services
from ..protocol.commands import PadDeal
from ..protocol.schema import Within
from ..protocol.validation import from_value
from ..rules.errors import Refusal, VinegretError
from ..table.entries import Entry
from .store import Store

FORMAT, VERSION = "vinegret-everything", 1
MAX_MEGABYTES = 32


@dataclass(frozen=True)
class Remembered:
    """What the page keeps for itself."""

    settings: dict[str, object]
    visits: dict[str, object]
    pad: object


@dataclass(frozen=True)
class _File:
    version: int
    settings: dict[str, object]
    pad: object
    tables: list[object]


@dataclass(frozen=True)
class _Line:
    kind: str
    data: str
    at: Annotated[float, Within(0, 10**11)]
    version: int


@dataclass(frozen=True)
class _Visit:
    keys: list[str]
    at: float
    names: list[str] | None = None
    over: bool = False
    gain: int = 0
    read: int | None = None
    covered: bool = False
    lesson: bool = False
    practice: bool = False
    code: str | None = None
    first: bool = False
    sender: bool = False
    timely: bool = False
    rivals: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Table:
    table: str
    visit: _Visit | None
    log: list[_Line]


@dataclass(frozen=True)
class _Terms:
    rules: dict[str, object]
    rounds: int
    tokens: int


@dataclass(frozen=True)
class _Step:
    asked: PadDeal
    amends: bool = False


@dataclass(frozen=True)
class _Pad:
    version: Literal[1]
    names: list[str]
    terms: _Terms
    steps: Annotated[list[_Step], Within(1, 10**5)]


# A match is new here, or further on than here, or here already, or went another way here.
Fate = Literal["new", "further", "known", "twin"]


class RestoredTable(TypedDict):
    table: str
    fate: Fate
    visit: dict[str, object] | None


class Restored(TypedDict):
    """`damaged` counts the matches, and the pad, that could not be read."""

    tables: list[RestoredTable]
    damaged: int
    settings: dict[str, object]
    pad: dict[str, object] | None


async def save(store: Store, page: Remembered) -> list[dict[str, object]]:
    """One file, or more if one would be too large to bring back."""
    parts: list[list[object]] = [[]]
    size = empty = len(json.dumps(vars(page)))
    for name in await store.tables():
        log = await store.read(name)
        if not any(entry.kind == "start" for entry in log):
            continue
        lines = [vars(_Line(*entry)) for entry in log]
        table = {"table": name, "visit": page.visits.get(name), "log": lines}
        if (size := size + (more := len(json.dumps(table)))) > MAX_MEGABYTES * 2**20:
            parts, size = [*parts, []], empty + more
        parts[-1].append(table)
    return [{"format": FORMAT} | vars(_File(VERSION, page.settings, page.pad, it)) for it in parts]


async def restore(services: Services, file: bytes) -> Restored:
    """Adds the file's matches to those that are here. Nothing is ever overwritten."""
    saved = _parsed(file)
    restored = Restored(tables=[], damaged=0, settings=saved.settings, pad=None)
    for each in saved.tables:
        try:
            table = from_value(_Table, each)
            await replayed(table.table, log := [Entry(*vars(line).values()) for line in table.log])
            if not TABLE_ID.fullmatch(table.table):
                raise Refusal("no_table")
        except Refusal:
            restored["damaged"] += 1
            continue
        name, fate = await _merge(services, table.table, log)
        visit = asdict(table.visit) if table.visit else None
        restored["tables"].append({"table": name, "fate": fate, "visit": visit})
    try:
        restored["pad"] = None if saved.pad is None else _scored_again(from_value(_Pad, saved.pad))
    except VinegretError:
        restored["damaged"] += 1
    return restored


def _parsed(file: bytes) -> _File:
    if len(file) > MAX_MEGABYTES * 2**20:
        raise Refusal("everything_too_large", most=MAX_MEGABYTES)
    if not file.strip():
        raise Refusal("empty_file")
    named = re.search(rb'"format"\s*:\s*"([\w-]+)"', file.replace(b"\0", b""))
    if not named or named[1] != FORMAT.encode():
        raise Refusal("this_is_a_record" if named and named[1] == b"vinegret" else "not_everything")
    try:
        content = json.loads(file)
        newer = content["version"] > VERSION
        saved = None if newer else from_value(_File, content)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Refusal("everything_damaged") from None
    if saved is None:
        raise Refusal("everything_newer")
    return saved


async def _merge(services: Services, name: str, log: Sequence[Entry]) -> tuple[str, Fate]:
    here = await services.read(name)
    for number, (ours, theirs) in enumerate(zip(here, log, strict=False)):
        if (ours.kind, ours.data) != (theirs.kind, theirs.data):
            # Its name follows from where the two parted, so a second try finds it there.
            twin, fate = await _merge(services, sha256(f"{name}:{number}:{theirs.data}")[:24], log)
            return twin, "twin" if fate == "new" else fate
    if len(log) <= len(here):
        return name, "known"
    try:
        await services.append(rows(name, log[len(here) :], len(here)))
    except Taken:  # another tab is playing it
        return await _merge(services, name, log)
    return name, "further" if here else "new"


def _scored_again(score: _Pad) -> dict[str, object]:
    """The page trusts the pad's answers, so they come from the rules, and not from the file."""
    if any(len(step.asked.tokens) != len(score.names) for step in score.steps):
        raise Refusal("malformed", field="names")
    steps = [
        asdict(step) | {"answer": pad.score(replace(step.asked, rules=score.terms.rules))}
        for step in score.steps
    ]
    return asdict(score) | {"steps": steps}
