"""Fits how far the reconciler should trust the reader: `TRUST` and `BLUNDER` in `pipeline/reconcile/ink.py`.

python -m benchmarks.trust HANDWRITING.npz [--pools FILE]

It is temperature scaling with a floor, by maximum likelihood over a grid. Give it writers that the models were not
trained on, and run it again after training.
"""

import argparse
from itertools import product
from math import exp, log
from pathlib import Path

from benchmarks.pool import kept_pools
from pipeline.readings import Cell
from pipeline.reconcile.ink import BLUNDER, TRUST
from pipeline.sheet import Value

TRUSTS = [tenths / 10 for tenths in range(5, 16)]
LOG_BLUNDERS = range(-18, -7)
VALUES = 400  # that a cell of the pools may hold


def log_loss(cells: list[tuple[Value, Cell]], trust: float, blunder: float) -> float:
    loss = 0.0
    for value, cell in cells:
        chances = [(read or 0, exp(trust * likelihood)) for read, likelihood in cell.likelihoods.items()]
        right = blunder + sum(chance for read, chance in chances if read == (value or 0))
        loss -= log(right / (VALUES * blunder + sum(chance for _, chance in chances)))
    return loss / len(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("--pools", type=Path)
    arguments = parser.parse_args()
    pools = kept_pools(arguments.handwriting, arguments.pools)
    cells = [(value, cell) for pool in pools for (value, _), some in pool.items() for cell in some]
    fitted = min(product(TRUSTS, map(exp, LOG_BLUNDERS)), key=lambda pair: log_loss(cells, *pair))
    for name, (trust, blunder) in (("fitted", fitted), ("in use", (TRUST, BLUNDER))):
        print(f"{name}: TRUST {trust}, BLUNDER exp({log(blunder):.0f}), log loss {log_loss(cells, trust, blunder):.4f}")


if __name__ == "__main__":
    main()
