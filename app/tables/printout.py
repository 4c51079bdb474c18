"""An analysis for a terminal, and as JSON."""

import textwrap
from typing import Any

from .analysis import Analysis
from .methods import NAMES
from .outcomes import Outcome
from .wording import counted, listed, quoted

WIDTH = 100


def as_json(analysis: Analysis, positive: int) -> dict[str, Any]:
    tested = {"test_rows_used": analysis.test_rows_used, "test_rows_dropped": analysis.test_rows_dropped}
    methods = {name: {"refused": reason} for name, reason in analysis.refusals.items()}
    methods |= {name: _method_json(outcome, positive) for name, outcome in analysis.outcomes.items()}
    return {
        "rows_used": analysis.rows_used,
        "rows_dropped": analysis.rows_dropped,
        **(tested if analysis.test_rows_used else {}),
        "features": [feature.name for feature in analysis.features],
        "classes": analysis.classes,
        "positive": analysis.classes[positive],
        "folds": analysis.folds,
        "methods": {name: methods[name] for name in NAMES},
        "findings": analysis.findings,
        "notes": [*analysis.notes, *filter(None, [analysis.knn_subsampling])],
    }


def _method_json(outcome: Outcome, positive: int) -> dict[str, Any]:
    sensitivity, specificity, auc = _rates(outcome, positive)
    return {
        "train_error": outcome.train_error,
        "cv_error": outcome.cv.error,
        **({"test_error": outcome.test.error} if outcome.test else {}),
        "cv_spread": outcome.spread,
        "sensitivity": sensitivity,
        "specificity": specificity,
        "auc": auc,
        **({"k": outcome.tuning.k, "standardised": outcome.tuning.scaled} if outcome.tuning else {}),
    }


def _rates(outcome: Outcome, positive: int) -> tuple[float, float, float]:
    confusion = outcome.cv.confusion
    return confusion.sensitivity(positive), confusion.specificity(positive), outcome.cv.by_class[positive].auc


def overview(analysis: Analysis) -> list[str]:
    classes = (
        f"{quoted(name)} ({count:,})" for name, count in zip(analysis.classes, analysis.class_counts, strict=True)
    )
    tested = f", and {counted(analysis.test_rows_used, 'test row')}" if analysis.test_rows_used else ""
    return [
        f"{counted(analysis.rows_used, 'row')} used, {analysis.rows_dropped:,} dropped{tested}.",
        f"Classes of {quoted(analysis.label)}: {', '.join(classes)}.",
        f"Features: {listed((feature.name for feature in analysis.features), 12)}.",
    ]


def _error_rows(analysis: Analysis, positive: int) -> list[list[str]]:
    errors = ["Training error", "CV error", "± folds", *["Test error"] * bool(analysis.test_rows_used)]
    rows = [["Method", *errors, "Sensitivity", "Specificity", "AUC"]]
    for method, name in NAMES.items():
        if outcome := analysis.outcomes.get(method):
            *rates, auc = _rates(outcome, positive)
            tested = [outcome.test.error] if outcome.test else []
            shares = outcome.train_error, outcome.cv.error, outcome.spread, *tested, *rates
            rows.append([name, *(f"{share:.1%}" for share in shares), f"{auc:.3f}"])
        else:
            rows.append([name, "no fit", *[""] * (len(rows[0]) - 2)])
    return rows


def as_text(analysis: Analysis, positive: int) -> str:
    key = (
        f"CV is {analysis.folds}-fold cross-validation, and ± is the standard deviation of the folds' errors. "
        f"Sensitivity, specificity and AUC are cross-validated, with {quoted(analysis.classes[positive])} as the "
        f"positive class. {analysis.knn_choice} {analysis.knn_subsampling}"
    )
    remarks = {"Findings": analysis.findings, "Notes": analysis.notes}
    parts = ["\n".join(map(_wrapped, overview(analysis))), _aligned(_error_rows(analysis, positive)), _wrapped(key)]
    parts += [
        "\n".join([title, *(_wrapped(text, "- ") for text in texts)]) for title, texts in remarks.items() if texts
    ]
    return "\n\n".join(parts)


def _wrapped(text: str, bullet: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet), break_on_hyphens=False
    )


def _aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in rows)
