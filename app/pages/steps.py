"""A step is a scene with a few words, and perhaps a question. Lessons and lectures are both read into steps.

The formats are described in docs/lessons.md and docs/lectures.md.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, pairwise
from pathlib import Path
from textwrap import dedent
from urllib.parse import parse_qsl

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...labs import LABS, Lab
from ..course.mistakes import Lack, Mistake, nearest
from ..protocol.frames import BadRequest
from ..protocol.goals import MOST_GOALS, Goal, read_goal
from ..protocol.link import display_fields, is_scene_field, read_scene
from .images import published_image
from .practice import STARTING_CODE, Practice, read_practice

LIVE_NUMBER = re.compile(r"\{\{(\w+)\}\}")
QUANTITY = re.compile(r"([-+−]? ?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.))(?:\.\d+)?(?:e[-+−]?\d+)?) *([^\d\s.,][^\d]{0,15})?")
LETTERS = "ABCDEFGH"
DRAWN = ("plot.", "layer.", "handle.")  # how the names of a picture's parts begin

_markdown = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(dollarmath_plugin, allow_digits=False, allow_labels=False)
)
_markdown.inline.ruler.at("image", published_image)
_FLAGS = re.MULTILINE | re.IGNORECASE
_FENCED = re.compile(r"^(```|~~~).*?^\1", re.MULTILINE | re.DOTALL)
_KIND = re.compile(r"(Try|Quiz|Problem) *:", re.IGNORECASE)
_LESSON_KIND = re.compile(r"(Try|Quiz|Problem|Practice|Challenge) *:", re.IGNORECASE)
_NAME = re.compile(r" +\{#([\w-]+)\}$")
_OPTION = re.compile(r"^[-*] +\[([ xX]?)\] +(.*)\n?((?:[ \t]+\S.*\n?)*)", re.MULTILINE)
_LETTER_RANGE = re.compile(rf"A *(?:-|–|to) *([{LETTERS[1:]}])", re.IGNORECASE)
_PROBLEM_PARTS = re.compile(r"(.*?)^### +Hint *$(.*?)^### +Solution *$(.*)", _FLAGS | re.DOTALL)
_CHALLENGE_PARTS = re.compile(r"(.*?)(?:^### +Hint *$(.*?))?(?:^### +Solution *$(.*))?", _FLAGS | re.DOTALL)


@dataclass(frozen=True)
class Format:
    heading: re.Pattern[str]  # begins a step
    instruction: re.Pattern[str]  # a line that is no part of the text
    one_lab: bool


_PRACTICE = rf"Practice(?= *:.*\n(?:(?!## ).*\n)*?{STARTING_CODE})"
LESSON_1 = Format(
    re.compile(rf"^## +((?:Try|Quiz|Problem|{_PRACTICE}) *:.*)$", _FLAGS),
    re.compile(r"^(Scene) *:(.*)$", _FLAGS),
    one_lab=True,
)
LESSON = Format(
    re.compile(r"^## +(.*)$", _FLAGS), re.compile(r"^(Scene|Before|Show|Goal|Met by) *:(.*)$", _FLAGS), one_lab=True
)
LECTURE = Format(
    re.compile(r"^## +(.*)$", _FLAGS), re.compile(r"^(Scene|Before|Show|Options|Answer) *:(.*)$", _FLAGS), one_lab=False
)


@dataclass(frozen=True)
class Link:
    """What a `Scene:` line names."""

    lab: str
    fields: dict[str, str] = field(default_factory=dict, hash=False)  # the settings, with any kept fit and zoom
    display: dict[str, str] = field(default_factory=dict, hash=False)  # `hide`, `show` and `enlarge`


@dataclass(frozen=True)
class Option:
    text: Markup  # empty where the question is spoken
    right: bool
    feedback: Markup


@dataclass(frozen=True)
class Step:
    name: str  # unique in its file, and kept when the title is reworded or translated
    kind: str  # "caption", "try" (a prediction), "quiz", "problem", "challenge" or "practice"
    title: Markup
    prompt: Markup = field(default_factory=Markup)  # the caption, or the question
    link: Link | None = None  # from which its text takes its numbers. Every step of a lecture has one
    before: Link | None = None  # what is shown until a prediction is revealed, and by a lesson's step without a link
    show: tuple[str, ...] | None = None  # the only controls, readouts, plots and layers to show
    options: tuple[Option, ...] = ()  # of which at most one is right
    truth: str = ""  # of a number to estimate: a number with any unit, or a {{name}}
    hint: Markup = field(default_factory=Markup)
    explanation: Markup = field(default_factory=Markup)  # of an answer, or a problem's solution
    practice: Practice | None = None  # its code. The element that runs it is part of the prompt
    goals: tuple[Goal, ...] = ()  # of a challenge
    met_by: Link | None = None  # a scene that meets them
    line: int = 1  # of its heading
    source: str = ""  # as written, from its heading on
    mistakes: tuple[Mistake, ...] = ()

    @property
    def scene(self) -> dict[str, str] | None:
        return self.link.fields if self.link else None

    def line_of(self, words: str) -> int:
        return self.line + self.source.partition(words)[0].count("\n") * (words in self.source)


def read_steps(text: str, file: Path, labs: Sequence[type[Lab]], form: Format) -> tuple[str, list[Step]]:
    """The Markdown before the first step, and the steps. One with mistakes keeps its place, and lists them."""
    starts = [found.start() for found in _outside_code(form.heading, text)] + [len(text)]
    steps: list[Step] = []
    for start, end in pairwise(starts):
        steps.append(_Section(text[start:end], text.count("\n", 0, start) + 1, file, labs, form, steps).step())
    return text[: starts[0]], steps


def _outside_code(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    code = [range(*found.span()) for found in _FENCED.finditer(text)]
    return (found for found in pattern.finditer(text) if not any(found.start() in block for block in code))


class _Section:
    """The text of one step, and the mistakes that were found in it so far."""

    def __init__(
        self, source: str, line: int, file: Path, labs: Sequence[type[Lab]], form: Format, earlier: Sequence[Step]
    ) -> None:
        self.source, self.line, self.file, self.form, self.earlier = source, line, file, form, earlier
        self.labs = {lab.link_name: lab for lab in labs}
        self.mistakes: list[Mistake] = []
        self.instructions: dict[str, re.Match[str]] = {}
        self.heading = source.partition("\n")[0].removeprefix("##").strip()
        self.kind = "caption"
        if found := (_LESSON_KIND if form.one_lab else _KIND).match(self.heading):
            self.kind, self.heading = found[1].lower(), self.heading[found.end() :].strip()
        self.found = [*_outside_code(form.instruction, source)]
        for found in self.found:
            repeated = self.instructions.setdefault(found[1].capitalize(), found) is not found
            if repeated and form is not LESSON_1 and found[1].lower() != "goal":
                self.report(f"this step already has a line “{found[1]}:”. Begin the next step with “## ”.", found)

    def report(self, message: str, place: re.Match[str] | None = None, lacks: Lack | None = None) -> None:
        line = self.line + self.source.count("\n", 0, place.start() if place else 0)
        self.mistakes.append(Mistake(self.file, line, message, lacks=lacks))

    def step(self) -> Step:
        name, title = self.name_and_title(self.heading)
        step = self.with_scene(Step(name, self.kind, inline_html(title), line=self.line, source=self.source))
        readers = {"caption": self.with_caption, "problem": self.with_problem, "practice": self.with_practice}
        step = (readers | {"challenge": self.with_challenge}).get(self.kind, self.with_question)(step)
        if self.kind != "challenge" and (found := self.instructions.get("Goal")):
            self.report("a step with a goal has a heading that begins with “## Challenge:”.", found)
        return replace(step, mistakes=tuple(sorted(self.mistakes, key=lambda mistake: mistake.line)))

    def name_and_title(self, heading: str) -> tuple[str, str]:
        """A heading may end in {#name}. Without that, the name is made from its words."""
        taken = {step.name for step in self.earlier}
        if given := _NAME.search(heading):
            if given[1] in taken:
                self.report(f"an earlier section already has the name “{given[1]}”.")
            return given[1], heading[: given.start()]
        words = "-".join(re.findall(r"\w+", heading.lower())) or "exercise"
        return next(name for name in chain([words], (f"{words}-{n}" for n in count(2))) if name not in taken), heading

    def text(self, start: int = 0, end: int | None = None) -> str:
        """A part of what follows the heading, without the instructions."""
        start, end = max(start, len(self.source.partition("\n")[0])), len(self.source) if end is None else end
        cuts = [at for found in self.found if start <= found.start() < end for at in found.span()]
        return "".join(self.source[a:b] for a, b in zip([start, *cuts[1::2]], [*cuts[::2], end], strict=True))

    def with_scene(self, step: Step) -> Step:
        if step.kind == "try" and "Scene" not in self.instructions:
            self.report("a thing to try needs a line such as “Scene: k=1”.")
        last = self.earlier[-1] if self.earlier and self.form is not LESSON_1 else None
        show = last.show if last and "Scene" not in self.instructions else None
        if found := self.instructions.get("Show"):
            show = tuple(name for name in re.findall(r"[^\s,]+", found[2]) if name.lower() != "nothing")
        return (self.in_lesson if self.form.one_lab else self.in_lecture)(replace(step, show=show), last)

    def in_lesson(self, step: Step, last: Step | None) -> Step:
        """An open question shows what the last step drew, and none of the controls and numbers that could answer it."""
        lab = next(iter(self.labs))
        link, before = self.link("Scene", lab), self.link("Before", lab)
        if before and step.kind not in ("try", "quiz"):
            self.report("only a “## Try:” or a “## Quiz:” has a “Before:” line.", self.instructions["Before"])
        if step.kind == "practice" and not link:  # its code is written for the lab's usual data
            return replace(step, show=step.show if "Show" in self.instructions else None)
        shown = (last and (last.link or last.before)) or Link(lab)
        drawn = ",".join(name for name in (last and last.show) or () if name.startswith(DRAWN)) or "nothing"
        before = replace(before, display={"show": drawn} | before.display) if before else None
        return replace(step, link=link, before=before or replace(shown, display=shown.display | {"show": drawn}))

    def in_lecture(self, step: Step, last: Step | None) -> Step:
        shown = last.link if last else None
        before = self.link("Before", shown.lab if shown else "")
        link = self.link("Scene", before.lab if before else shown.lab if shown else "") or shown
        if not link:
            self.report("the first step needs a line such as “Scene: lab=knn&k=1”.")
            link = Link(next(iter(self.labs)))
        if step.kind == "try" and not before and not (shown and shown.lab == link.lab):
            self.report("a prediction in a new lab needs a line “Before: …” with the scene to show while it is open.")
        if step.kind != "try" and before:
            self.report("only a “## Try:” step has a “Before:” line.", self.instructions["Before"])
        return replace(step, link=link, before=(before or shown or link) if step.kind == "try" else None)

    def link(self, instruction: str, lab_so_far: str) -> Link | None:
        """Query fields, or a whole link as copied from the address bar of a server or of an exported site."""
        if not (found := self.instructions.get(instruction)):
            return None
        address, _, query = found[2].strip(" \t<>`").rpartition("?")
        if not address and re.fullmatch(r"https?://\S*|[^=]*\.html", query):
            address, query = query, ""
        fields = dict(parse_qsl(query.partition("#")[0] if address else query, keep_blank_values=True))
        page = re.search(r"([^/]+)(?<!\bindex)\.html$", address)
        name = lab_so_far if self.form.one_lab else fields.get("lab") or (page[1] if page else lab_so_far)
        if not (lab := self.labs.get(name)):
            advice = "Add it to the labs in course.toml." if name in LABS else nearest(name, self.labs)
            problem = f"there is no lab called “{name}” in this course. {advice}"
            unnamed = "the first scene must name its lab, as in “lab=knn&k=1”."
            self.report(problem if name else unnamed, found, Lack("lab", name))
            return Link(lab_so_far or next(iter(self.labs)))
        if not self.form.one_lab and getattr(lab, "needs_server", False):
            self.report(f"“{name}” works on a visitor's own table, so it cannot be a step. Link to it instead.", found)
            return Link(lab_so_far or next(iter(self.labs)))
        if "lecture" in fields.keys() - lab.fields().keys():
            self.report("that is a link to a lecture. Use “Copy as a lecture step”, under Share.", found)
        for setting, text in fields.items():
            for problem in read_scene(lab, {setting: text})[1]:
                advice = f" {nearest(setting, lab.fields())}" * (not is_scene_field(lab, setting))
                self.report(f"{problem.rpartition(', so')[0]}.{advice}", found, Lack(setting, text))
        scene = {setting: text for setting, text in fields.items() if is_scene_field(lab, setting)}
        return Link(name, scene, {field: fields[field] for field in display_fields(lab) if field in fields})

    def with_caption(self, step: Step) -> Step:
        if found := self.instructions.get("Options") or self.instructions.get("Answer") or _OPTION.search(self.source):
            self.report("a question's heading begins with “## Try:” or “## Quiz:”.", found)
        return replace(step, prompt=html(self.text()))

    def with_problem(self, step: Step) -> Step:
        if not (parts := _PROBLEM_PARTS.fullmatch(self.text())):
            self.report(f"{'practice' if step.practice else 'a problem'} needs “### Hint” and then “### Solution”.")
            return step
        return replace(step, prompt=html(parts[1]), hint=html(parts[2]), explanation=html(parts[3]))

    def with_practice(self, step: Step) -> Step:
        """A problem whose answer is code."""
        practice, unread = read_practice(self.source, self.report)
        self.found = sorted([*self.found, *unread], key=lambda found: found.start())
        step = self.with_problem(replace(step, practice=practice))
        return replace(step, prompt=step.prompt + practice.element(step.name, step.scene or {}, html))

    def with_challenge(self, step: Step) -> Step:
        goals, lines = [], [found for found in self.found if found[1].lower() == "goal"]
        for found in lines:
            try:
                goals.append(read_goal(found[2]))
            except BadRequest as error:
                self.report(str(error), found)
        scores = sum(bool(goal.aim) for goal in goals)
        if len(goals) == len(lines) and not (scores <= 1 and scores < len(goals) <= MOST_GOALS):
            self.report(f"a challenge needs 1 to {MOST_GOALS} “Goal:” lines, with a limit and one score at most.")
        parts = found.groups("") if (found := _CHALLENGE_PARTS.fullmatch(self.text())) else ()
        prompt, hint, solution = map(html, parts)
        met_by = self.link("Met by", next(iter(self.labs)))
        return replace(step, prompt=prompt, hint=hint, explanation=solution, goals=(*goals,), met_by=met_by)

    def with_question(self, step: Step) -> Step:
        """What stands before the options or the answer is the question, and what follows is the explanation."""
        listed = [*_OPTION.finditer(self.source)]
        lines = [found for name, found in self.instructions.items() if name in ("Options", "Answer")]
        split = min((found.start() for found in (*listed, *lines)), default=len(self.source))
        step = replace(step, prompt=html(self.text(0, split)), explanation=html(_OPTION.sub("", self.text(split))))
        if listed and lines:
            self.report("a list of options needs no such line. Mark the right one “- [x]”.", lines[0])
        if listed or not lines:
            return replace(step, options=self.listed_options(listed))
        if "Options" in self.instructions:
            return replace(step, options=self.lettered_options())
        truth = lines[0][2].strip()
        if not (LIVE_NUMBER.fullmatch(truth) or (QUANTITY.fullmatch(truth) and re.search(r"\d", truth))):
            self.report("the answer must be a number, as in 12.5%, or the scene's, as in {{angle}}.", lines[0])
            return step
        return replace(step, truth=truth)

    def listed_options(self, listed: Sequence[re.Match[str]]) -> tuple[Option, ...]:
        options = tuple(Option(inline_html(each[2]), each[1].lower() == "x", html(dedent(each[3]))) for each in listed)
        right = sum(option.right for option in options)
        if self.form.one_lab and (len(options) < 2 or right != 1):
            self.report("it needs two or more options, with “- [x]” before the right one and “- [ ]” before the rest.")
        elif not self.form.one_lab and (not 2 <= len(options) <= len(LETTERS) or right > 1):
            self.report(
                f"a question needs 2 to {len(LETTERS)} options, with “- [x]” before one at most and “- [ ]” before the "
                "rest, or a line “Options: A-E”, or a line “Answer:” with a number."
            )
        return options

    def lettered_options(self) -> tuple[Option, ...]:
        line, answer = self.instructions["Options"], self.instructions.get("Answer")
        if not (last := _LETTER_RANGE.fullmatch(line[2].strip())):
            self.report(f"write the first and last letter, as in “Options: A-E”, up to {LETTERS[-1]}.", line)
            return ()
        letters, right = [*LETTERS[: LETTERS.index(last[1].upper()) + 1]], answer[2].strip().upper() if answer else ""
        if answer and right not in letters:
            self.report(f"the answer must be one of the letters A to {letters[-1]}.", answer)
        return tuple(Option(Markup(), letter == right, Markup()) for letter in letters)


def html(markdown: str) -> Markup:
    return Markup(_markdown.render(markdown.strip()))


def inline_html(markdown: str) -> Markup:
    return Markup(_markdown.renderInline(markdown))
