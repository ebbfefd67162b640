from typing import Annotated

import typer

from ._shared import Lang, say
from .serve import Data


def command(
    target: Annotated[str, typer.Argument(metavar="URL", help=say("help.move.target"))],
    data: Data = None,
    lang: Lang = None,
) -> None:
    from ..store.database import Database

    print(say("serve.moved", n=Database.existing(data).copy_to(Database(target))))
