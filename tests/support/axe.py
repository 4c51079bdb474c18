"""Run axe-core on a page."""

import pytest

from tests.support.servers import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
LOOKS = ("light", "dark", "projector")

needs_axe = pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm install`")


def violations(page, only=None, within="html"):
    """The breaches of WCAG 2.1 A and AA, or of the named rules."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    levels = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
    options = {"runOnly": {"type": "rule", "values": only} if only else levels, "resultTypes": ["violations"]}
    found = page.evaluate("([within, options]) => axe.run(within, options).then(r => r.violations)", [within, options])
    return [f"{rule['id']}: {node['html'][:150]}" for rule in found for node in rule["nodes"][:3]]
