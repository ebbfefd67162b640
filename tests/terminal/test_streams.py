"""Every command, with its output closed, full or unread; and mistakes in the command line."""

import os
import subprocess
import sys
from itertools import product

import pytest
from serving import free_port, until
from support import finished_match, forked, run, table

import vinegret
from vinegret.cli import COMMANDS

WARM = """
import rich.progress, sqlalchemy.dialects.sqlite, vinegret.remote.guest, vinegret.store.database
import vinegret.bots.wasmtime_runner
cli.say.tokens(1)
"""
ENDS = {
    "unread": [0, ""],
    "/dev/full": [2, "vinegret: The output cannot be written: the disk is full.\n"],
    "": [2, "vinegret: Standard output is closed, so there is nowhere to print.\n"],
}


def test_every_command_ends_well_whatever_became_of_its_output(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    vinegret.save(finished_match(1, 2), "over.json")
    vinegret.save(table(2), "begun.json")
    lines = {
        "play": "--humans 0 --bots easy --save {}.json",
        "rules": "",
        "replay": "over.json",
        "judge": "AH,KH",
        "hint": "begun.json --level easy",
        "review": "begun.json --json",
        "odds": "--players 2 --deals 10",
        "arena": "easy random --matches 1 --rounds 1 --jobs 1",
        "join": f"{server.url}#/t/{server.table(*['human'] * 5, join=False).name} --bot easy",
        "backup": f"{{}} --data {server.data}",
        "--help": "",
        "--version": "",
    }
    # `move` prints as `backup` does, and needs PostgreSQL. `serve` has the next test.
    assert set(COMMANDS) - lines.keys() == {"move", "serve"}
    cases = [
        (output, [name, *lines[name].format(number).split()])
        for number, (name, output) in enumerate(product(lines, ENDS))
    ]
    found = forked(cases, WARM)
    assert dict(zip(map(str, cases), found, strict=True)) == {
        str(case): ENDS[case[0]] for case in cases
    }


def test_a_server_says_that_its_output_is_closed_and_serves(tmp_path):
    from vinegret.cli.serve import _running

    port = free_port()
    line = f'exec "$0" -m vinegret serve --no-browser --lang en --port {port} --data "$1" >&-'
    command = ["sh", "-c", line, sys.executable, tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as served:
        try:
            assert ENDS[""][1] in iter(served.stderr.readline, "")
            assert until(lambda: _running(port))
        finally:
            served.terminate()
        assert "Traceback" not in served.stderr.read()


@pytest.mark.parametrize("streams", ["2>&-", "2>/dev/full"])
def test_a_message_that_cannot_be_written_leaves_the_status(streams):
    line = f'"$0" -m vinegret replay nowhere.json <&- {streams}'
    assert subprocess.run(["sh", "-c", line, sys.executable]).returncode == 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_mistake_in_the_command_line_gets_one_line_in_the_players_language(language):
    mistakes = {
        "plya": ("no command “plya”. Did you mean play", "Команды «plya» нет. Может быть, play"),
        "play --player 3": ("no option --player. Did you mean --players", "Параметра --player нет"),
        "play --players": ("--players needs a value", "После --players нужно указать значение"),
        "play --players x": ("whole number, not “x”", "целое число, а не «x»"),
        "replay": ("FILE is missing", "Не хватает аргумента FILE."),
        "join link": ("--bot is missing", "Не хватает аргумента --bot."),
        "rules all": ("takes: “all”", "Лишнее в команде: «all»"),
        "rules --json=1": ("--json takes no value", "--json пишется без значения"),
        "rules --lang de": ("“de”. Choose from: en, ru", "«de» нет. Возможны: en, ru"),
    }
    found = forked([(os.devnull, line.split()) for line in mistakes], language=language)
    for (status, said), (english, russian) in zip(found, mistakes.values(), strict=True):
        assert (status, said.count("\n")) == (2, 1)
        assert {"en": english, "ru": russian}[language] in said and said.endswith(" --help.\n")


def test_help_in_russian_has_no_english_heading():
    told = run("review", "--help", "--lang", "ru").stdout
    for words in ("Запуск:", "Аргументы:", "Параметры:", "по умолчанию: 0", "эту справку"):
        assert words in told
