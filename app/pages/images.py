"""Images in lessons and lectures. Each is published under a name made from its content, never by its path."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from markdown_it.rules_inline import StateInline, image

from ..course import Course
from ..course.course_file import read_words
from ..course.folder import PICTURES
from ..course.mistakes import Mistake, nearest
from ..course.stamps import Stamp, stamp

IMAGES = "app/images/"  # from a served page
MOST_BYTES = 10 * 2**20

_ALT = r"!\[(?P<alt>[^\[\]]*)\]"
_CODE = r"(?P<fence>`+|~~~)(?s:.*?)(?P=fence)"
_IMAGE = re.compile(rf'{_CODE}|{_ALT}\((?P<path>(?:[^()\n]|\([^()\n]*\))*?)(?P<title> +"[^"\n]*")?\)')
_PUBLISHED = re.compile(rf"{_ALT}\({IMAGES}\w+\.\w+[ )]")


@dataclass(frozen=True)
class Image:
    content: bytes
    ending: str

    @cached_property
    def address(self) -> str:
        return f"{IMAGES}{sha256(self.content).hexdigest()[:16]}{self.ending}"


@dataclass
class Words:
    """A Markdown file, with the address of each image in place of its path."""

    text: str = ""
    images: dict[Path, Image] = field(default_factory=dict)
    sought: list[Path] = field(default_factory=list)  # whether they were found or not
    mistakes: list[Mistake] = field(default_factory=list)


def read_with_images(file: Path, course: Course) -> Words:
    """A path may start from the file or from the course's folder. An image that cannot be shown stays as text."""
    words, folder = Words(), course.folder_of(file).resolve()

    def published(found: re.Match[str]) -> str:
        if found["fence"]:
            return found[0]
        path = unquote(found["path"].strip(" <>")).replace("\\", "/").replace("\0", "")
        places = [(start / path).resolve() for start in (file.parent, folder)]
        place = max(places, key=lambda place: (place.is_relative_to(folder), len(stamp([place, place.parent]))))
        words.sought += places
        if problem := _why_not_shown(path, place, folder, found["alt"]):
            line = found.string.count("\n", 0, found.start()) + 1
            words.mistakes.append(Mistake(file, line, problem[0], "".join(problem[1:])))
            return found[0]
        words.images[place] = read_image(place)
        return f"![{found['alt']}]({words.images[place].address}{found['title'] or ''})"

    text = read_words(file)
    words.text = _IMAGE.sub(published, text) if "![" in text else text
    return words


def _why_not_shown(path: str, place: Path, folder: Path, alt: str) -> tuple[str, ...]:
    """What any visitor may read, and then what only the terminal shows. Empty if the image can be shown."""
    if re.match(r"\w+:|//", path) or not place.is_relative_to(folder):
        return (f"“{path}” is outside the course. Copy the image into its folder.",)
    if place.suffix.lower() not in PICTURES:
        return (f"“{path}” is no image. Use one of {', '.join(PICTURES)}.",)
    if not stamp([place]) or not place.is_file():
        beside = [each.name for each in place.parent.glob("*") if each.suffix.lower() in PICTURES]
        return f"there is no image “{path}”.", f" {nearest(place.name, beside)}" * bool(beside)
    if place.stat().st_size > MOST_BYTES:
        return (f"“{path}” is larger than the limit of {MOST_BYTES >> 20} MB.",)
    if not alt.strip():
        return (f"say what the image shows, for those who cannot see it: ![Two clouds of points]({path})",)
    return ()


def read_image(file: Path) -> Image:
    return _read_image(file, stamp([file]))


@lru_cache(maxsize=128)
def _read_image(file: Path, version: Stamp) -> Image:
    return Image(file.read_bytes(), file.suffix.lower())


def published_image(state: StateInline, silent: bool) -> bool:
    """Markdown's rule for images, kept to those that were published: a page asks no other host for anything."""
    found = bool(_PUBLISHED.match(state.src, state.pos)) and image(state, silent)
    if found and not silent:
        state.tokens[-1].attrSet("loading", "lazy")  # so that the lab's first picture does not wait for it
    return found
