"""Labs inside a page or a slide show of another origin. Served and exported labs pass the same checks."""

import shutil
from html import escape

import pytest
from playwright.sync_api import expect

from tests.support.exports import plain_host
from tests.support.pages import LabPage
from tests.support.servers import ROOT

REVEAL = ROOT / "node_modules/reveal.js/dist"
SLIDES = """<link rel="stylesheet" href="reveal.css"><script src="reveal.js"></script>
<div class="reveal"><div class="slides">
<section>One</section><section>{}</section><section>Three</section><section>Four</section>
</div></div><script>Reveal.initialize({{transition: "none"}}).then(() => Reveal.slide(1))</script>"""


def iframe(url, width=900, height=600):
    return f'<iframe src="{escape(url)}" title="Lab" width="{width}" height="{height}" style="border: 0"></iframe>'


def visit_page_around(visit, body, folder):
    """The outer page, and the lab in its frame."""
    (folder / "index.html").write_text(f'<!doctype html><meta charset="utf-8"><title>Course</title>{body}', "utf-8")
    with plain_host(folder) as origin:
        page = visit(origin)
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector("#controls .control")
    return page, LabPage(frame).rest()


def check_embedded_lab(visit, link, folder):
    """`link` leads to the flagship."""
    frame = iframe(f"{link}&k=5&embed=1&hide=k,formulas,tools", 320, 520)
    page, lab = visit_page_around(visit, f'{frame}<div style="height: 3000px"></div>', folder)
    for gone in ("#setting-k", "#lesson", "#actions", ".formula", "#tools"):
        expect(lab.page.locator(gone).first).to_be_hidden()
    expect(lab.page.locator(".room")).to_be_in_viewport(ratio=1)
    expect(lab.slider("Within-class correlation")).to_be_in_viewport(ratio=1)

    before = lab.picture()
    lab.slider("Outliers").click()
    assert lab.picture() != before
    lab.page.get_by_role("button", name="Reset").click()
    assert lab.fields() == {"k": "5"}

    lab.page.locator(".touchpad").hover()
    page.mouse.wheel(0, 120)
    page.wait_for_function("scrollY >= 100")


def check_remote_changes_slides(visit, link, folder):
    if not REVEAL.exists():
        pytest.skip("reveal.js is not installed: run `npm install`")
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(REVEAL / name, folder)
    page, lab = visit_page_around(visit, SLIDES.format(iframe(link)), folder)

    def press(key, slide):
        page.keyboard.press(key)
        page.wait_for_function("Reveal.getIndices().h !== 1")
        assert page.evaluate("Reveal.getIndices().h") == slide
        page.evaluate("Reveal.slide(1)")

    for key, slide in {"PageDown": 2, "ArrowRight": 2, "PageUp": 0, "ArrowLeft": 0}.items():
        lab.slider("Outliers").click()
        page.wait_for_function("document.activeElement === document.body")  # no slide tool needs to know of us
        chosen = lab.fields()
        press(key, slide)
        assert lab.fields() == chosen != {}

    # After a touch, or where the browser keeps the focus in the frame, the keys are passed on.
    lab.slider("Outliers").focus()
    lab.slider("Outliers").dispatch_event("pointerdown", {"pointerType": "touch"})
    press("ArrowRight", 2)
    assert lab.fields() == chosen

    lab.slider("Outliers").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert lab.fields() == chosen | {"correlation": "0.02"}
    assert page.evaluate("Reveal.getIndices().h") == 1
    press("PageDown", 2)
    assert lab.fields() == chosen | {"correlation": "0.02"}
