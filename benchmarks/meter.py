"""What the benchmarks of pages share: the meter, which watches a page's pixels, the slow link, and the peer.

None of the three is part of this repository. They are looked for in the folder `shared`, beside the checkout.
"""

import importlib.util
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from statistics import median
from types import ModuleType
from typing import NamedTuple

from playwright.sync_api import Browser, Locator, Page

from boundarylab.app.protocol.controls import describe_controls
from boundarylab.labs import Lab
from tests.support.pages import PROJECTOR
from tests.support.servers import ROOT, Server, panel_serve

SHARED = ROOT.parent / "shared"
FLAGSHIP = "lda-vs-logistic"
PEER = "/holoviews_lab"
ENOUGH_POSITIONS = 60  # for a new picture on each screen frame, in a drag of one second

DRAG_COLUMNS = ("First picture, s", "Pictures/s", "Settles, ms")

Figures = dict[str, float]


class Network(NamedTuple):
    name: str
    round_trip_ms: float = 0
    mbit: float = 0


LOOPBACK = Network("loopback")
WIFI = Network("80 ms, 10 Mbit/s", 80, 10)
POOR = Network("150 ms, 4 Mbit/s", 150, 4)


def shared(name: str) -> ModuleType:
    found = importlib.util.spec_from_file_location(name, file := SHARED / f"{name}.py")
    if not (found and found.loader and file.exists()):
        raise SystemExit(f"This benchmark needs {file}.")
    found.loader.exec_module(module := importlib.util.module_from_spec(found))
    return module


@contextmanager
def over(network: Network, port: int) -> Iterator[str]:
    """The origin at which a port on this machine is reached across that network."""
    if network == LOOPBACK:
        yield f"http://localhost:{port}"
        return
    with shared("slow_link").slow_link(port, network.round_trip_ms, network.mbit) as link:
        yield f"http://localhost:{link.port}"


def serve_peer() -> AbstractContextManager[Server]:
    file, any_origin = SHARED / f"peers{PEER}.py", "*"  # it listens on loopback, where the slow link has another port
    return panel_serve(str(file), "--allow-websocket-origin", any_origin, env={"OPENBLAS_NUM_THREADS": "1"}, path=PEER)


def open_watched(page: Page, url: str, least_pixels: int = 250) -> float:
    """Seconds until the first picture. Only plots that are larger than `least_pixels` each way are watched."""
    page.add_init_script(shared("drag_meter").WATCH_PIXELS.replace("> 250", f"> {least_pixels}"))
    page.goto(url, wait_until="commit")
    return page.wait_for_function("window.meter?.pictures[0]", timeout=90_000).json_value() / 1000


def drag_along(page: Page, place_at: Callable[[float], tuple[float, float]], seconds: float) -> float:
    """Pictures a second. `place_at` is given the share of the time that has passed."""
    page.mouse.move(*place_at(0))
    page.mouse.down()
    before, began = page.evaluate("meter.pictures.length"), time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        page.mouse.move(*place_at(elapsed / seconds))  # which returns on the screen frame that takes the move
    pictures = page.evaluate("meter.pictures.length") - before
    page.mouse.up()
    return pictures / elapsed


def sweep(page: Page, track: Locator, seconds: float, hover_ms: float = 0, reach: float = 1) -> float:
    """Pictures a second, in one drag of a slider from its left end over this share of its length."""
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    assert box
    left, length, y = box["x"] + 4, reach * (box["width"] - 8), box["y"] + box["height"] / 2
    page.mouse.move(left, y)
    page.wait_for_timeout(hover_ms)
    return drag_along(page, lambda share: (left + share * length, y), seconds)


def slider_named(page: Page, label: str) -> Locator:
    return page.get_by_role("slider", name=label).first


def first_drag(browser: Browser, url: str, label: str | None = None, reach: float = 1) -> Figures:
    """A newcomer takes hold of a slider a second after the first picture, and sweeps it. No label means the peer's.

    That is the meter's first sweep, but for two things. The meter's mouse falls to 30 moves a second in about half of
    its runs, and this one moves on every screen frame. And the meter takes the peer's handle for its whole slider.
    """
    with browser.new_context(**PROJECTOR) as context:
        first = open_watched(page := context.new_page(), url)
        page.wait_for_timeout(700)
        track = slider_named(page, label) if label else page.locator(".noUi-base").nth(1)  # its handle is at the left
        rate = sweep(page, track, seconds=1, hover_ms=300, reach=reach)
        shared("drag_meter").wait_until_still(page, 1000)
        settles = page.evaluate("Math.max(0, meter.pictures.at(-1) - meter.move)")
    return {"first_picture_s": first, "pictures_per_s": rate, "settle_ms": settles}


def side_by_side(*drags: Figures) -> list[str]:
    """A cell for each figure of some first drags."""
    forms = {"first_picture_s": "{:.2f}", "pictures_per_s": "{:.0f}", "settle_ms": "{:.0f}"}
    return [" / ".join(form.format(drag[name]) for drag in drags) for name, form in forms.items()]


def positions(slider: dict) -> list[float]:
    count = round((slider["max"] - slider["min"]) / slider["step"]) + 1 if "step" in slider else 0
    return slider.get("stops") or [round(slider["min"] + i * slider["step"], 10) for i in range(count)]


def main_slider(lab: type[Lab]) -> dict | None:
    """The first in view that has enough positions, or else the one with most."""
    unused = lab().frame().unused
    in_view = (each for each in describe_controls(lab) if not each["folded"] and each["name"] not in unused)
    sliders = [each for each in in_view if each["kind"] == "slider"]
    return max(sliders, key=lambda slider: min(len(positions(slider)), ENOUGH_POSITIONS), default=None)


def medians(results: Sequence[Figures]) -> Figures:
    return {name: median(result[name] for result in results) for name in results[0]}


def print_heading(*columns: str) -> None:
    print(f"| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
