"""Real servers on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sysconfig
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log: Path

    @property
    def origin(self):
        return f"http://localhost:{self.port}"

    @property
    def url(self):
        return f"{self.origin}/app"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, port, cwd=None, env=None, path="/app"):
    """Run a command until the block ends, once it answers at this path."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "server.log"
        with log.open("w") as output:
            environment = {**os.environ, **(env or {})}
            process = subprocess.Popen(command, cwd=cwd or folder, env=environment, stdout=output, stderr=output)
        try:
            _wait_for(f"http://127.0.0.1:{port}{path}", process, log)
            yield Server(port, process, log)
        finally:
            process.kill()
            process.wait()


def boundarylab_serve(*arguments, port=None, **options):
    port = port or free_port()
    command = [SCRIPTS / "boundarylab", "serve", "--no-browser", "--port", str(port), *arguments]
    return running(command, port, **options)


def panel_serve(target="app", *arguments, port=None, **options):
    port = port or free_port()
    command = [SCRIPTS / "panel", "serve", target, "--address", "127.0.0.1", "--port", str(port), *arguments]
    return running(command, port, **{"cwd": ROOT, **options})


def _wait_for(url, process, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return direct.open(url, timeout=30).close()
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
