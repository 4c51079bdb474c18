"""A small screen over Wi-Fi, with Chromium's processor slowed four times: python -m benchmarks.phone [LAB …]"""

import argparse

from playwright.sync_api import Browser, sync_playwright

from benchmarks.meter import (
    FLAGSHIP,
    WIFI,
    main_slider,
    open_watched,
    over,
    print_heading,
    print_row,
    slider_named,
    sweep,
)
from boundarylab.labs import LABS
from tests.support.pages import PHONE, launch_chromium
from tests.support.servers import boundarylab_serve

SLOWDOWN = 4


def first_drag(browser: Browser, url: str, label: str) -> tuple[float, float]:
    """Seconds until the first picture, and pictures a second. A finger does not hover, so nothing is fetched early."""
    with browser.new_context(**PHONE, device_scale_factor=2) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        first = open_watched(page, url, least_pixels=150)
        page.wait_for_timeout(2000)
        return first, sweep(page, slider_named(page, label), seconds=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*", default=[FLAGSHIP, "bayes-theorem", "knn", "logistic"], metavar="LAB")
    names = parser.parse_args().labs
    print_heading("Lab", "First picture, s", "Pictures/s")
    with boundarylab_serve() as server, over(WIFI, server.port) as origin, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in names:
            if slider := main_slider(LABS[name]):
                first, rate = first_drag(browser, f"{origin}/app?lab={name}", slider["label"])
                print_row(f"`{name}`", f"{first:.1f}", round(rate))


if __name__ == "__main__":
    main()
