"""Runs a public table reader, in the peers' own environment, and prints its tables as `scoresheet read --json` does.

python benchmarks/peers.py rapidocr|img2table|img2table-borderless PHOTO...
"""

import json
import os
import sys
from collections.abc import Callable
from statistics import median

Tables = list[list[list[str]]]


def rapidocr() -> Callable[[str], Tables]:
    from rapidocr import RapidOCR

    engine = RapidOCR()

    def read(photo: str) -> Tables:
        result = engine(photo)
        if result.txts is None:
            return []
        height = median(box[:, 1].max() - box[:, 1].min() for box in result.boxes)
        rows: list[list[tuple[float, str]]] = []
        last = -height
        for y, x, text in sorted(
            (box[:, 1].mean(), box[:, 0].mean(), t) for box, t in zip(result.boxes, result.txts, strict=True)
        ):
            if y - last > 0.4 * height:
                rows.append([])
            rows[-1].append((x, text))
            last = y
        return [[[word for _, text in sorted(row) for word in text.replace("- ", "-").split()] for row in rows]]

    return read


def img2table(borderless: bool = False) -> Callable[[str], Tables]:
    from img2table.document import Image
    from img2table.ocr import TesseractOCR

    engine = TesseractOCR(n_threads=1)

    def read(photo: str) -> Tables:
        tables = Image(photo).extract_tables(ocr=engine, borderless_tables=borderless)
        return [[[cell.value or "" for cell in row] for row in table.content.values()] for table in tables]

    return read


if __name__ == "__main__":
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the peers print things of their own
    reader = rapidocr() if sys.argv[1] == "rapidocr" else img2table(sys.argv[1] == "img2table-borderless")
    for source in sys.argv[2:]:
        found = [[[{"text": text} for text in row] for row in table] for table in reader(source)]
        print(json.dumps({"source": source, "tables": found}), file=results, flush=True)
