"""Runs in Pyodide under Node at export time: try each lab, note which modules that takes, and compile those.

Bytecode belongs to one version of Python, so only the pinned runtime itself can make it.
"""

import json
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from marshal import dumps
from pathlib import Path

from .spare_modules import LIBRARY, module_name

_asked_for: set[str] = set()  # some imports are tried and fail, and so never reach sys.modules


def rehearse(labs_json: str) -> str:
    """`labs_json` maps link names to own modules. The answer lists the files for the start and for the dialogs."""
    sys.addaudithook(lambda event, arguments: _asked_for.add(arguments[0]) if event == "import" else None)
    from ..sharing import qr_svg
    from . import worker

    for module in ("numpy.random", "contourpy"):  # js/export/python.js imports these while the labs download
        import_module(module)
    for link_name, own_module in json.loads(labs_json).items():
        try:
            worker.start(link_name, own_module, finished=True)
        except Exception as error:
            steps = traceback.extract_tb(error.__traceback__)
            lines = [step.lineno for step in steps if Path(step.filename).stem == own_module]
            return json.dumps({"failed": link_name, "lines": lines, "error": f"{type(error).__name__}: {error}"})
    start = _imported()
    qr_svg("?")
    from ..practice.rehearsal import rehearse_practice

    rehearse_practice()
    for file in _files("boundarylab/app/features/downloads"):
        with suppress(ImportError):  # those for notebooks need Panel
            import_module(module_name(file))
    dialogs = _imported() - start
    return json.dumps({"start": [*map(_compiled, sorted(start))], "dialogs": [*map(_compiled, sorted(dialogs))]})


def _files(folder: str = "") -> list[str]:
    found = (path for path in (LIBRARY / folder).rglob("*") if path.suffix in (".py", ".so"))
    return [path.relative_to(LIBRARY).as_posix() for path in found]


def _imported() -> set[str]:
    names = {*_asked_for, *sys.modules} - {__name__}
    return {file for file in _files() if module_name(file) in names}


def _compiled(file: str) -> str:
    if not file.endswith(".py"):
        return file
    package = module_name(file).partition(".")[0]
    without_docstrings = package in ("numpy", "contourpy", "param") or package in sys.stdlib_module_names
    code = compile((LIBRARY / file).read_bytes(), file, "exec", dont_inherit=True, optimize=2 * without_docstrings)
    (LIBRARY / f"{file}c").write_bytes(MAGIC_NUMBER + bytes(12) + dumps(code))  # no source, so no date to check
    return f"{file}c"
