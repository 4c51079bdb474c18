"""axe-core's WCAG 2.1 A and AA rules, on every page in every look."""

import pytest
from playwright.sync_api import expect

from boundarylab.app.tables.lab import YourData
from boundarylab.labs import COURSE
from tests.support.axe import LOOKS, needs_axe, violations

pytestmark = needs_axe

OPEN_EVERYTHING = """
for (const details of document.querySelectorAll("details")) details.open = true;
for (const option of document.querySelectorAll(".quiz .option:first-child, .try .option:first-child")) option.click();
document.querySelector(".lesson").style.contentVisibility = "visible";
"""
NARROWEST = {"width": 320, "height": 640}


def overflow(page):
    page.set_viewport_size(NARROWEST)
    page.wait_for_timeout(150)
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.mark.parametrize("name", [lab.link_name for lab in (*COURSE, YourData)])
def test_a_lab_passes_in_every_look_and_reflows(open_lab, name):
    lab = open_lab(f"lab={name}")
    lab.run(OPEN_EVERYTHING)
    assert not violations(lab.page)
    for look in LOOKS[1:]:  # a look changes only colours and sizes
        lab.page.get_by_label("Look", exact=True).select_option(look)
        assert not violations(lab.rest().page, only=["color-contrast", "scrollable-region-focusable"]), look
    lab.page.get_by_label("Look", exact=True).select_option("light")
    assert overflow(lab.page) <= 0
    assert not violations(lab.rest().page, only=["scrollable-region-focusable"])


def test_the_gallery_passes_and_reflows(server, visit):
    page = visit(f"{server.url}?lab=no-such-lab")
    expect(page.get_by_role("alert")).to_contain_text("no-such-lab")
    for look in LOOKS:
        page.get_by_label("Look").select_option(look)
        assert not violations(page), look
    assert overflow(page) <= 0


@pytest.mark.parametrize("look", LOOKS)
def test_the_dialogs_pass(open_lab, look):
    page = open_lab(f"lab=lda-vs-logistic&n=5&k=3&look={look}").page
    for button in ("Share", "Download", "Show the plots as text"):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert not violations(page, within="dialog[open]"), button
        page.keyboard.press("Escape")


def test_an_embedded_lab_passes(open_lab):
    assert not violations(open_lab("lab=knn&embed=1", viewport={"width": 600, "height": 600}).page)


def test_a_plot_has_a_description_and_a_table_and_results_are_spoken_at_rest(open_lab):
    lab = open_lab("lab=lda-vs-logistic&n=5&k=3")
    lab.slider("Outliers").press("End")
    angle = lab.results().split()[-1]
    expect(lab.page.locator("#spoken")).to_contain_text(f"Angle between the lines: {angle}.")
    description = lab.page.locator("#plot-0-description").text_content()
    assert "Class 1: 65 points" in description and "The LDA boundary is straight, at" in description
    lab.page.get_by_role("button", name="Show the plots as text").click()
    expect(lab.page.get_by_role("cell", name="Class 1", exact=True)).to_have_count(65)
