"""The `vinegret` command: one thin module for each of its commands."""

import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from .. import __version__
from ..rules.errors import VinegretError
from ..terminal.encoding import tolerate_any_terminal
from ._shared import Lang, complain, say

COMMANDS = ["serve", "play", "rules", "replay", "judge", "hint", "review", "odds", "arena"]
COMMANDS += ["backup", "move"]
_ABOUT_THE_PROGRAM = ("-h", "--help", "--version", "--install-completion", "--show-completion")


def _top(
    version: Annotated[bool, typer.Option("--version", help=say("help.version"))] = False,
    lang: Lang = None,
) -> None:
    if version:
        print(f"vinegret {__version__}")
        raise typer.Exit


def _app(names: list[str]) -> typer.Typer:
    app = typer.Typer(
        help=say("help.about"),
        epilog=say("help.examples"),
        pretty_exceptions_enable=False,  # they would print variables, and so hidden cards
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_top)
    for name in names:
        module = import_module(f"{__name__}.{name}")
        about, examples = say(f"help.{name}.about"), say(f"help.{name}.examples")
        app.command(name, help=about, epilog=examples)(module.command)
    return app


def main() -> None:
    tolerate_any_terminal()
    arguments = sys.argv[1:]
    completing = "_VINEGRET_COMPLETE" in os.environ
    only_options = not arguments or arguments[0].startswith("-")
    if only_options and not completing and not {*arguments} & {*COMMANDS, *_ABOUT_THE_PROGRAM}:
        arguments.insert(0, "serve")
    named = [name for name in COMMANDS if arguments[:1] == [name]]
    try:
        _app(named or COMMANDS)(arguments, prog_name="vinegret")
    except VinegretError as error:
        complain(error)
        sys.exit(2)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Keep the last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
