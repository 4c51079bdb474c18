"""How large a table may be, and the error for one that cannot be used."""

MOST_BYTES = 25 * 2**20
MOST_UNPACKED_BYTES = 250 * 2**20  # of a workbook
MOST_ROWS = 200_000
MOST_COLUMNS = 200
MOST_CLASSES = 20
MOST_CATEGORIES = 50  # in one feature
MOST_TERMS = 500  # columns, once every category has its own
MOST_CELLS = 15_000_000  # likewise; and in the rectangle that a sheet's cells span


class TableError(ValueError):
    """The table cannot be used. The message, which may quote it, names the cause and is for its owner alone."""


class UnclearDecimals(TableError):
    """Only the table's owner can say whether its decimal mark is the point or the comma."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TableError(f"The file is larger than the limit of {MOST_BYTES >> 20} MB. Keep fewer rows or columns.")


def too_many_rows() -> TableError:
    return TableError(f"The table has more than the limit of {MOST_ROWS:,} rows. Keep a sample of them.")


def too_many_columns() -> TableError:
    return TableError(f"The table has more than the limit of {MOST_COLUMNS} columns. Keep those that you need.")
