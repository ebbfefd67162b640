"""The protocol's types as JSON Schema, from which OpenAPI and the page's types are made."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import date
from enum import Enum
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

Schema = dict[str, Any]
REFERENCE = "#/components/schemas/"
_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


@dataclass(frozen=True)
class Within:
    """The bounds of a number, or of the length of a text or a list."""

    low: int
    high: int


@dataclass(frozen=True)
class PartOf:
    """Any of the fields of this type."""

    whole: type


class Schemas:
    """Describes types. Each class is described once, in `named`, and referred to elsewhere."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._marked(*parts)
        if origin is ClassVar:
            return self.of(parts[0])
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(part) for part in parts]}
        if origin is Literal:
            return {"enum": list(parts)}
        if origin in (list, Sequence):
            return {"type": "array", "items": self.of(parts[0])}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(parts[1])}
        if kind in _SCALARS:
            return {"type": _SCALARS[kind]}
        if kind is date:
            return {"type": "string", "format": "date"}
        if kind in (object, bytes):
            return {}
        if kind.__name__ not in self.named:
            self.named[kind.__name__] = self._class(kind)
        return {"$ref": REFERENCE + kind.__name__}

    def _marked(self, kind: Any, mark: Within | PartOf) -> Schema:
        if isinstance(mark, PartOf):
            return self._class(mark.whole) | {"title": mark.whole.__name__, "required": []}
        suffix = {int: "imum", str: "Length"}.get(kind, "Items")
        return self.of(kind) | {f"min{suffix}": mark.low, f"max{suffix}": mark.high}

    def _class(self, kind: Any) -> Schema:
        if issubclass(kind, Enum):
            return {"enum": [member.value for member in kind]}
        hints = get_type_hints(kind, include_extras=True)
        required = list(hints)
        if is_dataclass(kind):
            for field in fields(kind):
                if not field.default is field.default_factory is MISSING:
                    required.remove(field.name)
        properties = {name: self.of(hint) for name, hint in hints.items()}
        about = {"description": cleandoc(kind.__doc__)} if kind.__doc__ else {}
        return about | {"type": "object", "properties": properties, "required": required}
