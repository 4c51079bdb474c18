"""The flagship's three sliders, several times each, between the peer and a bare canvas: python -m benchmarks.flagship

The meter waits for each mouse move to be handled, and skips the next if that comes late. Drags therefore differ much
from run to run, so each figure is a median, and the pictures a second are listed for every run.
"""

from collections import defaultdict
from urllib.parse import quote

from benchmarks.sliders import (
    FLAGSHIP,
    HEADING,
    Figures,
    drag_meter,
    measure_peer,
    measure_slider,
    medians,
    row,
    sliders_of,
)
from boundarylab.labs import LABS
from tests.support.servers import boundarylab_serve, panel_serve

SERVERS = [boundarylab_serve] * 3 + [panel_serve] * 2  # a fresh one for each run, so that its cache is empty
BARE_CANVAS = """<canvas width=700 height=500></canvas><input type=range max=90 style="width: 256px"><script>
const [canvas, slider] = document.body.children, pen = canvas.getContext("2d");
(slider.oninput = () => {
  pen.fillStyle = pen.createLinearGradient(0, 0, 700, 500);
  [0, 1].forEach((end) => pen.fillStyle.addColorStop(end, `hsl(${4 * slider.value + 150 * end} 80% 50%)`));
  pen.fillRect(0, 0, 700, 500);
})();
</script>"""


def pictures(runs: list[Figures]) -> str:
    return ", ".join(f"{run['pictures_per_s']:.0f}" for run in runs)


def main() -> None:
    peer, bare, runs = measure_peer(), [], defaultdict[str, list[Figures]](list)
    for serve in SERVERS:
        bare.append(drag_meter().measure(f"data:text/html,{quote(BARE_CANVAS)}"))
        with serve() as server:
            for label, fields, _ in list(sliders_of(LABS[FLAGSHIP]))[:3]:
                runs[label].append(measure_slider(server.url, label, {"lab": FLAGSHIP, **fields}, server.process.pid))
    print(HEADING, row("The peer", peer, peer), *(row(label, medians(runs[label]), peer) for label in runs), sep="\n")
    print("\n| Slider | Pictures/s in each run |\n|---|---|")
    for label, each in {**runs, "A bare canvas": bare}.items():
        print(f"| {label} | {pictures(each)} |")


if __name__ == "__main__":
    main()
