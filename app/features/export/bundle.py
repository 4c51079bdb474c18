"""Pack the runtime and the labs' code for the worker.

Modules come in three lots. What the labs import is compiled and loaded at the start. What only the dialogs import is
compiled and fetched when one is opened. The rest of Python and numpy is there for any lab that turns out to need it.
The first lot is three files, so that Python and numpy can start while the labs are still on their way.
"""

import io
import json
import lzma
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ....labs import Lab
from ....labs.kit.data.sample import ASSETS
from ...course import Course
from ...course.local_imports import local_imports
from ...course.own_labs import source_file
from ...protocol.wire import join
from . import ExportError
from .data_sets import MENU, menu, table_files
from .runtime import PYODIDE, WHEELS, XZ, node_program, npm_files, package, run

Files = dict[str, bytes]

HERE = Path(__file__).parent
AT_THE_START = ("python.bin", "pyodide.bin", "standard.bin", "numpy.bin", "start.bin")
LARGE_TABLES = [f"boundarylab/assets/course/data/{name}.csv" for name in ("default", "smarket")]  # fetched on first use
OWN_LAB_LIMITS = (
    "An exported lab can import only the standard library, numpy, param, contourpy, boundarylab.core, "
    "boundarylab.labs and the modules beside it, and cannot read other files."
)


def own_module(lab: type[Lab]) -> str:
    """The name under which the worker imports a user's lab file, or nothing for one of our labs."""
    return lab.__module__ if source_file(lab) else ""


def worker_files(course: Course) -> Files:
    """What js/export/worker.js loads. Hosts serve .js and .bin as they are, unlike .mjs, .wasm and .gz."""
    node = node_program("node")
    pyodide = npm_files(PYODIDE)
    labs = {lab.link_name: own_module(lab) for lab in course.labs}
    own_files = {lab.link_name: path for lab in course.labs if (path := source_file(lab))}
    library = {name: file.read_bytes() for path in own_files.values() for name, file in local_imports(path).items()}
    library |= {f"{labs[name]}.py": path.read_bytes() for name, path in own_files.items()}
    library |= (standard := _unzipped(pyodide["python_stdlib.zip"])) | _wheel_modules() | dict(_our_files())
    library |= (tables := table_files(course.data)) | {MENU: menu(course.data)}
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _write(folder / "pyodide", pyodide)
        _write(folder / "library", library)
        _write(folder, {"labs.json": json.dumps(labs).encode()})
        run([node, HERE / "rehearsal.mjs", folder], "Node.js could not run Pyodide. It must be version 20 or later.")
        report = json.loads((folder / "report.json").read_bytes())
        if "failed" in report:
            raise ExportError(_describe_failure(report, own_files.get(report["failed"])))
        start, dialogs = (
            {f: (folder / "library" / f).read_bytes() for f in report[lot]} for lot in ("start", "dialogs")
        )
    packed = {file.removesuffix("c") for file in (*start, *dialogs)}
    spare = {"dialogs.bin": dialogs, "rest.bin": {f: library[f] for f in library if _is_module(f) and f not in packed}}
    spare |= {f"{Path(file).stem}.bin": {file: library.pop(file)} for file in LARGE_TABLES}
    start |= {file: library[file] for file in library if file.startswith("boundarylab/") and not _is_module(file)}
    start["spare-modules.txt"] = "\n".join(f"{name} {file}" for name in spare for file in spare[name]).encode()
    early = [
        {file: start.pop(file) for file in [*start] if file.removesuffix("c") in standard},
        {file: start.pop(file) for file in [*start] if file.startswith(("numpy/", "contourpy/"))},
    ]
    libraries = (join([*files.values()], names=[*files]) for files in (*early, start))
    with ThreadPoolExecutor() as threads:
        compressed = threads.map(_xz, [pyodide["pyodide.asm.wasm"], pyodide["pyodide.asm.mjs"], *libraries])
        return {
            "pyodide.js": pyodide["pyodide.mjs"],
            "xz.js": _xz_module(),
            **dict(zip(AT_THE_START, compressed, strict=True)),
            **tables,
            **{name: _zipped(files) for name, files in spare.items()},
        }


def _xz(content: bytes) -> bytes:
    """It leaves under three quarters of what gzip does, which saves a first visit two seconds at 10 Mbit/s."""
    return lzma.compress(content, check=lzma.CHECK_NONE)  # a checksum would slow every start


def _xz_module() -> bytes:
    """Browsers do not read xz themselves. The decoder is packaged for Node, so it is given Node's names."""
    code = npm_files(XZ)["dist/package/xz-decompress.min.js"]
    return b"const module = {}, exports = {}, require = () => {};\n%b\nexport default module.exports;\n" % code


def _describe_failure(report: Mapping[str, Any], own_file: Path | None) -> str:
    if not own_file:
        return f"The lab “{report['failed']}” does not run in the browser: {report['error']}"
    place = f"{own_file}, line {report['lines'][-1]}" if report["lines"] else own_file
    return f"{place}: in the browser this fails with {report['error']}\n{OWN_LAB_LIMITS}"


def _wheel_modules() -> Files:
    files = {name: content for pin in WHEELS for name, content in _unzipped(package(pin)).items()}
    return {name: files[name] for name in files if _is_module(name) and not {"tests", "f2py"} & {*name.split("/")}}


def _our_files() -> Iterator[tuple[str, bytes]]:
    for folder in ("core", "labs", "app", "assets/course/data"):
        for path in sorted((ASSETS.parent / folder).rglob("*.csv" if folder == "assets/course/data" else "*.py")):
            yield f"boundarylab/{path.relative_to(ASSETS.parent).as_posix()}", path.read_bytes()


def _is_module(file: str) -> bool:
    return file.endswith((".py", ".so"))


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def _zipped(files: Files) -> bytes:
    """Without dates, so that the same labs always give the same files."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()
