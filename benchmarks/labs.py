"""A first drag in each lab, on loopback and over Wi-Fi: python -m benchmarks.labs [--reach SHARE] [LAB …]"""

import argparse

from playwright.sync_api import sync_playwright

from benchmarks.meter import (
    DRAG_COLUMNS,
    LOOPBACK,
    WIFI,
    first_drag,
    main_slider,
    over,
    positions,
    print_heading,
    print_row,
    side_by_side,
)
from boundarylab.labs import COURSE, LABS
from tests.support.pages import launch_chromium
from tests.support.servers import boundarylab_serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*", default=[lab.link_name for lab in COURSE], metavar="LAB")
    parser.add_argument("--reach", type=float, default=1, metavar="SHARE", help="of the slider, where the drag stops")
    options = parser.parse_args()
    sliders = {name: slider for name in options.labs if (slider := main_slider(LABS[name]))}
    print(f"Each pair is {LOOPBACK.name} / {WIFI.name}.\n")
    print_heading("Lab and slider", "Positions", *DRAG_COLUMNS, "Share of loopback's rate")
    with (
        boundarylab_serve() as near,
        boundarylab_serve() as far,  # so that neither drag finds the other's frames in the cache
        over(WIFI, far.port) as across,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        for name, slider in sliders.items():
            pages = (f"{origin}/app?lab={name}" for origin in (near.origin, across))
            a, b = (first_drag(browser, page, slider["label"], options.reach) for page in pages)
            share = f"{b['pictures_per_s'] / a['pictures_per_s']:.2f}" if a["pictures_per_s"] else ""
            print_row(f"`{name}` {slider['label']}", len(positions(slider)), *side_by_side(a, b), share)


if __name__ == "__main__":
    main()
