"""The course that `boundarylab new` writes, served and exported."""

import lzma
import re
import zlib

import pytest
from playwright.sync_api import expect

from boundarylab.app.features.export.bundle import AT_THE_START
from tests.support.axe import needs_axe, violations
from tests.support.classroom import classroom_serve, fetch, open_room, run_async
from tests.support.courses import edit, starter
from tests.support.exports import SECONDS_UNTIL_LIVE, boundarylab_export, plain_host
from tests.support.lessons import press
from tests.support.pages import LabPage
from tests.support.servers import panel_serve

PUBLISHED = "Data “loans”: 300 rows of default (the label), balance, income\n"
UNPUBLISHED = re.compile(rb"C1001|customer,age|unshown picture")


def course_with_secrets(parent):
    folder = starter(parent)
    (folder / "images/exam.svg").write_text("unshown picture")
    return folder


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = course_with_secrets(root := tmp_path_factory.mktemp("served"))
    with classroom_serve(root / "rooms", "--course", str(folder)) as server:
        yield server, folder
        assert "Traceback" not in server.log.read_text()


def check_images_show(page):
    for image in page.locator("main img").all():
        image.scroll_into_view_if_needed()
        image.evaluate("image => image.decode()")


def walk_from_the_gallery_to_the_loans(page):
    expect(page.get_by_role("heading", level=1)).to_have_text("Statistics 201")
    expect(page.locator(".labs img")).to_have_count(4)
    check_images_show(page)
    page.locator(".labs a").nth(2).click()
    page.wait_for_url(re.compile("knn"))
    lab = LabPage(page).rest()
    press(page, "Whole lab")
    press(page, "Reset")
    expect(page.locator("#lesson img")).to_have_attribute("alt", re.compile("three nearest neighbours"))
    check_images_show(page)
    before = lab.results()
    lab.run("scene.set({data: 'loans'})")
    assert lab.results() != before and "balance" in lab.run("return JSON.stringify(scene.frame.plots[0].x)")
    return lab.results()


def test_the_served_and_the_exported_course_are_alike_and_keep_the_rest_private(visit, served, tmp_path):
    server, _ = served
    assert PUBLISHED in server.log.read_text()
    results = walk_from_the_gallery_to_the_loans(visit(f"{server.url}/"))
    for path in ("images/exam.svg", "images/../course.toml", "assets/x/data/loans.csv", "data/loans.csv"):
        assert fetch(f"{server.url}/{path}").status == 404

    done = boundarylab_export(site := tmp_path / "site", "--course", course_with_secrets(tmp_path))
    assert PUBLISHED in done.stdout and "Code: labs/stump.py" in done.stdout, done.stderr
    with plain_host(site) as origin:
        page = visit(origin)
        assert walk_from_the_gallery_to_the_loans(page) == results
        assert page.evaluate(SECONDS_UNTIL_LIVE)
    unpack = {**dict.fromkeys(AT_THE_START, lzma.decompress), "table-1.bin": zlib.decompress}
    for file in filter(lambda path: path.is_file(), site.rglob("*")):
        assert not UNPUBLISHED.search(unpack.get(file.name, bytes)(file.read_bytes())), file


@needs_axe
def test_a_mistake_is_named_on_reload_without_quoting_the_table_and_goes_once_mended(visit, served):
    server, folder = served
    edit(folder / "course.toml", '"income"', '"costumer"')
    page = visit(f"{server.url}?lab=knn")
    expect(page.locator(".mistakes")).to_contain_text("course.toml, line 23: loans.csv has no column “costumer”.")
    assert "customer" not in page.content() and "Did you mean “customer”?" in server.log.read_text()
    assert LabPage(page).results() and not violations(page)
    expect(page.locator("#lesson")).to_contain_text("In this course")
    expect(page.locator(".mistakes li")).to_have_count(1)
    edit(folder / "course.toml", '"costumer"', '"income"')
    page.reload()
    expect(page.locator(".mistakes")).to_have_count(0)


def test_a_student_in_a_room_is_not_shown_the_mistakes(served):
    server, folder = served

    async def lecture():
        code, *_ = await open_room(server, students=0)
        edit(folder / "course.toml", "title =", "titel =")
        pages = [fetch(f"{server.url}?lab=knn{room}").body.decode() for room in ("", f"&room={code}")]
        edit(folder / "course.toml", "titel =", "title =")
        assert ["“titel”" in page for page in pages] == [True, False]

    run_async(lecture())


def test_an_open_room_gets_a_data_set_that_was_added_since(served):
    server, folder = served

    async def lecture():
        _, presenter, (student,) = await open_room(server, students=1)
        with (folder / "course.toml").open("a") as file:
            file.write('[data.ages]\nfile = "data/loans.csv"\nlabel = "default"\nfeatures = ["age", "balance"]')
        fetch(server.url)
        await presenter.present(lab="knn", fields={"data": "ages"})
        frame = await student.ask("room.follow", now=True)
        assert frame["plots"][0]["x"]["label"] == "age"

    run_async(lecture())
    assert "Data “ages”: 300 rows of default (the label), age, balance" in server.log.read_text()


def test_panel_serve_takes_the_course_from_the_environment(tmp_path):
    with panel_serve(env={"BOUNDARYLAB_COURSE": str(folder := starter(tmp_path))}) as server:
        assert fetch(f"{server.url}?lab=knn&data=loans").first_frame()["plots"][0]["x"]["label"] == "balance"
        edit(folder / "course.toml", "Statistics 201", "Statistics 2002")
        assert b"<h1>Statistics 2002</h1>" in fetch(server.url).body
