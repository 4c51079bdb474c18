import json

import pytest

from boundarylab.app.cli import main
from boundarylab.labs.kit.sample import ASSETS

IRIS = str(ASSETS / "data" / "iris.csv")


@pytest.fixture
def compare(capsys):
    def run(*arguments):
        main(["compare", *map(str, arguments)])
        return capsys.readouterr().out

    return run


def test_json_has_the_promised_names(compare):
    result = json.loads(compare(IRIS, "--label", "Species", "--test", IRIS, "--json"))
    assert (result["rows_used"], result["rows_dropped"], len(result["features"])) == (150, 0, 4)
    assert result["classes"] == ["Setosa", "Versicolor", "Virginica"]
    assert list(result["methods"]) == ["lda", "qda", "logistic", "naive_bayes", "knn", "null"]
    assert result["methods"]["lda"]["train_error"] == result["methods"]["lda"]["test_error"] == 3 / 150
    assert result["methods"]["naive_bayes"]["train_error"] == 6 / 150
    assert result["methods"]["null"]["cv_error"] == pytest.approx(2 / 3)


def test_a_refused_method_has_only_its_reason(compare, tmp_path):
    (file := tmp_path / "t.csv").write_text('"x, cm",y\n0,a\n1,a\n2,a\n5,b\n5,b\n?,b\n5,b\n')
    result = json.loads(compare(file, "--label", "y", "--features", '"x, cm"', "--json"))
    assert list(result["methods"]["qda"]) == ["refused"] and "test_error" not in result["methods"]["lda"]
    assert (result["features"], result["rows_dropped"]) == (["x, cm"], 1)


def test_the_table_shows_every_method(compare):
    lines = compare(IRIS, "--label", "species", "--positive", "virginica").splitlines()
    assert next(line for line in lines if line.startswith("LDA")).split()[1] == "2.0%"
    assert any(line.startswith("Majority rule") for line in lines) and "Findings" in lines


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([IRIS, "--label", "Specis"], "no column “Specis”. Its columns are “Sepal length"),
        ([IRIS, "--label", "Sepal length (cm)"], "is continuous"),
        ([IRIS, "--label", "Species", "--features", "Species"], "cannot be a feature too"),
        ([IRIS, "--label", "Species", "--positive", "Rose"], "The classes are “Setosa”"),
        (["absent.csv", "--label", "y"], "absent.csv: No such file"),
    ],
)
def test_a_mistake_ends_with_its_cause(compare, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        compare(*arguments)


def test_the_report_never_overwrites_the_table(compare, tmp_path):
    (file := tmp_path / "t.csv").write_text("x,y\n1,a\n")
    with pytest.raises(SystemExit, match="would overwrite"):
        compare(file, "--label", "y", "--report", file)
    assert file.read_text() == "x,y\n1,a\n"
