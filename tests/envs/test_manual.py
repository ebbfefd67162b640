"""The manual's code and the worked example, run as a reader would."""

import re
import runpy
import subprocess
import sys
from random import Random

from support import ROOT, finished_match, table

import vinegret
from vinegret.envs import MATCH_LAYOUT

MANUAL = (ROOT / "docs" / "research.md").read_text("utf-8")


def test_every_block_of_python_runs_by_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert len(blocks) >= 5
    vinegret.save(finished_match(1), "matches.jsonl")
    for block in blocks:
        exec(block, {})
    assert vinegret.load("episode.json").finished


def test_the_documented_layout_is_the_real_one():
    rows = re.findall(r"^\| (\d+) \| `(\w+)` \| ([\d×]+) \|", MANUAL, re.MULTILINE)
    assert rows == [
        (str(start), name, "×".join(map(str, kind.shape)) or "1")
        for name, (kind, start) in MATCH_LAYOUT.fields.items()
    ]


def test_the_example_learns_plots_saves_a_match_and_enters_the_arena(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    command = [sys.executable, ROOT / "examples" / "train.py", "--updates=5", "--matches=1"]
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    (first, margin), *_, (last, _) = re.findall(r"([\d.]+)% \+- ([\d.]+)%", said)
    assert float(last) > float(first) + 3 * float(margin), said
    assert re.findall(r"^  (\S+) +[-+]\d", said, re.M) == [
        "train:play",
        "easy",
        "train:play",
        "medium",
    ]
    assert (tmp_path / "trained.png").read_bytes().startswith(b"\x89PNG")
    assert vinegret.load(tmp_path / "trained.json").over


def test_the_search_bot_finds_the_bid_that_pays_under_the_rules_in_force():
    play = runpy.run_path(ROOT / "examples" / "search.py")["play"]

    def bid(*position, rules="classic"):
        return play(table(*position, rules=rules).view(1), Random(0), samples=10)

    assert bid(2, "5C AH 6D AS", "keep keep point") == "flush"
    assert bid(4, "AH 5C KH KD AS 6D KS KC", "keep " * 4 + "2flush") == "pass"
    # It reads no house rule, so only playing the deal out can show it that a long shot is free.
    rags = 2, "AH 5C AS 6D", "keep keep flush"
    assert (bid(*rags), bid(*rags, rules={"failure": "free"})) == ("pass", "fredon")
