"""The scripts, styles and fonts that pages load, all from our own host."""

import gzip
import hashlib
import mimetypes
from functools import cache

from ...labs.kit.data.sample import ASSETS
from .bokeh_modules import trimmed_bokeh
from .modules import first_modules
from .panel_internals import BOKEH_JS, KATEX

BOKEH, FIRST_MODULES, FIRST_STYLES = "vendor/bokeh.min.js", "js/first_modules.js", "css/first_styles.css"
_STYLES_OF_A_LAB = ("lab", "embed", "player", "lesson", "work")  # sent as one: a browser opens only six connections

_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows' registry may call a script plain text
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("image/webp", ".webp")


@cache
def page_files() -> dict[str, bytes]:
    """Each file by its address under the assets folder."""
    own = (path for folder in ("js", "css") for path in sorted((ASSETS / folder).rglob("*.*")))
    fonts = sorted((ASSETS / "fonts").iterdir())  # Panel ships KaTeX without them
    paths = {
        **{path.relative_to(ASSETS).as_posix(): path for path in own},
        **{f"vendor/katex/{name}": KATEX / name for name in ("katex.min.js", "katex.min.css")},
        **{f"vendor/katex/fonts/{path.name}": path for path in fonts},
    }
    files = {name: path.read_bytes() for name, path in paths.items()}
    bokeh = trimmed_bokeh(BOKEH_JS.read_text(encoding="utf-8"), files["js/plots/bokeh_internals.js"].decode())
    styles = b"".join(files[f"css/{name}.css"] for name in _STYLES_OF_A_LAB)
    return files | {BOKEH: bokeh.encode(), FIRST_MODULES: first_modules(files), FIRST_STYLES: styles}


@cache
def files_version() -> str:
    """Part of every file's address, so that browsers may keep the files for good."""
    return hashlib.sha256(b"".join(page_files().values())).hexdigest()[:10]


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(page_files()[name], 6, mtime=0)


def content_type(name: str) -> str:
    return _TYPES.guess_type(name)[0] or "application/octet-stream"
