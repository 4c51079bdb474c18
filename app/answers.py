"""The requests that need no server: the same answers come over a websocket, from a worker or from a notebook."""

from . import frames, sharing
from .plot_tables import answer_plot_tables
from .takeaway import answers as takeaway

ANSWERS = {**frames.ANSWERS, "plot-tables": answer_plot_tables, **sharing.ANSWERS, **takeaway.ANSWERS}
