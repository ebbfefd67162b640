"""The manual's code and the worked example, run as a reader would."""

import re
import subprocess
import sys

from support import ROOT

import vinegret
from vinegret.envs import LAYOUT

MANUAL = (ROOT / "docs" / "research.md").read_text("utf-8")


def test_every_block_of_python_runs_by_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert len(blocks) >= 4
    for block in blocks:
        exec(block, {})
    assert vinegret.load("episode.json").finished


def test_the_documented_layout_is_the_real_one():
    rows = re.findall(r"^\| (\d+) \| `(\w+)` \| ([\d×]+) \|", MANUAL, re.MULTILINE)
    assert rows == [
        (str(start), name, "×".join(map(str, kind.shape)) or "1")
        for name, (kind, start) in LAYOUT.fields.items()
    ]


def test_the_example_learns_plots_saves_a_deal_and_beats_random(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    command = [sys.executable, ROOT / "examples" / "train.py", "--updates=2", "--matches=3"]
    said = subprocess.check_output([*command, "--players=3"], cwd=tmp_path, encoding="utf-8")
    (first, margin), *_, (last, _) = re.findall(r"([-+][\d.]+) \+- ([\d.]+)", said)
    assert float(last) > float(first) + 2 * float(margin)
    assert float(re.search(r"train:play +\S+ +([-+][\d.]+) ", said)[1]) > 0  # the interval's foot
    assert (tmp_path / "trained.png").read_bytes().startswith(b"\x89PNG")
    assert vinegret.load(tmp_path / "trained.json").over
