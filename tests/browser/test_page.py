"""The generic page, tried on the flagship lab."""

import pytest
from playwright.sync_api import expect

from boundarylab.labs import LdaVsLogistic
from tests.support.pages import PHONE, LabPage
from tests.support.servers import panel_serve

LAB = "lab=lda-vs-logistic"


def test_each_slider_changes_the_picture(open_lab):
    lab = open_lab(LAB)
    for name in ("Outliers", "Within-class correlation", "Neighbours k"):
        before = lab.picture()
        lab.slider(name).press("ArrowRight")
        assert lab.picture() != before
    assert lab.fields() == {"outliers": "1", "correlation": "0.02", "k": "17"}


def test_panel_serve_runs_the_same_lab(visit, open_lab):
    with panel_serve() as server:
        lab = LabPage(visit(f"{server.url}?{LAB}&outliers=29")).rest()
        lab.slider("Outliers").press("ArrowRight")
        assert lab.picture() == open_lab(f"{LAB}&outliers=30").picture()


def test_the_page_shows_the_labs_numbers(open_lab):
    lab, frame = open_lab(f"{LAB}&outliers=30&truth=1"), LdaVsLogistic(outliers=30, truth=True).frame()
    for shown in (frame["LDA", "Training"], frame["kNN", "True"], frame["Bayes", "True"], frame["angle"]):
        assert str(shown) in lab.results()
    expect(lab.page.locator(".formula .katex-html").first).to_contain_text(str(frame["lda_1"]))


def test_a_drag_ends_on_the_picture_of_its_last_settings_and_adds_no_history(open_lab):
    lab = open_lab(LAB)
    entries, box = lab.page.evaluate("history.length"), lab.slider("Within-class correlation").bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
    lab.page.mouse.down()
    for across in (0.9, 0.1, 0.7):
        lab.page.mouse.move(box["x"] + across * box["width"], y, steps=12)
    lab.page.mouse.up()
    assert float(lab.fields()["correlation"]) > 0.2
    assert lab.picture() == open_lab(lab.link().partition("?")[2]).picture()
    assert lab.page.evaluate("history.length") == entries


def test_fits_follow_a_point_before_it_is_released_and_the_link_holds_every_edit(open_lab):
    lab = open_lab(f"{LAB}&n=10&k=3")
    page, X, before = lab.page, LdaVsLogistic(n=10).sample().X, lab.results()
    page.mouse.move(*lab.pixel(*X[0]))
    page.mouse.down()
    page.mouse.move(*lab.pixel(7, -3), steps=4)
    assert lab.results() != before
    page.mouse.up()
    page.get_by_label("Add Class 1").check()
    page.mouse.click(*lab.pixel(-5, 5))
    page.get_by_label("Remove").check()
    page.mouse.click(*lab.pixel(*X[12]))
    fields = lab.link_fields()
    assert [float(n) for n in fields["moved"].split(",")] == pytest.approx([0, 7, -3], abs=0.03)
    assert [float(n) for n in fields["added"].split(",")] == pytest.approx([1, -5, 5], abs=0.03)
    assert fields["removed"] == "1002"
    assert open_lab(lab.link().partition("?")[2]).picture() == lab.picture()
    page.get_by_role("button", name="Clear edits").click()
    assert lab.fields() == {"n": "10", "k": "3"}


def test_the_cluster_can_be_dragged_to_the_wrong_side(open_lab):
    lab = open_lab(f"{LAB}&outliers=30")
    lab.page.mouse.move(*lab.pixel(7.5, 5))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.pixel(-6, 4), steps=5)
    assert lab.fields() == {"outliers": "30", "cluster_x": "-6", "cluster_y": "4"}


def test_points_and_handles_work_by_keyboard(open_lab):
    lab = open_lab(LAB)
    lab.page.get_by_role("button", name="Far-away cluster").press("ArrowLeft")
    assert float(lab.fields()["cluster_x"]) < 7.5
    plot = lab.page.get_by_role("application")
    for key in ("ArrowDown", "Enter", "ArrowRight", "Enter"):
        plot.press(key)
    assert "moved" in lab.fields()
    plot.press("Delete")
    assert "removed" in lab.fields()
    lab.page.get_by_label("Add Class 0").press("Space")
    plot.press("Enter")
    assert lab.fields()["added"].startswith("0,")


