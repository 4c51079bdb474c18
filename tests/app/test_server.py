"""The server and its websocket. These tests also cover each private name that app/server/panel_internals.py uses."""

import asyncio
import gzip
import os
import re
import signal
import subprocess
from contextlib import suppress
from urllib.parse import urljoin

import psutil
import pytest
from tornado.httpclient import HTTPClientError

from boundarylab.app.course.built_in import BUILT_IN
from boundarylab.app.pages.panel_internals import BOKEH_JS, KATEX
from boundarylab.app.protocol.frames import answer_frame
from boundarylab.app.server import frame_socket
from tests.support.classroom import FLAGSHIP, Client, fetch, run_async
from tests.support.servers import ROOT, SCRIPTS, boundarylab_serve, free_port, panel_serve, running

FRAGILE = """
import param
from boundarylab.app.server import frame_socket
from boundarylab.labs import Lab
from boundarylab.labs.kit import Frame

frame_socket.MOST_SOCKETS = 40


class Fragile(Lab):
    n = param.Integer(1, bounds=(0, 10_000_000))

    def frame(self):
        return Frame([], notices=["." * self.n, str(1 / self.n)])
"""
CLOSING = """
from boundarylab.app.features import served

class Noting(served.Uploads):
    def close(self):
        print("closed", type(self).__name__)

served.Uploads = Noting
"""
AUTHORIZE = """
import panel as pn
pn.config.authorize_callback = lambda user, path: (pn.state.user, path) != ("outsider", "/course/app")
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    (lab := tmp_path_factory.mktemp("labs") / "fragile.py").write_text(FRAGILE)
    with boundarylab_serve(str(lab)) as started:
        yield started


def connected(test):
    def run(server):
        async def with_client():
            await test(server, client := await Client.connect(server.url))
            client.close()

        run_async(with_client())

    return run


def refusal(app, headers):
    with pytest.raises(HTTPClientError) as refused:
        run_async(Client.connect(app, headers=headers))
    return refused.value.code


async def first_frame(app, headers):
    return await (await Client.connect(app, headers=headers)).ask("frame", lab=FLAGSHIP)


def test_the_files_that_panel_and_bokeh_bring_are_there():
    assert all(path.is_file() for path in (BOKEH_JS, KATEX / "katex.min.js", KATEX / "katex.min.css"))


def test_a_page_is_the_same_compressed_or_not_and_each_scene_has_its_own(server):
    for k in ("3", "5", "3"):
        plain, packed = (fetch(f"{server.url}?lab=knn&k={k}", {"Accept-Encoding": way}) for way in ("identity", "gzip"))
        assert (plain.headers["Content-Encoding"], packed.headers["Content-Encoding"]) == (None, "gzip")
        assert gzip.decompress(packed.body) == plain.body
        assert plain.first_frame()["fields"] == {"k": k}


def test_it_listens_on_loopback_only_and_has_no_rooms(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert b"no rooms" in fetch(f"{server.url}?room=BCDF").body
    assert "Set-Cookie" not in fetch(f"{server.url}/present?key=").headers


def test_the_root_hands_a_links_query_on(server):
    assert fetch(f"{server.origin}/?lab=knn&k=5").headers["Location"] == "./app?lab=knn&k=5"


def test_no_cookie_or_header_reaches_a_page(server):
    plain, personal = (fetch(f"{server.url}?lab={FLAGSHIP}", headers) for headers in ({}, {"Cookie": "a=b", "X": "y"}))
    assert plain.body == personal.body
    assert b"token" not in plain.body
    assert [fetch(f"{server.url}/{route}").status for route in ("ws", "autoload.js")] == [404, 404]


@pytest.mark.parametrize("path", ["/", "/app", "/app/", "/missing", "/app/assets/0/missing", "/app?lab=fragile&n=0"])
def test_no_page_names_another_host(server, path):
    response = fetch(server.origin + path)
    assert not re.search(r"""(src|href)=["']?(https?:)?//""", response.body.decode())
    assert "//" not in response.headers.get("Location", "")


