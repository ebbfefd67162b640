from pathlib import Path
from typing import Annotated

import typer

from ..locale import plain
from ..rules.errors import VinegretError
from ._shared import Lang, say
from .serve import Data


def command(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=say("help.backup.folder"))],
    data: Data = None,
    lang: Lang = None,
) -> None:
    from ..store.database import FILE, Database

    if (folder / FILE).exists():
        raise VinegretError("backup_exists", file=folder / FILE)
    Database.existing(data).back_up(folder)
    print(say("serve.backed_up", folder=plain(folder, 300)))
