"""What clients send. Routes read a body themselves, after the table and the key are checked."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..bots import DEFAULT_LEVEL, LEVELS
from ..rules.house import PRESETS
from ..rules.match import MAX_ROUNDS, MAX_TOKENS
from ..rules.moves import Contract
from ..table.table import HUMAN, Refusal

SeatNumber = Annotated[int, Field(ge=0, le=4)]
Amount = Annotated[int, Field(ge=-(10**9), le=10**9)]
Kind = Annotated[str, Field(pattern=f"^({'|'.join((HUMAN, *LEVELS))})$")]
Level = Annotated[str, Field(pattern=f"^({'|'.join(LEVELS)})$")]
Rules = Annotated[str | dict[str, Any], Field(examples=list(PRESETS))]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class NewTable(Body):
    seats: list[Kind] = Field(min_length=2, max_length=5)
    rules: Rules = "classic"
    rounds: int = Field(2, ge=1, le=MAX_ROUNDS)
    tokens: int = Field(100, ge=1, le=MAX_TOKENS)
    hints: bool | None = None
    clock: int = Field(0, ge=0, le=3600)


class Name(Body):
    name: str


class Hello(Body):
    key: str | None


class Move(Body):
    move: str = Field(examples=["keep", "2flush", "10H"])
    revision: int


class Action(Body):
    action: Literal["start", "bot", "free", "last_deal", "stand_in", "back", "rematch", "sit"]
    seat: SeatNumber | None = None
    level: Level = DEFAULT_LEVEL


class Reaction(Body):
    reaction: Literal["bravo", "laugh", "wow", "oops", "think", "hurry"]


class Text(Body):
    text: str = Field(min_length=1, max_length=300)


class PadDeal(Body):
    rules: Rules = "classic"
    tokens: list[Amount] = Field(min_length=2, max_length=5)
    pot: Annotated[Amount, Field(ge=0)] = 0
    dealer: SeatNumber
    deals_left: int = Field(ge=1, le=5 * MAX_ROUNDS)
    calls: list[str] = Field([], max_length=60)
    declarer: SeatNumber | None = None
    contract: Contract | None = None
    made: bool | None = None


class Piles(Body):
    rules: Rules = "classic"
    piles: list[Annotated[str, Field(max_length=300)]] = Field(min_length=2, max_length=5)
    declarer: SeatNumber
    contract: Contract


B = TypeVar("B", bound=Body)


def read(shape: type[B], text: str | bytes) -> B:
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"])) or "JSON"
        raise Refusal("malformed", field=f"{field}: {first['msg']}") from None


def described(shape: type[Body]) -> dict[str, Any]:
    """The body as the OpenAPI description wants it."""
    schema = shape.model_json_schema()
    for field in schema["properties"].values():
        for choice in (field, *field.get("anyOf", ())):
            if reference := choice.pop("$ref", None):
                choice.update(schema["$defs"][reference.rpartition("/")[2]])
    schema.pop("$defs", None)
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}
