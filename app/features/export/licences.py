"""The licences of everything that an exported site hands to its visitors, as one text."""

import io
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from ....labs.kit.data.sample import ASSETS
from .runtime import PYODIDE, WHEELS, XZ, package

TEXTS = Path(__file__).with_name("licence_texts")  # of those whose packages come without one


def licences() -> bytes:
    return b"\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n".encode() + text for title, text in _parts())


def _parts() -> Iterator[tuple[str, bytes]]:
    for name in ("boundarylab", "bokeh"):
        installed = distribution(name)
        for file in installed.files or ():
            if "licenses" in file.parts:
                yield f"{name} {installed.version}", file.read_binary()
    yield "The data sets", (ASSETS / "course/data/README.md").read_bytes()
    yield "Default and Smarket", (ASSETS / "course/data/ISLP-LICENSE.txt").read_bytes()
    yield "KaTeX", (TEXTS / "katex.txt").read_bytes()
    yield "KaTeX's fonts", (ASSETS / "fonts/LICENSE.txt").read_bytes()
    source = f"Its source, and that of the libraries built into it: https://github.com/pyodide/pyodide/tree/{PYODIDE.version}"
    yield f"Pyodide {PYODIDE.version}, unchanged\n{source}", (TEXTS / "pyodide.txt").read_bytes()
    yield f"{XZ.name} {XZ.version}", (TEXTS / "xz-decompress.txt").read_bytes()
    yield "Python", (TEXTS / "python.txt").read_bytes()
    for pin in WHEELS:
        with ZipFile(io.BytesIO(package(pin))) as wheel:
            for entry in wheel.infolist():
                if ".dist-info/" in entry.filename and "licen" in entry.filename.lower() and not entry.is_dir():
                    yield entry.filename.replace(".dist-info", ""), wheel.read(entry)
