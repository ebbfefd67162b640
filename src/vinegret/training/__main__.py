"""Learn the tables of bots/weights.zip: the quick policy, then the value net and chances under it.

Last comes the equity net, which bets by those chances.
After a new house rule, `--missing` learns only the tables that it needs.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from itertools import product, repeat
from zipfile import ZipFile

from ..bots import weights
from ..bots.files import WEIGHTS
from ..rules.house import CHOICES, HouseRules
from ..rules.moves import Contract
from .equity import learn_equity
from .learn import Case, count_chances, learn_policy, learn_value_net

LEARNERS = {"policy": learn_policy, "value_net": learn_value_net, "chances": count_chances}
KINDS = (*LEARNERS, "equity")


def cases(kind: str) -> dict[str, Case]:
    """Each table of this kind that some house rules need, by its name in the archive."""
    choices = product(*CHOICES.values())
    rules = [HouseRules.of(dict(zip(CHOICES, values, strict=True))) for values in choices]
    every = map(Case._make, product(Contract, rules, (5, 4, 3, 2)))
    return {
        f"{kind}/{case.chances_name if kind == 'chances' else case.play_name}": case
        for case in every
    }


def shipped() -> dict[str, bytes]:
    with ZipFile(WEIGHTS) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rebuild_equity(share: float) -> None:
    rows = learn_equity(share).ravel().tolist()
    weights.save(shipped() | {"equity/net": weights.pack("equity", rows)})
    print("equity: learnt", flush=True)


def rebuild(kind: str, only_missing: bool, share: float, jobs: int) -> None:
    tables = shipped()
    due = {
        name: case for name, case in cases(kind).items() if not only_missing or name not in tables
    }
    with ThreadPoolExecutor(jobs) as pool:
        learnt = pool.map(LEARNERS[kind], due.values(), repeat(share))
        for name, numbers in zip(due, learnt, strict=True):
            tables[name] = weights.pack(kind, numbers.ravel().tolist())
    weights.save(tables)
    print(f"{kind}: {len(due)} tables learnt", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m vinegret.training", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--missing", action="store_true", help="keep the tables that exist")
    parser.add_argument("--share", type=float, default=1, help="of the usual number of deals")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for kind in filter(options.only.__contains__, LEARNERS):
        rebuild(kind, options.missing, options.share, options.jobs)
    if "equity" in options.only and not options.missing:
        rebuild_equity(options.share)
