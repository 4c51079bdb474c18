"""Which control each setting gets, described as plain data for the page."""

from typing import Any

import param

from ..labs import Lab
from ..labs.kit import LogInteger, LogNumber, Seed
from .link import write_value


def describe_controls(lab: type[Lab]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "label": field.label,
            "help": field.doc or "",
            "default": write_value(field.default),
            "folded": (field.precedence or 0) > 0,
            **({"kind": "none"} if (field.precedence or 0) < 0 else _kind(field)),
        }
        for name, field in lab.fields().items()
    ]


def _kind(field: param.Parameter) -> dict[str, Any]:
    match field:
        case param.Boolean():
            return {"kind": "switch"}
        case param.Selector():
            return {"kind": "choice", "options": [[name, write_value(v)] for name, v in field.get_range().items()]}
        case Seed(bounds=(_, high)):
            return {"kind": "seed", "max": high}
        case LogNumber() | LogInteger():
            return {"kind": "slider", "stops": field.stops()}
        case param.Number(bounds=(int() | float() as low, int() | float() as high)):
            step = field.step or (1 if isinstance(field, param.Integer) else float(f"{(high - low) / 100:.0e}"))
            return {"kind": "slider", "min": low, "max": high, "step": step}
        case _:
            return {"kind": "text"}