def test_a_lab_that_fails_gives_a_clear_page(server):
    response = fetch(f"{server.url}?lab=fragile&n=0")
    assert response.status == 500
    assert "“Fragile” failed on these settings (ZeroDivisionError)" in response.body.decode()
    assert "fragile.py" in server.log.read_text()


@pytest.mark.parametrize("path", ["/ap", "/a/b/", "/app/ws", "/app/assets/0/missing"])
def test_a_wrong_address_leads_back_to_the_labs(server, path):
    response = fetch(server.origin + path)
    (link,) = re.findall(r'href="(.*?)"', response.body.decode())
    assert (response.status, urljoin(server.origin + path, link)) == (404, server.url)


def test_only_the_servers_own_pages_can_open_the_socket(server):
    for origin in ("http://elsewhere.example", "http://localhost:1", "null"):
        assert refusal(server.url, {"Origin": origin}) == 403
    rebound = {"Origin": "http://elsewhere.example", "Host": "elsewhere.example"}
    assert refusal(server.url, rebound) == fetch(server.url, rebound).status == 403
    through_a_tunnel = {"Origin": "http://localhost:1", "Host": "localhost:1"}
    assert run_async(first_frame(server.url, through_a_tunnel))["plots"]


@connected
async def test_a_failure_spoils_only_its_own_request(server, client):
    assert "failed on these settings" in (await client.ask("frame", lab="fragile", fields={"n": "0"}))["error"]
    client.socket.ping(b"\xff")
    assert await client.ask("ping") == {}


@pytest.mark.parametrize(
    "text", ["", "[]", '{"id": -1, "kind": "ping"}', '{"id": 1, "kind": []}', "[" * 9999, " " * 1_100_001], ids=range(6)
)
def test_what_is_no_request_closes_the_socket(server, text):
    async def send():
        client = await Client.connect(server.url)
        with suppress(Exception):  # the server may close before all of it is sent
            await client.socket.write_message(text)
        await asyncio.wait_for(client.closed.wait(), 10)
        return client.socket.close_code

    assert run_async(send()) in ((1009, None) if len(text) > frame_socket.MOST_MESSAGE_BYTES else (1003,))


@connected
async def test_a_piece_of_an_upload_fits_and_a_burst_is_answered_in_full(server, client):
    assert await client.ask("ping", data="." * 1_000_000) == {}
    assert await asyncio.gather(*(client.ask("ping") for _ in range(200))) == [{}] * 200


@connected
async def test_a_client_that_stops_reading_costs_little_and_delays_nobody(server, client):
    memory, stalled = psutil.Process(server.process.pid).memory_info, await Client.connect(server.url)
    before = memory().rss
    stalled.stop_reading()
    for _ in range(400):
        stalled.send("frame", lab="fragile", fields={"n": "1000000"})
    for _ in range(100):
        assert "plots" in await client.ask("frame", lab="fragile")
    assert memory().rss - before < 50e6
    stalled.socket.protocol.stream.close()


def test_a_crowd_gets_the_same_frames_from_every_core_and_is_refused_politely_when_full(server):
    scenes = [{"lab": FLAGSHIP, "fields": {"k": str(k)}} for k in range(1, 61, 2)]
    expected = [answer_frame(BUILT_IN, scene) for scene in scenes]

    async def ask_all(clients):
        return await asyncio.gather(
            *(each.send("frame", **scene) for each, scene in zip(clients, scenes, strict=False))
        )

    async def crowd():
        clients = [await Client.connect(server.url) for _ in range(41)]
        await asyncio.wait_for(clients[-1].closed.wait(), 10)
        assert (clients[-1].socket.close_code, clients[-1].socket.close_reason) == (1013, "The lab's server is full.")
        spares = psutil.Process(server.process.pid).children()
        assert spares or psutil.cpu_count() == 1
        for _ in range(100):  # until they have started, and wait for work
            if all(spare.status() == psutil.STATUS_SLEEPING for spare in spares):
                break
            await asyncio.sleep(0.1)
        assert await ask_all(clients) == expected
        for spare in spares:
            spare.kill()
        assert await asyncio.wait_for(ask_all(clients), 20) == expected
        for client in clients:
            client.close()

    run_async(crowd())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_features_are_closed_when_the_server_is_stopped(tmp_path, stop):
    (lab := tmp_path / "closing.py").write_text(FRAGILE + CLOSING)
    with boundarylab_serve(str(lab)) as server:
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
        assert "closed Noting" in server.log.read_text()


