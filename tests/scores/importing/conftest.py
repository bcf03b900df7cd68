import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Host"]))
        answer = self.server.pages.get(self.path)
        with suppress(OSError):  # The client hangs up on the slow and the large.
            if isinstance(answer, list):
                for piece in answer:
                    self.wfile.write(piece)
                    time.sleep(0.05)
            elif isinstance(answer, str):
                self.wfile.write(f"HTTP/1.0 302 Found\r\nLocation: {answer}\r\n\r\n".encode())
            else:
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + answer if answer else b"HTTP/1.0 404 Not Found\r\n\r\n")


@pytest.fixture
def web():
    """A server on loopback. A page is a body, an address to redirect to, or a raw answer sent slowly in pieces."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.pages, server.requests, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
