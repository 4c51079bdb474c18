"""Frames that a page expects to need: its scene with one setting at each of several values."""

from ..course import Course
from .frames import BadRequest, answer_frame
from .wire import Json, join

MOST_VALUES = 16
MOST_WITHOUT_A_SERVER = 2  # those on either side of an arrow key


def requests_ahead(request: Json) -> list[Json]:
    """A request for each frame, in the order given."""
    match request:
        case {"fields": dict(fields), "name": str(name), "values": list(values)} if len(values) <= MOST_VALUES:
            scene = {key: request[key] for key in ("lab", "private", "held", "finished") if key in request}
            return [{**scene, "kind": "frame", "fields": {**fields, name: value}} for value in values]
    raise BadRequest(f"Fetching ahead takes a setting's name, and at most {MOST_VALUES} values.")


def answer_ahead(course: Course, request: Json) -> bytes:
    """In a worker or a notebook, which cannot break off for a real request. A short answer tells the page to stop."""
    most = 0 if request.get("finished") else MOST_WITHOUT_A_SERVER
    return join([answer_frame(course, each) for each in requests_ahead(request)[:most]])
