"""The rows of a text file. Libraries do the decoding and the parsing."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain

import chardet

from ..limits import TableError
from .rows import BETWEEN, Rows, unreadable

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"]
ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
SEPARATORS = ",;\t|"

_BLANK_NUMBERS = bytes.maketrans(b"0123456789.,;", b" " * 13)


def text_rows(data: bytes) -> Rows:
    words = b" ".join(dict.fromkeys(data.translate(_BLANK_NUMBERS).split()))  # digits would drown them
    encoding = chardet.detect(words, max_bytes=len(words) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise unreadable("neither text nor xlsx: perhaps an xls workbook, or one with a password")
    file = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="")
    separator = _separator("\n".join(file.read(20_000).replace(BETWEEN, "").splitlines()[:100]))
    file.seek(0)
    return Rows(separator).fill(_records((line.replace(BETWEEN, "") for line in file), separator))


def _separator(sample: str) -> str:
    present = [separator for separator in SEPARATORS if separator in sample]
    if not present:  # R's write.table, or a single column
        return " " if sample.count(" ") >= sample.count("\n") else ","
    if len(present) == 1:
        return present[0]
    import clevercsv  # it takes as long to load as a table of 10,000 rows takes to read

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=present)
    return (dialect and dialect.delimiter) or present[0]


def _records(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """A blank line is added at the end. If it goes missing, an unclosed quotation mark has swallowed it."""
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=separator != " ")
    start, end, unclosed = 0, 0, False
    try:
        for row in reader:
            start, end, unclosed = end + 1, reader.line_num, bool(row)
            yield start, row
    except csv.Error:
        start, unclosed = end + 1, True
    if unclosed:
        raise TableError(f"A cell on line {start} does not end. Check that line's quotation marks.")
