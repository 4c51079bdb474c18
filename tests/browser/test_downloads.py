from xml.etree import ElementTree

from boundarylab.labs import LdaVsLogistic


def save(lab, label):
    with lab.page.expect_download() as started:
        lab.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()
    return started.value


def test_the_figure_the_data_and_the_scripts_are_those_of_the_scene(open_lab):
    lab = open_lab("lab=lda-vs-logistic&outliers=30&resample=1&knn=0")
    lab.page.get_by_role("button", name="Download").click()

    picture = ElementTree.parse(save(lab, "SVG").path())
    texts = {node.text for node in picture.iterfind(".//{*}text")}
    assert {"x₁", "LDA", "Logistic", "Class 1", "LDA, 50 samples"} <= texts
    assert (
        sum(
            path.get("fill", "").replace(" ", "").startswith(("rgb(214,122,0", "rgba(214,122,0"))
            for path in picture.iterfind(".//{*}path")
        )
        == 130 + 1  # and one in the legend
    )

    png = save(lab, "PNG").path().read_bytes()
    assert png.startswith(b"\x89PNG") and len(png) > 50_000
    assert int.from_bytes(png[16:20]) == 2 * int(picture.getroot().get("width"))

    table = save(lab, "CSV")
    rows = table.path().read_text(encoding="utf-8-sig").splitlines()
    assert len(rows) == 231 and float(rows[-1].split(",")[0]) == LdaVsLogistic(outliers=30).sample().X[-1, 0]
    assert all(table.suggested_filename in save(lab, label).path().read_text() for label in ("Python", "R"))
