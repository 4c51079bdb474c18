"""Parts of a frame that may follow the rest, so that slow work never holds up a slider."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .memory import NotYet
from .plot import Layer, Mark, View
from .readouts import Value

Part = TypeVar("Part", covariant=True)


@dataclass(eq=False)
class Later(Layer, Generic[Part]):
    """Layers or readouts. While they are None, the page fades the ones that it had before."""

    parts: Sequence[Part] | None

    def marks(self, view: View) -> Sequence[Mark]:
        return [mark for part in self.parts or () if isinstance(part, Layer) for mark in part.marks(view)]

    def describe(self, view: View) -> str:
        return " ".join(filter(None, (part.describe(view) for part in self.parts or () if isinstance(part, Layer))))


def later(make: Callable[[], Sequence[Part]]) -> Later[Part]:
    """Layers or readouts that need the result of a `slow` method."""
    try:
        return Later(make())
    except NotYet:
        return Later(None)


def later_value(make: Callable[[], Value]) -> Value:
    """One number that needs the result of a `slow` method. Until then it is shown as an ellipsis."""
    try:
        return make()
    except NotYet:
        awaited = Value(math.nan, "")
        awaited.text = "…"
        return awaited
