"""Build bots/module.wasm. It needs Numba, and `wasm-ld` from LLVM's `lld`."""

import argparse
import os
import sys
from tempfile import TemporaryDirectory

from ..files import MODULE
from .stamp import stamp

COMMAND = "python -m vinegret.bots.compiled"


def rebuild() -> None:
    with TemporaryDirectory() as scratch:
        # Numba reads these on import. It must not optimise for this machine, nor keep the code.
        os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", VINEGRET_CACHE=scratch)
        from .build import build

        MODULE.write_bytes(build(scratch) + stamp())
    print(f"{MODULE.name}: {MODULE.stat().st_size:,} bytes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(COMMAND, description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if it is stale")
    if not parser.parse_args().check:
        rebuild()
    elif not MODULE.read_bytes().endswith(stamp()):
        sys.exit(f"{MODULE.name} is older than its sources. Run: {COMMAND}")