def test_pointing_shows_each_models_probability(open_lab):
    lab = open_lab(LAB)
    lab.page.mouse.move(*lab.pixel(0.5, -4))
    rows = lab.page.locator(".probe tr")
    expect(rows).to_have_count(3)
    shown = {row.split("\t")[0]: int(row.split("\t")[2].rstrip("%")) for row in rows.all_inner_texts()}
    fits = zip(("LDA", "Logistic", "kNN"), LdaVsLogistic().frame().fits, strict=True)
    assert shown == pytest.approx({name: 100 * fit.predict_proba([[0.5, -4]])[0, 1] for name, fit in fits}, abs=1.5)


def test_a_bad_field_is_named_as_text_and_the_others_still_apply(open_lab):
    lab = open_lab(f"{LAB}&k=</script><b>x&outliers=30&correlation=7&resample=1")
    assert "“k=</script><b>x” is not a whole number from 1 to 149" in lab.notices()
    assert "correlation=7" in lab.notices()
    assert lab.fields() == {"outliers": "30", "resample": "1"}
    expect(lab.slider("Neighbours k")).to_have_value("15")


def test_slow_layers_are_faded_until_they_catch_up(open_lab):
    lab = open_lab(f"{LAB}&resample=1&knn=0")
    stale = lab.run("""
        const arrived = new Promise(done => scene.addEventListener("frame", done));
        scene.set({ outliers: "40" });
        await arrived;
        return panels[0].marks.filter(mark => mark.group).map(mark => mark.stale);""")
    assert stale == [True, True]
    assert lab.picture() == open_lab(f"{LAB}&resample=1&knn=0&outliers=40").picture()


def test_each_look_draws_its_own_picture_and_changes_no_result(open_lab):
    lab = open_lab(LAB)
    pictures, results = {lab.picture()}, lab.results()
    for look in ("Dark", "Projector"):
        lab.page.get_by_label("Look").select_option(look)
        pictures.add(lab.picture())
    assert len(pictures) == 3 and lab.results() == results


def test_plots_fit_their_room_again_after_the_window_is_resized(open_lab):
    lab = open_lab("lab=knn")
    lab.page.set_viewport_size({"width": 1200, "height": 620})
    lab.page.wait_for_function("""() => [...document.querySelectorAll(".surface")].every(
        plot => plot.offsetHeight > 60 && plot.offsetHeight <= plot.parentElement.clientHeight + 2)""")


def test_on_a_phone_the_plot_and_sliders_share_the_screen_and_a_finger_drags_the_cluster(open_lab):
    lab = open_lab(f"{LAB}&outliers=20", **PHONE)
    expect(lab.slider("Neighbours k")).to_be_in_viewport()
    touch = lab.page.context.new_cdp_session(lab.page)
    for kind, place in (("touchStart", (7.5, 5)), ("touchMove", (3, 3)), ("touchMove", (-5, -2))):
        x, y = lab.pixel(*place)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})  # moves before it are delivered
    lab.page.wait_for_function("new URLSearchParams(location.search).get('cluster_x') < 0")
    assert float(lab.fields()["cluster_x"]) == pytest.approx(-5, abs=0.1)
    assert lab.page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


def test_a_plot_that_is_out_of_view_is_drawn_only_once_the_slider_rests(open_lab):
    lab = open_lab("lab=logistic", **PHONE)
    expect(lab.page.locator(".plot").last).not_to_be_in_viewport()
    drawn = lab.run("""
        const drawn = panels.map(() => 0), { frame } = scene;
        panels.forEach(({ figure }, i) => {
          const draw = figure.draw.bind(figure);
          figure.draw = (...given) => (drawn[i]++, draw(...given));
        });
        for (let i = 0; i < 5; i++) scene.emit("frame", frame);
        return drawn""")
    assert (drawn[0], drawn[-1]) == (5, 0)
    lab.slider("Class separation").fill("3")
    assert lab.picture(2) == open_lab("lab=logistic&separation=3", **PHONE).picture(2)
