"""Each thing is defined once, and the page keeps to what old browsers have."""

import re
import runpy
import subprocess

from serving import program
from support import ROOT


def test_the_pages_types_are_those_of_the_protocol():
    script = runpy.run_path(ROOT / "scripts/page_types.py")
    assert script["FILE"].read_text("utf-8") == script["text"](), "run scripts/page_types.py"


def test_the_check_of_the_oldest_browsers_names_what_they_lack(tmp_path):
    (tmp_path / "a.css").write_text("p:has(b) {\n  width: 3cqw;\n  color: red;\n}\n")
    (tmp_path / "a.js").write_text("structuredClone([].toSorted().at(0)); p.togglePopover?.()")
    command = [program("node"), ROOT / "scripts/check_floor.js", tmp_path]
    checked = subprocess.run(command, capture_output=True, text=True)
    named = re.findall(r": (.*) is too new", checked.stderr)
    assert checked.returncode == 1
    assert sorted(named) == [".toSorted()", ":has", "structuredClone", "the unit cq"]
