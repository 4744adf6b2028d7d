"""Accuracy and time of our reader beside the public ones, in one run, as Markdown tables.

python -m benchmarks.readers MEASURING_SETS [--peers VENV]

The folder holds sheets/, photos/ and signed/, each with its truth.jsonl, and tools/score.py.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from pipeline.game import recognised_games
from pipeline.reading.photo import read_photo
from pipeline.reading.pictures import open_page
from pipeline.reconcile import reconcile

OURS = [str(Path(sys.executable).with_name("scoresheet"))]


def output(command: list[str], photos: list[Path]) -> str:
    return subprocess.run([*command, *map(str, photos)], capture_output=True, text=True, check=False).stdout


def scores(sets: Path, name: str, results: str, scratch: Path) -> list[dict[str, Any]]:
    (scratch / "results.jsonl").write_text(results)
    command = [sys.executable, str(sets / "tools/score.py"), "sheets" if name == "sheets" else "tables"]
    return [
        json.loads(line)
        for line in output(command, [sets / name / "truth.jsonl", scratch / "results.jsonl"]).splitlines()
    ]


def show(rows: list[dict[str, Any]]) -> None:
    for line in [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]:
        print("|", " | ".join(map(str, line)), "|")
    print(flush=True)


def straightened(photos: list[Path], scratch: Path) -> list[Path]:
    """The peers turn no page upright, so they are scored on pages that our reader has turned and straightened."""
    for photo in photos:
        Image.fromarray(read_photo(open_page(photo.read_bytes())).page).save(scratch / photo.name, quality=95)
    return [scratch / photo.name for photo in photos]


def timed(command: list[str], photos: list[Path]) -> tuple[float, float, int]:
    """Seconds a sheet on the clock and on the processor, and on how many sheets a table was found."""
    started, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    results = [json.loads(line) for line in output(command, photos).splitlines()]
    if len(results) != len(photos):
        raise SystemExit(f"{' '.join(command)} did not read every sheet")
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    found = sum(bool(result.get("tables") or result.get("rows")) for result in results)
    return (time.perf_counter() - started) / len(photos), used / len(photos), found


def warm(photos: list[Path]) -> dict[str, str]:
    times = []
    for photo in [photos[0], *photos]:
        started = time.perf_counter()
        reconcile([read_photo(open_page(photo.read_bytes(), colour=False)).reading], recognised_games())
        times.append(time.perf_counter() - started)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kB
    return {
        "one sheet, warm": f"{median(times[1:]):.2f} s",
        "slowest": f"{max(times[1:]):.2f} s",
        "memory": f"{memory:.0f} MB",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("--peers", type=Path)
    arguments = parser.parse_args()
    sets: Path = arguments.sets
    peer = [f"{arguments.peers}/bin/python", str(Path(__file__).with_name("peers.py"))]
    peers = {name: [*peer, name] for name in ("img2table", "img2table-borderless", "rapidocr") if arguments.peers}
    truths = [json.loads(line) for line in (sets / "sheets/truth.jsonl").read_text().splitlines()]
    batch = [sets / "sheets" / t["file"] for t in truths if t["size"] == "phone" and t["game"] == "kop-a3d"]
    show([warm(batch)])
    check = [*OURS, "check", "--json"]
    times = {name: timed(command, batch) for name, command in {"Scoresheet": check, **peers}.items()}
    rows = []
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        show(scores(sets, "sheets", output(check, sorted(sets.glob("sheets/*.jpg"))), scratch))
        for reader, (clock, processor, found) in times.items():
            row: dict[str, Any] = {"reader": reader}
            for name in ("photos", "signed"):
                photos = sorted(sets.glob(f"{name}/*.jpg"))
                results = (
                    output(peers[reader], straightened(photos, scratch))
                    if reader in peers
                    else output([*OURS, "read", "--json"], photos)
                )
                row[f"{name}, % right"] = scores(sets, name, results, scratch)[-1]["cells_right_pct"]
            row[f"a sheet, of {len(batch)}"], row["processor time"] = f"{clock:.2f} s", f"{processor:.2f} s"
            rows.append(
                {**row, "sheets with a table found": found, "times ours": f"{clock / times['Scoresheet'][0]:.1f}"}
            )
    show(rows)


if __name__ == "__main__":
    main()
