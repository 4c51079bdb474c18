"""A lesson's steps as data for the player. Their words are in the page itself. assets/types/steps.d.ts declares it."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from ...labs import Lab
from ..protocol.controls import describe_lab
from ..protocol.link import read_scene, scene_fields
from ..protocol.wire import Json
from .lecture_spec import link_spec, usual_parts
from .lesson import Lesson, staged
from .steps import Step

END = Step("end-of-lesson", "caption", Markup(), show=())  # the page's own last step
USUAL_CONTROLS = 2


def played_steps(lesson: Lesson, lab: type[Lab]) -> list[Step]:
    """Each with its scenes and with what it shows."""
    steps = [staged(step, lab) for step in lesson.steps]
    return [step if step.show is not None else replace(step, show=_usual_parts(step, lab)) for step in steps]


@lru_cache(maxsize=64)
def lesson_spec(lesson: Lesson, lab: type[Lab]) -> list[Json]:
    """The result is shared: never alter it."""
    labs = {lab.link_name: lab}
    written = (*lesson.steps, END) if lesson.steps else ()
    return [
        {
            "name": step.name,
            "kind": step.kind,
            "link": _with_named_handles(link_spec(step.link, step, labs)),
            "before": _with_named_handles(link_spec(step.before, replace(step, show=None), labs)),
            "ownNumbers": bool(source.link) and step.kind in ("try", "quiz", "problem", "practice"),
            "goals": [{"text": goal.text, "words": goal.words, "aim": goal.aim} for goal in step.goals],
            "metBy": step.met_by and scene_fields(read_scene(lab, step.met_by.fields)[0]),
        }
        for source, step in zip(written, played_steps(Lesson(written), lab), strict=True)
    ]


def _with_named_handles(link: Json | None) -> Json | None:
    """A step that builds its picture up from layers has no handle that it does not name."""
    if link and "layer." in (show := link["display"]["show"]) and "handle." not in show:
        link["display"]["show"] += ",handle.none"
    return link


def _usual_parts(step: Step, lab: type[Lab]) -> tuple[str, ...]:
    """As in a lecture. Where that leaves nothing to move, the lab's first sliders."""
    if step.link and (shown := step.link.display.get("show")):
        return tuple(shown.split(","))
    if len(named := usual_parts(step, lab).split(",")) > 1:
        return tuple(named)
    controls = (
        each["name"] for each in describe_lab(lab)["controls"] if each["kind"] == "slider" and not each["folded"]
    )
    return *[*controls][:USUAL_CONTROLS], *named
