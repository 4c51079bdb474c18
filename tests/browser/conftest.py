from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support.pages import PROJECTOR, LabPage, launch_chromium
from tests.support.servers import boundarylab_serve


@pytest.fixture(scope="session")
def server():
    with boundarylab_serve() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    launched = launch_chromium(playwright)
    yield launched
    launched.close()


@pytest.fixture
def visit(browser):
    """Open an address in a fresh browser profile. The test fails on a script error, failed file or outside request."""
    contexts, faults = [], []

    def check_host(request):
        if urlsplit(request.url).hostname not in ("localhost", "127.0.0.1", None):
            faults.append(f"outside request: {request.url}")

    def open_page(url, **options):
        contexts.append(context := browser.new_context(**{**PROJECTOR, **options}))
        context.set_default_timeout(30_000)
        context.on("request", check_host)
        context.on("response", lambda response: response.status >= 400 and faults.append(f"failed: {response.url}"))
        context.on("weberror", lambda error: faults.append(f"script error: {error.error.stack}"))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def open_lab(server, visit):
    return lambda query, **options: LabPage(visit(f"{server.url}?{query}", **options)).rest()
