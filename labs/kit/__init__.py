"""What labs are made of: settings, frames, layers and readouts."""

from .charts import Band, Bars, Curve, Dots, Guide, Label, Segments, histogram
from .editable import Editable, point_ids
from .fields import FOLDED, NO_CONTROL, LogInteger, LogNumber, Seed
from .fits import Refusal, angle_between, error_on, fit_notices, log_odds_formula, mistakes, try_fit
from .frame import Frame
from .lab import Lab
from .later import later, later_value
from .memory import cached, checkpoint, slow
from .pens import ACCENT, BAYES, INK, MUTED, Pen, class_pen, pen_for
from .plot import Axis, Handle, Layer, Mark, Plot, View
from .readouts import NO_VALUE, Formula, Input, Readout, Strong, Table, Value, number, percent, signed
from .sample import Sample, bundled
from .scatter import Boundary, Bundle, Ellipse, Points, Regions, Rings
from .simulated import RESAMPLES, Simulated, error_table, true_error

__all__ = [
    "Band",
    "Bars",
    "Curve",
    "Dots",
    "Guide",
    "Label",
    "Segments",
    "histogram",
    "Editable",
    "point_ids",
    "FOLDED",
    "NO_CONTROL",
    "LogInteger",
    "LogNumber",
    "Seed",
    "Refusal",
    "angle_between",
    "error_on",
    "fit_notices",
    "log_odds_formula",
    "mistakes",
    "try_fit",
    "Frame",
    "Lab",
    "later",
    "later_value",
    "cached",
    "checkpoint",
    "slow",
    "ACCENT",
    "BAYES",
    "INK",
    "MUTED",
    "Pen",
    "class_pen",
    "pen_for",
    "Axis",
    "Handle",
    "Layer",
    "Mark",
    "Plot",
    "View",
    "NO_VALUE",
    "Formula",
    "Input",
    "Readout",
    "Strong",
    "Table",
    "Value",
    "number",
    "percent",
    "signed",
    "Sample",
    "bundled",
    "Boundary",
    "Bundle",
    "Ellipse",
    "Points",
    "Regions",
    "Rings",
    "RESAMPLES",
    "Simulated",
    "error_table",
    "true_error",
]
