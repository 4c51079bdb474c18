"""What labs are made of: settings, frames, layers and readouts."""

from .charts import Band, Bars, Curve, Dots, Guide, Label, Segments, Swarm, jitter
from .diagnostics import ErrorByK, RocCurve, confusion_table, error_by_k_plot, roc_plot
from .editable import Editable, point_ids
from .estimates import validated_error
from .fields import FOLDED, NO_CONTROL, LogInteger, LogNumber, Seed
from .fits import Refusal, angle_between, error_on, fit_notices, log_odds_formula, mistakes, try_fit
from .frame import Frame
from .lab import Lab
from .later import later, later_value
from .margin import Margin, Violations
from .memory import cached, checkpoint, slow
from .neighbourhood import Neighbourhood
from .outlines import Slice
from .pens import ACCENT, BAYES, INK, MUTED, Pen, class_pen, pen_for
from .plot import Axis, Handle, Layer, Mark, Plot, View
from .readouts import NO_VALUE, Formula, Input, Readout, Strong, Table, Value, number, percent, signed
from .sample import Sample, bundled
from .scatter import Boundary, Bundle, Ellipse, Points, Regions, Rings, Traced, fitted_ellipses
from .simulated import RESAMPLES, Simulated, error_table, fresh_boundaries, fresh_fits, true_error

__all__ = [
    "ACCENT",
    "BAYES",
    "FOLDED",
    "INK",
    "MUTED",
    "NO_CONTROL",
    "NO_VALUE",
    "RESAMPLES",
    "Axis",
    "Band",
    "Bars",
    "Boundary",
    "Bundle",
    "Curve",
    "Dots",
    "Editable",
    "Ellipse",
    "ErrorByK",
    "Formula",
    "Frame",
    "Guide",
    "Handle",
    "Input",
    "Lab",
    "Label",
    "Layer",
    "LogInteger",
    "LogNumber",
    "Margin",
    "Mark",
    "Neighbourhood",
    "Pen",
    "Plot",
    "Points",
    "Readout",
    "Refusal",
    "Regions",
    "Rings",
    "RocCurve",
    "Sample",
    "Seed",
    "Segments",
    "Simulated",
    "Slice",
    "Strong",
    "Swarm",
    "Table",
    "Traced",
    "Value",
    "View",
    "Violations",
    "angle_between",
    "bundled",
    "cached",
    "checkpoint",
    "class_pen",
    "confusion_table",
    "error_by_k_plot",
    "error_on",
    "error_table",
    "fit_notices",
    "fitted_ellipses",
    "fresh_boundaries",
    "fresh_fits",
    "jitter",
    "later",
    "later_value",
    "log_odds_formula",
    "mistakes",
    "number",
    "pen_for",
    "percent",
    "point_ids",
    "roc_plot",
    "signed",
    "slow",
    "true_error",
    "try_fit",
    "validated_error",
]
