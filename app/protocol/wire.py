"""A frame as one message: the length of a JSON header, the header, and then every coordinate."""

import json
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ...labs import Lab
from ...labs.kit import Axis, Formula, Frame, Handle, Input, Mark, Pen, Plot, Readout, Strong, Table, View
from ...labs.kit.drawing.plot import names_on_lines
from ...labs.kit.frame import Result
from ...labs.kit.reports.readouts import Cell, plain, why_missing
from ...labs.kit.speed.later import Later
from .clipping import without_far_dashes
from .layers import Drawn, description, drawn_layers
from .numbers import Numbers, read_numbers

Json = dict[str, Any]


def pack(header: Json, body: bytes = b"") -> bytes:
    text = json.dumps(header, separators=(",", ":"), allow_nan=False, default=_from_numpy).encode()
    return len(text).to_bytes(4, "little") + text + body


def _from_numpy(value: object) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"A {type(value).__name__} cannot be sent to the page.")


def _read(message: bytes) -> tuple[Json, bytes]:
    end = 4 + int.from_bytes(message[:4], "little")
    return json.loads(message[4:end]), message[end:]


def unpack(message: bytes) -> tuple[Json, np.ndarray]:
    header, body = _read(message)
    return header, read_numbers(body)


def amend(message: bytes, **more: Any) -> bytes:
    header, body = _read(message)
    return pack(header | more, body)


def join(parts: Sequence[bytes], **header: Any) -> bytes:
    """Several frames or files as one message. Neighbouring frames are much alike, so they compress well together."""
    return pack({**header, "sizes": [len(part) for part in parts]}, b"".join(parts))


def split(message: bytes) -> tuple[Json, list[bytes]]:
    header, body = _read(message)
    return header, [body[start:end] for start, end in pairwise(accumulate(header["sizes"], initial=0))]


def encode_frame(frame: Frame, lab: Lab, numbers: Numbers) -> Json:
    """Parts that came through `later` carry its place as their `group`. One not yet made is a single `awaited` part."""
    readouts: list[Json] = []
    keys = iter(frame.result_keys())
    for group, part in enumerate(part for part in frame.readouts if part):
        if not isinstance(part, Later):
            readouts.append({**_result(part, lab), "key": next(keys)})
        elif part.parts is None:
            readouts.append({"kind": "awaited", "group": group})
        else:
            readouts += [{**_result(result, lab), "key": next(keys), "group": group} for result in part.parts]
    return {
        "plots": [_plot(plot, key, numbers) for plot, key in zip(frame.plots, frame.plot_keys(), strict=True)],
        "layout": frame.layout,
        "readouts": readouts,
        "notices": frame.notices,
        "numbers": {name: plain(value) for name, value in frame.numbers.items()},
        "unused": frame.unused,
        **({"options": {name: vars(options) for name, options in frame.options.items()}} if frame.options else {}),
        **({"hasData": True} if frame.data else {}),
        **({"stops": frame.stops} if frame.stops else {}),
        **({"awaits": frame.awaits} if frame.awaits else {}),
    }


def _plot(plot: Plot, key: str, numbers: Numbers) -> Json:
    view, drawn = plot.view, drawn_layers(plot)
    return {
        "key": key,
        "title": plot.title,
        **({"tab": plot.tab} if plot.tab else {}),
        "description": description(plot, drawn),
        "x": _axis(view.x),
        "y": _axis(view.y),
        "equal": view.equal,
        "marks": list(_marks(drawn, view, numbers)),
        "handles": [
            _handle(layer, view)
            for layer in plot.shown()
            if isinstance(layer, Handle) and np.isfinite(layer.x + layer.y)
        ],
    }


def _handle(handle: Handle, view: View) -> Json:
    """One whose place is beyond an axis waits at the edge, where it can still be dragged."""
    x, y = (min(max(at, axis.low), axis.high) for at, axis in ((handle.x, view.x), (handle.y, view.y)))
    return {**vars(handle), "key": handle.key, "x": x, "y": y}


def _axis(axis: Axis) -> Json:
    ticks = None if axis.ticks is None else [[float(at), name] for at, name in axis.ticks.items()]
    return {**vars(axis), "low": float(axis.low), "high": float(axis.high), "ticks": ticks}


def _marks(drawn: Sequence[Drawn], view: View, numbers: Numbers) -> Iterator[Json]:
    for layer, marks, group in drawn:
        if isinstance(layer, Later):
            yield {"kind": "awaited", "group": group}
        yield from (_mark(mark, view, numbers) | ({"group": group} if group else {}) for mark in marks)
    names = names_on_lines([mark for each in drawn for mark in each.marks], view)
    yield from (_mark(mark, view, numbers) for mark in names)


def _mark(mark: Mark, view: View, numbers: Numbers) -> Json:
    mark = without_far_dashes(mark, view)
    encoded = {
        "kind": mark.kind,
        "key": mark.key,
        "x": numbers.add(mark.x, view.x),
        "y": numbers.add(mark.y, view.y),
        "pen": _pen(mark.pen),
    }
    encoded |= {"alpha": mark.alpha, "size": numbers.add(mark.size) if np.ndim(mark.size) else float(mark.size)}
    if mark.kind == "text":
        encoded |= {"text": mark.text, "anchor": mark.anchor}
    if mark.pointing is not None:
        encoded["pointing"] = mark.pointing
    if mark.ids is not None:
        encoded["ids"] = numbers.add(mark.ids)
    return encoded | {flag: True for flag in ("hollow", "legend") if getattr(mark, flag)}


def _pen(pen: Pen) -> list[str]:
    return [pen.name, pen.colour, pen.dash, pen.marker]


def _result(result: Result, lab: Lab) -> Json:
    match result:
        case Readout():
            return {
                "kind": "readout",
                "label": result.label,
                "value": plain(result.value),
                "note": why_missing(result.value),
            }
        case Formula():
            values = {name: plain(value) for name, value in result.values.items()}
            return {"kind": "formula", "label": _cell(result.label, lab), "tex": result.tex, "values": values}
        case Table():
            rows = [encode_cells(row, lab) for row in result.rows]
            return {**vars(result), "kind": "table", "rows": rows, "note": result.whole_note()}


def encode_cells(cells: Sequence[Cell], lab: Lab) -> list[Json | str]:
    return [_cell(cell, lab) for cell in cells]


def _cell(cell: Cell, lab: Lab) -> Json | str:
    match cell:
        case Pen():
            return {"pen": _pen(cell)}
        case Strong():
            return {"strong": plain(cell.value)}
        case Input():
            field: Any = lab.fields()[cell.setting]
            return {"input": cell.setting, "label": field.label, "bounds": field.bounds}
        case _:
            return plain(cell)
