"""The two files that the strong bots are shipped with."""

from pathlib import Path

MODULE = Path(__file__).with_name("module.wasm")
WEIGHTS = Path(__file__).with_name("weights.zip")
