"""Bringing a table to the page, and the report, in a browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

from boundarylab.app.cli import main
from tests.support.axe import faults_in_any_look, needs_axe, violations
from tests.support.pages import PHONE, LabPage

MARKUP, TEX = "<img src=x onerror=alert(1)>", r"$$\frac{a}{b}$$"


def table(rows=80, separator=","):
    random = np.random.RandomState(rows)
    cells = (
        [f"{random.normal(i % 2):.4f}", f"{random.normal():.4f}", "uv"[i % 3 > 0], ["</script>", "sick"][i % 2]]
        for i in range(rows)
    )
    return "\n".join(map(separator.join, [[MARKUP, TEX, "ward", "outcome"], *cells]))


def upload(lab, text, button="Upload a table"):
    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_role("button", name=button).first.click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()})


def shows(lab, text):
    expect(lab.page.locator("#readouts")).to_contain_text(text, timeout=30_000)
    return lab.rest()


def test_an_upload_is_analysed_stays_private_and_survives(open_lab, server):
    lab = open_lab("lab=your-data")
    page = lab.page
    upload(lab, table())
    shows(lab, "on 80 rows")
    assert page.get_by_label("Across", exact=True).locator("option").all_inner_texts() == [MARKUP, TEX, "ward = v"]
    assert lab.link_fields() == {"lab": "your-data", "table": "own"}

    upload(lab, table(30), "Add a test table")
    shows(lab, "Test")
    page.locator("summary", has_text="Features").click()
    page.get_by_role("checkbox", name="ward").uncheck()
    shows(lab, "2 features")
    page.get_by_role("radio", name="ROC").check()
    picture = lab.picture()
    lab.slider("Threshold").fill("0")
    assert lab.picture() != picture and "100.0%\t0.0%" in page.locator("#beneath").inner_text()

    results = lab.results()
    upload(lab, "one column\n1\n2\n")
    expect(page.get_by_role("alert")).to_contain_text("mine.csv: The table has only one column")
    assert lab.results() == results

    stranger = open_lab(lab.link().partition("?")[2])
    assert "Palmer penguins" in stranger.notices() and "sick" not in stranger.page.content()
    page.reload()
    assert shows(lab, "on 80 rows").results() == results

    page.get_by_label("Label", exact=True).select_option(label="ward")
    assert "features" not in shows(lab, "3 features").fields()
    page.get_by_role("button", name="Remove your table").click()
    shows(lab, "on 342 rows")
    assert "sick" not in server.log.read_text()


def test_a_paste_on_a_phone_asks_about_doubtful_decimals(open_lab):
    lab = open_lab("lab=your-data", **PHONE)
    lab.page.get_by_role("button", name="Paste").click()
    lab.page.locator("#pasted").fill("x\ty\n" + "1,250\ta\n900\tb\n1,500\ta\n800\tb\n" * 3)
    lab.page.get_by_role("button", name="Use this table").click()
    lab.page.get_by_role("button", name="Decimal point").click()
    assert shows(lab, "on 12 rows").run("return scene.frame.plots[0].x.low") > 700
    assert lab.run("return document.documentElement.scrollWidth") == 390


def test_long_work_shows_progress_can_be_cancelled_and_outlasts_a_reconnect(server, visit):
    page = visit("about:blank")
    page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(a) { super(a); window.socket = this; } }"
    )
    page.goto(f"{server.url}?lab=your-data")
    lab = LabPage(page).rest()
    upload(lab, table(60_000))
    expect(page.locator(".working")).to_contain_text("Fitting", timeout=30_000)
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Start again").click()
    page.evaluate("socket.close()")
    shows(lab, "on 60,000 rows")
    assert "a random 1,500 of 60,000 rows" in page.locator("figcaption").inner_text()


@needs_axe
@pytest.mark.parametrize(("look", "views"), [("light", ["Errors", "Importance"]), ("dark", ["ROC", "Choice of k"])])
def test_its_states_are_accessible(open_lab, look, views):
    lab = open_lab(f"lab=your-data&look={look}")
    upload(lab, table())
    shows(lab, "on 80 rows").page.locator("summary", has_text="Features").click()
    upload(lab, "x;y\n1.250;a\n900;b\n")
    expect(lab.page.get_by_role("button", name="Decimal comma")).to_be_visible()
    for view in views:
        lab.page.get_by_role("radio", name=view).check()
        assert not violations(lab.rest().page)
    lab.page.get_by_role("button", name="Paste").click()
    assert not faults_in_any_look(lab.page, "dialog[open]")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("report")
    (file := tmp_path / "mine.csv").write_text(table())
    main(["compare", str(file), "--label", "outcome", "--test", str(file), "--report", str(tmp_path / "report.html")])
    return (tmp_path / "report.html").as_uri()


@needs_axe
def test_the_report_is_accessible(visit, report):
    assert not faults_in_any_look(visit(report))


def test_the_report_draws_its_charts_from_one_file(visit, report):
    page, asked = visit("about:blank"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(report)
    page.wait_for_function("Bokeh.documents[0]?.is_idle")
    assert page.locator("figure").count() == page.locator("figure:has(canvas)").count() == 7
    assert asked == [report]
    assert MARKUP in page.locator("header").inner_text() and not page.locator("img").count()
