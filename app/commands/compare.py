"""Compare every classifier on a table."""

import argparse
import csv
import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ..tables.limits import MOST_BYTES, TableError, UnclearDecimals

if TYPE_CHECKING:
    from ..tables.table import DataTable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="CSV, TSV or xlsx, with a row for each case")
    add("--label", required=True, metavar="COLUMN", help="the column that holds the classes")
    add("--features", metavar="A,B", help="default: all other columns, except identifiers")
    add("--positive", metavar="CLASS", help="for sensitivity and ROC; default: the second of two, or the rarest")
    add("--test", type=Path, metavar="FILE", help="further rows, on which nothing is fitted or chosen")
    add("--folds", type=int, choices=range(2, 11), default=5, metavar="N", help="from 2 to 10; default: 5")
    add("--seed", type=_seed, default=0, metavar="N", help="deals the rows into folds; default: 0")
    add("--decimal", choices=("point", "comma"), help="for a table that leaves numbers such as 1.234 in doubt")
    add("--json", action="store_true", help="print JSON in place of a table")
    add("--report", type=Path, metavar="FILE.html", help="also write the charts as one self-contained page")


def run(options: argparse.Namespace) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack some of the table's letters
    try:
        _compare(options)
    except TableError as error:
        raise SystemExit(str(error)) from None
    except OSError as error:
        raise SystemExit(f"{error.filename or 'Output'}: {error.strerror}.") from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped.") from None


def _compare(options: argparse.Namespace) -> None:
    from ..tables.analysis import analyse
    from ..tables.dataset import Question
    from ..tables.printout import as_json, as_text

    report, inputs = options.report, filter(None, (options.file, options.test))
    if report and report.exists() and any(map(report.samefile, inputs)):
        raise TableError(f"The report would overwrite the table {report}. Give it another name.")
    try:
        table = _read(options.file, options)
        test = options.test and _read(options.test, options, table)
        features = None if options.features is None else _positions(options.features, table)
        question = Question(table.position(options.label), features, options.folds, options.seed)
        analysis = analyse(table, question, test, _show_progress)
    finally:
        _show_progress(1, "")
    positive = analysis.usual_positive if options.positive is None else analysis.class_position(options.positive)
    print(
        json.dumps(as_json(analysis, positive), indent=2) if options.json else as_text(analysis, positive), flush=True
    )
    if report:
        from ..tables.report import report_page

        report.write_text(report_page(analysis, positive, options.file.name), encoding="utf-8", errors="replace")


def _read(path: Path, options: argparse.Namespace, like: "DataTable | None" = None) -> "DataTable":
    from ..tables.reading import read_table

    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        return read_table(data, options.decimal, _show_progress, like)
    except TableError as error:
        remedy = " Add --decimal point or --decimal comma." if isinstance(error, UnclearDecimals) else ""
        raise TableError(f"{path}: {error}{remedy}") from None


def _positions(names: str, table: "DataTable") -> tuple[int, ...]:
    """A name that contains a comma goes in double quotes, as in a CSV file."""
    return tuple(
        table.position(name) for row in csv.reader(names.splitlines(), skipinitialspace=True) for name in row if name
    )


def _show_progress(share: float, doing: str) -> None:
    if sys.stderr.isatty():
        print(f"{f'{doing}… {share:.0%}' if doing else '':40}", end="\r", file=sys.stderr, flush=True)


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) > 6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to 999999")
    return int(text)
