"""Which columns can be the label or a feature, and which are unless the user says otherwise."""

from .limits import MOST_CATEGORIES, MOST_CLASSES, TableError
from .table import ENDS_IN_ID, Column, DataTable, same_text
from .wording import quoted

LABEL_NAMES = ("label", "class", "target", "outcome", "y", "species", "diagnosis", "survived", "default")


def why_no_label(column: Column) -> str:
    name = quoted(column.name)
    if column.distinct < 2:
        return f"{name} has {'the same value in every row' if column.distinct else 'no values'}, so it has no classes."
    if column.categories is None and column.distinct > _most_numbered_classes(column):
        return (
            f"{name} is continuous: it has {column.distinct:,} different numbers. A label has at most {MOST_CLASSES} "
            "classes. Choose another column, or cut this one into groups."
        )
    if column.distinct > MOST_CLASSES:
        return f"{name} has {column.distinct:,} classes, more than the limit of {MOST_CLASSES}. Merge the rare ones."
    return ""


def _most_numbered_classes(column: Column) -> float:
    """Numbers name classes only if they recur. Fractions, such as doses, must recur often."""
    present = column.values[~column.missing]
    if len(present) >= 5 * MOST_CLASSES:
        return MOST_CLASSES
    return min(MOST_CLASSES, max(2, len(present) * (0.2 if (present % 1).any() else 0.7)))


def why_no_feature(column: Column) -> str:
    if not column.distinct:
        return "it has no values"
    if column.categories is not None and column.identifier:
        return "its text differs in almost every row, like an identifier or a date"
    if column.categories is not None and column.distinct > MOST_CATEGORIES:
        return f"it has {column.distinct:,} categories, more than the limit of {MOST_CATEGORIES}"
    return ""


def why_left_out(column: Column) -> str:
    """Why a column is not used unless it is asked for."""
    if reason := why_no_feature(column):
        return reason
    if column.distinct == 1:
        return "it has only one value"
    if column.identifier:
        return "it looks like an identifier, with a different whole number in almost every row"
    if column.distinct > 10 and ENDS_IN_ID.search(column.name) and not (column.values[~column.missing] % 1).any():
        return "it is called an id. Rows that share an id may be alike, which would flatter cross-validation"
    if column.categories is not None and column.distinct > max(10, len(column.values) / 3):
        return f"it has {column.distinct} categories, too many to learn from {len(column.values)} rows"
    return "most of its cells are empty" if column.missing.mean() > 0.5 else ""


def likely_label(table: DataTable) -> int:
    """A column with a label's usual name; failing that, the last that could be one."""
    columns = table.columns
    possible = [j for j, column in enumerate(columns) if not why_no_label(column)]
    if not possible:
        raise TableError(
            f"No column can be the label, which needs from 2 to {MOST_CLASSES} classes. {why_no_label(columns[-1])}"
        )
    return max(possible, key=lambda j: (same_text(columns[j].name) in LABEL_NAMES, not why_left_out(columns[j]), j))


def usual_features(table: DataTable, label: int) -> tuple[int, ...]:
    others = [j for j in range(len(table.columns)) if j != label]
    usable = [j for j in others if not why_no_feature(table.columns[j])]
    return tuple([j for j in usable if not why_left_out(table.columns[j])] or usable)
