"""Downloads a feed within limits of time and size, and from public addresses only."""

import ipaddress
import socket
import time
from contextlib import closing, suppress
from http.client import HTTPException
from threading import Timer
from urllib.parse import urljoin

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import ConnectTimeoutError, HTTPError
from urllib3.util import Url, parse_url

from rankings.formats.limits import MAX_BYTES, check_bytes
from rankings.formats.problems import BadFile

SECONDS = 30
SECONDS_TO_CONNECT = 10
MOST_REDIRECTS = 5
PORTS = {"http": 80, "https": 443}
# Every public IPv6 address is in here, and of the forms that wrap an IPv4 address only 6to4 and Teredo are.
GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address) and (ip not in GLOBAL_UNICAST or ip.sixtofour or ip.teredo):
        return False
    return ip.is_global and not ip.is_multicast


def fetch(url: str, allow_private: bool = False, seconds: float = SECONDS) -> bytes:
    """Raises BadFile. The time limit covers every redirect and the whole body."""
    deadline = time.monotonic() + seconds
    too_slow = BadFile(f"The download took longer than the limit of {seconds:g} seconds.")
    try:
        for _ in range(MOST_REDIRECTS + 1):
            location, body = _get(parse_url(url), allow_private, deadline)
            if time.monotonic() >= deadline:  # A body that was cut off can look complete.
                raise too_slow
            if not location:
                return body
            url = urljoin(url, location)
    except BadFile:
        raise
    except (HTTPError, HTTPException, OSError, ValueError) as error:
        raise too_slow if time.monotonic() >= deadline else BadFile(f"The download failed: {error}") from error
    raise BadFile(f"The address redirects more than {MOST_REDIRECTS} times.")


def _get(url: Url, allow_private: bool, deadline: float) -> tuple[str, bytes]:
    """Where the address redirects to, or else its body."""
    with closing(_connect(url, allow_private, deadline)) as connection:
        # A timeout only limits each read, so a server that trickles bytes must be cut off from outside.
        watchdog = Timer(deadline - time.monotonic(), _cut_off, [connection.sock])
        watchdog.start()
        try:
            connection.timeout = None
            headers = {"Host": url.netloc or "", "User-Agent": "Fieldhouse"}
            connection.request("GET", url.request_uri, headers=headers, preload_content=False)
            with closing(connection.getresponse()) as response:
                if location := response.get_redirect_location():
                    return location, b""
                if response.status != 200:
                    raise BadFile(f"The address answered with HTTP status {response.status}.")
                body = response.read(MAX_BYTES + 1)
                check_bytes(len(body))
                response.read(1)  # Raises if the body is shorter than the server promised.
                return "", body
        finally:
            watchdog.cancel()


def _connect(url: Url, allow_private: bool, deadline: float) -> HTTPConnection:
    """Connects to an address that was checked, never to the name, which could resolve differently a second time."""
    if url.scheme not in PORTS or not url.host:
        raise BadFile("The address must start with http:// or https://.")
    host, port = url.host.strip("[]"), url.port or PORTS[url.scheme]
    addresses = [str(answer[4][0]) for answer in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not allow_private and not all(map(is_public, addresses)):
        raise BadFile(f"{host} is a private address. The server's FEED_ALLOW_PRIVATE setting can allow those.")
    for address in addresses:
        timeout = min(SECONDS_TO_CONNECT, deadline - time.monotonic())
        if url.scheme == "https":
            connection: HTTPConnection = HTTPSConnection(address, port, timeout=timeout, server_hostname=host)
        else:
            connection = HTTPConnection(address, port, timeout=timeout)
        with suppress(ConnectTimeoutError):  # Refusals are of this kind too.
            connection.connect()
            return connection
    raise ConnectionError(f"{host} did not accept a connection.")


def _cut_off(connected: socket.socket) -> None:
    with suppress(OSError):
        socket.socket.shutdown(connected, socket.SHUT_RDWR)  # Beneath TLS, which another thread is reading.
