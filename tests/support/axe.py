"""Run axe-core on a page."""

import pytest

from tests.support.servers import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
LOOKS = ("light", "dark", "projector")
NARROWEST = {"width": 320, "height": 568}
_OVERFLOW = """async (width) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) return document.documentElement.scrollWidth - width;
  const { left, right } = dialog.getBoundingClientRect();
  return Math.max(dialog.scrollWidth - dialog.clientWidth, -left, right - width);
}"""

needs_axe = pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm install`")


def violations(page, only=None, within="html"):
    """The breaches of WCAG 2.1 A and AA, or of the named rules."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    levels = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
    options = {"runOnly": {"type": "rule", "values": only} if only else levels, "resultTypes": ["violations"]}
    found = page.evaluate("([within, options]) => axe.run(within, options).then(r => r.violations)", [within, options])
    return [f"{rule['id']}: {node['html'][:150]}" for rule in found for node in rule["nodes"][:3]]


def faults_in_any_look(page, within="html"):
    """Breaches in each look, and how far the page or its open dialog is cut off on the narrowest screen."""
    faults, size, own_look = [], page.viewport_size, page.evaluate("document.documentElement.dataset.look")

    def wear(look):
        page.evaluate("look => document.documentElement.dataset.look = look", look)

    for look in LOOKS:
        wear(look)
        only = None if look == LOOKS[0] else ["color-contrast", "scrollable-region-focusable"]  # all that it changes
        faults += [f"{look}: {fault}" for fault in violations(page, only, within)]
    page.set_viewport_size(NARROWEST)
    wear("light")
    if (overflow := page.evaluate(_OVERFLOW, NARROWEST["width"])) > 0:
        faults.append(f"{overflow} px are cut off")
    faults += violations(page, ["scrollable-region-focusable"], within)
    page.set_viewport_size(size)
    wear(own_look)
    return faults