def test_panel_serve_with_the_app_as_its_index():
    with panel_serve("app", "--index", "app") as server:
        assert (
            fetch(server.origin).body == b'<script>location.replace("app" + location.search + location.hash)</script>'
        )


def test_rooms_are_refused_once_with_several_processes(tmp_path):
    rooms = {"BOUNDARYLAB_CLASSROOM": "http://localhost/app", "BOUNDARYLAB_ROOMS": str(tmp_path)}
    options = ["--address", "127.0.0.1", "--port", str(free_port()), "--num-procs", "2"]
    command = [SCRIPTS / "panel", "serve", "app", *options]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | rooms, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("cannot be used with --num-procs")) == (1, 1)


def test_panel_serve_with_a_prefix_a_login_rooms_and_another_app(tmp_path):
    (other := tmp_path / "other.py").write_text("import panel as pn\npn.pane.Str('Other').servable()")
    (setup := tmp_path / "setup.py").write_text(AUTHORIZE)
    port = free_port()
    app = f"http://localhost:{port}/course/app"
    login = ("--basic-auth", "password", "--cookie-secret", "for-this-test", "--setup", str(setup))
    rooms = {"BOUNDARYLAB_CLASSROOM": app, "BOUNDARYLAB_ROOMS": str(tmp_path / "rooms")}

    def log_in(user):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        response = fetch(app.replace("/app", "/login"), form, "POST", f"username={user}&password=password")
        return {"Cookie": "; ".join(cookie.partition(";")[0] for cookie in response.headers.get_all("Set-Cookie"))}

    async def open_a_room(headers):
        return (await (await Client.connect(app, headers=headers)).ask("room.open", lab=FLAGSHIP))["code"]

    command = [SCRIPTS / "panel", "serve", "app", other, "--address", "127.0.0.1", "--port", str(port), *login]
    with running([*command, "--prefix", "course"], port, ROOT, rooms, path="/course/login") as server:
        outsider = log_in("outsider")
        for page in (app, f"{app}/", f"{app}/results"):
            assert urljoin(page, fetch(page).headers["Location"]).startswith(f"{server.origin}/course/login?")
            assert b"may not open" in fetch(page, outsider).body
        assert refusal(app, {}) == refusal(app, outsider) == fetch(app, outsider).status == 403
        student = log_in("student")
        posts = (fetch(f"{app}/requests", {"Visitor": "new", **user}, "POST") for user in ({}, outsider, student))
        assert [response.status for response in posts] == [403, 403, 200]
        script = re.findall(r'src="([^"]*main.js)"', fetch(f"{app}?lab={FLAGSHIP}", student).body.decode())[0]
        assert fetch(f"{server.origin}/course/{script}").status == 200
        assert run_async(first_frame(app, student))["plots"]
        assert b"Boundary Lab" not in fetch(app.replace("/app", "/other"), student).body

        (link,) = re.findall(r"private link: (\S+)", server.log.read_text())
        address, _, key = link.partition("#key=")
        cookie = fetch(address, {"Presenter-Key": key}).headers["Set-Cookie"].partition(";")[0]
        presenter = {"Cookie": f"{student['Cookie']}; {cookie}"}
        assert (tmp_path / "rooms" / f"{run_async(open_a_room(presenter))}.json").exists()
        assert server.log.read_text().count(key) == 1
