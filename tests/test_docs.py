"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex

import pytest
from support import ROOT, run

import vinegret
from vinegret.host.limits import Limits

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.mark.parametrize("page", ["README.md", "README.ru.md", "docs/python.md"])
def test_python_examples_play_a_match_and_save_it(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})
    assert vinegret.load("match.json").over


def test_the_http_example_plays_a_match(server):
    (example,) = blocks("docs/http.md", "python")
    exec(example.replace("8765", str(server.port)), names := {})
    assert names["now"]["view"]["winners"]


def test_commands_print_what_the_manual_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, *examples = "".join(blocks("docs/commands.md", "console")).split("$ vinegret ")
    assert len(examples) == 5
    for example in examples:
        command, *shown = example.splitlines()
        printed = run(*shlex.split(command)).stdout
        assert [line for line in shown if line not in printed] == []
    (record,) = blocks("docs/commands.md", "json")
    assert vinegret.from_record(json.loads(record)).legal == ("5S", "6S")


def test_the_manual_names_every_public_name_and_limit():
    python, hosting = (
        (ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("python", "hosting")
    )
    assert [name for name in vinegret.__all__ if name not in python] == []
    for name, value in Limits()._asdict().items():
        assert f"| `{name}` | {value:,}" in hosting


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def anchors(file):
        headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)
