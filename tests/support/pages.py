"""Drive a lab's page in Chromium."""

import shutil
import time
from urllib.parse import parse_qsl, urlsplit

PROJECTOR = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_MAIN = """
if (document.readyState !== "complete") await new Promise(done => addEventListener("load", done));
for (let tries = 0; !window.Bokeh && tries < 1500; tries++) await new Promise(done => setTimeout(done, 20));
const {scene, panels, ready} = await import(document.querySelector('script[src$="main.js"]').src);
"""
AT_REST = """
const frames = () => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
const drawn = () => panels.every(each => !each.node.isConnected || (each.figure && !each.building && !each.drawTimer));
await ready;
const deadline = performance.now() + 30000;
while (!(scene.atRest && drawn() && !document.getElementById("readouts").ariaBusy)) {
  if (performance.now() > deadline) throw new Error("The page did not come to rest");
  await frames();
}
await frames();
"""


def launch_chromium(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


class LabPage:
    """`page` is a Playwright page, or an iframe's frame."""

    def __init__(self, page):
        self.page = page

    def run(self, script):
        """Run JavaScript statements that can use the page's `scene` and `panels`."""
        return self.page.evaluate(f"async () => {{ {_MAIN} {script} }}")

    def rest(self):
        """Wait until the picture is that of the current settings, slow layers included."""
        self.run(AT_REST)
        return self

    def fields(self):
        return self.rest().run("return scene.fields")

    def picture(self, plot=0):
        return self.rest().page.locator(".plot").nth(plot).locator("canvas").last.evaluate("c => c.toDataURL()")

    def results(self):
        return self.rest().page.locator("#readouts").inner_text()

    def notices(self):
        return self.rest().page.locator("#notices").inner_text()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def link(self):
        """The address, once it has caught up with the scene."""
        query = self.rest().run("return scene.frame.query")
        self.page.wait_for_function("q => (location.search + '&').startsWith(`?${q}&`)", arg=query)
        return self.page.url

    def link_fields(self):
        return dict(parse_qsl(urlsplit(self.link()).query))

    def pixel(self, x, y, plot=0):
        """Where on the screen a place in the data is."""
        return self.rest().run(f"""
            const {{ figure: {{ view: {{ frame }} }}, surface }} = panels[{plot}];
            const box = surface.getBoundingClientRect();
            return [box.left + frame.x_scale.compute({x}), box.top + frame.y_scale.compute({y})];""")


def swipe(page, start, across=0, down=0, hold=0):
    """A finger comes down, rests for `hold` seconds, and moves. The events carry their times, so load cannot matter."""
    touch, (x, y), began = page.context.new_cdp_session(page), start, time.time()
    for step in range(11):
        point = {"x": x + across * step / 10, "y": y + down * step / 10}
        event = {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        touch.send("Input.dispatchTouchEvent", event | {"timestamp": began + bool(step) * hold + step / 100})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": began + hold + 1})
