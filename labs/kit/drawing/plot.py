"""A plot is layers on fixed axes. Every layer comes down to four kinds of mark, which is all that gets drawn."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ....core.arrays import Floats
from ..keys import full_key
from .pens import INK, Pen


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    log: bool = False
    percent: bool = False  # show 0.25 as 25%
    ticks: Mapping[float, str] | None = field(default=None, hash=False)  # in place of the automatic ones

    def fraction(self, values: ArrayLike) -> Floats:
        """How far along the axis the values lie, from 0 to 1."""
        scale = np.log if self.log else np.asarray
        return (scale(values) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def at(self, fraction: Any) -> Any:
        """The value that lies this far along the axis, or an array of them."""
        if self.log:
            return self.low * (self.high / self.low) ** fraction
        return self.low + (self.high - self.low) * fraction


@dataclass(frozen=True)
class View:
    x: Axis
    y: Axis
    equal: bool = False  # one unit has the same length on both axes, so that angles are true

    @property
    def aspect(self) -> float:
        """Width over height: exact with equal scales, and otherwise typical."""
        return (self.x.high - self.x.low) / (self.y.high - self.y.low) if self.equal else 1.4

    def holds(self, X: Floats) -> np.ndarray:
        return (self.x.low <= X[:, 0]) & (X[:, 0] <= self.x.high) & (self.y.low <= X[:, 1]) & (X[:, 1] <= self.y.high)


class Layer(ABC):
    @abstractmethod
    def marks(self, view: View) -> Sequence["Mark"]: ...

    def describe(self, view: View) -> str:
        """A sentence for those who cannot see the plot, or nothing for decoration."""
        return ""


@dataclass(eq=False)
class Mark(Layer):
    """NaN in x and y lifts the pen. An area is filled by the even-odd rule."""

    kind: Literal["line", "area", "points", "text"]
    x: ArrayLike
    y: ArrayLike
    pen: Pen = INK
    alpha: float = 1.0
    size: float | Floats = 2.0  # in pixels: a line's width, or the diameter of each point
    hollow: bool = False
    text: Sequence[str] = ()
    anchor: str = "center"  # the part of a text that stands at (x, y), such as "bottom_left"
    legend: bool = False  # list the pen's name under the plot
    named_on_line: bool = False  # write the pen's name on the line
    ids: ArrayLike | None = None  # of points that can be moved and removed
    pointing: int | None = None  # of arrowheads at an edge: degrees anticlockwise from straight up

    @property
    def key(self) -> str:
        return full_key("layer", self.pen.key, self.pen.name, self.kind)

    def marks(self, view: View) -> Sequence["Mark"]:
        return [self]


@dataclass(frozen=True)
class Handle(Layer):
    """Something to drag. The lab's `drag` method is told its name and its new place."""

    name: str
    label: str
    x: float
    y: float

    @property
    def key(self) -> str:
        return full_key("handle", self.name)

    def marks(self, view: View) -> Sequence[Mark]:
        return []

    def describe(self, view: View) -> str:
        return f"{self.label}, which can be dragged, is at ({self.x:.3g}, {self.y:.3g})."


@dataclass(eq=False)
class Plot:
    """Layers are drawn in order. One that is None or False is skipped, so `self.truth and layer` is a switch."""

    view: View
    layers: Sequence[Layer | Literal[False] | None]
    title: str = ""
    key: str = ""  # its stable name; by default its letter in the layout
    tab: str = ""  # plots that have one take turns in the place of the first of them

    def __post_init__(self) -> None:
        for layer in self.layers:
            # `fit and Boundary(fit)` leaves the false Refusal itself where there is no fit.
            if not isinstance(layer, Layer) and (isinstance(layer, np.ndarray) or layer):
                raise TypeError(f"A {type(layer).__name__} is not a layer. Wrap it in one, such as Points or Boundary.")

    def shown(self) -> Iterator[Layer]:
        return (layer for layer in self.layers if layer)

    def marks(self) -> list[Mark]:
        drawn = [mark for layer in self.shown() for mark in layer.marks(self.view)]
        return drawn + names_on_lines(drawn, self.view)

    def describe_axes(self) -> str:
        return f"{self.title or 'Plot'}: {self.view.y.label or 'rows'} against {self.view.x.label or 'columns'}."

    def describe(self) -> str:
        return " ".join(filter(None, [self.describe_axes(), *(layer.describe(self.view) for layer in self.shown())]))


# Text is laid out as if on a small plot, so that it has room on any screen. In fractions of the plot's width:
_LETTER, _LINE = 0.02, 0.052
_PLACES_TO_TRY = np.array([0.0, 1.0, 0.1, 0.9, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6, 0.5])


def names_on_lines(marks: Sequence[Mark], view: View) -> list[Mark]:
    """Write each line's name on it, as near an end as is clear of the edges and of the other names."""
    names, taken = [], []
    for mark in marks:
        if not mark.named_on_line:
            continue
        half_width, half_height = _LETTER * (len(mark.pen.name) + 1) / 2, _LINE * view.aspect / 2
        x, y = _points_along(mark)
        u, v = view.x.fraction(x), view.y.fraction(y)
        inside = np.flatnonzero((abs(u - 0.5) < 0.495 - half_width) & (abs(v - 0.5) < 0.495 - half_height))
        places = inside[_spread_out(u[inside], v[inside] / view.aspect)].tolist() if len(inside) else []
        clear = (
            i
            for i in places
            if all(abs(u[i] - a) > half_width + w or abs(v[i] - b) > 2 * half_height for a, b, w in taken)
        )
        place = [i] if (i := next(clear, places[0] if places else None)) is not None else []
        taken += [(u[i], v[i], half_width) for i in place]
        names.append(Mark("text", x[place], y[place], mark.pen, text=[mark.pen.name] * len(place)))
    return names


def _spread_out(u: Floats, v: Floats) -> np.ndarray:
    """Positions among these places: the two ends, the upper one first, and then ever nearer the middle."""
    u, v = u.round(9), v.round(9)  # or rounding settles the ties, and a name stands elsewhere in an export
    along = u if np.ptp(u) > np.ptp(v) else v
    first, last = sorted((along.argmin(), along.argmax()), key=lambda end: -v[end])
    targets = along[first] + _PLACES_TO_TRY * (along[last] - along[first])
    return abs(along - targets[:, None]).round(7).argmin(axis=1)


def _points_along(mark: Mark) -> tuple[Floats, Floats]:
    x, y = np.asarray(mark.x, dtype=float), np.asarray(mark.y, dtype=float)
    if not 0 < len(x) < 40:
        return x, y
    corners, between = np.arange(len(x)), np.arange(0, len(x) - 1, 1 / 60)
    return np.interp(between, corners, x), np.interp(between, corners, y)
