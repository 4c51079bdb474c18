"""Python for the browser: pinned, fetched by npm and pip, checked, and kept in the user's cache folder."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from . import ExportError

PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # of the Pyodide below
MOST_SECONDS = 600


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: str
    on_npm: bool = False  # or else it is a wheel

    @property
    def file_name(self) -> str:
        return self.name.removeprefix("@").replace("/", "-")


PYODIDE = Pin("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb", on_npm=True)
XZ = Pin("xz-decompress", "0.2.3", "b590b7ea774bd82e812d74c572d6c9fcd4abef4da752c974e8d335439f63e69c", on_npm=True)
WHEELS = (
    Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Pin("contourpy", "1.4.0", "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c"),
    Pin("param", "2.6.0", "57cb4d3134cee7f0d2c207ee9eb4bbfeef97a836dfbdd268b44fec75d9a81def"),
    Pin("cachetools", "8.0.0", "5af562e5078f0086771a1e3832a9c3dbf5d336b6e2794a2c12a64680a4c9087d"),
    Pin("segno", "1.6.6", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"),
)


def cache_folder() -> Path:
    return user_cache_path("boundarylab", appauthor=False, ensure_exists=True)


def package(pin: Pin) -> bytes:
    """The pinned file. It is checked on every use, and fetched again if the cached copy is damaged."""
    cached = cache_folder() / f"{pin.file_name}-{pin.version}"
    if cached.exists() and _is_pinned(content := cached.read_bytes(), pin):
        return content
    print(f"Fetching {pin.name} {pin.version} for the browser…", flush=True)
    with TemporaryDirectory(dir=cached.parent) as folder:
        advice = f"The first export needs the network. After that it uses the copies in {cached.parent}."
        run(_fetch_command(pin, folder), f"{pin.name} {pin.version} could not be fetched. {advice}")
        fetched = next(Path(folder).iterdir())
        if not _is_pinned(content := fetched.read_bytes(), pin):
            raise ExportError(
                f"{fetched.name} does not have the checksum that Boundary Lab expects, so it is not used."
            )
        fetched.replace(cached)
    return content


def npm_files(pin: Pin) -> dict[str, bytes]:
    """By their paths within the package."""
    with tarfile.open(fileobj=io.BytesIO(package(pin))) as archive:
        return {each.name.partition("/")[2]: file.read() for each in archive if (file := archive.extractfile(each))}


def node_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise ExportError(
        f"Exporting needs Node.js 20 or later with npm, and “{name}” was not found. See https://nodejs.org."
    )


def run(command: Sequence[str | Path], failure: str) -> None:
    try:
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise ExportError(f"{failure}\n    It was not done after {MOST_SECONDS // 60} minutes.") from None
    if done.returncode:
        said = [line[:200] for line in done.stderr.splitlines() if line.strip()][-8:]
        raise ExportError("\n    ".join([failure, *said]))


def _fetch_command(pin: Pin, folder: str) -> list[str]:
    """The clients' own settings choose the registry and any proxy."""
    if pin.on_npm:
        wanted = f"{pin.name}@{pin.version}"
        return [
            node_program("npm"),
            "pack",
            wanted,
            "--pack-destination",
            folder,
            "--fetch-retries=0",
            "--loglevel=error",
        ]
    if not find_spec("pip"):
        raise ExportError(f"Exporting needs pip. Add it with: {sys.executable} -m ensurepip")
    for_browser = ["--only-binary=:all:", "--python-version", PYTHON, "--platform", PLATFORM]
    options = ["--no-deps", "--retries=1", "--disable-pip-version-check", "--dest", folder]
    return [sys.executable, "-m", "pip", "download", f"{pin.name}=={pin.version}", *for_browser, *options]


def _is_pinned(content: bytes, pin: Pin) -> bool:
    return hashlib.sha256(content).hexdigest() == pin.sha256
