"""A lab in a real JupyterLab."""

import json
import os
import re

from playwright.sync_api import expect

from boundarylab.labs import LdaVsLogistic
from tests.support.pages import PROJECTOR
from tests.support.servers import SCRIPTS, free_port, running

CELLS = [
    "from boundarylab.labs import LdaVsLogistic\nlab = LdaVsLogistic(outliers=29)\nlab",
    "print(f'outliers: {lab.outliers}')\nlab.correlation = 0.6",
    "import panel as pn\npn.panel(lab.plot())",
    "import holoviews as hv\nlab.plot() * hv.Curve([(0, 0), (5, -4)])",
]


def jupyter_lab(folder):
    cells = [{"cell_type": "code", "source": c, "metadata": {}, "outputs": [], "execution_count": None} for c in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    (folder / "lab.ipynb").write_text(json.dumps(notebook))
    port, as_root = free_port(), hasattr(os, "geteuid") and os.geteuid() == 0
    options = ["--ip=127.0.0.1", f"--port={port}", "--no-browser", "--IdentityProvider.token=test"]
    options += ["--LabApp.extension_manager=readonly", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", *["--allow-root"] * as_root]
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = {name: str(folder / name) for name in homes}
    return running([SCRIPTS / "jupyter-lab", *options], port, cwd=folder, env=env, path="/api")


def test_a_lab_is_live_and_follows_python_both_ways(browser, tmp_path):
    with jupyter_lab(tmp_path) as server, browser.new_context(**PROJECTOR) as context:
        outside = []  # and refused, as in a hall without Wi-Fi
        context.route(re.compile(r"^https?://(?!localhost:)"), lambda route: outside.append(route) or route.abort())
        page = context.new_page()
        page.goto(f"{server.origin}/lab/tree/lab.ipynb?token=test")
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'")

        def run(cell):
            page.evaluate(
                """cell => { jupyterapp.shell.currentWidget.content.activeCellIndex = cell;
                             return jupyterapp.commands.execute("notebook:run-cell"); }""",
                cell,
            )

        def expect_the_angle_of(**settings):
            angle = str(LdaVsLogistic(**settings).frame()["angle"])
            expect(lab.locator("#readouts")).to_contain_text(angle, timeout=30_000)

        run(0)
        lab = page.frame_locator("iframe[title='Boundary Lab']")
        expect_the_angle_of(outliers=29)
        expect(lab.locator("canvas").first).to_be_visible()
        expect(lab.locator(".katex").first).to_be_attached()
        lab.get_by_role("slider", name="Outliers").press("End")
        expect_the_angle_of(outliers=60)
        page.wait_for_timeout(500)
        run(1)
        expect(page.get_by_text("outliers: 60")).to_be_attached()
        expect_the_angle_of(outliers=60, correlation=0.6)
        for cell in (2, 3):
            assert not outside  # HoloViews' own display, which comes last, asks for Panel's style sheets
            run(cell)
            expect(page.locator(".jp-Cell").nth(cell).locator("canvas").first).to_be_visible(timeout=30_000)
