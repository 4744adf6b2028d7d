"""Draws a measuring set that is harder than the usual one: any paper, any layout, penalties, skipped lines.

python -m benchmarks.any_paper HANDWRITING.npz FOLDER [--sheets N] [--seed N]

Give it writers that the models were not trained on. The folder gets photos and a truth.jsonl.
"""

import argparse
import json
from pathlib import Path
from random import Random

import numpy as np

from pipeline.game import load_rules
from training.fonts import PRINT_FONTS, installed
from training.glyphs import written_glyphs
from training.pen import Writer
from training.rounds import play
from training.sheets import any_layout, photograph, write_sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sheets", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    writers, fonts = list(written_glyphs(arguments.handwriting).values()), installed(PRINT_FONTS)
    truths = []
    for seed in range(arguments.seed, arguments.seed + arguments.sheets):
        rng, game = np.random.default_rng(seed), "troefcall" if seed % 5 == 4 else "kop-a3d"
        played = play(load_rules(game), Random(seed), slip="any" if rng.random() < 0.3 else None)
        layout = any_layout(rng, played.sheet)
        writer = Writer(rng, writers[rng.integers(len(writers))], rng.uniform(0.7, 1.5))
        page = write_sheet(played.sheet, layout, writer, fonts[rng.integers(len(fonts))])
        long_side, turns = int(rng.choice([1600, 2000, 2592])), int(rng.choice([0, 0, 0, 1, 2, 3]))
        file = arguments.folder / f"sheet-{seed:04}.jpg"
        file.write_bytes(photograph(page.paper.picture(), rng, long_side, rng.uniform(0.7, 1.8), turns))
        rows = [{"kind": row.kind, "hand": row.hand, "written": row.written} for row in played.sheet.rows]
        slip = played.slip and {"kind": played.slip, "row": played.slip_row}
        truths.append(
            {
                "file": file.name,
                "game": game,
                "layout": layout.style,
                "blocks": layout.blocks,
                "overwritten": any(cell.text.over for row in page.cells for cell in row),
                "slip": slip,
                "rows": rows,
            }
        )
    (arguments.folder / "truth.jsonl").write_text(
        "".join(json.dumps(truth) + "\n" for truth in truths), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
