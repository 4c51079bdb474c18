"""The HTML of the gallery, of any lab and of any lecture."""

import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, ClassVar
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...labs import Lab
from ...labs.kit import Frame
from ...labs.kit.data.sample import ASSETS
from ...labs.kit.drawing.pens import COLOURS, DASHES
from ..course import Course
from ..protocol.controls import describe_lab
from ..protocol.frames import answer_frame, requested_scene
from ..protocol.kept_fit import GHOSTS
from ..protocol.link import PUNCTUATION, page_fields, scene_fields, scene_query
from ..protocol.wire import Json, Numbers, encode_frame, pack
from .lecture import Lecture, find_lecture, lectures_of
from .lecture_spec import lecture_spec
from .lesson import Lesson, LessonError, load_lesson
from .lesson_spec import lesson_spec
from .pictures import thumbnails_of

_LAB_KEYS: dict[str, list[str]] = json.loads((ASSETS / "lab_keys.json").read_text(encoding="utf-8"))
_templates = Environment(
    loader=FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"page_fields": page_fields(Lab), "link_punctuation": PUNCTUATION}
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


@dataclass(frozen=True)
class Site:
    """Where a page finds its files, its frames and the other pages."""

    course: Course
    assets: str
    # Its `name` is the module in js/carriers that brings frames, which is given the rest.
    carrier: Mapping[str, Any] = field(hash=False)
    features: tuple[str, ...]  # folders in js, each with a feature.js that adds to the page once the picture is up
    kept_fields: Mapping[str, str] = field(default_factory=dict, hash=False)  # in every link from one page to another
    gallery_parts: Mapping[str, object] = field(default_factory=dict, hash=False)  # templates, each with its `part`
    withheld: str = ""  # a notice to show in place of the first picture
    for_instructor: bool = False  # who alone is shown the mistakes in the course's files

    exported: ClassVar[bool] = False  # each lab is a file of its own, with no server behind it

    def gallery_link(self) -> str:
        return f"?{urlencode({'lab': '', **self.kept_fields})}" if self.kept_fields else "?"

    def lab_link(self, lab: type[Lab]) -> str:
        return f"?{urlencode({'lab': lab.link_name, **self.kept_fields})}"

    def lesson_link(self, lab: type[Lab]) -> str:
        """To the whole lab where it has no lesson, where it is a tool for a visitor's own table, and in a room."""
        link = self.lab_link(lab)
        whole = getattr(lab, "needs_server", False) or "room" in self.kept_fields or "lesson" in lab.fields()
        return link if whole or not self.course.lesson_files(lab) else f"{link}{'&' if '?' in link else '?'}lesson=1"

    def lecture_link(self, name: str) -> str:
        return f"?{urlencode({'lecture': name, **self.kept_fields})}"

    def first_frame(self, request: Json) -> bytes:
        if not self.withheld:
            return answer_frame(self.course, request)
        lab, _ = requested_scene(self.course, request)
        scene = {"fields": scene_fields(lab), "query": scene_query(lab), "problems": [], "withheld": True}
        return pack(encode_frame(Frame([], notices=[self.withheld]), lab, Numbers()) | scene)


def page_for(fields: Mapping[str, str], site: Site) -> str:
    """The page that a link's query fields ask for."""
    name = fields.get("lab", "")
    if lab := site.course.find(name):
        return lab_page(lab, fields, site)
    if wanted := fields.get("lecture"):
        lecture = find_lecture(site.course, wanted)
        if lecture and lecture.steps:
            return lecture_page(lecture, fields.get("slide", ""), site)
        missing = f"There is no lecture called “{wanted[:40]}”. These are the ones there are."
        return gallery_page(site, notice=str(lecture.mistakes[0]) if lecture and site.for_instructor else missing)
    return gallery_page(site, notice=name and f"There is no lab called “{name[:40]}”. These are the ones there are.")


def gallery_page(site: Site, notice: str = "") -> str:
    course = site.course
    headings = {name: section.heading for section in course.sections for name in section.labs}
    unlisted = "More labs" if any(headings.values()) else ""
    runs = groupby(course.labs, lambda lab: headings.get(lab.link_name, unlisted))
    sections = [(heading, [*labs]) for heading, labs in runs]
    featured = course.find(course.featured) if len(course.labs) > 1 else None
    pictures = thumbnails_of(course)
    content = {"sections": sections, "featured": featured, "thumbnails": pictures, "lectures": [*lectures_of(course)]}
    return _render("gallery.html", site, notice=notice, **content)


def _spec(lab: type[Lab], scene: Mapping[str, str], first: bytes, site: Site) -> Json:
    """The page carries its first frame, so the picture waits for no connection."""
    return {
        **describe_lab(lab),
        "pageFields": page_fields(lab),
        "keys": [*_LAB_KEYS.get(lab.link_name, ()), GHOSTS],
        "dashes": DASHES,
        "assets": site.assets,
        "carrier": site.carrier,
        "features": site.features,
        "exported": site.exported,
        "first": {"fields": scene, "message": b64encode(first).decode()},
    }


def lecture_page(lecture: Lecture, slide: str, site: Site) -> str:
    described = lecture_spec(lecture, site.course, site.for_instructor)
    step = described["steps"][lecture.position(slide) or 0]
    link = step["before"] or step["link"]
    lab = next(lab for lab in site.course.labs if lab.link_name == link["lab"])
    first = site.first_frame({"lab": lab.link_name, "fields": link["fields"]})
    spec = _spec(lab, link["fields"], first, site) | {"pageFields": page_fields(Lab), "lecture": described}
    return _render("lecture.html", site, lab=lab, spec=spec, lecture=lecture)


def lab_page(lab: type[Lab], fields: Mapping[str, str], site: Site) -> str:
    try:
        lesson, lesson_error = load_lesson(lab, site.course), ""
    except LessonError as error:
        lesson, lesson_error = error.rest, str(error)
    steps = lesson_spec(lesson, lab)
    scene = {name: text for name, text in fields.items() if name not in page_fields(lab)}
    wanted = next(filter(None, (fields.get(name) for name in ("exercise", "lesson") if name not in scene)), "")
    if wanted and steps and "room" not in fields:
        step = next((step for n, step in enumerate(steps, 1) if wanted in (str(n), step["name"])), steps[0])
        scene = (step["before"] or step["link"])["fields"]
    first = site.first_frame({"lab": lab.link_name, "fields": scene})
    return _lab_html(lab, lesson, lesson_error, tuple(scene.items()), first, site)


@lru_cache(maxsize=16)  # a whole class asks for the same page at once
def _lab_html(
    lab: type[Lab], lesson: Lesson, lesson_error: str, scene: tuple[tuple[str, str], ...], first: bytes, site: Site
) -> str:
    spec = _spec(lab, dict(scene), first, site) | {"lesson": lesson_spec(lesson, lab)}
    following = dict(pairwise(site.course.labs)).get(lab)
    return _render("lab.html", site, lab=lab, spec=spec, lesson=lesson, lesson_error=lesson_error, following=following)


def _render(template: str, site: Site, **content: Any) -> str:
    return _templates.get_template(template).render(site=site, colours=COLOURS, **content)
