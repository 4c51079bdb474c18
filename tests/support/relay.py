"""A stretch of network on loopback that can fail as Wi-Fi does: in silence, with no connection closed."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Passage)
        self.target_port, self.port = target_port, self.server_address[1]
        self.working = threading.Event()
        self.mend()

    def cut(self):
        self.working.clear()

    def mend(self):
        """Connections that lost anything meanwhile are closed."""
        self.working.set()


class _Passage(socketserver.BaseRequestHandler):
    def handle(self):
        relay = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.target_port)) as target:
            other = {self.request: target, target: self.request}
            while True:
                source = select.select(list(other), [], [])[0][0]
                if not relay.working.is_set():
                    relay.working.wait()
                    return
                if not (data := source.recv(65536)):
                    return
                other[source].sendall(data)


@contextmanager
def relay_to(port):
    with Relay(port) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield relay
        finally:
            relay.mend()
            relay.shutdown()
