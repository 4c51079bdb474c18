"""Time the comparison of classifiers beside scikit-learn: python -m benchmarks.tables [PART OF A SHAPE'S NAME …]"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from tests.support.servers import ROOT, SCRIPTS, Server, boundarylab_serve
from tests.support.uploads import SocketUploader

SHAPES = {  # rows, numeric columns, text columns, classes, file type
    "10,000 × 10": (10_000, 10, 0, 2, "csv"),
    "10,000 × 3, xlsx": (10_000, 3, 0, 3, "xlsx"),
    "10,000 × 8, half text": (10_000, 4, 4, 2, "csv"),
    "5,000 × 10, 20 classes": (5_000, 10, 0, 20, "csv"),
    "2,000 × 199": (2_000, 199, 0, 2, "csv"),
    "100,000 × 3": (100_000, 3, 0, 2, "csv"),
    "100,000 × 10": (100_000, 10, 0, 2, "csv"),
}
COLUMNS = ("Table", "Command", "Memory", "scikit-learn", "Ratio", "kNN's CV error, ours / theirs", "Upload to picture")
_seeds = count()


def write_table(folder: Path, rows: int, numeric: int, text: int, classes: int, kind: str) -> Path:
    random = np.random.RandomState(0)
    y = random.randint(classes, size=rows)
    X = random.normal(size=(rows, numeric + text)) + random.normal(size=(classes, numeric + text))[y] / numeric**0.5
    table = pd.DataFrame({f"x{j}": (X[:, j] * 3 ** (j % 4)).round(4) for j in range(numeric)})
    for j in range(numeric, numeric + text):
        table[f"x{j}"] = np.array(["low", "middle", "high", "top"])[np.digitize(X[:, j], [-0.7, 0, 0.7])]
    table["label"] = [f"class {k}" for k in y]
    path = folder / f"table.{kind}"
    (table.to_excel if kind == "xlsx" else table.to_csv)(path, index=False)
    return path


def run(*command: object) -> tuple[float, int, float]:
    """Seconds from start to end, the most memory seen in MB, and kNN's cross-validated error."""
    start, most = time.perf_counter(), 0
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    with psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, cwd=ROOT, env=environment) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.01)
        return time.perf_counter() - start, most >> 20, json.load(process.stdout)["methods"]["knn"]["cv_error"]


async def drag(visitor: SocketUploader, waits: list[float]) -> None:
    """Another visitor's slider, twenty times a second, on frames that are never in the cache."""
    while True:
        start = time.perf_counter()
        await visitor.carry({"id": 1, "kind": "frame", "lab": "lda-vs-logistic", "fields": {"seed": str(next(_seeds))}})
        waits.append(time.perf_counter() - start)
        await asyncio.sleep(0.05)


async def beside_a_drag(server: Server, path: Path | None, waits: list[float]) -> float:
    """The seconds from a file's first byte to its picture. Without a file, the drag runs alone for a while."""
    owner, other = await SocketUploader().connect(server), await SocketUploader().connect(server)
    await owner.ask("table-expect")
    await asyncio.sleep(0.7)  # the owner chooses the file
    dragging, start = asyncio.create_task(drag(other, waits)), time.perf_counter()
    if path:
        assert (await owner.upload(path.read_bytes()))["done"] and (await owner.frame())["plots"]
    else:
        await asyncio.sleep(2)
    seconds = time.perf_counter() - start
    assert not dragging.done()
    dragging.cancel()
    await owner.ask("table-remove")
    return seconds


def main() -> None:
    shapes = {name: shape for name, shape in SHAPES.items() if any(part in name for part in sys.argv[1:] or [""])}
    print(f"| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}")
    waits: dict[str, list[float]] = {"alone": [], "during the uploads": []}
    with tempfile.TemporaryDirectory() as folder, boundarylab_serve() as server:
        asyncio.run(beside_a_drag(server, None, waits["alone"]))
        for name, shape in shapes.items():
            path = write_table(Path(folder), *shape)
            ours, memory, error = run(SCRIPTS / "boundarylab", "compare", path, "--label", "label", "--json")
            theirs, their_memory, their_error = run(sys.executable, "-m", "benchmarks.tables_peer", path)
            upload = asyncio.run(beside_a_drag(server, path, waits["during the uploads"]))
            times = f"{ours:.2f} s | {memory} MB | {theirs:.2f} s, {their_memory} MB | {theirs / ours:.1f}×"
            print(f"| {name} | {times} | {error:.1%} / {their_error:.1%} | {upload:.2f} s |", flush=True)
    print("\n| Another visitor's frame | Median | 99th percentile | Longest |\n|---|---|---|---|")
    for when, seconds in waits.items():
        print(f"| {when} | {' | '.join(f'{1000 * wait:.0f} ms' for wait in np.percentile(seconds, [50, 99, 100]))} |")


if __name__ == "__main__":
    main()
