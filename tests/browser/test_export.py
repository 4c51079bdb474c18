"""An exported site, below a sub-path of a host that compresses nothing and knows few content types."""

import json
import re
import shlex
import shutil
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from boundarylab.app.course.built_in import BUILT_IN
from boundarylab.app.features.export.bundle import AT_THE_START
from boundarylab.app.features.export.folder import RECORD, write_site
from boundarylab.app.features.export.site import choose_labs
from boundarylab.app.features.portable import PORTABLE_FEATURES
from boundarylab.app.pages.lecture import lectures_of
from boundarylab.app.pages.lesson import load_lesson
from boundarylab.app.protocol.dispatcher import Dispatcher
from boundarylab.app.protocol.numbers import LEAST_STEPS
from tests.support.axe import faults_in_any_look, needs_axe, violations
from tests.support.embedding import check_embedded_lab, check_remote_changes_slides
from tests.support.exports import SECONDS_UNTIL_LIVE, boundarylab_export, plain_host
from tests.support.firefox import check_in_firefox, needs_firefox
from tests.support.lecturing import check_two_roads
from tests.support.lessons import check_exercises_keep_their_numbers, meet_challenge_with_points
from tests.support.links import MANGLED, check_mended
from tests.support.pages import PROJECTOR, LabPage
from tests.support.practice import check_code_is_drawn_and_follows_a_slider
from tests.support.servers import ROOT, SCRIPTS, free_port, running

