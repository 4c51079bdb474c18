import pytest

from boundarylab.app.pages.bokeh_modules import trimmed_bokeh
from boundarylab.app.pages.files import BOKEH, page_files
from boundarylab.app.pages.panel_internals import BOKEH_JS

WHOLE = BOKEH_JS.read_text(encoding="utf-8")


def test_a_module_comes_with_what_it_imports_and_with_no_other_glyph():
    trimmed = trimmed_bokeh(WHOLE, 'Bokeh.require("models/glyphs/scatter")')
    assert all(f'__name__="{name}"' in trimmed for name in ("Scatter", "Marker", "Glyph"))
    assert '__name__="Wedge"' in WHOLE and '__name__="Wedge"' not in trimmed


def test_pages_get_under_two_thirds_of_bokeh_and_its_licence():
    sent = page_files()[BOKEH].decode()
    assert len(sent) < len(WHOLE) * 2 / 3
    assert "Copyright (c) Anaconda, Inc., and Bokeh Contributors" in sent


def test_a_bundle_with_another_layout_is_refused():
    with pytest.raises(RuntimeError, match="This version of Bokeh"):
        trimmed_bokeh("export const Plot = 1", "")
