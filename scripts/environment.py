"""Makes `.venv` for `play` and `check`, and installs again when the requirements change."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

FAILED = """
The set-up failed; the cause is above. It needs the internet once, and Python's venv module
(on Debian and Ubuntu: sudo apt install python3-venv).
Установка не удалась, причина указана выше. Один раз нужен интернет, а также модуль venv."""


def prepare(extras: str = "") -> str:
    """The path of a Python that has Vinegret, with these extras."""
    pins = ROOT / "constraints.txt"
    wanted = (ROOT / "pyproject.toml").read_bytes() + pins.read_bytes() + bytes(ROOT)
    stamp = VENV / f"ready-{extras}-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and Path(PYTHON).exists():
        return PYTHON
    print("Setting up, once: about a minute. / Первая установка: около минуты.", file=sys.stderr)
    target = f".[{extras}]" if extras else "."
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if extras:
        install.append("--no-compile")  # it takes nearly half the time, and little is imported
    # Pip's chatter goes to standard error, and it must not eat piped moves.
    quietly = {"cwd": ROOT, "check": True, "stdin": subprocess.DEVNULL, "stdout": sys.stderr}
    try:
        if not Path(PYTHON).with_name("pip.exe" if os.name == "nt" else "pip").exists():
            subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], **quietly)
        subprocess.run([*install, "--constraint", pins.name, "--editable", target], **quietly)
    except (subprocess.CalledProcessError, OSError):
        sys.exit(FAILED)
    stamp.touch()
    return PYTHON
