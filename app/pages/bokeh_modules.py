"""BokehJS with only the modules that our plots need. Its other glyphs and tools are two fifths of its bytes.

Bokeh does not promise the layout of its bundle: a loader, then an array with a function for each module, then the
number of the module that starts it, and each module's number by name. A module's first argument imports by number.
"""

import json
import re

_BUNDLE = re.compile(
    r"(?P<loader>.*\n\(\[\n)(?P<modules>.*)\n\], 0, (?P<numbers>\{.*\})(?P<end>, \{\}\);.*)", re.DOTALL
)
_MODULE = re.compile(r"^(?=function _\()", re.MULTILINE)
_WANTED = re.compile(r'Bokeh\.require\("(.+?)"\)')
_START = "version"  # in place of the main module, which imports every model


def trimmed_bokeh(bundle: str, script: str) -> str:
    """The bundle without the modules that the script's calls of `Bokeh.require` never lead to."""
    parts = _BUNDLE.fullmatch(bundle)
    if not parts:
        raise RuntimeError("This version of Bokeh lays out its JavaScript in a way that Boundary Lab does not know.")
    modules, numbers = _MODULE.split(parts["modules"])[1:], json.loads(parts["numbers"])
    needed, waiting = set[int](), [numbers[name] for name in (_START, *_WANTED.findall(script))]
    for number in waiting:
        if number not in needed and number < len(modules):
            needed.add(number)
            waiting += _imports(modules[number])
    kept = "".join(module if number in needed else "," for number, module in enumerate(modules))
    names = json.dumps({name: number for name, number in numbers.items() if number in needed})
    return f"{parts['loader']}{kept}\n], {numbers[_START]}, {names}{parts['end']}"


def _imports(module: str) -> list[int]:
    """Perhaps a few too many, where a local function has the same short name."""
    require = re.escape(module.removeprefix("function _(").partition(",")[0])
    return [int(number) for number in re.findall(rf"{require}\((?<![\w.$]{require}\()(\d+)\)", module)]