FLAGSHIP = "lda-vs-logistic"
PREPARED = "outliers=20&k=1.0&hide=k,outliers"
EMBEDS = [f"{FLAGSHIP}.html?{PREPARED}".replace("&", "&amp;"), "nearest-centroid.html?seed=12&embed=1&show=correlation"]
AWKWARD_LAB = """
import numpy as np, param
from awkward_words import DONE
from boundarylab.labs import Lab, kit

class Awkward(Lab):
    mode = param.Selector(objects=["plain", "rare", "endless", "broken"])

    @kit.slow
    def work(self):
        while self.mode == "endless":
            kit.checkpoint()
        return [kit.Readout("Slow part", DONE)]

    def frame(self):
        text = self.mode
        if self.mode == "rare":
            from awkward_colours import colorsys
            text = f"{np.fft.fft([1, 2, 4])[0].real} {colorsys.rgb_to_hsv(1, 0, 0)[2]}"
        plot = kit.Plot(kit.View(kit.Axis("x", 0, 1), kit.Axis("y", 0, 1 / (text != "broken"))), [])
        return kit.Frame([plot], [kit.Readout("Mode", text), kit.later(self.work)])
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "awkward lab.py").write_text(AWKWARD_LAB)
    (root / "awkward_words.py").write_text("DONE = 'done'")
    (root / "awkward_colours.py").write_text("import colorsys")
    (root / "embeds.html").write_text("".join(f'<iframe src="stat%20101/labs/{link}"></iframe>' for link in EMBEDS))
    own_labs = ROOT / "docs/examples/nearest_centroid.py", root / "awkward lab.py"
    done = boundarylab_export(root / "stat 101/labs", *own_labs, "--scenes", root / "embeds.html")
    assert done.returncode == 0, done.stderr
    assert "Prepared scenes: 2, with 2 slider ranges. They add 0." in done.stdout
    assert shlex.split(done.stdout.rpartition("first: ")[2]) == ["boundarylab", "preview", str(root / "stat 101/labs")]
    return root / "stat 101/labs"


@pytest.fixture(scope="module")
def site(folder):
    with plain_host(folder.parents[1]) as origin:
        yield f"{origin}/stat%20101/labs"


@pytest.fixture(scope="module")
def live_lab(browser, site):
    """One running worker, which can answer for every course lab. It notes the files that it fetches."""
    page = browser.new_page(**PROJECTOR)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    page.goto(f"{site}/{FLAGSHIP}.html")
    page.wait_for_function(SECONDS_UNTIL_LIVE)
    yield LabPage(page).rest(), fetched
    page.close()


@contextmanager
def python_held_back(page, url):
    held = []
    page.context.route("**/start.bin", lambda route: held.append(route))
    page.goto(url)
    yield
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()


def ask(lab, kind, body):
    reply = f"await scene.channel.ask({json.dumps(kind)}, {json.dumps(body)})"
    return json.loads(lab.run(f"return JSON.stringify({reply}, (_, v) => v instanceof Float32Array ? [...v] : v)"))


def scenes_of(lab):
    """The default scene, and the first that the lesson sets."""
    return [{}, *[exercise.scene for exercise in load_lesson(lab).exercises if exercise.scene][:1]]


def differences(ours, theirs):
    """Numbers shown as text must be the same, and every point and line to a small fraction of a pixel."""
    found = [part for part in ("readouts", "numbers", "notices", "fields", "unfinished") if ours[part] != theirs[part]]
    for plot, other in zip(ours["plots"], theirs["plots"], strict=True):
        for mark, same in zip(plot["marks"], other["marks"], strict=True):
            for axis in "xy":
                a, b = np.array(mark[axis], float), np.array(same[axis], float)
                step = 0 if plot[axis]["log"] else (plot[axis]["high"] - plot[axis]["low"]) / LEAST_STEPS  # of rounding
                if a.shape != b.shape or not np.allclose(a, b, rtol=1e-4, atol=max(step, 1e-4), equal_nan=True):
                    found.append(f"{mark['kind']} {mark['pen']}")
    return found


def test_every_lab_gives_the_servers_numbers_from_what_was_loaded_at_the_start(live_lab, open_lab):
    (exported, fetched), served = live_lab, open_lab(f"lab={FLAGSHIP}")
    for lab in choose_labs(BUILT_IN, []).labs:
        for fields in scenes_of(lab):
            request = {"lab": lab.link_name, "fields": fields, "finished": True}
            assert not differences(ask(exported, "frame", request), ask(served, "frame", request)), request
    assert "start.bin" in fetched
    assert "rest.bin" not in fetched


def test_a_large_table_is_fetched_when_it_is_first_shown(live_lab, open_lab):
    (exported, fetched), served = live_lab, open_lab(f"lab={FLAGSHIP}")
    request = {"lab": "logistic", "fields": {"data": "default"}, "finished": True}
    assert "default.bin" not in fetched
    assert not differences(ask(exported, "frame", request), ask(served, "frame", request))
    assert "default.bin" in fetched and "smarket.bin" not in fetched


def test_every_kind_of_request_gets_the_servers_answer(live_lab, open_lab):
    (exported, fetched), served = live_lab, open_lab(f"lab={FLAGSHIP}")
    scene = {"lab": FLAGSHIP, "fields": {"outliers": "9"}}
    requests = {"probe": {"plot": 0, "x": 1, "y": 1}, "plot-tables": {}, "qr": {"text": "é"}, "lab": {}}
    requests |= {"goals": {"goals": ["Few errors: [LDA, Training] <= 20%"]}, "practice-data": {}}
    from_files = {"ahead", "exercises", "variant"}  # an export has these ready-made
    assert {*requests, "download", *from_files} == set(Dispatcher(BUILT_IN, PORTABLE_FEATURES, print).answers)
    for kind, body in requests.items():
        answer = ask(exported, kind, scene | body)
        assert "error" not in answer
        assert answer == ask(served, kind, scene | body)
    for ending, word in {"csv": "Class 1", "py": "fit_lda(", "R": "lda("}.items():
        assert word in ask(exported, "download", scene | {"ending": ending})["text"]
    assert "rest.bin" not in fetched


def test_points_can_be_edited_and_the_scene_shared(live_lab, site):
    lab, _ = live_lab
    before = lab.results()
    lab.page.get_by_text("Add Class 0").click()
    lab.page.mouse.click(*lab.pixel(6, -3))
    assert lab.results() != before
    lab.page.wait_for_url(f"{site}/{FLAGSHIP}.html?added=*")
    lab.page.get_by_role("button", name="Share").click()
    expect(lab.page.get_by_role("textbox", name="Link")).to_have_value(lab.page.url)
    expect(lab.page.get_by_role("img", name="QR code")).to_be_visible()


def test_the_default_picture_shows_before_python_and_early_moves_are_applied(visit, site, open_lab):
    lab = LabPage(visit("about:blank"))
    with python_held_back(lab.page, f"{site}/{FLAGSHIP}.html"):
        assert lab.results() == open_lab(f"lab={FLAGSHIP}").results()
        expect(lab.page.get_by_text("Starting the lab")).to_be_visible()
        lab.slider("Outliers").fill("12")
        lab.slider("Outliers").fill("30")
        expect(lab.page.locator("#readouts")).to_be_hidden()  # they are those of another scene
    assert lab.results() == open_lab(f"lab={FLAGSHIP}&outliers=30").results()
    expect(lab.page.locator("#readouts")).to_be_visible()
    expect(lab.page.get_by_text("Starting the lab")).to_be_hidden()


def test_a_scene_that_waits_for_python_shows_no_empty_menus(visit, site):
    lab = LabPage(visit("about:blank"))
    with python_held_back(lab.page, f"{site}/knn.html?data=iris&seed=5"):
        expect(lab.slider("Neighbours k")).to_be_visible()
        expect(lab.page.get_by_label("Across", exact=True)).to_be_hidden()
    expect(lab.rest().page.get_by_label("Across", exact=True)).to_be_visible()


def test_a_prepared_scene_and_its_slider_work_before_python_with_the_servers_numbers(visit, site, open_lab):
    lab = LabPage(visit("about:blank"))
    with python_held_back(lab.page, f"{site}/{FLAGSHIP}.html?{PREPARED}"):
        assert lab.results() == open_lab(f"lab={FLAGSHIP}&{PREPARED}").results()
        slider, seen = lab.slider("Within-class correlation"), set()
        box = slider.bounding_box()
        lab.page.mouse.move(box["x"] + 30, box["y"] + 10)
        lab.page.mouse.down()
        for across in range(30, 54, 2):  # over neighbouring positions, of which a third have no frame
            lab.page.mouse.move(box["x"] + across, box["y"] + 10)
            seen.add(correlation := lab.fields()["correlation"])
            assert slider.input_value() == lab.run("return scene.frame.fields.correlation")
        lab.page.mouse.up()
        assert len(seen) >= 4
        assert lab.results() == open_lab(f"lab={FLAGSHIP}&{PREPARED}&correlation={correlation}").results()
        lab.run("scene.set({ seed: '7' })")
        expect(lab.page.locator("#readouts")).to_be_hidden()
    assert lab.fields()["seed"] == "7"


def test_several_embeds_download_python_once(visit, folder):
    with plain_host(folder.parents[1], asked_for := []) as origin:
        for frame in visit(f"{origin}/embeds.html").main_frame.child_frames:
            frame.wait_for_function(SECONDS_UNTIL_LIVE, polling=100, timeout=90_000)
    names = [path.rpartition("/")[2] for path in asked_for]
    assert [names.count(name) for name in AT_THE_START] == [1] * 5


def test_a_link_to_an_own_lab_waits_for_its_own_picture_and_has_its_lesson(visit, site):
    lab = LabPage(visit("about:blank"))
    with python_held_back(lab.page, f"{site}/index.html?lab=nearest-centroid&correlation=-0.8"):
        expect(lab.slider("Within-class correlation")).to_have_value("-0.8")
        expect(lab.page.get_by_text("Your settings will show")).to_be_visible()
        expect(lab.page.locator("canvas")).to_have_count(0)
    assert "Training error" in lab.results()
    lab.page.get_by_role("button", name="They nearly coincide").click()
    lab.page.get_by_role("button", name="Show me").click()
    expect(lab.slider("Within-class correlation")).to_have_value("0")
    assert lab.fields() == {"correlation": "0"}


def test_a_lesson_has_its_challenge_judged_and_the_gallery_its_progress(visit, site):
    page = visit(f"{site}/{FLAGSHIP}.html?lesson=five-points")
    page.wait_for_function(SECONDS_UNTIL_LIVE, timeout=90_000)
    meet_challenge_with_points(LabPage(page))
    page.goto(f"{site}/")
    expect(page.locator(".labs .progress")).to_contain_text("1 of ")
    expect(page.locator("#go-on")).to_have_attribute("href", f"{site}/{FLAGSHIP}.html?lesson=five-points")


def test_rare_imports_endless_work_and_failures_leave_the_lab_running(visit, site):
    lab = LabPage(visit(f"{site}/awkward.html?mode=rare"))
    assert "7.0 1" in lab.results()
    mode = lab.page.get_by_label("Mode")
    mode.select_option("endless")
    expect(lab.page.locator("#readouts")).to_contain_text("endless")
    lab.page.wait_for_timeout(300)  # for the slow part to begin
    mode.select_option("broken")
    expect(lab.page.locator("#notices")).to_contain_text("The lab failed on these settings")


@needs_firefox
def test_the_exported_flagship_works_in_firefox(site):
    check_in_firefox(f"{site}/{FLAGSHIP}.html")


@needs_axe
def test_the_gallery_and_the_wait_for_python_are_accessible(visit, site):
    page = visit(f"{site}/?lab=no-such-lab")
    assert not faults_in_any_look(page)
    with python_held_back(page, f"{site}/{FLAGSHIP}.html"):
        lab = LabPage(page).rest()
        assert not violations(page)
        lab.slider("Outliers").fill("30")
        assert not faults_in_any_look(page, "#loading")


@needs_axe
def test_a_lab_that_cannot_start_says_so(browser, site):
    with browser.new_context() as context:
        context.route("**/python.bin", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(f"{site}/{FLAGSHIP}.html")
        expect(page.get_by_role("alert")).to_contain_text("python.bin is missing")
        assert not faults_in_any_look(page, "#loading")


@needs_axe
def test_a_page_opened_from_a_file_says_what_to_do(browser, folder):
    with browser.new_page() as page:
        page.goto((folder / f"{FLAGSHIP}.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("boundarylab preview")
        assert not faults_in_any_look(page, ".page-notice")
        expect(page.get_by_text("Starting the lab")).to_be_hidden()


def test_a_host_that_sends_scripts_as_text_is_named_as_the_cause(browser, site):
    with browser.new_page() as page:
        page.route(re.compile(r"/js/.*\.js$"), lambda route: route.fulfill(body="", content_type="text/plain"))
        page.goto(f"{site}/{FLAGSHIP}.html")
        expect(page.get_by_role("alert")).to_contain_text("sends .js files as “text/plain”")
        expect(page.get_by_text("Starting the lab")).to_be_hidden()


def test_the_preview_opens_a_mangled_link_where_the_system_calls_scripts_text(visit, folder, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import mimetypes; mimetypes.add_type('text/plain', '.js')")
    port = free_port()
    command = [SCRIPTS / "boundarylab", "preview", folder, "--no-browser", "--port", str(port)]
    with running(command, port, env={"PYTHONPATH": str(tmp_path)}, path="/") as preview:
        check_mended(visit(f"{preview.origin}/?{MANGLED}"))
        second = subprocess.run(command, capture_output=True, text=True)
        assert second.returncode == 1 and f"Port {port} cannot be used" in second.stderr


def test_the_gallery_lists_what_was_exported(visit, site, folder):
    page = visit(f"{site}/?lab=<b>nothing</b>")
    expect(page.get_by_role("alert")).to_contain_text("no lab called “<b>nothing</b>”")
    links = page.locator(".gallery li a").evaluate_all("links => links.map(a => a.pathname.split('/').pop())")
    labs = [*(lab.link_name for lab in choose_labs(BUILT_IN, []).labs), "nearest-centroid", "awkward"]
    lectures = [f"lecture-{lecture.name}" for lecture in lectures_of(BUILT_IN)]
    assert links == [f"{name}.html" for name in (*labs, *lectures)]
    assert {*links, "index.html"} == {path.name for path in folder.glob("*.html")}
    licences = (folder / page.get_by_role("link", name="Licences").get_attribute("href")).read_text(encoding="utf-8")
    for owner in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "Bokeh", "Khan Academy"):
        assert owner in licences


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_site_goes_whole_through_a_jekyll_repository_on_windows_and_can_be_exported_again(folder, tmp_path):
    site = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    del site[RECORD]
    shutil.copytree(folder, tmp_path / "labs")
    (tmp_path / ".gitignore").write_text("_site\nvendor\n")
    for command in ("init", "add labs", "checkout-index --all --prefix=clone/"):
        git = ["git", "-c", "core.autocrlf=true", "-c", "core.compression=0", *command.split()]
        subprocess.run(git, cwd=tmp_path, check=True, capture_output=True)
    clone = tmp_path / "clone/labs"
    assert not [name for name in site if not (clone / name).exists()]
    assert b"\r\n" in (clone / "index.html").read_bytes()
    assert write_site(clone, site) == []


def test_an_exported_lab_works_in_another_sites_page(visit, site, tmp_path):
    check_embedded_lab(visit, f"{site}/index.html?lab={FLAGSHIP}", tmp_path)


def test_a_remote_changes_slides_around_an_exported_lab(visit, site, tmp_path):
    check_remote_changes_slides(visit, f"{site}/{FLAGSHIP}.html?embed=1", tmp_path)


def test_an_own_lab_that_the_browser_cannot_run_is_refused_with_its_line(tmp_path):
    example = (ROOT / "docs/examples/nearest_centroid.py").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(f"\nimport scipy\n{example}", encoding="utf-8")
    done = boundarylab_export(tmp_path / "site", tmp_path / "mine.py", "--lab", "nearest-centroid")
    assert done.returncode == 1
    assert "mine.py, line 2: in the browser this fails with ModuleNotFoundError: No module named 'scipy'" in done.stderr
    assert not (tmp_path / "site").exists()


def test_exercises_keep_their_own_numbers(site, visit):
    check_exercises_keep_their_numbers(LabPage(visit(f"{site}/knn.html")).rest(), BUILT_IN.find("knn"))


def test_a_lecture_opens_from_a_servers_link_and_goes_through_its_labs(site, visit):
    page = visit(f"{site}/index.html?lecture=two-roads&slide=4")
    page.wait_for_url("**/lecture-two-roads.html?*")
    check_two_roads(LabPage(page))
    assert LabPage(page).run("return (await ready).player.index") == 6


def test_practice_runs_without_a_server(site, visit):
    page = visit(f"{site}/{FLAGSHIP}.html")
    page.wait_for_function(SECONDS_UNTIL_LIVE)
    check_code_is_drawn_and_follows_a_slider(LabPage(page).rest())
